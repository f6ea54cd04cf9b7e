"""What twenty tables of hold'em experts add to a move at Speed in the same room.

Quiet and busy spells take turns. The tables' people sit out and watch from another process.
"""

import multiprocessing
import time
from threading import Thread

import numpy as np

from tests.bench import load
from tests.bench.targets import judge, run_parts
from tests.real import Client

TABLES, SPELLS, SECONDS = 20, 4, 20
EXPERTS = {
    "variant": "holdem_nl",
    "seats": 6,
    "skill": "expert",
    "fill": True,
    "starting_cash": 2500,
}


def watch(address, ready, moves):
    def sit_and_watch():
        client = Client(address)
        client.ask("welcome", type="hello", protocol=1, name="Watcher")
        client.ask("update", type="open", game="poker", settings=EXPERTS | {"turn_seconds": 10})
        client.ask("update", type="ready")
        client.send(type="sit_out")
        while message := client.read():
            client.heard.clear()
            if message.get("legal"):
                client.send(type="act", seq=message["seq"], action=message["legal"][0])
            moves.value += sum(each["event"] == "moved" for each in message.get("events", ()))

    for _ in range(TABLES):
        Thread(target=sit_and_watch, daemon=True).start()
    time.sleep(4)
    ready.set()
    time.sleep(SECONDS)


def race(ada, seconds):
    """The wait for each move's answer, in ms."""
    waits, end = [], time.monotonic() + seconds
    brisk = {"pace": "instant", "fill": True, "skill": "expert", "stall_seconds": 1}
    # This client is slow to answer pings, and its moves would be held to make up for that.
    update = ada.ask("update", type="open", game="speed", settings=brisk | {"lag_cap_ms": 0})
    while time.monotonic() < end:
        if update["phase"] != "playing" and not update["players"][0].get("ready"):
            ada.send(type="ready")
        if update["phase"] == "playing" and update.get("legal"):
            time.sleep(0.025)
            began = time.perf_counter()
            ada.send(type="act", seq=update["seq"], action=update["legal"][0], id="move")
            while "move" not in ((heard := ada.read()).get("acted"), heard.get("id")):
                update = heard if heard["type"] == "update" else update
            waits.append(1000 * (time.perf_counter() - began))
            if heard["type"] == "update":
                update = heard
                continue
        update = ada.expect("update")
    ada.ask("left", type="leave")
    return waits


def speed():
    load.prepare()
    spawn, quiet, busy = multiprocessing.get_context("spawn"), [], []
    moves = spawn.Value("i")
    for _ in range(SPELLS):
        with load.real_daemon() as daemon:
            quiet += race(daemon.client(), SECONDS)
            crowd = spawn.Process(
                target=watch, args=(daemon.address, ready := spawn.Event(), moves)
            )
            crowd.start()
            ready.wait()
            busy += race(daemon.client(), SECONDS)
            crowd.join()
    before, after = (np.percentile(each, (50, 99)) for each in (quiet, busy))
    print(f"{len(quiet)} and {len(busy)} moves at Speed, beside {moves.value} at poker")
    line = f"median {before[0]:.1f} to {after[0]:.1f} ms, p99 {before[1]:.1f} to {after[1]:.1f} ms"
    judge(moves.value > 0 and after[1] - before[1] <= 5, f"{line}  target at most 5 ms more")


if __name__ == "__main__":
    run_parts([speed])
