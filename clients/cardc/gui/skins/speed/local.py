"""A player at this machine: the cursor that the buttons play from, and the card being dragged."""

from typing import Final, NamedTuple

from cardc.gui.skins.speed import places
from cardc.gui.widgets.box import Box, Point
from cardproto.cards import Card
from cardproto.games.speed import STACKS, Play
from cardscene.speed.pending import Pending, Timed
from cardscene.speed.sight import Move

#: The buttons for the left pile and the right.
BUTTONS: Final = ("button1", "button2")


class Grab(NamedTuple):
    stack: int
    start: Point
    at: Point
    #: Until the pointer leaves the stack this is a click, however much the hand slips.
    strayed: bool = False


class Verdict(NamedTuple):
    """On a close race."""

    text: str
    won: bool
    at_ms: int


class Local:
    def __init__(self, pending: Pending, row: int) -> None:
        self.pending = pending
        self.row = row
        self.cursor = STACKS // 2
        self.grab: Grab | None = None
        self.verdict: Verdict | None = None

    @property
    def card(self) -> Card | None:
        return self.pending.sight.tops[self.cursor]

    @property
    def dragged(self) -> dict[Card, Box]:
        card = self.pending.sight.tops[self.grab.stack] if self.grab else None
        if not (self.grab and card):
            return {}
        stack, (x0, y0), (x, y), _ = self.grab
        return {card: places.stack(self.row, stack).moved(x - x0, y - y0)}

    def step(self, by: int) -> None:
        self.cursor = (self.cursor + by) % STACKS

    def point(self, point: Point) -> bool:
        """Follows the pointer. True if it is on one of the player's stacks, or dragging."""
        stack = places.stack_at(self.row, point)
        if grab := self.grab:
            self.grab = grab._replace(at=point, strayed=grab.strayed or stack != grab.stack)
        elif stack is not None:
            self.cursor = stack
        return self.grab is not None or stack is not None

    def take(self, point: Point) -> bool:
        self.grab = None
        if self.point(point):
            self.grab = Grab(self.cursor, point, point)
        return self.grab is not None

    def drop(self, point: Point, now_ms: int) -> Timed | None:
        """A card thrown toward the centre finds the other pile if it does not fit the nearer."""
        grab, self.grab, sight = self.grab, None, self.pending.sight
        if grab is None:
            return None
        if not grab.strayed:
            return self.pending.press(grab.stack, now_ms)
        pile = places.pile_toward(self.row, point)
        if pile is not None and sight.tops[grab.stack]:
            if sight.play(grab.stack, 1 - pile) and not sight.play(grab.stack, pile):
                pile = 1 - pile
            return self.pending.press(grab.stack, now_ms, pile)
        gap = places.stack_at(self.row, point)
        return None if gap is None else self.pending.make(sight.fill(grab.stack, gap), now_ms)

    def steer(self, move: Move) -> str | None:
        """The next direction or button on the way to a move, while it can still be made."""
        sight = self.pending.sight
        if sight.after(move) is None:
            return None
        if isinstance(move, Play):
            stack, button = sight.tops.index(move.card), BUTTONS[move.pile]
        else:
            stack, button = move.stack, BUTTONS[0]
        steps = (stack - self.cursor) % STACKS
        return button if not steps else "right" if steps <= STACKS // 2 else "left"
