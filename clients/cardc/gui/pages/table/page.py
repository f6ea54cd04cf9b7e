"""A live table: it joins the links and the devices to a stage, and carries out its outputs."""

from collections import deque
from functools import partial

from msgspec.structs import replace

from cardc import own_files
from cardc.clock_warning import ClockWarning
from cardc.devices.reading import AT_REST, UNCOVERED, Reading
from cardc.gui.app import App
from cardc.gui.pages.page import Page
from cardc.gui.pages.table.chat import ChatPage
from cardc.gui.pages.table.pilots import Pilots
from cardc.gui.pages.table.sheets import TableSheets
from cardc.gui.pages.tapes.deck import Deck
from cardc.gui.pages.tapes.deck_page import DeckPage
from cardc.gui.pages.tapes.playback import PlaybackPage, watch
from cardc.gui.skins.outputs import Command, Narrate, Output, Send, Sound
from cardc.gui.skins.skin import AnySkin
from cardc.gui.skins.stage import Stage
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import SCREEN, Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.link.venue import Remote
from cardc.tape.format import ALLOWED, Heard, Input
from cardc.tape.reader import Tape
from cardc.visit import Visit
from cardproto.events import Said
from cardproto.notices import Error, Notice, Update
from cardproto.requests import Chat, Pause, PutAway
from cardproto.text import tidy
from cardscene.narration import Narrator
from cardscene.scene import Remark
from cardscene.words import AnyUpdate

LOST = "The connection was lost. Trying again…"

_BANNER = Box.around(SCREEN.centre, 640, 110)
#: The shortcut that does what each of these commands does in the terminal.
_SHORTCUTS = {"rebuy": "rebuy", "sit in": "sit_out", "resume": "pause"}
#: The commands of a skin that open the room's sheet of the same name.
_SHEETS = (
    "settings",
    "invitation",
    "ledger",
    "tab",
    "score_sheet",
    "top_up",
    "statistics",
    "hands",
    "coach",
    "next_game",
)


