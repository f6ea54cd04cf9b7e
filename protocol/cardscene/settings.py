"""Settings in words."""

from pathlib import PurePath

from cardproto.base import Record
from cardproto.settings import Setting, Settings, describe

_WORDS: dict[str, str] = {
    "stud5": "five-card stud",
    "stud7": "seven-card stud",
    "stud7_hilo": "stud high/low",
    "holdem": "limit hold'em",
    "holdem_nl": "no-limit hold'em",
    "dealers_choice": "dealer's choice",
}


def offered(record: Record) -> list[Setting]:
    """Those with a title, and more than one value to choose from."""
    return [
        setting
        for setting in describe(type(record))
        if setting.title and not (setting.bounds and setting.bounds[0] == setting.bounds[1])
    ]


def shown(value: object) -> str:
    if value is None:
        return "automatic"
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int):
        return f"{value:,}"
    return _WORDS.get(str(value), PurePath(str(value)).stem.replace("_", " "))


def house_rules(settings: Settings) -> str:
    """The settings that differ from the usual, so that a guest knows what they sit down to."""
    return " · ".join(
        f"{setting.title}: {shown(value)}"
        for setting in offered(settings)
        if (value := getattr(settings, setting.key)) != setting.default and setting.key != "seats"
    )
