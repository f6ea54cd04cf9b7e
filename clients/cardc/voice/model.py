"""Loads the speech model from a folder, and fetches it from its publisher if need be."""

import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from safetensors import SafetensorError
from safetensors.numpy import load_file

from cardc.voice import extra
from cardc.voice.extra import MODEL, REVISION, TOKENS, WEIGHTS
from cardc.voice.recogniser import Recogniser
from cardc.voice.whisper import Whisper
from cardproto.base import Refused

#: Only the weights are larger than this. The other file comes too quickly to count.
_LARGE_BYTES = 10**7


def load(name: str, progress: Callable[[float], object]) -> Recogniser:
    """From the folder of that name or, with none, from the client's own copy."""
    named = extra.named_folder(name)
    folder = named or extra.own_folder()
    if not (named or extra.fetched()):
        fetch(folder, progress)
    if missing := [file for file in (WEIGHTS, TOKENS) if not (folder / file).is_file()]:
        raise Refused("no_model", f"There is no speech model in {folder}: it lacks {missing[0]}.")
    try:
        table = msgspec.json.decode((folder / TOKENS).read_bytes().removeprefix(b"\xef\xbb\xbf"))
        added = {token["content"]: token["id"] for token in table["added_tokens"]}
        whisper = Whisper(load_file(folder / WEIGHTS))
        return Recogniser(whisper, table["model"]["vocab"] | added)
    except (OSError, ValueError, LookupError, TypeError, SafetensorError):
        mend = f"It needs the files of {MODEL}." if named else "Delete it to fetch it again."
        message = f"The speech model in {folder} is damaged, or is not Whisper. {mend}"
        raise Refused("bad_model", message) from None


def fetch(folder: Path, progress: Callable[[float], object]) -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    # The hub's client may keep two bars for one file, and winds a bar back when it tries again.
    # Only the furthest that any of them has come is passed on.
    furthest = 0.0

    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def display(self, *_: object, **__: object) -> None:
            nonlocal furthest
            if self.total and self.total > _LARGE_BYTES:
                furthest = max(furthest, min(1, self.n / self.total))
                progress(furthest)

    progress(0)
    try:
        for file in (TOKENS, WEIGHTS):
            hf_hub_download(MODEL, file, revision=REVISION, local_dir=folder, tqdm_class=Bar)
    except Exception as error:  # The hub's client lets many kinds through.
        raise _unfetched(error) from None


def _unfetched(error: Exception) -> Refused:
    answers = (getattr(each, "response", None) for each in (error, error.__cause__))
    code, why = "no_model", "the hub cannot be reached"
    if status := next((each.status_code for each in answers if each is not None), None):
        code, why = "model_refused", f"the hub answered {status} for {MODEL}"
    elif isinstance(error, OSError) and error.strerror:
        why = error.strerror.lower()
    return Refused(code, f"The speech model could not be fetched: {why}.")
