"""The built-in AI's players at one table: what they have learnt, and when they move."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from math import inf
from random import Random
from typing import Any, Final

from msgspec.structs import replace
from twisted.internet.defer import Deferred

from cardd import ai
from cardd.ai.computer import Choice, Computer, Prizes
from cardd.faults import log_fault
from cardd.games.game import AnyGame
from cardd.table.attendance import Roll
from cardd.table.distant import Distant
from cardd.table.effects import Attempt
from cardd.table.journal import Journal
from cardd.table.services import Services
from cardproto.base import Action
from cardproto.requests import Style
from cardproto.settings import Settings

#: At normal pace.
THINK_MS: Final = (700, 1100)
#: Shortens it while people only wait for the round to end.
HURRY: Final = 0.4
#: With nobody to wait for, even `instant` must leave the reactor and the watchers some air.
LEAST_WATCHED_MS: Final = 2
#: The rest after a refused move in a real-time game, so that a faulty player cannot spin.
REST_MS: Final = 20


@dataclass(slots=True)
class _Plan:
    #: Which turn it answers.
    turn: int
    #: Not before it has been thought out.
    due_ms: float = inf
    action: Action | None = None


class Computers:
    def __init__(self, game: str, seed: int, services: Services, wake: Callable[[], None]) -> None:
        """`wake` is called when slow thought has ended, and so `due_ms` has changed."""
        self._game = game
        self._seed = seed
        self._offload, self._think = services.offload, services.think
        self._wake = wake
        self._rng = Random(f"delays {seed}")
        self._players: dict[int, Computer[Any, Any] | Distant] = {}
        self._plans: dict[int, _Plan] = {}
        self._rested_ms: dict[int, float] = {}

    def make(
        self, settings: Settings, place: str, seat: int, skill: str, style: Style = "normal"
    ) -> Computer[Any, Any]:
        """Its luck is its own, so that asking for advice changes nothing in a seeded game."""
        rng = Random(f"{self._seed if settings.seed is None else settings.seed} {place} {seat}")
        return ai.computer(self._game, replace(settings, seed=None), seat, skill, style, rng)

    def ask(
        self,
        player: Computer[Any, Any] | Distant,
        game: AnyGame,
        seat: int,
        roll: Roll,
        now_ms: float,
    ) -> Choice | Deferred[Choice]:
        """A quick player answers at once."""
        asked = game.view(seat), game.legal(seat), int(now_ms)
        if isinstance(player := self._placed(player), Distant):
            event = roll.floor and roll.floor.tournament
            return player.choose(
                *asked, Prizes(event.prizes, event.left, event.average) if event else None
            )
        return (
            self._offload(partial(player.choose, *asked)) if player.slow else player.choose(*asked)
        )

    def _placed(self, player: Computer[Any, Any] | Distant) -> Computer[Any, Any] | Distant:
        if isinstance(player, Computer) and player.deep:
            return Distant(player, self._seed, self._think, self._offload)
        return player

    def reseat(self, seat: int) -> None:
        self._players.pop(seat, None)
        self._plans.pop(seat, None)
        for player in self._players.values():
            _safely(partial(player.forget, seat))

    def reset(self) -> None:
        self._players.clear()
        self._plans.clear()

    def review(self, game: AnyGame) -> None:
        """Lets each learn from the round that has ended."""
        for seat, player in self._players.items():
            _safely(partial(player.review, game.view(seat)))

    def keep(self, turns: Mapping[int, int]) -> list[int]:
        """Drops the plans that answer none of these turns, and returns the seats that lack one."""
        if self._plans:
            self._plans = {n: plan for n, plan in self._plans.items() if plan.turn == turns.get(n)}
        return [seat for seat in turns if seat not in self._plans]

    def think(
        self, seat: int, roll: Roll, turn: int, journal: Journal, now_ms: float, delay_ms: float
    ) -> None:
        game, holder = journal.game, roll.holders[seat]
        assert holder
        plan = self._plans[seat] = _Plan(turn)

        def decide(choice: Choice) -> None:
            plan.action, plan.due_ms = choice.action, now_ms + delay_ms
            if choice.at_ms is not None:
                plan.due_ms = max(choice.at_ms, self._rested_ms.get(seat, 0))

        def fail(error: BaseException) -> None:
            log_fault("a computer player", error)
            plan.due_ms = now_ms + THINK_MS[1]

        try:
            if seat not in self._players:
                made = self.make(game.settings, journal.place, seat, holder.skill, holder.style)
                self._players[seat] = self._placed(made)
            answer = self.ask(self._players[seat], game, seat, roll, now_ms)
            if isinstance(answer, Choice):
                decide(answer)
            else:
                answer.addCallbacks(decide, lambda why: fail(why.value))
                answer.addCallback(lambda _: self._wake())
        except Exception as error:
            fail(error)

    def delay_ms(self, game: AnyGame, people: list[int]) -> float:
        """How long to seem to think, with those people in the game."""
        delay_ms: float = game.settings.paced(self._rng.randint(*THINK_MS))
        if not people:
            return max(delay_ms, LEAST_WATCHED_MS)
        return delay_ms if any(map(game.live, people)) else delay_ms * HURRY

    def rest(self, seat: int, now_ms: float) -> None:
        self._rested_ms[seat] = now_ms + REST_MS

    @property
    def due_ms(self) -> float:
        return min([plan.due_ms for plan in self._plans.values()]) if self._plans else inf

    def move(self) -> Attempt:
        _, seat = min((plan.due_ms, seat) for seat, plan in self._plans.items())
        return Attempt(seat, self._plans.pop(seat).action)


def _safely(step: Callable[[], None]) -> None:
    try:
        step()
    except Exception as error:
        log_fault("a computer player", error)
