"""Polling, recording, and the size, seeking and verifying of an hour of poker.

The hour is played through the real screens at normal pace, on a simulated clock, by the autopilot,
while a mouse moves for half of the time. All times are CPU time.
"""

import math
import os
import random
import shutil
import statistics
import tempfile
import time
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

import pygame

from cardc.devices.config import Config
from cardc.devices.layer import Layer
from cardc.devices.plan import PortPlan
from cardc.gui import skins
from cardc.gui.replay import Replay
from cardc.gui.replay import verified as verify
from cardc.gui.widgets.canvas import Canvas
from cardc.tape.format import Heard
from cardc.tape.reader import Tape
from cardc.tape.recorder import Recorder
from tests.clients.tape.reels import studio


def cpu_ms(work, *arguments):
    began = time.process_time()
    work(*arguments)
    return (time.process_time() - began) * 1000


def report(what, measured, target=""):
    print(f"{what:<44}{measured:<34}{target and 'target ' + target}")


def polling():
    kinds = ("keyboard", "mouse", "joystick", "straight", "autopilot")
    plan = (PortPlan("tape", {"watch": 2}), *(PortPlan(kinds[n % 5]) for n in range(9)))
    layer = Layer(Config(Path("unused"), skins.shortcuts, {None: plan}))
    layer.use("poker", players=10)
    spent_ms = cpu_ms(lambda: [layer.poll(4 * n) for n in range(20_000)])
    report("Polling ten ports at rest", f"{spent_ms / 20_000:.3f} ms", "0.1 ms")

    def stirred(n):
        layer.handle(pygame.event.Event(pygame.MOUSEMOTION, pos=(n % 1000, 300)))
        layer.poll(80_000 + 4 * n)

    spent_ms = cpu_ms(lambda: [stirred(n) for n in range(20_000)])
    report("Polling ten ports, the mouse moving", f"{spent_ms / 20_000:.3f} ms", "0.1 ms")


def play(folder):
    # With so much cash, all six seats play to the end.
    pairs = ("starting_cash=10000",)
    with studio(pairs=pairs, autopilot=True, record=folder / "hour.tape") as den:
        den.app.choose(auto_tape=False)
        den.solo("poker")
        at = den.app.canvas().at
        for until_s in (360, 3600):
            while (now_s := den.reactor.seconds()) < until_s:
                if now_s % 10 < 5:
                    place = (640 + 200 * math.sin(now_s * 3), 300 + 60 * math.cos(now_s * 3))
                    den.app.layer.handle(pygame.event.Event(pygame.MOUSEMOTION, pos=at(place)))
                den.wait(0.016)
            if until_s == 360:
                shutil.copy(folder / "hour.tape", folder / "tenth.tape")


def recording(tape, folder):
    """To two files at once, as when the deck runs beside the automatic tape."""
    recorder = Recorder(tape.header)
    for name in "ab":
        recorder.start(folder / name)
    frames, updates = {}, []
    for cue in tape.cues():
        spent_ms = cpu_ms(recorder.note, cue)
        frames[cue.ms // 16] = frames.get(cue.ms // 16, 0) + spent_ms
        if isinstance(cue, Heard) and hasattr(cue.notice, "view"):
            updates.append(spent_ms)
    recorder.close()
    p99_ms = statistics.quantiles(frames.values(), n=100)[-1]
    measured = f"mean {statistics.mean(frames.values()):.3f} ms, p99 {p99_ms:.3f} ms"
    report("Recording, a frame with something to tape", measured, "0.2 ms")
    report("Recording, one update", f"median {statistics.median(updates):.3f} ms")


def seeking(tape):
    replay, surface, luck = Replay(tape), pygame.Surface((1280, 720)), random.Random(0)

    def seek(ms):
        replay.seek(ms)
        replay.stage.draw(Canvas(surface, now_ms=replay.ms))

    seek(tape.index.end_ms)
    starts = [cpu_ms(seek, mark.ms) for mark in replay.hands]
    report("Seeking to a hand and drawing it", f"worst {max(starts):.0f} ms", "100 ms")
    anywhere = [cpu_ms(seek, luck.randrange(tape.index.end_ms)) for _ in range(60)]
    measured = f"median {statistics.median(anywhere):.0f} ms, worst {max(anywhere):.0f} ms"
    report("Seeking to any moment and drawing it", measured, "100 ms")


def verifying(path):
    with Tape.open(path) as tape:
        return cpu_ms(verify, tape)


def main(folder):
    pygame.display.init()
    polling()
    play(folder)
    hour = folder / "hour.tape"
    with Tape.open(hour) as tape:
        report("Opening an hour's tape", f"{cpu_ms(lambda: tape.index):.0f} ms")
        size = f"{hour.stat().st_size / 1e6:.1f} MB, {len(tape.index.hands) - 1} hands"
        report("An hour of poker", size, "10 MB")
        recording(tape, folder)
        seeking(tape)
    tenth_ms, hour_ms = verifying(folder / "tenth.tape"), verifying(hour)
    report("Verifying the hour", f"{3_600_000 / hour_ms:.0f} times real time", "50")
    longer = hour.stat().st_size / (folder / "tenth.tape").stat().st_size
    measured = f"{hour_ms / tenth_ms:.1f} times, for {longer:.1f} the bytes"
    report("The hour against its first six minutes", measured, "10")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
