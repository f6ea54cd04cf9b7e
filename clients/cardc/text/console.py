"""Lines in and lines out, paced so that a script works as well as a person.

A line is held until the one before it has been answered. The end of input comes in its turn too,
so every command before it is carried out. Each line keeps the time at which it was entered, so
that what a person typed is not taken for the answer to something that they had yet to see.
"""

import ctypes
import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from twisted.internet.interfaces import IDelayedCall

from cardc.link.loop import Loop
from cardkit.files import take_stdin
from cardproto.base import Refused
from cardproto.text import printable

#: Some requests have no answer, such as Ready in mid-hand.
_PATIENCE_S = 2
#: Input may be endless, as from `yes call`.
LINES_AHEAD = 100
#: At normal pace: how long a second line is taken to be a slip of the finger.
SETTLE_MS = 400
_WINDOWS_STDIN, _WINDOWS_ECHO = -10, 4


class Console:
    def __init__(self, loop: Loop) -> None:
        self.loop = loop
        #: Whether the input was written beforehand, and so cannot watch for its turn.
        self.scripted = not (sys.stdin and sys.stdin.isatty())
        #: Each with the time at which it was entered. None marks the end of input.
        self._lines: deque[tuple[str | None, float]] = deque()
        #: That time, for the line that was taken last.
        self._entered_s = 0.0
        self._places = threading.Semaphore(LINES_AHEAD)
        self._awaiting: IDelayedCall | None = None
        self._obey: Callable[[str], None] = lambda line: None
        self._settled: Callable[[], bool] = lambda: True
        self._ended = False

    def start(self, obey: Callable[[str], None], settled: Callable[[], bool]) -> None:
        self._obey, self._settled = obey, settled
        threading.Thread(target=self._read, daemon=True).start()

    def say(self, *texts: str) -> None:
        """The only way to the terminal, so that nobody's text can carry a control code to it."""
        try:
            for line in "\n".join(filter(None, texts)).splitlines():
                print(printable(line), flush=True)
        except OSError:  # On Windows, a closed pipe is no BrokenPipeError.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            self.quit()

    def hide_typing(self, hidden: bool) -> None:
        """For a password. `getpass` cannot serve, for the reading thread has the terminal."""
        if self.scripted:
            return
        if sys.platform == "win32":
            kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
            handle = kernel.GetStdHandle(_WINDOWS_STDIN)
            if kernel.GetConsoleMode(handle, ctypes.byref(mode)):
                wanted = mode.value & ~_WINDOWS_ECHO if hidden else mode.value | _WINDOWS_ECHO
                kernel.SetConsoleMode(handle, wanted)
        else:
            import termios

            modes = termios.tcgetattr(sys.stdin)
            modes[3] = modes[3] & ~termios.ECHO if hidden else modes[3] | termios.ECHO
            termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)

    def quit(self, status: int = 0) -> None:
        self._ended = True
        self.loop.stop(status)

    @property
    def now_s(self) -> float:
        return float(self.loop.reactor.seconds())

    def typed_after(self, moment_s: float) -> bool:
        """Whether the line in hand was entered later than that.

        A script's line is meant for whenever its turn comes, so for a script this always holds.
        """
        return self.scripted or self._entered_s > moment_s

    def await_answer(self, seconds: float = _PATIENCE_S) -> None:
        """Holds further lines back until `answered`, or for that long at most."""
        self._stop_waiting()
        self._awaiting = self.loop.reactor.callLater(seconds, self.answered)

    def answered(self, follow_up: Callable[[], object] = lambda: None) -> None:
        """`follow_up` comes before the next line, and may itself await an answer."""
        self._stop_waiting()
        self._attempt(follow_up)
        self.proceed()

    def proceed(self) -> None:
        while self._lines and not self._ended and not self._awaiting and self._settled():
            line, self._entered_s = self._lines.popleft()
            self._places.release()
            if line is None:
                self.quit()
                return
            self._attempt(partial(self._obey, line))

    def _attempt(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Refused as refused:
            self.say(refused.message)

    def _stop_waiting(self) -> None:
        if self._awaiting and self._awaiting.active():
            self._awaiting.cancel()
        self._awaiting = None

    def _read(self) -> None:
        """On a thread, since Windows cannot wait on a console and a socket together."""
        with suppress(OSError, AttributeError, ValueError):
            # Unbuffered: a daemon thread that holds stdin's lock aborts Python as it exits.
            source = take_stdin(sys.stdin.fileno()) if self.scripted else sys.stdin.fileno()
            raw = open(source, "rb", buffering=0, closefd=False)  # noqa: SIM115
            for line in iter(lambda: raw.readline(4096), b""):
                text = line.decode(sys.stdin.encoding, "replace").lstrip("\ufeff")
                self._places.acquire()
                self.loop.reactor.callFromThread(self._typed, text.rstrip("\r\n"))
        self.loop.reactor.callFromThread(self._typed, None)

    def _typed(self, line: str | None) -> None:
        self._lines.append((line, self.now_s))
        self.proceed()
