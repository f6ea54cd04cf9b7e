"""Choosing a room: one found nearby, one visited before, or a typed address."""

from functools import partial
from typing import Final

from cardc.gui.app import App
from cardc.gui.pages.entry import Entry
from cardc.gui.pages.room import RoomPage
from cardc.gui.pages.sheets.own import OwnPage
from cardc.gui.pages.sheets.own_offers import own_offer
from cardc.gui.widgets.control import Control
from cardc.link import pins
from cardc.link.nearby import Nearby
from cardc.link.venue import Remote
from cardc.plan import VisitPlan
from cardproto.address import Address
from cardproto.sheets import Item, ItemGroup, Menu

_MOST_RECENT: Final = 5


class JoinPage(OwnPage):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._nearby = Nearby()
        self._nearby.start()
        #: Offered again, for one wrong digit is the likeliest reason to come back.
        self._typed = ""

    def follows(self) -> object:
        return self._nearby.rooms

    def closed(self) -> None:
        self._nearby.stop()

    def build(self) -> Menu:
        nearby = tuple(
            self._item("nearby", room.name, room.address, room.address.brief)
            for room in self._nearby.rooms
        )
        recent = tuple(self._item("recent", e.brief, e) for e in pins.recent()[:_MOST_RECENT])
        typing = own_offer("type", "Type a name or IP address", self._type, safe=True)
        where = "The host's window shows its name and address along the top."
        groups = (
            ItemGroup("", (Item(typing),)),
            ItemGroup(
                "Nearby", nearby, "" if nearby else "No room found yet. An address always works."
            ),
            ItemGroup("Recent", recent, "" if recent else "Rooms that you join are listed here."),
        )
        return Menu(title="Join a game", subtitle=where, groups=groups)

    def primary(self) -> str:
        return "type"

    def field_opener(self) -> Control:
        """Typing begins an address wherever the focus is."""
        return next(control for control in self.controls() if control.id == "type")

    def _item(self, group: str, label: str, address: Address, detail: str = "") -> Item:
        return Item(own_offer(f"{group}:{address}", label, partial(self._join, address)), detail)

    def _type(self) -> None:
        def done(text: str) -> None:
            self._typed = text
            self._join(Address.parse(text))

        self.app.push(Entry(self.app, "The room's name or IP address", done, self._typed))

    def _join(self, address: Address) -> None:
        self.app.push(RoomPage(self.app, Remote(address), VisitPlan()))
