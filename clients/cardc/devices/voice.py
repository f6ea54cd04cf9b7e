"""The microphone: while the talk key is held it listens, and then reports the command said."""

from typing import Annotated, Final

from msgspec import Meta, structs

from cardc.devices.reading import Reading
from cardc.devices.relay import Relay
from cardc.devices.shortcuts import TALK
from cardc.voice.recogniser_process import RecogniserProcess

#: What is reported for speech that was no command.
UNCLEAR: Final = "?"


class Voice(Relay):
    summary = "Hold a key, and say your move"

    class Options(Relay.Options, frozen=True, kw_only=True):
        microphone: Annotated[
            str, Meta(description="A part of its name. Left empty, it is the system's own choice.")
        ] = ""
        model: Annotated[
            str, Meta(description="A folder with Whisper's files. Left empty, they are fetched.")
        ] = ""

    options: Options

    def open(self) -> None:
        # The model takes a while to load, so one recogniser serves game after game.
        name = f"recogniser {self.options.model}"
        recogniser = self.rig.kept.get(name) or RecogniserProcess(
            self.options.model, self.rig.messages.append
        )
        assert isinstance(recogniser, RecogniserProcess)
        self.recogniser = self.rig.kept[name] = recogniser
        self.listening = False
        #: The number of the saying that is being heard or recognised.
        self._saying: int | None = None

    @property
    def thinking(self) -> bool:
        return self._saying is not None and not self.listening

    def watched(self, reading: Reading) -> None:
        held, self.listening = self.listening, TALK in reading.shortcuts
        if self.listening and not held:
            self._saying = self.recogniser.listen(
                self.options.microphone, self.rig.words(self.player)
            )
        elif held and not self.listening and self._saying is not None:
            self.recogniser.recognise(self._saying, self.rig.words(self.player))
        others = tuple(name for name in reading.shortcuts if name != TALK)
        self.pass_on(structs.replace(reading, shortcuts=others))

    def poll(self, now_ms: int) -> None:
        self.recogniser.poll(now_ms)
        if self._saying is not None and self._saying != self.recogniser.awaited:
            saying, self._saying = self._saying, None
            if self.recogniser.heard and self.recogniser.heard.saying == saying:
                self.add(said=self.recogniser.heard.command or UNCLEAR)
        hearing = self.listening and self._saying is not None
        doing = "Listening…" if hearing else "Recognising…" if self.thinking else ""
        self.status = self.recogniser.fetching or doing

    def close(self) -> None:
        if self._saying is not None:
            self.recogniser.forget(self._saying)
