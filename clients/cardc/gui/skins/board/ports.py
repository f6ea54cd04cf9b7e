"""What the two skins for several people at one window share."""

from msgspec.structs import replace

from cardc.devices.reading import DIRECTIONS
from cardc.gui.widgets.canvas import Canvas
from cardproto.board import Board
from cardscene import scene_of
from cardscene.board.scene import board_scene
from cardscene.words import AnyUpdate


def watchers_board(update: AnyUpdate) -> Board:
    """A player's board, with sentences that name everybody and call nobody "you"."""
    return board_scene(scene_of(replace(update, seat=None, legal=()))).board


def keys_of(canvas: Canvas, port: int) -> str:
    """What a player plays with, as far as the keyboard goes: "W A S D and E"."""
    up, right, down, left = (canvas.key_label(way, port) for way in DIRECTIONS)
    if not (up and (press := canvas.key_label("button1", port))):
        return canvas.device_label(port)
    ways = "Arrows" if up == "Up" else "Keypad" if "Keypad" in up else f"{up} {left} {down} {right}"
    return f"{ways} and {'full stop' if press == '.' else press.removeprefix('Keypad ')}"
