"""Seeded tournaments and cash nights on the simulator.

python -m tests.bench.bench_nights [COUNT [cash_night | tournament]]
"""

import sys
import traceback
from collections import Counter

from tests.sim import nights

if __name__ == "__main__":
    count, failed = int(sys.argv[1]) if sys.argv[1:] else 1000, 0
    for kind in sys.argv[2:] or ("cash_night", "tournament"):
        play = getattr(nights, kind)
        totals, sizes = Counter(), []
        for seed in range(count):
            try:
                seen = play(seed)
            except Exception:
                failed += 1
                print(f"{play.__name__}({seed}) failed:\n{traceback.format_exc(-3)}", flush=True)
                continue
            totals += seen
            sizes.append(seen["players"])
        print(
            f"{len(sizes):,} of {count:,} {play.__name__}s, of {min(sizes)} to {max(sizes)} players"
        )
        print(f"  {', '.join(f'{n:,} {what}' for what, n in totals.items())}", flush=True)
    sys.exit(bool(failed))
