"""Draws what stands beside a Patience grid."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from cardc.gui.skins.patience import places
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardproto.games.patience import CELLS, MOST_SWAPS, POINTS, Grid, View
from cardproto.games.patience.grid import hand, lines, points
from cardproto.notices import HighScore, Par
from cardscene.patience import words
from cardscene.patience.names import figure, hand_name
from cardscene.patience.words import PatienceUpdate
from cardscene.words import counted, minutes, name

_HURRY_MS: Final = 60_000
_BEST_SHOWN: Final = 8


def in_hand(canvas: Canvas, view: View, dealt_ms: int | None) -> None:
    _titled(canvas, places.STAGE, f"Card {len(view.seen)} of {CELLS}")
    for depth in range(min(2, CELLS - len(view.seen)), 0, -1):
        canvas.card(None, places.HAND.moved(5 * depth, 2 * depth))
    canvas.card(view.card, places.HAND, 1 if dealt_ms is None else canvas.progress(dealt_ms))


def swaps_left(canvas: Canvas, view: View) -> None:
    count, rest = _titled(canvas, places.STAGE, f"Part {view.part} of 3").cut_top(100)
    canvas.text(str(view.swaps_left), count, 80, bold=True)
    caption, pips = rest.cut_top(28, 10)
    canvas.text(f"swap{'s' * (view.swaps_left != 1)} left", caption, theme.SMALL, theme.MUTED)
    spots = [spot for row in pips.rows(2, 0) for spot in row.columns(MOST_SWAPS // 2, 0)]
    for number, spot in enumerate(spots):
        left = theme.GOLD if number < view.swaps_left else None
        canvas.disc(spot.centre, 6, left, left or theme.FAINT)


def ending(canvas: Canvas, update: PatienceUpdate, par: Par | None, asking: bool) -> None:
    view = update.view
    canvas.panel(places.STAGE, theme.SHEET, theme.GOLD, 14)
    title, rest = places.STAGE.inset(14, 10).cut_top(56)
    if not view.winners:
        canvas.text("Finished", title, theme.HEADING, theme.GOLD, bold=True)
        waiting = "The others are still playing. Pick a name to see their grid."
        canvas.paragraph(waiting, rest, theme.SMALL, theme.MUTED, "centre", True)
        return
    canvas.text(words.headline(update), title, theme.HEADING, theme.GOLD, bold=True)
    if par or asking:
        canvas.panel(Box(rest.x + 20, rest.y + 6, rest.w - 40, 1), theme.FAINT, radius=0)
        who, rest = rest.moved(0, 10).inset(0, 16).cut_top(30)
        score, cards = rest.cut_top(66)
        canvas.text(f"{par.skill.capitalize()} scores" if par else "Expert plays", who, theme.SMALL)
        canvas.text(str(par.score) if par else "…", score, theme.TITLE + 6, bold=True)
        canvas.text("on the same cards", cards, theme.SMALL, theme.MUTED)


def tally(canvas: Canvas, update: PatienceUpdate, clock_ms: int) -> None:
    view = update.view
    canvas.panel(places.TALLY, theme.PANEL, theme.LINE, 14)
    top, foot = places.TALLY.inset(16, 10).cut_top(80)
    captions, figures = top.cut_top(26)
    running = view.time_ms is None
    ms = max(0, view.deadline_ms - clock_ms) if view.time_ms is None else view.time_ms
    if running and ms and update.phase == "playing":
        canvas.each_second(ms)
    colour = theme.WARNING if running and ms <= _HURRY_MS else theme.TEXT
    score, time = figures.columns(2, 6)
    canvas.text("Score", captions, theme.TINY, theme.MUTED, "left")
    canvas.text("Time left" if running else "Time", captions, theme.TINY, theme.MUTED, "right")
    canvas.text(figure(view.score), score, theme.TITLE + 6, theme.GOLD, "left", True)
    canvas.text(minutes(ms + 999 * running), time, theme.HEADING, colour, "right")
    if view.part > 1:
        parts = " + ".join(map(str, [*view.parts, *[points(view.grid)] * running]))
        note = f"{parts} − {counted(view.swaps, 'swap')}"
    else:
        note = "Normal game" if update.settings.mode == "normal" else "Extended: part 1 of 3"
    canvas.text(note, foot, theme.TINY, theme.MUTED, "left")


def time_left(canvas: Canvas, box: Box, update: PatienceUpdate, clock_ms: int) -> None:
    ms = max(0, update.view.deadline_ms - clock_ms)
    if ms and update.phase == "playing":
        canvas.each_second(ms)
    canvas.panel(box, theme.PANEL, theme.LINE, 14)
    colour = theme.WARNING if ms <= _HURRY_MS else theme.TEXT
    canvas.text("Time left", box.inset(16, 4), theme.TINY + 1, theme.MUTED, "left")
    canvas.text(minutes(ms + 999), box.inset(16, 4), theme.HEADING, colour, "right")


def score_table(canvas: Canvas, grid: Grid, box: Box = places.POINTS) -> None:
    """What each hand is worth, and how many of it the grid holds."""
    held = Counter(map(hand, lines(grid)))
    scoring = [kind for kind in POINTS if POINTS[kind]]
    rows = _titled(canvas, box, "Points").rows(len(scoring), 0)
    for kind, row in zip(scoring, rows, strict=True):
        colour, times = theme.GOLD if held[kind] else theme.TEXT, held[kind]
        title, rest = row.cut_left(row.w - 76)
        count, worth = rest.cut_left(42)
        canvas.text(hand_name(kind), title, theme.TINY + 1, colour, "left")
        canvas.text(f"{times} ×" if times else "", count, theme.TINY, theme.MUTED, "right")
        canvas.text(str(POINTS[kind]), worth, theme.TINY + 1, colour, "right", True)


def rival(canvas: Canvas, box: Box, update: PatienceUpdate, seat: int, shown: bool) -> None:
    standing = update.view.seats[seat]
    assert standing
    won = seat in update.view.winners
    canvas.panel(box, theme.BUTTON if shown else theme.PANEL, theme.GOLD if won else theme.LINE)
    if shown:
        canvas.panel(Box(box.x + 3, box.y + 10, 3, box.h - 20), theme.TEXT, radius=1.5)
    face, rest = box.inset(8, 3).cut_left(32, 6)
    canvas.avatar(name(update, seat), face.centre, face.w)
    score = "" if standing.score is None else figure(standing.score)
    taken = canvas.text(
        score, rest.cut_left(rest.w - 44)[1], theme.BODY, theme.GOLD, "right", bold=True
    )
    title, state = rest._replace(w=rest.w - taken.w - 4).rows(2, 0)
    canvas.text(name(update, seat), title, theme.TINY + 1, align="left")
    said = f"★ {words.progress(standing)}" if won else words.progress(standing)
    canvas.text(said, state, theme.TINY - 1, theme.GOLD if won else theme.MUTED, "left")


def best(canvas: Canvas, entries: Sequence[HighScore], mark_new: bool) -> None:
    """The top of the high scores, with the new entry however far down it is."""
    area = _titled(canvas, places.RIVALS, "Best scores")
    if not entries:
        empty = "No ranked game has been played here yet."
        canvas.paragraph(empty, area, theme.SMALL, theme.MUTED, "centre", True)
    ranked = list(enumerate(entries, 1))
    below = [each for each in ranked[_BEST_SHOWN:] if each[1].new and mark_new]
    shown = ranked[: _BEST_SHOWN - len(below)] + below
    for (place, entry), row in zip(shown, area.rows(_BEST_SHOWN, 0), strict=False):
        if new := entry.new and mark_new:
            canvas.panel(row.inset(-8, 1), theme.GOLD, radius=8)
        ink = theme.INK if new else None
        number, rest = row.cut_left(30, 8)
        who, score = rest.cut_left(rest.w - 44, 4)
        canvas.text(str(place), number, theme.TINY, ink or theme.MUTED, "right")
        canvas.text(entry.name, who, theme.TINY + 1, ink or theme.TEXT, "left")
        canvas.text(figure(entry.points), score, theme.TINY + 1, ink or theme.GOLD, "right", True)


def _titled(canvas: Canvas, box: Box, title: str) -> Box:
    """Draws a panel, and gives the room beneath its title."""
    canvas.panel(box, theme.PANEL, theme.LINE, 14)
    heading, rest = box.inset(16, 8).cut_top(30)
    canvas.text(title, heading, theme.SMALL, theme.MUTED, bold=True)
    return rest
