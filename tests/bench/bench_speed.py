"""Every game of Speed ends, and each computer skill beats the one below. FULL=1 plays 100,000."""

import os
import sys
from itertools import islice, pairwise
from random import Random
from statistics import mean

from cardd.games import make_computer
from cardd.games.chance import SeededChance
from cardd.games.speed.computer.racer import Level, Racer
from cardd.games.speed.rules import Speed
from cardproto.games.speed import SPEC, Settings
from tests.speed_games import race, random_steps
from tests.speed_racers import mash

MOST_INPUTS = 2000
#: Model people, who play any card that fits: from a child who has to count, to a quick adult.
PACES_MS = (3000, 2000, 1200, 700, 450)


def endings(count):
    unfinished = flips = ran_out = dead = longest = 0
    rng, chance = Random(0), SeededChance(0)
    for _ in range(count):
        game = Speed(Settings())
        longest = max(longest, sum(1 for _ in islice(random_steps(game, rng, chance), MOST_INPUTS)))
        state = game.state
        unfinished += not state.over
        flips += state.flips
        dead += state.over and state.outcome.ending == "dead"
        ran_out += state.shuffled or (state.over and state.outcome.ending == "dead")
    print(f"{count - unfinished:,} of {count:,} random games ended  target all")
    print(f"  {flips / count:.2f} flips a game, and at most {longest} inputs")
    print(f"  {ran_out / count:.2%} ran out of side cards, and {dead} ended dead", flush=True)
    return not unfinished


def player(kind, seat, rng):
    """A computer skill, or a model person of that pace."""
    if kind in SPEC.skills:
        return make_computer("speed", Settings(), seat, kind, "normal", rng)
    return Racer(Settings(), seat, "normal", rng, Level(kind, kind, spread=0.3, lapses=0.1))


def share_won(first, second, count):
    rng = Random(0)
    views = (race((player(first, 0, rng), player(second, 1, rng)), seed) for seed in range(count))
    return mean(view.champion == 0 for view in views)


def ladder(count):
    rungs = []
    for weaker, stronger in pairwise(SPEC.skills):
        rungs.append(won := share_won(stronger, weaker, count))
        print(f"{stronger} beats {weaker} in {won:.0%} of {count:,} games  target over 70%")
    print(f"Games won by a model person, of {count // 4:,} against each of", *SPEC.skills)
    for pace_ms in PACES_MS:
        shares = (f"{share_won(pace_ms, skill, count // 4):5.0%}" for skill in SPEC.skills)
        print(f"  {pace_ms:5,} ms a move", *shares, flush=True)
    return min(rungs) > 0.7


def mashing(count):
    won = {ms: mash("fair", count, fumble_ms=ms) for ms in (500, 0)}
    print(f"Cycling the keys wins {won[500]:.0%} of {count} games against fair  target under 50%")
    print(f"  and {won[0]:.0%} with no fumble", flush=True)
    return won[500] < 0.5


if __name__ == "__main__":
    full = bool(os.environ.get("FULL"))
    ended = endings(100_000 if full else 5000)
    climbs = ladder(1000 if full else 300)
    sys.exit(0 if mashing(100) and ended and climbs else "A target was missed.")
