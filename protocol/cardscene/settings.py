"""Settings in words."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import PurePath

from cardproto.base import Record
from cardproto.hands import VARIANTS
from cardproto.settings import Setting, Settings, describe

_WORDS: dict[str, str] = {
    **{
        variant: rules.title.lower().replace("omaha", "Omaha")
        for variant, rules in VARIANTS.items()
        if variant != "draw"
    },
    "dealers_choice": "dealer's choice",
}
#: By title, where that does not say what the number counts: the words for 1, and for more.
_UNITS: dict[str, tuple[str, str]] = {
    "Late entry": ("1 level", "{} levels"),
    "Breaks": ("every level", "every {} levels"),
    "Stakes rise": ("every hand", "every {} hands"),
    **dict.fromkeys(("Time bank", "Turn clock", "Stall clock"), ("1 s", "{} s")),
    **dict.fromkeys(("Lag cap", "Fumble"), ("1 ms", "{} ms")),
}


def offered(record: Record) -> list[Setting]:
    """The settings that a form shows: each has a title, has an effect, and leaves a choice."""
    usable = [
        setting
        for setting in describe(type(record))
        if setting.title and not (setting.bounds and setting.bounds[0] == setting.bounds[1])
    ]
    if not isinstance(record, Settings):
        return usable
    unused, words, first = record.unused(), record.wording(), record.leading()
    usable.sort(key=lambda each: first.index(each.key) if each.key in first else len(first))
    return [
        replace(each, title=own[0], description=own[1]) if (own := words.get(each.key)) else each
        for each in usable
        if each.key not in unused
    ]


def shown(value: object) -> str:
    if value is None:
        return "automatic"
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        return f"{value:g}"
    if isinstance(value, tuple) and not all(isinstance(each, str) for each in value):
        parts = ["/".join(map(str, e)) if isinstance(e, tuple) else shown(e) for e in value]
        return " ".join(parts)
    if isinstance(value, tuple):
        return ", ".join(map(shown, value)) if len(value) < 3 else f"{len(value)} games"
    return _WORDS.get(str(value), PurePath(str(value)).stem.replace("_", " "))


def sum_of_money(amount: float) -> str:
    """A sum whose currency is told elsewhere: "20", "12.50" or "0.125"."""
    return f"{amount:.0f}" if amount == int(amount) else f"{amount:.3f}".removesuffix("0")


def told(setting: Setting, value: object) -> str:
    """A value with its unit, as in "60 s". It is for reading, and cannot be typed back in."""
    if setting.kind == "currency":
        return str(value or "automatic")
    if setting.kind == "money":
        sums = value if isinstance(value, tuple) else (value,)
        return (
            "/".join(sum_of_money(each) for each in sums if isinstance(each, int | float)) or "none"
        )
    if setting.key == "payouts" and isinstance(value, tuple) and value:
        return ", ".join(f"{shown(share)}%" for share in value)
    if setting.bounds and value == 0:
        return "off"
    if isinstance(value, int) and (units := _UNITS.get(setting.title)):
        one, many = units
        return one if value == 1 else many.format(shown(value))
    return shown(value)


def _titled(setting: Setting, value: object) -> str:
    """Such as "Time bank: 60 s". A value such as "7 games" needs no title."""
    words = told(setting, value)
    return words if words.endswith(f" {setting.title.lower()}") else f"{setting.title}: {words}"


def unusual(settings: Settings, known: Collection[str] = ()) -> str:
    """The settings that differ from their defaults, but for those that are `known` already."""
    return " · ".join(
        _titled(setting, value)
        for setting in offered(settings)
        if (value := getattr(settings, setting.key)) != setting.default
        and setting.key not in ("seats", *known)
    )


def changes_in_words(old: Settings, new: Settings) -> str:
    """Such as "buy-in $25.00, turn clock 60 s". It is empty only if nothing has changed."""
    changed = [
        each for each in describe(type(new)) if getattr(new, each.key) != getattr(old, each.key)
    ]
    if new.price and new.price != old.price:  # Its sign tells the currency too.
        others = (each for each in changed if each.key not in ("buy_in", "currency"))
        return ", ".join(filter(None, [f"buy-in {new.price}", _values_of(others, new)]))
    return _values_of(changed, new)


def _values_of(changed: Iterable[Setting], new: Settings) -> str:
    return ", ".join(
        f"{(each.title or each.key).lower()} {told(each, getattr(new, each.key))}"
        for each in changed
    )


def change_news(host: str, old: Settings, new: Settings) -> str:
    """For everybody at a table that has been set up anew. A listener has nothing else to go on."""
    if changes := changes_in_words(old, new):
        return f"{host} changed the settings: {changes}."
    return f"{host} kept the settings as they were."
