"""The seats that the built-in AI plays: who they are, and when they move."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import inf
from random import Random
from typing import TYPE_CHECKING, Any, Final

from twisted.python.failure import Failure

from cardd import ai
from cardd.ai.computer import Choice, Computer
from cardd.tables.house import log_fault
from cardd.tables.journal import Move
from cardd.tables.seating import Holder, numbered
from cardproto.base import Action, Refused
from cardproto.requests import Opponent, Style, Voice
from cardproto.settings import Settings
from cardproto.text import tidy

if TYPE_CHECKING:
    from cardd.tables.table import Table

NAMES: Final[dict[Voice, tuple[str, ...]]] = {
    "female": (
        *("Alma", "Bette", "Carmen", "Dolly", "Edith", "Flo", "Greta", "Hattie", "Imani", "June"),
        *("Kitty", "Lola", "Mabel", "Nadia", "Opal", "Priya", "Rosa", "Stella", "Vera", "Yuki"),
    ),
    "male": (
        *("Amos", "Bruno", "Clyde", "Diego", "Earl", "Felix", "Gus", "Hank", "Ivan", "Jasper"),
        *("Kenji", "Leo", "Milo", "Ned", "Omar", "Percy", "Ravi", "Silas", "Tariq", "Virgil"),
    ),
}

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
    #: Which turn, or in a real-time game which update, it answers.
    turn: int
    due_ms: float
    action: Action | None = None


class Computers:
    def __init__(self, table: Table) -> None:
        self._table = table
        seed = table.settings.seed
        self._seed = table.house.luck.below(2**53) if seed is None else seed
        self._rng = Random(f"seats {self._seed}")
        self._players: dict[int, Computer[Any, Any]] = {}
        self._plans: dict[int, _Plan] = {}
        self._rested_ms: dict[int, float] = {}

    # Who they are

    def draw(self, seat: int) -> Holder:
        table, rng = self._table, self._rng
        wish = table.sheet.wishes.get(seat, Opponent())
        voice: Voice = rng.choice(list(NAMES)) if wish.voice is None else wish.voice
        taken = {holder.name.casefold() for s, holder in table.seating.holders() if s != seat}
        wished = {tidy(other.name).casefold() for other in table.sheet.wishes.values()}
        names = [name for name in NAMES[voice] if name.casefold() not in taken | wished]
        name = numbered(tidy(wish.name) or rng.choice(names), taken.__contains__)
        skill = wish.skill or table.settings.skill
        if secret := skill == "random":
            skill = rng.choice(table.spec.skills[:3])
        return Holder(name, "ai", voice=voice, skill=skill, secret=secret, style=wish.style)

    def fill(self, *, afresh: bool = False) -> None:
        """Takes the empty seats. `afresh` also draws new players for the seats that AI has."""
        seating = self._table.seating
        for seat in seating.empty() + (seating.computers() if afresh else []):
            self._table.sheet.seats[seat] = self.draw(seat)
            self.unseat(seat)
        self._table.note()

    def yield_name(self, name: str) -> None:
        """A person has sat down under this name, so no computer may go by it."""
        seating = self._table.seating
        taken = {holder.name.casefold() for _, holder in seating.holders()}
        for seat in seating.computers():
            if seating[seat].name.casefold() == name.casefold():
                seating[seat].name = numbered(name, taken.__contains__)

    def make(
        self, seat: int, skill: str, style: Style, settings: Settings | None = None
    ) -> Computer[Any, Any]:
        """Its luck is its own, so that asking for advice changes nothing in a seeded game."""
        table = self._table
        rng = Random(f"{self._seed} {table.journal.round} {len(table.journal.lines)} {seat}")
        return ai.computer(
            table.sheet.game, settings or table.open_settings, seat, skill, style, rng
        )

    def unseat(self, seat: int) -> None:
        self._players.pop(seat, None)
        self._plans.pop(seat, None)
        for player in self._players.values():
            self._safely(partial(player.forget, seat))

    def reset(self) -> None:
        self._players.clear()
        self._plans.clear()

    def review(self) -> None:
        """Lets each learn from the round that has ended."""
        for seat, player in self._players.items():
            self._safely(partial(player.review, self._table.game.view(seat)))

    # When they move

    def consider(self) -> None:
        """Sets every computer that may move thinking, unless it already is."""
        table, before = self._table, self._plans
        self._plans = {}
        for seat in table.turns.began_ms:
            if table.seating[seat].key or table.races.waiting(seat):
                continue
            turn = table.seq if table.spec.real_time else table.turns.since[seat]
            if (plan := before.get(seat)) and plan.turn == turn:
                self._plans[seat] = plan
            elif not table.pauses.halt:
                self._think(seat, turn)

    def rest(self, seat: int) -> None:
        self._rested_ms[seat] = self._table.clock.ms + REST_MS

    @property
    def due_ms(self) -> float:
        if not self._plans:
            return inf
        return min((plan.due_ms for plan in self._plans.values() if plan.action), default=inf)

    def move(self) -> None:
        table = self._table
        _, seat = min((plan.due_ms, seat) for seat, plan in self._plans.items() if plan.action)
        action = self._plans.pop(seat).action
        assert action is not None
        if table.spec.real_time:
            table.races.enter(seat, action)
            return
        try:
            table.feed(Move(seat, action))
        except Refused as refusal:
            log_fault(f"table {table.id}, an illegal move by AI", refusal)
            table.feed(Move(seat, table.game.default(seat)))
        table.show()

    def _think(self, seat: int, turn: int) -> None:
        table, holder, now_ms = self._table, self._table.seating[seat], self._table.clock.ms
        plan = self._plans[seat] = _Plan(turn, now_ms + self._delay_ms())
        view, legal = table.game.view(seat), table.game.legal(seat)

        def decide(answer: Choice | Failure) -> None:
            if self._plans.get(seat) is not plan:
                return
            if isinstance(answer, Failure):
                log_fault(f"table {table.id}, AI", answer.value)
                answer = Choice(table.game.default(seat), at_ms=int(now_ms) + THINK_MS[1])
            plan.action = answer.action
            if table.spec.real_time and answer.at_ms is not None:
                plan.due_ms = max(answer.at_ms, self._rested_ms.get(seat, 0))

        try:
            if seat not in self._players:
                self._players[seat] = self.make(seat, holder.skill, holder.style)
            choose = partial(self._players[seat].choose, view, legal, int(now_ms))
            if self._players[seat].slow:
                thought = table.house.offload(choose)
                thought.addBoth(lambda answer: table.attend(partial(decide, answer)))
            else:
                decide(choose())
        except Exception as error:
            decide(Failure(error))  # type: ignore[no-untyped-call]

    def _delay_ms(self) -> float:
        table = self._table
        delay_ms = table.settings.paced(self._rng.randint(*THINK_MS))
        if not (waiting := table.dealer.in_play()):
            return max(delay_ms, LEAST_WATCHED_MS)
        return delay_ms if any(map(table.game.live, waiting)) else delay_ms * HURRY

    def _safely(self, step: Callable[[], None]) -> None:
        try:
            step()
        except Exception as error:
            log_fault(f"table {self._table.id}, AI", error)
