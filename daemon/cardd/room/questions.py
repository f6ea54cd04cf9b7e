"""Questions, which change no game: advice, par, statistics, hand histories and high scores."""

from datetime import date
from functools import partial
from typing import Any, Final
from weakref import WeakKeyDictionary

import msgspec
from twisted.internet.defer import Deferred

from cardd.ai.computer import Computer
from cardd.games.chance import SeededChance
from cardd.games.game import AnyGame, Now
from cardd.phh.exporting import exported
from cardd.room.outbox import Outbox
from cardd.room.visitor import Visitor
from cardd.table.publisher import allows_advice
from cardd.table.services import Services
from cardd.table.table import Table
from cardproto.base import Refused
from cardproto.fields import unknown
from cardproto.games import spec
from cardproto.notices import Advice, HighScore, History, Par, Scores, Stats
from cardproto.requests import Advise, AskHistory, AskPar, AskScores, AskStats

HISTORY_PAGE: Final = 20


class Questions:
    def __init__(self, services: Services, outbox: Outbox) -> None:
        self._store = services.store
        self._offload = services.offload
        self._outbox = outbox
        #: With the round that it was worked out for.
        self._pars = WeakKeyDictionary[Table, tuple[int, Deferred[int]]]()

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
        view, legal, now_ms = game.view(seat), game.legal(seat), int(table.pauses.clock.ms)

        def advice() -> Advice:
            choice = adviser.choose(view, legal, now_ms)
            return Advice(seq, skill, msgspec.to_builtins(choice.action), choice.reason, request.id)

        if adviser.slow:
            visitor.later(advice, visitor.send, request.id)
        else:
            visitor.send(advice())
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
            self._pars[table] = journal.round, self._offload(partial(_play_out, game, player))
        _, score = self._pars[table]
        visitor.wait(score, lambda par: visitor.send(Par(skill, par, request.id)), request.id)

    def stats(self, visitor: Visitor, request: AskStats) -> None:
        table, identity = visitor.own_table(), visitor.identity
        self._outbox.flush()
        results = table.play.results
        career = self._store.career(identity, table.saved.game) if identity else {}
        chart = results.chart(table.play.journal.round - (table.game.stage == "playing"))
        visitor.send(Stats(results.by_seat(table.roll().holders), career, chart, request.id))

    def history(self, visitor: Visitor, request: AskHistory) -> None:
        table = visitor.own_table()
        self._outbox.flush()
        rounds = self._store.rounds_after(table.id, request.after, HISTORY_PAGE + 1)
        hands, last = [], request.after
        for played in rounds[:HISTORY_PAGE]:
            own = [seat for seat, key in enumerate(played.keys) if key == visitor.key]
            record, last = played.result.record, played.round
            if record and (text := exported(table.id, played, own, request.format)):
                hands.append(text)
        visitor.send(History(tuple(hands), last, len(rounds) > HISTORY_PAGE, request.id))

    def high_scores(self, visitor: Visitor, request: AskScores) -> None:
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
        visitor.send(Scores(request.game, request.board, entries, request.id))


def _play_out(game: AnyGame, player: Computer[Any, Any]) -> int:
    now = Now(0, SeededChance(0))
    while game.stage == "playing":
        game.act(0, player.choose(game.view(0), game.legal(0), 0).action, now)
    return game.result().standings[0]
