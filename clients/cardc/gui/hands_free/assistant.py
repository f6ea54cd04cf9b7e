"""Joins the voice and the scanner to whichever page is on top, and shows what they are doing."""

from collections.abc import Callable, Iterator
from typing import Final, TypeVar

from cardc.devices.device import Stop
from cardc.devices.layer import Layer
from cardc.devices.reading import Reading
from cardc.devices.scanner import Scanner
from cardc.devices.shortcuts import TALK
from cardc.devices.voice import Voice
from cardc.gui.hands_free import meanings, overlays, stops
from cardc.gui.hands_free.dialogue import Dialogue
from cardc.gui.stacked import Stacked
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.notes import Notes
from cardc.speech.speaker import Speaker
from cardproto.text import printable

T = TypeVar("T")

_LONG_ANSWERS: Final = Box(190, 54, 900, 330)
_REVIEW_MS: Final = 100


class Assistant:
    def __init__(
        self,
        layer: Layer,
        speaker: Speaker,
        pages: list[Stacked],
        narrating: Callable[[], bool],
    ) -> None:
        self._layer, self._speaker, self._pages, self._narrating = layer, speaker, pages, narrating
        self._dialogues: dict[int, Dialogue] = {}
        #: The latest sentence, and until when it shows.
        self.told, self._told_until_ms = "", 0
        self._now_ms = self._review_ms = 0
        self._shown: object = None
        self._lit: list[Stop | None] = []
        layer.rig.words, layer.rig.stops = self._words, self._stops

    @property
    def question(self) -> str:
        """The move that waits for an answer, if one does."""
        return next((each.question for each in self._dialogues.values() if each.asked), "")

    def admit(self, now_ms: int, player: int, reading: Reading) -> list[Reading]:
        self._now_ms = now_ms
        return self._dialogue(player).admit(now_ms, self._pages[-1], reading)

    def tick(self, now_ms: int) -> bool:
        """Whether the picture has changed."""
        self._now_ms = now_ms
        voices = list(self._devices(Voice))
        if any(voice.listening for voice in voices):
            self._speaker.narrate("", interrupt=True)  # Or it would hear the window's own speech.
        self._layer.rig.speaking = self._speaker.narrating
        lit = [scanner.lit for scanner in self._devices(Scanner)]
        for stop in lit if self._narrating() and not self._speaker.narrating else ():
            # A stop that moves the focus is narrated for that.
            if stop and not stop.show and stop not in self._lit:
                self._speaker.narrate(stop.label, interrupt=False)
        if not self._speaker.narrating or not self._narrating():
            self._lit = lit
        meters = [(voice.status, voice.recogniser.hearing) for voice in voices]
        shown, self._shown = self._shown, (lit, meters, self.told)
        return shown != self._shown

    def withdrawals(self, now_ms: int) -> Iterator[tuple[int, Reading]]:
        """Takes the marks off any move that has stopped waiting."""
        if now_ms >= self._review_ms and self._pages:
            self._review_ms = now_ms + _REVIEW_MS
            for player, dialogue in self._dialogues.items():
                for reading in dialogue.lapse(now_ms, self._pages[-1]):
                    yield player, reading

    def hides_focus(self) -> bool:
        """While a group is lit, the focus is wherever it was left."""
        return any(each.lit and not each.lit.show for each in self._devices(Scanner))

    def draw(self, canvas: Canvas) -> None:
        page = self._pages[-1]
        for scanner in self._devices(Scanner):
            if scanner.status:
                ids = scanner.lit.controls if scanner.lit else ()
                live = (page.live_skin or page).live_for(scanner.player)
                boxes = (control.box for control in live if control.id in ids)
                overlays.light(canvas, boxes, scanner.status, scanner.player)
        telling = self.told != self.question and canvas.before(self._told_until_ms) and self.told
        if telling and (self.question or not overlays.fits(canvas, telling)):
            long = Notes()
            long.add(canvas.now_ms, telling)
            long.draw(canvas, _LONG_ANSWERS, theme.BODY, theme.GOLD)
            telling = ""
        voices = list(self._devices(Voice))
        busy = next((voice for voice in voices if voice.status), None)
        if busy and busy.recogniser.share is not None:
            overlays.notice(canvas, busy.status, busy.recogniser.share)
        elif busy:
            level = busy.recogniser.hearing.level if busy.listening else None
            overlays.notice(
                canvas, f"{self.question}  {busy.status}".strip(), level, live=busy.listening
            )
        elif self.question:
            self._draw_question(canvas)
        elif telling:
            overlays.notice(canvas, telling)
        elif voices and not (canvas.status or page.live_skin or page.overlay or any(self._lit)):
            key = self._layer.key_label(TALK) or "the talk button"
            overlays.hint(canvas, f"Hold {key} and say a button's name, or: what can I say?")

    def _draw_question(self, canvas: Canvas) -> None:
        player = next(number for number, each in self._dialogues.items() if each.asked)
        lit = next((each.lit for each in self._devices(Scanner) if each.lit), None)
        key = self._layer.key_label("button1", player) or "button 1"
        how = f"The switch says: {lit.label}" if lit else f"Say yes or no, or press {key}"
        overlays.question(canvas, self.question, how)

    def _devices(self, kind: type[T]) -> Iterator[T]:
        for player in range(1, self._layer.players + 1):
            yield from (each for each in self._layer.devices(player) if isinstance(each, kind))

    def _dialogue(self, player: int) -> Dialogue:
        if player not in self._dialogues:
            self._dialogues[player] = Dialogue(player, self._tell)
        return self._dialogues[player]

    def _tell(self, text: str) -> None:
        self.told = "\n".join(map(printable, text.split("\n")))
        self._told_until_ms = self._now_ms + min(15_000, 3000 + 55 * len(text))
        if text and (self._narrating() or not self._speaker.muted):
            self._speaker.narrate(self.told, interrupt=True)

    def _words(self, player: int) -> object:
        asking = self._dialogue(player or 1).asked is not None
        return meanings.vocabulary(self._pages[-1], player or 1, asking=asking)

    def _stops(self, player: int) -> tuple[Stop, ...]:
        if self._dialogue(player or 1).asked:
            return stops.ANSWERS
        return stops.stops(self._pages[-1], player or 1) if self._pages else ()
