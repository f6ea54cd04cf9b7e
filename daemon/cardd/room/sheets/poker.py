"""Poker's sheets, by name."""

from functools import partial

from cardd.room.sheets.night_reviews import NightReviews
from cardd.room.sheets.situation import SheetMaker, Situation
from cardproto.base import Refused
from cardproto.requests import AskClub, AskHands, AskLedger, AskStats
from cardproto.sheets import Menu, Report, Text
from cardscene import table
from cardscene.forms import Filled
from cardscene.poker.facts import PokerUpdate
from cardscene.poker.sheets import chips, club, coach, hands, ledger, tournament
from cardscene.sheet_parts import ROWS_A_PAGE, Page
from cardscene.sheets import statistics


def sheets(reviews: NightReviews) -> dict[str, SheetMaker]:
    return {
        "ledger": _ledger,
        "club": _club,
        "this_hand": _this_hand,
        "hands": _hands,
        "coach": partial(_coach, reviews),
        "top_up": _top_up,
        "correct": _correct,
        "stack": _stack,
        "tournament": _tournament,
        "split": _split,
        "poker/statistics": _statistics,
    }


def _update(asked: Situation) -> PokerUpdate:
    if asked.update.game != "poker":
        raise Refused("illegal", "That is only for a table of poker.")
    return asked.update


def _ledger(asked: Situation) -> Report:
    visitor, questions = asked.visitor, asked.room.questions
    if night := Page.named(asked.about).topic:
        may_follow = asked.room.may_follow(visitor, night)
        found = questions.named_ledger(visitor, AskLedger(night), night, may_follow=may_follow)
        return ledger.report(found, visitor.name, asked.about)
    update = _update(asked)
    found = questions.ledger(visitor, AskLedger(), asked.tournament)
    return ledger.report(found, table.own_name(update), asked.about, update.tournament)


def _club(asked: Situation) -> Report:
    question = AskClub(club.nights_skipped(asked.about))
    return club.report(asked.room.questions.club(asked.visitor, question), asked.about)


def _this_hand(asked: Situation) -> Report:
    return hands.this_hand(_update(asked))


def _hands(asked: Situation) -> Report:
    question = AskHands(Page.named(asked.about).skip, ROWS_A_PAGE)
    found = asked.room.questions.hands(asked.visitor, question, asked.tournament)
    return hands.earlier(found, asked.about)


def _coach(reviews: NightReviews, asked: Situation) -> Report:
    over = _update(asked).phase == "over"
    found, answered, total, troubles = reviews.so_far(asked.visitor, coach.hand_named(asked.about))
    return coach.report(found, answered, total, troubles, asked.about, over=over)


def _top_up(asked: Situation) -> Filled:
    return chips.top_up(_update(asked), asked.values)


def _correct(asked: Situation) -> Menu:
    return chips.stacks_menu(_update(asked))


def _stack(asked: Situation) -> Filled:
    return chips.correction(_update(asked), asked.about, asked.values)


def _tournament(asked: Situation) -> Report:
    return tournament.report(_update(asked))


def _split(asked: Situation) -> Menu:
    return tournament.split_menu(_update(asked))


def _statistics(asked: Situation) -> Report:
    """The chart is the ledger's, which follows people and not seats."""
    visitor, questions = asked.visitor, asked.room.questions
    try:
        chart = ledger.chart(questions.ledger(visitor, AskLedger(), asked.tournament))
    except Refused:
        chart = None
    first_tab = "Chips", chart or Text("The chart begins after the first hand.", "quiet")
    stats = questions.stats(visitor, AskStats())
    return statistics.report(asked.update, stats, asked.about, first_tab)
