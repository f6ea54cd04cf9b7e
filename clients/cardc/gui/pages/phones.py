"""The QR code by which friends join from a phone."""

from cardc.gui.app import App
from cardc.gui.pages.page import Page
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.link.link import Link
from cardproto.notices import Error, Invitation, Notice
from cardproto.text import printable
from cardscene import invitations
from cardscene.words import listed

_CODE = Box(70, 100, 560, 560)
_SIDE = Box(680, 100, 540, 560)
#: Around the code, in its own squares.
_QUIET = 4
_LONGEST_LINK = 300


class PhonesPage(Page):
    title = "Join from a phone"

    def __init__(self, app: App, link: Link) -> None:
        super().__init__(app)
        self._link = link
        self.address, self._for_tv, self._instead = "", "", "One moment…"
        self._rows: tuple[str, ...] = ()
        #: The link at each of the room's addresses. The first is the one that is shown.
        self._links: list[str] = []
        self._needed = True
        link.invite(self._heard)

    def controls(self) -> list[Control]:
        box = Box(_SIDE.x, _SIDE.bottom - theme.BUTTON_HEIGHT, 220, theme.BUTTON_HEIGHT)
        controls = [Control("back", box, "Done", self.back, "primary", shortcut="back")]
        if len(self._links) > 1:
            beside = box._replace(x=box.right + 20, w=_SIDE.w - box.w - 20)
            controls.append(Control("address", beside, "Try another address", self._show_next))
        return controls

    def paint(self, canvas: Canvas) -> None:
        canvas.felt()
        title, rest = _SIDE.cut_top(60, 8)
        canvas.text(self.title, title, theme.TITLE, align="left", bold=True)
        if not self._rows:
            canvas.paragraph(self._instead, rest._replace(h=200), theme.BODY, theme.MUTED)
            return
        self._paint_code(canvas)
        players = self._link.update.players if self._link.update else ()
        here = listed([printable(each.name) for each in players if each and each.kind != "ai"])
        for text, height, size, ink in (
            (
                "On the same Wi-Fi, point a camera at the code. Nothing is installed.",
                70,
                theme.BODY,
                theme.TEXT,
            ),
            (self.address, 44, theme.SMALL, theme.GOLD),
            ("For the table on a TV, open this in its browser:", 34, theme.SMALL, theme.TEXT),
            (self._for_tv, 54, theme.SMALL, theme.GOLD),
            (invitations.WARNING, 90, theme.SMALL, theme.MUTED),
            (f"At the table: {here}" if here else "", 110, theme.BODY, theme.GOOD),
        ):
            box, rest = rest.cut_top(height, 2)
            if text.startswith("http"):
                canvas.text(text, box._replace(h=30), size, ink, "left")
            else:
                canvas.paragraph(text, box, size, ink)

    def _paint_code(self, canvas: Canvas) -> None:
        """Each square is a whole number of pixels, or a camera would see seams."""
        canvas.panel(_CODE, (255, 255, 255, 255), radius=16)
        area, count = canvas.rect(_CODE), len(self._rows)
        side = max(1, area.w // (count + 2 * _QUIET))
        left, top = area.centerx - side * count // 2, area.centery - side * count // 2
        for y, row in enumerate(self._rows):
            for x in (x for x, dark in enumerate(row) if dark == "1"):
                canvas.surface.fill((0, 0, 0), (left + x * side, top + y * side, side, side))

    def _show_first(self) -> None:
        self.address = self._links[0]
        self._for_tv = invitations.for_tv(self.address, self._needed)
        self._rows = invitations.qr_rows(self.address)

    def _show_next(self) -> None:
        self._links.append(self._links.pop(0))
        self._show_first()
        self.app.narrate(f"The code is now for {invitations.address_in(self.address)}.")
        self.app.invalidate()

    def _heard(self, notice: Notice) -> None:
        if isinstance(notice, Invitation):
            links = (notice.link, *notice.others)
            self._links = [printable(link)[:_LONGEST_LINK] for link in links]
            self._needed = notice.needed
            self._show_first()
            self.app.narrate(f"The code is on the screen. {invitations.WARNING}", interrupt=False)
        elif isinstance(notice, Error):
            self._instead = printable(notice.message)
        self.app.invalidate()
