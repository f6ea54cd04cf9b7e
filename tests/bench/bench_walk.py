"""The long random walk: 15,000 steps, or with FULL=1 300,000. It stops at the first fault."""

import os
from concurrent.futures import ProcessPoolExecutor

from cardproto.games import GAMES
from tests.sim.walk import walk

STEPS = 300
WALKS = 1000 if os.environ.get("FULL") else 50


def one(seed):
    game = (*GAMES, "poker", "poker", "poker")[seed % (len(GAMES) + 3)]
    try:
        world, witness = walk(game, seed, STEPS)
    except Exception as error:
        error.add_note(f"To repeat it: walk({game!r}, {seed}, {STEPS})")
        raise
    return witness.inputs, witness.updates, world.crashes


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        inputs, updates, crashes = map(sum, zip(*pool.map(one, range(WALKS)), strict=True))
    print(
        f"{WALKS * STEPS:,} steps, {inputs:,} inputs to the rules, {updates:,} updates and "
        f"{crashes:,} crashes in mid-write: no chip lost, table stuck, fault logged or card leaked"
    )
