"""Real audio from the real engine, and what we rely on in the drivers that cannot run here."""

import os
import subprocess
import sys
import wave
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from pyttsx3.voice import Voice

from cardc.speech import effects, engine, pronunciation, renderer
from tests.needs import need_programs


@pytest.fixture
def booth(tmp_path):
    need_programs("espeak-ng")
    pygame.mixer.init()
    yield renderer.SpeechRenderer(tmp_path)
    pygame.mixer.quit()


def samples(sound):
    return pygame.sndarray.array(sound)[:, 0].astype(float)


def pitch_hz(sound):
    """The median over loud stretches of the strongest repeat between 70 and 350 Hz."""
    rate, wave = pygame.mixer.get_init()[0], samples(sound)
    frames = wave[: len(wave) // 2048 * 2048].reshape(-1, 2048)
    loud = frames[frames.std(axis=1) > frames.std()]
    repeats = np.fft.irfft(np.abs(np.fft.rfft(loud, 4096)) ** 2)
    return np.median(rate / (rate // 350 + repeats[:, rate // 350 : rate // 70].argmax(axis=1)))


def test_speech_is_real_sound_and_every_female_voice_is_higher_than_every_male(booth):
    pitches = {}
    for voice in ("male", "female"):
        sounds = [booth.phrase("I will raise you, my friend.", voice, n) for n in range(5)]
        assert all(s.get_length() > 0.8 and samples(s).std() > 500 for s in sounds)
        assert len({s.get_raw() for s in sounds}) == 5
        pitches[voice] = [pitch_hz(sound) for sound in sounds]
    assert min(pitches["female"]) > max(pitches["male"])


def test_any_script_is_spoken(booth):
    text = pronunciation.speakable("Жанна 李雷 سارة 🂡 \ud800\x00\x01 --help calls")
    assert samples(booth.phrase(text, "narrator", 0)).std() > 500


def test_an_espeak_that_is_slow_to_take_its_settings_is_not_cancelled(tmp_path):
    need_programs("espeak-ng")
    source = """if True:
        import os
        from cardc.speech import engine
        from pyttsx3.drivers import _espeak
        _espeak.IsPlaying, _espeak.Cancel = lambda: True, lambda: os._exit(9)
        os._exit(engine.main())
    """
    command = [sys.executable, "-c", source, "male", "0", tmp_path / "said.wav"]
    subprocess.run(command, input=b"Check", check=True, timeout=60)
    assert (tmp_path / "said.wav").stat().st_size > 10_000


def test_the_cache_is_used_mended_and_bounded(booth, tmp_path, monkeypatch):
    booth.phrase("Check", "male", 0)
    (kept,) = tmp_path.iterdir()
    size = kept.stat().st_size
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", str(tmp_path / "absent"))
        assert booth.phrase("Check", "male", 0).get_length() > 0
        with pytest.raises(renderer.Failed):
            booth.phrase("Fold", "male", 0)
    kept.write_bytes(b"damaged")
    booth.phrase("Check", "male", 0)
    assert kept.stat().st_size == size
    monkeypatch.setattr(renderer, "CACHE_BYTES", size * 3 // 2)
    booth.phrase("Call", "male", 0)
    assert [file != kept for file in tmp_path.iterdir()] == [True]


@pytest.mark.parametrize(
    ("source", "patience_s", "failure"),
    [
        ("raise RuntimeError('no espeak')", 60, renderer.NoEngine),
        ("import os; os._exit(9)", 60, renderer.Failed),
        ("import time; time.sleep(60)", 0.1, renderer.Failed),
    ],
)
def test_an_engine_that_is_missing_dies_or_hangs_is_a_failure(
    tmp_path, monkeypatch, source, patience_s, failure
):
    (tmp_path / "pyttsx3.py").write_text(source)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(renderer, "PATIENCE_S", patience_s)
    with pytest.raises(renderer.Failed) as raised:
        renderer.SpeechRenderer(tmp_path / "sounds").phrase("Check", "male", 0)
    assert raised.type is failure


@pytest.mark.parametrize(("driver", "prefix"), [("sapi5", ""), ("nsss", "VoiceGender")])
def test_windows_and_macos_get_an_english_voice_of_the_right_kind(driver, prefix):
    installed = [
        Voice("german", languages=["de-DE"], gender=f"{prefix}Male"),
        Voice("her", languages=["en_US"], gender=f"{prefix}Female"),
        Voice("him", languages=["en-GB"], gender=f"{prefix}Male"),
        Voice("bells", languages=[None]),
    ]
    system = SimpleNamespace(driver_name=driver, getProperty=lambda _: installed)
    chosen = [engine.choose_voice(system, voice, 4) for voice in ("male", "female", "narrator")]
    assert chosen == ["him", "her", None]


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ('<silence msec="9999"/>hi', 'silence msec="9999"/ hi'),
        ("[[volm 0]] hi", "volm 0 hi"),
        ("\x0150S hi", "50S hi"),
        ("Ada has −$1,250, and you $1.", "Ada has minus 1,250 dollars, and you 1 dollar."),
        (" ... ", ""),
    ],
)
def test_text_is_never_markup(written, spoken):
    assert pronunciation.speakable(written) == spoken


def test_a_long_page_is_spoken_whole_in_short_pieces():
    page = "This is one sentence. " * 40 + "word " * 100
    pieces = pronunciation.pieces(page)
    assert " ".join(pieces) == page.strip()
    assert max(map(len, pieces)) <= pronunciation.PIECE_LENGTH


@pytest.mark.parametrize("unit", ["w", "word ", "No. "])
def test_only_the_start_of_an_endless_text_is_worked_on(unit):
    assert 1000 < len("".join(pronunciation.pieces(unit * 200_000))) <= 6000


@pytest.mark.parametrize("name", effects.RECIPES)
def test_each_effect_is_audible_and_neither_clips_nor_clicks(name, tmp_path):
    effects.write(name, str(tmp_path / "effect.wav"))
    with wave.open(str(tmp_path / "effect.wav")) as file:
        levels = np.abs(np.frombuffer(file.readframes(file.getnframes()), "=i2"))
    assert 3000 < levels.max() < 20_000
    assert max(levels[0], levels[-1]) < 50
