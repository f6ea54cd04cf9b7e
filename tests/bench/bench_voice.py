"""How often speech is taken rightly, and how soon. It needs the voice extra and piper-tts.

With TUNING=1 it measures the voices and sentences that the recogniser was tuned on. MISSES=1 lists
what it gets wrong, and LATENCY=1 measures only the wait.
"""

import json
import os
import re
import subprocess
import sys
import time
from collections import Counter
from importlib.util import find_spec
from zlib import crc32

os.environ.update(OPENBLAS_NUM_THREADS="1", SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
os.environ.update(SDL_NO_SIGNAL_HANDLERS="1")

import numpy as np
import pytest

from cardc.gui.hands_free.meanings import vocabulary
from cardc.voice import extra, files
from cardc.voice.recogniser_process import RecogniserProcess
from cardc.voice.sound import RATE
from tests import speech_model
from tests.bench import load, sayings
from tests.den import Den
from tests.sim.world import World

CLIPS = speech_model.FOLDER / "clips"
#: Where table talk is tried, in turn.
TALK_AT = ("betting", "asked", "betting", "placing", "betting", "heaps", "drawing")
TALKERS, BABBLE_DB = 6, 10


def situations():
    """What the real window listens for, at each kind of moment."""
    found = {}
    for name, game, pairs, reached in (
        ("menu", None, (), None),
        ("betting", "poker", ("variant=holdem_nl",), lambda view: True),
        ("drawing", "poker", ("skill=bonehead",), lambda view: view.stage == "drawing"),
        ("placing", "patience", (), lambda view: True),
        ("swapping", "patience", ("mode=extended",), lambda view: view.part == 2),
        ("heaps", "heaps", (), lambda view: True),
    ):
        with World(seed=1, practice=True) as world, pytest.MonkeyPatch.context() as patch:
            den = Den(world, patch, pairs=("pace=instant", *pairs))
            if game:
                den.solo(game)
                arrived = lambda: den.update.legal and reached(den.update.view)  # noqa: B023, E731
                den.play_until(arrived, lambda legal: legal[len(legal) > 1])
            found[name] = vocabulary(den.page, 1, asking=False)
            if name == "betting":
                found["asked"] = vocabulary(den.page, 1, asking=True)
            den.close()
    return found


def cases(corpus):
    lines = [(at, line) for at, text in corpus.commands.items() for line in text.splitlines()]
    commands = [(at, *line.strip().split(" = ")) for at, line in lines if line.strip()]
    talk = [line.strip() for line in corpus.others.strip().splitlines()]
    return commands + [(TALK_AT[n % len(TALK_AT)], line, None) for n, line in enumerate(talk)]


def spoken(corpus):
    """By voice and sentence. Only what has not been spoken before is."""
    paths = {
        (voice, text): CLIPS / f"{voice}-{re.sub('[^a-z]+', '-', text.lower())}.wav"
        for voice in corpus.voices
        for _, text, _ in cases(corpus)
    }
    if wanted := [
        json.dumps([*key, str(path)]) for key, path in paths.items() if not path.exists()
    ]:
        if not find_spec("piper"):
            print("skipped: it needs pip install piper-tts")
            sys.exit()
        CLIPS.mkdir(parents=True, exist_ok=True)
        env = {**os.environ, "HF_HUB_CACHE": str(speech_model.FOLDER / "piper")}
        command = [sys.executable, "-m", "tests.bench.speak"]
        subprocess.run(command, input="\n".join(wanted), text=True, env=env, check=True)
    return {key: files.read(path) * 0.3 for key, path in paths.items()}


def voiced(sound):
    """The span that holds all but a hundredth of it."""
    total = np.abs(sound).cumsum()
    return sound[slice(*total.searchsorted([0.005 * total[-1], 0.995 * total[-1]]))]


def held(sound, talk, seed):
    """With the key down a little before and after, and over any `talk` of six people at once."""
    whole = np.pad(sound, (RATE * 3 // 10, RATE // 5))
    if talk is None:
        return whole
    starts = np.random.default_rng(seed).integers(len(talk) - len(whole), size=TALKERS)
    babble = sum(talk[start : start + len(whole)] for start in starts)
    return whole + babble * (voiced(sound).std() / babble.std() / 10 ** (BABBLE_DB / 20))


def accuracy(recogniser, trials, title):
    count, spent = Counter(), []
    for voice, text, meant, sound, words in trials:
        began = time.process_time()
        heard = recogniser.recognise(sound, words)
        spent.append(time.process_time() - began)
        count["commands" if meant else "others"] += 1
        outcome = "right" if heard == meant else "wrong" if heard else "missed"
        count[outcome if meant else "taken" if heard else "ignored"] += 1
        if os.environ.get("MISSES") and heard != meant:
            print(f"  {voice}: {text} -> {heard}")
    commands, others = count["commands"], count["others"]
    print(
        f"{title}: of {commands} commands, {count['right'] / commands:.1%} right and "
        f"{count['wrong'] / commands:.1%} wrong; of {others} other sentences, "
        f"{count['taken'] / others:.1%} taken for one. CPU: {spread(spent)}"
    )


def latency(folder, trials):
    """From letting go of the key to the answer, through the real process and SDL's disk driver."""
    microphone = speech_model.FOLDER / "microphone"
    os.environ.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILEIN=str(microphone))
    recogniser, waits, cpu, calls = RecogniserProcess(str(folder), sys.exit), [], [], []

    def until(condition):
        while not condition():
            time.sleep(0.004)
            call(recogniser.poll, 0)

    def call(method, *arguments):
        began = time.thread_time()
        answer = method(*arguments)
        calls.append(time.thread_time() - began)
        return answer

    until(lambda: recogniser.loaded)
    pid = recogniser._process.pid
    print(f"loading: {load.cpu_s(pid):.1f} s of CPU")
    for *_, sound, words in trials:
        microphone.write_bytes((sound * 32767).astype(np.int16).tobytes())
        saying = call(recogniser.listen, "", words)
        length_ms = len(sound) * 1000 / RATE
        until(lambda ms=length_ms: recogniser.hearing.ms >= ms)
        began, before = time.perf_counter(), load.cpu_s(pid)
        call(recogniser.recognise, saying, words)
        until(lambda: recogniser.awaited is None)
        waits.append(time.perf_counter() - began)
        cpu.append(load.cpu_s(pid) - before)
    print(f"key up to answer, {len(waits)} commands: {spread(waits)} (target: 0.7 s)")
    print(f"  of which CPU: {spread(cpu)}; load average {os.getloadavg()[0]:.1f}")
    print(f"  the window's dearest call: {max(calls) * 1000:.1f} ms of CPU")
    print(f"  the recogniser's peak memory: {load.peak_mb(pid):.0f} MB")
    recogniser.close()


def spread(seconds):
    return "median {:.2f} s, 95% {:.2f} s, most {:.2f} s".format(
        *np.percentile(seconds, [50, 95, 100])
    )


def main():
    if not extra.installed():
        print("skipped: it needs the voice extra")
        return
    from cardc.voice import model

    corpus = sayings.TUNING if os.environ.get("TUNING") else sayings.HELD_OUT
    folder, words, clips = speech_model.fetched(), situations(), spoken(corpus)
    idle = [text for _, text, meant in cases(corpus) if not meant]
    talk = np.concatenate([voiced(sound) for (_, text), sound in clips.items() if text in idle])

    def trials(noise):
        return [
            (
                voice,
                text,
                meant,
                held(clips[voice, text], noise, crc32(f"{voice}{text}".encode())),
                words[at],
            )
            for voice in corpus.voices
            for at, text, meant in cases(corpus)
        ]

    if not os.environ.get("LATENCY"):
        recogniser = model.load(str(folder), print)
        accuracy(recogniser, trials(None), "clean")
        accuracy(recogniser, trials(talk), f"babble at {BABBLE_DB} dB")
    latency(folder, [trial for trial in trials(None) if trial[2]][::5])


if __name__ == "__main__":
    main()
