"""A game of poker: hand after hand, with players coming, going and going broke."""

from collections.abc import Sequence
from typing import Final, Self, get_args

from cardd.games.game import Game, Lineup, Now, Result, Stage, Told
from cardd.games.poker import dealer, results, resuming, views
from cardd.games.poker.hand import Hand
from cardd.games.poker.state import State, fresh, from_dealers_left
from cardd.games.poker.terms import house_terms
from cardproto.base import Action, Refused
from cardproto.cards import DECK
from cardproto.games.poker import (
    BoughtIn,
    Broke,
    Choose,
    Chose,
    Crowned,
    Discard,
    Drew,
    Settings,
    Variant,
    View,
    Won,
)

_CHOICES: Final = tuple(map(Choose, get_args(Variant)))


class Poker(Game[Settings, View, State]):
    #: The watcher's view, until the next input.
    _public: View | None = None

    def blank(self) -> State:
        return fresh(self.settings, self.settings.starting_cash)

    # Inputs

    def start(self, lineup: Lineup, now: Now) -> list[Told]:
        players = _dealt_in(lineup.seated, lineup)
        self.state = fresh(self.settings, 0)
        self._seat_players(lineup)
        return self._next_hand(players, now.chance.pick(sorted(players)), now)

    def deal(self, lineup: Lineup, now: Now) -> list[Told]:
        state = self.state
        if state.stage != "between":
            raise Refused("illegal", "The next hand is dealt only between hands.")
        funded = state.funded(self.settings, lineup.seated)
        if len(funded) == 1 and len(lineup.seated) > 1:
            # Those who could have bought in again have let the chance go.
            self._seat_players(lineup)
            state.walkover = True
            return self._crown(funded[0])
        players = _dealt_in(funded, lineup)
        told = [
            Told(BoughtIn(seat, state.cash[seat]), "all") for seat in self._seat_players(lineup)
        ]
        return told + self._next_hand(players, from_dealers_left(players, state.dealer)[0], now)

    def act(self, seat: int, action: Action, now: Now) -> list[Told]:
        state, hand = self.state, self.state.hand
        if seat != state.turn:
            raise Refused("not_your_turn", "It is not your turn.")
        if hand is None:
            if not isinstance(action, Choose):
                raise Refused("illegal", "It is your deal. Choose the variant first.")
            return [Told(Chose(seat, action.variant), "all"), *self._deal_hand(action.variant, now)]
        dealer.play(hand, state.deck, seat, action)
        told = self._carry_on(hand)
        if isinstance(action, Discard) and action.cards:
            drawn = dealer.stretch(state.deck, seat, len(hand.cards[seat]), len(action.cards))
            told.insert(1, Told(Drew(drawn), seat))
        return told

    def reseat(self, lineup: Lineup, now: Now) -> list[Told]:
        state = self.state
        self._public = None
        state.seated, state.computers = lineup.seated, lineup.computers
        # No more cards open in mid-hand: whoever a computer stands in for may come back.
        state.exposed = tuple(seat for seat in state.exposed if seat in lineup.computers)
        if self._people() != [state.peeker]:
            state.peeker, state.exposed = None, ()
        return []

    def buy_in(self, seat: int, now: Now, *, rebuy: bool) -> list[Told]:
        state, stack = self.state, self.settings.starting_cash
        if state.stage in ("waiting", "over"):
            raise Refused("illegal", "No game is going on to buy into.")
        if rebuy:
            if not self.settings.rebuys:
                raise Refused("illegal", "This table does not allow rebuys.")
            if not state.broke(self.settings, seat):
                raise Refused("illegal", "You can buy in again only when you are broke.")
            # A debt is paid out of the new stack, and a deep one takes more than one.
            count = -((state.cash[seat] - state.price(self.settings)) // stack)
            state.rebuys[seat] += count
            stack *= count
            state.cash[seat] += stack
        else:
            if state.stage == "playing" and seat in state.order:
                raise Refused("illegal", "That seat is in the hand. Wait for the next one.")
            state.cash[seat], state.rebuys[seat] = stack, 0
            state.bought = sorted({seat, *state.bought})
            state.seated = tuple(sorted({seat, *state.seated}))
        self._public = None
        return [Told(BoughtIn(seat, stack), "all")]

    def _people(self) -> list[int]:
        return [seat for seat in self.state.seated if seat not in self.state.computers]

    def _seat_players(self, lineup: Lineup) -> list[int]:
        """Gives a first stack to the seats that have had none, and returns them."""
        state = self.state
        self._public = None
        state.seated, state.computers = lineup.seated, lineup.computers
        new = [seat for seat in lineup.seated if seat not in state.bought]
        for seat in new:
            state.cash[seat] = self.settings.starting_cash
        state.bought += new
        return new

    def _next_hand(self, players: list[int], button: int, now: Now) -> list[Told]:
        state = self.state
        state.stage, state.hand, state.deck = "playing", None, []
        state.number += 1
        state.dealer, state.order = button, from_dealers_left(players, button)
        state.peeker, state.exposed = None, ()
        if self.settings.reveal_all and len(people := self._people()) == 1:
            state.peeker, state.exposed = people[0], state.computers
        if self.settings.variant == "dealers_choice":
            return []
        return self._deal_hand(self.settings.variant, now)

    def _deal_hand(self, variant: Variant, now: Now) -> list[Told]:
        state = self.state
        state.variant, state.deck = variant, now.chance.shuffled(DECK)
        terms = house_terms(self.settings, variant, state.number, state.order, state.cash)
        state.hand = Hand.begin(terms)
        return self._carry_on(state.hand)

    def _carry_on(self, hand: Hand) -> list[Told]:
        self._public = None
        if hand.phase != "betting":
            dealer.advance(hand, self.state.deck)
        told = [Told(event, "all") for event in hand.news]
        hand.news.clear()
        if hand.phase == "done":
            told += self._finish(hand)
        return told

    def _finish(self, hand: Hand) -> list[Told]:
        state, settings = self.state, self.settings
        state.stage = "between"
        for seat in state.order:
            state.cash[seat] = hand.stacks[seat]
        told = [Told(Won(seat, amount), "all") for seat, amount in results.takings(hand).items()]
        price = state.price(settings)
        told += [Told(Broke(seat), "all") for seat in state.order if state.cash[seat] < price]
        funded = state.funded(settings, state.seated)
        may_rebuy = settings.rebuys and any(seat not in funded for seat in self._people())
        if len(funded) < 2 and not (funded and may_rebuy):
            told += self._crown(max(funded or state.order, key=state.cash.__getitem__))
        return told

    def _crown(self, seat: int) -> list[Told]:
        self.state.stage, self.state.champion = "over", seat
        return [Told(Crowned(seat), "all")]

    # Questions

    @property
    def stage(self) -> Stage:
        return self.state.stage

    def check_start(self, lineup: Lineup) -> None:
        _dealt_in(lineup.seated, lineup)

    def movers(self) -> Sequence[int]:
        turn = self.state.turn
        return () if turn is None else (turn,)

    def legal(self, seat: int) -> tuple[Action, ...]:
        state = self.state
        if seat != state.turn:
            return ()
        return dealer.legal(state.hand, seat) if state.hand else _CHOICES

    def contenders(self) -> Sequence[int] | None:
        state = self.state
        if state.stage == "waiting":
            return None
        return state.funded(self.settings, range(self.settings.seats))

    def view(self, seat: int | None) -> View:
        if self._public is None:
            self._public = views.public(self.settings, self.state)
        return self._public if seat is None else views.private(self._public, self.state, seat)

    def result(self) -> Result:
        state, hand, seats = self.state, self.state.hand, range(self.settings.seats)
        assert hand is not None
        tallies = tuple({} if state.walkover else results.tallies(hand, seat) for seat in seats)
        if state.champion is not None:
            tallies[state.champion]["championships"] = 1
        stack = self.settings.starting_cash
        return Result(
            standings=tuple(state.cash[seat] - state.rebuys[seat] * stack for seat in seats),
            tallies=tallies,
            record=None if state.walkover else results.record(state.number, hand, state.deck),
        )

    # Resuming

    @classmethod
    def resume(
        cls, settings: Settings, view: View, seat: int, now: Now, later: View | None = None
    ) -> Self:
        return cls.standing_at(
            settings, resuming.state_behind(settings, view, seat, now.chance, later)
        )


def _dealt_in(funded: Sequence[int], lineup: Lineup) -> list[int]:
    players = [seat for seat in funded if seat not in lineup.sitting_out]
    if len(players) < 2:
        raise Refused("illegal", "Poker needs two players who have chips and are not sitting out.")
    return players
