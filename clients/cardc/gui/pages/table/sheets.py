"""The sheets that open over a live table, and what the window adds to them.

The room's menu gains the window's own items, such as Preferences. The window can also build that
menu by itself, so it opens at once, and still leads away from the table while the link is down.
"""

from collections.abc import Callable
from functools import partial
from typing import Final

from msgspec.structs import replace

from cardc import history
from cardc.gui.app import App
from cardc.gui.pages.preferences import PreferencesPage
from cardc.gui.pages.sheets.asked import AskedPage, SheetStack
from cardc.gui.pages.sheets.own_offers import own_offer
from cardc.gui.pages.sheets.page import SheetPage
from cardc.gui.pages.table.recall import RecallPage
from cardc.gui.pages.tapes.playback import PlaybackPage
from cardc.gui.pages.tapes.takeover import decision_named, retry, retry_note
from cardc.gui.stacked import Stacked
from cardc.visit import Visit
from cardproto.notices import Error, Notice, Recalled
from cardproto.offers import Press
from cardproto.requests import AskHand, AskSheet, Leave, Request
from cardproto.sheets import Item, ItemGroup, Menu, Report, Sheet
from cardscene import scene_of, table
from cardscene.poker import past
from cardscene.sheets import menus

_EVERYBODYS_GROUPS: Final = 4
#: The ids of the items that are only for a game with friends.
_SHARED: Final = ("next_game", "save_game", "seats")
#: By its id, a second line for an item. The window has room for one, where a phone has an icon.
_MEANINGS: Final = {
    "pause": "Every clock stops.",
    "resume": "Play on after a pause.",
    "advice": "What the computer would do in your place.",
    "top_up": "Add to your stack.",
    "rebuy": "Once you are out of chips.",
    "take_back": "Before the chips have reached your stack.",
    "guide": "The hands in order, with examples.",
    "this_hand": "Every move so far.",
    "hands": "Step through any of tonight's.",
    "coach": "Your decisions, graded.",
    "practice": "Progress, drills and starting hands.",
    "club": "Standings and past nights.",
    "tab": "Who still owes whom.",
    "tournament": "The clock and the coming levels.",
    "statistics": "How everybody has played.",
    "people": "Who is known here, PINs and other devices.",
    "settings": "The rules of this table.",
    "players": "Remove somebody, or hand over a seat.",
    "correct": "The ledger shows it to all.",
    "deck": "Record your play, or play a tape.",
    "save": "Write the finished hands to a file.",
    "preferences": "The look, the sound and the opponents.",
    "quit": "Close the window.",
}


