"""What hands are dealt, what they become, and how good they are."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from cardd.poker.players.arrays import Floats, Ints, load
from cardd.poker.players.draw_expert.buckets import GRADE_FLOORS, VERSION, bucket_name, grade_of
from cardproto.cards import Card
from cardproto.hands import strength


class Odds:
    def __init__(self) -> None:
        table = load("draw_expert", "odds", VERSION)
        self.names: list[str] = table["names"].tolist()
        #: By bucket: its chance of being dealt, and how many cards the book draws to it.
        self.dealt: Floats = table["dealt"]
        self.book: Ints = table["book"]
        #: By cards drawn, bucket and grade: the chance of ending there.
        self.becomes: Floats = table["becomes"]
        self._buckets = {name: bucket for bucket, name in enumerate(self.names)}
        self._beats: dict[int, float] = dict(
            zip(table["strengths"].tolist(), table["strength_beats"].tolist(), strict=True)
        )
        ending = self.dealt @ self.becomes[self.book, np.arange(len(self.book))]
        self._edges = np.concatenate([[0], ending.cumsum()])
        #: By street, for each bucket or grade: its chance against one hand that draws by the book.
        self.beats: tuple[Floats, Floats] = table["bucket_beats"], self._edges[1:] - ending / 2

    def bucket_of(self, cards: Sequence[Card]) -> int:
        return self._buckets[bucket_name(cards)]

    def chance(self, cards: Sequence[Card], *, before_draw: bool) -> float:
        """That the hand ends up beating one random hand that draws by the book."""
        if before_draw:
            return float(self.beats[0][self.bucket_of(cards)])
        return self._beats[strength(cards)]

    def against_grades(self, cards: Sequence[Card]) -> Floats:
        """A finished hand's share of the pot against a hand of each grade."""
        power = strength(cards)
        grade = grade_of(power)
        shares = (np.arange(len(GRADE_FLOORS) + 1) < grade).astype(float)
        low, high = self._edges[grade : grade + 2]
        shares[grade] = np.clip((self._beats[power] - low) / (high - low), 0, 1)
        return shares


@cache
def odds() -> Odds:
    return Odds()
