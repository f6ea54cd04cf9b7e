"""What every table shows when its game is not in play: the waiting room, and a pause."""

from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from cardc.gui.pages import form
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardproto.games import spec
from cardproto.notices import Player
from cardproto.requests import Claim, HandOver, Pause
from cardproto.settings import Settings

if TYPE_CHECKING:
    from cardc.gui.skins.skin import AnySkin

_ROOM = Box(150, 110, 980, 530)
#: Beneath the waiting room, for chat and comings and goings.
WAITING_NOTES = Box(150, 644, 980, 76)
_PAUSE = Box(300, 220, 680, 270)


def ready_control(table: "AnySkin", box: Box, label: str) -> Control:
    update = table.update
    me = update.players[update.seat] if update.seat is not None else None
    if me is None or me.ready:
        return Control("ready", box, "Waiting…" if me else "Watching", None)
    return Control("ready", box, label, table.ready, "primary", shortcut="ready")


def waiting_controls(table: "AnySkin") -> list[Control]:
    update = table.update
    host = update.seat is not None and update.seat == update.host
    row = Box(_ROOM.x + 40, _ROOM.bottom - 88, _ROOM.w - 80, theme.BUTTON_HEIGHT).columns(4)
    fill = partial(table.ready, fill=True) if host and None in update.players else None
    settings = partial(table.command, "settings") if host else None
    ready = ready_control(table, row[0], "Ready")
    if ready.press is None:
        # The focus rests here, or a second press of Ready would land on Leave.
        tell = partial(table.narrate, _awaited(table))
        ready = Control("waiting", row[0], ready.label, tell, "quiet")
    return [
        ready,
        Control("fill", row[1], "Start with AI", fill),
        Control("settings", row[2], "Settings", settings),
        Control("leave", row[3], "Leave", partial(table.command, "leave")),
    ]


def paint_waiting(canvas: Canvas, table: "AnySkin") -> None:
    update = table.update
    canvas.panel(_ROOM, theme.PANEL, theme.LINE, 18)
    inner = _ROOM.inset(40, 24)
    canvas.text(spec(update.game).title, inner._replace(h=56), theme.TITLE, bold=True)
    line = Box(inner.x, inner.y + 56, inner.w, 50)
    canvas.paragraph(table.words.how_to_play, line, theme.SMALL, theme.MUTED, "centre", True)
    line = Box(inner.x, inner.y + 106, inner.w, 44)
    canvas.paragraph(_house_rules(update.settings), line, theme.SMALL, theme.GOLD, "centre", True)
    count = len(update.players)
    across = 2 if count == 4 else min(count, 3)
    down = -(-count // across)
    area = Box.around((inner.centre[0], inner.y + 250), across * inner.w / 3, down * 92)
    places = [box for row in area.rows(down) for box in row.columns(across)]
    for seat, (player, box) in enumerate(zip(update.players, places, strict=False)):
        _paint_place(canvas, box, player, seat == update.seat, seat == update.host)
    line = Box(inner.x, inner.y + 352, inner.w, 56)
    canvas.paragraph(_awaited(table), line, theme.BODY, theme.TEXT, "centre", True)


def _house_rules(settings: Settings) -> str:
    """The settings that differ from the usual, so that a guest knows what they sit down to."""
    return " · ".join(
        f"{setting.title}: {form.shown(value)}"
        for setting in form.offered(settings)
        if (value := getattr(settings, setting.key)) != setting.default and setting.key != "seats"
    )


def _paint_place(canvas: Canvas, box: Box, player: Player | None, mine: bool, host: bool) -> None:
    canvas.panel(box, theme.WELL, theme.GOLD if mine else None)
    face = (box.x + 42, box.centre[1])
    words_box = box.inset(10, 14).cut_left(72)[1]
    name, state = words_box.rows(2, 0)
    if player is None:
        canvas.disc(face, 29, None, theme.FAINT)
        canvas.text("Empty seat", words_box, theme.SMALL, theme.FAINT, "left")
        return
    canvas.avatar(player.name, face, 60)
    canvas.text(player.name, name, theme.SMALL, align="left", bold=True)
    ready = player.ready or player.kind == "ai"
    words = "away" if player.away else "✓ ready" if ready else "not ready"
    role = "host" if host else {"ai": "AI", "bot": "bot"}.get(player.kind)
    colour = theme.GOOD if ready else theme.MUTED
    canvas.text(f"{role} · {words}" if role else words, state, theme.TINY + 1, colour, "left")


def _awaited(table: "AnySkin") -> str:
    update = table.update
    if None not in update.players or update.settings.fill:
        return "The game starts when everyone is ready."
    if update.seat == update.host:
        return "Waiting for friends. Start with AI gives the empty seats to the computer."
    return "Waiting for more players, or for the host to start with AI."


def pause_controls(table: "AnySkin") -> list[Control]:
    update, halt = table.update, table.update.halt
    if halt is None or update.seat is None:
        return []
    row = Box(_PAUSE.x + 40, _PAUSE.bottom - 84, _PAUSE.w - 80, theme.BUTTON_HEIGHT)
    if halt.reason == "asked" and (update.seat == update.host or spec(update.game).real_time):
        resume = partial(table.send, Pause(False))
        return [Control("resume", row.inset(170, 0), "Resume", resume, "primary", "pause")]
    if halt.reason == "silent" and halt.seat not in (None, update.seat):
        left, right = row.columns(2)
        due = table.now_ms - table.heard_ms >= (halt.wait_ms or 0)
        hand_over, claim = partial(table.send, HandOver(halt.seat)), partial(table.send, Claim())
        return [
            Control("hand_over", left, "Let AI play on", hand_over if due else None),
            Control("claim", right, "Claim the win", claim if due else None),
        ]
    return []


def paint_pause(canvas: Canvas, table: "AnySkin") -> None:
    halt = table.update.halt
    left_ms = (halt.wait_ms or 0) - (canvas.now_ms - table.heard_ms) if halt else 0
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
