"""What every level shares: choosing the variant, the draw, and turning a wish into a legal move."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Final

from cardd.ai.computer import Choice, Computer
from cardproto import hands
from cardproto.base import Action
from cardproto.cards import Card
from cardproto.games.poker import Call, Check, Discard, Fold, Raise, Settings, View
from cardproto.requests import Style

#: How much better than it is each style takes a hand to be.
_OPTIMISM: Final[dict[Style, float]] = {"tight": -0.06, "normal": 0.0, "loose": 0.06}

#: With no limit, the share of the pot for a small, a medium and a large raise.
_POT_SHARES: Final = (0.5, 0.75, 1.2)

_DRAWS: Final = ("Stand pat", "Draw one", "Draw two", "Draw three")


class Player(Computer[Settings, View]):
    def __init__(self, settings: Settings, seat: int, style: Style, rng: Random) -> None:
        super().__init__(settings, seat, style, rng)
        self.optimism = _OPTIMISM[style]
        # Draw hands are looked up. The other variants are sampled, which takes milliseconds.
        self.slow = settings.variant != "draw"

    def choose(self, view: View, legal: Sequence[Action], clock_ms: int) -> Choice:
        if view.stage == "choosing":
            return Choice(self.rng.choice(legal), "Any game will do.")
        if view.stage == "drawing":
            return self._draw(self.cards(view))
        return self.bet(view, legal)

    @abstractmethod
    def bet(self, view: View, legal: Sequence[Action]) -> Choice: ...

    def chases(self, cards: Sequence[Card], four_card_label: str) -> bool:
        """Whether to break up a pair for a four-card hand."""
        return True

    def cards(self, view: View) -> list[Card]:
        return [card for card in view.seats[self.seat].cards if card]

    def holding(self, view: View) -> str:
        """The hand in words, to begin a sentence."""
        before_draw = hands.VARIANTS[view.variant].draws and view.seats[self.seat].drew is None
        cards = self.cards(view) + list(view.board)
        text = hands.words(cards, before_draw=before_draw)
        if hands.VARIANTS[view.variant].high_low and (low := hands.low_words(cards)):
            text += f" with a {low}"
        return text[0].upper() + text[1:]

    def _draw(self, cards: Sequence[Card]) -> Choice:
        four = hands.four_card_hand(cards)
        if four and (hands.label(cards) == "runt" or self.chases(cards, four[0])):
            thrown = tuple(card for card in cards if card not in four[1])
            return Choice(Discard(thrown), f"Draw one to the {hands.label_name(four[0]).lower()}.")
        thrown = hands.book_discard(cards)
        kept = "the two highest cards" if hands.label(cards) == "runt" else hands.words(cards)
        return Choice(Discard(thrown), f"{_DRAWS[len(thrown)]}, keeping {kept}.")


def raising(view: View, legal: Sequence[Action], size: int) -> Action | None:
    """A small (0), medium (1) or large (2) raise, or the nearest that is legal, if any is."""
    if view.raise_bounds:
        least, most = view.raise_bounds
        amount = max(least, round((view.pot + view.owed) * _POT_SHARES[size] / 5) * 5)
        # A few chips held back would only have to go in on the next street.
        return Raise(most if amount > 0.7 * most else amount)
    raises = [action for action in legal if isinstance(action, Raise)]
    return raises[min(size, len(raises) - 1)] if raises else None


def must_stay(legal: Sequence[Action]) -> Choice | None:
    """The check or the bring-in, when folding is not on offer."""
    if Fold() in legal:
        return None
    if Check() in legal:
        return Choice(Check(), "Not worth a bet, and checking costs nothing.")
    return Choice(Call(), "The lowest card has to bring it in.")
