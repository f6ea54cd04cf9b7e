"""Draws all of the Speed table but its face-up cards."""

from math import ceil, cos, sin, tau

from cardc.gui.skins import furniture
from cardc.gui.skins.speed import places
from cardc.gui.skins.speed.keys import STACK_KEYS
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box, Point
from cardc.gui.widgets.canvas import Canvas
from cardproto.games.speed import STACKED
from cardscene.speed import words
from cardscene.speed.sight import Sight
from cardscene.speed.words import SpeedUpdate
from cardscene.words import counted, minutes, name


def stacks(canvas: Canvas, row: int, sight: Sight, can_fill: bool, dealt: float) -> None:
    """The gaps and face-down cards of a row. `dealt` goes from 0 to 1 as they fly out."""
    deck = places.card_at(places.MIDDLE)
    for number, (top, size) in enumerate(zip(sight.tops, sight.sizes, strict=True)):
        if size <= 1:
            open_gap = can_fill and not size
            _slot(canvas, places.stack(row, number), theme.GOLD if open_gap else theme.LINE)
            if open_gap:
                canvas.text("Fill", places.stack(row, number), theme.BODY, theme.GOLD)
        for depth in reversed(range(1 if top else 0, size)):
            canvas.card(None, deck.toward(places.stack(row, number, depth), dealt))


def centre(canvas: Canvas, update: SpeedUpdate) -> None:
    for seat, hand in enumerate(update.view.seats):
        _slot(canvas, places.pile(seat), theme.LINE)
        box = places.side(seat)
        if not hand.side:
            _slot(canvas, box, theme.LINE)
        for depth in reversed(range(min(2, hand.side))):
            canvas.card(None, box.moved(3 * depth, 3 * depth))
        if hand.side:
            count = Box.around(box.centre, 40, 40)
            canvas.panel(count, theme.SHEET, theme.IVORY, 20)
            canvas.text(str(hand.side), count, theme.SMALL, bold=True)


def cursor(canvas: Canvas, row: int, stack: int) -> None:
    """Wider than the usual focus ring, which is lost beside an ivory card."""
    canvas.panel(places.stack(row, stack).inset(-9), (255, 255, 255, 46), theme.FOCUS, 16, 3)


def key_caps(canvas: Canvas, row: int, port: int) -> None:
    for number, shortcut in enumerate(STACK_KEYS):
        if key := canvas.key_label(shortcut, port):
            _key_cap(canvas, key, places.key_cap(row, number))


def legend(canvas: Canvas, row: int, port: int) -> None:
    """How to play with directions and two buttons, in the player's own keys if they have any."""
    left, right, first, second = (
        canvas.key_label(control, port) for control in ("left", "right", "button1", "button2")
    )
    uses = {
        "pick a stack": " / ".join(filter(None, (left, right))) or "Stick",
        "left pile": first or "Button 1",
        "right pile": second or "Button 2",
    }
    top, *lines = places.LEGENDS[row].rows(4, 6)
    if port == 1 and not canvas.by_pad:
        canvas.text("Click or drag a card, or:", top, theme.TINY, theme.MUTED)
    for (use, key), line in zip(uses.items(), lines, strict=True):
        cap, rest = line.cut_left(118, 10)
        _key_cap(canvas, key, cap)
        canvas.text(use, rest, theme.TINY, theme.MUTED, "left")


def _key_cap(canvas: Canvas, key: str, room: Box) -> None:
    width = min(room.w, max(30, canvas.text_width(key, theme.TINY, bold=True) + 14))
    cap = Box.around(room.centre, width, room.h)
    canvas.panel(cap, theme.WELL, theme.LINE, 6, 1)
    canvas.text(key, cap.inset(3, 0), theme.TINY, theme.MUTED, bold=True)


def plate(
    canvas: Canvas, row: int, update: SpeedUpdate, seat: int, left: int, rtt_ms: int | None
) -> None:
    """Who plays the row, how far away they are, and how near to going out."""
    box, player = places.PLATES[row], update.players[seat]
    count, note = furniture.plate(canvas, box, name(update, seat)).cut_top(32)
    canvas.text(
        f"{counted(left, 'card')} left" if left else "Out!",
        count,
        theme.HEADING - 2,
        align="left",
        bold=True,
    )
    slow = rtt_ms is not None and rtt_ms > update.settings.lag_cap_ms
    if player is None or player.away:
        link = "away"
    elif player.kind == "ai":
        link = " · ".join(filter(None, ("computer", player.skill)))
    elif rtt_ms is None:
        link = ""
    else:
        link = f"{rtt_ms or '<1'} ms {'· over the cap' if slow else 'round trip'}"
    canvas.text(link, note, theme.TINY, theme.WARNING if slow else theme.MUTED, "left")

    needed = update.settings.best_of // 2 + 1 if update.settings.best_of > 1 else 0
    bar = Box(box.x + 14, box.bottom - 30, box.w - 28 - 22 * needed, 10)
    for pip in range(needed):
        won = theme.GOLD if pip < update.view.seats[seat].wins else None
        canvas.disc((bar.right + 15 + 22 * pip, bar.centre[1]), 8, won, won or theme.FAINT)
    canvas.panel(bar, theme.WELL, theme.LINE, 5, 1)
    if left < STACKED:
        canvas.panel(bar._replace(w=bar.w * (1 - left / STACKED)), theme.MARK, radius=5)


