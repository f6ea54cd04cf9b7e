"""Questions, which change no game: advice, par, statistics, histories, ledgers and scores.

Most methods return the notice that answers their question. The room sends it as it is to a client
that asked that question, and makes a sheet of it for one that asked for the sheet.
"""

from calendar import month_name
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from functools import cache, partial
from typing import Any, Final
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import replace
from twisted.internet.defer import Deferred, succeed

from cardd.games.chance import SeededChance
from cardd.games.computer import Choice, Computer
from cardd.games.game import AnyGame, Now
from cardd.poker.history import past_hands
from cardd.poker.history.export import exported
from cardd.poker.night import stored
from cardd.poker.night.director import Director
from cardd.room.coaching import Coaching
from cardd.room.entering import Entering
from cardd.room.hand_list import HandList
from cardd.room.outbox import Outbox
from cardd.room.tournament import Running
from cardd.room.visitor import Visitor
from cardd.store.club import game_number_of
from cardd.store.history import Dealt, Round
from cardd.table.publisher import allows_advice
from cardd.table.services import Services
from cardd.table.table import Table
from cardproto.base import Refused
from cardproto.fields import quoted, unknown
from cardproto.games import spec
from cardproto.night import PastNight, Rank
from cardproto.notices import (
    Advice,
    Club,
    Hands,
    HighScore,
    History,
    Ledger,
    Par,
    Recalled,
    Reviewed,
    Scores,
    Stats,
)
from cardproto.requests import (
    Advise,
    AskClub,
    AskHand,
    AskHands,
    AskHistory,
    AskLedger,
    AskPar,
    AskReview,
    AskScores,
    AskStats,
)

HISTORY_PAGE: Final = 20
#: What reading a damaged hand may raise, or the round of a walkover, which has none.
_DAMAGE: Final = (msgspec.ValidationError, LookupError, ValueError, Refused)
NIGHTS_PAGE: Final = 100
#: A season is a quarter of the calendar's year.
SEASON_MONTHS: Final = 3


