"""Reads out any sheet that the room sends, and takes the offer whose number is typed.

The numbers belong to the list as it was read out. It is never renewed behind the player's back,
so a number always takes the offer that they heard, and that is sent with the `seq` of the time.
If the table has moved on so far that it would mean something else, the room refuses it.

A list lasts until something other than one of its numbers is typed. A form is handed to a
`FormDialogue`, which then takes every line until it is finished.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from twisted.internet.interfaces import IDelayedCall

from cardc.link.link import Link
from cardc.text.commands import numbered
from cardc.text.console import SETTLE_MS, Console
from cardc.text.exchange import Exchange
from cardc.text.form_dialogue import FormDialogue
from cardproto import fields
from cardproto.base import Refused
from cardproto.notices import Error, Notice, SheetNotice
from cardproto.offers import Press
from cardproto.requests import AskHand, AskSheet, Request
from cardproto.sheets import Form, Item, Progress, Report, Sheet, turning_offers
from cardscene.sheets import sentences
from cardscene.words import listed

#: The progress of slow work is told each time that so many more of its steps are done.
_TOLD_EVERY: Final = 20


@dataclass
class _List:
    """A sheet's offers, as they were read out."""

    #: How it was reached, for `back`. The last asks for the sheet itself.
    trail: tuple[AskSheet, ...]
    items: list[Item]
    #: The offers of its other tabs and pages, which take its place in the trail.
    turns: tuple[Press, ...]
    seq: int | None
    #: A number that was entered before this time was meant for something else.
    counts_from_s: float
    #: The offer whose doubt has just been told.
    doubted: Press | None = None


class SheetReader:
    def __init__(self, console: Console, exchange: Exchange, link: Link) -> None:
        self._console, self._exchange, self._link = console, exchange, link
        self._list: _List | None = None
        #: The list of names, if the latest line has closed it.
        self._names_closed: _List | None = None
        self._dialogue: FormDialogue | None = None
        #: For a report that the room is still working out: the latest call to ask for it again.
        self._asking_again: IDelayedCall | None = None
        self._how_told = False

    @property
    def working(self) -> bool:
        """Whether a report has been asked for and is not finished yet."""
        return self._asking_again is not None

    def open(self, asked: AskSheet, tab: str = "", trail: tuple[AskSheet, ...] = ()) -> None:
        """`tab` is the beginning of a tab's label, as it was typed."""

        def heard(notice: SheetNotice) -> None:
            if tab:
                self.open(_tab_named(notice.body, tab), trail=trail)
            else:
                self._read_out((*trail, asked), notice.body)

        self._stop_asking_again()
        self._exchange.fetch(asked, heard)

    def look_in(self, asked: AskSheet, then: Callable[[list[Item]], object]) -> None:
        """Gives `then` a sheet's offers, and reads nothing out."""
        self._exchange.fetch(
            asked, lambda notice: then(sentences.choices(notice.body) if notice.body else [])
        )

    def take(self, item: Item) -> None:
        """For an offer that a command has named. The command was deliberate, so it is not asked
        about a second time."""
        request = _made_by(item)
        if isinstance(request, AskSheet):
            self.open(request)
        else:
            self._exchange.send(request)

    def answer(self, line: str) -> bool:
        """Whether the line was for a form or a list. Any other line closes the list."""
        if self._dialogue and self._dialogue.open:
            self._dialogue.answer(line)
            return True
        shown, words = self._list, line.lower().split()
        if shown and words == ["back"]:
            self.back()
            return True
        if shown and (item := _item_named(shown.items, words)):
            self._choose(shown, item, " ".join(words))
            return True
        names = shown if shown and shown.trail[-1].sheet == "who" else None
        if names and (item := _item_labelled(names.items, line)):
            self._choose(names, item, item.offer.label)
            return True
        if words:
            self._list, self._names_closed = None, names
        return False

    def ask_for_name_again(self, line: str) -> None:
        """A line that proves to be no command does not close the list of names."""
        if self._names_closed:
            self._list, self._names_closed = self._names_closed, None
            raise Refused(
                "unclear",
                f"{fields.quoted(line)} is not on the list. Type your name or its number, or back.",
            )

    @property
    def asks_for_a_sum(self) -> bool:
        return self._dialogue is not None and self._dialogue.open and self._dialogue.is_one_sum

    def give_up_form(self) -> None:
        assert self._dialogue
        self._dialogue.give_up()

    def back(self) -> None:
        shown, self._list = self._list, None
        if shown is None:
            raise Refused("unclear", "No list is open. Type menu for one.")
        if len(shown.trail) > 1:
            self.open(shown.trail[-2], trail=shown.trail[:-2])
        else:
            self._console.say("The list is closed.")

    def close(self) -> None:
        """For when the player comes to a table or leaves one."""
        self._stop_asking_again()
        if self._dialogue:
            self._dialogue.close()
        self._list = self._names_closed = self._dialogue = None

    def _choose(self, shown: _List, item: Item, typed: str) -> None:
        if not self._console.typed_after(shown.counts_from_s):
            raise Refused(
                "stale",
                f"You typed {typed} before that was read out, so nothing was done. "
                "Type it again if you mean it.",
            )
        offer, request = item.offer, _made_by(item)
        doubted, shown.doubted = shown.doubted, None
        if offer.doubt and doubted != offer:
            shown.doubted, shown.counts_from_s = offer, self._settled_s()
            self._console.say(sentences.typed_doubt(offer.doubt, typed))
        elif isinstance(request, AskSheet):
            self.open(request, trail=shown.trail[:-1] if offer in shown.turns else shown.trail)
        else:
            # After going through one hand, the player may want the next from the same list.
            if not isinstance(request, AskHand):
                self._list = None
            self._exchange.send(request, shown.seq)

    def _read_out(self, trail: tuple[AskSheet, ...], sheet: Sheet | None, told: int = 0) -> None:
        """`told` is how many steps of an unfinished report were done when that was last told."""
        if sheet is None:
            return
        self._list = None
        if isinstance(sheet, Form):
            self._dialogue = FormDialogue(self._console, self._exchange, trail[-1], sheet)
            return
        # A clock is to be asked for again too, but nobody wants to hear it tick.
        if sheet.again_ms and (progress := _progress(sheet)):
            if progress.done >= told + _TOLD_EVERY:
                told = progress.done
                self._console.say(f"{progress.text}.")
            later = self._console.loop.reactor.callLater
            self._asking_again = later(sheet.again_ms / 1000, self._ask_again, trail, told)
            return
        self._console.say(*sentences.labelled(sheet))
        if items := sentences.choices(sheet):
            turns = turning_offers(sheet)
            self._list = _List(trail, items, turns, self._exchange.latest_seq, self._settled_s())
            if not self._how_told:
                self._how_told = True
                self._console.say("Type a number to choose, or back. Any command closes the list.")

    def _ask_again(self, trail: tuple[AskSheet, ...], told: int) -> None:
        """This holds no line back, so a person may play on meanwhile."""
        call = self._asking_again

        def heard(notice: Notice) -> None:
            if self._asking_again is not call:
                return
            self._asking_again = None
            if isinstance(notice, SheetNotice):
                self._read_out(trail, notice.body, told)
            elif isinstance(notice, Error):
                self._console.say(notice.message)
            self._console.proceed()

        self._link.ask(trail[-1], heard)

    def _stop_asking_again(self) -> None:
        if self._asking_again and self._asking_again.active():
            self._asking_again.cancel()
        self._asking_again = None

    def _settled_s(self) -> float:
        return self._console.now_s + SETTLE_MS / 1000


