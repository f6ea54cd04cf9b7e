"""The sheets that are asked of the room.

A `SheetStack` belongs to one place, such as the lobby or a table. It opens an `AskedPage` for each
sheet, one on top of another, and closes them all once an offer has sent its request. The page asks
for its sheet, and asks again for as long as the sheet says that it may change.
"""

from contextlib import suppress
from functools import partial
from typing import Final

import pygame
from msgspec.structs import replace

from cardc.gui.app import App
from cardc.gui.pages.sheets.page import SheetPage
from cardc.gui.stacked import Stacked
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import SCREEN
from cardc.gui.widgets.canvas import Canvas
from cardc.link.link import Link
from cardproto.notices import Error, Notice, SheetNotice
from cardproto.offers import Press
from cardproto.requests import AskSheet, FillIn, LeaveOff, Request, UndoPaid
from cardproto.sheets import COPY, Report, Sheet
from cardscene import manual
from cardscene.forms import Values

#: The least time between two asks for a live sheet. A room reads only so many messages a second.
LIVE_EVERY_MS: Final = 100
#: An answer usually comes sooner than this, and then nothing need say that it is awaited.
_PATIENCE_MS: Final = 250


class SheetStack:
    def __init__(self, app: App, link: Link, ground: Stacked) -> None:
        """`ground` is the page that the sheets open over."""
        self.app, self.link, self.ground = app, link, ground

    def open(self, name: str, about: str = "") -> None:
        # The window has the manual. Only the page of a game from a file must come from the room.
        if name == "help" and (not about or manual.has(about)):
            self.app.toggle_help(about)
            return
        if name in ("invitation", "device"):  # One's own room serves phones only once asked to.
            self.link.invite(lambda notice: None)
        self.app.push(AskedPage(self, AskSheet(name, about)))

    def take(self, offer: Press, seq: int | None) -> None:
        """`seq` is of the update that was on the screen when the offer's sheet was asked for."""
        if isinstance(offer.makes, AskSheet):
            self.open(offer.makes.sheet, offer.makes.about)
        elif isinstance(offer.makes, Request):
            if not isinstance(offer.makes, UndoPaid | LeaveOff):  # The tab shows what came of it.
                self.close()
            self.send(replace(offer.makes, seq=seq))

    def close(self) -> None:
        self.app.close_above(self.ground)

    # What a place may change

    def send(self, request: Request) -> None:
        self.link.send(request)

    def amended(self, name: str, sheet: Sheet) -> Sheet:
        """The sheet with whatever the window adds to it."""
        return sheet

    def foot_note(self, page: SheetPage) -> str:
        """What a press of one of that page's rows does here, if it needs saying."""
        return ""

    def follows(self) -> object:
        """A live sheet is asked for again whenever this is another object."""
        return self.link.update


