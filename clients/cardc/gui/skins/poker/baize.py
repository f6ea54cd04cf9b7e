"""Draws what lies on the cloth: cards, chips, the pots and the status line."""

from collections.abc import Collection
from itertools import groupby
from typing import Final

from cardc.gui.skins.poker import places
from cardc.gui.skins.poker.motion import BOARD, Motion
from cardc.gui.widgets import theme
from cardc.gui.widgets.art import chips
from cardc.gui.widgets.box import Box, Point
from cardc.gui.widgets.canvas import Canvas
from cardproto.cards import Card
from cardproto.notation import Notation
from cardscene.poker.picture import Picture

_BET_CHIP: Final = 24
_POT_CHIP: Final = 36
_TALLEST_STACK: Final = 6
_WON_LIFT: Final = 6
_OUTLINE: Final = (255, 255, 255, 26)
_PRINT: Final = (62, 146, 106)
_LEAST_SHRUNK: Final = 0.78


def middle(canvas: Canvas, picture: Picture, motion: Motion, *, choosing: bool) -> None:
    colour = theme.GOLD if picture.urgent else theme.TEXT
    status, pots = picture.status_line, picture.pots
    if sum(1 for seat in picture.seats if seat.won) > 1:
        # Long names may not fit here. Each winner's seat has the sum and the hand as well.
        if not _fits(canvas, pots, places.POT, theme.BODY):
            pots = "Each pot is in the log"
        if not (picture.urgent or _fits(canvas, status, places.STATUS, theme.SMALL)):
            status = ""
    canvas.text(status, places.STATUS, theme.SMALL, colour, bold=picture.urgent)
    if choosing:
        return
    for depth in (2, 1, 0):
        canvas.card(None, places.DECK.moved(1.5 * depth, 1.5 * depth))
    if not picture.board_size:
        canvas.text(picture.title.upper(), places.PRINT, theme.HEADING - 4, _PRINT, bold=True)
    for box in places.BOARD[: picture.board_size] if len(picture.boards) == 1 else ():
        canvas.panel(box.inset(1), None, _OUTLINE, 7)
    rows = [places.BOARD] if picture.board_size else [[places.COMMON]]
    for run, boxes in enumerate(places.TWO_BOARDS if picture.boards[1:] else rows):
        for index, shown in enumerate(picture.boards[run]):
            key = BOARD - run, index
            _card(canvas, motion, key, shown.card, boxes[index], shown.lit, shown.faded)
    unpaid = canvas.look.animation and canvas.before(motion.paid_ms)
    gathered = picture.paid if unpaid else picture.gathered
    if pots:
        label = pill(canvas, places.POT, pots, theme.BODY, theme.GOLD, bold=True)
        x, y = places.heap(picture.board_size)
        if picture.board_size:
            _stacks(canvas, gathered, (label.x - 4, y), _BET_CHIP, leftwards=True)
        else:
            _stacks(canvas, gathered, (x, y), _POT_CHIP)


def hand(
    canvas: Canvas,
    picture: Picture,
    motion: Motion,
    seat: int,
    place: places.Place,
    marked: Collection[Card],
    marking: str,
) -> None:
    discarding = marking == "discard"
    for index, shown in enumerate(picture.seats[seat].cards):
        card, lit, faded = shown.card, shown.lit, shown.faded
        box = places.card(place, index, picture.hand_size)
        if card in marked:
            box = box.moved(0, -places.LIFT)
        _card(
            canvas, motion, (seat, index), card, box, lit, discarding if card in marked else faded
        )
        if card in marked:
            text, colour = ("✕ Discard", theme.WARNING) if discarding else ("✓ Show", theme.GOOD)
            _tag(canvas, box.moved(0, 12 - box.h / 2), text, colour)
        elif shown.hidden:
            _tag(canvas, box._replace(w=box.w * 0.78), "hidden", theme.TEXT)


def key_cap(canvas: Canvas, card: Box, key: str) -> None:
    """In the corner of a card that has no index."""
    if not key:
        return
    width = min(card.w / 2, max(22, canvas.text_width(key, theme.TINY) + 8))
    cap = Box(card.x + 3, card.bottom - 23, width, 20)
    canvas.panel(cap, theme.SHEET, radius=5)
    canvas.text(key, cap.inset(2, 0), theme.TINY)


