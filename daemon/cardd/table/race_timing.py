"""The timing of a real-time game, in which any player may move at any time.

A move is not played as it arrives. It goes to the referee, which holds it until no earlier move can
still be on its way. The table then takes the moves from `release`, in the order they were made.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import Any

from cardd.games.game import AnyGame
from cardd.games.real_time_game import RealTimeGame
from cardd.table.attendance import Presence
from cardd.table.effects import Attempt, Effects
from cardd.table.race.lag import Lag
from cardd.table.race.referee import Referee, Stamped
from cardd.table.timing import Timing
from cardproto.base import Refused
from cardproto.requests import Act


class Race(Timing):
    def __init__(self, game: RealTimeGame[Any, Any, Any]) -> None:
        self._referee = Referee[Attempt](game.settings.seats, game.lag_limit_ms)
        self._movers: Sequence[int] = ()
        self._released: Stamped[Attempt] | None = None

    def follow(self, movers: Sequence[int], moved: Sequence[int], seq: int, now_ms: float) -> None:
        self._movers = movers

    def published(self, game: AnyGame, presence: Presence, seq: int, now_ms: float) -> None:
        lags = {seat: member.lag for member, seat in presence.places.items()}
        for member, seat in presence.places.items():
            if seat is not None and not self.is_timing_link(member.lag):
                member.race_begins()
        self._referee.lags = [lags.get(seat) for seat in range(len(presence.holders))]
        self._referee.sent(seq, now_ms)

    def turns(self, seq: int) -> Mapping[int, int]:
        return {seat: seq for seat in self._movers if not self._referee.waiting(seat)}

    def submit(self, attempt: Attempt, now_ms: float, act: Act | None = None) -> Iterator[Attempt]:
        seq, after_ms = (act.seq, act.after_ms) if act else (None, None)
        self._referee.submit(attempt.seat, attempt, now_ms, seq, after_ms)
        yield from ()

    @property
    def due_ms(self) -> float:
        due_ms = self._referee.due_ms
        return inf if due_ms is None else due_ms

    def release(self, now_ms: float) -> Attempt:
        self._released = stamped = next(self._referee.release())
        return stamped.move._replace(held_ms=max(0, round(now_ms - stamped.stamp_ms)))

    def judged(self, attempt: Attempt, game: AnyGame, refusal: Refused | None) -> Effects:
        assert self._released and isinstance(game, RealTimeGame)
        place = attempt.action and game.place(attempt.action)
        if refusal is None:
            self._referee.took(self._released, place)
            return
        if attempt.acted:
            attempt.acted.member.refuse_raced_move(refusal, attempt.acted.tag)
        if refusal.code == "beaten" and (raced := self._referee.lost(self._released, place)):
            yield raced

    def has_move_before(self, until_ms: float) -> bool:
        return self._referee.has_move_before(until_ms)

    def call_off(self, why: Refused) -> None:
        for stamped in self._referee.release():
            if acted := stamped.move.acted:
                acted.member.refuse(why, acted.tag)

    def is_timing_link(self, lag: Lag) -> bool:
        return lag in self._referee.lags

    def round_trips_ms(self) -> tuple[int | None, ...]:
        return tuple(lag.rtt_ms if lag else None for lag in self._referee.lags)
