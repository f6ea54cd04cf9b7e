"""How a tournament's pool is shared. Every list of prizes adds up to it exactly."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import Final

from cardd.poker.night.settlement import rounded_together

#: By the largest field that they serve. A larger one pays a seventh of its players.
_USUAL: Final = {4: (100,), 6: (65, 35), 12: (50, 30, 20), 27: (40, 30, 20, 10)}


def apportioned(total: int, weights: Sequence[float]) -> list[int]:
    """In proportion. What is left over goes to the largest fractions, and then to the first."""
    exact = [*map(Fraction, weights)]
    whole = sum(exact)
    return rounded_together([total * weight / whole for weight in exact])


def ladder(pool: int, field: int, payouts: Sequence[float] | None) -> list[int]:
    """By place. The share of a place that the field does not reach goes to the others."""
    usual = next((shares for most, shares in _USUAL.items() if field <= most), None)
    weights = payouts or usual or [10**6 // (place + 2) for place in range(max(5, field // 7))]
    return [prize for prize in apportioned(pool, weights[:field]) if prize]


def by_chips(prizes: Sequence[int], stacks: Sequence[int]) -> list[int]:
    """Each is sure of the lowest prize that is left, and the rest goes by the stacks.

    But nobody gets more than the first prize.
    """
    sure = prizes[len(stacks) - 1] if len(prizes) >= len(stacks) else 0
    first, capped = max(prizes, default=0), set[int]()
    while True:
        spare = sum(prizes) - sure * len(stacks) - (first - sure) * len(capped)
        parts = apportioned(spare, [0 if n in capped else chips for n, chips in enumerate(stacks)])
        shares = [first if n in capped else sure + part for n, part in enumerate(parts)]
        if not (over := {n for n, share in enumerate(shares) if share > first}):
            return shares
        capped |= over


def by_icm(prizes: Sequence[int], stacks: Sequence[int]) -> list[int]:
    """The independent chip model: each place in turn is won with the chance of one's stack."""
    worth, placed = [0.0] * len(stacks), {0: 1.0}
    for prize in prizes:
        onward: dict[int, float] = defaultdict(float)
        for gone, chance in placed.items():
            left = [n for n in range(len(stacks)) if not gone >> n & 1]
            total = sum(stacks[n] for n in left)
            for n in left:
                part = chance * stacks[n] / total
                worth[n] += part * prize
                onward[gone | 1 << n] += part
        placed = onward
    return apportioned(sum(prizes), worth)