class AskedPage(SheetPage):
    def __init__(self, stack: SheetStack, asked: AskSheet) -> None:
        super().__init__(stack.app)
        self.stack, self.asked = stack, asked
        self._link = stack.link
        if asked.sheet == "drills" and not any(page.game for page in stack.app.pages):
            self.game = "poker"  # A drill is answered with that game's keys.
        #: The `seq` of the table's update when the sheet on show was asked for.
        self._seq: int | None = None
        self._followed: object = None
        self._asked_ms = self._opened_ms = stack.app.now_ms
        self._is_asking = self._is_sending = False
        #: Whether `asked` has had its first answer. Only that one is narrated.
        self._is_answered = False
        self._again_at_ms: int | None = None
        self._latest_fill_in: FillIn | None = None

    def surfaced(self) -> None:
        super().surfaced()
        self.tick(self.app.now_ms)

    def tick(self, now_ms: int) -> None:
        if self._is_asking or self.app.pages[-1:] != [self]:
            return
        if self._link.state != "up":
            if self.sheet is None and self._link.state != "connecting":
                trouble = self._link.trouble
                self.fail(trouble.message if trouble else "There is no connection to the room.")
        elif not self._is_answered or self._is_due(now_ms):
            self._ask()

    def fail(self, message: str) -> None:
        self.close()
        self.app.toast(message)

    def on_press(self, name: str, port: int) -> None:
        """The key that opens a sheet at a table closes it too."""
        super().on_press("back" if name == self.asked.sheet else name, port)

    def carry_out(self, offer: Press) -> None:
        if offer.id == COPY and isinstance(self.sheet, Report):
            # Without a clipboard, there is still the sheet that the offer opens.
            with suppress(pygame.error):
                pygame.scrap.put_text(self.sheet.to_copy)
                self.app.toast("Copied.")
        self.stack.take(offer, self._seq if self._is_answered else self._present_seq())

    def foot_note(self) -> str:
        return self.stack.foot_note(self)

    def turn_to(self, request: AskSheet) -> None:
        self.asked, self._is_answered, self._is_asking = request, False, False
        self._ask()

    def fill_in(self, values: Values, *, draft: bool) -> None:
        if not self._is_sending:
            self._is_sending = not draft
            sheet, about = self.asked.sheet, self.asked.about
            request = FillIn(sheet, about, dict(values), draft, seq=self._seq)
            self._latest_fill_in = request
            self._link.ask(request, partial(self._filled, request))

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        if self.sheet is not None:
            return
        pages = self.app.pages
        if (opener := pages[pages.index(self) - 1]).overlay:
            opener.draw(canvas, active=False)  # Or it would blink out until the answer came.
        if not canvas.before(self._opened_ms + _PATIENCE_MS):
            canvas.shade()
            canvas.text("One moment…", SCREEN, theme.HEADING)

    def _is_due(self, now_ms: int) -> bool:
        if self._again_at_ms is not None and now_ms >= self._again_at_ms:
            return True
        is_stale = self.sheet and self.sheet.live and self.stack.follows() is not self._followed
        return bool(is_stale) and now_ms >= self._asked_ms + LIVE_EVERY_MS

    def _present_seq(self) -> int | None:
        return self._link.update.seq if self._link.update else None

    def _ask(self) -> None:
        self._is_asking, self._asked_ms = True, self.app.now_ms
        self._followed = self.stack.follows()
        self._link.ask(self.asked, partial(self._answered, self.asked, self._present_seq()))

    def _answered(self, asked: AskSheet, seq: int | None, notice: Notice) -> None:
        if asked is not self.asked or self not in self.app.pages:
            return
        self._is_asking = False
        if isinstance(notice, SheetNotice) and notice.body:
            self._take_answer(notice.body, seq)
        elif isinstance(notice, Error) and notice.code == "offline" and self.sheet:
            self._followed = None  # It stays on show, and is asked for once the link is back.
        elif isinstance(notice, Error):
            self.fail(notice.message)

    def _take_answer(self, sheet: Sheet, seq: int | None) -> None:
        was = self.sheet
        is_first, self._is_answered, self._seq = not self._is_answered, True, seq
        self._again_at_ms = self.app.now_ms + sheet.again_ms if sheet.again_ms else None
        if is_first:
            self.start_over()
        self.show(self.stack.amended(self.asked.sheet, sheet))
        is_worked_out = was and was.again_ms and not (sheet.again_ms or sheet.live)
        if (is_first and self.sheet != was) or is_worked_out:
            self.app.announce(self)

    def _filled(self, request: FillIn, notice: Notice) -> None:
        if request is not self._latest_fill_in:
            return  # It lacks an edit that has been made since.
        if not request.draft:
            # After a refusal the player has seen how things stand, and may send it again.
            self._is_sending, self._seq = False, self._present_seq()
        is_open = self in self.app.pages
        if isinstance(notice, Error):
            self.app.toast(notice.message)
        elif isinstance(notice, SheetNotice) and notice.body is None:
            if is_open and self.asked.sheet == "paid":  # The tab beneath stays, for the next one.
                self.close()
            elif is_open:
                self.stack.close()
            self.app.toast(notice.done)
        elif isinstance(notice, SheetNotice) and notice.body and is_open:
            self.show(notice.body)
            self.tell_fault()
