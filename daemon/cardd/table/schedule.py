"""What a table does next by itself, and the one alarm that wakes it.

After every input the schedule asks what falls due first: a turn running out, a computer's move,
the next deal or the end of a pause. It keeps only that one task. When the alarm rings, the task
goes through the table like any other input, and so the schedule is set again.
"""

from collections.abc import Callable, Iterable
from math import inf
from typing import Final

from cardd.clocks import Alarm, Clock
from cardd.table.effects import Effect, News, Signal
from cardd.table.pauses import Pauses
from cardd.table.play import Play, Task

#: The most things that a table does by itself in one reactor turn.
TASKS_A_TURN: Final = 8


class Schedule:
    def __init__(
        self, clock: Clock, pauses: Pauses, take: Callable[[Iterable[Effect]], None]
    ) -> None:
        self._seconds, self._pauses, self._take = clock.seconds, pauses, take
        self._alarm = Alarm(clock, self._ring)
        self._stopped = False
        #: When the next task is due, in real time, and the task.
        self._next: tuple[float, Task] = inf, _nothing

    def set(self, play: Play, *, publish_soon: bool) -> None:
        if publish_soon:
            self._next = 0, _publish
        elif self._pauses.halt:
            self._next = self._pauses.resume_s, _review_pause
        else:
            due_ms, task = play.next_task()
            self._next = self._pauses.clock.real_s(due_ms), task
        self._alarm.by(self._next[0])

    def wake(self) -> None:
        """Has the table look again at what is due, as when a computer has finished thinking."""
        self._next = 0, _nothing
        self._alarm.within(0)

    def stop(self) -> None:
        self._stopped = True
        self._alarm.cancel()

    def _ring(self) -> None:
        for _ in range(TASKS_A_TURN):
            at_s, task = self._next
            if self._stopped or at_s > self._seconds():
                break
            self._take(task(self._pauses.clock.ms))
        self._alarm.cancel()
        if not self._stopped:
            self._alarm.by(self._next[0])


def _nothing(now_ms: float) -> list[Effect]:
    return []


def _publish(now_ms: float) -> list[Effect]:
    return [News([])]


def _review_pause(now_ms: float) -> list[Effect]:
    return [Signal.CHANGED]
