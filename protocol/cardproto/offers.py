"""What a viewer may do.

An offer is a label with the request or the move that it makes. Scenes and sheets both hold offers,
and a client needs no rules to take one. An intent names an offer and gives its value.
"""

from typing import TYPE_CHECKING, Any, Union

from msgspec.structs import replace

from cardproto.base import Action, Record, snake_case
from cardproto.requests import REQUESTS, Request

if TYPE_CHECKING:
    Made = Action | Request
else:
    # msgspec can decode only a union whose members are all named and share one tag field. Python
    # decodes offers only in sheets, where each makes a request. A move is encoded all the same.
    Made = Union[tuple(REQUESTS.values())]  # noqa: UP007


class Intent(Record, frozen=True, omit_defaults=True):
    offer: str
    value: Any = None


class Offer(Record, frozen=True, tag_field="kind", tag=snake_case):
    #: The same on every screen and in every release, for tapes hold it.
    id: str
    label: str
    #: None while it is shown, but cannot be taken up.
    makes: Made | None
    #: Where the label will not do.
    spoken: str = ""
    #: It costs nothing, so a hasty press needs no guard.
    safe: bool = False
    #: What to tell the player at the first press, where only a second should count.
    doubt: str = ""

    def made(self, value: object) -> Action | Request | None:
        """None if that value is not on offer."""
        return self.makes if value is None else None

    def value_in(self, action: Action) -> object:
        return None


class Press(Offer, frozen=True):
    """An offer that takes no value: `makes` is sent as it is."""


class Amount(Offer, frozen=True, kw_only=True):
    #: The field of `makes` that takes the amount.
    into: str
    least: int
    most: int
    #: The usual amounts, by name.
    presets: tuple[tuple[str, int], ...] = ()
    #: A player sees, says and types an amount with this added, as in "raise to".
    base: int = 0

    def made(self, value: object) -> Action | Request | None:
        if self.makes and type(value) is int and self.least <= value <= self.most:
            return replace(self.makes, **{self.into: value})
        return None

    def value_in(self, action: Action) -> object:
        return getattr(action, self.into, None)


class Pick(Offer, frozen=True, kw_only=True):
    """Its value is a list of different cards or places."""

    #: The field that takes the whole list, or a field for each item. Where several fields are
    #: named for a single item, they take its parts, such as its row and its column.
    into: str | tuple[str, ...]
    options: tuple[Any, ...]
    least: int = 1
    most: int = 1

    def made(self, value: object) -> Action | Request | None:
        if not (self.makes and isinstance(value, list | tuple)):
            return None
        picks = tuple(tuple(each) if isinstance(each, list) else each for each in value)
        if not all(each in self.options for each in picks):
            return None
        if not self.least <= len(set(picks)) == len(picks) <= self.most:
            return None
        if isinstance(self.into, str):
            return replace(self.makes, **{self.into: picks})
        parts = picks if len(self.into) == self.most else picks[0]
        return replace(self.makes, **dict(zip(self.into, parts, strict=True)))

    def value_in(self, action: Action) -> object:
        if isinstance(self.into, str):
            return getattr(action, self.into, None)
        parts = tuple(getattr(action, name, None) for name in self.into)
        return parts if len(self.into) == self.most else (parts,)
