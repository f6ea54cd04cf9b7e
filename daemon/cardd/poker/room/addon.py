"""Poker's add-on to the room: its tournaments, its questions and its sheets."""

from collections.abc import Callable
from typing import Any

from cardd.poker.room.hand_questions import HandQuestions
from cardd.poker.room.ledger_questions import LedgerQuestions
from cardd.poker.room.night_reviews import NightReviews
from cardd.poker.room.sheets import sheets
from cardd.poker.tournament.organiser import Tournaments
from cardd.room.addon import Answerer, RoomAddon, RoomParts
from cardd.room.visitor import Visitor
from cardproto import requests
from cardproto.notices import Notice


def make_addon(room: RoomParts) -> RoomAddon:
    tournaments = Tournaments(room.services, room.outbox, room.tables)
    hands, ledgers = HandQuestions(room, tournaments), LedgerQuestions(room, tournaments)
    reviews = NightReviews(room.services.clock, hands)

    def review(visitor: Visitor, request: requests.AskReview) -> None:
        visitor.wait(hands.review(visitor, request), visitor.send, request.id)

    questions: dict[type[requests.Request], Answerer] = {
        requests.AskLedger: _sending(ledgers.ledger),
        requests.AskClub: _sending(ledgers.club),
        requests.AskHands: _sending(hands.hands),
        requests.AskHand: hands.hand,
        requests.AskHistory: hands.history,
        requests.AskReview: review,
    }
    return RoomAddon(tournaments, questions, sheets(hands, ledgers, reviews), reviews.stop)


def _sending(answer: Callable[[Visitor, Any], Notice]) -> Answerer:
    return lambda visitor, request: visitor.send(answer(visitor, request))
