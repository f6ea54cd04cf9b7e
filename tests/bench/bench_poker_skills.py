"""Poker: the skills against each other and the yardsticks, by `cardd arena`.

The first player sits among copies of the second. Name variants to run only those.
"""

import json
import subprocess
import sys

from cardproto.hands import VARIANTS as RULES
from tests.daemon.poker.rules.playing import VARIANTS

HANDS = {"draw": 6000, "holdem_nl": 2400}
#: At a full table these swing too much to tell in fewer.
NOISY = {("stud7", "fair"): 8000, ("omaha_pl", "raiser"): 12_000, ("short_deck", "raiser"): 12_000}


def match(variant, player, opponent, seats):
    """Whether the whole 95% interval is above zero."""
    hands = HANDS.get(variant, 1800 if opponent == "fair" else 600)
    hands = NOISY.get((variant, opponent), hands) if seats > 2 else hands
    command = [sys.executable, "-m", "cardd", "arena", "poker", player, opponent, "--json"]
    command += f"--seats {seats} --rounds {hands} --seed 1 --set variant={variant}".split()
    output = subprocess.run(command, capture_output=True, check=True).stdout
    first = json.loads(output)["players"][0]
    ahead = first["mean"] > first["ci95"]
    print(
        f"{variant:12} {seats:2} seats  {player} v {opponent:8} {first['mean']:+6.2f} ± "
        f"{first['ci95']:.2f} antes a hand over {hands:,}{'' if ahead else '  NOT SHOWN AHEAD'}",
        flush=True,
    )
    return ahead


if __name__ == "__main__":
    results = []
    for variant in sys.argv[1:] or VARIANTS:
        pairs = [("good", opponent) for opponent in ("caller", "raiser", "fair")]
        if variant == "draw":
            pairs += [("good", "bonehead"), ("fair", "bonehead")]
        sizes = (2, RULES[variant].most_seats)
        results += [match(variant, *pair, seats) for pair in pairs for seats in sizes]
    sys.exit(not all(results))
