"""Whether a request still means what its sender saw.

A press is made for the screen that the player is looking at, and may arrive after the table has
moved on. Next hand must not start a rematch, and Remove must not hit whoever has since taken the
seat. So a request may carry the `seq` of the update that its sender saw. The table remembers the
update at which each thing last changed. It refuses a request that was made before a change to
something that the request hangs on.

Moves have a finer check of their own, in `turns.py` and in the referee of a race.
"""

from typing import Final, Literal

from cardd.table.publisher import Frame
from cardproto import requests
from cardproto.base import Refused
from cardproto.notices import Halt

#: `game` changes when a game begins or ends, or is set up anew. `stage` changes then too, and
#: also when a round is dealt or ends. `pause` changes when play stops or goes on.
Topic = Literal["game", "stage", "pause"]

#: What each request hangs on. One that is not listed means the same at any time.
_HANGS_ON: Final[dict[type[requests.Request], tuple[Topic, ...]]] = {
    requests.Ready: ("stage",),
    requests.Restart: ("stage",),
    requests.Show: ("stage",),
    requests.Correct: ("stage",),
    requests.Split: ("stage",),
    requests.ProposeSplit: ("game",),
    requests.SetLevel: ("game",),
    requests.CancelEntry: ("game",),
    requests.Claim: ("game", "pause"),
    requests.Pause: ("game", "pause"),
    requests.Finish: ("game",),
    requests.Configure: ("game",),
    requests.Rebuy: ("game",),
    requests.CancelRebuy: ("game",),
    requests.Approve: ("game",),
    requests.AddComputer: ("game",),
    requests.Leave: ("game",),
    requests.Arrange: ("game",),
    requests.MoveOn: ("game",),
    requests.SaveGame: ("game",),
    requests.SitOut: (),
    requests.Remove: (),
    requests.HandOver: (),
}

STALE: Final = "The table moved on just before that, so nothing was done."


class Milestones:
    def __init__(self) -> None:
        #: How each topic stands, and since which update. A number stands for that seat's holder.
        self._since: dict[Topic | int, tuple[object, int]] = {}
        self._last: tuple[Frame, Halt | None] | None = None

    def follow(self, frame: Frame, halt: Halt | None, seq: int) -> None:
        """Takes note of update `seq`."""
        last, self._last = self._last, (frame, halt)
        # A new stage or a new holder always comes with a new `Presence`.
        if last and last[0].presence is frame.presence and last[1] is halt:
            return
        game, event = frame.game, frame.presence.group and frame.presence.group.tournament
        progress: str
        if event:
            progress = event.state if event.state in ("entering", "over") else "under way"
        else:
            progress = "under way" if game.under_way else game.stage
        # A game that is restarted is under way both before and after, but is another object.
        self._note("game", (game, progress), seq)
        self._note("stage", (game, progress, game.stage, frame.round), seq)
        self._note("pause", halt is not None and halt.reason != "resuming", seq)
        for seat, holder in enumerate(frame.presence.holders):
            self._note(seat, holder and (holder.key, holder.name), seq)

    def check(self, request: requests.Request, first_seq: int, latest_seq: int) -> None:
        if request.seq is None or (topics := _HANGS_ON.get(type(request))) is None:
            return
        if not first_seq <= request.seq <= latest_seq:
            raise Refused("stale", STALE)  # It was meant for another table.
        seat: int | None = getattr(request, "seat", None)
        for topic in (*topics, seat):
            if topic in self._since and request.seq < self._since[topic][1]:
                raise Refused("stale", STALE)

    def _note(self, topic: Topic | int, state: object, seq: int) -> None:
        if topic not in self._since or self._since[topic][0] != state:
            self._since[topic] = state, seq
