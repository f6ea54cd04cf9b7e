"""A room's tables in words."""

from cardproto.games import GAMES, spec
from cardproto.notices import Listing, Lobby
from cardproto.text import printable
from cardscene.words import counted, listed

_PHASES = {"waiting": "waiting", "over": "finished", "paused": "paused"}


def known(lobby: Lobby | None) -> list[Listing]:
    """The player's own first, and then those with room. A later release's games are left out."""
    tables = (table for table in (lobby.tables if lobby else ()) if table.game in GAMES)
    return sorted(tables, key=lambda table: (not table.yours, not table.free))


def title(table: Listing) -> str:
    return printable(table.title) or spec(table.game).title


def state(table: Listing) -> list[str]:
    parts = [printable(table.stakes)] * bool(table.stakes)
    parts += [_PHASES.get(table.phase, "playing"), f"{counted(table.free, 'seat')} free"]
    parts += [f"{table.watchers} watching"] if table.watchers else []
    return [*parts, "password"] if table.locked else parts


def told(table: Listing) -> str:
    yours = ["your seat is kept"] if table.yours else []
    people = (
        listed(
            [
                *table.people[:10],
                *[counted(len(table.people) - 10, "other")] * (len(table.people) > 10),
            ]
        )
        or "nobody"
    )
    return ", ".join([f"{title(table)} with {people}", *state(table), *yours])
