"""The program around the screens: a stack of pages, fed by the devices and drawn when it changes.

All of it runs on the reactor's thread. Polling and drawing have timers of their own, so a move
never waits for a frame.
"""

import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
import pygame

from cardc import faults, own_files, preferences_file
from cardc.devices.layer import Layer
from cardc.devices.reading import Reading
from cardc.gui import skins, x11_wakeup
from cardc.gui.held_keys import HeldKeys
from cardc.gui.stacked import Stacked
from cardc.gui.widgets import art, theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.notes import Notes
from cardc.gui.window import Window
from cardc.launch import Launch
from cardc.link.loop import Loop
from cardc.link.profile import Profile
from cardc.link.venue import Venue
from cardc.plan import VisitPlan
from cardc.preferences import Preferences
from cardc.speech.speaker import Speaker
from cardproto.base import Refused, Wire

if TYPE_CHECKING:
    from cardc.gui.hands_free.assistant import Assistant

_POLL_MS = 4
#: With nothing happening for a while, the devices are polled less often.
_DOZE_AFTER_MS, _DOZING_POLL_MS = 3000, 16
_FRAME_MS = 16
_TOASTS = Box(290, 54, 700, 200)
_REDRAW = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED)


class App(ABC):
    def __init__(self, loop: Loop, profile: Profile, launch: Launch) -> None:
        self.loop, self.profile, self.launch = loop, profile, launch
        self.preferences, warnings = preferences_file.load()
        #: As this window last read or wrote them.
        self.saved = self.preferences
        self.window = Window(launch.size, self.preferences.general.full_screen)
        self.layer = Layer.load(skins.shortcuts)
        self.layer.to_logical = self._to_logical
        self.speaker = Speaker()
        self.narration = launch.narrate
        self.pages: list[Stacked] = []
        #: When the player last touched a device.
        self.touched_ms = 0
        #: What an input method holds, and has not yet typed.
        self.composing = ""
        #: Made once there is a voice or a scanner to assist.
        self.assistant: Assistant | None = None
        self._started = time.perf_counter()
        self._held_keys = HeldKeys()
        self._toasts = Notes()
        self._failing: set[Callable[[], None]] = set()
        self._frame_due_ms: float = 0
        self._drawn_ms = self._stirred_ms = -_FRAME_MS
        self._frame: Any = None
        self._keys_for: tuple[str | None, int] | None = None
        self._narrated: tuple[Stacked | None, str] = (None, "")
        self.adopt(self.preferences)
        self.narration |= launch.narrate
        for warning in warnings:
            self.toast(warning)

    @property
    def now_ms(self) -> int:
        return int((time.perf_counter() - self._started) * 1000)

    @property
    def name(self) -> str:
        return self.launch.player_name(self.preferences)

    def run(self) -> int:
        self.loop.reactor.callWhenRunning(self._keep_polling)
        x11_wakeup.install(self.loop.reactor, lambda: self._guarded(self.poll))
        self.loop.reactor.addSystemEventTrigger("before", "shutdown", self._close_all)
        status = self.loop.run()
        self.speaker.close()
        self.layer.close()
        return status

    # The stack

    def push(self, page: Stacked) -> None:
        self._let_go()
        self.pages.append(page)
        self._top_changed()

    def close(self, page: Stacked) -> None:
        if page in self.pages:
            self._let_go()
            while page in self.pages:
                self.pages.pop().closed()
            self._top_changed()

    def close_above(self, page: Stacked) -> None:
        if page in self.pages[:-1]:
            self.close(self.pages[self.pages.index(page) + 1])

    def quit(self, status: int = 0) -> None:
        self.loop.status = self.loop.status or status
        self._close_all()

    # The pages that may be asked for from any other

    @abstractmethod
    def ask_quit(self) -> None: ...

    @abstractmethod
    def toggle_help(self, game: str | None) -> None: ...

    @abstractmethod
    def open_dropped(self, path: Path) -> None: ...

    @abstractmethod
    def enter(self, venue: Venue, plan: VisitPlan) -> None: ...

    # Services

    def command(self, name: str) -> None:
        general = self.preferences.general
        if name == "help":
            self.toggle_help(self._topmost("help_topic") or self._topmost("game"))
        elif name == "mute":
            self.choose(sound=not general.sound)
            self.narrate("Sound off." if general.sound else "Sound on.")
        elif name == "full_screen":
            self.choose(full_screen=not general.full_screen)
        elif name == "narrate":
            self.narration = not self.narration
            self.choose(narration=self.narration)
            self.speaker.narrate(f"Narration {'on' if self.narration else 'off'}.", interrupt=True)
            self._narrated = (None, "")
            self.follow_focus(interrupt=False)

    def choose(self, **general: object) -> None:
        """Changes general preferences, now and for next time."""
        changed = msgspec.structs.replace(self.preferences.general, **general)
        self.adopt(msgspec.structs.replace(self.preferences, general=changed))
        self.save(only=tuple(general))

    def remember(self, game: str, settings: Wire) -> None:
        """Keeps a table's settings for next time, and saves nothing else that has been changed."""
        replace, before = msgspec.structs.replace, self.saved
        self.adopt(replace(self.preferences, games={**self.preferences.games, game: settings}))
        self.saved = replace(before, games={**before.games, game: settings})
        try:
            preferences_file.save(self.saved, since=before)
        except Refused as refused:
            self.toast(refused.message)

    def adopt(self, preferences: Preferences) -> None:
        if preferences is self.preferences or (
            preferences.general.narration != self.preferences.general.narration
        ):
            self.narration = preferences.general.narration
        self.preferences = preferences
        self._look = msgspec.structs.replace(preferences.look, avatars=own_files.avatars())
        self.speaker.muted = not preferences.general.sound
        self.speaker.volume = preferences.general.volume / 100
        self.window.show(preferences.general.full_screen)
        self.invalidate()

    def save(self, only: tuple[str, ...] | None = None) -> None:
        """A failure is told, and the choices hold until the window closes."""
        try:
            preferences_file.save(self.preferences, only, None if only else self.saved)
        except Refused as refused:
            self.toast(refused.message)
            return
        chosen = {key: getattr(self.preferences.general, key) for key in only or ()}
        general = msgspec.structs.replace(self.saved.general, **chosen)
        self.saved = (
            msgspec.structs.replace(self.saved, general=general) if only else self.preferences
        )

    def toast(self, text: str) -> None:
        self._toasts.add(self.now_ms, text)
        self.narrate(text, interrupt=False)
        self.invalidate()

    def narrate(self, text: str, interrupt: bool = True) -> None:
        if self.narration and text.strip():
            self.speaker.narrate(text, interrupt=interrupt)

    def follow_focus(self, interrupt: bool = True) -> None:
        """Narrates the page on top and its focused control, if either has changed."""
        if not (self.narration and self.pages):
            return
        page = self.pages[-1]
        if self.assistant and self.assistant.question:  # Nothing may cut a read-back short.
            self.note_focus(page)
        focused = page.focused()
        now = (page, focused.speech if focused else "")
        if now != self._narrated:
            heading = page.speech.strip() if page is not self._narrated[0] else ""
            stop = "" if not heading or heading[-1] in ".?!…" else "."
            self.narrate(f"{heading}{stop} {now[1]}".strip(), interrupt)
        self._narrated = now

    def announce(self, page: Stacked) -> None:
        """The page has come to show something else, and is narrated as if it had just opened."""
        if self.pages[-1:] == [page]:
            self._narrated = (None, "")
            self.follow_focus()

    def note_focus(self, page: Stacked) -> None:
        """The page has said what matters, so its focus needs no announcing until it moves."""
        if self.narration and self.pages[-1:] == [page]:
            focused = page.focused()
            self._narrated = (page, focused.speech if focused else "")

    def canvas(self) -> Canvas:
        canvas = Canvas(self.window.surface, self._look, self.now_ms)
        canvas.status = self._topmost("status") or ""
        canvas.muted = self.speaker.muted
        canvas.key_label, canvas.device_label = self.layer.key_label, self.layer.device_label
        canvas.by_pad = self.layer.pad_of(1) is not None
        return canvas

    def invalidate(self) -> None:
        """Draws a frame as soon as the reactor is free. In a race, every millisecond counts."""
        self._stirred_ms = self.now_ms
        if self._frame is None:
            wait_ms = max(0, self._drawn_ms + _POLL_MS - self.now_ms)
            self._frame = self.loop.reactor.callLater(wait_ms / 1000, self._guarded, self.draw)

    # The loop

    def poll(self) -> None:
        for event in pygame.event.get():
            self.layer.handle(event)
            if event.type == pygame.QUIT and self.pages:
                self.ask_quit()
            elif event.type in (pygame.TEXTEDITING, pygame.TEXTINPUT):
                self.composing = event.text if event.type == pygame.TEXTEDITING else ""
                self.invalidate()
            elif event.type == pygame.DROPFILE and self.pages:
                self.open_dropped(Path(event.file))
            elif event.type in _REDRAW:
                self.invalidate()
        now_ms = self.now_ms
        self._assist(now_ms)
        for port, reading in self.layer.poll(now_ms):
            self.touched_ms = now_ms
            self._admit(port, reading)
        for page in tuple(self.pages):
            page.tick(now_ms)
        self.speaker.tick(now_ms)
        for source in (self.layer, self.speaker, art):
            for message in source.take_messages():
                self.toast(message)
        if now_ms >= self._frame_due_ms and self._frame is None:
            self.draw()

    def feed(self, port: int, reading: Reading) -> None:
        if self.pages:
            try:
                self.pages[-1].feed(self.now_ms, port, self._held_keys.admit(port, reading))
            except Refused as refused:
                self.toast(refused.message)
            self.follow_field()
            self.follow_focus()
            self.invalidate()

    def draw(self) -> None:
        self._frame = None
        if not self.pages:
            return
        canvas = self.canvas()
        self._drawn_ms = canvas.now_ms
        ground = next((page for page in reversed(self.pages) if not page.overlay), self.pages[0])
        self._frame_due_ms = float("inf")
        # Of the pages that float over it, only the top one is drawn.
        for page in dict.fromkeys((ground, self.pages[-1])):
            unfocused = self.assistant and self.assistant.hides_focus()
            page.draw(canvas, page is self.pages[-1] and not unfocused)
        if self.assistant:
            self.assistant.draw(canvas)
        skin = self.pages[-1].live_skin
        if area := skin and skin.toast_area(canvas):
            self._toasts.draw(canvas, area, theme.TINY + 1, theme.IVORY, covers=True)
        else:
            self._toasts.draw(canvas, _TOASTS, theme.BODY, theme.IVORY)
        self.window.flip()
        self._frame_due_ms = max(canvas.next_frame_ms, self._drawn_ms + _FRAME_MS)

    def _assist(self, now_ms: int) -> None:
        if self.assistant or self.layer.has_relays:
            assistant = self._assistant()
            for port, reading in assistant.withdrawals(now_ms):
                self.feed(port, reading)
            if assistant.tick(now_ms):
                self.invalidate()

    def _admit(self, port: int, reading: Reading) -> None:
        if not (self.pages and (self.assistant or reading.said)):
            self.feed(port, reading)
            return
        for each in self._assistant().admit(self.now_ms, port, reading):
            self.feed(port, each)
        self.invalidate()

    def _assistant(self) -> "Assistant":
        if self.assistant is None:
            from cardc.gui.hands_free.assistant import Assistant

            self.assistant = Assistant(self.layer, self.speaker, self.pages, lambda: self.narration)
        return self.assistant

    def _keep_polling(self) -> None:
        dozing = self.now_ms - self._stirred_ms > _DOZE_AFTER_MS
        wait_ms = _DOZING_POLL_MS if dozing else _POLL_MS
        self.loop.reactor.callLater(wait_ms / 1000, self._keep_polling)
        self._guarded(self.poll)

    def _guarded(self, step: Callable[[], None]) -> None:
        """A fault leads back to the menu. One that comes straight back there closes the window."""
        try:
            step()
            self._failing.discard(step)
        except Refused as refused:
            self.toast(refused.message)
        except Exception as fault:
            message = f"Something went wrong: {faults.told(fault)}."
            print(f"cardc: {message}", file=sys.stderr)
            on_menu = len(self.pages) == 1
            if self.launch.rounds or not self.pages or (on_menu and step in self._failing):
                self.quit(1)
            elif on_menu:
                self._failing.add(step)
                self.toast(message)
            else:
                self.close_above(self.pages[0])
                self.toast(f"{message} Continue brings you back to an unfinished game.")

    def _to_logical(self, point: tuple[int, int]) -> tuple[int, int]:
        return Canvas(self.window.surface).to_logical(self.window.pixel_at(point))

    def _topmost(self, attribute: str) -> str | None:
        values = (getattr(page, attribute) for page in reversed(self.pages))
        return next((value for value in values if value is not None), None)

    def _let_go(self) -> None:
        for port, reading in self._held_keys.shut():
            if self.pages:
                self.pages[-1].feed(self.now_ms, port, reading)

    def follow_field(self) -> None:
        """Tells the keyboard whether the page on top has any use for text."""
        if self.pages:
            page = self.pages[-1]
            may_type = not page.typing and page.field_opener() is not None
            self.layer.take_text(typing=page.typing, may_type=may_type)

    def _top_changed(self) -> None:
        if not self.pages:
            self.loop.stop()
            return
        self.pages[-1].surfaced()
        self.pages[-1].uncover(self.now_ms)
        self.composing = ""
        self.follow_field()
        gaming = next((page for page in reversed(self.pages) if page.game), self.pages[-1])
        if (gaming.game, gaming.players) != self._keys_for:
            self._keys_for = (gaming.game, gaming.players)
            self.layer.use(*self._keys_for)
        # Later, so that a page which is only passed through is not announced.
        self.loop.reactor.callLater(0, self.follow_focus)
        self.invalidate()

    def _close_all(self) -> None:
        if self.pages:
            self.close(self.pages[0])
