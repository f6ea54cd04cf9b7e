"""Poker: 5,000 random hands a variant, with uneven stacks, settled by us and by pokerkit."""

import sys
from collections import Counter

from tests.daemon.poker.history import oracle

WAYS = {"our exports": oracle.compare_our_hand, "pokerkit's hands": oracle.compare_their_hand}

if __name__ == "__main__":
    hands = int(sys.argv[1]) if sys.argv[1:] else 5000
    seeds = range(hands // len(WAYS))
    totals = Counter()
    for way, compare in WAYS.items():
        for variant in oracle.STANDARD:
            kinds = Counter()
            for seed in seeds:
                try:
                    kind = compare(seed, variant) or "the same"
                except Exception as error:
                    kind = "unexplained"
                    print(f"  {error!r}")
                if kind == "unexplained":
                    print(f"  unexplained: {compare.__name__}({seed}, {variant!r})")
                kinds[kind] += 1
            print(f"{way}, {variant}: {dict(kinds.most_common())}", flush=True)
            totals += kinds
    print(f"In all: {dict(totals.most_common())} (target: none unexplained)")
    sys.exit("unexplained" in totals)
