"""The rules of Speed. Moves come already in the order that the table's referee has decided."""

from collections.abc import Hashable, Sequence
from typing import Final, Self

from cardd.games.game import Lineup, Now, Result, Stage, Told
from cardd.games.real_time_game import RealTimeGame
from cardd.games.speed.position import state_from
from cardd.games.speed.state import Side, State, top
from cardproto.base import Action, Event, Refused
from cardproto.cards import DECK, Card, card_name
from cardproto.games.speed import (
    SIDE,
    STACKED,
    STACKS,
    Cancelled,
    Countdown,
    Counting,
    Dealt,
    Ending,
    Fill,
    Filled,
    Finished,
    Flipped,
    Outcome,
    Play,
    Played,
    Settings,
    Shuffled,
    View,
    fits,
)

SEATS: Final = (0, 1)


class Speed(RealTimeGame[Settings, View, State]):
    def blank(self) -> State:
        return State()

    # Inputs

    def start(self, lineup: Lineup, now: Now) -> list[Told]:
        return self._deal(lineup, State(), now)

    def deal(self, lineup: Lineup, now: Now) -> list[Told]:
        if self.stage != "between":
            raise Refused("illegal", "The next round is not due.")
        return self._deal(lineup, self.state, now)

    def act(self, seat: int, action: Action, now: Now) -> list[Told]:
        if self.state.outcome:
            raise Refused("beaten", "The round was over before that move.")
        could_play = self.state.can_play(1 - seat)
        match action:
            case Play():
                moved: Event = self._play(seat, action, now)
            case Fill():
                moved = self._fill(seat, action)
            case _:
                raise Refused("illegal", "That is no move in Speed.")
        mine, theirs = self.state.sides[seat], self.state.sides[1 - seat]
        mine.opened_ms = None
        if not mine.left:
            return _to_all(moved, self._finish(seat, "out", now))
        if self.state.can_play(1 - seat) != could_play:
            theirs.opened_ms = None if could_play else now.ms
        return _to_all(moved, *self._go_on(now))

    def wake(self, now: Now) -> list[Told]:
        if self.state.due_ms is None or now.ms < self.state.due_ms:
            return []
        if self.state.countdown is None:
            return _to_all(self._count("idle", now))
        if any(side.side for side in self.state.sides):
            return _to_all(*self._flip(now))
        if self._dead():
            first, second = (side.left for side in self.state.sides)
            winner = None if first == second else int(second < first)
            return _to_all(self._finish(winner, "dead", now))
        return _to_all(self._shuffle(now), *self._flip(now))

    def forfeit(self, seat: int, now: Now) -> list[Told]:
        if self.stage not in ("playing", "between"):
            raise Refused("illegal", "There is no match to claim.")
        finished = self._finish(1 - seat, "claimed", now)
        self.state.over, self.state.champion = True, 1 - seat
        return _to_all(finished)

    # Questions

    @property
    def stage(self) -> Stage:
        if self.state.outcome:
            return "over" if self.state.over else "between"
        return "playing" if self.state.round else "waiting"

    @property
    def alarm_ms(self) -> int | None:
        return self.state.due_ms

    def movers(self) -> Sequence[int]:
        return [seat for seat in SEATS if self.legal(seat)]

    def legal(self, seat: int) -> tuple[Action, ...]:
        if self.stage != "playing":
            return ()
        side, piles = self.state.sides[seat], self.state.piles
        plays = [
            Play(card, pile, on)
            for card in side.tops
            for pile, on in enumerate(piles)
            if on and fits(card, on)
        ]
        gaps = [gap for gap, stack in enumerate(side.stacks) if not stack]
        fills = [Fill(stack[-1], gap) for gap in gaps for stack in side.stacks if len(stack) > 1]
        return (*plays, *fills)

    @property
    def lag_limit_ms(self) -> int:
        return self.settings.lag_cap_ms

    def place(self, action: Action) -> Hashable:
        return (action.pile, action.on) if isinstance(action, Play) else None

    def view(self, seat: int | None) -> View:
        return self.state.view()

    def result(self) -> Result:
        state = self.state
        assert state.outcome
        tallies = tuple(
            {
                "rounds": 1,
                "rounds_won": int(state.outcome.winner == seat),
                "matches": int(state.over),
                "matches_won": int(state.champion == seat),
                "cards_played": STACKED - side.left,
                "reactions": side.reactions,
                "reacting_ms": side.reacting_ms,
            }
            for seat, side in enumerate(state.sides)
        )
        return Result(tuple(side.wins for side in state.sides), tallies)

    # Resuming

    @classmethod
    def resume(
        cls, settings: Settings, view: View, seat: int, now: Now, later: View | None = None
    ) -> Self:
        return cls.standing_at(settings, state_from(view, settings, now))

    # The steps of a round

    def _deal(self, lineup: Lineup, before: State, now: Now) -> list[Told]:
        if len(lineup.seated) != len(SEATS):
            raise Refused("illegal", "Speed needs two players.")
        deck = now.chance.shuffled(DECK)
        first, second = (
            Side(
                stacks=[[deck.pop() for _ in range(size)] for size in range(1, STACKS + 1)],
                side=[deck.pop() for _ in range(SIDE)],
                wins=side.wins,
            )
            for side in before.sides
        )
        self.state = State(before.round + 1, (first, second))
        return _to_all(Dealt(self.state.round), self._count("start", now))

    def _play(self, seat: int, play: Play, now: Now) -> Played:
        side, pile = self.state.sides[seat], self.state.centre[play.pile]
        stack = _stack_of(play.card, side)
        if not pile:
            raise Refused("illegal", "Wait for the first flip.")
        if pile[-1] != play.on:
            raise Refused("beaten", f"That pile now shows the {card_name(pile[-1])}.")
        if not fits(play.card, play.on):
            card, on = card_name(play.card), card_name(play.on)
            raise Refused("illegal", f"The {card} is not one rank from the {on}.")
        pile.append(side.stacks[stack].pop())
        side.react(now.ms - now.held_ms)
        return Played(seat, play.card, stack, play.pile, top(side.stacks[stack]))

    def _fill(self, seat: int, fill: Fill) -> Filled:
        side = self.state.sides[seat]
        source = _stack_of(fill.card, side)
        if side.stacks[fill.stack]:
            raise Refused("illegal", "Only an empty stack can be filled.")
        if len(side.stacks[source]) < 2:
            raise Refused("illegal", "A gap is filled from a stack of two or more.")
        side.stacks[fill.stack].append(side.stacks[source].pop())
        return Filled(seat, fill.card, source, fill.stack, side.stacks[source][-1])

    def _go_on(self, now: Now) -> list[Event]:
        """After a move or a flip: winds the stall clock, or counts down if nobody can play."""
        state = self.state
        if not any(map(state.can_play, SEATS)):
            return [] if state.countdown == "stuck" else [self._count("stuck", now)]
        was_counting = state.countdown is not None
        state.countdown, state.due_ms = None, now.ms + self.settings.stall_seconds * 1000
        return [Cancelled()] if was_counting else []

    def _count(self, why: Countdown, now: Now) -> Counting:
        self.state.countdown, self.state.due_ms = why, now.ms + self.settings.countdown_ms
        return Counting(why)

    def _flip(self, now: Now) -> list[Event]:
        state = self.state
        first, second = (top(side.side) for side in state.sides)
        for side, pile in zip(state.sides, state.centre, strict=True):
            if side.side:
                pile.append(side.side.pop())
        for seat, side in enumerate(state.sides):
            side.opened_ms = now.ms if state.can_play(seat) else None
        if state.began_ms is None:
            state.began_ms = now.ms
        state.flips += 1
        state.countdown = None
        return [Flipped((first, second)), *self._go_on(now)]

    def _dead(self) -> bool:
        """Whether no card of the centre, however deep, could ever take a face-up card."""
        centre = [card for pile in self.state.centre for card in pile]
        tops = [card for side in self.state.sides for card in side.tops]
        return not any(fits(card, on) for card in tops for on in centre)

    def _shuffle(self, now: Now) -> Shuffled:
        state = self.state
        cards = now.chance.shuffled([*state.centre[0], *state.centre[1]])
        state.sides[0].side, state.sides[1].side = cards[::2], cards[1::2]
        state.centre, state.shuffled = ([], []), True
        return Shuffled()

    def _finish(self, winner: int | None, ending: Ending, now: Now) -> Finished:
        state = self.state
        time_ms = 0 if state.began_ms is None else max(0, now.ms - now.held_ms - state.began_ms)
        if state.outcome:  # A claim between rounds, which takes the round that was to come.
            state.round, time_ms = state.round + 1, 0
        state.outcome = Outcome(winner, ending, time_ms)
        state.countdown = state.due_ms = None
        if winner is not None:
            state.sides[winner].wins += 1
        lead = state.sides[0].wins - state.sides[1].wins
        to_play = self.settings.best_of - state.round
        state.over = abs(lead) > to_play or not to_play
        state.champion = int(lead < 0) if state.over and lead else None
        return Finished(winner)


def _stack_of(card: Card, side: Side) -> int:
    for number, stack in enumerate(side.stacks):
        if top(stack) == card:
            return number
    raise Refused("illegal", f"The {card_name(card)} is not on top of one of your stacks.")


def _to_all(*events: Event) -> list[Told]:
    """Speed has no secrets but the face-down cards, and no event names one of those."""
    return [Told(event, "all") for event in events]
