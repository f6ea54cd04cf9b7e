"""Draws the panels around the table: the log, odds, advice, and the state of the game."""

from collections.abc import Mapping, Sequence
from typing import Final

from cardc.gui.skins.poker import places
from cardc.gui.skins.poker.wager import Wager
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardproto import hands
from cardproto.cards import Card
from cardproto.odds import pot_odds
from cardscene.poker import captions, facts, odds
from cardscene.poker.facts import PokerUpdate
from cardscene.poker.skill_answers import Answer

_PAD: Final = 12
#: The most that the panel at the left can hold, short of the cards of the seat above it.
_TALLEST: Final = places.SIDE.bottom - places.SIDE_CEILING - _PAD
_INKS: Final = {"street": theme.MUTED, "move": theme.TEXT, "win": theme.GOLD}


def log(canvas: Canvas, lines: Sequence[tuple[str, captions.LogKind]]) -> None:
    """As many of the last as fit."""
    inner = _side(canvas, 0)
    count = int(inner.h / canvas.line_height(theme.TINY))
    wrapped: list[tuple[str, captions.LogKind]] = []
    for text, kind in reversed(lines):
        parts = canvas.wrap(text, inner.w, theme.TINY)
        if wrapped and len(wrapped) + len(parts) > count:
            break
        wrapped[:0] = [(part, kind) for part in parts]
    for (text, kind), row in zip(wrapped, inner.rows(count, 0), strict=False):
        canvas.text(text, row, theme.TINY, _INKS[kind], "left", bold=kind != "move")


def latest(canvas: Canvas, lines: Sequence[tuple[str, captions.LogKind]]) -> None:
    """The last two moves, with no panel. One that is too long for a line is left to the log."""
    room = places.SIDE.cut_top(places.SIDE.h - 42)[1].inset(6, 0)
    moves = [text for text, kind in lines[-4:] if kind == "move"]
    short = [text for text in moves if canvas.plain_width(text, theme.TINY - 3) <= room.w]
    for text, row in zip(reversed(short), reversed(room.rows(2, 0)), strict=False):
        canvas.text(text, row, theme.TINY, theme.MUTED, "left")


def how_to_play(canvas: Canvas, text: str) -> None:
    canvas.paragraph(
        text, places.SIDE.cut_top(places.SIDE.h - 46)[1].inset(6, 0), theme.TINY, theme.MUTED
    )


def chances(
    canvas: Canvas, update: PokerUpdate, seat: int, marked: Sequence[Card], wins: float | None
) -> None:
    """`wins` is the expert's chance, which is for its own discard."""
    view = update.view
    finals = odds.final_hands(view, seat, marked) if marked else {}
    step = min(canvas.line_height(theme.TINY), _TALLEST / (len(finals) + 4.4))
    hint = "Mark cards to see what a draw brings" if facts.before_draw(view, seat) else ""
    heading = f"After drawing {len(marked)}" if finals else hint or "Your chances"
    rest = _side(canvas, (len(finals) + 4.4) * step)
    line, rest = rest.cut_top(step)
    canvas.text(heading, line, theme.TINY, theme.MUTED, "left", bold=bool(finals) or not hint)
    for label, chance in finals.items():
        line, rest = rest.cut_top(step)
        _gauge(canvas, line, hands.label_name(label), chance, theme.MUTED)
    first, second, note = rest.cut_top(0.4 * step)[1]._replace(h=3 * step).rows(3, 0)
    against = odds.against(view, seat)
    if wins is None or marked:
        equity, against = odds.equity(view, seat, marked), "random cards"
        wins = equity.refine()
        if not equity.done:
            canvas.again_at(canvas.now_ms)
    _gauge(canvas, first, "Chance to win", wins, theme.GOOD, rough=True)
    if view.owed and (waiting := odds.still_to_act(view, seat)):
        canvas.text(f"{waiting} still to act", second, theme.TINY, theme.TEXT, "left")
    elif view.owed:
        need = pot_odds(view, seat)
        _gauge(canvas, second, "Needed to call", need, theme.GOLD, rough=True)
    else:
        canvas.text("Nothing to call", second, theme.TINY, theme.TEXT, "left")
    canvas.text(f"Against {against}, played to the end", note, theme.TINY - 2, theme.MUTED, "left")


