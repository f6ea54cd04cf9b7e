"""The microphone: while the talk key is held it listens, and then reports the command said."""

from typing import Annotated, Final

from msgspec import Meta, structs

from cardc.devices.reading import Reading
from cardc.devices.relay import Relay
from cardc.devices.shortcuts import TALK
from cardc.voice.ear import Ear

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
        # The model takes a while to load, so one ear serves game after game.
        name = f"ear {self.options.model}"
        ear = self.rig.kept.get(name) or Ear(self.options.model, self.rig.messages.append)
        assert isinstance(ear, Ear)
        self.ear = self.rig.kept[name] = ear
        self.listening = False
        #: The number of the saying that is being heard or recognised.
        self._saying: int | None = None

    @property
    def thinking(self) -> bool:
        return self._saying is not None and not self.listening

    def watched(self, reading: Reading) -> None:
        held, self.listening = self.listening, TALK in reading.shortcuts
        if self.listening and not held:
            self._saying = self.ear.listen(self.options.microphone, self.rig.words(self.player))
        elif held and not self.listening and self._saying is not None:
            self.ear.recognise(self._saying, self.rig.words(self.player))
        others = tuple(name for name in reading.shortcuts if name != TALK)
        self.pass_on(structs.replace(reading, shortcuts=others))

    def poll(self, now_ms: int) -> None:
        self.ear.poll(now_ms)
        if self._saying is not None and self._saying != self.ear.awaited:
            saying, self._saying = self._saying, None
            if self.ear.heard and self.ear.heard.saying == saying:
                self.add(said=self.ear.heard.command or UNCLEAR)
        hearing = self.listening and self._saying is not None
        doing = "Listening…" if hearing else "Recognising…" if self.thinking else ""
        self.status = self.ear.fetching or doing

    def close(self) -> None:
        if self._saying is not None:
            self.ear.forget(self._saying)
