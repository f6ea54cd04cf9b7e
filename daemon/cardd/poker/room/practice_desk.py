"""The sheets for getting better: progress, drills and the chart of starting hands.

Progress and drills are only ever the asker's own. Until a night is over, its hands count only for
the lineage that was dealt them, since even a mistake's cost tells something of the cards.
"""

from collections.abc import Iterator
from functools import partial
from math import inf

from cardd.poker.practice import charts, drills, progress
from cardd.poker.room.grader import Grader
from cardd.poker.room.reviews import Reviews
from cardd.poker.room.slow_answers import SlowAnswers
from cardd.poker.tournament.organiser import Tournaments
from cardd.poker.tournament.running import RunningTournament
from cardd.room.addon import RoomParts
from cardd.room.sheets.situation import SheetMaker, Situation, Slow
from cardd.room.visitor import Visitor
from cardd.store.club import game_number_of
from cardd.store.grades import KeptMistake, OwnHand
from cardproto.games.poker import Settings
from cardproto.review import Verdict
from cardproto.sheets import Report
from cardscene import dates
from cardscene.poker.chart_request import ChartRequest
from cardscene.poker.sheets import drills as drill_sheets
from cardscene.poker.sheets import practice, starting_hands
from cardscene.poker.sheets import progress as progress_sheet
from cardscene.poker.sheets.drills import Question, Turn
from cardscene.poker.sheets.starting_hands import StartingHands


class PracticeDesk:
    def __init__(self, room: RoomParts, tournaments: Tournaments, reviews: Reviews) -> None:
        self._room, self._store, self._tournaments = room, room.services.store, tournaments
        self._grader = Grader(room, reviews)
        self._charts = SlowAnswers[StartingHands](room.services.coach)
        self._questions = SlowAnswers[Question](room.services.coach)
        self._verdicts = SlowAnswers[Verdict](room.services.coach)

    def sheets(self) -> dict[str, SheetMaker]:
        return {
            "practice": lambda asked: practice.menu(),
            "progress": self._progress,
            "drills": self._drills,
            "starting_hands": self._chart,
        }

    def stop(self) -> None:
        self._grader.stop()

    def _progress(self, asked: Situation) -> Report | Slow:
        if asked.visitor.screen:
            return practice.for_a_shared_screen(progress_sheet.TITLE)
        hands = self._own_hands(asked.visitor)
        coming = self._grader.want(asked.visitor.key, hands)
        mistakes = self._store.grades.mistakes_in(hands)

        def make() -> Report:
            standing = progress.standing(hands, mistakes)
            return progress_sheet.report(standing, len(hands), coming, asked.about)

        return Slow(make)

    def _drills(self, asked: Situation) -> Report:
        """With no drill of theirs named, it shows how they stand and offers the next."""
        visitor, turn = asked.visitor, Turn.named(asked.about)
        if visitor.screen:
            return practice.for_a_shared_screen(drill_sheets.TITLE)
        self._room.outbox.flush()
        kept = self._store.grades.mistake(turn.drill) if turn else None
        is_own = kept and self._visible_to(visitor, [kept.hand])
        if turn and kept and is_own and (sheet := self._drill(visitor, kept, turn)):
            return sheet
        hands = self._own_hands(visitor)
        coming = self._grader.want(visitor.key, hands)
        mistakes = self._store.grades.mistakes_in(hands)
        first = next(self._turns(mistakes), None)
        return drill_sheets.overview(drills.pile(mistakes, self._now), first, len(hands), coming)

    @property
    def _now(self) -> int:
        return int(self._room.services.today())

    def _turns(self, mistakes: list[KeptMistake]) -> Iterator[Turn]:
        return (Turn(each.id, each.practice.tries) for each in drills.due(mistakes, self._now))

    def _drill(self, visitor: Visitor, kept: KeptMistake, turn: Turn) -> Report | None:
        """None if its hand is no longer stored."""
        hand, move = kept.hand, kept.mistake.move
        played = next(self._store.rounds_among(hand.table, [hand.round]), None)
        if played is None:
            return None
        spot = *hand[:4], move
        work = partial(drills.question, played, hand.person, move)
        question = self._questions.get(visitor, spot, spot, work)
        if not isinstance(question, Question):
            return practice.awaited(drill_sheets.TITLE, question)
        if turn.answer is None or turn.answer >= len(question.choices):
            day = dates.in_words(str(progress.day_of(hand.ended)))
            return drill_sheets.question(question, turn, day)
        judge = partial(drills.judged, played, hand.person, move, question.choices[turn.answer])
        verdict = self._verdicts.get(visitor, (spot, turn.answer), spot, judge)
        if not isinstance(verdict, Verdict):
            return practice.awaited(drill_sheets.TITLE, verdict)
        standing = kept.practice
        # The answer may be asked for again, and must count only once.
        if turn.tries == standing.tries:
            standing = drills.after(standing, verdict.grade == "good", self._now)
            self._store.grades.put_practice(kept.id, standing)
        following = next(
            self._turns(self._store.grades.mistakes_in(self._own_hands(visitor))), None
        )
        return drill_sheets.answer(question, verdict, drills.is_learnt(standing), following)

    def _chart(self, asked: Situation) -> Report:
        """It begins with the table's game and size, and never follows the hand in play."""
        table, usual = asked.visitor.table, ChartRequest()
        if table and isinstance(settings := table.game.settings, Settings):
            usual = ChartRequest.for_table(
                settings.variant, sum(map(bool, table.presence().holders))
            )
        wanted = ChartRequest.read(asked.about, usual)
        found = self._charts.get(asked.visitor, wanted, wanted[:3], partial(charts.chart, wanted))
        return starting_hands.report(wanted, found)

    def _own_hands(self, visitor: Visitor) -> list[OwnHand]:
        self._room.outbox.flush()
        return self._visible_to(visitor, self._store.grades.latest_hands(visitor.all_keys))

    def _visible_to(self, visitor: Visitor, hands: list[OwnHand]) -> list[OwnHand]:
        keys, in_play = visitor.all_keys if visitor.person else [], self._games_in_play()
        return [
            hand
            for hand in hands
            if hand.person in keys
            if hand.lineage == visitor.lineage or hand.game_number < in_play.get(hand.table, inf)
        ]

    def _games_in_play(self) -> dict[str, int]:
        """By table, the number of the game with which its unfinished night began."""
        games = dict[str, int]()
        for table in self._room.tables:
            event = self._tournaments.of(table)
            if isinstance(event, RunningTournament):
                if not event.director.over:
                    games |= dict.fromkeys(event.ids, 0)
                    games[event.home.id] = game_number_of(event.night)
            elif table.game.under_way:
                games[table.id] = table.saved.game_number
        return games
