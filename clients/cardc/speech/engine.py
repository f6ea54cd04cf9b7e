"""Speaks one phrase into a WAV file: `python -m cardc.speech.engine VOICE VARIANT FILE < TEXT`.

Each phrase gets a process of its own, because a pyttsx3 engine that is used twice loses audio, and
one that hangs or crashes must not take the game with it.
"""

import os
import subprocess
import sys
from typing import Any, Final

#: The exit status when this machine has no speech engine.
NO_ENGINE: Final = 3
VARIANTS: Final = 60

# Every voice that espeak lists is male, so its own variants are asked for by name.
_ESPEAK_TIMBRES: Final = {
    "male": ("m1", "m2", "m3", "m4", "m6"),
    "female": ("f1", "f2", "f3", "f4", "f5"),
}
_ESPEAK_ACCENTS: Final = ("gmw/en-us", "gmw/en", "gmw/en-GB-x-rp")
_WORDS_A_MINUTE: Final = (165, 175, 185, 195)
_NARRATOR_WORDS_A_MINUTE: Final = 205


def choose_voice(engine: Any, voice: str, variant: int) -> str | None:
    """The id of a male or female voice, or None for the one that the player's system has set."""
    if engine.driver_name == "espeak":
        if voice == "narrator":
            return _ESPEAK_ACCENTS[0]
        return f"{_ESPEAK_ACCENTS[variant % 3]}+{_ESPEAK_TIMBRES[voice][variant % 5]}"
    try:
        installed = engine.getProperty("voices")
    except Exception:  # The Windows driver cannot list a voice with two languages, or no age.
        return None
    # Windows says "Female" and macOS "VoiceGenderFemale".
    fitting = [v for v in installed if str(v.gender).lower().removeprefix("voicegender") == voice]
    english = [v for v in fitting if any(str(tag).startswith("en") for tag in v.languages)]
    choices = sorted(str(v.id) for v in english or fitting)
    return choices[variant % len(choices)] if choices else None


def speak(engine: Any, text: str, voice: str, variant: int, file: str) -> None:
    if chosen := choose_voice(engine, voice, variant):
        engine.setProperty("voice", chosen)
    rate = _NARRATOR_WORDS_A_MINUTE if voice == "narrator" else _WORDS_A_MINUTE[variant % 4]
    engine.setProperty("rate", rate)
    # macOS writes AIFF-C whatever the name, which the mixer cannot read.
    written = f"{file}.aiff" if engine.driver_name == "nsss" else file
    engine.save_to_file(text, written)
    if engine.driver_name == "espeak":
        # Its loop ends by itself once the file is written. `runAndWait` would return before that,
        # and would first cancel whatever espeak has yet to take in, such as the rate.
        engine.startLoop()
    else:
        engine.runAndWait()
    if written != file:
        subprocess.run(["afconvert", "-f", "WAVE", "-d", "LEI16", written, file], check=True)


def main() -> int:
    voice, variant, file = sys.argv[1:]
    try:
        import pyttsx3

        engine = pyttsx3.init()
    except Exception:  # Each driver fails in a way of its own.
        return NO_ENGINE
    speak(engine, sys.stdin.buffer.read().decode(), voice, int(variant), file)
    return 0


if __name__ == "__main__":
    # espeak's thread can crash a Python that shuts down in the usual way.
    os._exit(main())
