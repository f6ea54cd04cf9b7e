"""The long random walk: 15,000 steps, or with FULL=1 100,000."""

import os
import traceback
from concurrent.futures import ProcessPoolExecutor

from cardproto.games import GAMES
from cardproto.registry import KIT_GAMES
from tests.bench.targets import judge
from tests.sim.walk import walk

WALKED = (*GAMES, "poker", "poker", "poker", *KIT_GAMES, "poker")
STEPS = 300
WALKS = 334 if os.environ.get("FULL") else 50


def one(seed):
    game = WALKED[seed % len(WALKED)]
    try:
        world, witness = walk(game, seed, STEPS)
    except Exception:
        print(f"walk({game!r}, {seed}, {STEPS}) failed: {traceback.format_exc(-2)[:800]}")
        return 1, 0, 0, 0
    return 0, witness.inputs, witness.updates, world.crashes


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        failed, inputs, updates, crashes = map(sum, zip(*pool.map(one, range(WALKS)), strict=True))
    judge(
        not failed,
        f"{WALKS * STEPS:,} steps, {inputs:,} inputs to the rules, {updates:,} updates and "
        f"{crashes:,} crashes in mid-write: {failed} walks lost a chip, stuck, logged a fault or "
        "leaked a card",
    )
