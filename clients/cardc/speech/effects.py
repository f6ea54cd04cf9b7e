"""Synthesises one effect into a WAV file: `python -m cardc.speech.effects NAME FILE`.

Cards are shaped noise, chips are a few high partials that die at once, and applause is many claps.
"""

import sys
import wave
from collections.abc import Callable, Iterable
from typing import Final

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]
Rng = np.random.Generator

RATE_HZ: Final = 44_100


def _times(seconds: float) -> Samples:
    return np.arange(int(seconds * RATE_HZ), dtype=np.float64) / RATE_HZ


def _envelope(seconds: float, attack_s: float) -> Samples:
    """Rises, then dies away to exactly nothing, so that neither end clicks."""
    t = _times(seconds)
    return np.minimum(t / attack_s, 1) * np.exp(-5 * t / seconds) * (1 - t / seconds)


def _hiss(rng: Rng, seconds: float, centre_hz: float, attack_s: float = 0.001) -> Samples:
    count = len(_times(seconds))
    octaves = np.log2((np.fft.rfftfreq(count, 1 / RATE_HZ) + 1) / centre_hz)
    noise = np.fft.irfft(np.fft.rfft(rng.normal(size=count)) * np.exp(-(octaves**2)), count)
    shaped: Samples = noise / np.abs(noise).max() * _envelope(seconds, attack_s)
    return shaped


def _ring(seconds: float, hz: float, *overtones: float) -> Samples:
    t = _times(seconds)
    partials = [np.sin(2 * np.pi * hz * k * t) / 3**n for n, k in enumerate((1, *overtones))]
    rung: Samples = np.sum(partials, axis=0) * _envelope(seconds, 0.002)
    return rung


def _mix(parts: Iterable[tuple[float, Samples]]) -> Samples:
    """Each part starts at its own second."""
    placed = [(int(start_s * RATE_HZ), part) for start_s, part in parts]
    whole = np.zeros(max(start + len(part) for start, part in placed))
    for start, part in placed:
        whole[start : start + len(part)] += part
    return whole


def _chips(rng: Rng, count: int, seconds: float) -> Samples:
    def clack() -> Samples:
        tone = _ring(0.045, rng.uniform(2500, 3700), 1.58, 2.31)
        return _mix([(0, tone), (0, _hiss(rng, 0.015, 5000))]) * rng.uniform(0.4, 1)

    return _mix((seconds * (n + rng.uniform(0, 0.6)) / count, clack()) for n in range(count))


def _applause(rng: Rng) -> Samples:
    claps = []
    for _ in range(16):
        pitch_hz, beat_s = rng.uniform(900, 2400), rng.uniform(0.17, 0.26)
        for at_s in np.arange(rng.uniform(0, 0.3), rng.uniform(1.3, 2.3), beat_s):
            loudness = rng.uniform(0.5, 1) * min(1, 2.4 - at_s)
            claps.append((at_s + rng.uniform(0, 0.03), _hiss(rng, 0.07, pitch_hz) * loudness))
    dry = _mix(claps)
    return _mix([(0, dry), (0.031, dry * 0.35), (0.073, dry * 0.2)])


#: Each effect's peak, from 0 to 1, and how it is made.
RECIPES: Final[dict[str, tuple[float, Callable[[Rng], Samples]]]] = {
    "deal": (0.3, lambda r: _mix([(0, _hiss(r, 0.16, 3600, 0.04)), (0.07, _hiss(r, 0.04, 700))])),
    "flip": (0.3, lambda r: _mix([(0, _hiss(r, 0.05, 4500, 0.01)), (0.04, _hiss(r, 0.04, 1400))])),
    "chips": (0.3, lambda r: _chips(r, 4, 0.17)),
    "pot": (0.35, lambda r: _mix([(0, _chips(r, 18, 0.6)), (0, _hiss(r, 0.7, 900, 0.2))])),
    "applause": (0.5, _applause),
    "tick": (0.3, lambda r: _ring(0.09, 880, 2.7)),
    "go": (0.4, lambda r: _mix([(0, _ring(0.5, 880, 2)), (0, _ring(0.5, 1320, 2))])),
    "turn": (0.25, lambda r: _mix([(0, _ring(0.35, 659, 2, 4)), (0.11, _ring(0.5, 880, 2, 4))])),
    "beep": (0.3, lambda r: _ring(0.2, 1000)),
    "error": (0.3, lambda r: _mix([(0, _ring(0.16, 247, 2, 3)), (0.1, _ring(0.24, 196, 2, 3))])),
    "click": (0.15, lambda r: _mix([(0, _hiss(r, 0.02, 2200)), (0, _ring(0.03, 620))])),
}


def write(name: str, file: str) -> None:
    peak, recipe = RECIPES[name]
    samples = recipe(np.random.default_rng(0))
    with wave.open(file, "wb") as out:
        out.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
        out.writeframes((samples * (32_767 * peak / np.abs(samples).max())).astype("=i2").tobytes())


if __name__ == "__main__":
    write(*sys.argv[1:])