class TableSheets(SheetStack):
    def __init__(self, app: App, visit: Visit, ground: Stacked) -> None:
        super().__init__(app, visit.link, ground)
        self._visit = visit
        #: Nothing of such a game is kept, so leaving it needs no question.
        self._is_take_over = visit.purpose == "take_over"

    def open_menu(self) -> None:
        self.app.push(_MenuPage(self))

    def leave(self) -> None:
        """As the menu's item would, for the buttons on the table itself."""
        update = self.link.latest()
        if self.link.state != "up":
            self.app.close_above(self.app.pages[0])
        elif update.seat is None or update.phase in ("waiting", "over") or self._is_take_over:
            self.send(Leave())
        else:
            self.open("leave")

    def take(self, offer: Press, seq: int | None) -> None:
        if isinstance(offer.makes, AskHand):
            self.link.ask(offer.makes, partial(self._recalled, self.app.pages[-1], offer))
        else:
            super().take(offer, seq)

    def send(self, request: Request) -> None:
        if not isinstance(request, Leave):
            super().send(request)
        elif self.link.state == "up":
            self._visit.leave(keep=request.keep, seq=request.seq)
        else:
            self.app.close_above(self.app.pages[0])

    def amended(self, name: str, sheet: Sheet) -> Sheet:
        if name == "menu" and isinstance(sheet, Menu):
            return self._with_own_items(sheet)
        if name == "leave" and isinstance(sheet, Menu) and not self._visit.venue.shared:
            return _changed(sheet, self._as_solo)
        if name in ("statistics", "hands") and isinstance(sheet, Report):
            return replace(sheet, offers=(*sheet.offers, *self._saving()))
        return sheet

    def foot_note(self, page: SheetPage) -> str:
        return retry_note(page.controls())

    def own_menu(self) -> Menu:
        """The menu as the room would make it. With the link down, nothing that needs it is open."""
        menu = menus.table_menu(scene_of(self.link.latest()))
        if self.link.state != "up":
            menu = _changed(menu, self._as_offline)
        return self._with_own_items(menu)

    def _with_own_items(self, menu: Menu) -> Menu:
        """They come before the host's, so that they have the same places at every table."""
        app = self.app
        if not self._visit.venue.shared:
            menu = _as_private(menu)
        if self._is_take_over:
            menu = _changed(menu, self._as_take_over)

        def preferences() -> None:
            app.push(PreferencesPage(app))

        offers = (
            own_offer("deck", "Tape deck", partial(self._command, "deck"), safe=True),
            *self._saving()[-1:],
            *self._becoming_the_tv(),
            own_offer("preferences", "Preferences", preferences, safe=True),
            own_offer("quit", "Quit", app.ask_quit),
        )
        own = ItemGroup("This window", tuple(map(Item, offers)))
        groups = (*menu.groups[:_EVERYBODYS_GROUPS], own, *menu.groups[_EVERYBODYS_GROUPS:])
        return _changed(replace(menu, groups=groups), _explained)

    def _becoming_the_tv(self) -> tuple[Press, ...]:
        """That is done in the lobby. The seat is kept, for the host's phone to take."""

        def begin() -> None:
            self._visit.sheet_in_lobby = "device"
            self.close()
            self.send(Leave(keep=True))

        if self._visit.venue.where != "hosted":
            return ()
        return (own_offer("as_tv", "Be the TV", begin if self.link.state == "up" else None),)

    def _command(self, name: str) -> None:
        self.close()
        self.ground.command(name)

    def _saving(self) -> tuple[Press, ...]:
        """Only poker has hands to save, and only for somebody who has played."""
        update = self.link.update
        if update is None or update.game != "poker":
            return ()

        def save(for_tracker: bool) -> None:
            history.save(self.link, self.app.toast, for_tracker=for_tracker)

        may_save = table.own_name(update) and self.link.state == "up"
        return (
            own_offer("track", "Save for a tracker", partial(save, True) if may_save else None),
            own_offer("save", "Save my hands", partial(save, False) if may_save else None),
        )

    def _as_solo(self, item: Item) -> Item:
        """A private room stops when its player leaves, so no seat waits and nobody plays on."""
        if item.offer.id != "keep":
            doubt = "Press again to give up this game."
            return Item(replace(item.offer, doubt=doubt), "The game ends here.")
        offer = replace(item.offer, label="Keep the game")
        if self._visit.venue.where == "practice":
            return Item(replace(offer, makes=None), "A practice game is never kept.")
        return Item(offer, "The main menu then offers to continue it.")

    def _as_take_over(self, item: Item) -> Item:
        if item.offer.id != "leave":
            return item
        from_tape = any(isinstance(page, PlaybackPage) for page in self.app.pages)
        label = "Back to the tape" if from_tape else "Back to the coach"
        return Item(Press("leave", label, Leave()), "This practice game ends.")

    def _as_offline(self, item: Item) -> Item:
        if item.offer.id == "leave":
            leave = own_offer("leave", item.offer.label, self.leave)
            return Item(leave, "Your seat is kept, and the main menu offers to continue.")
        if item.offer.id == "help":
            return item
        return replace(item, offer=replace(item.offer, makes=None))

    def _recalled(self, asker: Stacked, offer: Press, notice: Notice) -> None:
        if isinstance(notice, Error):
            self.app.toast(notice.message)
        if not (isinstance(notice, Recalled) and isinstance(offer.makes, AskHand)):
            return
        steps, live = past.steps(notice), self.link.update
        if not (steps and live and self.app.pages[-1] is asker):
            return
        if decision := decision_named(offer.id):
            retry(self.app, [past.as_dealt(step, live) for step in steps], decision.move)
        else:
            coach = partial(self.open, "coach", str(offer.makes.number))
            self.app.push(RecallPage(self.app, steps, self._is_awaited, coach))

    def _is_awaited(self) -> bool:
        return bool(self.link.update and self.link.update.legal)


class _MenuPage(AskedPage):
    back_label = "Back to the table"

    def __init__(self, stack: TableSheets) -> None:
        super().__init__(stack, AskSheet("menu"))
        self._own_menu = stack.own_menu
        self._state = stack.link.state
        self.show(self._own_menu())

    def tick(self, now_ms: int) -> None:
        link = self.stack.link
        if link.state != self._state and link.update:
            self._state = link.state
            self.show(self._own_menu())
        super().tick(now_ms)


def _as_private(menu: Menu) -> Menu:
    """A private room has no lobby, and ends with its one table."""
    groups = (
        replace(group, items=tuple(each for each in group.items if each.offer.id not in _SHARED))
        for group in menu.groups
    )
    return replace(menu, groups=tuple(groups))


def _explained(item: Item) -> Item:
    return item if item.detail else replace(item, detail=_MEANINGS.get(item.offer.id, ""))


def _changed(menu: Menu, change: Callable[[Item], Item]) -> Menu:
    groups = (replace(group, items=tuple(map(change, group.items))) for group in menu.groups)
    return replace(menu, groups=tuple(groups))
