"""The questions that any game may be asked: advice, par, statistics and high scores.

Most methods return the notice that answers their question. The room sends it as it is to a client
that asked that question, and makes a sheet of it for one that asked for the sheet.
"""

from collections.abc import Callable
from datetime import date
from typing import Any

import msgspec
from msgspec.structs import replace

from cardd.games.computer import Choice
from cardd.room.outbox import Outbox
from cardd.room.visitor import Visitor
from cardd.store.wins import GamesWon, evening_began
from cardd.table.services import Services
from cardproto.base import Refused
from cardproto.fields import unknown
from cardproto.games import hosted_spec
from cardproto.notices import (
    Advice,
    HighScore,
    Par,
    Scores,
    Stats,
)
from cardproto.requests import (
    Advise,
    AskPar,
    AskScores,
    AskStats,
    Request,
)
from cardscene import scene_of, wire
from cardscene.kit.club import ByGame, Winner, Wins
from cardscene.sheets import scores, statistics


class Questions:
    def __init__(self, services: Services, outbox: Outbox) -> None:
        self._store = services.store
        self._today = services.today
        self._outbox = outbox

    def answerers(self) -> dict[type[Request], Callable[[Visitor, Any], None]]:
        return {AskPar: self.par, AskStats: self._send_stats, AskScores: self._send_scores}

    def _send_stats(self, visitor: Visitor, request: AskStats) -> None:
        found, table = self.stats(visitor, request), visitor.own_table()
        visitor.answer(found, lambda: statistics.report(table.update_for(visitor), found))

    def _send_scores(self, visitor: Visitor, request: AskScores) -> None:
        found = self.high_scores(visitor, request)
        visitor.answer(found, lambda: scores.report(found))

    def advise(self, visitor: Visitor, request: Advise) -> None:
        table = visitor.own_table()
        seq, skills = table.seq, table.spec.skills
        skill = skills[-1] if request.skill is None else request.skill
        if skill not in skills:
            raise Refused("bad_message", unknown("skill", skill, skills))

        def send(choice: Choice) -> None:
            action = msgspec.to_builtins(choice.action)
            advice = Advice(seq, skill, action, choice.reason, request.id, wins=choice.wins)
            if choice.understudy:
                advice = replace(advice, skill=choice.understudy, asked=skill)
            _send_in_words(visitor, advice)

        visitor.check_slow()
        answer = table.advise(visitor, skill, visitor.ticket())
        if isinstance(answer, Choice):
            send(answer)
        else:
            visitor.wait(answer, send, request.id)

    def par(self, visitor: Visitor, request: AskPar) -> None:
        table = visitor.own_table()
        skill = table.spec.skills[-1]
        visitor.later(
            table.par(skill),
            lambda par: _send_in_words(visitor, Par(skill, par, request.id)),
            request.id,
        )

    def stats(self, visitor: Visitor, request: AskStats) -> Stats:
        table = visitor.own_table()
        self._outbox.flush()  # The store is read as committed, and a round may just have ended.
        career = self._store.career(visitor.key, table.game_name) if visitor.person else {}
        tallies, chart = table.statistics()
        return Stats(tallies, career, chart, request.id)

    def wins(self, visitor: Visitor) -> Wins:
        """Who has won how many games among friends."""
        self._outbox.flush()
        book = self._store.wins
        tonight = book.since(evening_began(self._today()))
        return Wins(_by_game(tonight, visitor.key), _by_game(book.ever(), visitor.key))

    def high_scores(self, visitor: Visitor, request: AskScores) -> Scores:
        if not (boards := hosted_spec(request.game).boards):
            raise Refused("bad_message", f"There are no high scores for {request.game}.")
        if request.board not in boards:
            raise Refused("bad_message", unknown("board", request.board, boards))
        self._outbox.flush()
        latest = visitor.latest_score_id
        ranked = self._store.scores.board(request.game, request.board)
        entries = tuple(
            HighScore(name, points, time_ms, str(date.fromtimestamp(ended)), origin == latest)
            for name, points, time_ms, ended, origin in ranked
        )
        return Scores(request.game, request.board, entries, request.id)


def _send_in_words(visitor: Visitor, notice: Advice | Par) -> None:
    """It may have taken so long that its asker has left the table, and then it has no scene."""
    if table := visitor.table:
        visitor.answer(notice, lambda: wire.answer(scene_of(table.update_for(visitor)), notice))
    else:
        visitor.send(notice)


def _by_game(results: list[GamesWon], reader: str) -> ByGame:
    found: dict[str, list[Winner]] = {}
    for game, key, name, face, won, played, beaten in results:
        winner = Winner(key, name, won, played, beaten, yours=key == reader, face=face)
        found.setdefault(game, []).append(winner)
    return found
