"""The chips at one moment of a hand, in a form that is cheap to play forward."""

from collections.abc import Iterator
from typing import Final, NamedTuple, Self

from cardproto.cards import Card
from cardproto.games.poker import Move, Settings, View, rules_of

#: A move is this, or else the player's whole bet in the round once it is made.
FOLD: Final = -1
RIVER: Final = 3
#: On credit, a stack never runs out.
_BOTTOMLESS: Final = 10**30
#: In big blinds. Deeper stacks play no differently, and would swamp the solver's sums.
_DEEPEST: Final = 400


class Prices(NamedTuple):
    variant: str
    big_blind: int
    #: By street, at a fixed limit. Otherwise empty.
    limits: tuple[int, ...] = ()
    #: The most bets and raises in a round, at a fixed limit.
    cap: int = 4
    check_raise: bool = True
    #: How many of the first round's bets the blinds count as.
    blind_bets: int = 1

    def least_bet(self, street: int) -> int:
        return self.limits[street] if self.limits else self.big_blind


class Spot(NamedTuple):
    prices: Prices
    #: These three are by seat. `bets` are this round's, and `staked` the whole hand's.
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    staked: tuple[int, ...]
    #: From the dealer's left.
    live: tuple[int, ...]
    #: Who has yet to act. Empty once the round is over.
    queue: tuple[int, ...]
    street: int = 0
    bet: int = 0
    least_raise: int = 0
    #: Bets and raises made by choice in this round, and who made the last.
    wagers: int = 0
    leader: int | None = None
    #: Of what is staked, the antes that buy no share of a side pot.
    dead: tuple[int, ...] = ()
    #: Who has acted in this round, and whose latest move was a check.
    acted: frozenset[int] = frozenset()
    checked: frozenset[int] = frozenset()

    @property
    def turn(self) -> int:
        return self.queue[0]

    @property
    def pot(self) -> int:
        return sum(self.staked)

    @property
    def stay(self) -> int:
        """The move that checks or calls."""
        return min(self.bet, self.reach(self.turn))

    @property
    def owed(self) -> int:
        return self.stay - self.bets[self.turn]

    def reach(self, seat: int) -> int:
        return self.stacks[seat] + self.bets[seat]

    @property
    def most(self) -> int:
        """The largest bet that the player can make and a rival can call."""
        turn = self.turn
        return min(self.reach(turn), max(self.reach(seat) for seat in self.live if seat != turn))

    @property
    def may_raise(self) -> bool:
        prices, seat = self.prices, self.turn
        blind_bets = prices.blind_bets if self.street == 0 else 0
        if prices.limits and self.wagers + blind_bets >= prices.cap:
            return False
        # It takes a full raise to reopen the betting, or half of one at a fixed limit.
        reopening = (self.least_raise + 1) // 2 if prices.limits else self.least_raise
        if seat in self.acted and self.bet - self.bets[seat] < reopening:
            return False
        return self.most > self.bet and (prices.check_raise or seat not in self.checked)

    @property
    def behind(self) -> int:
        """What is left to bet between the two deepest."""
        return sorted(self.stacks[seat] for seat in self.live)[-2] if self.live[1:] else 0

    def after(self, move: int) -> Self:
        seat, queue, live = self.turn, self.queue[1:], self.live
        if move == FOLD:
            live = tuple([other for other in live if other != seat])
            return self._replace(live=live, queue=queue)._settled()
        paid = move - self.bets[seat]
        spot = self._replace(
            stacks=_plus(self.stacks, seat, -paid),
            bets=_plus(self.bets, seat, paid),
            staked=_plus(self.staked, seat, paid),
            queue=queue,
            acted=self.acted | {seat},
            checked=self.checked - {seat} if paid else self.checked | {seat},
        )
        if move <= self.bet:
            return spot._settled()
        place = live.index(seat)
        return spot._replace(
            queue=tuple([n for n in live[place + 1 :] + live[:place] if self.stacks[n]]),
            bet=move,
            least_raise=max(self.least_raise, move - self.bet),
            wagers=self.wagers + 1,
            leader=seat,
        )

    def next_street(self) -> Self:
        second, top = sorted(self.bets)[-2:]
        seat, street = self.bets.index(top), self.street + 1
        stacks = _plus(self.stacks, seat, top - second)
        return self._replace(
            stacks=stacks,
            bets=(0,) * len(stacks),
            staked=_plus(self.staked, seat, second - top),
            queue=tuple(n for n in self.live if stacks[n]),
            street=street,
            bet=0,
            least_raise=self.prices.least_bet(street),
            wagers=0,
            leader=None,
            acted=frozenset(),
            checked=frozenset(),
        )._settled()

    def given_to(self, seat: int) -> Self:
        """With the turn where the table had it, should its rules differ over a short blind."""
        if self.queue[:1] == (seat,):
            return self
        place = self.queue.index(seat) + 1 if seat in self.queue else 0
        return self._replace(queue=(seat, *self.queue[place:]))

    def _settled(self) -> Self:
        idle = len(self.queue) == 1 and not self.owed and not self.behind
        return self._replace(queue=()) if len(self.live) == 1 or idle else self


