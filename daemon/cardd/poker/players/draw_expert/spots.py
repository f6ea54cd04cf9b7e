"""A spot is all that is public about one betting decision. This retells a hand as its spots."""

from dataclasses import dataclass, field
from typing import Final, NamedTuple

import numpy as np

from cardd.poker.players.arrays import Floats
from cardproto.games.poker import Move, Settings, View

#: What a player can do. Staying is a check or a call.
FOLD, STAY, SMALL, MEDIUM, LARGE = range(5)
#: Stands for a draw that has not been seen: it is the one that says least.
UNSEEN_DRAW: Final = 3
#: More chips than anybody can bet.
NO_CAP: Final = 1e9

#: How many numbers `Spot.features` gives, and which of them says that there is a bet to call.
#: `prior` names them all.
FEATURES, FACING = 14, 4


class Spot(NamedTuple):
    """Each field is a number, or an array of them for many spots. Chips count in medium bets."""

    rivals: Floats | float
    #: Bets and raises in this round, and in the opening round once that is over.
    bets: Floats | float
    opening_bets: Floats | float
    owed: Floats | float
    pot: Floats | float
    #: Whether the player's last move in this round was a check, and whether they have raised yet.
    checked: Floats | float
    led: Floats | float
    #: The share of the rivals who are yet to act.
    behind: Floats | float
    #: The fewest cards that a rival drew.
    fewest_drawn: Floats | float

    def features(self) -> Floats:
        """By feature and spot, on scales where a habit is close to a straight line."""
        features = np.empty((FEATURES, np.size(self.pot)), np.float32)
        features[0] = 1
        features[1] = np.log(self.rivals)
        features[2] = np.log1p(self.bets / self.rivals)
        features[3] = np.log1p(self.opening_bets / (2 * (self.rivals + self.bets)))
        features[FACING] = self.owed > 0
        owed = self.owed + (1 - features[FACING])
        features[5] = -np.log(np.log1p(self.pot / owed)) * features[FACING]
        features[6] = np.log(owed)
        features[7] = np.log(self.pot / 2)
        features[8] = self.checked
        features[9] = self.led
        features[10] = self.behind - 0.5
        features[11:] = self.fewest_drawn == np.arange(3)[:, None]
        return features


class Turn(NamedTuple):
    """A betting decision that has been made."""

    street: int
    spot: Spot
    could_raise: bool
    #: Whether the player had the chips for any size of raise.
    could_size: bool
    move: int


@dataclass
class Part:
    """One seat's part in the hand."""

    #: The most that it can stake, and what it has.
    cap: float
    paid: float = 0
    checked: bool = False
    led: bool = False
    drew: int | None = None
    turns: list[Turn] = field(default_factory=list)


class HandSoFar:
    """The hand in a view, played through to where it stands. Chips count in medium bets."""

    def __init__(self, settings: Settings, view: View) -> None:
        self.settings = settings
        self.unit = settings.medium_bet * view.scale
        self.sizes = tuple(
            size / settings.medium_bet
            for size in (settings.min_bet, settings.medium_bet, settings.max_bet)
        )
        began = view.began or [seat.cash + seat.staked for seat in view.seats]
        count = len(view.seats)
        clockwise = ((view.dealer + step) % count for step in range(1, count + 1))
        dealt_in = {move.seat for move in view.moves}
        self.parts = {
            seat: Part(NO_CAP if settings.on_credit else began[seat] / self.unit)
            for seat in clockwise
            if seat in dealt_in
        }
        #: Who is still in, from the dealer's left.
        self.live = list(self.parts)
        #: The last to raise, or else the first to act: the round ends when it comes back to them.
        self.leader = self.live[0]
        self.street = self.bets = self.opening_bets = 0
        #: What each must have staked to stay in.
        self.level = 0.0
        self._chips = dict.fromkeys(self.parts, 0)
        self._level_chips = 0
        for move in view.moves:
            self._follow(move)
        self._reach(view.street)

    def spot(self, seat: int) -> Spot:
        part = self.parts[seat]
        rivals = [self.parts[other] for other in self.live if other != seat]
        return Spot(
            len(rivals),
            self.bets,
            self.opening_bets,
            min(self.level, part.cap) - part.paid,
            sum(other.paid for other in self.parts.values()),
            part.checked,
            part.led,
            (self.turns_left(seat) - 1) / len(rivals),
            min(UNSEEN_DRAW if rival.drew is None else rival.drew for rival in rivals),
        )

    def at_stake(self, seat: int) -> float:
        """The pot that the seat can win, once it has called."""
        own = self.parts[seat]
        pot = sum(min(part.paid, own.cap) for part in self.parts.values())
        return pot + min(self.level, own.cap) - own.paid

    def turns_left(self, seat: int) -> int:
        """In this round, counting the seat's own, unless somebody raises."""
        return (self.live.index(self.leader) - self.live.index(seat) - 1) % len(self.live) + 1

    def may_raise(self, seat: int) -> bool:
        part = self.parts[seat]
        deepest = max(self.parts[other].cap for other in self.live if other != seat)
        return (
            self.bets <= self.settings.max_raises
            and (self.settings.check_raise or not part.checked)
            and min(part.cap, deepest) > self.level
        )

    def size_of(self, chips: int) -> int:
        """The size of raise that is nearest."""
        return SMALL + min(range(3), key=lambda size: abs(self.sizes[size] - chips / self.unit))

    def _reach(self, street: int) -> None:
        if street > self.street:
            self.street, self.bets, self.opening_bets = street, 0, self.bets
            for part in self.parts.values():
                part.checked = False

    def _follow(self, move: Move) -> None:
        self._reach(move.street)
        seat, part = move.seat, self.parts[move.seat]
        match move.deed:
            case "ante":
                self._pay(seat, move.amount)
            case "draw":
                part.drew = move.amount
            case "fold":
                self._note(seat, FOLD)
                self.live.remove(seat)
            case "check" | "call":
                self._note(seat, STAY)
                self._pay(seat, move.amount)
                part.checked = move.deed == "check"
            case "bet" | "raise":
                self._note(seat, self.size_of(move.amount))
                self._pay(seat, self._level_chips - self._chips[seat] + move.amount)
                self.bets += 1
                self.leader, part.led, part.checked = seat, True, False

    def _note(self, seat: int, move: int) -> None:
        part = self.parts[seat]
        could_size = part.cap >= self.level + self.sizes[-1]
        part.turns.append(
            Turn(self.street, self.spot(seat), self.may_raise(seat), could_size, move)
        )

    def _pay(self, seat: int, chips: int) -> None:
        # Counted in whole chips, so that equal stakes stay exactly equal.
        self._chips[seat] += chips
        self._level_chips = max(self._level_chips, self._chips[seat])
        self.parts[seat].paid = self._chips[seat] / self.unit
        self.level = self._level_chips / self.unit
