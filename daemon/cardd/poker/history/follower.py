"""A stored hand played through again, step by step, for the formats that are written from it."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from cardd.poker.rules.hand import Cards, Hand
from cardd.poker.rules.results import HandRecord
from cardproto.cards import Card
from cardproto.games.poker import Dealt, Moved, RanAgain, Returned

#: By seat, the hidden cards that the reader saw, where None is all of them. None is everyone's.
Sight = Mapping[int, Collection[Card] | None] | None


class Step(NamedTuple):
    event: Dealt | Moved | Returned | RanAgain
    #: The bet of the round, once it has happened.
    bet: int
    #: By seat, the cards that it brought or showed. Those that the reader never saw are None.
    cards: Mapping[int, Cards] = {}
    #: New cards on the board, or those thrown away.
    others: Cards = ()


class Follower:
    def __init__(self, record: HandRecord, sight: Sight) -> None:
        self.hand = Hand.begin(record.terms)
        self.hand.chances = record.chances
        self._record, self._sight = record, sight

    def steps(self) -> Iterator[Step]:
        hand, record = self.hand, self._record
        yield from self._news()
        for move in record.moves[len(hand.moves) :]:
            while hand.phase == "dealing" and not (move.deed == "show" and hand.running_out):
                yield from self._deal()
            if hand.phase == "done" or (hand.queue or [move.seat])[0] != move.seat:
                raise ValueError("the moves do not fit the hand")
            seat, bet = move.seat, hand.bet
            if move.deed == "draw":
                before = len(hand.discards.get(seat, ()))
                thrown = record.discards[seat][before : before + move.amount]
                if None in thrown:  # After a take-over, an earlier draw is not known.
                    thrown = hand.cards[seat][: move.amount]
                hand.draw(seat, thrown, drawn := self._next(seat, move.amount))
                yield from self._news(0, {seat: self._seen(seat, drawn)}, self._seen(seat, thrown))
            elif move.deed == "show":
                cards = hand.cards[seat]
                hand.show(seat)
                if record.rerun and hand.phase == "dealing":
                    hand.run_times(2)
                yield from self._news(0, {seat: cards})
            elif move.deed in ("bet", "raise"):
                hand.raise_by(seat, move.amount)
                yield from self._news(bet + move.amount)
            else:
                {"fold": hand.fold, "muck": hand.muck}.get(move.deed, hand.call)(seat)
                yield from self._news(bet)
        while hand.phase == "dealing":
            yield from self._deal()
        if hand.phase == "rerunning":
            hand.rerun(record.rerun)
            yield from self._news(others=record.rerun)

    def _deal(self) -> Iterator[Step]:
        hand, board = self.hand, self._record.board
        street = hand.variant.streets[hand.next_street]
        dealt = {seat: self._next(seat, street.down + street.up) for seat in hand.live}
        dealt = {seat: cards for seat, cards in dealt.items() if cards}
        common = () if dealt else board[len(hand.board) :][: street.board or None]
        hand.deal(dealt, common)
        down = street.down
        seen = {n: self._seen(n, cards[:down]) + cards[down:] for n, cards in dealt.items()}
        yield from self._news(hand.bet, seen, common)

    def _next(self, seat: int, count: int) -> Cards:
        return self._record.dealt[seat][len(self.hand.received(seat)) :][:count]

    def _seen(self, seat: int, cards: Cards) -> Cards:
        if self._sight is None or (saw := self._sight.get(seat, ())) is None:
            return cards
        known = (*saw, *self._record.revealed.get(seat, ()))
        return tuple(card if card in known else None for card in cards)

    def _news(
        self, bet: int = 0, cards: Mapping[int, Cards] = {}, others: Cards = ()
    ) -> Iterator[Step]:
        news, self.hand.news = self.hand.news, []
        return (Step(event, bet, cards, others) for event in news)