def _plus(chips: tuple[int, ...], seat: int, more: int) -> tuple[int, ...]:
    return (*chips[:seat], chips[seat] + more, *chips[seat + 1 :])


class Story(NamedTuple):
    """All that everybody knows of a hand."""

    #: With the blinds posted.
    start: Spot
    board: tuple[Card, ...]
    moves: tuple[Move, ...]

    def steps(self) -> Iterator[tuple[Spot, int]]:
        """Each move that was made, and the spot before it."""
        spot = self.start
        for made in self.moves:
            spot = _on_street(spot, made.street).given_to(made.seat)
            raised = made.deed in ("bet", "raise")
            move = FOLD if made.deed == "fold" else spot.bet + made.amount if raised else spot.stay
            yield spot, move
            spot = spot.after(move)

    def now(self, seat: int) -> Spot:
        """With that seat to move."""
        spot = self.start
        for before, move in self.steps():
            spot = before.after(move)
        return _on_street(spot, max(0, len(self.board) - 2)).given_to(seat)


def _on_street(spot: Spot, street: int) -> Spot:
    while spot.street < street:
        spot = spot.next_street()
    return spot


def story_of(settings: Settings, view: View) -> Story:
    rules, seats = rules_of(view), range(len(view.seats))
    stakes = view.stakes or settings.stakes_in(rules, view.scale)
    limits = (
        ()
        if rules.any_amount
        else tuple(stakes.sizes[1 if each.big else 0] for each in rules.streets)
    )
    prices = Prices(
        view.variant, stakes.big_blind, limits, settings.max_raises + 1, settings.check_raise
    )
    began = view.began or tuple(seat.cash + seat.staked for seat in view.seats)
    if settings.on_credit and limits:
        began = (_BOTTOMLESS,) * len(began)
    from_left = [(view.dealer + 1 + place) % len(seats) for place in seats]
    order = tuple(seat for seat in from_left if view.seats[seat].cards)
    blinds = view.blinds or tuple(
        sum(move.amount for move in view.moves if (move.seat, move.deed) == (seat, "blind"))
        for seat in seats
    )
    return told(prices, order, began, blinds, view.moves, view.board)


def told(
    prices: Prices,
    order: tuple[int, ...],
    stacks: tuple[int, ...],
    blinds: tuple[int, ...],
    moves: tuple[Move, ...],
    board: tuple[Card, ...],
) -> Story:
    """`stacks` and `blinds` are by seat, as in a hand's terms."""
    antes, bets = [0] * len(stacks), [0] * len(stacks)
    for move in moves:
        if move.deed in ("ante", "blind"):
            (antes if move.deed == "ante" else bets)[move.seat] += move.amount
    staked = tuple(map(sum, zip(antes, bets, strict=True)))
    deepest = _DEEPEST * prices.big_blind
    while deepest < 3 * sum(move.amount for move in moves):
        deepest *= 4
    left = tuple(
        min(stacks[n], deepest) - staked[n] if n in order else 0 for n in range(len(stacks))
    )
    last = order.index(max(reversed(order) if order[2:] else order, key=blinds.__getitem__)) + 1
    bet = max(*blinds, *bets)
    # The big blind counts as a bet, and a straddle as another.
    blind_bets = sum(1 for size in (0, prices.big_blind) if bet > size)
    prices = prices._replace(blind_bets=blind_bets)
    start = Spot(
        *(prices, left, tuple(bets), staked, order),
        queue=tuple(seat for seat in order[last:] + order[:last] if left[seat]),
        bet=bet,
        least_raise=prices.limits[0] if prices.limits else max(bet, prices.big_blind),
        dead=tuple(antes) if sum(map(bool, antes)) == 1 else (0,) * len(stacks),
    )
    chosen = ("fold", "check", "call", "bet", "raise")
    return Story(start, board, tuple(move for move in moves if move.deed in chosen))
