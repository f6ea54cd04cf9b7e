"""A game that is written with the kit, as the rules of a table.

Each input runs one of the author's methods under a `Narrator`. Then the open offers and the
watcher's view are worked out at once, so that a mistake in the game's file shows in the input that
caused it, before anything is saved or sent.
"""

import zlib
from collections.abc import Callable, Sequence
from itertools import islice
from random import Random
from typing import ClassVar, Concatenate, Final, ParamSpec, Self, TypeVar

import msgspec
from msgspec.structs import replace

from cardd.games.game import Game, Lineup, Now, OwnView, Result, RulesFault, Stage, Told, require
from cardd.games.kit import refusals, views
from cardd.games.kit.definition import Definition
from cardd.games.kit.loading import place_in
from cardd.games.kit.memory import Memory
from cardd.games.kit.narrator import Narrator
from cardd.games.kit.state import Saved, State, load, save, state_from
from cardd.kit import EVERYONE, Mistake, Offer, TrickGame, facts
from cardproto import kit
from cardproto.base import Action, Refused, Wire
from cardproto.kit import ANY_MOVE, CARD_BIT, Dealt, Happened, Made, Move, Own, View
from cardscene.settings import unusual

#: How long a pause lasts at normal pace: enough to see who has won a trick, and with what.
PAUSE_MS: Final = 1400
#: `legal` stops here. A move that is left out is still accepted.
MOST_LEGAL: Final = 1000
#: A deal's history stops here, so that players who never end one cannot make the view grow.
MOST_HISTORY: Final = 1000

R = TypeVar("R", bound="KitRules")
P = ParamSpec("P")
T = TypeVar("T")


def _guarded(method: Callable[Concatenate[R, P], T]) -> Callable[Concatenate[R, P], T]:
    """Whatever the author's code raises becomes a fault that names the file's line. What an error
    says might hold a hidden card, so only the kit's own sentences are passed on."""

    def guarded(rules: R, /, *arguments: P.args, **keywords: P.kwargs) -> T:
        try:
            return method(rules, *arguments, **keywords)
        except (Refused, RulesFault):
            raise
        except (Exception, SystemExit) as error:
            cause = str(error) if isinstance(error, Mistake) else f"{type(error).__name__}."
            raise RulesFault(f"{place_in(rules.DEFINITION.file, error)}: {cause}") from error

    return guarded


