"""One setting as a form's field, and the text of that field as a value again.

`read` is the only way from a form's text to a setting, so every client means the same by "1,000".
"""

import re
from functools import cache, lru_cache
from typing import Final

import msgspec

from cardproto import fields
from cardproto.base import Record, Refused
from cardproto.settings import LEAST_TURN_SECONDS, Setting, Unreadable
from cardproto.sheets import Choice, Field, FieldKind
from cardproto.text import tidy
from cardscene.settings import shown, told

#: The steps within each power of ten, where a range is too wide for even ones.
_ROUND: Final = (10, 15, 20, 25, 30, 40, 50, 60, 75, 80)
#: By a setting's `depth`, more gaps between words than any value has. Each word costs time to read.
_MOST_GAPS: Final = (30, 60, 200)


def field_for(setting: Setting, value: object) -> Field:
    return Field(
        setting.key,
        setting.title,
        _kind(setting),
        text_of(setting, value),
        told(setting, value) if _kind(setting) != "text" or setting.automatic else str(value or ""),
        setting.description,
        _choices(setting),
        _steps(setting, value) if setting.bounds else (),
    )


def text_of(setting: Setting, value: object) -> str:
    """The text that `read` takes for that value. An automatic number is an empty field."""
    if setting.many and isinstance(value, tuple):
        return ",".join(value)
    if value is None:
        return "automatic" if _kind(setting) == "choice" else ""
    if setting.kind == "money":
        return told(setting, value)
    if isinstance(value, bool | float | tuple):
        return shown(value)
    return str(value)


def read(setting: Setting, text: str, kind: type[Record], currency: str | None = None) -> object:
    """The checked value of a setting of that kind of record. A refusal begins with its title."""
    text = tidy(text)
    if len(re.findall(r"[\s,/+%;:-]+", text)) > _MOST_GAPS[setting.depth]:
        raise Refused("bad_setting", f"{setting.title} is too long.")
    if choices := _choices(setting):
        # Somebody who cannot point at a choice types its label.
        by_label = {choice.label.casefold(): choice.value for choice in choices}
        text = ",".join(by_label.get(part.strip().casefold(), part) for part in text.split(","))
    try:
        value = setting.read(text, currency)
        return getattr(msgspec.convert({setting.key: value}, kind), setting.key)
    except Unreadable as unreadable:
        raise Refused("bad_setting", f"{setting.title}: {unreadable.cause}") from None
    except msgspec.ValidationError:
        raise Refused("bad_setting", _what_it_takes(setting)) from None


def _kind(setting: Setting) -> FieldKind:
    if setting.many:
        return "several"
    if setting.bounds:
        return "number"
    if setting.choices == (False, True):
        return "switch"
    return "choice" if setting.choices else "text"


@cache
def _choices(setting: Setting) -> tuple[Choice, ...]:
    if _kind(setting) not in ("choice", "several"):
        return ()
    return tuple(Choice(text_of(setting, each), shown(each)) for each in setting.choices)


@lru_cache(maxsize=512)
def _steps(setting: Setting, value: float | None) -> tuple[str, ...]:
    """The present value is among them, so that a client can step on from it unread."""
    assert setting.bounds
    low, high = setting.bounds
    numbers: list[float]
    if setting.kind == "money":
        low, numbers = 1, [2, 5, *(each * 10**power for power in range(5) for each in _ROUND)]
    elif setting.fractional:
        quarters = range(round(4 * low), round(4 * high) + 1)
        numbers = [n / 4 for n in quarters if n < 4 or n % 2 == 0]
    elif high > 10_000:
        numbers = [each * 10**power // 10 for power in range(7) for each in _ROUND]
    else:
        numbers = list(range(0, high, _stride(setting.default, high)))
    least = LEAST_TURN_SECONDS if setting.key == "turn_seconds" else low
    usual = {low, high, *(n for n in numbers if least <= n <= high)}
    if value is not None:
        usual.add(value)
    return tuple(text_of(setting, each) for each in (*setting.choices, *sorted(usual)))


def _stride(default: object, high: int) -> int:
    """A number that is usually in the hundreds, such as a score to play to, takes long steps."""
    if high > 1000:
        return 100
    if isinstance(default, int) and default >= 100:
        return 50 if default >= 250 else 25
    return 5 if high > 20 else 1


def _what_it_takes(setting: Setting) -> str:
    label = setting.title
    if setting.depth or setting.kind:
        return f"{label} could not be read. {setting.description}"
    if setting.many:
        return f"{label} needs at least one of its choices."
    if setting.bounds:
        low, high = setting.bounds
        number = "a number" if setting.fractional else "a whole number"
        ending = ", or empty for automatic" if setting.automatic else ""
        return f"{label} must be {number} from {shown(low)} to {shown(high)}{ending}."
    if setting.choices:
        return f"{label} must be {fields.one_of(map(shown, setting.choices))}."
    return f"{label} cannot be that. {setting.description}".strip()