def _made_by(item: Item) -> Request:
    if not isinstance(item.offer.makes, Request):
        raise Refused("not_now", sentences.item_words(item))
    return item.offer.makes


def _item_named(items: list[Item], words: list[str]) -> Item | None:
    """By its number. Where an item has two offers, a verb tells which, as in "watch 2"."""
    match words:
        case [number] if number.isdecimal():
            return items[numbered(number, len(items), "one")]
        case [*first, number]:
            verb = " ".join(first).replace("_", " ")
            item = {str(n): each for n, each in enumerate(items, 1)}.get(number)
            if item and item.beside and verb == sentences.verb(item.beside):
                return Item(item.beside)
            if item and item.beside and verb == sentences.verb(item.offer):
                return item
    return None


def _item_labelled(items: list[Item], line: str) -> Item | None:
    typed = line.casefold().split()
    return next((item for item in items if item.offer.label.casefold().split() == typed), None)


def _tab_named(sheet: Sheet | None, text: str) -> AskSheet:
    tabs = sheet.tabs if isinstance(sheet, Report) else ()
    for tab in tabs:
        if tab.label.lower().startswith(text.lower()) and isinstance(tab.makes, AskSheet):
            return tab.makes
    names = listed([tab.label.lower() for tab in tabs])
    others = f"It has {names}." if tabs else "Type its name alone."
    raise Refused("unclear", f"That has no part called {fields.quoted(text)}. {others}")


def _progress(sheet: Sheet) -> Progress | None:
    blocks = sheet.blocks if isinstance(sheet, Report) else ()
    return next((block for block in blocks if isinstance(block, Progress)), None)
