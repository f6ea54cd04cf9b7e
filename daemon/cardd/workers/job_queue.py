"""The order in which slow jobs are done, and which of them is turned away when too many wait.

Jobs that a person waits for go first. Among equals, addresses take turns, and so do the askers at
one address. So however much one guest asks for, the next player waits for just one of those jobs.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from twisted.internet.defer import Deferred

from cardd.clocks import Ticket, TooSlow

#: The form that a job's work takes: a function for a thread, or a pickled one for a process.
Work = TypeVar("Work")


@dataclass(eq=False)
class Job(Generic[Work]):
    ticket: Ticket
    work: Work
    outcome: Deferred[Any] = field(default_factory=Deferred)

    @property
    def wanted(self) -> bool:
        """Whether anybody still waits for it. Nobody does once it is late or cancelled."""
        return not self.outcome.called

    def give_up(self) -> None:
        if self.wanted:
            self.outcome.errback(TooSlow())


class JobQueue(Generic[Work]):
    def __init__(self, most_waiting: int) -> None:
        self._most_waiting = most_waiting
        self._jobs: list[Job[Work]] = []

    def add(self, job: Job[Work]) -> None:
        """If the queue is full, the job with the least claim fails, which may be this one."""
        self._forget_unwanted()
        self._jobs.append(job)
        if len(self._jobs) > self._most_waiting:
            self._least_deserving().give_up()

    def take(self) -> Job[Work] | None:
        """Removes and returns the job whose turn it is."""
        self._forget_unwanted()
        if not self._jobs:
            return None
        job = next((each for each in self._jobs if each.ticket.for_person), self._jobs[0])
        self._jobs.remove(job)
        self._send_to_back(job.ticket)
        return job

    def clear(self) -> None:
        self._jobs.clear()

    def _forget_unwanted(self) -> None:
        self._jobs = [job for job in self._jobs if job.wanted]

    def _send_to_back(self, served: Ticket) -> None:
        """Puts that address's jobs behind all others, and that asker's last of all."""

        def place(job: Job[Work]) -> int:
            if job.ticket.address != served.address:
                return 0
            return 2 if job.ticket.asker == served.asker else 1

        # Sorting keeps the order of the jobs that have the same place.
        self._jobs.sort(key=place)

    def _least_deserving(self) -> Job[Work]:
        """The latest job of whoever has the most waiting, and if possible one for no person."""
        jobs = [job for job in self._jobs if not job.ticket.for_person] or self._jobs
        addresses = Counter(job.ticket.address for job in jobs)
        askers = Counter(job.ticket.asker for job in jobs)
        return max(
            reversed(jobs),
            key=lambda job: (addresses[job.ticket.address], askers[job.ticket.asker]),
        )
