"""An honest table beside 100 misbehaving clients, which come back whenever they are dropped."""

import contextlib
import multiprocessing
import os
import socket
import ssl
import threading
import time

from tests.bench import load
from tests.real import client_context

KINDS = ("silent", "never reading", "flooding", "overlong")
EACH = 25
SECONDS = 12
HELLO = b'{"type":"hello","protocol":1}\n'
OPEN = b'{"type":"open","game":"poker"}\n'
CONTEXT = client_context()


def misbehave(kind, sock):
    """Carries on until the daemon ends the connection."""
    if kind == "silent":
        sock.recv(1)
        return
    with CONTEXT.wrap_socket(sock) as tls:
        tls.sendall(HELLO)
        if kind == "overlong":
            while True:
                tls.sendall(b"x" * 16384)
        if kind == "never reading":
            # Each of these earns a whole update.
            tls.sendall(OPEN)
            while True:
                tls.sendall(b'{"type":"chat","text":"%b"}\n' % ("🂡" * 300).encode())
        tls.settimeout(0.1)
        while True:
            with contextlib.suppress(TimeoutError):
                tls.send(b'{"type":"brows"}\n{"type":"browse"}\n[[[[\n' * 300)
            with contextlib.suppress(TimeoutError):
                while tls.recv(2**16):
                    pass


def mob(address, seconds, comings):
    # It stands for other machines, so its hundred threads must not take the daemon's core.
    os.nice(10)

    def pest(number):
        while True:
            with comings.get_lock():
                comings[number] += 1
            with (
                contextlib.suppress(OSError, ssl.SSLError),
                socket.create_connection(address) as sock,
            ):
                misbehave(KINDS[number], sock)
            time.sleep(0.5)

    for number in range(len(KINDS) * EACH):
        threading.Thread(target=pest, args=(number % len(KINDS),), daemon=True).start()
    time.sleep(seconds)


def main():
    load.prepare()
    with load.real_daemon() as daemon:
        pid, honest = daemon.process.pid, load.Crowd(daemon, load.PokerTable)
        load.grow([honest], 1)
        alone = honest.play(3, every_s=0.02)
        print(f"alone: p99 {alone.ms(99):.1f} ms, in {load.peak_mb(pid):.0f} MB")
        spawn = multiprocessing.get_context("spawn")
        comings = spawn.Array("i", len(KINDS))
        pests = spawn.Process(target=mob, args=(daemon.address, 3 * SECONDS + 5, comings))
        pests.start()
        for part in range(1, 4):
            figures = honest.play(SECONDS, every_s=0.02)
            print(
                f"to {part * SECONDS} s: p99 {figures.ms(99):.1f} ms (target: under 50), "
                f"{figures.cpu_s / SECONDS:.0%} of a core, peak {load.peak_mb(pid):.0f} MB"
            )
        pests.terminate()
        pests.join()
        print(
            "connections:",
            *(f"{n} {kind};" for n, kind in zip(comings.get_obj(), KINDS, strict=True)),
        )
        print(f"dropped for not reading: {daemon.log().count('1 MiB')}")


if __name__ == "__main__":
    main()
