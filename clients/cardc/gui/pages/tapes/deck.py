"""The tape deck of a live table: it hears all that the screen does, and records or plays."""

import contextlib
import itertools
import sys
import time
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from cardc.devices.reading import Reading
from cardc.devices.tape import is_game_key
from cardc.gui.app import App
from cardc.gui.skins.outputs import Output, Send
from cardc.gui.skins.stage import skin_kind
from cardc.tape import shelf
from cardc.tape.format import Cue, Header, Input, Intended, Sent
from cardc.tape.reader import Tape
from cardc.tape.recorder import Recorder
from cardc.visit import Visit
from cardproto import __version__
from cardproto.base import Refused
from cardproto.games import spec
from cardproto.requests import Act


class Deck:
    def __init__(self, app: App, visit: Visit) -> None:
        self._app, self._visit = app, visit
        self._game = game = visit.link.latest().game
        self.recorder = Recorder(
            Header(
                layout=skin_kind(game).LAYOUT,
                game=game,
                kit=spec(game).is_kit,
                players=visit.players,
                taken_over=visit.purpose == "take_over",
                release=__version__,
                date=time.strftime("%Y-%m-%d %H:%M"),
            )
        )
        #: The tape in the deck. The automatic one runs beside it.
        self.path = shelf.own_folder() / (shelf.fresh_name(game, shelf.own_folder()) + ".tape")
        self._automatic: Path | None = None
        self._started = visit.purpose == "demo"

    @property
    def recording(self) -> bool:
        """The automatic tape can be loaded and played, but the deck never stops it."""
        return self.recorder.recording(self.path) and not self.loaded_automatic

    @property
    def loaded_automatic(self) -> bool:
        return self._automatic is not None and self.path.resolve() == self._automatic.resolve()

    @property
    def playing(self) -> bool:
        return self._app.layer.tape.playing

    @property
    def solo(self) -> bool:
        return not self._visit.venue.shared and self._visit.players == 1

    def note(self, cue: Cue, asked: list[Output]) -> None:
        """What has just reached the screen, and what the screen did about it."""
        self.recorder.note(cue)
        for each in asked:
            if isinstance(each, Send) and each.intent:
                self.recorder.note(
                    Intended(cue.ms, each.port, each.intent.offer, each.intent.value)
                )
                if isinstance(each.request, Act):
                    self.recorder.note(Sent(cue.ms, each.port, each.request.action))
        if not self._started:
            self._started = True
            self._start()

    def tick(self, on_top: bool) -> None:
        self._app.layer.tape.paused = not on_top
        while self.recorder.messages:
            self._warn(self.recorder.messages.pop(0))

    def record(self) -> None:
        if self.loaded_automatic:
            raise Refused("bad_file", "That is this game's automatic tape. Choose another name.")
        if self.path.parent == shelf.own_folder():
            shelf.make_folder(self.path.parent)
        self.recorder.start(self.path)

    def stop(self) -> None:
        if self.recording:
            self.recorder.stop(self.path)
        if self.playing:
            self._app.layer.tape.stop()

    def play_macro(self, stop_on_overplay: bool) -> None:
        """Plays the tape's input into this table, whatever cards it has been dealt."""
        if not self.solo:
            raise Refused("not_solo", "A tape plays only into a solo game.")
        with Tape.open(self.path) as tape:
            if tape.header.game != self._game:
                raise Refused("bad_tape", f"{tape.name} is of {spec(tape.header.game).title}.")
            if tape.header.layout != self.recorder.header.layout:
                moved = "was made on another layout, so its presses would land on other buttons"
                raise Refused(
                    "layout", f"{tape.name} {moved}. It still plays, and can be taken over."
                )
            start_ms = tape.index.hands[0].ms
            inputs = (cue for cue in tape.cues() if isinstance(cue, Input) and cue.port == 1)
            macro = [(cue.ms - start_ms, _for_the_table(cue.reading)) for cue in inputs]
        if not macro:
            raise Refused("bad_tape", f"{tape.name} holds no input to play.")
        self._app.layer.tape.stop_on_overplay = stop_on_overplay
        self._app.layer.tape.play(macro)

    def close(self) -> None:
        self.stop()
        self.recorder.close()
        if self._automatic and not self.recorder.round:
            # A table that never began must not push a real game off the shelf.
            with contextlib.suppress(OSError):
                self._automatic.unlink()

    def _warn(self, message: str) -> None:
        self._app.toast(message)
        if self._app.launch.record:
            # Whoever asked for a tape on the command line may not be watching the window.
            print(f"cardc: {message}", file=sys.stderr)

    def _start(self) -> None:
        """What the preferences, the command line and a tape device on a port ask for."""
        if self._visit.purpose == "take_over":
            # The top bar says it to the eye, and covers no seat.
            self._app.narrate("You have taken over. Unseen cards are dealt afresh.", False)
        for step in (self._start_automatic, self._start_asked):
            try:
                step()
            except Refused as refused:
                self._warn(refused.message)

    def _start_automatic(self) -> None:
        if self._app.preferences.general.auto_tape:
            self._automatic = shelf.next_automatic(self._game)
            self.recorder.start(self._automatic)

    def _start_asked(self) -> None:
        app, options = self._app, self._app.layer.tape.options
        if options.file and options.start != "stopped":
            self.path = shelf.named(options.file)
            if options.start == "record":
                self.record()
            elif self.solo:
                self.play_macro(options.stop_on_overplay)
        if app.launch.record:
            self.path = app.launch.record
            app.launch = replace(app.launch, record=_sequel(self.path))
            self.record()


def _for_the_table(reading: Reading) -> Reading:
    """A macro plays the game, and opens no menus."""
    kept = tuple(name for name in reading.shortcuts if is_game_key(name) or name == "ready")
    return structs.replace(reading, shortcuts=kept)


def _sequel(path: Path) -> Path:
    """Where the next table of this window goes, so that it records over nothing."""
    stem, dash, number = path.stem.rpartition("-part")
    stem = stem if dash and number.isdigit() else path.stem
    sequels = (path.with_stem(f"{stem}-part{n}") for n in itertools.count(2))
    return next(sequel for sequel in sequels if sequel != path and not sequel.exists())
