"""The mean score of each Patience skill, and the CPU time of its slowest move."""

import sys
from statistics import mean, stdev
from time import process_time

from cardproto.games.patience import SPEC
from tests.solitaire import choices, dealt

LEAST_MEAN, WIDEST, SLOWEST_MS = 53.5, 0.3, 100
GAMES = {("normal", "expert"): 6000, "normal": 300, "extended": 30}


def measure(mode, skill):
    """The mean, the half-width of its 95% interval, and the slowest move."""
    scores, moves_ms = [], []
    for seed in range(GAMES.get((mode, skill), GAMES[mode])):
        game, began = dealt(seed, mode=mode), process_time()
        for _ in choices(game, skill, seed):
            moves_ms.append(1000 * (process_time() - began))
            began = process_time()
        scores.append(game.view(0).score)
    margin = 1.96 * stdev(scores) / len(scores) ** 0.5
    print(
        f"{mode:8} {skill:6} {mean(scores):6.2f} ± {margin:.2f} over {len(scores):,} games;"
        f" a move takes {mean(moves_ms):.1f} ms, the slowest {max(moves_ms):.0f}",
        flush=True,
    )
    return mean(scores), margin, max(moves_ms)


if __name__ == "__main__":
    began = process_time()
    list(choices(dealt(10**6, mode="extended"), "good"))
    print(f"A first game, which loads the weights and numpy: {process_time() - began:.2f} s")
    figures = {(mode, skill): measure(mode, skill) for mode in SPEC.boards for skill in SPEC.skills}
    print(f"target: normal expert {LEAST_MEAN} or more, ± {WIDEST}; any move {SLOWEST_MS} ms")
    score, margin, _ = figures["normal", "expert"]
    slowest_ms = max(ms for _, _, ms in figures.values())
    met = score >= LEAST_MEAN and margin <= WIDEST and slowest_ms <= SLOWEST_MS
    sys.exit(0 if met else "A target was missed.")
