"""Questions, which change no game: advice, par, statistics, hand histories and high scores."""

from __future__ import annotations

from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any, Final

import msgspec
from twisted.internet.defer import Deferred

from cardd.ai.computer import Computer
from cardd.games.chance import SeededChance
from cardd.games.game import AnyGame, Now
from cardd.phh.writing import document
from cardd.tables.house import House
from cardproto.base import Refused
from cardproto.fields import unknown
from cardproto.games import spec
from cardproto.notices import Advice, HighScore, History, Par, Scores, Stats
from cardproto.requests import Advise, AskHistory, AskPar, AskScores, AskStats

if TYPE_CHECKING:
    from cardd.tables.table import Table
    from cardd.tables.visitor import Visitor

CHART_ROWS: Final = 200
HISTORY_PAGE: Final = 20

Chart = tuple[tuple[int, tuple[int, ...]], ...]


class Queries:
    def __init__(self, table: Table) -> None:
        self._table = table
        #: Each is kept with the rounds that it was worked out for.
        self._par: tuple[int, Deferred[int]] | None = None
        self._chart: tuple[int, int, Chart] | None = None

    def advise(self, visitor: Visitor, request: Advise) -> bool:
        table, seat, seq = self._table, visitor.own_seat(), self._table.seq
        skill = table.spec.skills[-1] if request.skill is None else request.skill
        if skill not in table.spec.skills:
            raise Refused("bad_message", unknown("skill", skill, table.spec.skills))
        if not table.allows_advice:
            raise Refused("no_advice", "Advice is off at this table.")
        table.pauses.check()
        if seat not in table.turns.began_ms:
            raise Refused("not_your_turn", "There is nothing for you to decide just now.")
        adviser = table.computers.make(seat, skill, "normal")
        view, legal, now_ms = table.game.view(seat), table.game.legal(seat), int(table.clock.ms)

        def advice() -> Advice:
            choice = adviser.choose(view, legal, now_ms)
            return Advice(seq, skill, msgspec.to_builtins(choice.action), choice.reason, request.id)

        if adviser.slow:
            visitor.later(advice, visitor.send, request.id)
        else:
            visitor.send(advice())
        if table.seating[seat].ranked:
            table.seating[seat].ranked = False
            table.save()
        return visitor.credit.advice(seq)

    def par(self, visitor: Visitor, request: AskPar) -> None:
        table, number, skill = self._table, self._table.journal.round, self._table.spec.skills[-1]
        if table.game.stage != "over":
            raise Refused("not_now", "Par is known only once the game is over.")
        if not self._par or self._par[0] != number:
            if not (game := table.game.rerun()):
                raise Refused("illegal", "This game has no par.")
            player = table.computers.make(0, skill, "normal", game.settings)
            self._par = number, table.house.offload(partial(_play_out, game, player))
        visitor.wait(self._par[1], lambda s: visitor.send(Par(skill, s, request.id)), request.id)

    def stats(self, visitor: Visitor, request: AskStats) -> None:
        table, house = self._table, self._table.house
        house.outbox.flush()
        seats = tuple(holder.tally if holder else {} for holder in table.sheet.seats)
        career = house.store.career(visitor.identity, table.sheet.game) if visitor.identity else {}
        first, last = table.sheet.first_round, table.journal.round - (table.game.stage == "playing")
        if not self._chart or self._chart[:2] != (first, last):
            self._chart = first, last, self._draw_chart(first, last)
        visitor.send(Stats(seats, career, self._chart[2], request.id))

    def history(self, visitor: Visitor, request: AskHistory) -> None:
        table, house = self._table, self._table.house
        house.outbox.flush()
        rounds = list(house.store.rounds_after(table.id, request.after, HISTORY_PAGE + 1))
        hands, last = [], request.after
        for played in rounds[:HISTORY_PAGE]:
            own = [seat for seat, key in enumerate(played.keys) if key == visitor.key]
            record, last = played.result.record, played.round
            if record:
                hands.append(document(record, played.names, own))
        visitor.send(History(tuple(hands), last, len(rounds) > HISTORY_PAGE, request.id))

    def _draw_chart(self, first: int, last: int) -> Chart:
        step = (last - first) // CHART_ROWS + 1
        numbers = range(last, first - 1, -max(1, step))
        rounds = self._table.house.store.rounds_among(self._table.id, numbers)
        return tuple((played.round - first + 1, played.result.standings) for played in rounds)


def high_scores(house: House, visitor: Visitor, request: AskScores) -> None:
    if not (boards := spec(request.game).boards):
        raise Refused("bad_message", f"There are no high scores for {request.game}.")
    if request.board not in boards:
        raise Refused("bad_message", unknown("board", request.board, boards))
    house.outbox.flush()
    entries = tuple(
        HighScore(
            name, points, time_ms, str(date.fromtimestamp(ended)), origin == visitor.latest_game
        )
        for name, points, time_ms, ended, origin in house.store.scores(request.game, request.board)
    )
    visitor.send(Scores(request.game, request.board, entries, request.id))


def _play_out(game: AnyGame, player: Computer[Any, Any]) -> int:
    now = Now(0, SeededChance(0))
    while game.stage == "playing":
        game.act(0, player.choose(game.view(0), game.legal(0), 0).action, now)
    return game.result().standings[0]
