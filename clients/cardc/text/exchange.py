"""Sends what the player asks for, and holds their next line back until the room has answered.

Every request carries the `seq` of the update that its sender had seen, so the room refuses one
that would now mean something else. For a person that is not always the latest update: a line may
have been entered before it came, or too soon after it to be an answer to it.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from msgspec.structs import replace

from cardc.text.console import SETTLE_MS, Console
from cardc.visit import Visit
from cardproto.base import Refused
from cardproto.events import TimedOut
from cardproto.games import spec
from cardproto.notices import Error, Left, Note, Notice, SheetNotice, Update
from cardproto.requests import Act, Advise, AskHand, AskPar, AskSheet, FillIn, Leave, Request
from cardscene.words import AnyUpdate

#: The best skill may think for a while.
THINKING_S: Final = 30
#: Somebody whose turn has just run out may be this long finishing the line that was meant for it.
LATE_LINE_S: Final = 3
#: The `id` of a request, by which its answer is known.
_TYPED: Final = "typed"
_QUESTIONS: Final = (Advise, AskHand, AskPar)
_UPDATES_KEPT: Final = 200


class _Shown(NamedTuple):
    """An update that has been read out."""

    table: str
    seq: int
    #: From when a person's line counts as an answer to it.
    counts_from_s: float


class Exchange:
    def __init__(self, console: Console, visit: Visit) -> None:
        self._console, self._visit = console, visit
        self._shown: deque[_Shown] = deque(maxlen=_UPDATES_KEPT)
        self._late_lines_until_s = 0.0
        #: The request whose answer the next line is waiting for.
        self._sent: Request | None = None

    @property
    def latest_seq(self) -> int | None:
        """None in the lobby."""
        return self._shown[-1].seq if self._shown else None

    def seen_seq(self) -> int | None:
        """The `seq` of the latest update that the writer of the line in hand had taken in."""
        if not self._shown:
            return None
        known = (e for e in reversed(self._shown) if self._console.typed_after(e.counts_from_s))
        seen = next(known, self._shown[0])
        # Each table of a tournament counts for itself, and 0 is stale at any of them.
        return seen.seq if seen.table == self._shown[-1].table else 0

    def send(self, request: Request, seq: int | None = None) -> None:
        """For a request whose answer is an update, or is told by the scene.

        `seq` is given if the request was read out earlier, as part of a list.
        """
        self._sent = request = replace(request, id=_TYPED, seq=self._or_seen(seq))
        if isinstance(request, Leave):
            self._visit.leave(keep=request.keep, seq=request.seq)
        else:
            self._visit.send(request)
        if isinstance(request, _QUESTIONS):
            self._console.await_answer(THINKING_S)
        else:
            self._console.await_answer()

    def fetch(self, request: AskSheet | FillIn, then: Callable[[SheetNotice], object]) -> None:
        """Hands the answer to `then`, or tells the refusal."""

        def follow_up(notice: Notice) -> None:
            if isinstance(notice, Error):
                raise Refused(notice.code, notice.message)
            if isinstance(notice, SheetNotice):
                then(notice)

        self._sent = None
        self._console.await_answer(THINKING_S)
        self._visit.link.ask(
            replace(request, seq=self._or_seen(request.seq)),
            lambda notice: self._console.answered(partial(follow_up, notice)),
        )

    def hear(self, notice: Notice) -> None:
        """Takes each notice once it has been read out, and lets the next line go if it may."""
        if isinstance(notice, Update):
            self._note(notice)
        elif isinstance(notice, Left):
            self._shown.clear()
        if self._is_answer(notice):
            self._sent = None
            self._console.answered()
        else:
            self._console.proceed()

    def _or_seen(self, seq: int | None) -> int | None:
        return self.seen_seq() if seq is None else seq

    def _note(self, update: AnyUpdate) -> None:
        now_s = self._console.now_s
        if any(isinstance(e, TimedOut) and e.seat == update.seat for e in update.events):
            self._late_lines_until_s = now_s + LATE_LINE_S
        counts_from_s = now_s + update.settings.paced(SETTLE_MS) / 1000
        counts_from_s = max(counts_from_s, self._late_lines_until_s)
        # A race has no turns to miss, and its moves name the card that they expect.
        if spec(update.game).real_time and update.phase == "playing":
            counts_from_s = 0
        self._shown.append(_Shown(update.table, update.seq, counts_from_s))

    def _is_answer(self, notice: Notice) -> bool:
        if isinstance(notice, Error | Left):
            return True
        if isinstance(notice, Note) and notice.id == _TYPED:
            return True
        if isinstance(self._sent, Act):
            return isinstance(notice, Update) and notice.acted == _TYPED
        if isinstance(self._sent, _QUESTIONS):
            return getattr(notice, "id", None) == _TYPED
        awaits_update = self._sent is not None and not isinstance(self._sent, Leave)
        return awaits_update and isinstance(notice, Update)


def refusal_words(error: Error) -> str:
    if error.code == "stale":
        return f"What you typed was meant for an earlier moment. {error.message}"
    return error.message
