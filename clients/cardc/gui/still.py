"""A still picture of one moment of a tape, drawn with no window."""

import io
from pathlib import Path

import pygame
from msgspec import structs

from cardc.devices import keys
from cardc.gui import skins
from cardc.gui.replay import Replay
from cardc.gui.widgets.canvas import Canvas
from cardc.preferences import Look
from cardc.tape.reader import Tape, clock
from cardproto.base import Refused


def picture(
    tape: Tape, at_s: float | None, size: tuple[int, int], look: Look | None = None
) -> pygame.Surface:
    """With the default keys, and all cards at rest. Without a time, of the end."""
    replay = Replay(tape)
    line = tape.index.time_line
    at_ms = line.end_ms if at_s is None else line.tape_ms(round(at_s * 1000))
    if at_ms > line.end_ms:
        raise Refused("not_now", f"{tape.name} is only {clock(line.length_ms)} long.")
    replay.seek(at_ms)
    # At the very end a result may be about to appear, so the last picture is given time to settle.
    now_ms = at_ms + (1500 if at_s is None else 0)
    canvas = Canvas(pygame.Surface(size), structs.replace(look or Look(), animation=False), now_ms)
    usual = keys.default_keys(skins.shortcuts(tape.header.game))
    canvas.key_label = lambda name, port: keys.label(usual[name][0]) if usual.get(name) else ""
    if not replay.draw(canvas):
        raise Refused("bad_tape", tape.flaw)
    return canvas.surface


def save(surface: pygame.Surface, path: Path) -> None:
    encoded = io.BytesIO()
    pygame.image.save(surface, encoded, "png")
    try:
        path.write_bytes(encoded.getvalue())
    except OSError as error:
        raise Refused("bad_file", f"Cannot write {path}: {error.strerror}.") from None
