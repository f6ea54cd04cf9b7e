"""Slow work that clients ask for and that runs in a thread: hints, par and table passwords.

The daemon has two threads for slow work. Errands run one at a time, so the other thread is always
left for computer players and for letting people in.
"""

from collections.abc import Callable
from typing import Any, Final

from twisted.internet.defer import Deferred

from cardd.clocks import Offload, Ticket
from cardd.workers.job_queue import Job, JobQueue

MOST_WAITING: Final = 1000


class Errands:
    def __init__(self, offload: Offload) -> None:
        self._offload = offload
        self._waiting = JobQueue[Callable[[], Any]](MOST_WAITING)
        self._busy = False

    def run(self, ticket: Ticket, work: Callable[[], Any]) -> Deferred[Any]:
        job = Job(ticket, work)
        self._waiting.add(job)
        if not self._busy:
            self._begin_next()
        return job.outcome

    def _begin_next(self) -> None:
        job = self._waiting.take()
        self._busy = job is not None
        if job:
            self._offload(job.work).addBoth(self._finished, job)

    def _finished(self, result: object, job: Job[Any]) -> None:
        """A result that is a `Failure` reaches the outcome's errbacks."""
        if job.wanted:
            job.outcome.callback(result)
        self._begin_next()
