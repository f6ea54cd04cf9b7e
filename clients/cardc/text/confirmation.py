"""The second step of a command that costs money, or that throws a deal away.

The command says what it would do, and only the very next line can agree to it. The request goes
with the `seq` of the question, so the room refuses it if it would by then mean something else.
"""

from collections.abc import Callable
from typing import Final, NamedTuple

from cardc.text.console import SETTLE_MS, Console
from cardc.text.exchange import Exchange
from cardproto.base import Refused

YES: Final = ("yes", "y")
NO: Final = ("no", "n", "back", "")


class _Question(NamedTuple):
    #: Is given the `seq` of the time of asking.
    go_ahead: Callable[[int | None], object]
    seq: int | None
    #: A yes that was entered before this time was meant for something else.
    counts_from_s: float


def check_not_hasty(console: Console, counts_from_s: float) -> None:
    if not console.typed_after(counts_from_s):
        raise Refused("stale", "You typed yes before the question. Type it again to agree.")


class Confirmation:
    def __init__(self, console: Console, exchange: Exchange) -> None:
        self._console, self._exchange = console, exchange
        self._question: _Question | None = None

    def ask(self, what: str, go_ahead: Callable[[int | None], object]) -> None:
        self._console.say(f"{what} Type yes to go ahead, or no.")
        counts_from_s = self._console.now_s + SETTLE_MS / 1000
        self._question = _Question(go_ahead, self._exchange.latest_seq, counts_from_s)

    def answer(self, line: str) -> bool:
        """Whether the line was a yes or a no. Any other drops the question, and is a command."""
        question, word = self._question, line.strip().lower().rstrip(".")
        if question is None:
            return False
        if word in YES:
            check_not_hasty(self._console, question.counts_from_s)
        self.close()
        if word in YES:
            question.go_ahead(question.seq)
        else:
            self._console.say("That was not done.")
        return word in YES + NO

    def close(self) -> None:
        self._question = None
