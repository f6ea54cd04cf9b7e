"""One player's moves between the hand and the daemon's verdict.

A move shows at once, and the next may build on it. Each update lays the waiting moves over the new
view again. One that no longer applies has been played or beaten, and either way it is dropped: a
beaten card is simply back on its stack.

Times are on the client's own clock, and are handed in. The page has a twin of this in
`pending.js`, and both are tested against `tests/speed_cases.json`.
"""

from typing import Final, NamedTuple

from cardproto.cards import Card
from cardproto.events import Joined
from cardproto.games.speed import Play, Played, Settings, View, fits
from cardproto.notices import Update
from cardscene.speed.sight import Move, Sight

#: A hand that is already moving cannot stop for a card that landed less than this long ago.
COMMITTED_MS: Final = 300
#: Nor is it a fumble to try a card that fitted a pile so lately.
FORGIVEN_MS: Final = 700


class Shown(NamedTuple):
    """An update, and when it was first on the screen."""

    seq: int
    at_ms: float


class Timed(NamedTuple):
    """A move, with what `act` says of when it was made."""

    move: Move
    seq: int
    after_ms: float


class _Covered(NamedTuple):
    card: Card
    shown: Shown
    at_ms: float


class Pending:
    def __init__(self, update: Update[Settings, View], seat: int, now_ms: float) -> None:
        self.seat = seat
        self.moves: list[Move] = []
        #: The table as it will be if all of those moves are played.
        self.sight = Sight.of(update.view, seat)
        self._tops: dict[Card | None, Shown] = {}
        self._piles: dict[Card | None, Shown] = {}
        self._covered: dict[int, _Covered] = {}
        #: Until then the player is fumbling, and can make no move.
        self.fumbling_ms: float = -1
        #: When each card was last on top of a pile.
        self._topped_ms: dict[Card | None, float] = {}
        self.see(update, now_ms)

    def see(self, update: Update[Settings, View], now_ms: float) -> list[Move]:
        """Takes in an update, and gives the waiting moves that it shows to have been beaten."""
        view = update.view
        self.live = update.phase == "playing"
        self._fumble_ms = update.settings.fumble_for_ms
        self._topped_ms |= dict.fromkeys(self._piles, now_ms)
        rejoined = any(isinstance(e, Joined) and e.seat == self.seat for e in update.events)
        if rejoined or not self.live:
            # What was on its way may never arrive, and the daemon's clock has stood still.
            self.moves, self._tops, self._piles, self._covered = [], {}, {}, {}
        for event in update.events:
            if isinstance(event, Played) and event.seat != self.seat:
                pile = view.centre[event.pile]
                under = pile[pile.index(event.card) - 1] if event.card in pile else None
                if under and under in self._piles:
                    self._covered[event.pile] = _Covered(under, self._piles[under], now_ms)
        self._latest = Shown(update.seq, now_ms)
        if self.live:
            tops = view.seats[self.seat].tops
            self._tops = {card: self._tops.get(card, self._latest) for card in tops}
            self._piles = {card: self._piles.get(card, self._latest) for card in view.piles}
        self._confirmed = Sight.of(view, self.seat)
        dropped = self._lay_again(self.moves)
        return [move for move in dropped if isinstance(move, Play) and move.card in self.sight.tops]

    def withdraw(self, refused: Move | None) -> None:
        """Takes back a refused move and whatever was built on it, or with None every move."""
        self._lay_again([move for move in self.moves if refused not in (None, move)])

    def press(self, stack: int, now_ms: float, pile: int | None = None) -> Timed | None:
        """The move that a press on a stack means, now laid and ready to send."""
        if not self.live:
            return None
        free = now_ms >= self.fumbling_ms
        if (
            free
            and not self.sight.play(stack, pile)
            and (late := self._too_late(stack, pile, now_ms))
        ):
            return late
        move = self.sight.meant(stack, pile)
        if move is None and self._is_fumble(self.sight.tops[stack], now_ms):
            # Each begins it again, so that working through the keys blindly never ends it.
            self.fumbling_ms = now_ms + self._fumble_ms
        return self.make(move, now_ms)

    def _is_fumble(self, card: Card | None, now_ms: float) -> bool:
        lately = (on for on, at_ms in self._topped_ms.items() if now_ms - at_ms <= FORGIVEN_MS)
        piles = (*self.sight.piles, *self._confirmed.piles, *lately)
        return bool(card and any(piles)) and not any(fits(card, on) for on in piles)

    def make(self, move: Move | None, now_ms: float) -> Timed | None:
        """Lays a move, and times it from the update that made it possible.

        Both players of a race then count from the same update, whatever has come since.
        """
        if move is None or not self.live or now_ms < self.fumbling_ms or not self._lay(move):
            return None
        needed = [self._tops.get(move.card)]
        needed.append(self._piles.get(move.on) if isinstance(move, Play) else None)
        since = max(shown or self._latest for shown in needed)
        return Timed(move, since.seq, now_ms - since.at_ms)

    def _lay_again(self, moves: list[Move]) -> list[Move]:
        """Gives those that no longer apply."""
        self.sight, self.moves = self._confirmed, []
        return [move for move in moves if not self._lay(move)]

    def _lay(self, move: Move) -> bool:
        after = self.sight.after(move)
        if after:
            self.sight = after
            self.moves.append(move)
        return after is not None

    def _too_late(self, stack: int, pile: int | None, now_ms: float) -> Timed | None:
        """A play on a card that has just been covered. It is sent only to learn by how much."""
        card = self.sight.tops[stack]
        for number, covered in self._covered.items():
            just_now = now_ms - covered.at_ms <= COMMITTED_MS
            if card and just_now and fits(card, covered.card) and pile in (None, number):
                del self._covered[number]
                seq, at_ms = covered.shown
                return Timed(Play(card, number, covered.card), seq, now_ms - at_ms)
        return None
