"""Drives the real screens from a tape, with no daemon: on, a step at a time, or to any moment."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from cardc import faults
from cardc.gui.skins.outputs import Output, Send
from cardc.gui.skins.stage import Stage, skin_kind
from cardc.gui.widgets.canvas import Canvas
from cardc.tape.format import Cue, Heard, Input, Intended, Sent
from cardc.tape.reader import Tape, clock
from cardc.tape.verify import verify
from cardproto.base import Refused
from cardproto.games import spec
from cardproto.notices import Update


def is_update(cue: Cue) -> bool:
    return isinstance(cue, Heard) and isinstance(cue.notice, Update)


class Replay:
    def __init__(self, tape: Tape) -> None:
        """Input is replayed only on the layout that it was made for."""
        self.tape = tape
        self.hands = tape.index.hands
        self.same_layout = tape.header.layout == skin_kind(tape.header.game).LAYOUT
        self.rewind(0)
        if self.next is None:
            raise Refused("bad_tape", tape.flaw)

    def rewind(self, hand: int) -> None:
        """To just before a hand's first update."""
        self.stage = Stage(self.tape.header.players)
        #: The place of the hand in `hands`, and how many of its updates have been shown.
        self.hand, self.steps = hand, 0
        self.ms = self.hands[hand].ms
        #: The player's latest move in words, where the input that made it cannot be shown.
        self.move = ""
        self._cues = self.tape.cues(self.hands[hand])
        self.next: Cue | None = next(self._cues, None)

    def take(self) -> list[Output]:
        """Plays the next cue, and gives what the screen asked for."""
        cue = self.next
        assert cue is not None
        self.ms, self.next = cue.ms, next(self._cues, None)
        try:
            return self._play(cue)
        except Exception as fault:
            # Well-formed lines can still describe a table that no game could reach.
            self._give_up(fault)
            return []

    def draw(self, canvas: Canvas) -> bool:
        """Whether the table could be drawn."""
        try:
            self.stage.draw(canvas)
        except Exception as fault:
            self._give_up(fault)
            return False
        return True

    def run_to(self, ms: int) -> list[Output]:
        asked = []
        while self.next and self.next.ms <= ms:
            asked += self.take()
        if self.next:
            self.ms = max(self.ms, ms)
        return asked

    def step(self) -> list[Output]:
        """On to the next update."""
        asked, arrived = [], False
        while self.next and not arrived:
            arrived = is_update(self.next)
            asked += self.take()
        return asked

    def step_back(self) -> None:
        if self.steps > 1 or self.hand == 0:
            self.seek_hand(self.hand, max(1, self.steps - 1))
            return
        before = self.hand - 1
        self.seek_hand(before)
        while self.next and not self._begins_hand(self.next):
            self.take()

    def seek_hand(self, hand: int, steps: int = 1) -> None:
        self.rewind(max(0, min(hand, len(self.hands) - 1)))
        for _ in range(steps):
            self.step()

    def seek(self, ms: int) -> None:
        self.seek_hand(bisect_right(self.hands, ms, key=lambda mark: mark.ms) - 1)
        self.run_to(ms)

    def intents(self) -> Iterator[Intended]:
        """Those that the screens make of all the input that is left."""
        while self.next:
            for each in self.take():
                if isinstance(each, Send) and each.intent:
                    yield Intended(self.ms, each.port, each.intent.offer, each.intent.value)
        if self.tape.damaged:
            raise Refused("bad_tape", self.tape.flaw)

    def last_of_hand(self, hand: int | None = None) -> Update[Any, Any] | None:
        """Player 1's last update in that hand or the present one, which shows the most cards."""
        mark, last = self.hands[self.hand if hand is None else hand], None
        for cue in self.tape.cues(mark):
            if isinstance(cue, Heard) and isinstance(cue.notice, Update) and cue.port == 1:
                if cue.notice.round > mark.round or (last and last.table != cue.notice.table):
                    break
                last = cue.notice
        return last

    def told(self) -> str:
        """The events of the update that is shown, in words."""
        if self.stage.screen is None:
            return ""
        try:
            return " ".join(self.stage.screen.scene.news())
        except Exception as fault:
            self._give_up(fault)
            return ""

    def _give_up(self, fault: Exception) -> None:
        self.next = None
        self.tape.damaged = True
        when = clock(self.tape.index.time_line.shown_ms(self.ms))
        self.tape.flaw = f"{self.tape.name} cannot be shown past {when} ({faults.told(fault)})."

    def _begins_hand(self, cue: Cue) -> bool:
        return isinstance(cue, Heard) and self.stage.begins_round(cue.notice)

    def _play(self, cue: Cue) -> list[Output]:
        if self.stage.screen and self._begins_hand(cue):
            # A new stage, as after a seek, so that both ways here give the same picture.
            readings, self.stage = self.stage.readings, Stage(self.tape.header.players)
            self.stage.readings = readings
            self.hand, self.steps, self.move = min(self.hand + 1, len(self.hands) - 1), 0, ""
        if is_update(cue):
            self.steps += 1
        match cue:
            case Heard(ms, port, notice):
                return self.stage.hear(ms, port, notice)
            case Input(ms, port, reading) if self.same_layout:
                return self.stage.feed(ms, port, reading)
            case Sent(action=action) if not self.same_layout and self.stage.screen:
                scene = self.stage.screen.scene
                self.move = scene.words.describe(
                    spec(scene.update.game).action(action), scene.update
                )
        return []


def verified(tape: Tape) -> str:
    """What `verify` says of the tape, with today's screens behind it."""
    replay = Replay(tape)
    return verify(tape, replay.intents() if replay.same_layout else None)
