"""What opens when a form's field is pressed: a line to type, or a list to tick."""

from collections.abc import Callable
from functools import partial
from typing import Final

from cardc.gui.app import App
from cardc.gui.pages.entry import Entry
from cardc.gui.pages.sheets.own_offers import own_offer
from cardc.gui.sheets import form
from cardproto.sheets import Field, Form, Item, ItemGroup, Menu, Sheet

_LONGEST_VALUE: Final = 900


def lone_field(sheet: Sheet | None) -> Field | None:
    """A form that asks for just one line needs no page: its field opens, and Enter sends it."""
    if not isinstance(sheet, Form) or sheet.offers or sheet.doubt or sheet.is_query:
        return None
    fields = form.fields(sheet)
    return fields[0] if len(fields) == 1 and form.is_typed(fields[0]) else None


def entry(
    app: App, sheet: Sheet, field: Field, put: Callable[[str], None], close: Callable[[], None]
) -> Entry:
    """A lone field stands for its whole form, so to cancel it is to `close` the form."""
    is_lone, is_secret = lone_field(sheet) is not None, field.kind == "secret"
    return Entry(
        app,
        sheet.title if is_lone else field.label,
        put,
        "" if is_secret else field.value,
        limit=_LONGEST_VALUE,
        secret=is_secret,
        digits=field.kind == "number",
        cancelled=close if is_lone else lambda: None,
        about=f"{sheet.subtitle} {field.help}".strip() if is_lone else field.help,
        problem=field.error,
    )


class Ticks:
    """The menu for a field of several choices, which it holds in the order of their ticks."""

    def __init__(
        self, field: Field, put: Callable[[str], None], show: Callable[[Menu], None]
    ) -> None:
        self._field, self._put, self._show = field, put, show
        self._ticked = [value for value in field.value.split(",") if value]

    def menu(self) -> Menu:
        items = []
        for choice in self._field.choices:
            label = choice.label[:1].upper() + choice.label[1:]
            if choice.value in self._ticked:
                label = f"✓ {self._ticked.index(choice.value) + 1}. {label}"
            tick = partial(self._tick, choice.value)
            items.append(Item(own_offer(choice.value, label, tick, safe=True)))
        group = ItemGroup("", tuple(items))
        return Menu(title=self._field.label, subtitle=self._field.help, groups=(group,))

    def _tick(self, value: str) -> None:
        if value in self._ticked:
            self._ticked.remove(value)
        else:
            self._ticked.append(value)
        self._show(self.menu())
        self._put(",".join(self._ticked))
