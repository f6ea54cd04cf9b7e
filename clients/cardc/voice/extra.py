"""Whether voice control is installed, and where its model lies. Asking imports none of it."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from cardc import paths

MODEL: Final = "openai/whisper-base.en"
#: The publisher's commit that is fetched, so that a later upload cannot change what is heard.
REVISION: Final = "911407f4214e0e1d82085af863093ec0b66f9cd6"
TOKENS, WEIGHTS = "tokenizer.json", "model.safetensors"
NOT_INSTALLED: Final = "Voice control is not installed. In cardd's folder: pip install '.[voice]'"


def installed() -> bool:
    return all(map(find_spec, ("safetensors", "huggingface_hub", "regex")))


def named_folder(name: str) -> Path | None:
    """The player's own, if a setting or the environment names one."""
    name = name.strip() or os.environ.get("CARDC_VOICE_MODEL", "")
    return Path(os.path.expanduser(name)) if name else None


def own_folder() -> Path:
    return paths.cache() / MODEL.partition("/")[2]


def fetched() -> bool:
    return all((own_folder() / name).is_file() for name in (TOKENS, WEIGHTS))
