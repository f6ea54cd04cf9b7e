"""The picture of the poker table, and all that it remembers in order to move.

It follows the updates, and draws the seats and the cloth, or the spotlight of an all-in. Nothing
here can change what a press does.
"""

from collections.abc import Collection
from math import inf
from typing import Final, NamedTuple, Self

from msgspec.structs import replace

from cardc.gui.skins import furniture
from cardc.gui.skins.poker import baize, levels, places, seats, spotlight
from cardc.gui.skins.poker.motion import Motion
from cardc.gui.skins.poker.spotlight import Spotlight
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Point
from cardc.gui.widgets.canvas import Canvas
from cardproto.cards import Card
from cardproto.games.poker import View
from cardscene.night import tournaments
from cardscene.poker import captions
from cardscene.poker.picture import Picture, SeatPicture
from cardscene.poker.scene import PokerScene

#: Chat is not spoken, so it stays that much longer for each letter.
_LETTER_MS: Final = 60
#: Behind one's own cards, and clear of the buttons.
_LOWEST_LIGHT: Final = 530
#: How long a new level is announced, and how long the hand before a break stays in sight.
_MOMENT_MS: Final = 3000


class Saying(NamedTuple):
    text: str
    until_ms: int


class TableArt:
    def __init__(self, scene: PokerScene) -> None:
        self._scene, self._seating = scene, places.seating(scene.update)
        self._motion = Motion()
        #: By seat, what it has last said.
        self.sayings: dict[int, Saying] = {}
        self._spotlight: Spotlight | None = None
        self._spotlight_ends_ms: float = inf
        #: Where the light was before the turn last passed, and when that was.
        self._light_from: tuple[Point, int] | None = None
        self._all_in_ms = 0
        #: The picture before the last card began to turn. Until it has, that one names the hands.
        self._unturned: Picture | None = None
        #: A tournament's level at this hand's deal, and whether the hand before had a lower one.
        self._level = scene.update.tournament.level if scene.update.tournament else 0
        self._is_new_level = False
        self._dealt_ms = 0
        self._result_seen_ms: float = inf

    def follow_on(self, last: Self) -> None:
        self.sayings = last.sayings
        self._is_new_level = 0 < last._level < self._level

    def follow(self, now_ms: int, scene: PokerScene) -> None:
        update, before = scene.update, scene.before.view if scene.before else None
        view, was_lit = update.view, self._seating.get(self._scene.update.view.turn or 0)
        if before and before.turn is not None and before.turn != view.turn:
            self._light_from = (was_lit.plate.centre, now_ms) if was_lit else None
            self._all_in_ms = now_ms
        earlier, turned_ms = self._scene.picture if before else None, self._motion.turned_ms
        self._scene, self._seating = scene, places.seating(update)
        self._motion.follow(now_ms, update, before, self._seating)
        if self._motion.turned_ms != turned_ms:
            self._unturned = earlier
        hands = sum(seat.chance is not None for seat in scene.picture.seats)
        if self._spotlight:
            self._spotlight.follow(scene.picture)
        elif 2 <= hands <= spotlight.MOST_HANDS:
            self._spotlight = Spotlight(
                now_ms, earlier or scene.picture, scene.picture, self._seating
            )
        if before is None:
            self._dealt_ms = now_ms
        if view.stage == "done" and self._result_seen_ms == inf:
            self._result_seen_ms = max(now_ms, self._motion.paid_ms) + _MOMENT_MS
        if view.stage == "done" and self._spotlight_ends_ms == inf:
            self._spotlight_ends_ms = max(now_ms, self._motion.paid_ms) + theme.BEAT_MS

    def can_show_words_of(self, seat: int) -> bool:
        """A bubble needs the place under a plate, and never takes it from a hand's name."""
        place = self._seating.get(seat, places.NEAR)
        is_taken = seats.shows_holding(self._scene.picture.seats[seat])
        return place is not places.NEAR and not is_taken and not self._spotlight

    def hear_remark(self, now_ms: int, seat: int, text: str) -> None:
        self.sayings[seat] = Saying(text, now_ms + theme.BEAT_MS)

    def hear_chat(self, now_ms: int, seat: int, text: str) -> None:
        self.sayings[seat] = Saying(text, now_ms + theme.BEAT_MS + _LETTER_MS * len(text))

    def leave_spotlight(self) -> None:
        """For a player who asks for something that it would hide."""
        if self._spotlight:
            self._spotlight_ends_ms = -inf

    def in_spotlight(self, canvas: Canvas) -> bool:
        return self._spotlight is not None and canvas.before(self._spotlight_ends_ms)

    def paint(self, canvas: Canvas, clock_ms: int, marked: Collection[Card] = ()) -> None:
        """On a ground that is already there."""
        if self._spotlight and self.in_spotlight(canvas):
            self._spotlight.paint(canvas, self._motion)
            return
        scene, motion = self._scene, self._motion
        update, picture, view = scene.update, scene.picture, scene.update.view
        notation, decided = update.settings.notation, baize.is_paid(canvas, motion)
        self._paint_light(canvas, decided)
        self._paint_middle(canvas, clock_ms)
        if view.chances:
            room = places.BAND if picture.board_size else places.BAND.moved(0, 30)
            furniture.band(canvas, room, "ALL IN", theme.ALARM, self._all_in_ms)
        for number, place in self._seating.items():
            baize.hand(canvas, picture, motion, number, place, marked, scene.marking)
        for number, place in self._seating.items():
            seat = self._as_seen(canvas, number)
            baize.bet(canvas, seat.bet, notation, place, motion.bets.get(number))
            tag = _tag(view, number) if decided else ""
            computer = (player := update.players[number]) is not None and player.kind != "person"
            seats.plate(canvas, seat, notation, place, tag=tag, decided=decided, computer=computer)
            seats.holding(canvas, seat, place, decided=decided)
            if seat.to_act:
                seats.clock(canvas, update, place, clock_ms)
            saying = self.sayings.get(number)
            if saying and self.can_show_words_of(number) and canvas.before(saying.until_ms):
                seats.bubble(canvas, place, saying.text)
        baize.flights(canvas, motion)
        is_clear = view.stage == "betting" and view.street == 0
        is_announced = self._is_new_level and canvas.before(self._dealt_ms + _MOMENT_MS)
        if update.tournament and is_clear and is_announced:
            levels.paint_level(canvas, update.tournament, update.settings, self._dealt_ms)

    def _paint_middle(self, canvas: Canvas, clock_ms: int) -> None:
        """Once a hand's result has been seen, a split or a break takes the place of its board."""
        update = self._scene.update
        event = None if canvas.before(self._result_seen_ms) else update.tournament
        if event and tournaments.is_talking(event):
            levels.paint_split(canvas, event, update.settings)
        elif event and captions.is_on_break(update):
            levels.paint_break(canvas, event, update.settings, clock_ms)
        else:
            choosing = update.view.stage == "choosing"
            baize.middle(canvas, self._scene.picture, self._motion, choosing=choosing)

    def _as_seen(self, canvas: Canvas, number: int) -> SeatPicture:
        """A seat tells nothing that the cards have yet to show."""
        seat = self._scene.picture.seats[number]
        if canvas.progress(self._motion.turned_ms, 1):
            return seat
        if self._unturned is None:
            return replace(seat, holding="")
        was = self._unturned.seats[number]
        cash = was.cash if seat.won else seat.cash
        return replace(seat, holding=was.holding, chance=was.chance, cash=cash)

    def _paint_light(self, canvas: Canvas, decided: bool) -> None:
        """It glides from one player to the next, and comes to rest on the winners."""
        for number, place in self._seating.items():
            seat, (x, y) = self._scene.picture.seats[number], place.plate.centre
            if seat.to_act and self._light_from:
                (from_x, from_y), start_ms = self._light_from
                share = canvas.progress(start_ms)
                x, y = from_x + (x - from_x) * share, from_y + (y - from_y) * share
            if seat.cards and (seat.to_act or (seat.won and decided)):
                seats.light(canvas, (x, min(y - 14, _LOWEST_LIGHT)))


def _tag(view: View, seat: int) -> str:
    """The red tag of a player who is all in, or who has lost their last chip in this hand."""
    held = view.seats[seat]
    if held.status == "out" and held.cards:
        return "OUT"
    return "ALL IN" if held.status == "all_in" and view.stage != "done" else ""
