"""Poker's add-on to the room: its tournaments, its questions and its sheets."""

from cardd.poker.room.hand_questions import HandQuestions
from cardd.poker.room.ledger_questions import LedgerQuestions
from cardd.poker.room.night_reviews import NightReviews
from cardd.poker.room.practice_desk import PracticeDesk
from cardd.poker.room.reviews import Reviews
from cardd.poker.room.sheets import ledger_sheet, sheets
from cardd.poker.room.tab_desk import TabDesk
from cardd.poker.table import night_store
from cardd.poker.tournament.organiser import Tournaments
from cardd.room.addon import Answerer, RoomAddon, RoomParts
from cardd.room.visitor import Visitor
from cardproto import requests
from cardproto.games.poker import Settings
from cardproto.notation import PLAY_DOLLARS, Notation
from cardproto.notices import Reviewed
from cardscene.poker.sheets import club, coach, tab
from cardscene.poker.sheets.hands import earlier


def make_addon(room: RoomParts) -> RoomAddon:
    tournaments = Tournaments(room.services, room.outbox, room.tables)
    reviewed = Reviews(room.services.coach, room.services.practice)
    hands, ledgers = HandQuestions(room, tournaments, reviewed), LedgerQuestions(room, tournaments)
    reviews = NightReviews(room.services.clock, hands)
    desk, practice = TabDesk(room), PracticeDesk(room, tournaments, reviewed)
    night_store.recount(room.services)

    def send_tab(visitor: Visitor, request: requests.AskTab) -> None:
        found = desk.tab(request)
        visitor.answer(found, lambda: tab.report(found, desk.reader(visitor, found)))

    def send_ledger(visitor: Visitor, request: requests.AskLedger) -> None:
        found = ledgers.ledger(visitor, request)
        visitor.answer(found, lambda: ledger_sheet(visitor, found, request.night or ""))

    def send_club(visitor: Visitor, request: requests.AskClub) -> None:
        found = ledgers.club(visitor, request)
        visitor.answer(found, lambda: club.report(found))

    def send_hands(visitor: Visitor, request: requests.AskHands) -> None:
        found = hands.hands(visitor, request)
        visitor.answer(found, lambda: earlier(found, _notation(visitor), f":{request.skip}"))

    def send_review(visitor: Visitor, request: requests.AskReview) -> None:
        notation = _notation(visitor)

        def send(found: Reviewed) -> None:
            visitor.answer(found, lambda: coach.one_hand(found, notation))

        visitor.wait(hands.review(visitor, request), send, request.id)

    questions: dict[type[requests.Request], Answerer] = {
        requests.AskLedger: send_ledger,
        requests.AskClub: send_club,
        requests.AskTab: send_tab,
        requests.Paid: desk.paid,
        requests.UndoPaid: desk.undo,
        requests.LeaveOff: desk.leave_off,
        requests.AskHands: send_hands,
        requests.AskHand: hands.hand,
        requests.AskHistory: hands.history,
        requests.AskReview: send_review,
    }

    def stop() -> None:
        reviews.stop()
        practice.stop()

    every_sheet = sheets(hands, ledgers, reviews, tournaments, desk) | practice.sheets()
    return RoomAddon(tournaments, questions, every_sheet, stop)


def _notation(visitor: Visitor) -> Notation:
    """That of the visitor's table. A hand from a tape may be reviewed at none."""
    settings = visitor.table.game.settings if visitor.table else None
    return settings.notation if isinstance(settings, Settings) else PLAY_DOLLARS
