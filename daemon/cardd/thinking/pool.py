"""The daemon's side of the pool. A worker starts at its first job, and ends when long idle."""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Any, Final, NamedTuple, Protocol

from twisted.internet.defer import Deferred

from cardd.clocks import Alarm, Call, Clock, TooSlow
from cardd.thinking import worker

#: A worker that takes this long over one job is stuck.
HUNG_S: Final = 20
IDLE_S: Final = 600
_JOBS_A_SECOND: Final = 2


class Reactor(Clock, Protocol):
    def callFromThread(self, then: Callable[..., object], /, *arguments: Any) -> None: ...


class WorkerFault(Exception):
    pass


class _Job(NamedTuple):
    call: bytes
    outcome: Deferred[Any]
    deadline: Call


class Pool:
    def __init__(self, reactor: Reactor, size: int, deadline_s: float, niceness: int) -> None:
        self._reactor, self._deadline_s = reactor, deadline_s
        self._lanes = [_Lane(reactor, niceness) for _ in range(size)]

    def think(self, topic: Hashable, work: Callable[[], Any]) -> Deferred[Any]:
        """Jobs on one topic go to one worker, which may remember what it has worked out."""
        lane, outcome = self._lanes[hash(topic) % len(self._lanes)], Deferred[Any]()
        if lane.backlog > _JOBS_A_SECOND * self._deadline_s:
            # Were all to wait, each would be begun just too late, and none would be done.
            outcome.errback(TooSlow())
        else:
            deadline = self._reactor.callLater(self._deadline_s, lambda: outcome.errback(TooSlow()))
            lane.add(_Job(pickle.dumps(work), outcome, deadline))
        return outcome

    def stop(self) -> None:
        for lane in self._lanes:
            lane.stop()


class _Lane:
    """One worker, and the jobs that wait for it."""

    def __init__(self, reactor: Reactor, niceness: int) -> None:
        self._reactor, self._niceness = reactor, niceness
        self._waiting: deque[_Job] = deque()
        self._job: _Job | None = None
        self._process: _Process | None = None
        self._alarm = Alarm(reactor, self._time_is_up)

    @property
    def backlog(self) -> int:
        return sum(not job.outcome.called for job in self._waiting)

    def add(self, job: _Job) -> None:
        self._waiting.append(job)
        if not self._job:
            self._next()

    def stop(self) -> None:
        self._alarm.cancel()
        self._waiting.clear()
        self._end_process()

    def _next(self) -> None:
        while self._waiting and self._waiting[0].outcome.called:
            self._waiting.popleft()
        self._job = self._waiting.popleft() if self._waiting else None
        self._alarm.cancel()
        self._alarm.within(HUNG_S if self._job else IDLE_S)
        if self._job:
            self._process = self._process or _Process(self._reactor, self._niceness, self._heard)
            self._process.calls.put(self._job.call)

    def _heard(self, process: "_Process", answer: tuple[bool, Any] | None) -> None:
        """None is that the process has ended."""
        if process is not self._process:
            return
        if answer is None:
            self._end_process()
        fine, result = answer or (False, "A worker ended in mid-thought.")
        job = self._job
        self._next()
        if job and not job.outcome.called:
            job.deadline.cancel()
            job.outcome.callback(result) if fine else job.outcome.errback(WorkerFault(result))

    def _time_is_up(self) -> None:
        if (job := self._job) and not job.outcome.called:
            job.deadline.cancel()
            job.outcome.errback(TooSlow())
        if self._process:
            self._heard(self._process, None)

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
        threads = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}
        with (
            suppress(OSError, EOFError, pickle.UnpicklingError),
            subprocess.Popen(
                [sys.executable, "-P", "-m", worker.__name__, str(niceness)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | threads,
                # Ctrl-C is for the daemon, which then ends its workers.
                start_new_session=True,
                creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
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
