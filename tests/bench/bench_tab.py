"""The tab and the club after ten years of weekly nights, with twelve regulars of whom eight play.

Each is timed twice: just after a change, when its sums are added up afresh, and asked again.
"""

import sys
import time
from random import Random
from statistics import median

from cardd.store.club import Past, Placing
from cardd.store.people import Person
from cardd.store.tab import Repayment, Winning
from tests.sim.world import World

NIGHTS, REGULARS, PLAYERS, PAYMENTS_A_NIGHT = 520, 12, 8, 4
WEEK_S = 7 * 24 * 3600
MOST_MS = 5


def fill(store, now):
    rng, people = Random(1), [f"P{n}" for n in range(REGULARS)]
    for name in people:
        store.people.put(Person(name, name))
    for week in range(NIGHTS):
        night, played = f"{week:05}-1", now - (NIGHTS - week) * WEEK_S
        results = [rng.randint(-2000, 2000) for _ in range(PLAYERS - 1)]
        won = dict(zip(rng.sample(people, PLAYERS), [*results, -sum(results)], strict=True))
        placings = [Placing(name, name, 0, place) for place, name in enumerate(won, 1)]
        winnings = [Winning(name, "EUR", money) for name, money in won.items()]
        store.put_night(night, {})
        store.club.add_past(Past(night, played, "No-limit hold'em", PLAYERS, "P0"))
        store.club.put_results(night, played, placings, winnings, ranked=True)
        store.tab.add_night(night)
        for _ in range(PAYMENTS_A_NIGHT):
            store.tab.add_repayment(
                Repayment(*rng.sample(people, 2), "EUR", rng.randint(1, 999), played, "P0")
            )
    store.commit()


def cpu_ms(client, request):
    start = time.process_time()
    client.do(request)
    return 1000 * (time.process_time() - start)


if __name__ == "__main__":
    slowest = 0
    with World() as world:
        fill(world.store, int(time.time()))
        ada = world.client("Ada")
        for request in ("ask_tab", "ask_club"):
            afresh, again = [], []
            for _ in range(15):
                world.store.tab.forget_balances()
                world.store.club.forget_leaders()
                afresh.append(cpu_ms(ada, request))
                again.append(cpu_ms(ada, request))
                world.run(1)
            print(f"{request}: {median(afresh):.1f} ms afresh, {median(again):.1f} ms again")
            slowest = max(slowest, median(afresh))
    sys.exit(f"That is over {MOST_MS} ms." if slowest > MOST_MS else 0)
