"""The recogniser's own process, with SDL's disk driver for a microphone.

The files in `sayings` were spoken by Piper's ljspeech voice, whose recordings are public domain.
"""

import os
import subprocess
import sys
import threading
import time
import wave
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pytest

from cardc.gui.replay import verified
from cardc.tape.reader import Tape
from cardc.voice import extra, recogniser_process
from cardc.voice.sound import RATE, between_pauses
from cardproto.base import Refused
from cardproto.games.poker import Check
from tests import speech_model
from tests.clients.devices.hands import key
from tests.needs import need

SAYINGS = Path(__file__).parent / "sayings"


def samples(name):
    with wave.open(str(SAYINGS / f"{name}.wav")) as file:
        return file.readframes(file.getnframes())


@pytest.fixture
def installed():
    need(extra.installed(), "the voice extra")


@pytest.fixture
def model(installed, monkeypatch):
    try:
        monkeypatch.setenv("CARDC_VOICE_MODEL", str(speech_model.fetched()))
    except Refused as refused:
        if refused.code == "model_refused":
            pytest.skip(refused.message)
        need(False, f"the speech model. {refused.message}")


class Player:
    """At a real table. The simulated clock stands still while the real process is waited for."""

    def __init__(self, den, microphone):
        self.den, self.microphone = den, microphone
        den.app.layer.standing = ("voice",)
        den.solo("poker")
        self.recogniser = den.app.layer.rig.kept["recogniser "]
        self.my_turn()

    def my_turn(self):
        den = self.den
        den.until(lambda: den.update.legal or den.update.phase == "between")
        return den.update.phase == "playing"

    def until(self, condition):
        give_up = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < give_up, self.den.toasts
            time.sleep(0.005)
            self.den.app.poll()

    def say(self, name):
        self.microphone.write_bytes(sound := samples(name))
        self.den.events([key("f9")])
        self.until(
            lambda: not self.recogniser.awaited or self.recogniser.hearing.ms * 32 >= len(sound)
        )
        self.den.events([key("f9", False)])
        self.until(lambda: not self.recogniser.awaited)
        self.den.wait(0.5)
        return self.den.app.assistant.told

    def is_told(self, start):
        """Once, and the game can still be played."""
        self.until(lambda: self.den.toasts)
        (toast,) = self.den.toasts
        assert toast.startswith(start)
        seq = self.den.update.seq
        self.den.wait(0.5)
        self.den.key("c")
        assert self.den.update.seq > seq


@pytest.fixture
def sit(open_den, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_DISKAUDIOFILEIN", str(tmp_path / "microphone"))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "4")

    def sit_down(driver="disk"):
        den = open_den(pairs=("variant=holdem_nl", "seats=2", "seed=3", "skill=bonehead"))
        monkeypatch.setenv("SDL_AUDIODRIVER", driver)
        return Player(den, tmp_path / "microphone")

    return sit_down


def test_a_real_hand_is_played_from_recorded_sound(model, sit):
    player = sit()
    den = player.den
    assert player.say("pass-the-crisps") == "I did not catch that."
    assert player.say("what-are-my-cards") == den.page.answer("hand")
    assert player.say("make-it-ninety") == "Raise to $90?"
    player.say("yes")
    made = 1
    while player.my_turn():
        name = "check" if Check() in den.update.legal else "call"
        assert player.say(name).lower().startswith(name)
        den.key("return")
        made += 1
    with Tape.of(den.page.deck.recorder.hand(), "It") as tape:
        assert verified(tape).endswith(f"the screens sent the same {made} actions.")
    assert (made > 1, den.toasts) == (True, [])


def test_a_recogniser_that_dies_gets_a_sentence_and_starts_again(model, sit):
    player = sit()
    player.recogniser._process.kill()
    player.is_told("The speech recogniser has stopped.")
    assert player.say("what-are-my-cards") == player.den.page.answer("hand")


def test_a_recogniser_that_hangs_holds_nothing_up_and_is_ended(
    installed, sit, monkeypatch, tmp_path
):
    (tmp_path / "mute.py").write_text("import sys; sys.stdin.read()")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(recogniser_process, "WORKER", "mute")
    player = sit()
    player.den.key("f9")
    process = player.recogniser._process
    player.den.wait(recogniser_process.LOADING_PATIENCE_MS / 1000 + 1)
    player.is_told("The speech recogniser has stopped.")
    assert process.wait(60) != 0


def test_no_microphone_gets_a_sentence(model, sit):
    player = sit("no such driver")
    player.say("call")
    player.is_told("No microphone can be opened")


@pytest.mark.parametrize(("files", "told"), [
    ((), "There is no speech model in"), ((extra.TOKENS, extra.WEIGHTS), "The speech model in"),
])  # fmt: skip
def test_a_folder_without_a_model_gets_a_sentence(installed, sit, home, monkeypatch, files, told):
    for name in files:
        (home / name).write_text("<html>")
    monkeypatch.setenv("CARDC_VOICE_MODEL", str(home))
    sit().is_told(told)


def test_a_failed_download_gets_a_sentence(installed, sit, monkeypatch):
    class Refusing(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_error(403)

    with HTTPServer(("127.0.0.1", 0), Refusing) as hub:
        threading.Thread(target=hub.serve_forever, args=[0.01]).start()
        try:
            monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
            player = sit()
            assert player.recogniser._process is None
            player.say("call")
            player.is_told("The speech model could not be fetched: the hub answered 403")
        finally:
            hub.shutdown()


def test_without_the_extra_the_talk_key_says_how_to_get_it(sit, monkeypatch):
    monkeypatch.setattr(extra, "installed", lambda: False)
    player = sit()
    player.say("call")
    player.is_told("Voice control is not installed.")


def test_listen_prints_a_line_for_each_file_however_it_was_saved(model, tmp_path):
    stereo = np.repeat(np.frombuffer(samples("make-it-ninety"), np.int16), 6)
    for name, rate, sound in (("loud.WAV", 48_000, stereo), ("empty.wav", 8000, stereo[:0])):
        with wave.open(str(tmp_path / name), "wb") as file:
            file.setparams((2, 2, rate, 0, "NONE", ""))
            file.writeframes(sound.tobytes())
    (tmp_path / "notes.wav").write_text("call")
    names = ("loud.WAV", "empty.wav", "notes.wav", "absent.wav", SAYINGS / "call.wav")
    command = [sys.executable, "-m", "cardc", "listen", *names]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, env=os.environ)
    assert (done.returncode, done.stdout.splitlines()) == (
        1,
        ["raise to 90", "?", "?", "?", "call"],
    )
    assert ["notes.wav is not a WAV" in done.stderr, "absent.wav: No such" in done.stderr] == [1, 1]


def test_a_microphone_can_be_closed_in_the_middle_of_a_chunk():
    script = """if True:
        import threading, time
        from cardc.voice.microphone import Microphone
        busy = threading.Event()
        microphone = Microphone("", lambda chunk: (busy.set(), time.sleep(0.05)))
        busy.wait()
        microphone.close()
    """
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


def test_an_open_microphone_is_cut_at_the_pauses():
    hum = np.random.default_rng(0).normal(0, 0.003, 8 * RATE).astype(np.float32)
    for start, name in ((1, "make-it-ninety"), (5, "call")):
        said = np.frombuffer(samples(name), np.int16) / 32768
        hum[start * RATE :][: len(said)] += said
    first, second = between_pauses(hum.reshape(-1, 512))
    assert 2.5 * RATE > len(first) > len(second) > RATE / 2
