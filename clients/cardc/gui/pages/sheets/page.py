"""The page that shows one sheet, of whichever kind.

It hands the sheet to that kind's renderer, and keeps what the player has done with it: the focus,
the screenful on show, the edits of a form, and an offer that has had its first press. A newer
version of the sheet can take its place without disturbing those. A subclass says where sheets come
from, and what their offers do.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Final, NamedTuple

from cardc.devices.reading import Choice, Reading
from cardc.gui.app import App
from cardc.gui.pages.page import Page
from cardc.gui.pages.sheets import field_editors
from cardc.gui.pages.sheets.field_editors import lone_field
from cardc.gui.pages.sheets.foot import Foot
from cardc.gui.pages.sheets.own_offers import OwnOffer
from cardc.gui.sheets import form, frame, indexed_menu, menu, report
from cardc.gui.sheets.screenful import Screenful
from cardc.gui.widgets import theme
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control, draw_focus
from cardproto.offers import Press
from cardproto.requests import AskSheet, FillIn
from cardproto.sheets import Field, Form, Menu, Report, Sheet, turning_offers
from cardscene.forms import Values
from cardscene.sheets.sentences import sentences

#: A form with no more fields than this floats over the page beneath.
_SMALL_FORM: Final = 2


class _Layout(NamedTuple):
    frame: frame.Frame
    screenfuls: list[Screenful]


class SheetPage(Page):
    #: Whether a menu floats over the page beneath, or fills the window.
    menu_floats = True
    #: The label of the button that goes back. With none, the only buttons are those that turn it.
    back_label = "Back"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.sheet: Sheet | None = None
        self.overlay, self.bar = True, ()
        self.edits = form.Edits()
        self._form_view = form.FormView(
            self.edits, self._put, self._open_field, self._forget_layout
        )
        #: Which screenful is on show. With None, that is still to be chosen.
        self._screenful: int | None = None
        #: The id of the offer that has had its first press, and what it then asked.
        self._doubted, self._doubt = "", ""
        self._laid_out: tuple[object, _Layout] | None = None
        self._entry_due = False

    # What a subclass may define

    def carry_out(self, offer: Press) -> None:
        """For an offer that makes a request, but for a tab or a page of this sheet."""

    def turn_to(self, request: AskSheet) -> None:
        """For a tab or a page, whose sheet is to take this one's place."""

    def fill_in(self, values: Values, *, draft: bool) -> None:
        """A `draft` asks only for the form as it looks with those values."""

    def tabs(self) -> tuple[Sequence[Press], str]:
        """The tabs, and the id of the one on show."""
        return (self.sheet.tabs, self.sheet.tab) if isinstance(self.sheet, Report) else ((), "")

    def framed(self, usual: frame.Frame) -> frame.Frame:
        """May make room for a picture of the page's own."""
        return usual

    def emblems(self) -> menu.Emblems:
        return {}

    def primary(self) -> str:
        """The id of the menu's offer that stands out, and has the focus at first."""
        return ""

    def foot_note(self) -> str:
        """A few words between the buttons at the foot, on what a press of a row does."""
        return ""

    # What a subclass calls

    def show(self, sheet: Sheet) -> None:
        self.sheet, self.title, self._laid_out = sheet, sheet.title, None
        self.edits.unseen.clear()
        if isinstance(sheet, Form):
            self.overlay = len(form.fields(sheet)) <= _SMALL_FORM
        else:
            self.overlay = isinstance(sheet, Menu) and self.menu_floats and menu.can_float(sheet)
        self.bar = () if self.overlay else Page.bar
        self._entry_due = lone_field(self.sheet) is not None
        if self.app.pages[-1:] == [self]:
            self.guard.look(self.app.now_ms, self.controls())
            self.app.follow_field()
        self._offer_entry()
        self.app.invalidate()

    def start_over(self) -> None:
        """The next sheet is another one, and not a newer version of this."""
        self._screenful, self._doubted = None, ""
        self.edits.values.clear()
        self._form_view = form.FormView(
            self.edits, self._put, self._open_field, self._forget_layout
        )

    def tell_fault(self) -> None:
        """Narrates what is wrong with a form, in place of the field that has the focus."""
        if fault := self._fault():
            self.app.note_focus(self)
            self.app.narrate(fault)

    # The page

    @property
    def speech(self) -> str:
        if self.sheet is None:
            return ""
        heading = sentences(Menu(title=self.sheet.title, subtitle=self.sheet.subtitle, groups=()))
        return " ".join(filter(None, [*heading, self._fault(), *self._shown().spoken]))

    def surfaced(self) -> None:
        self._offer_entry()

    def controls(self) -> list[Control]:
        if self.sheet is None:
            return []
        every = self._shown().controls + self._layout().frame.around.controls + self._foot()
        return [self._doubting(each) if each.id == self._doubted else each for each in every]

    def first_focus(self, live: list[Control]) -> Control:
        """On a menu over a table it rests on Back, where a second press costs nothing."""
        if isinstance(self.sheet, Report):
            own_row = self._shown().own_row if len(self.sheet.blocks) == 1 else ""
            onwards = [offer.id for offer in self.sheet.offers if self.sheet.offers_turn]
            if len(onwards) > 1 and not any(offer.safe for offer in self.sheet.offers):
                onwards = ["picture"]  # They are answers, and the focus must not suggest one.
            wanted = [self._shown().first_offer, own_row, self.tabs()[1], *onwards, "back"]
        elif isinstance(self.sheet, Menu):
            wanted = [self.primary(), "back"] if self.menu_floats else [self.primary()]
        else:
            wanted = [self.tabs()[1]]
        return next((each for id in wanted for each in live if each.id == id), live[0])

    def out_of_sight(self) -> list[Control]:
        """The items of an indexed menu's other groups."""
        if not (isinstance(self.sheet, Menu) and indexed_menu.suits(self.sheet)):
            return []
        shown = {control.id for control in self._shown().controls}
        every = (control for each in self._layout().screenfuls for control in each.controls)
        return [control for control in every if control.press and control.id not in shown]

    def on_choice(self, choice: Choice, port: int) -> None:
        """An item that is named while out of sight is first turned to."""
        if choice.do != "key" and any(each.id == choice.name for each in self.out_of_sight()):
            for number, screenful in enumerate(self._layout().screenfuls):
                if any(each.id == choice.name for each in screenful.controls):
                    self._screenful = number
        super().on_choice(choice, port)

    def on_press(self, name: str, port: int) -> None:
        """A gamepad's shoulders go through a tab's pages, and then on to the next tab.

        Its way down from a report's last row leads to the next rows, while there are any.
        """
        by = {"page_up": -1, "page_down": 1}.get(name)
        if by and self.app.layer.pad_of(port) and (tab := self._tab_beyond(by)):
            self.focus = tab.id
            self._take(tab)
        elif name == "down" and self.app.layer.pad_of(port) and self._is_above_more_rows():
            self.focus = ""
            super().on_press("page_down", port)
            self.focus = next((each.id for each in self._shown().controls if each.press), "")
        else:
            super().on_press(name, port)

    def feed(self, now_ms: int, port: int, reading: Reading) -> None:
        super().feed(now_ms, port, reading)
        if self.focus != self._doubted:
            self._doubted = ""

    def paint(self, canvas: Canvas) -> None:
        if self.sheet is None:
            return
        around = self._layout().frame
        around.around.paint(canvas)
        self._shown().paint(canvas)
        if note := self.foot_note():
            room = around.foot.cut_left(240)[1]._replace(w=430)
            canvas.paragraph(note, room, theme.SMALL, theme.MUTED, middle=True)
        if warning := self._doubt if self._doubted else self._fault():
            canvas.paragraph(warning, around.hint, theme.SMALL, theme.WARNING, middle=True)

    def paint_focus(self, canvas: Canvas, focused: Control) -> None:
        draw_focus(canvas, focused.box)
        hint, is_report = self._layout().frame.hint, isinstance(self.sheet, Report)
        if focused.hint and not (self._doubted or self._fault() or is_report):
            canvas.text(focused.hint, hint, theme.SMALL, theme.MUTED, "left")

    # Laying out

    def _layout(self) -> _Layout:
        """It is made again when the sheet changes, or the size of its text."""
        key = self.app.window.surface.size, self.app.preferences.look.large_text
        if self._laid_out is None or self._laid_out[0] != key:
            self._laid_out = key, self._lay_out(self.app.canvas())
        return self._laid_out[1]

    def _forget_layout(self) -> None:
        self._laid_out = None

    def _lay_out(self, canvas: Canvas) -> _Layout:
        sheet = self.sheet
        assert sheet
        if self.overlay and not isinstance(sheet, Report):
            size = (
                form.floating_size(sheet) if isinstance(sheet, Form) else menu.floating_size(sheet)
            )
            around = frame.floating(canvas, sheet, size, has_foot=bool(self.back_label))
        else:
            around = self.framed(frame.whole_window(canvas, sheet, *self.tabs(), self._take))
        body = around.body
        if isinstance(sheet, Report):
            body = body._replace(h=around.hint.bottom - body.y)  # It has no line of help.
            screenfuls = report.lay_out(canvas, sheet, body, self._take)
        elif isinstance(sheet, Form):
            screenfuls = self._form_view.lay_out(sheet, body, self.focus)
        elif self.back_label and indexed_menu.suits(sheet):
            screenfuls = indexed_menu.lay_out(sheet, body, self._take, self._turn)
        else:
            screenfuls = menu.lay_out(sheet, body, self._take, self.emblems(), self.primary())
            if len(screenfuls) > 1 and not self.back_label:
                # It needs a row of buttons after all, or the rest could not be turned to.
                body, foot = body.cut_top(body.h - theme.BUTTON_HEIGHT - theme.GAP, theme.GAP)
                around = around._replace(body=body, foot=foot)
                screenfuls = menu.lay_out(sheet, body, self._take, self.emblems(), self.primary())
        return _Layout(around, screenfuls)

    def _number(self) -> int:
        """Of the screenful on show. A plain list opens where its reader is named."""
        screenfuls = self._layout().screenfuls
        if self._screenful is None:
            is_list = isinstance(self.sheet, Report) and len(self.sheet.blocks) == 1
            named = (n for n, each in enumerate(screenfuls) if is_list and each.own_row)
            self._screenful = next(named, 0)
        return min(self._screenful, len(screenfuls) - 1)

    def _shown(self) -> Screenful:
        return self._layout().screenfuls[self._number()]

    def _foot(self) -> list[Control]:
        if not (self.sheet and (self.back_label or len(self._layout().screenfuls) > 1)):
            return []
        around, screenfuls = self._layout()
        submit = partial(self.fill_in, self.edits.values, draft=False)
        foot = Foot(self.sheet, self._number(), len(screenfuls), self._take, self._turn, submit)
        return foot.controls(around.foot, self.back_label, self.back)

    def _doubting(self, control: Control) -> Control:
        """Its meaning has changed, so the second half of a double click does not count."""
        words = self._doubt
        return replace(control, label="Press again", chosen=True, spoken=words, meaning=words)

    # What presses do

    def _take(self, offer: Press) -> None:
        assert self.sheet
        if offer.doubt and (self._doubted, self._doubt) != (offer.id, offer.doubt):
            self._doubted, self._doubt, self.focus = offer.id, offer.doubt, offer.id
            return
        self._doubted = ""
        turning = (*self.tabs()[0], *turning_offers(self.sheet))
        if isinstance(offer, OwnOffer):
            offer.does()
        elif isinstance(offer.makes, FillIn):
            self.fill_in({**self.edits.values, **offer.makes.values}, draft=False)
        elif isinstance(offer.makes, AskSheet) and offer in turning:
            self.turn_to(offer.makes)
        else:
            self.carry_out(offer)

    def _has_more(self, by: int) -> bool:
        """Whether there is another screenful or page that way."""
        assert self.sheet
        way = "next" if by > 0 else "previous"
        has_page = any(page.id == way and page.makes for page in self.sheet.pages)
        return has_page or 0 <= self._number() + by < len(self._layout().screenfuls)

    def _is_above_more_rows(self) -> bool:
        if not isinstance(self.sheet, Report):
            return False
        rows = [control.id for control in self._shown().controls if control.press]
        return rows[-1:] == [self.focus] and self._has_more(1)

    def _tab_beyond(self, by: int) -> Press | None:
        """The tab before or after this one, if this one has no more to show that way."""
        if self.sheet is None or self._has_more(by):
            return None
        tabs, shown = self.tabs()
        others = [tab for tab in tabs if tab.makes or tab.id == shown]
        ids = [tab.id for tab in others]
        if shown not in ids or len(ids) == 1:
            return None
        return others[(ids.index(shown) + by) % len(others)]

    def _turn(self, number: int) -> None:
        self._screenful = number
        self.app.note_focus(self)
        where = f"Page {number + 1} of {len(self._layout().screenfuls)}."
        self.app.narrate(" ".join([where, *self._shown().spoken]))

    # Forms

    def _fault(self) -> str:
        if not isinstance(self.sheet, Form):
            return ""
        errors = {field.key: field.error for field in form.fields(self.sheet) if field.error}
        return errors.get(self.focus) or next(iter(errors.values()), self.sheet.error)

    def _put(self, field: Field, text: str) -> None:
        self.edits.put(field.key, text)
        self._laid_out = None
        self.fill_in(self.edits.values, draft=lone_field(self.sheet) is None)

    def _offer_entry(self) -> None:
        if self._entry_due and self.app.pages[-1:] == [self] and (field := lone_field(self.sheet)):
            self._entry_due = False
            self._open_field(field)

    def _open_field(self, field: Field) -> None:
        assert self.sheet
        put = partial(self._put, field)
        if form.is_typed(field):
            self.app.push(field_editors.entry(self.app, self.sheet, field, put, self.close))
        else:
            ticks = SheetPage(self.app)
            ticks.show(field_editors.Ticks(field, put, ticks.show).menu())
            self.app.push(ticks)
