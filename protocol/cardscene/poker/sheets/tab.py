"""The tab: what is still owed from past nights, what has been paid, and which nights count.

A row is pressed to change what it shows, by a reader who is allowed to.
"""

from typing import Final, NamedTuple

from cardproto.night import Debt, TabEntry, TabNight, UnfinishedNight
from cardproto.notices import Tab
from cardproto.offers import Press
from cardproto.requests import CloseTable, LeaveOff, UndoPaid
from cardproto.sheets import COPY, Cell, Column, Report, Row, Rows, Text
from cardproto.text import printable
from cardscene.dates import in_words
from cardscene.night.ledgers import who_pays
from cardscene.sheet_parts import Page, opens
from cardscene.sums import money
from cardscene.words import counted, listed

_TABS: Final = {"owed": "Owed", "history": "Paid", "nights": "Nights"}
#: In the `about` of the form for any payment, this goes before the number of the latest one.
AFTER: Final = "after:"
_DATES_TOLD: Final = 3
_PAYMENTS_TOLD: Final = 5
_SQUARE: Final = "Nobody owes anything."
_SUM_COLUMNS: Final = Column(""), Column("", figures=True)


class Reader(NamedTuple):
    name: str
    is_owner: bool
    #: The nights at whose table they are the host.
    hosted: frozenset[str]

    def may_enter(self, payee: str) -> bool:
        return self.is_owner or self.name == payee


def skipped(about: str) -> int:
    """The `skip` with which to ask for the tab that `report` is then given."""
    page = Page.named(about)
    return page.skip if page.topic in ("history", "nights") else 0


def summary(tab: Tab) -> str:
    """For the group's chat."""
    lines = [f"{who_pays(debt)} {money(debt.money, debt.currency)}" for debt in tab.payments]
    nights = [each.text for each in _nights_counted(tab)]
    made = [each for each in tab.history if not each.undone_by][:_PAYMENTS_TOLD]
    paid = [
        printable(f"Paid on {in_words(each.date)}: {each.payer} to {each.payee}, ")
        + f"{money(each.money, each.currency)}."
        for each in made
    ]
    games = (_unfinished_game(tab, each) for each in tab.unfinished if each.date)
    missing = [f"Not counted: {game}, which was never ended." for game in games]
    return "\n".join(["The poker tab", *(lines or [_SQUARE]), *nights, *paid, *missing])


def report(tab: Tab, reader: Reader, about: str = "") -> Report:
    page = Page.named(about)
    if page.topic == "summary":
        lines = (Text(line) for line in summary(tab).split("\n")[1:])
        return Report(title="The poker tab", subtitle="For the group's chat.", blocks=(*lines,))
    if page.topic == "history":
        rows = tuple(_entry_row(each, reader) for each in tab.history)
        count = page.skip + len(rows) + (1 if tab.more_history else 0)
        none, hint = "No payment has been entered yet.", "Choose a payment to undo it."
    elif page.topic == "nights":
        rows = tuple(_night_row(each, reader) for each in tab.nights)
        count = page.skip + len(rows) + (1 if tab.more_nights else 0)
        none, hint = (
            "No night has gone on the tab yet.",
            "Choose a night to leave it off, or put it back.",
        )
    else:
        page, count = Page("owed", page.skip).within(len(tab.payments)), len(tab.payments)
        own_first = sorted(
            tab.payments, key=lambda debt: reader.name not in (debt.payer, debt.payee)
        )
        rows = tuple(_debt_row(each, reader) for each in own_first[page.rows])
        none, hint = _SQUARE, "Choose a payment once the money has come."
    if not any(row.offer for row in rows):
        hint = "Whoever is paid ticks the payment off." if page.topic == "owed" and rows else ""
    has_summary = page.topic == "owed" and bool(rows or tab.nights)
    blocks: list[Rows | Text] = [Rows(_SUM_COLUMNS, rows) if rows else Text(none, "quiet")]
    offers = [opens("tab", "Copy a summary", "summary", id=COPY)] if has_summary else []
    if page.topic == "owed":
        blocks += _nights_counted(tab)
    if page.topic != "history":
        blocks += _unfinished(tab, reader)
    if page.topic == "owed" and tab.nights and reader.name:
        latest = tab.history[0].number if tab.history else 0
        offers.append(opens("paid", "Enter another payment", f"{AFTER}{latest}", id="another"))
    return Report(
        title="The tab",
        subtitle=hint,
        blocks=tuple(blocks),
        tabs=tuple(opens("tab", label, topic, id=topic) for topic, label in _TABS.items()),
        tab=page.topic,
        pages=page.turns("tab", count),
        offers=tuple(offers),
        to_copy=summary(tab) if has_summary else "",
        live=True,
    )


