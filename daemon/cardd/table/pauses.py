"""Why a table is paused, if it is. The play clock runs only while it is not.

A pause is never switched on or off directly. For each update, `review` looks for a cause: a disk
that cannot be written, a night left over, a player's request, a missing player, or nobody being
there. A game that waits for all its players resumes with a countdown.
"""

from math import inf
from typing import Final

from msgspec.structs import replace

from cardd.clocks import Clock, PlayClock
from cardd.games.game import AnyGame
from cardd.table.attendance import Presence
from cardd.table.saved import SavedTable
from cardproto.base import Refused
from cardproto.games import Spec
from cardproto.notices import Halt
from cardscene.dates import in_words

#: The countdown with which a game that waits for all resumes, at normal pace.
RESUME_MS: Final = 3000
#: How long a silent player has, before the other may claim the win.
CLAIM_MS: Final = 20_000

EMPTY: Final = Halt("empty", "None of the players is here.")
_RESUMING: Final = Halt("resuming", "Get ready.")


def unfinished(date: str) -> Halt:
    words = f"This game of {in_words(date)} was never ended, so it is not on the tab."
    return Halt("unfinished", f"{words} The host can end it as it stood before any hand in play.")


class Pauses:
    def __init__(self, spec: Spec, clock: Clock, saved: SavedTable) -> None:
        self._spec = spec
        self._seconds = clock.seconds
        self.clock = PlayClock(clock, saved.clock_ms)
        self.halt: Halt | None = EMPTY
        #: The seat that asked for a pause.
        self.asked_by = saved.paused_by
        #: Why nothing can be saved.
        self.trouble: str | None = None
        #: In real time, when the countdown ends or the win may be claimed.
        self._until_s = inf

    def ask(self, seat: int | None) -> None:
        """With None, ends the pause that was asked for."""
        self.asked_by = seat

    def follow_disk(self, trouble: str | None) -> None:
        self.trouble = trouble

    def review(self, game: AnyGame, presence: Presence, left_over: str) -> None:
        """`left_over` is the date of the game, if it is left over from another day."""
        if self.asked_by is not None and not (game.under_way and self.asked_by in presence.people):
            self.asked_by = presence.host if game.under_way else None
        needs_all = self._spec.waits_for_all and game.stage == "playing"
        halt = self._cause(game, presence, needs_all)
        if left_over and not self.trouble:
            halt = unfinished(left_over)
        if halt is None and self.halt is None:
            return
        now_s = self._seconds()
        if halt is None and needs_all:
            if self.halt is not _RESUMING:
                self._until_s = now_s + game.settings.paced(RESUME_MS) / 1000
            halt = _RESUMING if now_s < self._until_s else None
        elif halt != self.halt:
            self._until_s = now_s + CLAIM_MS / 1000 if halt and halt.reason == "silent" else inf
        self.halt = halt
        self.clock.run(halt is None)

    def check(self) -> None:
        if self.halt:
            raise Refused("paused", f"The table is paused. {self.halt.message}")

    def waits_for(self, seat: int) -> bool:
        """Whether play has stopped because that player has gone silent."""
        return self.halt is not None and (self.halt.reason, self.halt.seat) == ("silent", seat)

    def check_waited(self) -> None:
        """Refuses while a silent player may still come back."""
        if (halt := self.shown()) and halt.reason == "silent" and halt.wait_ms:
            raise Refused("not_now", f"They still have {-(-halt.wait_ms // 1000)} s to come back.")

    def forfeiter(self, claimant: int) -> int:
        halt = self.halt
        if not halt or halt.reason != "silent" or halt.seat is None or halt.seat == claimant:
            raise Refused("not_now", "A win can be claimed only from a player who has gone silent.")
        self.check_waited()
        return halt.seat

    @property
    def resume_s(self) -> float:
        return self._until_s if self.halt is _RESUMING else inf

    def shown(self) -> Halt | None:
        if self.halt is None or self._until_s == inf:
            return self.halt
        return replace(self.halt, wait_ms=round(max(0.0, self._until_s - self._seconds()) * 1000))

    def _cause(self, game: AnyGame, presence: Presence, needs_all: bool) -> Halt | None:
        if self.trouble:
            return Halt("disk", f"{self.trouble} Play goes on as soon as it can.")
        if presence.group:
            return presence.group.halt
        if (seat := self.asked_by) is not None:
            return Halt("asked", f"{presence.people[seat].name} paused the game.", seat)
        if needs_all and presence.away and presence.places:
            seat = next(iter(presence.away))
            return Halt("silent", f"Waiting for {presence.people[seat].name} to come back.", seat)
        if presence.player_here:
            return None
        # A watcher is no reason to play away the chips or the time of people who are not there.
        return None if presence.anyone_here and not (game.under_way and presence.away) else EMPTY
