"""The amount of a no-limit raise. Presets, steps, a slider and digits each set it."""

from math import log
from typing import Final

from cardproto.base import Refused
from cardproto.notation import Notation
from cardproto.offers import Amount

_STEPS: Final = (1, 10, 100, 1000, 10_000)


class Wager:
    def __init__(self, offer: Amount, notation: Notation) -> None:
        self.notation = notation
        self.least, self.most, self.presets = offer.least, offer.most, offer.presets
        self.amount, self.base = self.least, offer.base
        #: The total, as far as it has been typed.
        self.typed = ""
        self._steps = [step for step in _STEPS if step == 1 or step <= self.most - self.least]
        self.step = max(step for step in self._steps if step <= self.least)

    def choose(self, amount: int) -> None:
        self.amount, self.typed = self._within(amount), ""

    def type(self, character: str) -> None:
        """Takes a digit, a comma or a point. With "", takes the last one back."""
        typed = (self.typed + character).lstrip("0")[:12] if character else self.typed[:-1]
        total = self._total(typed)
        self.choose(self.least if total is None else total - self.base)
        self.typed = typed

    @property
    def spoken(self) -> str:
        """The total as it has been typed or chosen."""
        total = self._total(self.typed) if self.typed else self.base + self.amount
        return self.typed if total is None else self.notation.written(total)

    @property
    def trouble(self) -> str:
        """Why what has been typed is no raise, if it is not."""
        typed, total = self._total(self.typed), self.base + self.amount
        if not self.typed or typed == total:
            return ""
        if typed is None:
            return f"{self.typed}: not a {'sum' if self.notation.decimals else 'whole number'}"
        written = self.notation.written
        return f"{written(typed)}: at {'least' if typed < total else 'most'} {written(total)}"

    def nudge(self, direction: int) -> None:
        self.choose(self.amount + direction * self.step)

    def next_step(self) -> None:
        self.step = self._steps[(self._steps.index(self.step) + 1) % len(self._steps)]

    @property
    def share(self) -> float:
        """Where the slider stands. It is logarithmic, as most raises are near the least."""
        if self.least == self.most:
            return 1
        return log(self.amount / self.least) / log(self.most / self.least)

    def slide(self, share: float) -> None:
        exact = self.least * (self.most / self.least) ** share
        grain = 5 * 10 ** max(0, len(str(int(exact))) - 3)
        rounded = round(exact / grain) * grain
        self.choose(self.most if share >= 1 else self.least if share <= 0 else rounded)

    def toward(self, goal: int) -> str:
        """The id of the control that brings the amount nearer to the goal, or else raises."""
        gap = abs(self._within(goal) - self.amount)
        if not gap and not self.trouble:
            return "wager"
        presets = [amount for _, amount in self.presets]
        nearest = min(presets, key=lambda preset: abs(goal - preset))
        if abs(goal - nearest) < gap or not gap:
            return f"preset:{presets.index(nearest)}"
        if self.step != max(step for step in self._steps if step <= gap):
            return "step"
        return "more" if goal > self.amount else "less"

    def _within(self, amount: int) -> int:
        return max(self.least, min(self.most, amount))

    def _total(self, typed: str) -> int | None:
        try:
            return self.notation.read(typed)
        except Refused:
            return None
