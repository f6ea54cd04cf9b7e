"""A question of the window's own, as a menu that floats over the page."""

from collections.abc import Callable, Mapping
from functools import partial

from cardc.gui.app import App
from cardc.gui.pages.sheets.own_offers import own_offer
from cardc.gui.pages.sheets.page import SheetPage
from cardproto.sheets import Item, ItemGroup, Menu

#: By label. The dialog closes before the choice is carried out, and None only closes it.
Choices = Mapping[str, Callable[[], object] | None]


class Dialog(SheetPage):
    """The first choice has the focus. Back takes the one named `cancel`, or else just closes."""

    back_label = ""

    def __init__(self, app: App, title: str, text: str, choices: Choices, cancel: str = "") -> None:
        super().__init__(app)
        self._choices, self._cancel = choices, cancel
        items = (
            Item(own_offer(label, label, partial(self._choose, label), safe=does is None))
            for label, does in choices.items()
        )
        self.show(Menu(title=title, subtitle=text, groups=(ItemGroup("", tuple(items)),)))

    def primary(self) -> str:
        return next(iter(self._choices))

    def back(self) -> None:
        self._choose(self._cancel)

    def _choose(self, label: str) -> None:
        self.close()
        if does := self._choices.get(label):
            does()
