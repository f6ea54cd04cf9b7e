"""Fair races: the real table and Speed screen over simulated links, beside arrival order.

With FULL=1, 20,000 races or 4,000 games a row, and a row fails if it misses its target. The short
run is too small for that, so there a row fails only if its whole 95% interval misses.
"""

import os
import sys
from math import sqrt
from statistics import mean, quantiles

from tests.speed_racers import (
    JITTERY_30,
    SLOW_120,
    WIRE,
    Duellist,
    Liar,
    Racer,
    SlyLiar,
    simulate,
)

LAGS = (("jittery 30 ms", JITTERY_30, 150, 0.01), ("120 ms, cap 250", SLOW_120, 250, 0.02))
HONEST = (Duellist, Duellist)
FULL = bool(os.environ.get("FULL"))


def share(label, value, count, target=None, *, strict=FULL):
    """Prints a row, and says whether it meets the target (least, most)."""
    margin = 1.96 * sqrt(max(value * (1 - value), 1 / count) / count)
    wanted = f"target {target[0]:.0%} to {target[1]:.0%}" if target else ""
    print(f"  {label:36}{value:7.2%} ± {margin:.2%} of {count:6,}  {wanted}", flush=True)
    doubt = 0 if strict else margin
    return not target or target[0] - doubt <= value <= target[1] + doubt


def rows(races, games):
    print("Whole games won by the lagged player")
    for name, line, cap_ms, _ in LAGS:
        fair = simulate((Racer, Racer), line, cap_ms, games=games)
        yield share(name, fair.games_to_seat_1, games, (0.47, 0.53))
        plain = simulate((Racer, Racer), line, 0, games=games // 4)
        share("  by arrival", plain.games_to_seat_1, games // 4)

    print("Races given to the slower hand")
    for name, line, cap_ms, most in LAGS:
        fair = simulate(HONEST, line, cap_ms, races=races)
        yield share(name, fair.to_the_slower, races, (0, most))
        share("  by arrival", simulate(HONEST, line, 0, races=races).to_the_slower, races)

    print("Even races won by a liar at a jittery 30 ms")
    liar = simulate((Duellist, Liar), JITTERY_30, 150, races=races)
    yield share("always claims the earliest time", liar.races_to_seat_1, races, (0, 0.57))
    sly = simulate((Duellist, SlyLiar), JITTERY_30, 150, races=races // 4)
    share("saves its budget for races", sly.races_to_seat_1, races // 4)

    print("Two wired players, from a press to its confirmation")
    queued = simulate(HONEST, WIRE, 150, races=races // 10).confirm_ms
    plain = simulate(HONEST, WIRE, 0, races=races // 10).confirm_ms
    added_ms = mean(queued) - mean(plain)
    p99_ms = quantiles(queued, n=100)[-1] - quantiles(plain, n=100)[-1]
    print(f"  the queue adds {added_ms:.1f} ms to the mean and {p99_ms:.1f} ms at p99  target 5 ms")
    yield added_ms <= 5


if __name__ == "__main__":
    met = list(rows(20_000, 4000) if FULL else rows(600, 80))
    sys.exit(0 if all(met) else "A target was missed.")
