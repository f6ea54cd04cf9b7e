"""A game of poker: hand after hand, with players coming, going and going broke."""

from collections.abc import Sequence
from typing import Final, Self

import msgspec
from msgspec.structs import replace

from cardd.games.chip_game import ChipGame
from cardd.games.game import Lineup, Now, OwnView, Result, Stage, Told
from cardd.poker.rules import buy_ins, dealer, from_view, outcomes, positions, results, views
from cardd.poker.rules.hand import Hand
from cardd.poker.rules.lineup import PokerLineup
from cardd.poker.rules.outcomes import HandOutcome
from cardd.poker.rules.own_views import OwnViews
from cardd.poker.rules.positions import Positions
from cardd.poker.rules.state import State, fresh
from cardd.poker.rules.stock import Stock
from cardd.poker.rules.terms import house_terms
from cardproto.base import Action, Refused
from cardproto.cards import Card
from cardproto.fields import one_of
from cardproto.games.poker import (
    BoughtIn,
    Broke,
    Check,
    Choose,
    Chose,
    Crowned,
    Discard,
    Drew,
    Fold,
    Revealed,
    Rose,
    Settings,
    View,
    Won,
)
from cardproto.games.poker_awards import awards
from cardproto.hands import VARIANTS

#: At normal pace, the wait for each street of an all-in, and then for the winner.
STREET_MS: Final = 2000
PAYOUT_MS: Final = 1400

_AWAITS_REBUY: Final = "One player has all the chips. The night waits for a rebuy, or for the host."


