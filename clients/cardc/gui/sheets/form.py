"""The renderer for any form, and the text that has been put into one.

Each field is a row, with its label on the left and its value on the right. Left and right step
through its choices or usual values, and a press turns a choice or opens the field to type in. The
window never reads a value: it keeps the text, and the form's maker says what is wrong with it.
"""

from collections.abc import Callable
from functools import partial
from math import ceil, dist
from typing import Final

from msgspec.structs import replace

from cardc.gui.sheets.screenful import Screenful
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardproto.sheets import Field, Form
from cardscene.sheets.sentences import field_words

_TYPED: Final = ("number", "text", "secret")
_SWITCH: Final = ("off", "on")
#: The most rows in a single column, and in each of two.
_ONE_COLUMN, _DEEPEST = 9, 15
_PITCH: Final = 54
#: A row that is any narrower has no room for arrows.
_LEAST_STEPPING_W: Final = 360
_MOST_FIELDS: Final = 100


def fields(form: Form) -> list[Field]:
    return [field for group in form.groups for field in group.fields][:_MOST_FIELDS]


def is_typed(field: Field) -> bool:
    return field.kind in _TYPED


def floating_size(form: Form) -> tuple[float, float]:
    """The room that it would like on a panel."""
    return 240 * max(3, len(form.offers[:3]) + 2), _PITCH * len(fields(form))


class Edits:
    """What has been typed or chosen so far, as text."""

    def __init__(self) -> None:
        #: By the field's key.
        self.values: dict[str, str] = {}
        #: The keys of those that the form on show was made without.
        self.unseen: set[str] = set()

    def put(self, key: str, text: str) -> None:
        self.values[key] = text
        self.unseen.add(key)

    def applied(self, field: Field) -> Field:
        """The field with any edit that its maker has not shown in it."""
        text = self.values.get(field.key, field.value)
        if field.kind == "secret":
            return replace(field, value=text, shown="set" if text else "none")
        if field.key not in self.unseen:
            return field
        labels = {choice.value: choice.label for choice in field.choices}
        return replace(field, value=text, shown=labels.get(text, text))


def stepped(field: Field, by: int) -> str:
    """The next value that way. Choices go round, and numbers stop at their ends."""
    values = _values(field)
    if field.value not in values:
        return values[0]
    place = values.index(field.value) + by
    if field.steps:
        return values[max(0, min(len(values) - 1, place))]
    return values[place % len(values)]


def _values(field: Field) -> tuple[str, ...]:
    if field.kind == "switch":
        return _SWITCH
    if field.kind == "choice":
        return tuple(choice.value for choice in field.choices)
    return field.steps


class FormView:
    """Lays out one form after another, as it is filled in.

    One edit can bring rows and take others away. So the row that is being changed keeps its place,
    or the next click would land on its neighbour.
    """

    def __init__(
        self, edits: Edits, put: Callable[[Field, str], None], open_: Callable[[Field], None]
    ) -> None:
        """`put` takes a field's new text, and `open_` lets the player type or tick it."""
        self._edits, self._put, self._open = edits, put, open_
        #: By a field's key, or by a group's title after a "#": its screenful and its box.
        self._places: dict[str, tuple[int, Box]] = {}

    def lay_out(self, form: Form, area: Box, focus: str) -> list[Screenful]:
        by_key = {field.key: self._edits.applied(field) for field in fields(form)}
        names = []
        for group in form.groups:
            if group.title and len(form.groups) > 1:
                names.append(f"#{group.title}")
            names += (field.key for field in group.fields if field.key in by_key)
        if set(names) != self._places.keys():
            self._arrange(names, _slots(form, names, area), focus)
        count = 1 + max((number for number, _ in self._places.values()), default=0)
        screenfuls = [Screenful() for _ in range(count)]
        for name, (number, box) in self._places.items():
            if name not in by_key:
                screenfuls[number].heading(name[1:], box.inset(4, 0))
                continue
            screenfuls[number].controls.append(self._row(by_key[name], box))
            if by_key[name].error:
                screenfuls[number].painters.append(partial(_paint_fault, box))
        return screenfuls

    def _arrange(self, names: list[str], slots: list[tuple[int, Box]], held: str) -> None:
        if held in names and held in self._places:
            number, was = self._places[held]
            nearest = min(slots, key=lambda slot: (slot[0] != number, dist(slot[1][:2], was[:2])))
            names.remove(held)
            names.insert(slots.index(nearest), held)
        self._places = dict(zip(names, slots, strict=True))

    def _row(self, field: Field, box: Box) -> Control:
        def step(by: int) -> None:
            self._put(field, stepped(field, by))

        turns = field.kind in ("switch", "choice") and bool(_values(field))
        return Control(
            field.key,
            box,
            field.label,
            partial(step, 1) if turns else partial(self._open, field),
            "row",
            value=field.shown or field.value or "—",
            step=step if _values(field) and box.w >= _LEAST_STEPPING_W else None,
            spoken=field_words(field).removesuffix("."),
            hint=field.help,
            size=theme.SMALL + 1 if box.w >= _LEAST_STEPPING_W else theme.TINY + 2,
            opens_field=is_typed(field),
        )


def _slots(form: Form, names: list[str], area: Box) -> list[tuple[int, Box]]:
    """A screenful and a box for each of the names."""
    sizes = {len(group.fields) for group in form.groups}
    if 3 <= len(form.groups) <= 5 and len(sizes) == 1 and len(names) % len(form.groups) == 0:
        # Groups that are all alike, such as one for each player, stand side by side.
        across, depth = len(form.groups), len(names) // len(form.groups)
    elif len(names) <= _ONE_COLUMN:
        across, depth = 1, max(1, len(names))
    else:
        across, depth = 2, min(_DEEPEST, ceil(len(names) / 2))
        if names[depth - 1].startswith("#"):
            depth += 1  # The heading would have been parted from its rows.
    pitch, columns = min(_PITCH, area.h / depth), area.columns(across, 16)
    slots = []
    for n in range(len(names)):
        (number, column), row = divmod(n // depth, across), n % depth
        slots.append((number, columns[column]._replace(y=area.y + row * pitch, h=pitch - 4)))
    return slots


def _paint_fault(box: Box, canvas: Canvas) -> None:
    canvas.panel(box.inset(-2), None, theme.WARNING, theme.RADIUS + 2, 2)