def _nights_counted(tab: Tab) -> list[Text]:
    dates = list(dict.fromkeys(in_words(each.date) for each in tab.nights if not each.left_off_by))
    if not dates:
        return []
    earlier = ["earlier ones"] if dates[_DATES_TOLD:] or tab.more_nights else []
    nights = f"{'nights' if dates[1:] else 'night'} of {listed([*dates[:_DATES_TOLD], *earlier])}"
    return [Text(f"This counts the {nights}, less all that has been paid.", "quiet")]


def _unfinished_game(tab: Tab, night: UnfinishedNight) -> str:
    """It must not be taken for a night of the same date that was ended."""
    which = "another" if any(each.date == night.date for each in tab.nights) else "a"
    return f"{which} game on {in_words(night.date)}, of {counted(night.hands, 'hand')}"


def _unfinished(tab: Tab, reader: Reader) -> list[Rows | Text]:
    """Whoever is no owner can go to its table, where its host can end it."""
    rows = []
    for night in (each for each in tab.unfinished if each.date):
        name = printable(f"{night.title}, {_unfinished_game(tab, night)}")
        if reader.is_owner:
            sure = "Press again to put it on the tab. A hand in play is void."
            offer = Press(f"end:{night.table}", f"End: {name}", CloseTable(night.table), doubt=sure)
            detail = "It is not on the tab. Choose it to end it now."
        else:
            offer, detail = None, "It is not on the tab until its host or an owner ends it."
        rows.append(Row((Cell(name), Cell("Never ended", "bad")), detail, offer=offer))
    blocks: list[Rows | Text] = [Rows(_SUM_COLUMNS, tuple(rows))] if rows else []
    if any(not each.date for each in tab.unfinished):
        blocks.append(Text("A night that is in play goes on the tab when it ends.", "quiet"))
    return blocks


def about_debt(debt: Debt) -> str:
    return f"{debt.money}:{debt.currency}:{debt.payer}:{debt.payee}"


def _debt_row(debt: Debt, reader: Reader) -> Row:
    who, owed = who_pays(debt), money(debt.money, debt.currency)
    offer = opens("paid", f"Tick off: {who}", about_debt(debt))
    return Row(
        (Cell(who), Cell(owed, "strong")),
        own=reader.name in (debt.payer, debt.payee),
        offer=offer if reader.may_enter(debt.payee) else None,
        spoken=f"{who} {owed}.",
    )


def _entry_row(entry: TabEntry, reader: Reader) -> Row:
    who, paid = printable(f"{entry.payer} paid {entry.payee}"), money(entry.money, entry.currency)
    detail = printable(f"Entered by {entry.by} on {in_words(entry.date)}.")
    if entry.undone_by:
        detail += printable(f" Undone by {entry.undone_by}.")
        return Row((Cell(f"Undone: {who}", "quiet"), Cell(paid, "quiet")), detail)
    doubt = f"Press again to undo: {who} {paid}."
    undo = Press(f"undo:{entry.number}", f"Undo: {who} {paid}", UndoPaid(entry.number), doubt=doubt)
    offer = undo if reader.may_enter(entry.payee) else None
    return Row((Cell(who), Cell(paid, "strong")), detail, offer=offer)


def _night_row(night: TabNight, reader: Reader) -> Row:
    name = printable(f"{in_words(night.date)}, {night.title}")
    if night.left_off_by:
        state, label = Cell(printable(f"Left off by {night.left_off_by}"), "quiet"), "Put back"
        doubt = "Press again to put this night back on the tab and the leaderboards."
    else:
        state, label = Cell("On the tab"), "Leave off"
        doubt = "Press again to leave this night off the tab and the leaderboards."
    change = LeaveOff(night.night, off=not night.left_off_by)
    offer = Press(f"night:{night.night}", f"{label}: {name}", change, doubt=doubt)
    allowed = reader.is_owner or night.night in reader.hosted
    return Row((Cell(name), state), offer=offer if allowed else None)
