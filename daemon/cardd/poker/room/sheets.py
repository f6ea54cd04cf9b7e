"""Poker's sheets, by name."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from twisted.internet.defer import Deferred

from cardd.poker.room.hand_questions import HandQuestions
from cardd.poker.room.ledger_questions import LedgerQuestions
from cardd.poker.room.night_reviews import NightReviews
from cardd.poker.room.tab_desk import TabDesk
from cardd.poker.tournament.organiser import Tournaments
from cardd.room.sheets import general
from cardd.room.sheets.situation import SheetMaker, Situation, Slow
from cardd.room.visitor import Visitor
from cardd.table.table import Table
from cardproto.base import Refused
from cardproto.notices import Ledger
from cardproto.offers import Press
from cardproto.requests import AskClub, AskHands, AskLedger, AskStats, AskTab, PutAway
from cardproto.sheets import Menu, Report, Text
from cardscene import table
from cardscene.forms import Filled
from cardscene.night import ledger_report, tournaments
from cardscene.poker import odds, tallies
from cardscene.poker.facts import PokerUpdate
from cardscene.poker.sheets import chips, club, coach, floor, guide, hands, payment, tab, tournament
from cardscene.sheet_parts import ROWS_A_PAGE, Page
from cardscene.sheets import statistics


def sheets(
    past: HandQuestions,
    ledgers: LedgerQuestions,
    reviews: NightReviews,
    tournaments: Tournaments,
    desk: TabDesk,
) -> dict[str, SheetMaker]:
    return {
        "ledger": partial(_ledger, ledgers),
        "results": partial(_results, ledgers),
        "club": partial(_club, ledgers),
        "tab": partial(_tab, desk),
        "paid": partial(_paid, desk),
        "guide": _guide,
        "floor": partial(_floor, tournaments),
        "this_hand": _this_hand,
        "hands": partial(_hands, past),
        "coach": partial(_coach, past, reviews),
        "wager": _wager,
        "top_up": _top_up,
        "correct": _correct,
        "stack": _stack,
        "tournament": partial(_tournament, tournaments),
        "poker/settings": partial(_settings, tournaments),
        "split": _split,
        "entries": partial(_entries, tournaments),
        "poker/statistics": partial(_statistics, ledgers),
    }


def _update(asked: Situation) -> PokerUpdate:
    if asked.update.game != "poker":
        raise Refused("illegal", "That is only for a table of poker.")
    return asked.update


def _ledger(ledgers: LedgerQuestions, asked: Situation) -> Report:
    night = Page.named(asked.about).topic
    if not night:
        _update(asked)  # Only a table of poker has a ledger of its own.
    found = ledgers.ledger(asked.visitor, AskLedger(night or None))
    return ledger_sheet(asked.visitor, found, asked.about)


def _results(ledgers: LedgerQuestions, asked: Situation) -> Report:
    """The closing screen of the night that `about` names, once it has left the table."""
    found = ledgers.ledger(asked.visitor, AskLedger(Page.named(asked.about).topic))
    report = ledger_report.report(found, asked.visitor.name, asked.about)
    return replace(
        report, offers=(Press("put_away", "Put the results away", PutAway(found.night)),)
    )


def ledger_sheet(visitor: Visitor, found: Ledger, about: str) -> Report:
    """Unless `about` names a night, it is the ledger of the visitor's table."""
    if Page.named(about).topic:
        return ledger_report.report(found, visitor.name, about, whole=visitor.screen)
    update = visitor.own_table().update_for(visitor)
    event = update.tournament
    prizes = tournaments.prizes(event, update.settings, 9) if event else ""
    return ledger_report.report(found, table.own_name(update), about, prizes, whole=visitor.screen)


def _club(ledgers: LedgerQuestions, asked: Situation) -> Report:
    question = AskClub(club.nights_skipped(asked.about))
    found, wins = ledgers.club(asked.visitor, question), asked.room.questions.wins(asked.visitor)
    people = (asked.room.people.directory.named(e.name) for e in found.this_season + found.all_time)
    return club.report(found, asked.about, wins, {each.name: each.face for each in people if each})


def _tab(desk: TabDesk, asked: Situation) -> Report:
    found = desk.tab(AskTab(tab.skipped(asked.about)))
    return tab.report(found, desk.reader(asked.visitor, found), asked.about)


