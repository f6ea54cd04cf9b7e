"""Draws the zones of a board: first what lies under the pieces, then the pieces, then the marks."""

from collections.abc import Sequence
from typing import Final

from cardc.gui.skins.board.motion import Motion
from cardc.gui.skins.board.picker import Picker
from cardc.gui.skins.board.piece_art import piece
from cardc.gui.skins.board.spots import (
    TRAY_HEAD,
    Spot,
    card_in,
    grid_cell,
    inner,
    is_large,
    is_tray,
)
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardproto.board import Line, Zone
from cardproto.offers import Amount, Pick
from cardscene.board.places import groups, is_card
from cardscene.words import name

_OPEN: Final = (255, 255, 255, 30)
_CLOSED: Final = (0, 0, 0, 40)
_COUNTED: Final = (240, 196, 92, 60)
_GLOW_MS: Final = 900
#: How strongly a piece that has gone still shows, and one that a move would put down.
_TRACE, _GHOST = 0.22, 0.62


def zones(
    canvas: Canvas, picker: Picker, motion: Motion, focus: str, *, idle: bool = False
) -> None:
    """`focus` is the id of the player's control. An `idle` player is shown no open places."""
    counted: list[Spot] = []
    for zone in picker.scene.board.zones:
        if zone.id in picker.spots:
            _ground(canvas, zone, picker, motion, idle)
            counted += _count_off(canvas, zone, picker, focus)
    # Whatever is in flight is drawn last, so that it passes over the rest.
    every = picker.every_spot()
    for spot, (plate, began_ms) in motion.swept:
        if plate and (share := canvas.progress(began_ms)) < 1:
            flown = Box.around(spot.box.toward(plate, share).centre, spot.box.w, spot.box.h)
            piece(canvas, spot.place.piece, flown, 1 - share**3)
    every.sort(key=lambda each: (_share(canvas, motion, each) < 1, *_height_in_trick(each)))
    for spot in every:
        crowded = bool(counted) and spot.zone.id == counted[-1].zone.id
        if spot.place.state == "gone" and crowded and spot.number <= counted[-1].number + 3:
            continue  # The count stands where these traces would.
        box = spot.box.moved(0, -8) if spot in counted else resting_box(picker, spot)
        _piece(canvas, spot, box, motion)
    for zone in picker.scene.board.zones:
        if zone.id in picker.spots:
            _bands(canvas, zone, picker.spots[zone.id])
            for spot in picker.spots[zone.id]:
                if spot.place.tag and _share(canvas, motion, spot) == 1:
                    _pin(canvas, spot.place.tag, resting_box(picker, spot), spot.reach.w)
            if zone.count and not is_tray(zone):
                _count(canvas, zone, picker)


def _pin(canvas: Canvas, tag: str, card: Box, in_sight_w: float) -> None:
    """A word is pinned to a card's top edge, and a suit's sign lies on it as a counter."""
    if len(tag) == 1:
        counter = Box.around(card.moved(0, card.h / 8).centre, card.w * 0.9, card.w * 0.9)
        canvas.disc(counter.centre, counter.w / 2 + 4, theme.MARK)
        piece(canvas, tag, counter)
        return
    width = canvas.text_width(tag, theme.TINY - 1, bold=True) + 12
    pill = Box.around((card.x + min(card.w, in_sight_w) / 2, card.y - 6), width, 20)
    canvas.panel(pill, theme.GOLD, radius=10)
    canvas.text(tag, pill, theme.TINY - 1, theme.INK, bold=True)


def _bands(canvas: Canvas, zone: Zone, spots: list[Spot]) -> None:
    """A group that has a name, such as a meld, is bound by a band that bears it."""
    start = 0
    for group in groups(zone.places):
        first, last = spots[start], spots[start + len(group) - 1]
        start += len(group)
        if first.place.group:
            width = last.reach.right - first.box.x
            band = Box(first.box.x - 2, first.box.bottom - 22, width + 4, 22)
            canvas.panel(band, theme.GOLD, theme.INK, 5)
            canvas.text(first.place.group, band, theme.TINY, theme.INK, bold=True)


def _height_in_trick(spot: Spot) -> tuple[bool, float]:
    """A card covers only those above it or to its left, but the one that has won covers all."""
    if (spot.zone.kind, spot.zone.area) != ("trick", "middle"):
        return False, 0
    return spot.place.state == "lit", spot.box.x + spot.box.y


def resting_box(picker: Picker, spot: Spot) -> Box:
    """A marked card rises out of its hand. In a grid it has no room to."""
    if spot in picker.marked and spot.zone.kind != "grid":
        return spot.box.moved(0, -18)
    return spot.box


