"""One player's cards and the centre as that player sees them, and the move that a press means."""

from typing import NamedTuple, TypeVar

from cardproto.cards import Card
from cardproto.games.speed import STACKS, Fill, Play, View, fits

Move = Play | Fill
T = TypeVar("T")


class Sight(NamedTuple):
    #: None is a gap or, in a stack that has cards, one that the daemon has yet to turn up.
    tops: tuple[Card | None, ...]
    sizes: tuple[int, ...]
    centre: tuple[tuple[Card, ...], ...]

    @classmethod
    def of(cls, view: View, seat: int) -> "Sight":
        return cls(view.seats[seat].tops, view.seats[seat].sizes, view.centre)

    @property
    def piles(self) -> tuple[Card | None, ...]:
        return tuple(pile[-1] if pile else None for pile in self.centre)

    def after(self, move: Move) -> "Sight | None":
        """What the move would leave, or None if it cannot be made."""
        if move.card not in self.tops:
            return None
        source = self.tops.index(move.card)
        tops, sizes = (
            _put(self.tops, source, None),
            _put(self.sizes, source, self.sizes[source] - 1),
        )
        if isinstance(move, Fill):
            if self.sizes[move.stack] or not sizes[source]:
                return None
            return Sight(_put(tops, move.stack, move.card), _put(sizes, move.stack, 1), self.centre)
        if self.piles[move.pile] != move.on or not fits(move.card, move.on):
            return None
        pile = (*self.centre[move.pile], move.card)
        return Sight(tops, sizes, _put(self.centre, move.pile, pile))

    def play(self, stack: int, pile: int | None = None) -> Play | None:
        """Onto the pile named. With none named, a card that fits both spares the more useful."""
        card = self.tops[stack]
        plays = [
            Play(card, number, on)
            for number, on in enumerate(self.piles)
            if card and on and fits(card, on) and pile in (None, number)
        ]
        nearer = int(stack > STACKS // 2)
        return min(
            plays,
            key=lambda play: (sum(fits(top, play.on) for top in self.tops), play.pile != nearer),
            default=None,
        )

    def fill(self, source: int | None = None, gap: int | None = None) -> Fill | None:
        """Unless they are named, from the tallest stack and into the gap nearest to it."""
        sources = [
            (stack, card)
            for stack, card in enumerate(self.tops)
            if card and self.sizes[stack] > 1 and source in (None, stack)
        ]
        gaps = [stack for stack, size in enumerate(self.sizes) if not size and gap in (None, stack)]
        if not sources or not gaps:
            return None
        tallest, card = max(sources, key=lambda pair: self.sizes[pair[0]])
        return Fill(card, min(gaps, key=lambda stack: abs(stack - tallest)))

    def meant(self, stack: int, pile: int | None = None) -> Move | None:
        """What one press on a stack does: plays its card, or else fills a gap, or fills itself."""
        if not self.sizes[stack]:
            return self.fill(gap=stack)
        return self.play(stack, pile) or (self.fill(source=stack) if pile is None else None)


def _put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