def bet(
    canvas: Canvas,
    amount: int,
    notation: Notation,
    place: places.Place,
    grew: tuple[float, int] | None,
) -> None:
    if not amount:
        return
    (x, y), (start_ms, earlier) = place.bet, grew or (-theme.MOVE_MS, 0)
    landed = amount if canvas.progress(start_ms) == 1 else earlier
    label = pill(
        canvas, Box.around((x + 20, y), 104, 24), notation.written(amount), theme.SMALL, theme.GOLD
    )
    _stacks(canvas, landed, (label.x - 3, y + 2), _BET_CHIP, leftwards=True)


def flights(canvas: Canvas, motion: Motion) -> None:
    for throw in motion.throws:
        if (share := canvas.progress(throw.start_ms)) < 1:
            canvas.card(None, Box.around(throw.source.toward(places.DECK, share).centre, 52, 73))
    for amount, (x, y), (to_x, to_y), start_ms in motion.slides:
        if (share := canvas.progress(start_ms, 250)) < 1 and canvas.now_ms >= start_ms:
            _stacks(canvas, amount, (x + (to_x - x) * share, y + (to_y - y) * share), _BET_CHIP)


def _fits(canvas: Canvas, text: str, box: Box, size: int) -> bool:
    """Whether it can be shown whole, in type that is not much smaller."""
    return _LEAST_SHRUNK * canvas.text_width(text, size, bold=True) <= box.w


def pill(
    canvas: Canvas, room: Box, text: str, size: int, colour: theme.Colour, bold: bool = False
) -> Box:
    """Text on a ground that hugs it, in the middle of the room."""
    # In steps, so that a changing sum does not need a new ground for every width.
    width = min(room.w, (canvas.text_width(text, size, bold) + room.h) // 12 * 12 + 6)
    box = Box.around(room.centre, width, room.h)
    canvas.panel(box, theme.SHEET, radius=room.h / 2)
    canvas.text(text, box.inset(6, 1), size, colour, bold=bold)
    return box


def _card(
    canvas: Canvas,
    motion: Motion,
    key: tuple[int, int],
    card: Card | None,
    box: Box,
    lit: bool,
    faded: bool,
) -> None:
    """A winning card stands proud and has a gold edge, and then the others fade."""
    if arrival := motion.arrivals.get(key):
        share = canvas.progress(arrival.start_ms)
        if share == 0 and arrival.source is places.DECK:
            return
        if share < 1:
            # It flies at its final size, as each new size would have to be painted afresh.
            box = Box.around(arrival.source.toward(box, share).centre, box.w, box.h)
    turned = canvas.progress(motion.flips[key]) if card and key in motion.flips else 1
    if lit and turned == 1:
        box = box.moved(0, -_WON_LIFT * box.h / 122)
        canvas.panel(box.inset(-3), theme.GOLD, radius=box.w * 0.08 + 3)
    canvas.card(card, box, turned, dim=faded and not lit and turned == 1)


def _tag(canvas: Canvas, card: Box, text: str, colour: theme.Colour) -> None:
    box = Box(card.x + 3, card.bottom - 25, card.w - 6, 22)
    canvas.panel(box, theme.SHEET, radius=5)
    canvas.text(text, box.inset(2, 0), theme.TINY - 1, colour)


def _stacks(
    canvas: Canvas, amount: int, foot: Point, diameter: float, leftwards: bool = False
) -> None:
    """A stack for each kind of chip, about the point or else to its left."""
    piles = [list(same) for _, same in groupby(chips.split(amount))][: 3 if leftwards else 4]
    step = diameter * (0.6 if leftwards else 1.02)
    width = step * (len(piles) - 1)
    left = foot[0] - (width + diameter / 2 if leftwards else width / 2)
    for column, pile in enumerate(piles):
        tallest = _TALLEST_STACK // 2 if leftwards else _TALLEST_STACK
        for level, chip in enumerate(pile[:tallest]):
            canvas.chip(chip, (left + column * step, foot[1] - level * diameter / 8), diameter)
