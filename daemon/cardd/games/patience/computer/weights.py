"""The file of learned weights: a version line, then 16-bit numbers, deflated."""

import sys
import zlib
from array import array
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Final

from cardd.games.patience.computer.prospects import WEIGHTS

NAME: Final = "weights.bin"
_HEADER: Final = b"cardd patience weights, format 1\n"
_STEPS_A_POINT: Final = 256


def encode(weights: Iterable[float]) -> bytes:
    steps = array("h", (round(weight * _STEPS_A_POINT) for weight in weights))
    if sys.byteorder == "big":
        steps.byteswap()
    return _HEADER + zlib.compress(steps, 9)


def decode(data: bytes) -> "array[float]":
    steps = array("h", zlib.decompress(data[len(_HEADER) :]) if data.startswith(_HEADER) else b"")
    if len(steps) != WEIGHTS:
        raise ValueError("these weights were learned for another version of the player")
    if sys.byteorder == "big":
        steps.byteswap()
    return array("f", [step / _STEPS_A_POINT for step in steps])


@cache
def learned() -> "array[float]":
    return decode((files("cardd.games.patience.computer") / "data" / NAME).read_bytes())
