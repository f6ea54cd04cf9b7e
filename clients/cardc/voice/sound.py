"""Sound as the recogniser takes it: one channel of floats, 16,000 a second."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Final

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE: Final = 16_000

_SLICE: Final = RATE // 50
#: A quiet room, on a microphone at its usual gain.
_SILENCE: Final = 0.002
_MARGIN_SLICES: Final = 12
_PAUSE: Final = RATE * 6 // 10


def from_bytes(data: bytes | memoryview) -> Samples:
    """Of signed 16-bit samples."""
    return (np.frombuffer(data, np.int16) / 32768).astype(np.float32)


def loudness(sound: Samples) -> float:
    return float(np.std(sound)) if len(sound) else 0.0


def trimmed(sound: Samples) -> Samples:
    """Without the quiet at either end, and at a standard level. Of silence, nothing is left."""
    levels = sound[: len(sound) // _SLICE * _SLICE].reshape(-1, _SLICE).std(1)
    loud = np.flatnonzero(levels > max(_SILENCE, levels.max(initial=0) / 30))
    if len(loud) < 4:
        return sound[:0]
    kept = sound[max(0, loud[0] - _MARGIN_SLICES) * _SLICE : (loud[-1] + _MARGIN_SLICES) * _SLICE]
    levelled: Samples = (kept - kept.mean()) * (0.2 / levels.max())
    return levelled


def between_pauses(chunks: Iterable[Samples]) -> Iterator[Samples]:
    """Each stretch that stands out from the room's own sound, with a little either side."""
    levels: deque[float] = deque(maxlen=100)
    kept, quiet, speaking = np.zeros(0, np.float32), 0, False
    for chunk in chunks:
        levels.append(loudness(chunk))
        loud = levels[-1] > 3 * max(_SILENCE, sorted(levels)[len(levels) // 10])
        speaking, quiet = speaking or loud, 0 if loud else quiet + len(chunk)
        kept = np.concatenate([kept if speaking else kept[-RATE // 3 :], chunk])
        if speaking and (quiet > _PAUSE or len(kept) > 20 * RATE):
            yield kept
            kept, speaking = kept[:0], False
