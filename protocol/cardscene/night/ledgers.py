"""A ledger as cells for a screen, and as sentences."""

from operator import itemgetter
from typing import NamedTuple

from cardproto.night import Highlight, LedgerRow, Payment
from cardproto.notices import Ledger
from cardproto.text import printable
from cardscene.sums import money, ordinal, signed
from cardscene.words import counted, listed, with_article


class Sheet(NamedTuple):
    title: str
    subtitle: str
    #: After the place and the name.
    headings: tuple[str, ...]
    rows: list[tuple[LedgerRow, tuple[str, ...]]]
    #: Who pays, who is paid, and how much; or else why nobody does.
    payments: list[tuple[str, str, str]]
    unsettled: str
    #: The night's highlights and corrections, each as a heading and a sentence.
    stories: list[tuple[str, str]]


def sheet(ledger: Ledger) -> Sheet:
    columns = headings(ledger)
    rows = [(row, itemgetter(*columns)(cells(ledger, row))) for row in ledger.rows]
    sums = [(printable(p.payer), printable(p.payee), paid(ledger, p)) for p in ledger.payments]
    return Sheet(
        title(ledger), subtitle(ledger), columns, rows, sums, unsettled(ledger), stories(ledger)
    )


def headings(ledger: Ledger) -> tuple[str, ...]:
    """The columns after the place and the name. Each is a key of `cells`."""
    if ledger.format == "cash":
        usual = ("Bought", "Stack", "Luck", "Result")
        return (*usual, "Worth") if _rate(ledger) else usual
    if ledger.over:
        return "Chip luck", "Paid", "Prize", "Result"
    return "Paid", "Chip luck", "Chips"


def spoken(ledger: Ledger, most: int | None = None, own: str = "") -> list[str]:
    """With `most`, only so many rows and payments, and those of the player named."""
    shown = sheet(ledger)
    rows = [row for n, row in enumerate(ledger.rows) if most is None or n < most or row.name == own]
    sums = [each for each in shown.payments if len(rows) == len(ledger.rows) or own in each[:2]]
    return [
        f"{shown.title.rstrip('.')}. {shown.subtitle.replace(' · ', ', ')}.",
        *(row_words(ledger, row) for row in rows),
        *(f"{payer} pays {payee} {amount}." for payer, payee, amount in sums),
        *filter(None, [shown.unsettled]),
        *(f"{heading}: {story}" for heading, story in shown.stories),
    ]


def row_words(ledger: Ledger, row: LedgerRow) -> str:
    parts = [f"{'down' if row.net < 0 else 'up'} {money(abs(row.net))}" if row.net else "even"]
    if ledger.format == "cash":
        parts += [f"worth {_worth(ledger, abs(row.net))}"] if _rate(ledger) and row.net else []
        parts.append(f"with {money(row.stack)} from {money(row.bought_in)} bought")
    elif row.prize is None:
        parts = [f"{money(row.stack)} in chips"]
    elif row.prize:
        parts.insert(0, f"a prize of {money(row.prize)}")
    if row.luck:
        parts.append(f"{money(abs(row.luck))} of {'bad' if row.luck < 0 else 'good'} luck all in")
    return printable(f"{ordinal(row.place)}, {row.name}: {', '.join(parts)}.")


def cells(ledger: Ledger, row: LedgerRow) -> dict[str, str]:
    return {
        **dict.fromkeys(("Bought", "Paid"), money(row.bought_in)),
        "Stack": money(row.stack),
        "Chips": money(row.stack) if row.stack else "out",
        "Prize": money(row.prize) if row.prize else "–",
        **dict.fromkeys(("Luck", "Chip luck"), signed(row.luck) if row.luck else "–"),
        "Result": signed(row.net),
        "Worth": ("+" if row.net > 0 else "") + _worth(ledger, row.net),
    }


def _rate(ledger: Ledger) -> float:
    """The money that one chip stands for. It is 0 where sums need no converting, as when a chip
    is a dollar, or in a tournament."""
    differs = ledger.format == "cash" and ledger.buy_in not in (None, ledger.first_stack)
    return (ledger.buy_in or 0) / ledger.first_stack if differs and ledger.first_stack else 0


def _worth(ledger: Ledger, chips: int) -> str:
    return f"{chips * _rate(ledger):,.2f}".replace("-", "−")


def paid(ledger: Ledger, payment: Payment) -> str:
    worth = f" ({_worth(ledger, payment.amount)})" if _rate(ledger) else ""
    return f"{money(payment.amount)}{worth}"


def title(ledger: Ledger) -> str:
    first = [printable(row.name) for row in ledger.rows if row.place == 1]
    if not (ledger.over and first):
        return "The ledger so far" if ledger.format == "cash" else "The tournament so far"
    if len(first) > 2 or not ledger.hands:
        return "Honours are even"
    what = "the night" if ledger.format == "cash" else "the tournament"
    return f"{listed(first)} {'share' if first[1:] else 'wins'} {what}"


def subtitle(ledger: Ledger) -> str:
    parts = [printable(ledger.title), counted(len(ledger.rows), "player")]
    parts.append(counted(ledger.hands, "hand"))
    if _rate(ledger):
        parts.append(f"{money(ledger.first_stack)} stands for {ledger.buy_in:,}")
    if ledger.split:
        parts.append(f"prizes split by {'ICM' if ledger.split == 'icm' else 'chips'}")
    return " · ".join(parts)


def unsettled(ledger: Ledger) -> str:
    if ledger.payments:
        return ""
    if ledger.format == "tournament" and not ledger.over:
        return "Who pays whom is known at the end."
    if not ledger.night:
        return "This room keeps no ledger."
    if any(row.net for row in ledger.rows):
        return "Computers won or lost chips, so there is nothing to settle between people."
    return "Nobody owes anything."


def stories(ledger: Ledger) -> list[tuple[str, str]]:
    told = []
    if pot := ledger.biggest_pot:
        how = f" with {with_article(pot.holding)}" if pot.holding else ", uncalled"
        took = f"{pot.name} took {money(pot.pot)}{how}"
        told.append(("Biggest pot", f"{took}{_when(ledger, pot)}."))
    if beat := ledger.worst_beat:
        told.append(("Worst beat", f"{_beat(beat)}{_when(ledger, beat)}."))
    for fix in ledger.corrections:
        change = f"{fix.name}'s stack from {money(fix.was)} to {money(fix.now)}"
        told.append(("Corrected", f"{fix.by} changed {change}, after hand {fix.after_hand}."))
    return [(heading, printable(story)) for heading, story in told]


def _when(ledger: Ledger, hand: Highlight) -> str:
    """Left out for a tournament, whose hands are counted over all its tables at once."""
    return f", in hand {hand.hand}" if ledger.format == "cash" else ""


def _beat(beat: Highlight) -> str:
    loss = f"lost {money(beat.pot)} to {beat.winner}'s {beat.winning}"
    if beat.chance is None:
        return f"{beat.name} had {with_article(beat.holding)}, and {loss}"
    return f"{beat.name} was {beat.chance}% to win, and {loss}"
