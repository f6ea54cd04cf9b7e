"""A pot that has been won, in words. The table and a night's recap tell it alike."""

from collections.abc import Callable

from cardproto.night import PotWon
from cardscene.words import listed, with_article


def pot_words(pot: PotWon, written: Callable[[int], str]) -> str:
    """Such as "Side pot: $903 to Bo, with two pair", or "$4,000 shared by Ada and Bo"."""
    how = "shared by" if len(pot.winners) > 1 else "to"
    words = f"{written(pot.amount)} {how} {listed(list(pot.winners))}"
    if pot.title:
        words = f"{pot.title}: {words}"
    return f"{words}, with {with_article(pot.holding)}" if pot.holding else words
