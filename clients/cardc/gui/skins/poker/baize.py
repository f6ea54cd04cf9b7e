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
from cardproto.hands import VARIANTS
from cardscene.poker import captions, facts
from cardscene.poker.facts import PokerUpdate, money

_BET_CHIP: Final = 24
_POT_CHIP: Final = 36
_TALLEST_STACK: Final = 6
_WON_LIFT: Final = 6
_OUTLINE: Final = (255, 255, 255, 26)
_PRINT: Final = (62, 146, 106)


def middle(canvas: Canvas, update: PokerUpdate, motion: Motion) -> None:
    view = update.view
    line, urgent = captions.status(update)
    canvas.text(line, places.STATUS, theme.SMALL, theme.GOLD if urgent else theme.TEXT, bold=urgent)
    if view.stage == "choosing":
        return
    for depth in (2, 1, 0):
        canvas.card(None, places.DECK.moved(1.5 * depth, 1.5 * depth))
    won, variant = facts.winning_cards(view), VARIANTS[view.variant]
    if not variant.board_size:
        canvas.text(variant.title.upper(), places.PRINT, theme.HEADING - 4, _PRINT, bold=True)
    for index, box in enumerate(places.BOARD[: variant.board_size]):
        canvas.panel(box.inset(1), None, _OUTLINE, 7)
        if index < len(view.board):
            card = view.board[index]
            _card(canvas, motion, (BOARD, index), card, box, card in won, bool(won))
    unpaid = canvas.look.animation and canvas.before(motion.paid_ms)
    lying = view.pot - sum(seat.bet for seat in view.seats)
    gathered = sum(share.amount for share in view.shares) if unpaid else lying
    if pots := captions.pots(update):
        label = pill(canvas, places.POT, pots, theme.BODY, theme.GOLD, bold=True)
        x, y = places.heap(view.variant)
        if variant.board_size:
            _stacks(canvas, gathered, (label.x - 4, y), _BET_CHIP, leftwards=True)
        else:
            _stacks(canvas, gathered, (x, y), _POT_CHIP)


def hand(
    canvas: Canvas, update: PokerUpdate, motion: Motion, seat: int, marked: Collection[Card]
) -> None:
    view, place = update.view, places.of(update, seat)
    gone = facts.gave_up(view, seat)
    if gone and seat != update.seat:
        return
    won, face_up = facts.winning_cards(view), VARIANTS[view.variant].face_up
    winner = any(share.seat == seat for share in view.shares)
    own_stud = seat == update.seat and any(face_up) and facts.in_hand(view, seat)
    for index, card in enumerate(facts.in_order(view, seat)):
        box = places.card(place, index, view.variant)
        if card in marked:
            box = box.moved(0, -places.LIFT)
        lit = winner and card in won
        faded = gone or card in marked or bool(won and card)
        _card(canvas, motion, (seat, index), card, box, lit, faded)
        if card in marked:
            _tag(canvas, box.moved(0, 12 - box.h / 2), "✕ Discard", theme.WARNING)
        elif own_stud and not face_up[index]:
            _tag(canvas, box._replace(w=box.w * 0.78), "hidden", theme.TEXT)


def key_cap(canvas: Canvas, card: Box, key: str) -> None:
    """In the corner of a card that has no index."""
    if not key:
        return
    width = min(card.w / 2, max(22, canvas.text_width(key, theme.TINY) + 8))
    cap = Box(card.x + 3, card.bottom - 23, width, 20)
    canvas.panel(cap, theme.SHEET, radius=5)
    canvas.text(key, cap.inset(2, 0), theme.TINY)


def bet(canvas: Canvas, update: PokerUpdate, motion: Motion, seat: int) -> None:
    amount, (x, y) = update.view.seats[seat].bet, places.of(update, seat).bet
    if not amount:
        return
    start_ms, earlier = motion.bets.get(seat, (-theme.MOVE_MS, 0))
    landed = amount if canvas.progress(start_ms) == 1 else earlier
    label = pill(canvas, Box.around((x + 20, y), 104, 24), money(amount), theme.SMALL, theme.GOLD)
    _stacks(canvas, landed, (label.x - 3, y + 2), _BET_CHIP, leftwards=True)


def flights(canvas: Canvas, motion: Motion) -> None:
    for throw in motion.throws:
        if (share := canvas.progress(throw.start_ms)) < 1:
            canvas.card(None, Box.around(throw.source.toward(places.DECK, share).centre, 52, 73))
    for amount, (x, y), (to_x, to_y), start_ms in motion.slides:
        if (share := canvas.progress(start_ms, 250)) < 1 and canvas.now_ms >= start_ms:
            _stacks(canvas, amount, (x + (to_x - x) * share, y + (to_y - y) * share), _BET_CHIP)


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
        for level, chip in enumerate(pile[:_TALLEST_STACK]):
            canvas.chip(chip, (left + column * step, foot[1] - level * diameter / 8), diameter)
