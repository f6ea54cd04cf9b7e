"""The autopilot's head: it takes a move from the daemon's advice, and steers the screen to it."""

import sys
from typing import Final

from cardc.gui.app import App
from cardc.gui.skins.stage import Stage
from cardc.link.link import Link
from cardc.visit import Visit
from cardproto.base import Action
from cardproto.games import spec
from cardproto.notices import Advice, Error, Notice, Update
from cardproto.requests import Advise
from cardscene.words import AnyUpdate

#: At normal pace: the time between taps, the same in a race, and a look at each result.
TAP_MS: Final = 300
RACING_TAP_MS: Final = 160
RESULT_MS: Final = 3000

_LEAST_TAP_MS = 12
#: It waits this much longer than it must, so that its presses still count when a tape repeats them.
_SPARE_MS = 30
_ASK_AGAIN_MS = 250
_READY_AGAIN_MS = 500
#: So long on the way to one move means that the screen offers no way to it.
_LOST_MS = 60_000


class Pilots:
    """A pilot for each player at the table. One does nothing until an autopilot asks it."""

    def __init__(self, app: App, visit: Visit, stage: Stage) -> None:
        self._app, self._visit, self._stage = app, visit, stage
        self._pilots: dict[int, Pilot] = {}

    def hear(self, port: int, notice: Notice) -> None:
        if port in self._pilots:
            self._pilots[port].hear(notice)
        elif isinstance(notice, Update):
            self._pilots[port] = Pilot(
                self._app, self._visit.links[port], self._stage, port, notice
            )

    def next_control(self, player: int, now_ms: int) -> str | None:
        return self._pilots[player].next_control(now_ms) if player in self._pilots else None


class Pilot:
    def __init__(self, app: App, link: Link, stage: Stage, port: int, update: AnyUpdate) -> None:
        self._app, self._link, self._stage = app, link, stage
        self._port, self._update = port, update
        self._move: Action | None = None
        self._asking = False
        self._due_ms = 0
        self._steering_ms = 0
        #: Why it is not playing, if it is not.
        self._trouble = ""

    def hear(self, notice: Notice) -> None:
        if isinstance(notice, Error):
            self._move = None
        if not isinstance(notice, Update):
            return
        before, self._update = self._update, notice
        if notice.acted is not None or not self._still_good(self._move, before):
            self._move = None
        if (notice.phase, notice.round) != (before.phase, before.round):
            self._due_ms = self._app.now_ms
            if notice.phase in ("between", "over"):
                self._due_ms += notice.settings.paced(RESULT_MS)

    def next_control(self, now_ms: int) -> str | None:
        update, screen = self._update, self._stage.screen
        if now_ms < self._due_ms or screen is None or update.seat is None:
            return None
        if self._link.state != "up" or update.phase == "paused" or screen.unanswered:
            return None
        if update.phase == "playing" and self._move is None:
            self._ask()
            return None
        if self._port == 1:
            control = screen.steer(self._move)
        else:  # The first player says Ready for all.
            control = screen.steer_other(self._move, self._port) if self._move else None
        focused = screen.focused_for(self._port) if control == "button1" else None
        if focused and now_ms < screen.guard.open_ms(focused) + _SPARE_MS:
            return None
        gap_ms = RACING_TAP_MS if spec(update.game).real_time else TAP_MS
        gap_ms = max(_LEAST_TAP_MS, update.settings.paced(gap_ms))
        self._steering_ms += gap_ms if self._move else 0
        if self._steering_ms > _LOST_MS:
            self._stop("The autopilot cannot find its move on the screen, and has stopped.")
            return None
        readied = self._move is None and control == "button1"
        self._due_ms = now_ms + (_READY_AGAIN_MS if readied else gap_ms)
        return control

    def _ask(self) -> None:
        asked = self._update
        if self._asking or not asked.legal:
            return
        if not asked.advice:
            self._stop("Advice is off at this table, so the autopilot has stopped.")
            return

        def answered(notice: Notice) -> None:
            self._asking = False
            if not isinstance(notice, Advice):
                self._due_ms = self._app.now_ms + _ASK_AGAIN_MS
                return
            move = spec(asked.game).action(notice.action)
            if notice.seq == self._update.seq or self._still_good(move, asked):
                self._move, self._steering_ms = move, 0

        self._asking, self._trouble = True, ""
        self._link.ask(Advise(), answered)

    def _still_good(self, move: Action | None, made_for: AnyUpdate) -> bool:
        now = self._update
        going_on = now.phase == "playing" and now.round == made_for.round
        return going_on and (now.view == made_for.view or move in now.legal)

    def _stop(self, why: str) -> None:
        app = self._app
        if why != self._trouble:
            self._trouble = why
            app.toast(why)
            if app.launch.rounds:
                # Nobody is there to play the rounds that were asked for.
                print(f"cardc: {why}", file=sys.stderr)
                app.loop.reactor.callLater(0, app.quit, 1)
