"""Choosing a room: one found nearby, one visited before, or a typed address."""

from functools import partial

from cardc.gui.app import App
from cardc.gui.pages.entry import Entry
from cardc.gui.pages.page import BODY, FOOT, Page, Scroll
from cardc.gui.pages.room import RoomPage
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.link import pins
from cardc.link.nearby import Nearby, NearbyRoom
from cardc.link.venue import Remote
from cardc.plan import Plan
from cardproto.address import Address

_ROWS = 5
_TYPE, _LISTS = BODY.cut_top(64, 24)
_NEARBY, _RECENT = _LISTS.columns(2, 24)


class JoinPage(Page):
    title = "Join a game"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._nearby = Nearby()
        self._nearby.start()
        self._rooms: tuple[NearbyRoom, ...] = ()
        #: Offered again, for one wrong digit is the likeliest reason to come back.
        self._typed = ""
        self._scroll = Scroll[NearbyRoom](_ROWS)
        self._recent = pins.recent()[:_ROWS]

    def surfaced(self) -> None:
        self._recent = pins.recent()[:_ROWS]

    def tick(self, now_ms: int) -> None:
        if self._nearby.rooms != self._rooms:
            self._rooms = self._nearby.rooms
            self.app.invalidate()

    def closed(self) -> None:
        self._nearby.stop()

    def controls(self) -> list[Control]:
        nearby = [(room.name, room.address) for room in self._scroll.shown(self._rooms)]
        recent = [(address.brief, address) for address in self._recent]
        rows = [
            Control(
                f"{area.x}:{address}",
                box,
                label,
                partial(self._join, address),
                "row",
                value="" if label == address.brief else address.brief,
            )
            for area, rooms in ((_NEARBY, nearby), (_RECENT, recent))
            for (label, address), box in zip(rooms, _rows(area), strict=False)
        ]
        return [
            self.field_opener(),
            *rows,
            *self._scroll.controls(self._rooms, Box(FOOT.x + 190, FOOT.y, 380, FOOT.h)),
            self.back_control(),
        ]

    def field_opener(self) -> Control:
        """Typing begins an address wherever the focus is."""
        hint = "The host's window shows its name and address along the top."
        return Control("type", _TYPE, "Type a name or IP address", self._type, "primary", hint=hint)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        for area, title, rooms, none in (
            (_NEARBY, "Nearby", self._rooms, "No room found yet. An address always works."),
            (_RECENT, "Recent", self._recent, "The rooms that you join will be listed here."),
        ):
            canvas.panel(area, theme.PANEL, theme.LINE)
            head, rest = area.inset(18, 10).cut_top(40)
            canvas.text(title, head, theme.BODY, theme.GOLD, "left", bold=True)
            if not rooms:
                canvas.paragraph(none, rest, theme.SMALL, theme.MUTED, "centre", middle=True)

    def _type(self) -> None:
        def done(text: str) -> None:
            self._typed = text
            self._join(Address.parse(text))

        self.app.push(Entry(self.app, "The room's name or IP address", done, self._typed))

    def _join(self, address: Address) -> None:
        self.app.push(RoomPage(self.app, Remote(address), Plan()))


def _rows(area: Box) -> list[Box]:
    return area.inset(18).cut_top(40)[1].rows(_ROWS, 8)
