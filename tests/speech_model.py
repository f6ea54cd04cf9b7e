"""The real speech model for tests and benchmarks, kept in the environment since HOME moves."""

import sys
from pathlib import Path

import locket

from cardc.voice import extra

FOLDER = Path(sys.prefix, "voice")


def fetched():
    """Its folder. Refused if it is not there and cannot be had."""
    from cardc.voice import model

    FOLDER.mkdir(exist_ok=True)
    folder = FOLDER / "whisper-base.en"
    with locket.lock_file(FOLDER / "lock"):
        if not all((folder / name).is_file() for name in (extra.TOKENS, extra.WEIGHTS)):
            model.fetch(folder, lambda share: None)
    return folder
