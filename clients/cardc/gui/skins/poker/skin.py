"""The poker table: what the player has marked or opened, and what each press does."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import TYPE_CHECKING, Final, Literal

from cardc.gui.pages.table.statistics import save_hands, show_statistics
from cardc.gui.skins import outputs as cues
from cardc.gui.skins.poker import baize, buttons, panels, places, seats
from cardc.gui.skins.poker.motion import Motion, sounds
from cardc.gui.skins.poker.wager import Wager
from cardc.gui.skins.skin import Skin
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Point
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardproto.base import Action
from cardproto.cards import Card, card_name
from cardproto.games.poker import SPEC, Crowned, Discard, Raise, Settings, View
from cardproto.notices import Advice, Notice
from cardproto.requests import Advise, Request
from cardscene.poker import captions, facts, odds
from cardscene.poker.asking import Asking
from cardscene.poker.facts import PokerUpdate, money

if TYPE_CHECKING:
    from cardc.gui.pages.table.page import TablePage

#: After the price or the meaning of the buttons changes, a press was meant for the old ones.
SETTLE_MS: Final = 350
#: How long the last showdown stays in sight before the champion's sheet covers it.
LAST_LOOK_MS: Final = 3000


class PokerSkin(Skin[Settings, View]):
    ROUND = "hand"
    RESULT_BUTTONS = places.ROW.inset(270, 0)
    NOTES = places.NOTES
    EMBLEM = ("Ac", "Ad", "As", "Ah")

    def __init__(self, update: PokerUpdate) -> None:
        super().__init__(update)
        self.marked: tuple[Card, ...] = ()
        self.wager: Wager | None = None
        self.panel: Literal["log", "odds", "ask"] = "log"
        self._asking: Asking | None = None
        self._log: list[tuple[str, captions.LogKind]] = []
        self._motion = Motion()
        self._crowning_ms: float = 0
        self._sliding = False

    # The stream

    def on_update(self, port: int, update: PokerUpdate, before: PokerUpdate | None) -> None:
        view, earlier = update.view, before.view if before else None
        self._log = captions.log(update)
        self._motion.follow(self.now_ms, update, earlier)
        for name in sounds(update):
            self.sound(name)
        # The buttons of somebody who is out mean the same, whatever the others bet.
        looking_on = (
            self.playing and update.seat is not None and view.seats[update.seat].status == "out"
        )
        if not looking_on and (earlier is None or _terms(earlier) != _terms(view)):
            # Between hands only a second press of the player's own last move is a danger.
            hasty = update.settings.paced(SETTLE_MS) if update.acted else 0
            self.settled_ms = self.now_ms + (hasty if view.stage == "done" else SETTLE_MS)
        if update.seat is None or not facts.in_hand(view, update.seat):
            self.marked, self.panel = (), "log"
        elif not facts.before_draw(view, update.seat):
            self.marked = ()
        if earlier is None or (earlier.moves, earlier.turn) != (view.moves, view.turn):
            self._turn_over(update)
        if any(isinstance(event, Crowned) for event in update.events):
            self._crowning_ms = self.now_ms + update.settings.paced(LAST_LOOK_MS)

    def _turn_over(self, update: PokerUpdate) -> None:
        self.wager = Wager(update.view) if update.view.raise_bounds else None
        self._asking = None
        if self.panel == "ask":
            self.panel = "log"
        if update.legal and update.acted is None:
            self.sound("turn")
        # The same press must never check at one turn and pay at the next.
        if not self.focus.startswith(("card:", "bar:", "odds", "statistics", "sit_out")):
            self.focus = ""

    def on_notice(self, port: int, notice: Notice) -> None:
        if not isinstance(notice, Advice):
            super().on_notice(port, notice)
        elif self._asking and (answers := self._asking.hear(notice, self.update)):
            self.narrate(answers)

    # Controls

    def controls(self) -> list[Control]:
        seat = self.update.seat
        out = seat is not None and self.view.seats[seat].status == "out"
        if out and self.update.phase == "between":
            return buttons.broke(self) + self.game_controls()
        return super().controls()

    def game_controls(self) -> list[Control]:
        seated = self.update.seat is not None
        row = buttons.moves(self) if self.playing else []
        if self.update.phase == "over":
            box = places.STAKES.inset(0, 14)
            row.append(Control("standings", box, "Standings or last hand", self._turn_sheet))
        elif seated and self.playing and not any(each.id == "discard" for each in row):
            # Somewhere harmless for the focus to rest, from which down leads to Call.
            told = self.words.hand(self.update)
            press = partial(self.narrate, told)
            row.append(Control("hand", places.NEAR.plate, "Your hand", press, "bare", spoken=told))
        return row + buttons.tools(self)

    def first_focus(self, live: list[Control]) -> Control:
        """Never on a control that costs chips or gives up the hand."""
        by_id = {control.id: control for control in live}
        cards = [control.id for control in live if control.id.startswith("card:")]
        wanted = ("rebuy", "ready", "resume", "check", "draw", "hand", *cards[-1:])
        return next((by_id[name] for name in wanted if name in by_id), live[0])

    def control_for(self, action: Action) -> str | None:
        if isinstance(action, Raise) and self.wager:
            return self.wager.toward(action.by)
        if isinstance(action, Discard):
            wrong = [card for card in self.marked if card not in action.cards]
            wrong += [card for card in action.cards if card not in self.marked]
            return f"card:{wrong[0]}" if wrong else "discard"
        return super().control_for(action)

    def menu(self) -> dict[str, Callable[["TablePage"], object]]:
        if self.update.seat is None:
            return {"Statistics": show_statistics}
        return {"Statistics": show_statistics, "Save my hands": save_hands}

    def on_press(self, name: str, port: int) -> None:
        greyed = [each for each in self.controls() if each.shortcut == name and not each.press]
        if greyed and self.playing and self.view.turn is not None:
            # A listener cannot see that the button is grey.
            waiting = captions.status(self.update)[0].replace("  ·  ", ". ")
            self.narrate(self.words.prompt(self.update) if self.legal else f"{waiting}.")
        super().on_press(name, port)

    def on_click(self, point: Point, port: int) -> None:
        self._sliding = bool(self.wager and self.legal) and places.SLIDER.inset(-14, 0).holds(point)
        (self.on_point if self._sliding else super().on_click)(point, port)

    def on_point(self, point: Point, port: int) -> None:
        if self._sliding and self.wager:
            self.wager.slide((point[0] - places.SLIDER.x) / places.SLIDER.w)
        else:
            super().on_point(point, port)

    def on_release(self, point: Point, port: int) -> None:
        self._sliding = False

    # What presses do

    def play(self, action: Action) -> None:
        if self.now_ms >= self.settled_ms:
            self.act(action)

    def request(self, request: Request) -> None:
        if self.now_ms >= self.settled_ms:
            self.send(request)

    def ready(self, fill: bool = False) -> None:
        if self.now_ms >= self.settled_ms or self.update.phase == "waiting":
            super().ready(fill)

    def mark(self, card: Card) -> None:
        most = facts.may_discard(self.view)
        if card in self.marked:
            self.marked = tuple(each for each in self.marked if each != card)
        elif len(self.marked) < most:
            self.marked += (card,)
        else:
            refusal = f"You may discard up to {most} cards."
            self.cues += [cues.Note(refusal), cues.Narrate(refusal), cues.Sound("error")]
            return
        self.sound("click")
        if self.focus != f"card:{card}":
            self.narrate(f"{'Discard' if card in self.marked else 'Keep'} {card_name(card)}.")

    def set_wager(self, change: Callable[[], None]) -> None:
        assert self.wager
        step = self.wager.step
        change()
        self.sound("click")
        same = step == self.wager.step
        self.narrate(money(self.wager.amount) if same else f"Step {money(self.wager.step)}")

    def show_odds(self) -> None:
        self.panel = "log" if self.panel == "odds" else "odds"
        if self.update.seat is not None:
            # On closing too: a listener cannot see the panel, and wants the odds of new marks.
            self.errand(partial(_say_odds, self.view, self.update.seat, self.marked))

    def ask(self) -> None:
        self.panel = "log" if self.panel == "ask" else "ask"
        if self.panel == "ask":
            self._asking = Asking(self.update.seq)
            for skill in SPEC.skills:
                self.send(Advise(skill))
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

    def paint_game(self, canvas: Canvas) -> None:
        update, motion, clock_ms = self.update, self._motion, self.clock_ms(canvas.now_ms)
        everyone = range(len(self.view.seats))
        baize.middle(canvas, update, motion)
        for seat in everyone:
            seats.plate(canvas, update, seat)
            seats.caption(canvas, update, seat)
            baize.bet(canvas, update, motion, seat)
        seats.clock(canvas, update, clock_ms)
        for seat in everyone:
            baize.hand(canvas, update, motion, seat, self.marked)
        baize.flights(canvas, motion)
        for seat, (text, said_ms) in self.bubbles.items():
            seats.bubble(canvas, update, seat, text, said_ms)
        self._paint_panels(canvas, clock_ms)

    def _paint_panels(self, canvas: Canvas, clock_ms: int) -> None:
        update = self.update
        if self.panel == "odds" and update.advice and update.seat is not None:
            panels.chances(canvas, update, update.seat, self.marked)
        elif self.panel == "ask" and self._asking:
            panels.advice(canvas, self._asking.grouped)
        else:
            panels.log(canvas, self._log)
        for box in places.TOOLS if update.phase != "paused" else ():
            # A greyed button is translucent, and the rail runs beneath these.
            canvas.panel(box, theme.SHEET)
        if self.playing:
            panels.bystander(canvas, update)
        if self.wager and self.legal:
            panels.slider(canvas, self.wager)
        elif self.view.champion is None:
            panels.stakes(canvas, update, clock_ms)
        if self.view.champion is not None and not canvas.before(self._crowning_ms):
            panels.champion(canvas, update, self.view.champion)

    def paint_over(self, canvas: Canvas) -> None:
        settling = self.legal and canvas.before(self.settled_ms)
        drawing = self.view.stage == "drawing"
        for control in self.controls() if settling or drawing else ():
            if settling and control.action:
                canvas.panel(control.box, theme.BUTTON_OFF)
            elif drawing and control.id.startswith("card:"):
                baize.key_cap(canvas, control.box, canvas.key_label(control.shortcut, 1))


def _say_odds(view: View, seat: int, marked: tuple[Card, ...], sitting: "TablePage") -> None:
    """An errand, since the sentence needs every sample at once and mostly nobody listens."""
    if sitting.app.narration:
        sitting.app.narrate(odds.spoken(view, seat, marked))


def _terms(view: View) -> tuple[object, ...]:
    """What the buttons mean and cost."""
    return view.stage, view.street, view.bet, view.owed


SKIN: Final = PokerSkin
