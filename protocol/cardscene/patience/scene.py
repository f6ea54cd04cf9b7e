"""Poker Patience as its viewer meets it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product

from cardproto.games import patience
from cardproto.games.patience import POINTS, SIDE, Cell, Finish, Hand, Place, Settings, Swap, View
from cardproto.games.patience.grid import hand, lines, open_cells
from cardproto.offers import Offer, Pick, Press
from cardscene.patience import words
from cardscene.patience.names import cell_words, short_hand_name
from cardscene.patience.tallies import CATEGORIES
from cardscene.patience.words import WORDS, is_duel
from cardscene.scene import SETTLE_MS, Scene


class PatienceScene(Scene[Settings, View]):
    words = WORDS
    STATISTICS = CATEGORIES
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

    def drawing(self) -> dict[str, object]:
        update, view = self.update, self.update.view

        def worth(kinds: tuple[Hand, ...]) -> list[tuple[str, int]]:
            return [(short_hand_name(kind) * bool(POINTS[kind]), POINTS[kind]) for kind in kinds]

        def cell(row: int, column: int) -> str:
            return cell_words(view.grid, (row, column), "open" * ((row, column) in self.open_cells))

        return {
            "status": words.headline(update) if view.winners else words.guidance(update, None),
            "open": self.open_cells,
            "cells": [[cell(y, x) for x in range(len(row))] for y, row in enumerate(view.grid)],
            "rows": worth(view.rows),
            "columns": worth(view.columns),
            "points": worth(tuple(kind for kind in POINTS if POINTS[kind])),
            "rivals": [words.standing(update, seat) for seat in self.rivals],
        }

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

    @property
    def workable(self) -> list[Cell]:
        """The cells that a move could use."""
        view = self.update.view
        if not (self.allows("swap") and view.swaps_left):
            return self.open_cells
        return list(product(range(SIDE), range(len(view.grid[0]))))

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
