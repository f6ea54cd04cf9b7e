"""A ledger as cells for a screen, and as sentences."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Final

from msgspec.structs import replace

from cardproto.money import cents
from cardproto.night import Debt, Highlight, LedgerRow, Payment
from cardproto.notation import CHIPS, PLAY_DOLLARS, Notation, in_currency
from cardproto.notices import Ledger
from cardproto.sheets import Portrait
from cardproto.text import printable
from cardscene.night.pots import pot_words
from cardscene.sheet_parts import face_of
from cardscene.sums import money, ordinal
from cardscene.words import counted, listed, with_article

_SHARE: Final = "Computers' share"


def notation(ledger: Ledger) -> Notation:
    """How the night's chips are written."""
    if not ledger.currency:
        return PLAY_DOLLARS
    return in_currency(ledger.currency) if ledger.shows_money else CHIPS


def is_for_places(ledger: Ledger) -> bool:
    """A tournament with no buy-in has places, and no accounts."""
    return ledger.format == "tournament" and not (ledger.buy_in or ledger.currency)


def headings(ledger: Ledger) -> tuple[str, ...]:
    """The columns after the place and the name. Each is a key of `cells`."""
    if is_for_places(ledger):
        return () if ledger.over else ("Chips",)
    if ledger.format == "tournament":
        if ledger.over:
            return "Chip luck", "Prize", "Buy-ins", "Result"
        return "Chip luck", "Buy-ins", "Chips"
    # Luck comes first, as it is no part of the sum that leads to the result.
    share = [_SHARE] if _computers_net(ledger) else []
    if ledger.currency and not ledger.shows_money:
        return "Chip luck", "Chips bought", "Chips won", *share, "Result"
    return "Luck", "Bought", "Stack", *share, "Result"


def spoken(ledger: Ledger, most: int | None = None, own: str = "") -> list[str]:
    """With `most`, only so many rows and payments, and those of the player named."""
    rows = [row for n, row in enumerate(ledger.rows) if most is None or n < most or row.name == own]
    whole = len(rows) == len(ledger.rows)
    owed = [each for each in owed_now(ledger) if whole or own in (each.payer, each.payee)]
    return [
        f"{title(ledger).rstrip('.')}. {subtitle(ledger).replace(' · ', ', ')}.",
        *(row_words(ledger, row) for row in rows),
        *filter(None, [tab_note(ledger)]),
        *(f"{who_pays(each)} {paid(ledger, each)}." for each in owed),
        *filter(None, [unsettled(ledger), computers_note(ledger)]),
        *(f"{heading}: {story}" for heading, story in stories(ledger)),
    ]


def result(ledger: Ledger, row: LedgerRow) -> int:
    """What the player won or lost: in cents if the night was for money."""
    return row.money if ledger.currency else row.net


def row_words(ledger: Ledger, row: LedgerRow) -> str:
    if is_for_places(ledger) and row.prize is not None:
        return printable(f"{ordinal(row.place)}, {name(ledger, row)}.")
    won, parts = result(ledger, row), []
    if not _is_outside(ledger, row):
        sum_won = _results_notation(ledger).written(abs(won))
        parts.append(f"{'down' if won < 0 else 'up'} {sum_won}" if won else "even")
    chips, texts = notation(ledger), cells(ledger, row)
    if ledger.format == "cash":
        parts.append(f"with {_chips(ledger, row.stack)} from {chips.written(row.bought_in)} bought")
    elif row.prize is None:
        parts = [f"{chips.written(row.stack)} in chips"]
    elif _prize(ledger, row):
        parts.insert(0, f"a prize of {texts['Prize']}")
    if _computers_net(ledger) and not _is_outside(ledger, row):
        parts.append(f"{texts[_SHARE]} as a share of the computers' result")
    if row.luck:
        luck = "bad" if row.luck < 0 else "good"
        parts.append(f"{_chips(ledger, abs(row.luck))} of {luck} luck all in")
    return printable(
        f"{ordinal(row.place)}, {name(ledger, row)}: {', '.join(parts) or 'no prize'}."
    )


def cells(ledger: Ledger, row: LedgerRow) -> dict[str, str]:
    chips, results = notation(ledger), _results_notation(ledger)
    outside, prize = _is_outside(ledger, row), _prize(ledger, row)
    entry_fees = row.paid_money if ledger.currency else row.bought_in
    return {
        **dict.fromkeys(("Bought", "Chips bought"), chips.written(row.bought_in)),
        "Stack": chips.written(row.stack),
        "Chips": chips.written(row.stack) if row.stack else "out",
        "Chips won": chips.signed(row.net),
        **dict.fromkeys(("Luck", "Chip luck"), chips.signed(row.luck) if row.luck else "–"),
        _SHARE: "–" if outside else results.signed(_share(ledger, row)),
        "Buy-ins": "–" if outside else results.written(entry_fees),
        "Prize": results.written(prize) if prize else "–",
        "Result": "–" if outside else results.signed(result(ledger, row)),
    }


