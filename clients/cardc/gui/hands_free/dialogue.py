"""One player's talk with the window. A move is read back, and waits for a press or a "yes"."""

from collections.abc import Callable
from typing import Final, NamedTuple

from msgspec import structs

from cardc.devices.reading import AT_REST, Choice, Reading
from cardc.gui.hands_free.meanings import Meaning, meaning
from cardc.gui.stacked import Stacked
from cardproto.base import Refused

#: A move that has waited so long is no longer what a "yes" or a press is about.
WAIT_MS: Final = 20_000
#: A press so soon after a move was offered was on its way before that.
UNSEEN_MS: Final = 250
#: And one so soon after a move was withdrawn was meant for that, not for what has the focus now.
TOO_LATE_MS: Final = 1000
UNCLEAR: Final = "I did not catch that."
#: These only ask something, so a move may go on waiting.
_ASIDES: Final = {"talk", "say_hand", "say_pot", "say_players", "say_last", "narrate", "mute"}


class Asked(NamedTuple):
    page: Stacked
    command: str
    meaning: Meaning
    #: The hand or game that it was said in, and when.
    screen: object
    at_ms: int


class Dialogue:
    def __init__(self, player: int, tell: Callable[[str], None]) -> None:
        """`tell` shows and speaks a sentence, in place of the last."""
        self._player, self._tell = player, tell
        self.asked: Asked | None = None
        self._before = self._passed = AT_REST
        self._now_ms, self._withdrawn_ms = 0, -TOO_LATE_MS
        #: Buttons that gave an answer, and are kept from the screen until they come up.
        self._answering: set[str] = set()

    def admit(self, now_ms: int, page: Stacked, reading: Reading) -> list[Reading]:
        """The readings that the page is to get, in place of this one."""
        choices = self._review(now_ms, page)
        before, self._before = self._before, reading.lasting
        pressed = {*reading.held} - {*before.held}
        clicked = reading.click and not before.click
        if self.asked and (answer := pressed & {"button1", "button2", "back"}):
            self._answering |= answer
            if now_ms - self.asked.at_ms >= UNSEEN_MS:
                choices += self._answer("button1" in answer)
        elif now_ms - self._withdrawn_ms < TOO_LATE_MS:
            self._answering |= pressed & {"button1"}
        if self.asked and reading.choice and reading.choice.name in ("yes", "no"):
            choices += self._answer(reading.choice.name == "yes")
            reading = reading.lasting
        elif self.asked and (clicked or pressed - _ASIDES - self._answering):
            # The player has taken the move, as it stands, into their own hands.
            self._drop("")
        if reading.said:
            choices += self._hear(now_ms, page, reading.said)
        self._answering &= {*reading.held}
        rest = structs.replace(
            reading,
            said="",
            shortcuts=tuple(name for name in reading.shortcuts if name not in self._answering),
            **dict.fromkeys(self._answering - {"back"}, 0),
        )
        chosen = list(map(self._with, choices))
        self._passed = self._passed if reading.said else rest.lasting
        return chosen if reading.said else [*chosen, rest]

    def lapse(self, now_ms: int, page: Stacked) -> list[Reading]:
        """As `admit`, for when time has passed with no reading."""
        return [self._with(choice) for choice in self._review(now_ms, page)]

    def _with(self, choice: Choice) -> Reading:
        return structs.replace(self._passed, choice=choice)

    def _review(self, now_ms: int, page: Stacked) -> list[Choice]:
        """Withdraws a move that would no longer be the one that was read back."""
        self._now_ms = now_ms
        if (asked := self.asked) is None:
            return []
        if asked.page is not page or asked.screen is not page.live_skin:
            self._drop("")
            return []
        if now_ms - asked.at_ms > WAIT_MS:
            return self._withdraw("That move is no longer waiting.")
        try:
            same = meaning(page, self._player, asked.command) == asked.meaning
        except Refused:
            same = False
        return [] if same else self._withdraw("The table has changed, so that is off.")

    def _hear(self, now_ms: int, page: Stacked, command: str) -> list[Choice]:
        if command in ("yes", "no") or (self.asked and command in ("button1", "back")):
            return self._answer(command in ("yes", "button1"))
        if command == "?":
            self._tell(f"{UNCLEAR} {self.question}".rstrip())
            return []
        try:
            meant = meaning(page, self._player, command)
        except Refused as refused:
            # They have changed their mind, and a press must not make the move before.
            return self._withdraw(refused.message)
        if meant.choice is None:
            self._tell(meant.words)
            return []
        if not meant.needs_yes:
            return [*self._withdraw(""), meant.choice]
        self.asked = Asked(page, command, meant, page.live_skin, now_ms)
        self._tell(self.question)
        return [structs.replace(meant.choice, do="show" if meant.choice.do == "take" else "focus")]

    @property
    def question(self) -> str:
        return f"{self.asked.meaning.words}?" if self.asked else ""

    def _answer(self, yes: bool) -> list[Choice]:
        if not (self.asked and self.asked.meaning.choice):
            self._tell("Nothing is waiting for an answer.")
            return []
        if not yes:
            return self._withdraw("Cancelled.")
        choice = self.asked.meaning.choice
        self._drop("")
        return [choice]

    def _withdraw(self, why: str) -> list[Choice]:
        choices = [Choice("show", "")] if self.asked else []
        self._withdrawn_ms = self._now_ms if why else self._withdrawn_ms
        self._drop(why)
        return choices

    def _drop(self, why: str) -> None:
        self.asked = None
        self._tell(why)
