"""Small parts from which the builders of sheets make their records.

The general sheets and each game's own use these alike, so this module knows no game.
"""

from typing import Final, NamedTuple

from cardproto.base import Wire
from cardproto.cards import Card
from cardproto.faces import portrait
from cardproto.offers import Offer, Press
from cardproto.requests import AskSheet, Request
from cardproto.sheets import Cell, Item, Portrait, Tone
from cardproto.text import printable

ROWS_A_PAGE: Final = 20
#: What a cell holds where there is nothing to count.
DASH: Final = "–"


class GameItems(NamedTuple):
    """What a game adds to the table's menu, by group. Closed items keep their places here too."""

    playing: tuple[Item, ...] = ()
    reading: tuple[Item, ...] = ()
    hosting: tuple[Item, ...] = ()


class Opening(NamedTuple):
    """A table that the lobby offers to open with one press."""

    #: What names it in a sheet's `about`.
    name: str
    title: str
    about: str
    game: str
    settings: Wire
    emblem: tuple[Card, ...] = ()


class Page(NamedTuple):
    """One page of a long list. As a sheet's `about` it is "TOPIC", or "TOPIC:SKIP" further on."""

    topic: str = ""
    #: How many rows come before it.
    skip: int = 0

    @classmethod
    def named(cls, about: str) -> "Page":
        topic, _, skip = about.partition(":")
        is_count = skip.isdecimal() and len(skip) <= 6
        return cls(topic, int(skip) if is_count else 0)

    @property
    def rows(self) -> slice:
        return slice(self.skip, self.skip + ROWS_A_PAGE)

    def within(self, count: int) -> "Page":
        """The last page, if the list has become too short for this one."""
        if self.skip < count:
            return self
        return Page(self.topic, max(0, count - 1) // ROWS_A_PAGE * ROWS_A_PAGE)

    def turns(
        self, sheet: str, count: int, labels: tuple[str, str] = ("Previous", "More")
    ) -> tuple[Press, ...]:
        """The offers of the page before and the page after. A list of one page has none."""
        if not self.skip and count <= ROWS_A_PAGE:
            return ()
        before, after = max(0, self.skip - ROWS_A_PAGE), self.skip + ROWS_A_PAGE
        return (
            opens(sheet, labels[0], f"{self.topic}:{before}", id="previous", when=self.skip > 0),
            opens(sheet, labels[1], f"{self.topic}:{after}", id="next", when=after < count),
        )


def opens(sheet: str, label: str, about: str = "", *, id: str = "", when: bool = True) -> Press:
    """An offer of another sheet, which is closed unless `when` holds."""
    usual_id = f"{sheet}:{about}" if about else sheet
    return Press(id or usual_id, label, AskSheet(sheet, about) if when else None, safe=True)


def relabelled(offer: Offer | None, id: str, label: str, doubt: str = "") -> Press:
    """One of a scene's offers, as a menu shows it. One that the scene lacks is shown closed."""
    request = offer.makes if offer and isinstance(offer.makes, Request) else None
    return Press(id, label, request, safe=bool(offer and offer.safe), doubt=doubt)


def empty_seat(seat: int) -> Item:
    """It keeps the seat's place in a menu of players."""
    return Item(Press(f"seat:{seat}", f"{seat + 1}. Empty seat", None))


def face_of(name: str, face: str = "") -> Portrait:
    shown = printable(name)
    return Portrait(shown, *portrait(shown, face))


def person(name: str, face: str = "") -> Cell:
    return Cell(printable(name), face=face_of(name, face))


def tone_of(result: int) -> Tone:
    """For a sum that was won or lost."""
    if result == 0:
        return "quiet"
    return "good" if result > 0 else "bad"