def _paid(desk: TabDesk, asked: Situation) -> Filled:
    found = desk.tab(AskTab())
    reader = desk.reader(asked.visitor, found)
    return payment.form(found, desk.accounts(), reader, asked.about, asked.values)


def _guide(asked: Situation) -> Report | Slow | Deferred[Slow]:
    """The odds take a thousand deals. At a turn to bet they are the expert's, as Ask gives them."""
    update, visitor = _update(asked), asked.visitor
    report = partial(guide.report, update, asked.about)
    if not asked.about.startswith(guide.ODDS):
        return report()
    if odds.can_read_the_betting(update):
        visitor.check_slow()
        advice = visitor.own_table().advise(visitor, "expert", visitor.ticket())
        if isinstance(advice, Deferred):
            return advice.addCallback(lambda choice: Slow(partial(report, choice.wins)))
    return Slow(report)


def _floor(tournaments: Tournaments, asked: Situation) -> Report:
    update, event = _update(asked), tournaments.of(asked.visitor.own_table())
    if not (event and update.tournament):
        raise Refused("illegal", "This table is not part of a tournament.")
    numbers = {id: number for number, id in enumerate(update.tournament.tables, 1)}
    tables = [
        floor.FloorTable(numbers[each.id], each.id, _seated(each), each.game.view(None))
        for each in event.tables
        if each.id in numbers
    ]
    return floor.report(update, tables)


def _seated(at: Table) -> int:
    return sum(1 for holder in at.presence().holders if holder)


def _this_hand(asked: Situation) -> Report:
    return hands.this_hand(_update(asked))


def _hands(past: HandQuestions, asked: Situation) -> Report:
    question = AskHands(Page.named(asked.about).skip, ROWS_A_PAGE)
    found = past.hands(asked.visitor, question)
    sheet = hands.earlier(found, _update(asked).settings.notation, asked.about)
    return _with_numbering(past, asked, sheet)


def _coach(past: HandQuestions, reviews: NightReviews, asked: Situation) -> Report:
    over, notation = _update(asked).phase == "over", _update(asked).settings.notation
    found, answered, total, troubles = reviews.so_far(asked.visitor, coach.hand_named(asked.about))
    sheet = coach.report(
        found, answered, total, troubles, asked.about, over=over, notation=notation
    )
    return _with_numbering(past, asked, sheet)


def _with_numbering(past: HandQuestions, asked: Situation, sheet: Report) -> Report:
    """A night's hands count from 1, even at a table that was taken over from a later one."""
    if _update(asked).tournament or (first := past.first_title(asked.visitor)) == 1:
        return sheet
    return replace(sheet, subtitle=f"Hand 1 here is hand {first:,} at the table.")


def _wager(asked: Situation) -> Filled:
    return chips.wager(_update(asked), asked.values)


def _top_up(asked: Situation) -> Filled:
    return chips.top_up(_update(asked), asked.values)


def _correct(asked: Situation) -> Menu:
    return chips.stacks_menu(_update(asked))


def _stack(asked: Situation) -> Filled:
    return chips.correction(_update(asked), asked.about, asked.values)


def _tournament(tournaments: Tournaments, asked: Situation) -> Report:
    return tournament.report(_update(asked), tournaments.overview(asked.visitor.own_table()))


def _settings(tournaments: Tournaments, asked: Situation) -> Filled:
    if overview := tournaments.overview(asked.visitor.own_table()):
        return tournament.settings_form(_update(asked), overview, asked.values)
    return general.settings_form(asked)


def _entries(tournaments: Tournaments, asked: Situation) -> Menu:
    entries = tournaments.paid_entries(asked.visitor)
    return tournament.entries_menu(_update(asked), entries, asked.about)


def _split(asked: Situation) -> Menu:
    return tournament.split_menu(_update(asked))


def _statistics(ledgers: LedgerQuestions, asked: Situation) -> Report:
    """The chart is the ledger's, which follows people and not seats."""
    visitor = asked.visitor
    stats, chart, categories = asked.room.questions.stats(visitor, AskStats()), None, None
    with suppress(Refused):
        ledger = ledgers.ledger(visitor, AskLedger())
        chart = ledger_report.chart(ledger)
        stats, categories = tallies.in_money(asked.update, stats, ledger)
    first_tab = "Chips", chart or Text("The chart begins after the first hand.", "quiet")
    return statistics.report(asked.update, stats, asked.about, first_tab, categories)