def marks(
    canvas: Canvas, picker: Picker, hinted: Sequence[Spot], colour: theme.Colour = theme.GOLD
) -> None:
    for spot in hinted:
        if spot not in picker.marked:
            ring(canvas, picker, spot, theme.GOOD)
            _tag(canvas, picker, spot, "Hint", theme.GOOD)
    for spot in picker.marked:
        ring(canvas, picker, spot, colour)
        verbs = [move.verb for move, _ in picker.picks_at(spot)]
        worded = len(verbs) == 1 and verbs[0] and spot.reach.w >= 60
        _tag(canvas, picker, spot, verbs[0] if worded else "✓", colour)


def focus(canvas: Canvas, picker: Picker, spot: Spot, colour: theme.Colour) -> None:
    """The place with the focus, and what would come of a press on it."""
    for move, _ in picker.picks_at(spot)[:1]:
        piece(canvas, move.puts, spot.box, _GHOST)
    ring(canvas, picker, spot, colour)
    intent = picker.completed_by(spot)
    gain = picker.scene.preview(intent) if intent else None
    if gain is not None:
        shade = theme.GOOD if gain > 0 else theme.WARNING if gain else theme.MUTED
        _tag(canvas, picker, spot, f"{gain:+}".replace("-", "−"), shade)


def ring(canvas: Canvas, picker: Picker, spot: Spot, colour: theme.Colour) -> None:
    """Wider than the usual focus ring, which is lost beside an ivory card."""
    box = resting_box(picker, spot)._replace(w=spot.reach.w)
    margin = 5 if spot.zone.kind == "grid" and box.w > 60 else 3
    if spot.zone.kind != "grid":  # Here the ring crosses other cards, so it needs a dark edge.
        canvas.panel(box.inset(-margin - 2), None, theme.INK, margin + 2 + box.h / 16, 7)
    canvas.panel(box.inset(-margin), None, colour, margin + box.h / 16, 3)


def _tag(canvas: Canvas, picker: Picker, spot: Spot, text: str, colour: theme.Colour) -> None:
    box = resting_box(picker, spot)._replace(w=spot.reach.w)
    width = min(box.w + 8, canvas.text_width(text, theme.TINY, bold=True) + 20)
    # A counter is too small to bear a tag and still be read.
    is_counter = bool(spot.place.piece) and not is_card(spot.place.piece)
    pill = Box.around((box.centre[0], box.y - 16 if is_counter else box.bottom - 12), width, 24)
    canvas.panel(pill, theme.SHEET, colour, 12)
    canvas.text(text, pill.inset(4, 0), theme.TINY, colour, bold=True)


# The pieces


def _share(canvas: Canvas, motion: Motion, spot: Spot) -> float:
    flight = motion.flights.get((spot.zone.id, spot.number))
    return canvas.progress(flight.began_ms) if flight else 1


def _piece(canvas: Canvas, spot: Spot, box: Box, motion: Motion) -> None:
    place, share = spot.place, _share(canvas, motion, spot)
    far_end = motion.flights[spot.zone.id, spot.number].far_end if share < 1 else None

    def flown(end: Box, way: float) -> Box:
        """It keeps one size all the way, since each new size is a new painting."""
        return Box.around(box.toward(end, way).centre, box.w, box.h)

    if place.state == "gone":
        piece(canvas, place.piece, box, _TRACE)
        if far_end:
            piece(canvas, place.piece, flown(far_end, share), 1 - share**3)
    elif far_end:
        piece(canvas, place.piece, flown(far_end, 1 - share))
    elif share < 1 and place.piece:
        canvas.card(place.piece, box, share)
    else:
        if place.state == "lit":
            canvas.panel(box.inset(-5), theme.GOLD, radius=box.w / 8 + 2)
        piece(canvas, place.piece, box, dim=bool(place.refusal) and spot.zone.kind != "grid")


def _count_off(canvas: Canvas, zone: Zone, picker: Picker, focus: str) -> list[Spot]:
    """Lights the pieces of a row that the player is about to take, and gives them."""
    for move, offer in picker.scene.open_moves(zone):
        if isinstance(offer, Amount) and offer.id == focus and (count := picker.amount(offer)):
            spots = [spot for spot in picker.spots[zone.id] if spot.place.state != "gone"][-count:]
            first, last = spots[0].box, spots[-1].box
            canvas.panel(first._replace(w=last.right - first.x).inset(0, -2), _COUNTED, theme.GOLD)
            verb, figure = Box.around((last.right + 46, last.centre[1]), 80, 66).cut_top(26)
            canvas.text(move.verb, verb, theme.SMALL, theme.GOLD)
            canvas.text(str(count), figure, theme.HEADING + 4, theme.GOLD, bold=True)
            return spots
    return []


def _count(canvas: Canvas, zone: Zone, picker: Picker) -> None:
    spots = picker.spots[zone.id]
    last = spots[-1].box if spots else picker.layout.zones[zone.id]
    badge = Box.around((last.right - 8, last.bottom - 8), 30, 22)
    canvas.panel(badge, theme.SHEET, theme.LINE, 11)
    canvas.text(str(zone.count), badge.inset(2, 0), theme.TINY, bold=True)


# What lies under them