def name(ledger: Ledger, row: LedgerRow) -> str:
    return f"{row.name} (AI)" if row.player == "computer" else row.name


def face(row: LedgerRow) -> Portrait:
    return replace(face_of(row.name, row.face), computer=row.player == "computer")


def _computers_net(ledger: Ledger) -> int:
    """In the chips of a cash game for money."""
    outside = (row for row in ledger.rows if _is_outside(ledger, row))
    return sum(row.net for row in outside) if ledger.format == "cash" else 0


def _share(ledger: Ledger, row: LedgerRow) -> int:
    """In cents, what a person's result has beyond the worth of the chips that they won."""
    if not (ledger.currency and ledger.buy_in):
        return 0
    cents_a_chip = Fraction(cents(ledger.buy_in, ledger.currency), ledger.first_stack)
    return row.money - round(row.net * cents_a_chip)


def _results_notation(ledger: Ledger) -> Notation:
    return in_currency(ledger.currency) if ledger.currency else PLAY_DOLLARS


def _prize(ledger: Ledger, row: LedgerRow) -> int:
    if row.prize is None:
        return 0
    return row.paid_money + row.money if ledger.currency else row.prize


def _is_outside(ledger: Ledger, row: LedgerRow) -> bool:
    """A computer has no part in the money."""
    return bool(ledger.currency) and row.player == "computer"


def _chips(ledger: Ledger, amount: int) -> str:
    """For a sentence, in which a bare number could be taken for money."""
    chips = notation(ledger)
    return chips.written(amount) if chips.sign else counted(amount, "chip")


def payments(ledger: Ledger) -> tuple[Payment, ...]:
    """A tape from before there were currencies has payments in chips, which are not shown."""
    return ledger.payments if ledger.currency else ()


def owed_now(ledger: Ledger) -> Sequence[Payment | Debt]:
    """What is still to be paid. That is the night's own payments, unless the tab knows better."""
    return ledger.tab.payments if ledger.tab else payments(ledger)


def is_paid_up(ledger: Ledger) -> bool:
    return bool(ledger.tab and not ledger.tab.left_off and not ledger.tab.payments)


def payments_heading(ledger: Ledger) -> str:
    """It stands over what is `owed_now`."""
    if is_paid_up(ledger):
        return "All paid up"
    return "Owed now" if ledger.tab and ledger.tab.payments else "Settling up"


def night_alone(ledger: Ledger) -> str:
    """The night's own payments, where they are not what is owed now."""
    debts = (f"{e.payer} would pay {e.payee} {paid(ledger, e)}." for e in payments(ledger))
    return printable(" ".join(debts)) if ledger.tab else ""


def who_pays(payment: Payment | Debt) -> str:
    return printable(f"{payment.payer} pays {payment.payee}")


def paid(ledger: Ledger, payment: Payment | Debt) -> str:
    if isinstance(payment, Debt):
        return money(payment.money, payment.currency)
    return _results_notation(ledger).written(payment.money)


def title(ledger: Ledger) -> str:
    first = [printable(row.name) for row in ledger.rows if row.place == 1]
    if not (ledger.over and first):
        return "The ledger so far" if ledger.format == "cash" else "The tournament so far"
    if ledger.split:
        dealers = [printable(row.name) for row in ledger.rows if row.stack]
        return f"{listed(dealers) if len(dealers) < 4 else len(dealers)} split the prizes"
    if len(first) > 2 or not ledger.hands:
        return "Honours are even"
    what = "the night" if ledger.format == "cash" else "the tournament"
    return f"{listed(first)} {'share' if first[1:] else 'wins'} {what}"


def subtitle(ledger: Ledger) -> str:
    parts = [printable(ledger.title), counted(len(ledger.rows), "player")]
    parts.append(counted(ledger.hands, "hand"))
    if ledger.currency and ledger.buy_in:
        buy_in = money(cents(ledger.buy_in, ledger.currency), ledger.currency)
        in_chips = ledger.format == "cash" and not ledger.shows_money
        parts.append(
            f"{buy_in} for {_chips(ledger, ledger.first_stack)}" if in_chips else f"buy-in {buy_in}"
        )
    if ledger.split:
        parts.append(f"prizes split by {'ICM' if ledger.split == 'icm' else 'chips'}")
    return " · ".join(parts)


def unsettled(ledger: Ledger) -> str:
    """Why there are no payments, if there are none."""
    if payments(ledger) or ledger.tab or is_for_places(ledger):
        return ""
    if not ledger.buy_in:
        return "There is no buy-in, so nobody owes anything."
    if not ledger.currency:
        return "No money was settled for this night."
    if ledger.format == "tournament" and not ledger.over:
        return "Who pays whom is known at the end."
    return "Nobody owes anything." if ledger.over else "Nobody owes anything for this game so far."


