"""The poker table's screen: which controls there are, and what each press does.

Its parts each follow the updates. `HalfMade` has what the player has marked or set, `Corner` the
log and the advice, `TableArt` the picture of the table, and `Display` which picture is on show.
"""

from collections.abc import Callable
from functools import partial
from typing import Final, Self

from cardc.gui.skins.outputs import Note, Output
from cardc.gui.skins.poker import baize, buttons, panels, places
from cardc.gui.skins.poker.corner import Corner
from cardc.gui.skins.poker.display import Display
from cardc.gui.skins.poker.half_made import HalfMade
from cardc.gui.skins.poker.table_art import TableArt
from cardc.gui.skins.poker.wager import Wager
from cardc.gui.skins.skin import Skin
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box, Point
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.gui.widgets.notes import Notes
from cardproto.base import Action
from cardproto.cards import Card
from cardproto.games.poker import Settings, View
from cardproto.notices import Advice, Notice
from cardproto.offers import Intent
from cardproto.text import printable
from cardscene import table
from cardscene.poker import purchases
from cardscene.poker.choices import REACTIONS
from cardscene.poker.facts import PokerUpdate
from cardscene.poker.scene import PokerScene
from cardscene.words import faces

#: The focus stays on these when the turn passes, for none of them costs anything.
_HARMLESS: Final = ("card:", "bar:", "early:", "log", "react_", "odds", "ledger", "sit_", "hands")
#: In the middle of a sum, the keys of these reactions type what is printed on them.
_MARKS: Final = {"react_nice": ",", "react_ouch": "."}


