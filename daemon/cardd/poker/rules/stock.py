"""Where the cards of a hand come from. The board comes off the end of the deck.

Where there is room, each seat has its own stretch of the deck. That is as fair as dealing in turn,
and a seat's cards then do not depend on what others do: a duplicate deal, or a position taken over
from a tape, brings the same cards however it is played. Otherwise they come off the top.
"""

from typing import Final

from cardd.games.chance import Chance
from cardd.poker.rules.hand import Cards, Hand
from cardproto.cards import Card

#: Enough for seven-card stud, or for five cards and a draw of three.
CARDS_A_SEAT: Final = 8


class Stock:
    def __init__(self, hand: Hand, deck: list[Card], chance: Chance) -> None:
        self._hand, self._deck, self._chance = hand, deck, chance

    def has(self, count: int) -> bool:
        return self._hand.terms.reserved or len(self._deck) >= count

    def for_seat(self, seat: int, count: int) -> Cards:
        """When it runs out, the discards are shuffled in. The seat still holds its own."""
        hand, deck = self._hand, self._deck
        if hand.terms.reserved:
            first = seat * CARDS_A_SEAT + len(hand.cards[seat])
            return tuple(deck[first : first + count])
        if len(deck) < count:
            placed = {*deck, *hand.board, *(card for cards in hand.cards for card in cards)}
            deck += self._chance.shuffled(card for card in hand.variant.deck if card not in placed)
        cards = tuple(deck[:count])
        del deck[:count]
        return cards

    def for_board(self, count: int) -> list[Card]:
        if self._hand.terms.reserved:
            return [self._deck[-1 - len(self._hand.board) - n] for n in range(count)]
        return [self._deck.pop() for _ in range(count)]

    def for_rerun(self, count: int) -> list[Card]:
        """A game with a board leaves most of each stretch undealt."""
        if self._hand.terms.reserved:
            return self._deck[CARDS_A_SEAT - count : CARDS_A_SEAT]
        return self.for_board(count)