def computers_note(ledger: Ledger) -> str:
    """Why the people's money may differ from what their chips or their places suggest."""
    computers = [row for row in ledger.rows if _is_outside(ledger, row)]
    if computers and ledger.format == "tournament":
        return "Computers pay no buy-in and take no prize."
    if not (net := _computers_net(ledger)):
        return ""
    if net > 0:
        did = f"won {_chips(ledger, net)}, but take no money. It goes back to the people"
    else:
        did = f"lost {_chips(ledger, -net)}, but pay nothing. It comes off the people's results"
    return f"Computers {did}, by the hands that each was dealt."


def tab_note(ledger: Ledger) -> str:
    """Why the tab does not ask for this night's payments, if it does not."""
    if not ledger.over and payments(ledger):
        return "These payments are for this game so far, which is not on the tab."
    if not (tab := ledger.tab):
        return ""
    if tab.left_off and tab.payments:
        return "This night has been left off the tab. This is what is owed without it."
    if tab.left_off:
        return "This night has been left off the tab."
    causes = {"other nights": tab.other_nights, "what has been paid": tab.ticked_off}
    counting = listed([cause for cause, holds in causes.items() if holds])
    if not tab.payments:
        return f"With {counting}, nobody here owes anything now."
    return f"With {counting}, this is what is owed in all."


def parting_words(ledger: Ledger, own: str, *, in_hand: bool, stand_ins: bool) -> str:
    """For somebody who leaves a cash game for money. It promises no sum that can still change.

    They may be `in_hand`, and the table may have `stand_ins`, who take a seat that is given up.
    """
    if not (stands := _standing(ledger, own)):
        return ""
    if ledger.over:
        return f"You leave {stands}. The tab says who pays whom."
    if in_hand:
        return f"That hand still counts for you, so your sum is not final. Before it: {stands}."
    if stand_ins or any(_is_outside(ledger, row) for row in ledger.rows):
        return (
            f"You leave {stands} so far. That can change until the night ends, "
            "as you share in what computers win or lose."
        )
    return f"You leave {stands}. It goes on the tab when the night ends."


def closing_words(ledger: Ledger, own: str) -> str:
    """For somebody who has no closing screen: their result, and their part in what is owed."""
    if not (stands := _standing(ledger, own)):
        return ""
    owed = [each for each in owed_now(ledger) if own in (each.payer, each.payee)]
    debts = listed([f"{who_pays(each)} {paid(ledger, each)}" for each in owed])
    square = f"In {ledger.currency}, you owe nothing and are owed nothing."
    settling = f"Owed now: {debts}." if owed else square
    return f"{printable(ledger.title)} is over, and you finished {stands}. {settling}"


def _standing(ledger: Ledger, own: str) -> str:
    """Such as "up €2.50". It is empty for somebody who has no row."""
    row = next((each for each in ledger.rows if each.name == own), None)
    if row is None:
        return ""
    sum_won = _results_notation(ledger).written(abs(row.money))
    return f"{'down' if row.money < 0 else 'up'} {sum_won}" if row.money else "even"


def stories(ledger: Ledger) -> list[tuple[str, str]]:
    told = []
    if (pot := ledger.biggest_pot) and pot.pots:
        parts = [f"{_chips(ledger, pot.pot)}{_when(ledger, pot)}"]
        parts += [pot_words(each, notation(ledger).written) for each in pot.pots]
        told.append(("Biggest pot", f"{'. '.join(parts)}."))
    elif pot:
        how = f" with {with_article(pot.holding)}" if pot.holding else ", uncalled"
        took = f"{pot.name} took {_chips(ledger, pot.pot)}{how}"
        told.append(("Biggest pot", f"{took}{_when(ledger, pot)}."))
    if beat := ledger.worst_beat:
        told.append(("Worst beat", f"{_beat(ledger, beat)}{_when(ledger, beat)}."))
    for fix in ledger.corrections:
        was, now = notation(ledger).written(fix.was), _chips(ledger, fix.now)
        change = f"{fix.name}'s stack from {was} to {now}"
        told.append(("Corrected", f"{fix.by} changed {change}, after hand {fix.after_hand}."))
    for entry in ledger.cancelled:
        what = f"{entry.name}'s entry and its buy-in"
        if any(row.name == entry.name for row in ledger.rows):
            what = f"an extra entry of {entry.name}'s, and its buy-in. The other entry stands"
        told.append(("Cancelled", f"{entry.by} cancelled {what}."))
    return [(heading, printable(story)) for heading, story in told]


def _when(ledger: Ledger, hand: Highlight) -> str:
    """Left out for a tournament, whose hands are counted over all its tables at once."""
    return f", in hand {hand.hand}" if ledger.format == "cash" else ""


def _beat(ledger: Ledger, beat: Highlight) -> str:
    loss = f"lost a pot of {_chips(ledger, beat.pot)} to {beat.winner}'s {beat.winning}"
    if beat.chance is None:
        return f"{beat.name} had {with_article(beat.holding)}, and {loss}"
    return f"{beat.name} was {beat.chance}% to win, and {loss}"
