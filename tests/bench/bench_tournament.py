"""A tournament of 200 on real sockets, to its end. Each player thinks for 50 ms."""

import heapq
import random
import selectors
import sys
import time

from tests.bench import load

PLAYERS, THINK_S, LONGEST_S = 200, 0.05, 600
SETTINGS = {
    "format": "tournament",
    "variant": "holdem_nl",
    "entrants": PLAYERS,
    "seats": 9,
    "starting_cash": 10_000,
    "rise_every": 4,
    "pace": "instant",
    "fill": False,
}


def enter(daemon):
    seats, table = [load.Seat(daemon.address, number) for number in range(PLAYERS)], None
    for seat in seats:
        seat.send(type="hello", protocol=1, name=seat.name)
        wish = {"type": "join", "table": table} if table else {"type": "open", "game": "poker"}
        seat.send(**wish, settings=SETTINGS)
        found = seat.first_update().table
        table = table or found
    return seats


def choose(legal, rng):
    luck = rng.random()
    return legal[-1] if luck < 0.03 else legal[min(1, len(legal) - 1)] if luck < 0.5 else legal[0]


def play(seats):
    """For each move, from sending it until its sender has the update."""
    selector, rng, due, sent, waits = selectors.DefaultSelector(), random.Random(1), [], {}, []
    for number, seat in enumerate(seats):
        seat.socket.setblocking(False)
        selector.register(seat.socket, selectors.EVENT_READ, number)
        seat.send(type="ready")
    thinking, end = {}, time.perf_counter() + LONGEST_S
    while (now := time.perf_counter()) < end:
        while due and due[0][0] <= now:
            heard = thinking[number := heapq.heappop(due)[1]]
            sent[number] = time.perf_counter()
            seats[number].send(type="act", id=1, seq=heard.seq, action=choose(heard.legal, rng))
        for key, _ in selector.select(min(0.05, due[0][0] - now) if due else 0.05):
            seat = seats[number := key.data]
            for line in seat.lines():
                heard = load.decode(line)
                assert heard.type in ("update", "ping"), line
                if heard.acted:
                    waits.append(time.perf_counter() - sent.pop(number))
                    del thinking[number]
                if heard.phase == "over":
                    return waits
                if heard.type == "ping":
                    seat.send(type="pong", n=heard.n)
                elif heard.legal and number not in thinking:
                    thinking[number] = heard
                    heapq.heappush(due, (time.perf_counter() + THINK_S, number))
                elif heard.phase == "between" and seat.ready_for != (heard.table, heard.round):
                    seat.ready_for = heard.table, heard.round
                    seat.send(type="ready")
    sys.exit("The tournament did not end.")


if __name__ == "__main__":
    load.prepare()
    with load.real_daemon() as daemon:
        players, began = enter(daemon), time.perf_counter()
        figures = load.Figures(0, play(players))
        print(f"{len(figures.waits_s):,} moves in {time.perf_counter() - began:.0f} s")
        print(f"wait for a move: {figures.ms(50):.1f} ms, {figures.ms(99):.1f} at p99 (target 50)")
        print(f"peak memory: {load.peak_mb(daemon.process.pid):.0f} MB")
    sys.exit(figures.ms(99) > 50)
