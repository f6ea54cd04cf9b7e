"""A room's tables in words."""

from collections.abc import Sequence

from cardproto.games import GAMES, spec
from cardproto.notices import Listing, Lobby
from cardproto.text import printable
from cardscene.dates import in_words
from cardscene.words import counted, listed

_PHASES = {"waiting": "waiting", "over": "finished", "paused": "paused"}


def in_common_order(lobby: Lobby | None) -> list[Listing]:
    """The main table, then those with room, and last the deserted.

    A later release's games are left out.
    """
    tables = (
        table for table in (lobby.tables if lobby else ()) if table.kit or table.game in GAMES
    )
    return sorted(tables, key=lambda each: (is_deserted(each), not each.main, not each.free))


def known(lobby: Lobby | None) -> list[Listing]:
    """The same, but with the player's own first, unless its game is over and another's is not."""
    return sorted(
        in_common_order(lobby),
        key=lambda each: (is_deserted(each), each.phase == "over", not each.yours),
    )


def is_deserted(table: Listing) -> bool:
    """Whether its game is over and everybody has gone."""
    return table.phase == "over" and not table.here


def title(table: Listing) -> str:
    name = printable(table.title) or spec(table.game).title
    return f"{name}, unfinished since {in_words(table.unfinished)}" if table.unfinished else name


def state(table: Listing) -> list[str]:
    parts = [printable(table.stakes)] if table.stakes else []
    phase = (
        "this game is not on the tab" if table.unfinished else _PHASES.get(table.phase, "playing")
    )
    parts += [phase, f"{counted(table.free, 'seat')} free"]
    parts += ["nobody is there"] if table.people and not table.here else []
    parts += [f"{table.watchers} watching"] if table.watchers else []
    return [*parts, "password"] if table.locked else parts


def some_names(names: Sequence[str]) -> str:
    """The first ten, and a count of the rest."""
    rest = [counted(len(names) - 10, "other")] if len(names) > 10 else []
    return printable(listed([*names[:10], *rest])) or "nobody"


def told(table: Listing) -> str:
    yours = ["your seat is kept"] if table.yours and table.phase != "over" else []
    parts = [f"{title(table)} with {some_names(table.people)}", *state(table), *yours]
    return ", ".join(parts).replace(" · ", ", ")