class Questions:
    def __init__(self, services: Services, outbox: Outbox) -> None:
        self._store = services.store
        self._today = services.today
        self._outbox = outbox
        self._coaching = Coaching(services.coach, services.practice)
        #: A round at each table, and a function that works out its par once and remembers it.
        self._pars = WeakKeyDictionary[Table, tuple[int, Callable[[], int]]]()
        self._hand_lists = WeakKeyDictionary[Table, dict[bool, HandList]]()

    def advise(self, visitor: Visitor, request: Advise) -> None:
        table = visitor.own_table()
        game, play, seq, skills = table.game, table.play, table.seq, table.spec.skills
        seat = table.roll().own_seat(visitor)
        if (skill := skills[-1] if request.skill is None else request.skill) not in skills:
            raise Refused("bad_message", unknown("skill", skill, skills))
        if not allows_advice(game.settings, table.roll()):
            raise Refused("no_advice", "Advice is off at this table.")
        table.pauses.check()
        if seat not in game.movers():
            raise Refused("not_your_turn", "There is nothing for you to decide just now.")
        adviser = play.computers.make(game.settings, play.journal.place, seat, skill)
        visitor.check_slow()
        now_ms = table.pauses.clock.ms
        answer = play.computers.advise(adviser, game, seat, table.roll(), now_ms, visitor.ticket())

        def advise(choice: Choice) -> None:
            action = msgspec.to_builtins(choice.action)
            advice = Advice(seq, skill, action, choice.reason, request.id)
            if choice.understudy:
                advice = replace(advice, skill=choice.understudy, asked=skill)
            visitor.send(advice)

        advise(answer) if isinstance(answer, Choice) else visitor.wait(answer, advise, request.id)
        table.unrank(seat)

    def par(self, visitor: Visitor, request: AskPar) -> None:
        table = visitor.own_table()
        journal, skill = table.play.journal, table.spec.skills[-1]
        if table.game.stage != "over":
            raise Refused("not_now", "Par is known only once the game is over.")
        if table not in self._pars or self._pars[table][0] != journal.round:
            if not (game := table.game.rerun()):
                raise Refused("illegal", "This game has no par.")
            player = table.play.computers.make(game.settings, journal.place, 0, skill)
            self._pars[table] = journal.round, cache(partial(_play_out, game, player))
        _, score = self._pars[table]
        visitor.later(score, lambda par: visitor.send(Par(skill, par, request.id)), request.id)

    def stats(self, visitor: Visitor, request: AskStats) -> Stats:
        table, identity = visitor.own_table(), visitor.identity
        self._outbox.flush()
        results = table.play.results
        career = self._store.career(identity, table.saved.game) if identity else {}
        chart = results.chart(table.play.journal.round - (table.game.stage == "playing"))
        return Stats(results.by_seat(table.roll().holders), career, chart, request.id)

    def history(
        self, visitor: Visitor, request: AskHistory, event: Entering | Running | None
    ) -> None:
        """A table's hands are paged by their rounds, and a tournament's by counting them."""
        table, after = visitor.own_table(), request.after
        self._outbox.flush()
        tournament = None
        if event and (own := self._tournament_hands(visitor, event)):
            tournament = (event.night, event.director) if isinstance(event, Running) else None
            page = own[after : after + HISTORY_PAGE]
            found = [
                (hand.table, played)
                for hand in page
                for played in self._store.rounds_among(hand.table, [hand.round])
            ]
            last, more = after + len(page), len(own) > after + len(page)
        else:
            rounds = self._store.rounds_after(table.id, after, HISTORY_PAGE + 1)
            found = [(table.id, played) for played in rounds[:HISTORY_PAGE]]
            last, more = found[-1][1].round if found else after, len(rounds) > HISTORY_PAGE
        hands = []
        for id, played in found:
            seats = [seat for seat, key in enumerate(played.keys) if key == visitor.key]
            if not played.result.record:
                continue
            if text := exported(id, played, seats, request.format, tournament):
                hands.append(text)
        visitor.send(History(tuple(hands), last, more, request.id))

    def hands(self, visitor: Visitor, request: AskHands, event: Entering | Running | None) -> Hands:
        dealt, lines = self.night(visitor, event), []
        for number in range(len(dealt) - request.skip, 0, -1)[: request.most]:
            with suppress(*_DAMAGE):
                hand = dealt[number - 1]
                played = self._round(hand.table, hand.round)
                lines.append(past_hands.summary(number, played, visitor.key))
        return Hands(tuple(lines), len(dealt), request.id)

    def hand(self, visitor: Visitor, request: AskHand, event: Entering | Running | None) -> None:
        table, number = self._numbered(visitor, request.number, event)
        tables = event.tables if event else [visitor.own_table()]
        faces = {each.name: each.face for table in tables for each in table.roll().holders if each}
        try:
            updates = past_hands.updates(table, self._round(table, number), visitor.key, faces)
        except _DAMAGE:
            raise Refused("damaged", "That hand cannot be read.") from None
        visitor.send(Recalled(msgspec.to_builtins(tuple(updates)), request.id))

    def review(
        self, visitor: Visitor, request: AskReview, event: Entering | Running | None
    ) -> Deferred[Reviewed]:
        if request.hand:
            return self._coaching.taped(visitor, request, request.hand)
        table, number = self._numbered(visitor, request.number, event)
        try:
            record, seat = past_hands.read(self._round(table, number), visitor.key)
        except _DAMAGE:  # Or it is the round of a walkover.
            return succeed(Reviewed(request.number, (), id=request.id))
        return self._coaching.stored(visitor, request, record, seat, (table, number, seat))

    def _numbered(
        self, visitor: Visitor, number: int, event: Entering | Running | None
    ) -> tuple[str, int]:
        night = self.night(visitor, event)
        if not 1 <= number <= len(night):
            raise Refused(
                "not_now", f"There is no hand {number:,} among this night's {len(night):,}."
            )
        return night[number - 1].table, night[number - 1].round

    def night(self, visitor: Visitor, event: Entering | Running | None) -> list[Dealt]:
        """An entrant's own hands at any table of the tournament, and else this table's."""
        table = visitor.own_table()
        if not table.spec.drop_in:
            raise Refused("illegal", "Only poker has hands to look back at.")
        self._outbox.flush()
        if isinstance(event, Running) and event.knows(visitor.key):
            return self._tournament_hands(visitor, event)
        hands = self._hand_list(table, 0, table.play.results.first_round)
        hands.catch_up([table.id])
        return hands.at_table(table.id)

    def _tournament_hands(self, visitor: Visitor, event: Entering | Running) -> list[Dealt]:
        """The visitor's own. While the next tournament takes its entries, those of the last."""
        if isinstance(event, Running):
            night, tables = event.night, event.ids
        elif (latest := self._store.club.latest(event.home.id)) and isinstance(
            director := stored.read(latest[1]), Director
        ):
            night, tables = latest[0], director.ids
        else:
            return []
        hands = self._hand_list(event.home, game_number_of(night), 1)
        hands.catch_up(tables)
        return hands.dealt_to(visitor.key)

    def _hand_list(self, home: Table, game_number: int, first_round: int) -> HandList:
        """Each table keeps two at most: its tournament's, and its own for watchers."""
        kept, kind = self._hand_lists.setdefault(home, {}), bool(game_number)
        if kind not in kept or kept[kind].begins != (game_number, first_round):
            kept[kind] = HandList(self._store, home.id, game_number, first_round)
        return kept[kind]

    def _round(self, table: str, number: int) -> Round:
        (played,) = self._store.rounds_among(table, [number])
        return played

    def ledger(
        self, visitor: Visitor, request: AskLedger, event: Entering | Running | None
    ) -> Ledger:
        self._check_saved()
        ledger = event.ledger() if event else visitor.own_table().play.books.ledger()
        if ledger is None:
            raise Refused("not_now", "There is a ledger only once a game of poker has begun.")
        return replace(ledger, id=request.id)

    def named_ledger(
        self, visitor: Visitor, request: AskLedger, night: str, *, may_follow: bool
    ) -> Ledger:
        """A finished night is the club's. One in play is only for those who could watch it."""
        self._check_saved()
        if (data := self._store.club.night(night)) is None:
            raise Refused("unknown_table", f"There is no night {quoted(night)}.")
        ledger = stored.read(data).ledger(night)
        if not (ledger.over or may_follow):
            raise Refused("table_password_needed", "That night is in play at a locked table.")
        return replace(ledger, id=request.id)

    def _check_saved(self) -> None:
        self._outbox.flush()
        if trouble := self._outbox.trouble:
            raise Refused(trouble.code, trouble.message)

    def club(self, visitor: Visitor, request: AskClub) -> Club:
        self._outbox.flush()
        club, today = self._store.club, date.fromtimestamp(self._today())
        first = datetime(today.year, today.month - (today.month - 1) % SEASON_MONTHS, 1)
        months = month_name[first.month], month_name[first.month + SEASON_MONTHS - 1]
        lately, ever = (
            tuple(
                Rank(*each[1:], each.identity == visitor.identity) for each in club.leaders(since)
            )
            for since in (int(first.timestamp()), 0)
        )
        past = club.past(request.skip, NIGHTS_PAGE + 1)
        nights = tuple(
            PastNight(each.night, str(date.fromtimestamp(each.played)), *each[2:])
            for each in past[:NIGHTS_PAGE]
        )
        season = f"{' to '.join(months)} {first.year}"
        return Club(season, lately, ever, nights, len(past) > NIGHTS_PAGE, request.id)

    def high_scores(self, visitor: Visitor, request: AskScores) -> Scores:
        if not (boards := spec(request.game).boards):
            raise Refused("bad_message", f"There are no high scores for {request.game}.")
        if request.board not in boards:
            raise Refused("bad_message", unknown("board", request.board, boards))
        self._outbox.flush()
        latest, ranked = visitor.latest_game, self._store.scores(request.game, request.board)
        entries = tuple(
            HighScore(name, points, time_ms, str(date.fromtimestamp(ended)), origin == latest)
            for name, points, time_ms, ended, origin in ranked
        )
        return Scores(request.game, request.board, entries, request.id)


def _play_out(game: AnyGame, player: Computer[Any, Any]) -> int:
    now = Now(0, SeededChance(0))
    while game.stage == "playing":
        game.act(0, player.choose(game.view(0), game.legal(0), 0).action, now)
    return game.result().standings[0]
