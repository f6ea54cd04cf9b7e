"""A Speed player with a human hand: it takes time to see a move, and then it is committed."""

from collections.abc import Sequence
from random import Random
from typing import Final, NamedTuple

from cardd.games.computer import Choice, Computer
from cardd.games.speed.computer.runs import Prospect, prospect
from cardproto.base import Action
from cardproto.cards import Card
from cardproto.games.speed import Fill, Play, Settings, View
from cardproto.requests import Style


class Level(NamedTuple):
    #: The median times to spot and make a move, and to make the next of a run already seen.
    react_ms: int
    follow_ms: int
    #: The spread of those times, as the sigma of their logarithm.
    spread: float
    #: How often it looks away, and takes twice as long.
    lapses: float
    plans: bool = False
    denies: bool = False


LEVELS: Final = {
    "easy": Level(3400, 2800, 0.30, 0.20),
    "fair": Level(1450, 1050, 0.28, 0.10),
    "good": Level(900, 520, 0.24, 0.05, plans=True),
    "expert": Level(560, 290, 0.20, 0.02, plans=True, denies=True),
}

#: No hand is quicker than this.
QUICKEST_MS: Final = 180


class Racer(Computer[Settings, View]):
    def __init__(
        self, settings: Settings, seat: int, style: Style, rng: Random, level: Level
    ) -> None:
        super().__init__(settings, seat, style, rng)
        self.level = level
        self._intent: Choice | None = None
        #: The cards that were face up, and the number of flips, when it formed that intent.
        self._saw: tuple[Card | None, ...] = ()
        self._flips = 0

    def choose(self, view: View, legal: Sequence[Action], clock_ms: int) -> Choice:
        plays = [action for action in legal if isinstance(action, Play)]
        # A player who plans drops a fill to race for a play. The others finish what they began.
        wanted = plays if plays and self.level.plans else legal
        intent = self._intent
        if intent and intent.action in wanted and (intent.at_ms or 0) >= clock_ms:
            return intent
        move, reason = self._play(plays, view) if plays else self._fill(legal, view)
        self._intent = Choice(move, reason, clock_ms + self._delay_ms(move, view))
        self._saw, self._flips = view.seats[self.seat].tops, view.flips
        return self._intent

    def review(self, view: View) -> None:
        self._intent = None

    def _play(self, plays: list[Play], view: View) -> tuple[Play, str]:
        if not self.level.plans:
            return self.rng.choice(plays), "It fits."
        prospects = {play: prospect(play, view, self.seat) for play in plays}
        best = max(plays, key=lambda play: (self._worth(prospects[play]), self.rng.random()))
        return best, self._reason(prospects[best])

    def _worth(self, ahead: Prospect) -> float:
        worth = ahead.run + 0.1 if ahead.reveals else ahead.run
        if self.level.denies:
            worth -= ahead.theirs_after + ahead.theirs_at_end
        return worth

    def _reason(self, ahead: Prospect) -> str:
        if ahead.run > 1:
            return f"It starts a run of {ahead.run}."
        if self.level.denies and ahead.theirs_after < ahead.theirs_before:
            return "It takes a play away from the other player."
        return "It turns up a new card." if ahead.reveals else "It fits."

    def _fill(self, legal: Sequence[Action], view: View) -> tuple[Fill, str]:
        hand = view.seats[self.seat]
        fills = [action for action in legal if isinstance(action, Fill)]
        tallest = max(fills, key=lambda fill: hand.sizes[hand.tops.index(fill.card)])
        return tallest, "Filling the gap turns up a new card."

    def _delay_ms(self, move: Play | Fill, view: View) -> int:
        level = self.level
        median_ms = level.follow_ms if self._foreseen(move, view) else level.react_ms
        lapse = 2 if self.rng.random() < level.lapses else 1
        return max(QUICKEST_MS, round(median_ms * lapse * self.rng.lognormvariate(0, level.spread)))

    def _foreseen(self, move: Play | Fill, view: View) -> bool:
        """Whether the move follows on from its own last one, with a card that it had in sight."""
        last = self._intent.action if self._intent else None
        if not isinstance(last, Play) or view.flips != self._flips or move.card not in self._saw:
            return False
        return view.piles[last.pile] == last.card and (
            isinstance(move, Fill) or move.on == last.card
        )