class Poker(ChipGame[Settings, View, State]):
    LINEUP = PokerLineup
    #: The watcher's view, until the next input.
    _public: View | None = None

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._own_views = OwnViews()

    def blank(self) -> State:
        return fresh(self.settings, self.settings.starting_cash)

    # Inputs

    def start(self, lineup: Lineup, now: Now) -> list[Told]:
        lineup = PokerLineup.of(lineup)
        players = self._dealt_in(lineup.seated, lineup)
        before = self.state
        self.state = replace(
            fresh(self.settings, 0), first_release=before.first_release, tda_rules=before.tda_rules
        )
        self._seat_players(lineup)
        self.state.level, self.state.tournament = lineup.level, lineup.tournament
        return self._next_hand(positions.at_button(now.chance.pick(sorted(players)), players), now)

    def deal(self, lineup: Lineup, now: Now) -> list[Told]:
        state, lineup = self.state, PokerLineup.of(lineup)
        if state.stage != "between":
            raise Refused("illegal", "The next hand is dealt only between hands.")
        funded = state.funded(self.settings, lineup.seated)
        if self.settings.directed:
            funded = [*lineup.seated]
        elif len(funded) == 1 and len(lineup.seated) > 1:
            if self.settings.rebuys:
                raise Refused("not_now", _AWAITS_REBUY)
            self._seat_players(lineup)
            state.walkover = True
            return self._crown(funded[0])
        players = self._dealt_in(funded, lineup)
        told = [
            Told(BoughtIn(seat, state.cash[seat]), "all") for seat in self._seat_players(lineup)
        ]
        state.level, state.tournament = lineup.level or state.level, lineup.tournament
        return told + self._next_hand(self._moved_on(players), now)

    def act(self, seat: int, action: Action, now: Now) -> list[Told]:
        state, hand = self.state, self.state.hand
        if seat != state.turn:
            raise Refused("not_your_turn", "It is not your turn.")
        if hand is None:
            if not isinstance(action, Choose):
                raise Refused("illegal", "It is your deal. Choose the variant first.")
            if action.variant not in (games := self._fitting()):
                raise Refused("illegal", f"Choose {one_of(games)}.")
            return [Told(Chose(seat, action.variant), "all"), *self._deal_hand(action.variant, now)]
        stock = Stock(hand, state.deck, now.chance)
        dealer.play(hand, stock, seat, action)
        told = self._carry_on(hand, stock, now)
        if isinstance(action, Discard) and action.cards:
            told.insert(1, Told(Drew(hand.known(seat)[-len(action.cards) :]), seat))
        return told

    def wake(self, now: Now) -> list[Told]:
        state, hand = self.state, self.state.hand
        if hand is None or state.due_ms is None or now.ms < state.due_ms:
            return []
        return self._carry_on(hand, Stock(hand, state.deck, now.chance), now)

    def amend(self, settings: Settings) -> list[Told]:
        self._public = None
        if self.state.stage == "playing":
            self.state.amended = settings.to_wire()
        else:
            self.settings = settings
            self.state.adopt_current_rules()
        return []

    def reveal(self, seat: int, cards: Sequence[Card]) -> list[Told]:
        hand = self.state.hand
        if hand is None or hand.phase != "done" or self.state.walkover:
            raise Refused("not_now", "Cards can be shown only once the hand is over.")
        if stray := next((card for card in cards if card not in hand.cards[seat]), None):
            raise Refused("illegal", f"You have no {stray} to show.")
        public = self.view(None).seats[seat].cards if seat in hand.live else ()
        shown = (*public, *hand.revealed.get(seat, ()))
        if not (new := tuple(card for card in dict.fromkeys(cards) if card not in shown)):
            raise Refused("illegal", "Everybody has seen those cards already.")
        hand.revealed[seat] = hand.revealed.get(seat, ()) + new
        self._public = None
        return [Told(Revealed(seat, new), "all")]

    def reseat(self, lineup: Lineup, now: Now) -> list[Told]:
        state = self.state
        self._take_lineup(PokerLineup.of(lineup))
        # No more cards open in mid-hand: whoever a computer stands in for may come back.
        state.exposed = tuple(seat for seat in state.exposed if seat in lineup.computers)
        if self._people() != [state.peeker]:
            state.peeker, state.exposed = None, ()
        return []

    def buy_in(self, seat: int, now: Now, *, rebuy: bool, amount: int | None = None) -> list[Told]:
        state, settings = self.state, self.settings
        if state.stage in ("waiting", "over"):
            raise Refused("illegal", "No game is going on to buy into.")
        if rebuy:
            bought = buy_ins.rebuy(state, settings, seat, amount)
        elif seat in self.dealt_in():
            raise Refused("illegal", "That seat is in the hand. Wait for the next one.")
        else:
            bought = buy_ins.sit_down(state, settings, seat, amount)
        self._public = None
        return [Told(BoughtIn(seat, bought), "all")]

    def end(self, champion: int) -> list[Told]:
        if self.state.stage != "between":
            raise Refused("not_now", "A game can end only between hands.")
        self._public = None
        return self._crown(champion)

    def _dealt_in(self, funded: Sequence[int], lineup: Lineup) -> list[int]:
        """In a tournament, the absent are dealt in too."""
        resting = () if self.settings.directed else lineup.sitting_out
        if len(players := [seat for seat in funded if seat not in resting]) < 2:
            raise Refused(
                "illegal", "Poker needs two players who have chips and are not sitting out."
            )
        return players

    def _people(self) -> list[int]:
        return [seat for seat in self.state.seated if seat not in self.state.computers]

    def _take_lineup(self, lineup: PokerLineup) -> None:
        state, self._public = self.state, None
        state.seated, state.computers, state.wishes = lineup.seated, lineup.computers, lineup.wishes
        state.paced = lineup.watched
        for seat, stack in lineup.stacks.items():
            state.restack(seat, stack)

    def _seat_players(self, lineup: PokerLineup) -> list[int]:
        """Gives a first stack to the seats that have had none, and returns them."""
        state = self.state
        self._take_lineup(lineup)
        new = [seat for seat in lineup.seated if seat not in state.bought]
        for seat in new:
            state.cash[seat] = self.settings.starting_cash
        state.bought += new
        return new

    def _moved_on(self, players: list[int]) -> Positions:
        state, settings = self.state, self.settings
        last = state.positions
        if not (last and settings.has_blinds):
            return positions.at_button(positions.from_left_of(state.dealer, players)[0], players)
        if not settings.directed:
            return positions.after(last, players, settings.seats, state.wishes.get("wait", ()))
        if state.tda_rules:
            return positions.after_in_tournament(last, players, settings.seats)
        return replace(positions.after(last, players, settings.seats, ()), missed=())

    def _fitting(self) -> list[str]:
        count = len(self.state.order)
        return [game for game in self.settings.games if count <= VARIANTS[game].most_seats]

    def _next_hand(self, places: Positions, now: Now) -> list[Told]:
        state = self.state
        state.stage, state.hand, state.deck = "playing", None, []
        self._own_views = OwnViews()
        state.number += 1
        state.positions, state.dealer, state.order = places, places.button, places.order
        state.peeker, state.exposed = None, ()
        if (
            self.settings.reveal_all
            and not self.settings.directed
            and len(people := self._people()) == 1
        ):
            state.peeker, state.exposed = people[0], state.computers
        scale = self.settings.scale
        told = [Told(Rose(), "all")] if scale(state.number) > scale(state.number - 1) else []
        if self.settings.variant == "dealers_choice":
            return told
        return told + self._deal_hand(self._in_rotation(), now)

    def _in_rotation(self) -> str:
        """Each variant has an orbit. One that does not fit the players is passed over."""
        state, fitting, games = self.state, self._fitting(), list(self.settings.games)
        if state.orbit < 1 or state.variant not in fitting:
            begun = state.number > 1 and state.variant in games
            first = [*map(str, games)].index(state.variant) + 1 if begun else 0
            state.variant = next(game for game in games[first:] + games if game in fitting)
            state.orbit = len(state.order)
        state.orbit -= 1
        return state.variant

    def _deal_hand(self, variant: str, now: Now) -> list[Told]:
        state, rules = self.state, VARIANTS[variant]
        places = state.positions or positions.at_button(state.dealer, state.order)
        state.variant, state.deck = variant, now.chance.shuffled(rules.deck)
        straddlers = () if self.settings.directed else state.wishes.get("straddle", ())
        stakes = state.stakes(self.settings)
        terms = house_terms(self.settings, variant, stakes, places, state.cash, straddlers)
        if rules.forced == "blinds":
            owing = tuple(seat for seat in places.missed if seat not in places.order)
            state.positions = replace(places, missed=owing)
        terms = replace(terms, full_blind=not state.first_release, half_bet_reopens=state.tda_rules)
        state.hand = Hand.begin(terms)
        return self._carry_on(state.hand, Stock(state.hand, state.deck, now.chance), now)

    def _carry_on(self, hand: Hand, stock: Stock, now: Now) -> list[Told]:
        self._public = None
        if hand.phase != "betting":
            state, settings = self.state, self.settings
            willing = (*state.computers, *state.wishes.get("run_twice", ()))
            paced = state.paced and settings.pace != "instant"
            dealer.advance(hand, stock, willing if settings.run_twice else (), paced=paced)
            if hand.awaits_run_out:
                hand.chances[hand.street] = outcomes.percentages(hand)
            wait_ms = settings.paced(PAYOUT_MS if hand.phase == "settling" else STREET_MS)
            state.due_ms = now.ms + wait_ms if hand.suspense and hand.phase != "done" else None
        told = [Told(event, "all") for event in hand.news]
        hand.news.clear()
        if hand.phase == "done":
            told += self._finish(hand)
        return told

    def _finish(self, hand: Hand) -> list[Told]:
        state = self.state
        self.settings = settings = self.next_settings
        state.stage, state.amended = "between", None
        state.adopt_current_rules()
        for seat in state.order:
            state.cash[seat] = hand.stacks[seat]
        told = [Told(Won(seat, amount), "all") for seat, amount in results.takings(hand).items()]
        price = state.price(settings)
        told += [Told(Broke(seat), "all") for seat in state.order if state.cash[seat] < price]
        funded = state.funded(settings, state.seated)
        if len(funded) < 2 and not (settings.rebuys or settings.directed):
            told += self._crown(max(funded or state.order, key=state.cash.__getitem__))
        return told

    def _crown(self, seat: int) -> list[Told]:
        self.state.stage, self.state.champion = "over", seat
        return [Told(Crowned(seat), "all")]

    # Questions

    @property
    def stage(self) -> Stage:
        return self.state.stage

    @property
    def alarm_ms(self) -> int | None:
        return self.state.due_ms

    @property
    def next_settings(self) -> Settings:
        amended = self.state.amended
        return self.settings if amended is None else msgspec.convert(amended, Settings)

    def check_start(self, lineup: Lineup) -> None:
        self._dealt_in(lineup.seated, lineup)

    def movers(self) -> Sequence[int]:
        turn = self.state.turn
        return () if turn is None else (turn,)

    def legal(self, seat: int) -> tuple[Action, ...]:
        state = self.state
        if seat != state.turn:
            return ()
        return dealer.legal(state.hand, seat) if state.hand else (*map(Choose, self._fitting()),)

    def resignation(self, seat: int) -> Action:
        hand, harmless = self.state.hand, self.default(seat)
        others = hand and any(hand.stacks[other] for other in hand.live if other != seat)
        return Fold() if harmless == Check() and others else harmless

    def stacks(self) -> Sequence[int]:
        """By seat. A hand in play has not yet changed them."""
        return tuple(self.state.cash)

    def gains(self) -> Sequence[int]:
        """What each seat has won, whoever has held it."""
        state, settings = self.state, self.settings
        return [state.standing(settings, n) - settings.starting_cash for n in range(settings.seats)]

    def dealt_in(self) -> Sequence[int]:
        """The seats that are in the hand in play."""
        return self.state.order if self.state.stage == "playing" else ()

    def outcome(self) -> HandOutcome | None:
        """What the hand that has just ended did to the chips."""
        state, hand = self.state, self.state.hand
        if hand is None or hand.phase != "done" or state.walkover:
            return None
        return outcomes.of(state.number, hand, state.price(self.settings), awards(self.view(None)))

    def contenders(self) -> Sequence[int] | None:
        state = self.state
        if state.stage == "waiting":
            return None
        return state.funded(self.settings, range(self.settings.seats))

    def view(self, seat: int | None) -> View:
        if self._public is None:
            self._public = views.public(self.settings, self.state)
        return self._public if seat is None else views.private(self._public, self.state, seat)

    def own_view(self, seat: int) -> OwnView | None:
        state = self.state
        if seat == state.peeker:
            return None
        if state.hand is None:
            return OwnView()
        return self._own_views.of(seat, state.hand, self._public or self.view(None))

    def view_on_arrival(self, seat: int) -> View:
        seats = list((view := self.view(None)).seats)
        if view.stage == "done":
            seats[seat] = replace(seats[seat], cards=(None,) * len(seats[seat].cards))
        return replace(view, seats=tuple(seats))

    def view_unseen(self, seat: int) -> View:
        own = self.view(seat)  # What it owes and may raise follows from the bets alone.
        return replace(self.view(None), owed=own.owed, raise_bounds=own.raise_bounds)

    def legal_unseen(self, seat: int) -> tuple[Action, ...]:
        return tuple(move for move in self.legal(seat) if self.allows_unseen(seat, move))

    def allows_unseen(self, seat: int, action: Action) -> bool:
        return not (isinstance(action, Discard) and action.cards)

    def secrets(self, seat: int) -> tuple[Card, ...]:
        hand = self.state.hand
        return tuple(filter(None, hand.cards[seat] + hand.discards.get(seat, ()))) if hand else ()

    def result(self) -> Result:
        state, hand, seats = self.state, self.state.hand, range(self.settings.seats)
        assert hand is not None
        tallies = tuple({} if state.walkover else results.tallies(hand, seat) for seat in seats)
        if state.champion is not None:
            tallies[state.champion]["championships"] = 1
        if self.settings.directed:
            for tally in tallies:
                tally.pop("net", None)  # A tournament's chips are nobody's winnings.
        return Result(
            standings=tuple(state.standing(self.settings, seat) for seat in seats),
            tallies=tallies,
            record=None
            if state.walkover
            else results.record(state.number, hand, state.deck, state.tournament),
        )

    # Resuming

    @classmethod
    def resume(
        cls, settings: Settings, view: View, seat: int, now: Now, later: View | None = None
    ) -> Self:
        return cls.standing_at(
            settings, from_view.state_behind(settings, view, seat, now.chance, later)
        )
