"""What every level shares: choosing the variant, the draw, and turning a wish into a legal move."""

from abc import abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Final

from cardd.games.computer import Choice, Computer
from cardd.poker.players.move_values import DRAWS
from cardproto import hands
from cardproto.base import Action
from cardproto.cards import Card
from cardproto.games.poker import (
    Call,
    Check,
    Discard,
    Fold,
    Raise,
    Settings,
    View,
    draws_left,
    rules_of,
)
from cardproto.hands import judging
from cardproto.hands.drawing import usual_discard
from cardproto.odds import cards_of
from cardproto.requests import Style

#: How much better than it is each style takes a hand to be.
_OPTIMISM: Final[dict[Style, float]] = {"tight": -0.06, "normal": 0.0, "loose": 0.06}

#: With no limit, the share of the pot for a small, a medium and a large raise.
_POT_SHARES: Final = (0.5, 0.75, 1.2)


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
            return self._draw(self.cards(view)) if view.variant == "draw" else self.draw_low(view)
        return self.bet(view, legal)

    @abstractmethod
    def bet(self, view: View, legal: Sequence[Action]) -> Choice: ...

    def chases(self, cards: Sequence[Card], four_card_label: str) -> bool:
        """Whether to break up a pair for a four-card hand."""
        return True

    def cards(self, view: View) -> list[Card]:
        return cards_of(view, self.seat)

    def holding(self, view: View) -> str:
        """The hand in words, to begin a sentence."""
        rules, cards = rules_of(view), tuple(self.cards(view))
        text = judging.words(rules, cards, view.board, before_draw=draws_left(view, self.seat) > 0)
        if low := judging.low_words(rules, cards, view.board):
            text += f" with a {low}"
        return text[0].upper() + text[1:]

    def draw_low(self, view: View) -> Choice:
        cards = self.cards(view)
        thrown = usual_discard(rules_of(view), cards, draws_left(view, self.seat))
        return swapping(cards, thrown)

    def _draw(self, cards: Sequence[Card]) -> Choice:
        four = hands.four_card_hand(cards)
        if four and (hands.label(cards) == "runt" or self.chases(cards, four[0])):
            thrown = tuple(card for card in cards if card not in four[1])
            return Choice(Discard(thrown), f"Draw one to the {hands.label_name(four[0]).lower()}.")
        thrown = hands.book_discard(cards)
        kept = "the two highest cards" if hands.label(cards) == "runt" else hands.words(cards)
        return Choice(Discard(thrown), f"{DRAWS[len(thrown)]}, keeping {kept}.")


def swapping(cards: Sequence[Card], thrown: tuple[Card, ...]) -> Choice:
    kept = "-".join(card[0] for card in cards if card not in thrown) or "nothing"
    return Choice(Discard(thrown), f"{DRAWS[len(thrown)]}, keeping {kept}.")


def raising(view: View, legal: Sequence[Action], size: int) -> Action | None:
    """A small (0), medium (1) or large (2) raise, or the nearest that is legal, if any is."""
    if view.raise_bounds:
        least, most = view.raise_bounds
        step = 5 if least >= 10 else 1
        amount = max(least, round((view.pot + view.owed) * _POT_SHARES[size] / step) * step)
        # A few chips held back would only have to go in on the next street.
        return Raise(most if amount > 0.7 * most else amount)
    raises = [action for action in legal if isinstance(action, Raise)]
    return raises[min(size, len(raises) - 1)] if raises else None


def must_stay(legal: Sequence[Action]) -> Choice | None:
    """The check or the bring-in, when folding is not on offer."""
    if Fold() in legal:
        return None
    if Check() in legal:
        return Choice(Check(), "I would not bet this, and checking is free.")
    return Choice(Call(), "The worst card has to bring it in.")
