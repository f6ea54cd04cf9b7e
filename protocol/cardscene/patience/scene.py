"""Poker Patience as its viewer meets it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product

from cardproto.games import patience
from cardproto.games.patience import POINTS, SIDE, Cell, Finish, Place, Settings, Swap, View
from cardproto.games.patience.grid import hand, lines, open_cells
from cardscene.offers import Offer, Pick, Press
from cardscene.patience.words import WORDS, is_duel
from cardscene.scene import SETTLE_MS, Scene


class PatienceScene(Scene[Settings, View]):
    words = WORDS
    ROUND = "game"

    def game_offers(self) -> Iterator[Offer]:
        """Any cell may be tried, for the daemon's refusal says what is wrong with it."""
        view, moving = self.update.view, bool(self.update.legal)
        cells = tuple(product(range(SIDE), range(min(len(view.grid[0]), SIDE + 1))))
        place = Place(0, 0) if moving and view.part == 1 else None
        yield Pick("place", "Place the card", place, into=("row", "column"), options=cells)
        swap = Swap((0, 0), (0, 0)) if moving and view.part > 1 and view.swaps_left else None
        yield Pick("swap", "Swap two cards", swap, into=("a", "b"), options=cells, least=2, most=2)
        yield Press("finish", "Finish this part", Finish() if moving and view.part > 1 else None)

    def sounds(self) -> list[str]:
        heard = []
        for event in self.update.events:
            match event:
                case patience.Began(part):
                    heard.append("turn" if part == 2 else "deal")
                case patience.Placed(gain=gain) | patience.Swapped(gain=gain):
                    heard.append("chips" if gain >= POINTS["flush"] else "flip")
                case patience.Ended():
                    heard.append("applause" if self.won else "turn")
        return heard

    def settle_ms(self) -> int | None:
        if any(isinstance(each, patience.Began) and each.part > 1 for each in self.update.events):
            return self.update.settings.paced(SETTLE_MS)
        return super().settle_ms()

    @property
    def won(self) -> bool:
        return is_duel(self.update.view) and self.update.seat in self.update.view.winners

    @cached_property
    def open_cells(self) -> list[Cell]:
        view = self.update.view
        return open_cells(view.grid) if self.update.legal and view.card else []

    def risen(self) -> list[int]:
        """The lines whose points have just gone up."""
        before = self.before or self.update
        pairs = enumerate(zip(lines(before.view.grid), lines(self.update.view.grid), strict=True))
        return [number for number, (was, now) in pairs if POINTS[hand(now)] > POINTS[hand(was)]]

    @cached_property
    def rivals(self) -> list[int]:
        """The seats of a duel: in their own order, and at its end the best first."""
        view = self.update.view
        if not is_duel(view):
            return []
        ranks = {n: (-(s.score or 0), s.time_ms) for n, s in enumerate(view.seats) if s}
        return sorted(ranks, key=ranks.__getitem__) if view.winners else list(ranks)


SCENE = PatienceScene
