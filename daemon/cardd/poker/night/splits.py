"""How a tournament's last players agree to split the prizes.

Any of them may propose it at any time, and the director then has the next hand wait. Each function
either raises `Refused`, having changed nothing, or changes the director and adds to its news.
"""

from collections.abc import Container

from cardd.poker.night.director import Director
from cardd.poker.night.field import Entrant
from cardproto.base import Refused
from cardproto.night import SplitBy
from cardscene.words import listed


def propose(director: Director, number: int) -> None:
    """The next hand is to wait for the answers."""
    entrant = _splitter(director, number)
    if not director.split_asked_by:
        director.split_asked_by = entrant.who.name
        when = " after this hand" if director.in_play else ""
        director.tell(f"{entrant.who.name} would like to talk about splitting the prizes{when}.")


def agree(director: Director, number: int, by: SplitBy | None) -> None:
    """With None, turns the offer down. Nobody agrees to sums that a hand is still changing."""
    entrant = _splitter(director, number)
    if by is None:
        director.drop_split()
        director.tell(f"{entrant.who.name} would rather play on.")
    elif director.in_play:
        propose(director, number)
    elif by != entrant.agreed:
        entrant.agreed, director.split_asked_by = by, director.split_asked_by or entrant.who.name
        how = "ICM" if by == "icm" else "chips"
        director.tell(f"{entrant.who.name} would split the prizes by {how}.")
        _end_if_agreed(director)


def note_absent(director: Director, keys: Container[str | None]) -> None:
    """Those people cannot answer, and the answer of one of them may have been all that lacked."""
    for entrant in director.players.entrants:
        entrant.absent = entrant.who.key in keys
    if director.split_asked_by and director.may_split and not director.in_play:
        _end_if_agreed(director)


def _splitter(director: Director, number: int) -> Entrant:
    entrant = director.players.entrants[number]
    if entrant.out:
        raise Refused("not_now", "Only those who are still in can split the prizes.")
    if why := director.why_no_split():
        raise Refused("not_now", f"The prizes cannot be split now. {why}")
    return entrant


def _end_if_agreed(director: Director) -> None:
    """Computers and the absent go along with whatever the others agree."""
    entrants = director.players.entrants
    wishes = {each.agreed for each in entrants if each.has_vote}
    if len(wishes) == 1 and None not in wishes:
        director.players.split = wishes.pop()
        if absent := [each.who.name for each in entrants if each.absent and not each.out]:
            director.tell(
                "Everybody here has agreed, so the prizes are split, "
                f"with a share for {listed(absent)} too."
            )
        else:
            director.tell("Everybody has agreed, so the prizes are split.")
        director.end()
