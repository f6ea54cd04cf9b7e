"""How long each request from a phone holds the reactor, in small rooms and in large ones.

Each is timed in CPU from its decoded line to its encoded answer, with its commit. Sealing adds
about 20 µs. The figure is the median of several tries, with the first, which fills caches, apart.
"""

import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

import msgspec

from cardd.store.database import Store
from cardproto.framing import decode_request
from tests.sim.habits import finish_round, meekly, next_round
from tests.sim.world import World

TRIES = 5
SHOWN = 6
QUESTIONS = [
    *(
        {"type": kind}
        for kind in ("ask_stats", "ask_ledger", "ask_club", "ask_tab", "ask_hands", "browse")
    ),
    {"type": "ask_hand", "number": 2},
    {"type": "ask_hand", "number": 2, "skip": 30, "most": 10},
    {"type": "ask_history"},
    {"type": "ask_history", "format": "pokerstars"},
    {"type": "chat", "text": "x" * 300},
]


@contextmanager
def room():
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Store.open(Path(folder))) as store,
        World(store=store) as world,
    ):
        yield world


def table_of(world, seats, hands, **settings):
    """Returns its host's phone, once so many hands have been called down."""
    people = [world.client(f"Player {n}", scenes=n == 0, patches=True) for n in range(seats)]
    people[0].open("poker", seats=seats, pace="instant", starting_cash=100_000, **settings)
    for person in people[1:]:
        person.join(people[0].table)
    for _ in range(hands):
        next_round(people)
        finish_round(people, meekly)
    return people[0]


def cost_ms(phone, request):
    """The simulated link is left out, by holding the answer back."""
    link, line = phone.link, msgspec.json.encode(request)
    send, link.send = link.send, lambda lines: None
    began_s = time.thread_time()
    link.visitor.receive(decode_request(line))
    phone.world.clock.advance(0)
    spent_s = time.thread_time() - began_s
    link.send = send
    return 1000 * spent_s


def report(what, phone):
    sheets = [{"type": "ask_sheet", "sheet": name} for name in phone.world.room.sheet_names]
    rows = []
    for request in QUESTIONS + sheets:
        first, *later = (cost_ms(phone, request) for _ in range(1 + TRIES))
        name = " ".join(str(value)[:12] for value in request.values())
        rows.append((median(later), first, name))
    print(f"{what}: the costliest of {len(rows)} requests, in ms, and the first time")
    for later, first, name in sorted(rows, reverse=True)[:SHOWN]:
        print(f"  {name:24} {later:5.1f} {first:5.1f}")


def main():
    with room() as world:
        report("Six seats of no-limit hold'em", table_of(world, 6, 30, variant="holdem_nl"))
    with room() as world:
        report("Ten seats of pot-limit Omaha", table_of(world, 10, 100, variant="omaha_pl"))
    with room() as world:
        report("Eight seats of stud high/low", table_of(world, 8, 30, variant="stud7_hilo"))
    with room() as world:
        for number in range(500):
            world.seat("heaps", f"Player {number}", start=False)
        host = world.client("Host", scenes=True, patches=True)
        host.open("poker", format="tournament", variant="holdem_nl", entrants=200, skill="fair")
        started_ms = cost_ms(host, {"type": "ready", "fill": True, "now": True})
        report("A tournament of 200 beside 500 tables", host)
        print(f"  starting it              {started_ms:5.1f}")


if __name__ == "__main__":
    main()
