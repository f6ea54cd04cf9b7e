"""The `expert` seat: the trained player for five-card draw, and a keener `Good` for the rest."""

from collections.abc import Sequence
from functools import cached_property
from math import prod
from random import Random

from cardd.ai.computer import Choice, Computer
from cardd.ai.poker.good import Good
from cardd.ai.poker.player import raising
from cardproto.base import Action
from cardproto.games.poker import Raise, Settings, View
from cardproto.odds import rivals_of
from cardproto.requests import Style


class Expert(Good):
    effort = 1200

    def __init__(self, settings: Settings, seat: int, style: Style, rng: Random) -> None:
        super().__init__(settings, seat, style, rng)
        self.slow = True

    @cached_property
    def _at_draw(self) -> Computer[Settings, View]:
        from cardd.ai.poker.expert import DrawExpert

        return DrawExpert(self.settings, self.seat, self.style, self.rng)

    def choose(self, view: View, legal: Sequence[Action], clock_ms: int) -> Choice:
        if view.variant == "draw" and view.stage != "choosing":
            return self._at_draw.choose(view, legal, clock_ms)
        return super().choose(view, legal, clock_ms)

    def review(self, view: View) -> None:
        if view.variant == "draw":
            self._at_draw.review(view)
        else:
            super().review(view)

    def forget(self, seat: int) -> None:
        super().forget(seat)
        if "draw" in self.settings.games:
            self._at_draw.forget(seat)

    def bluff(self, view: View, legal: Sequence[Action], share: float) -> Choice | None:
        """Bets at a pot that nobody has claimed, when all would fold often enough to pay for it."""
        action = None if view.owed else raising(view, legal, 0)
        if not isinstance(action, Raise) or share > 0.4:
            return None
        all_fold = prod(self.tendencies.folding(rival) for rival in rivals_of(view, self.seat))
        if all_fold > 1.2 * action.by / (view.pot + action.by) and self.rng.random() < 0.6:
            return Choice(action, "They give up often enough for a bluff to pay.")
        return None
