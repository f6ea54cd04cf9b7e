"""How a tournament's host cancels an entry that was made in error.

Its buy-ins leave the pool and its chips leave play, and it has no place and no row in the ledger.
Whatever it has already lost to others stays with them. An entrant who is in a hand is only marked,
and the director strikes them out once that hand is over.
"""

from cardd.poker.night.director import Director
from cardproto.base import Refused
from cardproto.fields import quoted
from cardscene.night.tournaments import PaidEntry


def listed(director: Director, asker: str) -> list[PaidEntry]:
    """The people's entries, as the host whose key is `asker` may cancel them."""
    players = director.players
    return [
        PaidEntry(each.who.name, each.buys, each.chips, each.absent, _obstacle(director, n, asker))
        for n, each in enumerate(players.entrants)
        if each.who.key and not each.cancelled
    ]


def cancel(director: Director, name: str, host: str, host_key: str) -> str:
    """Returns the key of the entrant, or raises `Refused` having changed nothing."""
    for number, entrant in enumerate(director.players.entrants):
        if entrant.who.name == name and entrant.who.key and not entrant.cancelled:
            if why := _obstacle(director, number, host_key):
                raise Refused("not_now", why)
            entrant.cancelled_by = host
            director.strike_out_cancelled()
            if entrant.cancelled_by and not entrant.cancelled:
                director.tell(f"{host} cancels {name}'s entry, once this hand is over.")
            return entrant.who.key
    raise Refused("illegal", f"Nobody called {quoted(name)} has an entry.")


def _obstacle(director: Director, number: int, asker: str) -> str:
    entrant = director.players.entrants[number]
    if entrant.who.key in (asker, director.host):
        return "The host's own entry cannot be cancelled."
    if entrant.cancelled_by:
        return "This entry is cancelled once the hand is over."
    if director.players.alive() == [number]:
        return "Nobody else has any chips. The night can be left off the tab instead."
    return ""
