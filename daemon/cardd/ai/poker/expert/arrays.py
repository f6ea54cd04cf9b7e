"""The kinds of array in use here, and the files that hold them."""

from importlib import resources
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from cardproto.base import Refused

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

#: Goes up whenever the buckets, the lines or the layout of a table change.
VERSION: Final = 2


def load(name: str) -> dict[str, NDArray[Any]]:
    path = resources.files("cardd.ai.poker.expert") / "data" / f"{name}.npz"
    with path.open("rb") as file, np.load(file) as arrays:
        if arrays["version"] != VERSION:
            raise Refused("bad_tables", f"{path} is of another version: install cardd again.")
        return dict(arrays)


def signs(size: int) -> Floats:
    """For grades in order: 1 where the row's beats the column's, and -1 where it loses."""
    order = np.arange(size, dtype=np.float32)
    found: Floats = np.sign(order[:, None] - order)
    return found