class PokerSkin(Skin[Settings, View]):
    scene: PokerScene
    LAYOUT = 6
    RESULT_BUTTONS = places.RESULTS
    WATCHER_BUTTONS = places.WATCHER_BUTTONS
    EMBLEM = ("Ac", "Ad", "As", "Ah")

    def __init__(self, update: PokerUpdate) -> None:
        super().__init__(update)
        self.choice = HalfMade(self.scene, self._tell)
        self.corner = Corner(self.scene, self._tell)
        self.art = TableArt(self.scene)
        self._display = Display(self.scene, self.art, self.corner)
        self._sliding = False

    # The stream

    def follow_on(self, last: Self) -> None:
        self.art.follow_on(last.art)
        self.corner.follow_on(last.corner)

    def on_update(self, port: int, update: PokerUpdate, before: PokerUpdate | None) -> None:
        scene = self.scene
        self.art.follow(self.now_ms, scene)
        self.corner.follow(scene)
        self._display.follow(self.now_ms, scene)
        self.choice.follow(scene)
        is_early_spent = update.legal and self.focus.startswith("early:")
        # The same press must never check at one turn and pay at the next.
        if scene.moved_on and (is_early_spent or not self.focus.startswith(_HARMLESS)):
            self.focus = ""
        self._hear_talk()
        if offer := self.choice.take_early():
            self.intend(offer)

    def _hear_talk(self) -> None:
        """Chat that has no room at its seat becomes a note. A computer's remark is only heard."""
        for seat, (text, said_ms) in self.bubbles.items():
            self.art.hear_remark(said_ms, seat, text)
        self.bubbles.clear()
        for said in self.scene.sayings():
            if said.seat is not None and self.art.can_show_words_of(said.seat):
                self.art.hear_chat(self.now_ms, said.seat, printable(said.text))
            else:
                self.outputs.append(Note(printable(f"{said.name}: {said.text}")))

    def on_notice(self, port: int, notice: Notice) -> None:
        if isinstance(notice, Advice):
            self.corner.hear(notice, self.choice.marked)
        else:
            super().on_notice(port, notice)

    def _tell(self, output: Output) -> None:
        self.outputs.append(output)

    # Controls

    def controls(self) -> list[Control]:
        if self.scene.broke and self.update.phase == "between":
            return self._moves() + self.game_controls()
        if self.scene.allows("play_on") and self.update.phase == "between":
            return buttons.splitting(self.button) + self._tools()
        return super().controls()

    def game_controls(self) -> list[Control]:
        if self.update.phase == "over":
            ledger = self.update.ledger
            for_tab = bool(ledger and ledger.for_tab)
            ends = buttons.closing(
                self.command, lambda: self._display.turn(self.now_ms), for_tab=for_tab
            )
            return ends + self._display.closing_controls(self.narrate)
        row = self._moves() if self.playing else []
        if not (row or self.scene.broke):
            row += buttons.corners(self.scene, self.button, partial(self.command, "top_up"))
        if self.scene.allows("show"):
            if not self.playing:
                row += buttons.cards(self.scene, self.choice.marked, self._mark)
            row.append(buttons.show(self.scene, self.button, self.choice.marked))
        if self.update.seat is not None and self.playing and "discard" not in self.scene.offers:
            row.append(buttons.own_hand(self.scene, self.narrate))
        return row + self._tools()

    def _moves(self) -> list[Control]:
        scene, button = self.scene, self.button
        if scene.broke:
            return buttons.broke(scene, button, partial(self.command, "leave"))
        row = buttons.cards(scene, self.choice.marked, self._mark)
        if scene.early:
            return row + buttons.early(scene, self.choice.early, self.choice.choose_early)
        row += buttons.presses(scene, button)
        if "discard" in scene.offers:
            row.append(buttons.discard(scene, button, self.choice.marked))
        elif "wager" in scene.offers:
            row += buttons.amount(scene, button, self._wager, self.choice.set_wager)
        return row

    def _tools(self) -> list[Control]:
        """The few that this moment has a use for. The menu and the keys have the rest."""
        corner, me = self.corner, table.me(self.update)
        presses: dict[str, Callable[[], object] | None] = {"log": self._turn_log}
        if not self.playing:
            sheets = ("hands", "ledger", "coach") if me else ("hands", "ledger")
            presses |= {name: partial(self.command, name) for name in sheets}
        elif self.update.advice and self.scene.in_hand:
            asking = corner.turn_advice if self.update.legal else None
            presses |= {"odds": self._turn_odds, "ask": asking}
        row = buttons.tools(presses, corner.panel or ("log" if corner.log_is_open else ""))
        if me and me.sitting_out and not self.update.legal:
            row.append(
                self.button("sit_out", places.COME_BACK, shortcut="sit_out", size=theme.TINY)
            )
        elif not self.playing:
            row += buttons.reactions(self.button)
        return row

    def first_focus(self, live: list[Control]) -> Control:
        """Never on a control that costs chips or gives up the hand."""
        by_id = {control.id: control for control in live}
        cards = [control.id for control in live if control.id.startswith("card:")]
        between_hands = "play_on", "rebuy" if self.scene.broke else "", "ready", "resume"
        wanted = (*between_hands, "check", "draw", "hand", *cards[-1:], "ledger", "log")
        return next((by_id[name] for name in wanted if name in by_id), live[0])

    @property
    def way_on(self) -> str:
        """A night that waits for a rebuy has no next hand to be ready for."""
        return "rebuy" if purchases.awaits_rebuy(self.update) else "ready"

    def control_for(self, action: Action) -> str | None:
        return self.choice.control_for(action) or super().control_for(action)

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
        self.choice.show(intent)

    def put_focus(self, id: str, port: int) -> None:
        """With none, a move that was shown has been turned down."""
        if not id:
            self.choice.take_back(self.focus)
        super().put_focus(id, port)

    def half_made(self) -> str:
        return self.scene.marks_words(self.choice.marked)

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
        wager = self._wager
        if name in ("statistics", "hands", "coach", "ledger"):
            self.command(name)
        elif name == "sit_out":
            self.intend(name)
        elif name in ("page_up", "page_down") and self.update.phase != "over":
            self.corner.scroll(1 if name == "page_up" else -1)
        elif wager and wager.typed and name in _MARKS:
            self.choice.set_wager(partial(wager.type, _MARKS[name]))
        elif name in REACTIONS:
            self.intend(name)
        elif wager and (name.startswith("pick_") or (name == "button2" and wager.typed)):
            self.choice.set_wager(partial(wager.type, name[-1] if name.startswith("pick_") else ""))
            self.focus = "wager"
        elif name == "button2" and self.corner.panel:
            self.corner.close_panel()
        elif wager and wager.trouble and name in ("button1", "raise_3") and self.focus == "wager":
            self.refuse(f"{wager.trouble}.")
        else:
            return False
        return True

    def on_click(self, point: Point, port: int) -> None:
        self._sliding = bool(self._wager) and places.SLIDER.inset(-14, 0).holds(point)
        if self._sliding:
            self.on_point(point, port)
        else:
            super().on_click(point, port)

    def on_point(self, point: Point, port: int) -> None:
        if self._sliding and self.choice.wager:
            self.choice.wager.slide((point[0] - places.SLIDER.x) / places.SLIDER.w)
        else:
            super().on_point(point, port)

    def on_release(self, point: Point, port: int) -> None:
        self._sliding = False

    # What presses do

    def _mark(self, card: Card) -> None:
        if not self.choice.mark(card, aloud=self.focus != f"card:{card}"):
            self.refuse(f"You may discard up to {self.scene.most_marks} cards.")

    def _turn_log(self) -> None:
        self.corner.turn_log()
        self.art.leave_spotlight()

    def _turn_odds(self) -> None:
        self.corner.turn_odds(self.choice.marked)
        self.art.leave_spotlight()

    @property
    def _wager(self) -> Wager | None:
        """None while no raise can be made, as when a move is on its way."""
        return self.choice.wager if self.legal else None

    # Drawing

    def paint_ground(self, canvas: Canvas) -> None:
        self._display.paint_ground(canvas)

    def paint_notes(self, canvas: Canvas, notes: Notes) -> None:
        notes.draw(canvas, self._display.notes_area(canvas), theme.TINY, theme.MUTED)

    def toast_area(self, canvas: Canvas) -> Box | None:
        at_table = self.update.phase != "waiting" and not self._display.shows_closing(canvas)
        return places.SIDE if at_table else None

    def paint_game(self, canvas: Canvas) -> None:
        self._display.paint(canvas, self.clock_ms(canvas.now_ms), self.choice.marked, self._wager)

    def paint_recalled(self, canvas: Canvas) -> None:
        """The table and its log alone, for a hand that is only looked at."""
        canvas.faces, canvas.headline = faces(self.update), self.scene.headline(0)
        self.paint_ground(canvas)
        self.art.paint(canvas, self.clock_ms(canvas.now_ms))
        if not self.art.in_spotlight(canvas):
            panels.log(canvas, self.scene.log)

    def paint_focus(self, canvas: Canvas, focused: Control) -> None:
        """An all-in's spotlight takes the place of one's own cards and plate."""
        is_own = focused.id == "hand" or focused.id.startswith("card:")
        if not (is_own and self.art.in_spotlight(canvas)):
            super().paint_focus(canvas, focused)

    def paint_over(self, canvas: Canvas) -> None:
        holding = self.legal and canvas.now_ms < self.guard.all_open_ms
        drawing = self.view.stage == "drawing"
        for control in self.controls() if holding or drawing else ():
            if holding and control.action and canvas.before(self.guard.open_ms(control)):
                canvas.panel(control.box, theme.BUTTON_OFF)
            elif drawing and control.id.startswith("card:"):
                baize.key_cap(canvas, control.box, canvas.key_label(control.shortcut, 1))


SKIN: Final = PokerSkin
