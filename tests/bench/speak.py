"""Writes sentences as WAV files in Piper's voices. It needs piper-tts and huggingface_hub.

Each line of the input is JSON: a voice, a sentence and the path to write.
"""

import json
import sys
import wave
from functools import cache

import onnxruntime
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice


@cache
def voice(name):
    locale, speaker, quality = name.split("-")
    stem = f"en/{locale}/{speaker}/{quality}/{name}.onnx"
    model, config = (hf_hub_download("rhasspy/piper-voices", stem + end) for end in ("", ".json"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    with open(config, encoding="utf-8") as file:
        settings = PiperConfig.from_dict(json.load(file))
    return PiperVoice(session=onnxruntime.InferenceSession(model, options), config=settings)


if __name__ == "__main__":
    onnxruntime.set_seed(1)
    for line in sys.stdin:
        name, sentence, path = json.loads(line)
        with wave.open(path, "wb") as file:
            voice(name).synthesize_wav(sentence, file)