class TablePage(Page):
    def __init__(self, app: App, visit: Visit) -> None:
        super().__init__(app)
        assert visit.link.update
        self.visit, self.link = visit, visit.link
        #: The first player's latest update.
        self.update: AnyUpdate = visit.link.update
        self.game, self.players = self.update.game, visit.players
        self.stage = Stage(visit.players)
        self.deck = Deck(app, visit)
        self._pilots = Pilots(app, visit, self.stage)
        self.sheets = TableSheets(app, visit, self)
        self._results_shown = self._results_put_away = ""
        self._narrator = Narrator(self._how_to)
        self._clock_warning = ClockWarning(app.loop.reactor, self._warn_of_clock)
        self._chat: deque[str] = deque(maxlen=50)
        self._awaited = False
        self._rounds_done = 0
        self._last_done = self.update.round if self.update.phase in ("between", "over") else None

    # Into the stage

    def feed(self, now_ms: int, port: int, reading: Reading) -> None:
        asked = self.stage.feed(now_ms, port, reading)
        self.deck.note(Input(now_ms, port, reading), asked)
        self._carry_out(asked)

    def uncover(self, now_ms: int) -> None:
        if self.stage.screen:
            last = self.stage.readings.get(1, AT_REST)
            self.feed(now_ms, 1, replace(last.lasting, choice=UNCOVERED))

    def hear(self, port: int, notice: Notice) -> None:
        if not isinstance(notice, ALLOWED):  # A screen that used it could not be replayed.
            return
        now_ms = self.app.now_ms
        asked = self.stage.hear(now_ms, port, notice)
        self.deck.note(Heard(now_ms, port, notice), asked)
        self._carry_out(asked)
        self._pilots.hear(port, notice)
        if isinstance(notice, Update) and port == 1:
            self._follow(notice)

    def cut_off(self) -> None:
        """The link has dropped, and any move on its way went with it."""
        self._clock_warning.cancel()
        for port in self.visit.links:
            self.hear(port, Error("offline", LOST))

    def tick(self, now_ms: int) -> None:
        on_top = self.app.pages[-1:] == [self]
        self.deck.tick(on_top)
        has_newer = self.update.phase == "over" and self.update.ledger is not None
        if on_top and self.update.results and not has_newer and self.visit.purpose == "play":
            self._follow_results(self.update.results)
        piloted = on_top and self.visit.purpose != "take_over" and not self.deck.playing
        self.app.layer.rig.pilot = self._next_control if piloted else None

    def _follow_results(self, night: str) -> None:
        """They open over the table by themselves. Coming back from them puts them away."""
        if night != self._results_shown:
            self._results_shown = night
            self.sheets.open("results", night)
        elif night != self._results_put_away:
            self._results_put_away = night
            self.link.send(PutAway(night))

    def _next_control(self, player: int, now_ms: int) -> str | None:
        return self._pilots.next_control(player, now_ms) if self.app.pages[-1] is self else None

    def closed(self) -> None:
        self.app.layer.rig.pilot = None
        self._clock_warning.cancel()
        self.deck.close()

    # Out of it

    def draw(self, canvas: Canvas, active: bool = True) -> None:
        lamps = {"● Recording": self.deck.recording, "▶ Tape": self.deck.playing}
        lit = [lamp for lamp, on in lamps.items() if on]
        canvas.status = "  ·  ".join(filter(None, [*lit, canvas.status]))
        self.stage.draw(canvas, active)
        if self.link.state == "retrying":
            canvas.panel(_BANNER, theme.SHEET, theme.WARNING, 18)
            text = f"{LOST}\nYou will be back at this table when the room answers."
            canvas.paragraph(text, _BANNER.inset(16), align="centre", middle=True)

    def controls(self) -> list[Control]:
        return self.stage.screen.controls() if self.stage.screen else []

    def focused(self) -> Control | None:
        return self.stage.screen.focused() if self.stage.screen else None

    def field_opener(self) -> None:
        """At a table, the letters are the game's keys."""

    def command(self, name: str) -> None:
        app = self.app
        match name:
            case "back":
                self.sheets.open_menu()
            case "leave":
                self.sheets.leave()
            case "help" if self.help_topic:
                self.sheets.open("help", self.help_topic)
            case "scores":
                self.sheets.open("scores", f"{self.update.game}/{self.update.settings.mode}")
            case "club":
                self.sheets.open("club", "games")
            case _ if name in _SHEETS:
                self.sheets.open(name)
            case "chat":
                app.push(ChatPage(app, self._say, self._chat.copy))
            case "deck":
                app.push(DeckPage(app, self.deck))
            case "replay":
                watch(app, partial(Tape.of, self.deck.recorder.hand(), "The replay"))
            case "pause":
                halt = self.update.halt
                self.link.send(Pause(halt is None or halt.reason == "resuming"))
            case _ if name.startswith("say_"):
                app.speaker.narrate(self.answer(name.removeprefix("say_")), interrupt=True)
            case _:
                app.command(name)

    @property
    def help_topic(self) -> str | None:
        return self.stage.screen.scene.help_topic() if self.stage.screen else None

    @property
    def table_update(self) -> AnyUpdate:
        return self.update

    @property
    def live_skin(self) -> AnySkin | None:
        return self.stage.screen

    def answer(self, query: str) -> str:
        marks = self.live_skin.half_made() if self.live_skin and query == "hand" else ""
        return f"{self._narrator.answer(query)} {marks}".rstrip()

    def quit_warning(self) -> str | None:
        if self.update.phase in ("waiting", "over") or self.update.seat is None:
            return None
        if self.visit.venue.where == "practice":
            return "This practice game will not be kept."
        return "The game is saved. Continue, in the menu, brings you back to your seat."

    def _carry_out(self, outputs: list[Output]) -> None:
        app = self.app
        for output in outputs:
            match output:
                case Send(port, request):
                    self.visit.links.get(port, self.link).send(request)
                case Sound(name):
                    app.speaker.effect(name)
                case Remark() if self._voices:
                    app.speaker.say(output, own_files.voice_folder(output.name))
                case Narrate(text, interrupt) if app.narration:
                    app.narrate(text if isinstance(text, str) else text(), interrupt)
                case Command(name):
                    self.command(name)

    @property
    def _voices(self) -> bool:
        """Several laptops around one table should not all say the same thing, nor echo the TV."""
        if self.app.preferences.general.guest_voices:
            return True
        if self.update.speaker:
            return False
        people = sum(1 for each in self.update.players if each and each.kind == "person")
        speaks_for_table = self.update.seat == self.update.host or people == 1
        return speaks_for_table or not isinstance(self.visit.venue, Remote)

    def _follow(self, update: AnyUpdate) -> None:
        app = self.app
        above = app.pages[app.pages.index(self) + 1 :] if self in app.pages else ()
        if update.legal and not self._awaited and any(isinstance(p, PlaybackPage) for p in above):
            # A live table goes on beneath a replay, and its player must not lose a turn unawares.
            app.toast("It is your move at the live table.")
        self.update, self._awaited = update, bool(update.legal)
        self._chat.extend(f"{e.name}: {e.text}" for e in update.events if isinstance(e, Said))
        how = f"Press {app.layer.key_label('ready') or 'Ready'}"
        if update.phase == "waiting" and not self.visit.venue.shared:
            how = ""
        elif update.phase == "waiting" and update.seat == update.host:
            how += ", or choose a way to start,"
        told = self._narrator.tell(update, how)
        if self.stage.screen and (afterword := self.stage.screen.afterword()):
            told = [*told, afterword]
        app.narrate(" ".join(told), interrupt=update.acted is not None)
        app.note_focus(self)
        self._clock_warning.follow(update)
        if update.phase in ("between", "over") and update.round != self._last_done:
            self._last_done = update.round
            self._rounds_done += 1
            if self._rounds_done == app.launch.rounds:
                app.quit()

    def _how_to(self, command: str) -> str:
        key = self.app.layer.key_label(_SHORTCUTS.get(command, ""))
        return f"Press {key}" if key else ""

    def _warn_of_clock(self, sentence: str) -> None:
        """It cuts short whatever is being said, except a move that is being read back."""
        assistant = self.app.assistant
        self.app.narrate(sentence, interrupt=not (assistant and assistant.question))

    def _say(self, text: str) -> None:
        if tidy(text):
            self.link.send(Chat(text))