def clocks(canvas: Canvas, update: SpeedUpdate, clock_ms: int) -> None:
    """The time of the round, and the countdown if one is running."""
    view, running = update.view, update.phase == "playing"
    elapsed_ms = 0 if view.began_ms is None else max(0, clock_ms - view.began_ms)
    if view.outcome:
        elapsed_ms = view.outcome.time_ms
    elif running and view.flips:
        canvas.again_at(canvas.now_ms + 1000 - elapsed_ms % 1000)
    time, note = places.CLOCK.cut_top(44)
    canvas.text(minutes(elapsed_ms), time, theme.HEADING, theme.MUTED)
    if update.settings.best_of > 1:
        match = f"Round {view.round} · best of {update.settings.best_of}"
        canvas.text(match, note, theme.SMALL, theme.MUTED)

    if running and view.countdown and view.due_ms and update.settings.countdown_ms:
        left_ms = max(1, view.due_ms - clock_ms)
        # Always three beats, whatever the pace, so that the flip can be felt coming.
        beat_ms = update.settings.countdown_ms / 3
        beats = min(3, ceil(left_ms / beat_ms))
        if beats > 1:
            canvas.again_at(canvas.now_ms + left_ms - (beats - 1) * beat_ms)
        dial = Box.around((places.MIDDLE[0], places.MIDDLE[1] - 14), 104, 104)
        canvas.panel(dial, theme.SHEET, theme.LINE, 52)
        _fuse(canvas, dial.centre, 43, left_ms / update.settings.countdown_ms)
        canvas.text(str(beats), dial, 56, theme.GOLD, bold=True)
        caption = Box.around((places.MIDDLE[0], dial.bottom + 20), 168, 26)
        canvas.text(words.COUNTDOWNS[view.countdown], caption, theme.SMALL)


def _fuse(canvas: Canvas, centre: Point, radius: float, share: float) -> None:
    """A ring of beads that burns down to the flip, so that a hand can be timed to it."""
    beads = 24
    if canvas.look.animation and share * beads > 1:
        canvas.again_at(canvas.now_ms + 30)
    for bead in range(ceil(min(1, share) * beads) if canvas.look.animation else beads):
        turn = tau * bead / beads
        spot = (centre[0] - radius * sin(turn), centre[1] - radius * cos(turn))
        canvas.disc(spot, 3.5, theme.GOLD)


def banner(canvas: Canvas, room: Box, text: str, colour: theme.Colour) -> None:
    width = min(room.w, canvas.text_width(text, theme.SMALL) + 30)
    box = Box.around(room.centre, width, room.h)
    canvas.panel(box, theme.SHEET, theme.LINE, room.h / 2)
    canvas.text(text, box.inset(12, 0), theme.SMALL, colour)


def result(canvas: Canvas, update: SpeedUpdate, near: int, began_ms: float) -> None:
    assert update.view.outcome
    canvas.panel(places.RESULT, theme.PANEL, theme.LINE, 18)
    headline, rest = places.RESULT.inset(28, 12).cut_top(56)
    reason, figures = rest.cut_top(30, 14)
    furniture.band(canvas, headline.inset(0, 2), words.verdict(update), theme.GOLD, began_ms)
    canvas.text(words.reason(update), reason, theme.SMALL, theme.MUTED)
    match = update.settings.best_of > 1
    heads = ["Played", "Reaction", "Quickest"]
    if match:
        heads.append("Rounds")
    lines = figures.rows(3, 0)
    _figures(canvas, lines[0], "", heads, theme.TINY, theme.MUTED)
    for line, seat in zip(lines[1:], (near, 1 - near), strict=True):
        hand = update.view.seats[seat]
        times = [
            f"{ms / 1000:.2f} s" if ms else "–" for ms in (hand.mean_reaction_ms, hand.quickest_ms)
        ]
        cells = [str(STACKED - hand.left), *times]
        if match:
            cells.append(str(hand.wins))
        colour = theme.GOLD if seat == update.view.outcome.winner else theme.TEXT
        _figures(canvas, line, name(update, seat), cells, theme.BODY, colour)


def _figures(
    canvas: Canvas, line: Box, who: str, cells: list[str], size: int, colour: theme.Colour
) -> None:
    first, rest = line.cut_left(190)
    canvas.text(who, first, size, colour, "left", bold=True)
    for cell, box in zip(cells, rest.columns(len(cells), 6), strict=True):
        canvas.text(cell, box, size, colour, "right")


def _slot(canvas: Canvas, box: Box, outline: theme.Colour) -> None:
    canvas.panel(box.inset(2), (0, 0, 0, 36), outline)