def advice(canvas: Canvas, answers: Mapping[str, Answer]) -> None:
    for size in range(theme.TINY, 8, -1):
        step, width = canvas.line_height(size), places.SIDE.w - 2 * _PAD
        depths = [len(canvas.wrap(why, width, size)) for _, _, why in answers.values()]
        height = sum(depth + 1.2 for depth in depths) * step
        if height <= _TALLEST:
            break
    rest = _side(canvas, height)
    for (skills, (move, _, why)), depth in zip(answers.items(), depths, strict=True):
        line, rest = rest.cut_top(step)
        who = canvas.text(
            skills, line._replace(w=0.6 * line.w), theme.TINY, align="left", bold=True
        )
        canvas.text(move, line.cut_left(who.w, 8)[1], theme.TINY, theme.GOLD, "right", bold=True)
        reason, rest = rest.cut_top(depth * step + 1, 0.2 * step - 1)
        canvas.paragraph(why, reason, size, theme.MUTED)


def hint(canvas: Canvas, text: str) -> None:
    lines = canvas.wrap(text, places.SIDE.w - 2 * _PAD, theme.SMALL)
    room = _side(canvas, min(_TALLEST, len(lines) * canvas.line_height(theme.SMALL) + 1))
    canvas.paragraph(text, room, theme.SMALL, middle=True)


def outlook(
    canvas: Canvas, update: PokerUpdate, lines: Sequence[str], clock_ms: int, bottom: float
) -> None:
    lines = list(lines)
    left_ms = update.due_ms - clock_ms if update.phase == "between" and update.due_ms else 0
    if left_ms > 0 and not captions.hold_up(update):
        canvas.each_second(left_ms)
        lines[-1] = f"Next hand in {-(-left_ms // 1000)} s"
    lines = [*filter(None, lines)]
    for number, line in enumerate(reversed(lines), 1):
        box = Box(places.STAKES.x, bottom - 21 * number, places.STAKES.w - 6, 21)
        canvas.text(line, box, theme.TINY, theme.MUTED, "right")


def slider(canvas: Canvas, wager: Wager) -> None:
    canvas.panel(places.STAKES, theme.PANEL, theme.LINE)
    track = Box.around(places.SLIDER.centre, places.SLIDER.w, 6)
    canvas.panel(track, theme.BUTTON_LIT, theme.LINE, 3, 1)
    canvas.panel(track._replace(w=track.w * wager.share).inset(0, 1), theme.MARK, radius=0)
    canvas.disc((track.x + track.w * wager.share, track.centre[1]), 11, theme.MARK, theme.PANEL)


def _side(canvas: Canvas, height: float) -> Box:
    """The panel at the left, which grows upwards to hold that much. Gives the room inside."""
    more = max(0, height + _PAD - places.SIDE.h)
    box = Box(places.SIDE.x, places.SIDE.y - more, places.SIDE.w, places.SIDE.h + more)
    canvas.panel(box, theme.PANEL, theme.LINE)
    return box.inset(_PAD, _PAD / 2)


def _gauge(
    canvas: Canvas, line: Box, label: str, chance: float, colour: theme.Colour, rough: bool = False
) -> None:
    words, rest = line.cut_left(140, 4)
    bar, figure = rest.cut_left(rest.w - 68, 2)
    canvas.text(label, words, theme.TINY, theme.TEXT, "left")
    canvas.panel(bar.inset(0, bar.h / 2 - 4), theme.WELL, radius=0)
    canvas.panel(bar._replace(w=bar.w * chance).inset(0, bar.h / 2 - 4), colour, radius=0)
    text = f"{chance:.0%}" if rough else odds.percent(chance)
    canvas.text(text, figure, theme.TINY, theme.TEXT, "right", bold=rough)
