"""A written hand in the terms of our own rules, whatever kind of file it came from."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from cardd.poker.rules.hand import Hand
from cardd.poker.rules.terms import Terms

Amount = int | float


class SiteResult(NamedTuple):
    """How the site itself settled a hand, in the engine's chips."""

    rake: int
    #: By seat, after the rake and any cash-out. Empty if the hand is not finished.
    stacks: tuple[int, ...]


class Script(NamedTuple):
    """A hand as written. Player 1 is seat 0, on the dealer's left."""

    terms: Terms
    #: In the words of PHH. A hand from a site has only its players' moves here.
    actions: list[str]
    names: list[str]
    #: How many of the engine's chips make one of the file's.
    unit: int
    #: The seats whose stack is written as `inf`.
    bottomless: list[int]
    #: The finishing stacks that the file claims, if any.
    recorded: list[Amount]
    #: The cards that were dealt again, where the board was run twice.
    second_run: str = ""
    #: By seat, chips that were not in play: those above a cap, and side bets.
    aside: tuple[int, ...] = ()
    currency: str = "$"
    tournament: bool = False
    site: SiteResult | None = None

    def written(self, chips: int) -> Amount:
        whole, part = divmod(chips, self.unit)
        return round(chips / self.unit, 9) if part else whole


class Replayed(NamedTuple):
    script: Script
    #: Where the file leaves it.
    hand: Hand
    #: Plays it again, and gives the number of each action that was chosen, with the hand before it.
    choices: Callable[[], Iterator[tuple[int, Hand]]]
    #: Why the coach has nothing to say of it, if so.
    unjudged: str = ""
    #: The player from whose seat a site tells the hand, if that is known.
    owner: str = ""


def pass_idle_turn(hand: Hand) -> None:
    """A history may leave out the check of a last player who has nobody left to bet against."""
    if hand.phase == "betting" and len(hand.queue) == 1:
        seat = hand.queue[0]
        if not hand.owed(seat) and hand.raise_bar(seat):
            hand.call(seat)


def finishing_stacks(script: Script, hand: Hand) -> list[Amount | None]:
    """None for a stack that the file does not know."""
    aside = script.aside or (0,) * len(hand.stacks)
    return [
        None if seat in script.bottomless else script.written(stack + aside[seat])
        for seat, stack in enumerate(hand.stacks)
    ]
