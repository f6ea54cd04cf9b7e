"""The daemon's side of a pool of worker processes.

Each worker has a lane: the jobs that wait for it, in the order that `job_queue` gives them. A
worker starts at its first job, and is ended when it is stuck or has long been idle.
"""

import pickle
import subprocess
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, Final, Protocol

from twisted.internet.defer import Deferred

from cardd.clocks import Alarm, Clock, Ticket
from cardd.faults import log
from cardd.workers import worker
from cardd.workers.job_queue import Job, JobQueue
from cardkit.children import start_python
from cardkit.numpy_threads import ONE_THREAD

#: A worker that takes this long over one job is stuck.
HUNG_S: Final = 20
IDLE_S: Final = 600
_JOBS_A_SECOND: Final = 2


class Reactor(Clock, Protocol):
    def callFromThread(self, then: Callable[..., object], /, *arguments: Any) -> None: ...


class WorkerFault(Exception):
    pass


class Pool:
    def __init__(self, reactor: Reactor, size: int, deadline_s: float, niceness: int) -> None:
        self._reactor, self._deadline_s = reactor, deadline_s
        # If any number could wait, each would be begun just too late, and none would be done.
        most_waiting = int(_JOBS_A_SECOND * deadline_s)
        self._lanes = [_Lane(reactor, niceness, most_waiting) for _ in range(size)]

    def think(self, ticket: Ticket, work: Callable[[], Any]) -> Deferred[Any]:
        """Runs work in a worker, in its turn. The work and its result must be fit to pickle."""
        job = Job(ticket, pickle.dumps(work))
        deadline = Alarm(self._reactor, job.give_up)
        deadline.within(self._deadline_s)

        def settled(result: object) -> object:
            deadline.cancel()
            return result

        job.outcome.addBoth(settled)
        self._lanes[hash(ticket.topic) % len(self._lanes)].add(job)
        return job.outcome

    def stop(self) -> None:
        for lane in self._lanes:
            lane.stop()


class _Lane:
    """One worker, and the jobs that wait for it."""

    def __init__(self, reactor: Reactor, niceness: int, most_waiting: int) -> None:
        self._reactor, self._niceness = reactor, niceness
        self._waiting = JobQueue[bytes](most_waiting)
        self._job: Job[bytes] | None = None
        self._process: _Process | None = None
        #: Whether the worker was started for the job that it now has.
        self._fresh = False
        self._alarm = Alarm(reactor, self._time_is_up)

    def add(self, job: Job[bytes]) -> None:
        self._waiting.add(job)
        if not self._job:
            self._begin(self._waiting.take())

    def stop(self) -> None:
        self._alarm.cancel()
        self._waiting.clear()
        self._end_process()

    def _begin(self, job: Job[bytes] | None) -> None:
        self._job = job
        self._alarm.cancel()
        self._alarm.within(HUNG_S if job else IDLE_S)
        if job:
            self._fresh = self._process is None
            self._process = self._process or _Process(self._reactor, self._niceness, self._heard)
            self._process.calls.put(job.work)

    def _heard(self, process: "_Process", answer: tuple[bool, Any] | None) -> None:
        """An answer of None means that the process has ended."""
        if process is not self._process:
            return
        job = self._job
        if answer is None:
            self._end_process()
            if job and job.wanted and not self._fresh:
                # It may have died while it was idle, so the job is not to blame until a worker
                # that was started for it has died too.
                log.warning("a worker has ended, and a fresh one takes its job")
                self._begin(job)
                return
        self._begin(self._waiting.take())
        if job and job.wanted:
            fine, result = answer or (False, "A worker ended in mid-thought.")
            if fine:
                job.outcome.callback(result)
            else:
                job.outcome.errback(WorkerFault(result))

    def _time_is_up(self) -> None:
        """The worker is stuck, or has long been idle."""
        job = self._job
        self._end_process()
        if job:
            self._begin(self._waiting.take())
            job.give_up()

    def _end_process(self) -> None:
        if self._process:
            self._process.end()
        self._process = None


class _Process:
    """A thread starts it and talks to it, so that the reactor never waits."""

    def __init__(
        self, reactor: Reactor, niceness: int, hear: Callable[["_Process", Any], None]
    ) -> None:
        self.calls = SimpleQueue[bytes]()
        self._tell = partial(reactor.callFromThread, hear, self)
        self._child: subprocess.Popen[bytes] | None = None
        self._ended = False
        Thread(target=self._talk, args=(niceness,), daemon=True).start()

    def end(self) -> None:
        self._ended = True
        self.calls.put(b"")
        if self._child:
            self._child.kill()

    def _talk(self, niceness: int) -> None:
        with (
            suppress(OSError, EOFError, pickle.UnpicklingError),
            start_python(
                worker.__name__, str(niceness), variables=ONE_THREAD, low_priority=True
            ) as child,
        ):
            self._child = child
            if self._ended:  # It was too soon to kill, and a job that hangs may be waiting.
                child.kill()
            assert child.stdin and child.stdout
            for call in iter(self.calls.get, b""):
                pickle.dump(call, child.stdin)
                child.stdin.flush()
                self._tell(pickle.load(child.stdout))
        self._tell(None)
