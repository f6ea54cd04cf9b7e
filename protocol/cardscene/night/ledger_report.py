"""A night's ledger as a report: the standings, who pays whom, the graph and the night's stories.

The closing screen of a night is the same report, made from the last update.
"""

from collections.abc import Sequence
from typing import Final, TypeVar

from msgspec.structs import replace

from cardproto.night import Debt, LedgerRow, Payment
from cardproto.notices import Ledger
from cardproto.sheets import AnyBlock, Cell, Chart, Column, Heading, Report, Row, Rows, Series, Text
from cardproto.text import printable
from cardscene import table
from cardscene.night import ledgers
from cardscene.sheet_parts import Page, opens, tone_of
from cardscene.words import AnyUpdate, counted, listed

Owed = TypeVar("Owed", bound=Payment | Debt)

_MOST_LINES: Final = 10
_PAYMENT_COLUMNS: Final = Column(""), Column("", figures=True)


def closing(update: AnyUpdate, most_rows: int | None = None) -> Report | None:
    """None until the game is over. A screen that has no more pages gives its `most_rows`."""
    ledger, own = update.ledger, table.own_name(update)
    if ledger and most_rows:
        further_down = tuple(row for row in ledger.rows[most_rows:] if row.name == own)
        ledger = replace(ledger, rows=ledger.rows[: most_rows - len(further_down)] + further_down)
    if not ledger:
        return None
    result = report(ledger, own)
    # A phone has room for one of the two, and the tab comes first.
    return replace(result, offers=result.offers or (opens("club", "The club", "games"),))


def report(
    ledger: Ledger, own: str, about: str = "", prizes: str = "", *, whole: bool = False
) -> Report:
    """`own` is the reader's name. `about` names the night, unless it is that of their table.

    A tournament that is still being played has its `prizes` in words. A TV turns its own
    pages, and is given the `whole` ledger.
    """
    page = Page.named(about).within(len(ledger.rows))
    # The reader's row and payments are on every page of a large tournament.
    on_page = {row.name for row in (ledger.rows if whole else ledger.rows[page.rows])} | {own}
    standings: list[AnyBlock] = [_standings(ledger, on_page, own)] if ledger.rows else []
    if prizes and not ledger.over:
        standings.append(Text(f"Prizes: {prizes}", "quiet"))
    settling = [] if ledgers.is_for_places(ledger) else _settling(ledger, on_page, own)
    # Once a night for money is over, what is owed is what everybody looks for.
    settles = ledger.over and bool(ledgers.payments(ledger) or ledger.tab)
    blocks = [*settling, Heading("Standings"), *standings] if settles else standings + settling
    if alone := ledgers.night_alone(replace(ledger, payments=_on(ledger.payments, on_page))):
        blocks += [Heading("This game alone"), Text(alone, "quiet")]
    if graph := chart(ledger):
        blocks += [Heading("Hand by hand" if ledger.shows_money else "Chips"), graph]
    for heading, story in ledgers.stories(ledger):
        blocks += [Heading(heading), Text(story)]
    title, subtitle = ledgers.title(ledger), ledgers.subtitle(ledger)
    winner = ledger.rows[0] if ledger.over and ledger.rows and not ledger.split else None
    if ledgers.is_paid_up(ledger):
        title, subtitle, winner = "Nobody owes anything", f"{title} · {subtitle}", None
    return Report(
        title=title,
        subtitle=subtitle,
        offers=(opens("tab", "The tab"),) if settles and ledger.for_tab else (),
        face=ledgers.face(winner) if winner else None,
        blocks=tuple(blocks),
        pages=() if whole else page.turns("ledger", len(ledger.rows)),
        live=not page.topic or not ledger.over or ledger.for_tab,
    )


def chart(ledger: Ledger) -> Chart | None:
    """None until a hand has been played."""
    if len(ledger.graph_hands) < 2 or not ledger.graph:
        return None
    series = tuple(Series(printable(each.name), each.chips) for each in ledger.graph[:_MOST_LINES])
    chips = ledgers.notation(ledger)
    ends = listed([f"{each.name} {chips.written(each.values[-1])}" for each in series])
    spoken = f"After {counted(ledger.graph_hands[-1], 'hand')}: {ends}."
    return Chart(ledger.graph_hands, series, chips.sign, spoken, chips.decimals)


def _standings(ledger: Ledger, on_page: set[str], own: str) -> Rows:
    headings = ledgers.headings(ledger)
    main = "Result" if "Result" in headings else "Chips"

    def line(row: LedgerRow) -> Row:
        texts = ledgers.cells(ledger, row)
        figures = (
            Cell(texts[each], tone_of(ledgers.result(ledger, row)) if each == "Result" else "plain")
            for each in headings
        )
        place = Cell(str(row.place), "strong" if row.place == 1 else "quiet")
        cells = (
            place,
            Cell(printable(ledgers.name(ledger, row)), face=ledgers.face(row)),
            *figures,
        )
        return Row(cells, own=row.name == own, spoken=ledgers.row_words(ledger, row))

    columns = (Column(each, figures=True, minor=each != main) for each in headings)
    rows = (line(row) for row in ledger.rows if row.name in on_page)
    podium = ledger.format == "tournament" and ledger.over and ledger.hands > 0 and not ledger.split
    return Rows((Column("", figures=True), Column(""), *columns), tuple(rows), podium=podium)


def _settling(ledger: Ledger, on_page: set[str], own: str) -> list[AnyBlock]:
    owed = ledgers.owed_now(ledger)
    rows = tuple(_payment_row(ledger, each, own) for each in _on(owed, on_page))
    notes = (
        ledgers.unsettled(ledger) or ledgers.tab_note(ledger),
        "Nobody on this page pays or is paid." if owed and not rows else "",
        ledgers.computers_note(ledger),
    )
    return [
        Heading(ledgers.payments_heading(ledger)),
        *([Rows(_PAYMENT_COLUMNS, rows)] if rows else []),
        *(Text(note, "quiet") for note in notes if note),
    ]


def _on(payments: Sequence[Owed], on_page: set[str]) -> tuple[Owed, ...]:
    return tuple(each for each in payments if on_page & {each.payer, each.payee})


def _payment_row(ledger: Ledger, payment: Payment | Debt, own: str) -> Row:
    who, amount = ledgers.who_pays(payment), ledgers.paid(ledger, payment)
    is_own = own in (payment.payer, payment.payee)
    return Row((Cell(who), Cell(amount, "strong")), own=is_own, spoken=f"{who} {amount}.")
