"""Readies this process to be a daemon: its reactor, its threads and its share of descriptors.

Each function here changes something for the whole process, and is called once as the daemon starts.
"""

import contextlib
import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from importlib import import_module
from typing import Final

from twisted.internet.error import ReactorNotRunning

from cardd.net.link import Reactor
from cardkit.files import take_stdin
from cardkit.numpy_threads import default_to_one_thread

# The store, the owner's port, mDNS and the connections being refused all need descriptors too.
_RESERVED_DESCRIPTORS: Final = 160
# Windows' select() watches no more than this.
_WINDOWS_DESCRIPTORS: Final = 512


def install_reactor() -> Reactor:
    if sys.platform == "darwin":
        # The default there is select(), which stops at 1,024 descriptors.
        import_module("twisted.internet.kqreactor").install()
    reactor: Reactor = import_module("twisted.internet.reactor")
    # Twisted counts in wall time, which leaps when a server with no battery learns the date.
    reactor.seconds = time.perf_counter
    # After each system call the reactor waits this long for a thinking AI to hand back the GIL.
    sys.setswitchinterval(0.0002)
    reactor.suggestThreadPoolSize(2)
    # Otherwise numpy, once an AI loads it, keeps a spinning thread for every core.
    default_to_one_thread()
    return reactor


def possible_connections(wanted: int) -> int:
    """Asks the system for enough descriptors, and says how many connections they allow."""
    if sys.platform == "win32":
        allowed = _WINDOWS_DESCRIPTORS
    else:
        import resource

        allowed, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if allowed == resource.RLIM_INFINITY:
            return wanted
        needed = wanted + _RESERVED_DESCRIPTORS
        needed = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
        if needed > allowed:
            with contextlib.suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))
                allowed = needed
    return min(wanted, max(allowed - _RESERVED_DESCRIPTORS, allowed // 4))


def settle() -> None:
    """Spares the garbage collector from ever walking again through what start-up made."""
    gc.freeze()
    gc.set_threshold(20_000)


def on_signal(stop: Callable[[], object]) -> None:
    """Calls `stop` at any signal that asks a process to end, but for one that nohup has muted."""
    for name in ("SIGTERM", "SIGINT", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and not (name == "SIGHUP" and signal.getsignal(number) is signal.SIG_IGN):
            signal.signal(number, lambda *_: stop())


def stop_when_asked(reactor: Reactor, *, watch_stdin: bool) -> None:
    """Stops the reactor at a signal or, if watching, when the parent's end of stdin closes."""

    def stop() -> None:
        with contextlib.suppress(ReactorNotRunning):
            reactor.stop()

    def wait_for_end(pipe: int) -> None:
        with contextlib.suppress(OSError):
            while os.read(pipe, 1024):
                pass
        reactor.callFromThread(stop)

    on_signal(lambda: reactor.callFromThread(stop))
    if watch_stdin:
        threading.Thread(target=wait_for_end, args=(take_stdin(),), daemon=True).start()
