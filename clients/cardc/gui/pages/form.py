"""Controls for a record's settings, made from their types."""

from collections.abc import Callable, Sequence
from functools import partial
from math import dist
from typing import Any

import msgspec

from cardc import own_files
from cardc.gui.app import App
from cardc.gui.pages.entry import Entry
from cardc.gui.pages.page import BODY, Page
from cardc.gui.pages.several import SeveralPage
from cardc.gui.widgets import theme
from cardc.gui.widgets.art import cards
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.control import Control
from cardproto import fields
from cardproto.base import Record, Refused
from cardproto.settings import Setting, Settings, describe
from cardproto.text import NAME_LENGTH, tidy
from cardscene.settings import offered, shown, told

#: Takes the record as the player has changed it.
Change = Callable[[Any], None]

_ROWS, _MOST_ROWS = 9, 13
#: Within each power of ten, where a range is too wide for even steps.
_ROUND = (10, 15, 20, 25, 30, 40, 50, 60, 75, 80)


class Form:
    """A row for each setting. One change can bring rows and take others away, so the row that is
    being changed keeps its place, or the next click would land on its neighbour."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._boxes: dict[str, Box] = {}

    def rows(self, record: Record, change: Change) -> list[Control]:
        settings = {each.key: each for each in offered(record)}
        if settings.keys() != self._boxes.keys():
            self._arrange([*settings])
        app = self._page.app
        return [row(app, record, settings[key], box, change) for key, box in self._boxes.items()]

    def _arrange(self, keys: list[str]) -> None:
        boxes, held = _slots(len(keys)), self._page.focus
        if held in keys and (was := self._boxes.get(held)):
            keys.remove(held)
            keys.insert(boxes.index(min(boxes, key=lambda box: dist(box.centre, was.centre))), held)
        self._boxes = dict(zip(keys, boxes, strict=True))


def _slots(count: int) -> list[Box]:
    """In more columns, if one will not hold them."""
    columns = BODY.columns(2, 24) if count > _ROWS else [BODY._replace(w=BODY.w * 0.62)]
    if count > 2 * _MOST_ROWS:
        columns = BODY.columns(3, 10)
    depth = -(-count // len(columns))
    boxes = [box for column in columns for box in column.rows(max(depth, _ROWS - 1), 5)[:depth]]
    return boxes[:count]


def row(
    app: App, record: Record, setting: Setting, box: Box, change: Change, *, steps: bool = True
) -> Control:
    """Left and right step a value, and a press turns a choice or asks for a number or a name."""
    value = getattr(record, setting.key)
    values = _values(setting)

    def put(new: object) -> None:
        changed = msgspec.structs.replace(record, **{setting.key: new})
        if isinstance(changed, Settings) and (conflict := changed.conflict()):
            raise Refused("bad_setting", _titled(conflict, changed))
        change(changed)

    def step(by: int) -> None:
        """Passes over values that another setting forbids."""
        refusal = None
        for new in _onward(values, value, by, wrap=not setting.bounds):
            try:
                put(new)
            except Refused as refused:
                refusal = refused
            else:
                return
        if refusal:
            raise refusal

    def typed(text: str) -> None:
        new = setting.read(text) if values or setting.depth else tidy(text)
        fields.convert({setting.key: new}, type(record), "bad_setting")
        put(new)

    def ask() -> None:
        if setting.many:
            app.push(SeveralPage(app, setting, value, put))
            return
        title = setting.title
        if setting.bounds:
            title += f", from {setting.bounds[0]:,} to {setting.bounds[1]:,}"
        if setting.depth:
            title = setting.description
        now = (
            ""
            if value is None
            else shown(value)
            if setting.depth or setting.fractional
            else str(value)
        )
        limit = 900 if setting.depth else NAME_LENGTH
        # Where there is an automatic value, an empty field asks for it.
        digits = bool(setting.bounds) and not (setting.depth or setting.fractional)
        app.push(Entry(app, title, typed, now, limit=limit, digits=digits))

    asks = bool(setting.bounds or setting.many or not values)
    return Control(
        setting.key,
        box,
        setting.title,
        ask if asks else partial(step, 1),
        "row",
        value=told(setting, value) if values or setting.depth else value or "—",
        step=step if values and steps and not setting.many else None,
        hint=setting.description,
        size=theme.SMALL + 1,
        opens_field=asks and not setting.many,
    )


def _values(setting: Setting) -> Sequence[Any]:
    """What the arrows step through. Large numbers go by round steps; any other can be typed."""
    if setting.key == "card_back":
        return [*cards.BACKS, *own_files.backs()]
    if not setting.bounds:
        return setting.choices
    low, high = setting.bounds
    if setting.fractional:
        return [n / 4 for n in range(round(4 * low), round(4 * high) + 1) if n < 4 or n % 2 == 0]
    if high > 10_000:
        ladder = (each * 10**power // 10 for power in range(7) for each in _ROUND)
        return [*setting.choices, *sorted({low, *(n for n in ladder if low < n < high), high})]
    stride = 100 if high > 1000 else 5 if high > 20 else 1
    rounds = range(low + -low % stride, high, stride)
    return [*setting.choices, *sorted({low, *rounds, high})]


def _onward(values: Sequence[Any], value: Any, by: int, *, wrap: bool) -> list[Any]:
    values = list(values)[::by]
    if value in values:
        place = values.index(value)
        return values[place + 1 :] + (values[:place] if wrap else [])
    if isinstance(value, int | float):
        return [each for each in values if each is not None and (each - value) * by > 0]
    return values


def _titled(sentence: str, settings: Settings) -> str:
    for setting in (*offered(settings), *describe(type(settings))):
        sentence = sentence.replace(f'"{setting.key}"', setting.title)
    return sentence
