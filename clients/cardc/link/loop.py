"""Runs a client on Twisted's reactor, which is its one thread."""

import sys
import time
from contextlib import suppress
from importlib import import_module
from typing import Any, cast

from twisted.internet.error import ReactorNotRunning
from twisted.logger import FilteringLogObserver as Filter
from twisted.logger import (
    LogLevel,
    LogLevelFilterPredicate,
    globalLogBeginner,
    textFileLogObserver,
)


class Loop:
    def __init__(self) -> None:
        self.reactor: Any = cast(Any, import_module("twisted.internet.reactor"))
        # Twisted counts in wall time, so setting the clock back would stop every timer.
        self.reactor.seconds = time.perf_counter
        self.status = 0

    def run(self) -> int:
        """Until `stop`, or Ctrl-C. Gives the exit status."""
        faults = Filter(textFileLogObserver(sys.stderr), [LogLevelFilterPredicate(LogLevel.error)])
        globalLogBeginner.beginLoggingTo([faults], redirectStandardIO=False)
        self.reactor.run()
        return self.status

    def stop(self, status: int = 0) -> None:
        self.status = self.status or status
        # A short grace lets a last `leave` reach the wire.
        self.reactor.callLater(0.02, self._stop)

    def _stop(self) -> None:
        with suppress(ReactorNotRunning):
            self.reactor.stop()
