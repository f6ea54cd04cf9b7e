"""Learns the Patience weights from self-play: python -m cardd.games.patience.computer.train

It is TD(λ) on the grid after each move. It needs numba, from the `train` extra.
"""

import argparse
import sys
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from cardd.games.patience.computer import outs, rivalry, weights
from cardd.games.patience.computer.outs import FULL_DECK
from cardd.games.patience.computer.prospects import (
    MOST_FEATURES,
    RIVALRY_AT,
    WEIGHTS,
    features,
    prospects,
    reach,
    read,
)
from cardproto.cards import DECK
from cardproto.games.patience import CELLS, SIDE

GAMES: Final = 1_200_000
_BATCH: Final = 20_000
_LAMBDA: Final = 0.5
#: Each falls from its first value to its last. The heat is the noise on each choice, in points.
#: A player with none never learns the worth of the moves that it avoids, and stalls below 50.
_RATE: Final = (0.002, 0.00007)
_HEAT: Final = (1.2, 0.12)


def learn(table: Any, visits: Any, decks: NDArray[np.int64], rate: float, heat: float) -> float:
    """Plays each deck and corrects the weights after it. Gives the mean score."""
    found: Any = np.zeros((CELLS, MOST_FEATURES), np.int64)
    counts, chosen, best, total = np.zeros(CELLS, np.int64), np.zeros(CELLS), np.zeros(CELLS), 0.0
    for deck in decks:
        # Compiled code has a generator of its own, and the cards left over make a good seed.
        np.random.seed(np.sum(deck[-5:] * len(deck) ** np.arange(5)))
        lines, taken, live = [0] * (2 * SIDE), 0, FULL_DECK
        for turn in range(CELLS):
            card = 1 << int(deck[turn])
            live ^= card
            options = prospects(lines, taken, live, card, table, found[turn])
            tries = [(worth + np.random.gumbel(0.0, heat), worth, at) for worth, at in options]
            _, chosen[turn], cell = max(tries)
            best[turn] = max(options)[0]
            lines[cell // SIDE] |= card
            lines[SIDE + cell % SIDE] |= card
            taken |= 1 << cell
            counts[turn] = features(read(lines, live, 0), taken, found[turn])
        outcome = best[-1]
        total += outcome
        for turn in range(CELLS - 2, -1, -1):
            surprise = outcome - chosen[turn]
            for weight in found[turn, : counts[turn]]:
                # A weight that is seldom used learns faster.
                visits[weight] += 1
                table[weight] += (rate + 0.5 / (visits[weight] + 10)) * surprise
            # Earlier moves are judged by the best sequel, not by the one that noise chose.
            outcome = best[turn] + _LAMBDA * surprise
    return total / len(decks)


def _compiled() -> Any:
    from numba import extending, njit, types

    def count_bits(_: Any, mask: Any) -> Any:
        return mask(mask), lambda context, builder, signature, values: builder.ctpop(values[0])

    bit_count = extending.intrinsic(count_bits)
    extending.overload_method(types.Integer, "bit_count", strict=False)(
        lambda mask: lambda mask: bit_count(mask)
    )
    readers = (outs.read_row, outs.read_column, outs.ranks_of, outs.suit_of, outs.run_points)
    rivals = (rivalry.to_straight, rivalry.slack, rivalry.overlaps, rivalry.demands)
    for function in (*readers, *rivals, reach, read, features, prospects):
        extending.register_jitable(forceinline=True)(function)
    return njit(learn)


def main() -> None:
    parser = argparse.ArgumentParser(prog=f"python -m {__spec__.name}", description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=0, help="of the deals; default: 0")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent / "data" / weights.NAME)
    args = parser.parse_args()
    if args.games < 1 or args.seed < 0 or not args.out.parent.is_dir():
        parser.error("give one game or more, a seed from 0 up, and a file in a folder that exists")
    try:
        play = _compiled()
    except ImportError:
        sys.exit("Training needs numba: pip install 'cardd[train]'")
    rng = np.random.default_rng(args.seed)
    table, visits = np.ones(WEIGHTS, np.float32), np.zeros(WEIGHTS, np.float32)
    # These only correct the others. Learning them as fast would make every step overshoot.
    table[RIVALRY_AT:], visits[RIVALRY_AT:] = 0, 1000
    for played in range(0, args.games, _BATCH):
        count = min(_BATCH, args.games - played)
        decks = rng.permuted(np.tile(np.arange(len(DECK)), (count, 1)), axis=1)
        share = played / args.games
        rate, heat = (first * (last / first) ** share for first, last in (_RATE, _HEAT))
        mean = play(table, visits, decks, rate, heat)
        print(f"{played + count:>10,} games: {mean:.2f}", flush=True)
    print(f"Wrote {args.out.write_bytes(weights.encode(table.tolist())):,} bytes to {args.out}")


if __name__ == "__main__":
    main()