class KitRules(Game[kit.Settings, View, State]):
    """Each game has a subclass, which gives its definition."""

    DEFINITION: ClassVar[Definition]
    STANDS_IN = True
    VOIDED = "This deal could not go on. It does not count, and the scores stand as before it."

    def __init__(self, settings: kit.Settings) -> None:
        definition = self.DEFINITION
        self._house_rules = {key: getattr(settings, key) for key in definition.settings}
        self.game = game = definition.kind(settings.seats, self._house_rules)
        self._usual_audiences = [zone.audience for zone in game._kit.zones]
        teams = sorted({tuple(game.side(seat)) for seat in game.seats}) if game.partners else ()
        plans = tuple(zone.plan for zone in game._kit.zones)
        self._about = kit.About(
            players=game.players,
            rule=definition.rule(self._house_rules),
            zones=plans,
            teams=tuple(teams),
            lowest_wins=game.lowest_wins,
            house_rules=self._house_rules,
            unusual=unusual(settings, known=kit.Settings.__struct_fields__),
        )
        super().__init__(settings)
        self._look()

    def blank(self) -> State:
        return State(Memory.blank(len(self._about.zones), self.settings.seats))

    # Inputs

    @_guarded
    def start(self, lineup: Lineup, now: Now) -> list[Told]:
        self.game = self.DEFINITION.kind(self.settings.seats, self._house_rules)
        self.game.dealer = now.chance.below(self.settings.seats)
        self.state = self.blank()
        return self._deal(lineup, now)

    @_guarded
    def deal(self, lineup: Lineup, now: Now) -> list[Told]:
        self.game.dealer = self.game.after(self.game.dealer)
        return self._deal(lineup, now)

    def _deal(self, lineup: Lineup, now: Now) -> list[Told]:
        game, inner = self.game, self.game._kit
        among_friends = self.state.among_friends or len(lineup.seated) - len(lineup.computers) > 1
        people = {*self.state.people, *set(lineup.seated).difference(lineup.computers)}
        self.state = replace(
            self.blank(), stage="playing", watched=lineup.watched, sheet=self.state.sheet
        )
        self.state.among_friends, self.state.is_bare = among_friends, False
        self.state.people = tuple(sorted(people))
        inner.ended, inner.points = False, []
        for zone, audience in zip(inner.zones, self._usual_audiences, strict=True):
            zone.fill(())
            zone.by, zone.audience = [], audience
        game._before_deal()

        def deal() -> None:
            if game.deal_number == 1:
                game.start()
            deck = game.deck()
            if not (deck and all(isinstance(card, str) and card in CARD_BIT for card in deck)):
                raise Mistake('deck must return a list of cards such as "Qs" and "Td".')
            game.stock.fill(now.chance.shuffled(deck))
            game.deal()

        narrator = self._run(deal, now)
        narrator.arrivals.clear()
        return [Told(Dealt(game.deal_number, game.dealer), "all"), *self._settle(narrator, now)]

    @_guarded
    def act(self, seat: int, action: Action, now: Now) -> list[Told]:
        assert isinstance(action, Move)
        if seat not in self._offers:
            raise Refused("not_your_turn", "It is not your turn.")
        move = self.default(seat) if action == ANY_MOVE else action
        offer = next((each for each in self._offers[seat] if each.allows(move)), None)
        if offer is None:
            raise Refused("illegal", refusals.explain(move, self.view(seat)))
        if move.cards:
            # The order in which they were picked says nothing, and is not passed on.
            move = replace(move, cards=tuple(sorted(move.cards, key=list(offer.cards or ()).index)))
        narrator = self._run(lambda: self.game.make(seat, move), now)
        self.state.new.pop(seat, None)
        seen = narrator.tell_move(seat, move, offer)
        if len(self.state.history) < MOST_HISTORY:
            self.state.history += (Made(seat, seen),)
        return self._settle(narrator, now)

    @_guarded
    def wake(self, now: Now) -> list[Told]:
        return self._settle(self._run(self._end_pause, now), now)

    @_guarded
    def stop(self) -> list[Told]:
        """Nobody wins a game in which no deal has been scored."""
        state, inner = self.state, self.game._kit
        was_playing = state.stage == "playing"
        inner.ended, inner.then, inner.lit = True, "", None
        if state.sheet:
            self.game.end_game()
        state.stage, state.alarm_ms, state.is_stopped = "over", None, True
        state.news = ("The game was ended early." + " The last deal does not count." * was_playing,)
        self._look()
        return [Told(kit.Scored((), tuple(inner.winners)), "all")]

    def explain_void(self, why: str) -> None:
        self.state.trouble = why
        self._look()

    def _end_pause(self) -> None:
        inner = self.game._kit
        if any(zone.by and inner.lit in zone for zone in inner.zones):
            self.state.last_lit = inner.lit
        then, inner.then, inner.lit, self.state.alarm_ms = inner.then, "", None, None
        getattr(self.game, then)()

    def _run(self, step: Callable[[], None], now: Now) -> Narrator:
        inner = self.game._kit
        narrator = inner.observer = Narrator(self.game, self.state.memory, now.chance)
        inner.observed = True
        step()
        return narrator

    def _settle(self, narrator: Narrator, now: Now) -> list[Told]:
        """Brings the state up to date with what the author's method has done."""
        state, inner, told = self.state, self.game._kit, narrator.told
        pause_ms = self.settings.paced(PAUSE_MS) if state.watched else 0
        latest = 0
        while inner.then and not pause_ms:
            latest = len(told)
            self._end_pause()
        for seat, cards in narrator.arrivals.items():
            state.new[seat] = tuple(sorted([*state.new.get(seat, ()), *cards]))
        if inner.then and not inner.ended:
            state.alarm_ms = now.ms + pause_ms
        state.last_trick = narrator.last_trick or state.last_trick
        public = (event for event, to in told[latest if inner.ended else 0 :] if to == "all")
        news = [event.text for event in public if isinstance(event, Happened)]
        if news or inner.ended:
            state.news = tuple(news)
        if inner.ended:
            inner.then, inner.lit = "", None
            state.stage = "over" if inner.winners else "between"
            state.sheet += (tuple(inner.points),)
            told.append(Told(kit.Scored(tuple(inner.points), tuple(inner.winners)), "all"))
        before = self._view.facts
        self._look()
        self._check_facts(before)
        return told

    def _check_facts(self, before: Wire) -> None:
        """Variables are shown to everybody, so one that holds a hidden card stops the game."""
        for name, value in self._view.facts.items():
            if value == before.get(name):
                continue
            for card in set(facts.cards_in(value)).difference(facts.cards_in(before.get(name))):
                in_sight = any(card in each.cards for each in self._view.zones)
                if not (in_sight or CARD_BIT[card] & self.state.memory.public):
                    raise Mistake(
                        f"self.{name} holds a card that not everybody has seen, but a game's "
                        "variables are public. Keep hidden cards in a zone."
                    )

    def _look(self) -> None:
        """Works out the offers and the watcher's view of the game as it now stands."""
        game, state, inner = self.game, self.state, self.game._kit
        self._offers = self._open_offers() if state.stage == "playing" and not inner.then else {}
        self._own: dict[int, Own] = {}
        self._legal: dict[int, tuple[Move, ...]] = {}
        dealt = not state.is_bare
        zones = zip(inner.zones, state.memory.zones, self._usual_audiences, strict=True)
        self._view = View(
            about=self._about,
            stage=state.stage,
            deal=game.deal_number,
            dealer=game.dealer,
            movers=tuple(self._offers),
            zones=tuple([views.watched_contents(game, *each) for each in zones]),
            scores=tuple(game.scores),
            notes=tuple([str(game.note(seat) or "") if dealt else "" for seat in game.seats]),
            out=tuple(game.sitting_out) if dealt and isinstance(game, TrickGame) else (),
            sheet=state.sheet,
            winners=tuple(inner.winners),
            figures=tuple([(k, str(v)) for k, v in game.figures().items()]) if dealt else (),
            pause=inner.then,
            lit=inner.lit,
            leading=views.leading_card(game),
            last_trick=state.last_trick,
            last_lit=state.last_lit,
            news=state.news,
            trouble=state.trouble,
            history=state.history,
            facts=views.facts_of(game),
        )

    def _open_offers(self) -> dict[int, list[Offer]]:
        game, found = self.game, {}
        if game.turn != EVERYONE and game.turn not in game.seats:
            raise Mistake("self.turn must be the number of a seat, or EVERYONE.")
        for seat in game.seats if game.turn == EVERYONE else [game.turn]:
            if offers := [each for each in game.offers(seat) or () if each.is_open]:
                found[seat] = offers
        if not found:
            raise Mistake("The deal has not ended, but offers gives nobody anything to do.")
        return found

    # Questions

    @property
    def stage(self) -> Stage:
        return self.state.stage

    @property
    def alarm_ms(self) -> int | None:
        return self.state.alarm_ms

    def movers(self) -> Sequence[int]:
        return self._view.movers

    def legal(self, seat: int) -> tuple[Move, ...]:
        if seat not in self._legal:
            moves = (move for offer in self._offers.get(seat, ()) for move in offer.moves())
            self._legal[seat] = tuple(islice(moves, MOST_LEGAL))
        return self._legal[seat]

    def default(self, seat: int) -> Move:
        return self.legal(seat)[0]

    def legal_unseen(self, seat: int) -> tuple[Action, ...]:
        return (ANY_MOVE,)

    def allows_unseen(self, seat: int, action: Action) -> bool:
        return seat in self._offers and action == ANY_MOVE

    def view(self, seat: int | None) -> View:
        return self._view if seat is None else replace(self._view, own=self._own_part(seat))

    def own_view(self, seat: int) -> OwnView:
        return OwnView({"own": {"=": self._own_part(seat)}})

    @_guarded
    def _own_part(self, seat: int) -> Own:
        if self.state.is_bare:
            return self._view.own
        if seat not in self._own:
            offers = self._offers.get(seat, ())
            own = views.own_part(self.game, self.state.memory, seat, offers)
            if new := self.state.new.get(seat):
                own = replace(own, new=tuple([card for card in new if card in own.hand]))
            self._own[seat] = own
        return self._own[seat]

    def result(self) -> Result:
        game, winners = self.game, self.game._kit.winners
        standings = tuple(-score if game.lowest_wins else score for score in game.scores)
        tallies = [{"deals": int(not self.state.is_stopped)} for _ in game.seats]
        finish = [(seat in winners, standings[seat]) for seat in game.seats]
        for seat in game.seats if winners else ():
            tallies[seat] |= {"games": 1, "games_won": int(seat in winners)}
            if self.state.among_friends:
                tallies[seat] |= {"club_games": 1, "club_wins": int(seat in winners)}
                beaten = [other for other in self.state.people if finish[other] < finish[seat]]
                tallies[seat]["club_beaten"] = len(beaten)
        return Result(standings, tuple(tallies))

    # Saving and resuming

    def snapshot(self) -> bytes:
        return msgspec.json.encode(save(self.game, self.state, self.VERSION))

    def mark(self) -> int:
        """A built-in game has none, since its version says when its rules have changed."""
        if self.DEFINITION.source.digest is None:
            return 0
        zones = {zone.plan.id: list(zone) for zone in self.game._kit.zones if zone}
        position = [zones, self.game.scores, self.movers()]
        return 1 + zlib.crc32(msgspec.json.encode(position, order="sorted"))

    @classmethod
    def restore(cls, settings: kit.Settings, snapshot: bytes) -> Self:
        rules = cls(settings)
        saved = msgspec.json.decode(snapshot, type=Saved)
        is_built_in = cls.DEFINITION.source.digest is None
        rules.state = load(rules.game, saved, cls.VERSION, is_built_in=is_built_in)
        rules._look()
        return rules

    @classmethod
    def resume(
        cls, settings: kit.Settings, view: View, seat: int, now: Now, later: View | None = None
    ) -> Self:
        rules = cls(settings)
        require(view.about.zones == rules._about.zones, "its zones are not this game's")
        require(view.stage != "waiting", "no cards have been dealt")
        can_go_on = not view.pause.startswith("_") and hasattr(rules.game, view.pause or "deal")
        require(can_go_on, "the rules have no such pause")
        view = replace(view, about=rules._about)
        try:
            rng = Random(now.chance.below(2**53))
            game = rules.game = views.imagined(cls.DEFINITION.kind, view, seat, rng)
            game._kit.winners = list(view.winners)
            game._kit.then, game._kit.lit = view.pause, view.lit
            rules.state = state_from(view, seat)
            rules.state.alarm_ms = now.ms + settings.paced(PAUSE_MS) if view.pause else None
            rules._look()
        except Mistake:
            require(False, "its cards do not fit the deck")
        is_same = views.without_wording(rules.view(seat)) == views.without_wording(view)
        require(is_same, "the rules would show something else")
        return rules
