"""The poker table: what the player has marked or opened, and what each press does."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Final, Literal, Self

from cardc.gui.sheets.report import StillReport
from cardc.gui.skins.outputs import Note
from cardc.gui.skins.poker import baize, buttons, panels, places, seats
from cardc.gui.skins.poker.motion import Motion
from cardc.gui.skins.poker.wager import Wager
from cardc.gui.skins.skin import Skin
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box, Point
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.gui.widgets.notes import Notes
from cardproto.base import Action
from cardproto.cards import Card, card_name
from cardproto.games.poker import SPEC, Crowned, Discard, Raise, Settings, View
from cardproto.notices import Advice, Notice
from cardproto.offers import Amount, Intent
from cardproto.requests import Advise
from cardproto.text import printable
from cardscene.night import ledger_report
from cardscene.poker import captions, odds, purchases
from cardscene.poker.captions import LogKind
from cardscene.poker.choices import REACTIONS
from cardscene.poker.early import Early
from cardscene.poker.facts import PokerUpdate
from cardscene.poker.scene import PokerScene
from cardscene.poker.skill_answers import SkillAnswers
from cardscene.words import faces

#: How long the last showdown stays in sight before the champion's sheet covers it.
LAST_LOOK_MS: Final = 3000
LOG_LINES: Final = 400
_TOOLS: Final = ("odds", "ledger", "sit_out", "hands")
_SCROLL: Final = 4
_CLOSING_ROWS: Final = 10

#: In the middle of a sum, the keys of these reactions type what is printed on them.
_MARKS: Final = {"react_nice": ",", "react_ouch": "."}


class PokerSkin(Skin[Settings, View]):
    scene: PokerScene
    LAYOUT = 4
    RESULT_BUTTONS = places.RESULTS
    WATCHER_BUTTONS = places.WATCHER_BUTTONS
    EMBLEM = ("Ac", "Ad", "As", "Ah")

    def __init__(self, update: PokerUpdate) -> None:
        super().__init__(update)
        self.marked: tuple[Card, ...] = ()
        self.wager: Wager | None = None
        self.panel: Literal["log", "odds", "ask"] = "log"
        self._asking: SkillAnswers | None = None
        self._motion = Motion()
        self._crowning_ms: float = 0
        self._closing: StillReport | None = None
        self._sliding = False
        self.early: Early | None = None
        #: By seat, the latest line of chat and when it came.
        self._sayings: dict[int, tuple[str, int]] = {}
        #: The log of the hands before, and how many lines it has been scrolled back.
        self._old_log: list[tuple[str, LogKind]] = []
        self._scrolled = 0
        #: Lines from events, each with how many of this hand's own lines came before it.
        self._asides: list[tuple[int, tuple[str, LogKind]]] = []

    # The stream

    def follow_on(self, last: Self) -> None:
        self._sayings = last._sayings
        self._old_log = [*last._log()[-LOG_LINES:], (f"Hand {self.view.hand:,}", "street")]

    def on_update(self, port: int, update: PokerUpdate, before: PokerUpdate | None) -> None:
        scene = self.scene
        self._motion.follow(self.now_ms, update, before.view if before else None)
        self.marked = tuple(card for card in self.marked if card in scene.markable)
        if before and before.view.stage != update.view.stage == "done":
            self.marked = ()  # A card that was to be thrown away is not one to show.
        if not scene.in_hand:
            self.panel = "log"
        if scene.moved_on:
            self._turn_over()
        if self.wager is None and scene.allows("wager"):
            offer = scene.offers["wager"]
            assert isinstance(offer, Amount)
            self.wager = Wager(offer, update.settings.notation)
        if any(isinstance(event, Crowned) for event in update.events):
            self._crowning_ms = self.now_ms + update.settings.paced(LAST_LOOK_MS)
        closing = ledger_report.closing(update, _CLOSING_ROWS)
        self._closing = StillReport(closing, places.CLOSING) if closing else None
        for said in scene.sayings():
            self._sayings[said.seat or 0] = printable(said.text), self.now_ms
        place = len(scene.log) if before else 0
        self._asides += [(place, line) for line in captions.asides(update)]
        self._play_early()

    def _play_early(self) -> None:
        if (early := self.early) is None or self.update.phase == "paused":
            return
        if offer := early.offer(self.update):
            self.intend(offer)
        elif early.holds(self.update):
            return
        elif self.view.owed and self.view.street == early.when[2]:
            self.outputs.append(Note(f"The price has changed, so {early.label} is off."))
        self.early = None

    def _turn_over(self) -> None:
        self.wager = self._asking = None
        if self.update.legal:
            self._scrolled = 0
        if self.update.legal and self.focus.startswith("early:"):
            self.focus = ""
        if self.panel == "ask":
            self.panel = "log"
        # The same press must never check at one turn and pay at the next.
        if not self.focus.startswith(("card:", "bar:", "early:", "log_", "react_", *_TOOLS)):
            self.focus = ""

    def on_notice(self, port: int, notice: Notice) -> None:
        if not isinstance(notice, Advice):
            super().on_notice(port, notice)
        elif self._asking and (answers := self._asking.hear(notice, self.update)):
            self.narrate(answers)
        elif not self._asking and notice.seq == self.update.seq:  # The menu's Hint asked for it.
            hint = " ".join(self.scene.answer(notice))
            self.outputs.append(Note(hint))
            self.narrate(hint)

    # Controls

    def controls(self) -> list[Control]:
        if self.scene.broke and self.update.phase == "between":
            return self._moves() + self.game_controls()
        if self.scene.allows("play_on") and self.update.phase == "between":
            return buttons.splitting(self.button) + self._tools()
        return super().controls()

    def game_controls(self) -> list[Control]:
        if self.update.phase == "over":
            show, small = partial(self.command, "ledger"), partial(Control, size=theme.SMALL)
            return [
                small("ledger", places.SHOW, "Ledger", show, shortcut="ledger", safe=True),
                small("standings", places.WAIT, "Standings or last hand", self._turn_sheet),
            ]
        row = self._moves() if self.playing else []
        if not (row or self.scene.broke):
            row += buttons.corners(self.scene, self.button, partial(self.command, "top_up"))
        if self.scene.allows("show"):
            if not self.playing:
                row += buttons.cards(self.scene, self.marked, self.mark)
            row.append(buttons.show(self.scene, self.button, self.marked))
        if self.update.seat is not None and self.playing and "discard" not in self.scene.offers:
            # Somewhere harmless for the focus to rest, from which down leads to Call.
            told = self.scene.hand_words
            press = partial(self.narrate, told)
            row.append(
                Control(
                    "hand", places.NEAR.plate, "Your hand", press, "bare", spoken=told, safe=True
                )
            )
        return row + self._tools() + self._log_bar()

    def _log_bar(self) -> list[Control]:
        if self.panel != "log":
            return []
        return buttons.log_bar(self.scene, self.button, partial(self.command, "hands"), self.scroll)

    def _moves(self) -> list[Control]:
        scene, button = self.scene, self.button
        if scene.broke:
            return buttons.broke(scene, button, partial(self.command, "leave"))
        row = buttons.cards(scene, self.marked, self.mark)
        if scene.early:
            return row + buttons.early(scene, self.early, self.choose_early)
        row += buttons.presses(scene, button)
        if "discard" in scene.offers:
            row.append(buttons.discard(scene, button, self.marked))
        elif "wager" in scene.offers:
            row += buttons.amount(scene, button, self.wager if self.legal else None, self.set_wager)
        return row

    def _tools(self) -> list[Control]:
        advised = self.update.advice and self.playing and self.scene.in_hand
        presses = {
            "odds": self.show_odds if advised else None,
            "ask": self.ask_skills if advised and self.update.legal else None,
            "ledger": partial(self.command, "ledger"),
        }
        return buttons.tools(self.scene, self.button, presses, self.panel)

    def first_focus(self, live: list[Control]) -> Control:
        """Never on a control that costs chips or gives up the hand."""
        by_id = {control.id: control for control in live}
        cards = [control.id for control in live if control.id.startswith("card:")]
        wanted = (
            "play_on",
            "rebuy" if self.scene.broke else "",
            "ready",
            "resume",
            "check",
            "draw",
            "hand",
            *cards[-1:],
            "ledger",
        )
        return next((by_id[name] for name in wanted if name in by_id), live[0])

    @property
    def way_on(self) -> str:
        """A night that waits for a rebuy has no next hand to be ready for."""
        return "rebuy" if purchases.awaits_rebuy(self.update) else "ready"

    def control_for(self, action: Action) -> str | None:
        if isinstance(action, Raise) and self.wager:
            return self.wager.toward(action.by)
        if isinstance(action, Discard):
            wrong = [card for card in self.marked if card not in action.cards]
            wrong += [card for card in action.cards if card not in self.marked]
            return f"card:{wrong[0]}" if wrong else "discard"
        return super().control_for(action)

    def moves(self, port: int) -> dict[str, list[Control]]:
        live = self.live()
        cards = [
            each for each in live if each.id.startswith("card:") and self.scene.allows("discard")
        ]
        sums = [each for each in live if each.id.startswith(("preset:", "less", "step", "more"))]
        # The first stop is the one that a slip is likeliest to take, so Fold comes last.
        offers = sorted(super().moves(port)[""], key=lambda each: each.id == "fold")
        return {"": cards + offers, "Amount": sums}

    def show_move(self, intent: Intent, port: int) -> None:
        super().show_move(intent, port)
        if intent.offer == "wager" and self.wager:
            self.wager.choose(intent.value)
        elif intent.offer in ("discard", "show"):
            self.marked = tuple(intent.value)

    def put_focus(self, id: str, port: int) -> None:
        """With none, a move that was shown has been turned down."""
        if not id and self.focus == "wager" and self.wager:
            self.wager.choose(self.wager.least)
        elif not id and self.focus in ("discard", "show"):
            self.marked = ()
        super().put_focus(id, port)

    def half_made(self) -> str:
        return self.scene.marks_words(self.marked)

    def afterword(self) -> str:
        return self.half_made() if self.scene.allows("discard") and self.scene.moved_on else ""

    def on_press(self, name: str, port: int) -> None:
        if self._took(name):
            return
        greyed = [each for each in self.controls() if each.shortcut == name and not each.press]
        if greyed and self.playing and self.view.turn is not None:
            # A listener cannot see that the button is grey.
            waiting = self.scene.picture.status_line.replace("  ·  ", ". ")
            prompt = f"{self.scene.words.prompt(self.update)} {self.half_made()}".rstrip()
            self.narrate(prompt if self.legal else f"{waiting}.")
        super().on_press(name, port)

    def _took(self, name: str) -> bool:
        """The keys that no control shows."""
        wager = self.wager if self.legal else None
        if name in ("statistics", "hands", "coach"):
            self.command(name)
        elif name in ("page_up", "page_down"):
            self.scroll(1 if name == "page_up" else -1)
        elif wager and wager.typed and name in _MARKS:
            self.set_wager(partial(wager.type, _MARKS[name]))
        elif name in REACTIONS:
            self.intend(name)
        elif wager and (name.startswith("pick_") or (name == "button2" and wager.typed)):
            self.set_wager(partial(wager.type, name[-1] if name.startswith("pick_") else ""))
            self.focus = "wager"
        elif wager and wager.trouble and name in ("button1", "raise_3") and self.focus == "wager":
            self.refuse(f"{wager.trouble}.")
        else:
            return False
        return True

    def on_click(self, point: Point, port: int) -> None:
        self._sliding = bool(self.wager and self.legal) and places.SLIDER.inset(-14, 0).holds(point)
        if self._sliding:
            self.on_point(point, port)
        else:
            super().on_click(point, port)

    def on_point(self, point: Point, port: int) -> None:
        if self._sliding and self.wager:
            self.wager.slide((point[0] - places.SLIDER.x) / places.SLIDER.w)
        else:
            super().on_point(point, port)

    def on_release(self, point: Point, port: int) -> None:
        self._sliding = False

    # What presses do

    def mark(self, card: Card) -> None:
        most = self.scene.most_marks
        if card in self.marked:
            self.marked = tuple(each for each in self.marked if each != card)
        elif len(self.marked) < most:
            self.marked += (card,)
        else:
            self.refuse(f"You may discard up to {most} cards.")
            return
        self.sound("click")
        if self.focus != f"card:{card}":
            deed = self.scene.marking.title() if card in self.marked else "Keep"
            self.narrate(f"{deed} {card_name(card)}.")

    def choose_early(self, early: Early) -> None:
        self.early = None if self.early and self.early.id == early.id else early
        self.sound("click")
        self.narrate(f"{early.label}: {'on' if self.early else 'off'}.")

    def scroll(self, by: int) -> None:
        self._scrolled = max(0, min(len(self._log()) - _SCROLL, self._scrolled + by * _SCROLL))

    def _log(self) -> list[tuple[str, LogKind]]:
        lines = [*self.scene.log]
        for place, line in reversed(self._asides):
            lines.insert(place, line)
        return self._old_log + lines

    def set_wager(self, change: Callable[[], None]) -> None:
        assert self.wager
        step = self.wager.step
        change()
        self.sound("click")
        same = step == self.wager.step
        self.narrate(
            self.wager.spoken if same else f"Step {self.wager.notation.written(self.wager.step)}"
        )

    def show_odds(self) -> None:
        self.panel = "log" if self.panel == "odds" else "odds"
        if self.update.seat is not None:
            # On closing too: a listener cannot see the panel, and wants the odds of new marks.
            self.narrate(
                partial(
                    odds.spoken,
                    self.view,
                    self.update.seat,
                    self.marked,
                    self.update.settings.notation,
                )
            )

    def ask_skills(self) -> None:
        self.panel = "log" if self.panel == "ask" else "ask"
        if self.panel == "ask":
            self._asking = SkillAnswers(self.update.seq)
            for skill in SPEC.skills:
                self.ask(Advise(skill))
        else:
            self.narrate("Advice closed.")

    def _turn_sheet(self) -> None:
        self._crowning_ms = inf if self.now_ms >= self._crowning_ms else 0

    # Drawing

    def paint_ground(self, canvas: Canvas) -> None:
        if self.update.phase == "waiting":
            canvas.felt()
        else:
            canvas.table(places.TABLE)

    def paint_notes(self, canvas: Canvas, notes: Notes) -> None:
        closed = self._shows_closing(canvas)
        area = places.CLOSING_NOTES if closed else places.notes(len(self.update.players))
        notes.draw(canvas, area, theme.TINY + 1, covers=area is places.LOG)

    def toast_area(self, canvas: Canvas) -> Box | None:
        at_table = self.update.phase != "waiting" and not self._shows_closing(canvas)
        return places.LOG if at_table else None

    def _shows_closing(self, canvas: Canvas) -> bool:
        return self.view.champion is not None and not canvas.before(self._crowning_ms)

    def paint_game(self, canvas: Canvas) -> None:
        if self._closing and self._shows_closing(canvas):
            self._closing.paint(canvas)
            return
        self._paint_table(canvas)
        self._paint_panels(canvas, self.clock_ms(canvas.now_ms))

    def paint_recalled(self, canvas: Canvas) -> None:
        """The table and its log alone, for a hand that is only looked at."""
        canvas.faces, canvas.headline = faces(self.update), self.scene.headline(0)
        self.paint_ground(canvas)
        self._paint_table(canvas)
        panels.log(canvas, self.scene.log, places.SIDE.inset(0, 4))

    def _paint_table(self, canvas: Canvas) -> None:
        update, motion, clock_ms = self.update, self._motion, self.clock_ms(canvas.now_ms)
        picture = self.scene.picture
        everyone = [(seat, places.of(update, n)) for n, seat in enumerate(picture.seats)]
        baize.middle(canvas, picture, motion, choosing=self.view.stage == "choosing")
        for number, (seat, place) in enumerate(everyone):
            seats.plate(canvas, seat, self.update.settings.notation, place)
            baize.bet(
                canvas, seat.bet, self.update.settings.notation, place, motion.bets.get(number)
            )
        seats.clock(canvas, update, clock_ms)
        for number, (_, place) in enumerate(everyone):
            baize.hand(canvas, picture, motion, number, place, self.marked, self.scene.marking)
        for seat, place in everyone:
            seats.caption(canvas, seat, place)
        baize.flights(canvas, motion)
        for number, (text, said_ms) in self.bubbles.items():
            seats.bubble(canvas, places.of(update, number), text, said_ms + seats.BUBBLE_MS)

    def _paint_panels(self, canvas: Canvas, clock_ms: int) -> None:
        update, picture = self.update, self.scene.picture
        if self.panel == "odds" and update.advice and update.seat is not None:
            panels.chances(canvas, update, update.seat, self.marked)
        elif self.panel == "ask" and self._asking:
            panels.advice(canvas, self._asking.grouped)
        else:
            panels.log(canvas, self._log()[: -self._scrolled or None])
        for tool in self._tools() if update.phase not in ("paused", "over") else ():
            # A greyed button is translucent, and the rail runs beneath these.
            canvas.panel(tool.box, theme.SHEET)
        if self.playing:
            box = places.WATCHING if update.seat is None else places.RESULTS
            canvas.paragraph(picture.bystander, box, theme.BODY, theme.MUTED, "centre", True)
        if self.wager and self.legal:
            panels.slider(canvas, self.wager)
        elif self.view.champion is None:
            panels.outlook(canvas, update, picture.outlook, clock_ms)

    def paint_over(self, canvas: Canvas) -> None:
        for number, (text, said_ms) in (
            self._sayings.items() if self.update.phase in ("playing", "between") else ()
        ):
            until_ms = said_ms + seats.BUBBLE_MS + seats.LETTER_MS * len(text)
            seats.bubble(canvas, places.of(self.update, number), text, until_ms)
        holding = self.legal and canvas.now_ms < self.guard.all_open_ms
        drawing = self.view.stage == "drawing"
        for control in self.controls() if holding or drawing else ():
            if holding and control.action and canvas.before(self.guard.open_ms(control)):
                canvas.panel(control.box, theme.BUTTON_OFF)
            elif drawing and control.id.startswith("card:"):
                baize.key_cap(canvas, control.box, canvas.key_label(control.shortcut, 1))


SKIN: Final = PokerSkin
