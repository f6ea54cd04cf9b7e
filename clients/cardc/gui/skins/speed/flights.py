"""Face-up cards in motion. A card flies whenever its resting place changes, whatever the cause."""

from collections.abc import Collection, Mapping, Sequence
from typing import Final, NamedTuple

from cardc.gui.skins.speed import places
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardproto.cards import Card
from cardproto.games.speed import Dealt, Filled, Flipped, Played
from cardscene.speed.sight import Sight
from cardscene.speed.words import SpeedUpdate

FLY_MS: Final = 160
#: A beaten card goes home more slowly, so that the eye can follow it.
_BACK_MS: Final = 250
#: A flight begins one frame in, so the frame that answers a press already shows movement.
HEAD_START_MS: Final = 16
_SHAKE_MS: Final = 200


def resting(sights: Sequence[Sight], near: int) -> dict[Card, Box]:
    """The place of every card whose face shows, the lower ones first. `sights` are by seat."""
    found = {
        card: places.stack(int(seat != near), stack)
        for seat, sight in enumerate(sights)
        for stack, card in enumerate(sight.tops)
        if card
    }
    for pile in (0, 1):
        cards = max((sight.centre[pile] for sight in sights), key=len)
        found |= {card: places.pile(pile, n) for n, card in list(enumerate(cards))[-3:]}
    return found


def turned_at(update: SpeedUpdate, near: int) -> dict[Card, Box]:
    """The cards that an update turns face up, and where they lay."""
    found: dict[Card, Box] = {}
    for event in update.events:
        match event:
            case Dealt():
                tops = (card for hand in update.view.seats for card in hand.tops if card)
                found |= dict.fromkeys(tops, places.card_at(places.MIDDLE))
            case Flipped(cards):
                found |= {card: places.side(seat) for seat, card in enumerate(cards) if card}
            case Played(seat, stack=stack, up=str(up)) | Filled(seat, source=stack, up=up):
                found[up] = places.stack(int(seat != near), stack)
    return found


class Flight(NamedTuple):
    start: Box
    start_ms: int
    length_ms: int
    #: Whether the card turns face up on the way.
    turns: bool


class Flights:
    def __init__(self) -> None:
        #: Each card's place, in the order of drawing.
        self.resting: dict[Card, Box] = {}
        self._flights: dict[Card, Flight] = {}
        self._shaken_ms: dict[Card, int] = {}

    def settle(
        self,
        places_now: dict[Card, Box],
        now_ms: int,
        turned: Mapping[Card, Box],
        beaten: Collection[Card],
    ) -> None:
        """Sends cards to their new places. Those in `turned` were lying there face down."""
        for card, box in places_now.items():
            was = self.resting.get(card)
            start = turned.get(card, was)
            if start and was != box:
                length_ms = _BACK_MS if card in beaten else FLY_MS
                start_ms = now_ms - HEAD_START_MS
                self._flights[card] = Flight(start, start_ms, length_ms, card in turned)
        self.resting = places_now

    def hold(self, card: Card, box: Box) -> None:
        """A dragged card is wherever the pointer is, with no flight."""
        self.resting.pop(card, None)
        self.resting[card] = box
        self._flights.pop(card, None)

    def shake(self, card: Card, now_ms: int) -> None:
        self._shaken_ms[card] = now_ms

    def paint(self, canvas: Canvas, pending: set[Card]) -> None:
        flying = []
        for card, box in self.resting.items():
            flight = self._flights.get(card)
            share = canvas.progress(flight.start_ms, flight.length_ms) if flight else 1
            if flight and share < 1:
                flying.append((flight.start_ms, card, flight.start.toward(box, share), share))
            else:
                _paint_card(canvas, card, box.moved(self._shake(canvas, card), 0), 1, pending)
        for _, card, box, share in sorted(flying):
            # The face shows within two frames: in a race, nobody should wait on a flourish.
            turned = min(1, 0.25 + share) if self._flights[card].turns else 1
            _paint_card(canvas, card, box, turned, pending)

    def _shake(self, canvas: Canvas, card: Card) -> float:
        if card not in self._shaken_ms:
            return 0
        share = canvas.progress(self._shaken_ms[card], _SHAKE_MS)
        return 9 * (1 - share) * (1, -1)[(canvas.now_ms - self._shaken_ms[card]) // 45 % 2]


def _paint_card(canvas: Canvas, card: Card, box: Box, turned: float, pending: set[Card]) -> None:
    canvas.card(card, box, turned)
    if card in pending:
        canvas.panel(box.inset(-1), None, theme.GOLD, theme.RADIUS, 3)
