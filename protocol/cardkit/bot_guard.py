"""Runs a bot in a process of its own, so that nothing it does can stop a game.

A thread would not do: one that is stuck cannot be ended. The two sides trade lines of JSON, one
answer to each question. This guards against mistakes, and is no sandbox: a bot can do whatever
its user can.
"""

import subprocess
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, Final

import msgspec

from cardkit import bot_process
from cardkit.bot_process import ACT, SEE, Answer, pump
from cardkit.children import start_python
from cardproto.base import Action, Refused
from cardproto.fields import quoted
from cardproto.framing import encode
from cardproto.games import spec
from cardproto.notices import Update
from cardproto.text import printable

THINK_S: Final = 2.0
#: In a real-time game, how long a bot with a move to make may wait for a change.
WAIT_S: Final = 5
_LOAD_S: Final = 30.0


def positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    """For the counts and time limits on a command line."""

    def number(text: str) -> float:
        if not 0 < (value := kind(text)) <= 10**8:
            raise ArgumentTypeError("must be more than 0, and at most 100,000,000")
        return value

    return number


def add_think_option(parser: ArgumentParser) -> None:
    about = "how long a bot may take over a move (default: %(default)g)"
    parser.add_argument(
        "--think-seconds", type=positive(float), default=THINK_S, metavar="S", help=about
    )


class GuardedBot:
    """Tells `complain` of each fault, in a sentence, counts it, and plays on."""

    def __init__(
        self,
        path: Path,
        complain: Callable[[str], None],
        think_s: float = THINK_S,
        seed: int | None = None,
        most_stalls: int | None = None,
    ) -> None:
        """Loads the file, or raises `Refused`. A seed makes the bot's `random` repeat."""
        self.path = path
        self.faults = self._stalls = 0
        self._most_stalls = most_stalls
        self._complain, self._think_s, self._seed = complain, think_s, seed
        self._child: subprocess.Popen[bytes] | None = None
        self._closed = False
        loaded = self._start()
        self.game, self.watches = loaded.game, loaded.watches

    def must_play(self, game: str) -> None:
        """Refuses a game that is unknown, or is not the one that the file names."""
        if self.game not in (None, game):
            raise Refused("bad_bot", f"{self.path} plays {quoted(self.game)}, not {game}.")
        spec(game)

    def see(self, update: Update[Any, Any]) -> None:
        if (
            self.watches
            and self._stalls != self._most_stalls
            and (fault := self._ask(SEE, update).fault)
        ):
            self._report(fault)

    def act(self, update: Update[Any, Any]) -> Action | None:
        """A well-formed move, or in a real-time game None. The rules may still refuse it."""
        game = spec(update.game)
        answer = self._ask(ACT, update)
        if answer.fault:
            return self._default(update, answer.fault)
        if answer.action is None:
            return None if game.real_time else self._default(update, "returned no action")
        try:
            return game.action(answer.action)
        except Refused as refused:
            return self.overruled(update, answer.action, refused.message)

    def overruled(self, update: Update[Any, Any], action: object, why: str) -> Action:
        """The move to make in place of one that was refused."""
        tried = msgspec.json.encode(action).decode()[:80]
        return self._default(update, f"played {tried}, which is illegal ({why.rstrip('.')})")

    def waited(self, update: Update[Any, Any]) -> Action:
        """The move to make once it has waited `WAIT_S`, and nothing has changed."""
        return self._default(update, f"stalled: it waited {WAIT_S} s with a move to make")

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _default(self, update: Update[Any, Any], fault: str) -> Action:
        self._report(f"{fault}. It gets the default action")
        return update.legal[0]

    def _report(self, fault: str) -> None:
        if not self._closed:
            self.faults += 1
            self._complain(printable(f"{self.path.name} {fault}."))

    def _start(self) -> Answer:
        arguments, variables = [str(self.path)], {}
        if self._seed is not None:
            arguments.append(str(self._seed))
            variables["PYTHONHASHSEED"] = "0"
        child = self._child = start_python(bot_process.__name__, *arguments, variables=variables)
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=pump, args=(child.stdout, self._answers), daemon=True).start()
        loaded = self._await(_LOAD_S)
        if loaded.fault:
            self._stop()
            raise Refused("bad_bot", f"{self.path} {loaded.fault}.")
        return loaded

    def _ask(self, kind: bytes, update: Update[Any, Any]) -> Answer:
        if self._closed:
            return Answer(fault="has been stopped")
        if self._stalls == self._most_stalls:
            return Answer(fault=f"was stopped {self._stalls} times, and is asked no more")
        if self._child is None:
            stalls = self._stalls
            try:
                self._start()
            except Refused as refused:
                self._stalls = stalls + 1
                return Answer(fault=f"could not start again ({refused.message.rstrip('.')})")
        # If it has died, the wait below finds that out.
        with suppress(OSError, ValueError):
            if (child := self._child) and child.stdin:
                child.stdin.write(kind + encode(update))
                child.stdin.flush()
        return self._await(self._think_s)

    def _await(self, seconds: float) -> Answer:
        try:
            if line := self._answers.get(timeout=seconds):
                return msgspec.json.decode(line, type=Answer)
            fault = "ended its own process"
        except Empty:
            fault = f"stalled: it took more than {seconds:g} s, and was stopped"
        self._stalls += 1
        self._stop()
        return Answer(fault=fault)

    def _stop(self) -> None:
        child, self._child = self._child, None
        if child and child.stdin:
            child.kill()
            child.wait()
            with suppress(OSError):
                child.stdin.close()
