"""The real window under Xvfb: launch, input to the wire, and what it costs while idle."""

import contextlib
import ctypes
import select
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from random import Random

from tests.bench import load
from tests.desk import Desk
from tests.real import Daemon, wait_until

#: The client, but for a line that it prints with the first frame of a dealt hand.
TELLS_OF_THE_DEAL = """
import sys, threading, time
from cardc import cli

def watch():
    while not (kind := getattr(sys.modules.get("cardc.gui.pages.table.page"), "TablePage", None)):
        time.sleep(0.02)
    def drawn(sitting, *args, draw=kind.draw):
        draw(sitting, *args)
        if sitting.update.phase == "playing":
            kind.draw = draw
            print("dealt", flush=True)
            sitting.app.loop.reactor.callLater(0, sitting.app.quit)
    kind.draw = drawn

threading.Thread(target=watch, daemon=True).start()
cli.main(["--solo", "poker"])
"""
IDLE_S = 10
#: Seconds before each key, and how many keys. The longer lets the client doze.
THINKING = ((0.7, 40), (3.5, 15))


class Keyboard:
    """Presses keys through XTEST from this process, as starting xdotool takes too long."""

    def __init__(self, display):
        self.x11, self.test = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self.x11.XOpenDisplay.restype = ctypes.c_void_p
        self.display = ctypes.c_void_p(self.x11.XOpenDisplay(display.encode()))

    def press(self, letter):
        code = self.x11.XKeysymToKeycode(self.display, ctypes.c_ulong(ord(letter))) & 0xFF
        for down in (True, False):
            self.test.XTestFakeKeyEvent(self.display, code, down, ctypes.c_ulong(0))
        self.x11.XFlush(self.display)


class Tap:
    """A relay on loopback that notes when each of the client's writes comes off the wire."""

    def __init__(self, address):
        self._server = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._server.getsockname()[1]}"
        self.moments = []
        threading.Thread(target=self._carry, args=(address,), daemon=True).start()

    def _carry(self, address):
        client, daemon = self._server.accept()[0], socket.create_connection(address)
        for end in (client, daemon):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with contextlib.suppress(OSError):
            while True:
                source = select.select([client, daemon], [], [])[0][0]
                if source is client:
                    self.moments.append(time.perf_counter())
                if not (data := source.recv(65536)):
                    return
                (daemon if source is client else client).sendall(data)


def launch(desk):
    times = []
    for _ in range(7):
        with tempfile.TemporaryDirectory() as home:
            began = time.perf_counter()
            command = [sys.executable, "-c", TELLS_OF_THE_DEAL]
            env = {**desk.env, "HOME": home}
            with subprocess.Popen(command, env=env, stdout=subprocess.PIPE) as client:
                assert client.stdout.readline() == b"dealt\n"
                times.append(time.perf_counter() - began)
    print(
        f"first launch to a dealt solo hand: median {statistics.median(times):.2f} s, "
        f"slowest {max(times):.2f} s (target: 2)"
    )


def input_to_the_wire(desk, daemon):
    """Heads-up poker, with each key timed to the wire, and until the other seat is told."""
    other, keyboard, rng = daemon.client("Other"), Keyboard(desk.display), Random(1)
    settings = {"seats": 2, "pace": "instant", "fill": False, "turn_seconds": 0}
    table = other.ask("update", type="open", game="poker", settings=settings)["table"]
    tap = Tap(daemon.address)
    window = desk.cardc(tap.address)

    def seated():
        window.click(220, 188)
        return other.ask("update", type="join", table=table)["players"][1]

    wait_until(seated)
    update = other.ask("update", type="ready")
    for thinking_s, count in THINKING:
        wired, times = [], []
        while len(times) < count:
            if update["legal"]:
                other.send(type="act", seq=update["seq"], action=_harmless(update["legal"]))
            elif update["phase"] != "playing" and not update["players"][0].get("ready"):
                other.send(type="ready")
            elif update["phase"] != "playing":
                time.sleep(0.7)
                keyboard.press("n")
            else:
                time.sleep(thinking_s + rng.random() * 0.02)
                began = time.perf_counter()
                keyboard.press("d" if update["view"]["stage"] == "drawing" else "k")
                update = other.expect("update")
                times.append((time.perf_counter() - began) * 1000)
                wired.append((next(at for at in tap.moments if at > began) - began) * 1000)
                continue
            update = other.expect("update")
        print(
            f"a key after {thinking_s} s of thought: median {statistics.median(wired):.1f} ms to "
            f"the wire (target: 5), {statistics.median(times):.1f} ms to the other player"
        )


def _harmless(legal):
    return next(move for move in legal if move["do"] == "check" or move.get("cards") == [])


def idle(desk):
    for where, arguments in (("the menu", ()), ("a poker table", ("--solo", "poker"))):
        process = desk.cardc(*arguments).process
        time.sleep(15 if arguments else 4)
        before = load.cpu_s(process.pid)
        time.sleep(IDLE_S)
        share = (load.cpu_s(process.pid) - before) / IDLE_S
        print(
            f"idle at {where}: {share:.1%} of a core (target: under 5%), "
            f"peak {load.peak_mb(process.pid):.0f} MB (target: under 150)"
        )
        process.terminate()
        process.wait()


def main():
    with Desk() as desk:
        launch(desk)
        idle(desk)
    with Desk() as desk, tempfile.TemporaryDirectory() as state, Daemon(Path(state)) as daemon:
        input_to_the_wire(desk, daemon)


if __name__ == "__main__":
    main()
