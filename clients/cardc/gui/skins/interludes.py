"""What every table shows when its game is not in play: the waiting room, and a pause."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import ceil, cos, pi, sin

from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box, Point
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardproto.notices import Halt
from cardscene import table
from cardscene.scene import AnyScene
from cardscene.words import AnyUpdate

#: Makes the control for an offer, given its id and a box.
Button = Callable[..., Control]

_TABLE = Box(110, 96, 1060, 470)
#: Beneath the table, for chat and comings and goings.
WAITING_NOTES = Box(150, 596, 980, 54)
_BUTTONS = Box(40, 656, 1200, theme.BUTTON_HEIGHT)
_MIDDLE = Box(330, 214, 620, 226)
#: The line on which the seats stand, round the table's rail.
_RING = _TABLE.inset(10, 22)
_PAUSE = Box(300, 220, 680, 270)


def waiting_controls(
    scene: AnyScene, button: Button, command: Callable[[str], None], say: Callable[[str], None]
) -> list[Control]:
    starts = ["start", "fill"] if table.can_start_short(scene.update) else ["fill"]
    row = _BUTTONS.columns(4 + len(starts))
    settings = partial(command, "settings") if table.is_host(scene.update) else None
    invite = partial(command, "invitation")
    ready = button("ready", row[0], kind="primary", shortcut="ready")
    leave = Control("leave", row[-1], "Leave", partial(command, "leave"))
    if scene.update.seat is None:
        leave = button("to_lobby", row[-1], safe=False)
    if scene.allows("sit_down"):
        ready = button("sit_down", row[0], kind="primary")
    elif ready.press is None:
        # The focus rests here, or a second press of Ready would land on Leave.
        tell = partial(say, table.awaited(scene.update))
        ready = Control("waiting", row[0], ready.label, tell, "quiet", safe=True)
    return [
        ready,
        *(button(id, box) for id, box in zip(starts, row[1:], strict=False)),
        Control("invitation", row[-3], "Invite a friend", invite, "outline", safe=True),
        Control("settings", row[-2], "Settings", settings, "outline", safe=True),
        replace(leave, kind="outline"),
    ]


def paint_waiting(canvas: Canvas, scene: AnyScene) -> None:
    """The players gather round a table that says what is to be played, and what is awaited."""
    update = scene.update
    canvas.table(_TABLE)
    title, rest = _MIDDLE.cut_top(56)
    about, rest = rest.cut_top(54)
    rules, awaited = rest.cut_top(52, 4)
    name = table.title(update, scene.words.billing(update.settings)[0])
    canvas.text(name, title, theme.TITLE + 4, bold=True)
    canvas.paragraph(scene.how_to_play(), about, theme.SMALL, theme.TEXT, "centre", True)
    terms = _in_two_lines(canvas, scene.words.house_rules(update), rules.w)
    canvas.paragraph(terms, rules, theme.TINY, theme.TEXT, "centre", True)
    sentences = table.awaited(update).replace(". ", ".\n", 1)
    canvas.paragraph(sentences, awaited, theme.BODY, theme.GOLD_LIT, "centre", True)
    seats = seats_shown(update)
    for steps, seat in enumerate(seats):
        _paint_place(canvas, _round_the_table(steps / len(seats)), update, seat)


def seats_shown(update: AnyUpdate) -> list[int]:
    """Clockwise from the viewer's own. An empty seat that nobody may take is left out."""
    count = len(update.players)
    clockwise = [((update.seat or 0) + step) % count for step in range(count)]
    empty = [seat for seat in clockwise if update.players[seat] is None]
    spare = empty[table.free_places(update) :]
    return [seat for seat in clockwise if seat not in spare]


def _in_two_lines(canvas: Canvas, terms: str, width: float) -> str:
    """Terms that are too long for one line are broken between two of them, near the middle."""
    gaps = [match.start() for match in re.finditer(" · ", terms)]
    if not gaps or canvas.text_width(terms, theme.TINY) <= width:
        return terms
    gap = min(gaps, key=lambda each: abs(each - len(terms) / 2))
    return terms[:gap] + terms[gap:].replace(" · ", "\n", 1)


def _round_the_table(share: float) -> Point:
    """The point that share of the way round the rail, clockwise from the bottom."""
    radius = _RING.h / 2
    straight, bend = _RING.w - _RING.h, pi * radius
    along = share * 2 * (straight + bend) + straight / 2
    half, along = divmod(along, straight + bend)
    if along < straight:
        x, y = straight / 2 - along, radius
    else:
        turn = (along - straight) / radius
        x, y = -straight / 2 - radius * sin(turn), radius * cos(turn)
    side = -1 if half == 1 else 1
    return _RING.centre[0] + side * x, _RING.centre[1] + side * y


def _paint_place(canvas: Canvas, centre: Point, update: AnyUpdate, seat: int) -> None:
    if (player := update.players[seat]) is None:
        canvas.disc(centre, 20, theme.WELL, theme.FAINT)
        return
    box = Box.around(centre, 216, 68)
    words, ready = table.standing_by(update, seat)
    canvas.panel(box, theme.SHEET, theme.MARK if seat == update.seat else theme.LINE, width=2)
    face, rest = box.inset(8, 7).cut_left(54, 8)
    name, state = rest.rows(2, 0)
    canvas.avatar(player.name, face.centre, face.w)
    canvas.text(player.name, name, theme.SMALL, align="left", bold=True)
    canvas.text(words, state, theme.TINY, theme.GOOD if ready else theme.MUTED, "left")


def pause_controls(scene: AnyScene, button: Button, waited_ms: int) -> list[Control]:
    halt = scene.update.halt
    row = Box(_PAUSE.x + 40, _PAUSE.bottom - 84, _PAUSE.w - 80, theme.BUTTON_HEIGHT)
    if halt and halt.reason == "asked" and scene.allows("resume"):
        return [button("resume", row.inset(170, 0), kind="primary", shortcut="pause")]
    if halt and halt.reason == "unfinished" and scene.allows("resume"):
        left, right = row.columns(2)
        return [button("finish", left, kind="primary"), button("resume", right)]
    if halt and scene.allows("claim"):
        early = {"press": None} if waited_ms < (halt.wait_ms or 0) else {}
        left, right = row.columns(2)
        return [button("hand_over", left, **early), button("claim", right, **early)]
    return []


def paint_pause(canvas: Canvas, halt: Halt | None, heard_ms: int) -> None:
    left_ms = (halt.wait_ms or 0) - (canvas.now_ms - heard_ms) if halt else 0
    if left_ms > 0:
        canvas.each_second(left_ms)
    seconds = max(0, ceil(left_ms / 1000))
    if halt and halt.reason == "resuming":
        dial = Box.around((theme.WIDTH / 2, theme.HEIGHT / 2), 150, 150)
        canvas.panel(dial, theme.SHEET, theme.GOLD, 75, 3)
        canvas.text(str(max(1, seconds)), dial, theme.HUGE, theme.GOLD, bold=True)
        return
    canvas.shade()
    canvas.panel(_PAUSE, theme.SHEET, theme.LINE, 18)
    title, rest = _PAUSE.inset(40, 24).cut_top(56)
    canvas.text("Paused", title, theme.TITLE, bold=True)
    message = halt.message if halt else ""
    if seconds:
        message += f" You may go on without them in {seconds} s."
    canvas.paragraph(message, rest._replace(h=96), theme.BODY, theme.MUTED, "centre", True)