def _ground(canvas: Canvas, zone: Zone, picker: Picker, motion: Motion, idle: bool) -> None:
    box = picker.layout.zones[zone.id]
    if zone.kind == "grid":
        _lines(canvas, zone, box, motion)
    elif is_tray(zone):
        _tray(canvas, zone, box, picker)
    elif zone.area == "aside":
        canvas.panel(box, theme.PANEL, theme.LINE, 14)
        canvas.text(
            zone.label, box.inset(16, 8)._replace(h=30), theme.SMALL, theme.MUTED, bold=True
        )
        for spot in picker.spots[zone.id]:
            if spot.place.seat is not None:
                who = name(picker.scene.update, spot.place.seat)
                under = spot.reach._replace(y=spot.box.bottom + 1, h=16)
                canvas.text(who, under, theme.TINY - 2, theme.MUTED)
    elif zone.area == "middle" and zone.kind != "trick":
        beneath = box._replace(y=inner(zone, box).bottom + 4, h=24)
        canvas.text(zone.label, beneath, theme.TINY + 1, theme.MUTED)
    if zone.kind == "pile" and not zone.places:
        canvas.panel(card_in(inner(zone, box).inset(4)), _CLOSED, theme.LINE, 6)
    picking = not idle and any(isinstance(each, Pick) for _, each in picker.scene.open_moves(zone))
    for spot in picker.spots[zone.id]:
        if spot.place.piece:
            continue
        if picking and picker.picks_at(spot):
            canvas.panel(spot.box.inset(1), _OPEN, theme.MUTED, spot.box.w / 10)
            canvas.disc(spot.box.centre, spot.box.w / 16, theme.MUTED)
        else:
            canvas.panel(spot.box.inset(2), _CLOSED, radius=spot.box.w / 10)


def _tray(canvas: Canvas, zone: Zone, box: Box, picker: Picker) -> None:
    canvas.panel(box, theme.BUTTON_OFF if zone.count == 0 else theme.PANEL, theme.LINE, 14)
    title, count = Box.around((box.x + TRAY_HEAD / 2, box.centre[1]), 96, 86).cut_top(28)
    label = zone.label
    for move in picker.scene.board.moves:
        key = canvas.key_label(move.offer, 1) if move.zone == zone.id else ""
        if key and not label.endswith(key):
            label += f" · {key}"
    if zone.count is None:
        canvas.text(label, title._replace(y=box.y, h=box.h), theme.TINY + 1, theme.MUTED)
    else:
        canvas.text(label, title, theme.TINY + 1, theme.MUTED)
        colour = theme.TEXT if zone.count else theme.FAINT
        canvas.text(str(zone.count), count, theme.TITLE + 6, colour, bold=True)


def _lines(canvas: Canvas, zone: Zone, box: Box, motion: Motion) -> None:
    """The name and the score of each row and column of a grid."""
    large = is_large(box)
    size = theme.TINY if large else theme.TINY - 2
    scores: list[tuple[Line, Box]] = []
    for row, line in enumerate(zone.rows):
        cell = grid_cell(zone, box, row, 0)
        canvas.text(line.name, Box(cell.x - 24, cell.y, 18, cell.h), size, theme.MUTED, bold=large)
        after = grid_cell(zone, box, row, len(zone.columns) - 1).right
        x, width = (cell.x - 78, 100) if large else (after + 16, 28)
        scores.append((line, Box.around((x, cell.centre[1]), width, 48)))
    for column, line in enumerate(zone.columns):
        top, foot = (grid_cell(zone, box, row, column) for row in (0, len(zone.rows) - 1))
        canvas.text(line.name, Box(top.x, top.y - 21, top.w, 19), size, theme.MUTED, bold=large)
        scores.append((line, Box(foot.x - 7, foot.bottom + 5, foot.w + 14, 48 if large else 20)))
    for line, place in scores:
        rose_ms = motion.rose_ms.get((zone.id, line.name))
        if large:
            _score(canvas, line, place, rose_ms is not None and canvas.before(rose_ms + _GLOW_MS))
        elif line.points:
            canvas.text(str(line.points), place, theme.TINY + 1, theme.GOLD, bold=True)


def _score(canvas: Canvas, line: Line, box: Box, glowing: bool) -> None:
    if line.points is None and line.note:
        canvas.text(line.note, box, theme.TINY, theme.MUTED)
    elif not line.points:
        canvas.panel(box, _CLOSED, radius=8)
        canvas.text("–" if line.points is None else "0", box, theme.BODY, theme.FAINT)
    else:
        canvas.panel(box, theme.GOLD if glowing else theme.PANEL, theme.LINE, 8, 1)
        worth, title = box.inset(4, 3).cut_top(box.h - 24)
        ink = theme.INK if glowing else None
        canvas.text(str(line.points), worth, theme.BODY, ink or theme.GOLD, bold=True)
        canvas.text(line.note, title, theme.TINY, ink or theme.TEXT)
