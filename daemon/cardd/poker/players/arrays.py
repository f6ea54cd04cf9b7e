"""The kinds of array that the experts use, and the files that hold them."""

import io
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardkit.files import write_whole
from cardproto.base import Refused

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def load(package: str, name: str, version: int) -> dict[str, NDArray[Any]]:
    path = resources.files(f"cardd.poker.players.{package}") / "data" / f"{name}.npz"
    with path.open("rb") as file, np.load(file) as arrays:
        if arrays["version"] != version:
            raise Refused("bad_tables", f"{path} is of another version: install cardd again.")
        return dict(arrays)


def save(path: Path, version: int, arrays: dict[str, Any]) -> None:
    packed = io.BytesIO()
    np.savez_compressed(packed, version=version, **arrays)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, packed.getvalue())
    path.chmod(0o644)
    print(f"Wrote {path}: {packed.tell() / 1e6:.2f} MB")


def signs(size: int) -> Floats:
    """For grades in order: 1 where the row's beats the column's, and -1 where it loses."""
    order = np.arange(size, dtype=np.float32)
    found: Floats = np.sign(order[:, None] - order)
    return found
