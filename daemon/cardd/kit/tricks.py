"""What games of tricks have in common: following suit, who wins a trick, and who leads next."""

from collections.abc import Iterable, Sequence

from cardd.kit.game import SUIT_ORDER, CardGame
from cardd.kit.mistakes import Mistake
from cardd.kit.offers import Offer
from cardd.kit.zones import ALL, OWNER, PerSeat, Shared
from cardproto.cards import RANK_OF, SUIT_NAMES
from cardproto.kit import CARD_BIT

#: By suit, the other suit of its colour.
SAME_COLOUR = {"c": "s", "s": "c", "d": "h", "h": "d"}
_FOLLOW = {suit: f"You must follow with {name}." for suit, name in SUIT_NAMES.items()}
_UNBROKEN = {
    suit: f"{name.capitalize()} cannot be led until one has been played."
    for suit, name in SUIT_NAMES.items()
}


class TrickGame(CardGame):
    """A subclass deals, calls `lead` when play begins, and defines `score`."""

    hand = PerSeat("fan", seen_by=OWNER)
    trick = Shared("trick", seen_by=ALL)
    won = PerSeat()

    trumps: str | None = None
    #: By seat, how many tricks each has taken. It is empty until `lead` is called in this deal.
    tricks: list[int]
    #: The seats that play no cards in this deal.
    sitting_out: list[int]

    # What a game defines

    def score(self) -> None:
        """The last trick has been taken. It calls `end_deal`."""
        raise Mistake("A TrickGame needs a method called score.")

    def suit_of(self, card: str) -> str:
        """The suit that a card counts as."""
        return card[1]

    def rank_of(self, card: str) -> int:
        """Within a suit, the higher wins."""
        return RANK_OF[card]

    def playable(self, seat: int) -> tuple[list[str], str]:
        """The cards that the seat may play, and why it may not play the others."""
        hand = self.hand[seat]
        if self.trick:
            suit_of = self.suit_of
            led = suit_of(self.trick[0])
            if following := [card for card in hand if suit_of(card) == led]:
                return following, _FOLLOW.get(led, "You must follow suit.")
        return hand, ""

    # What a game calls

    def lead(self, seat: int) -> None:
        """Play begins, with that seat or the next that is not sitting out."""
        self.tricks = [0] * len(self.seats)
        self.turn = self._next_player(self.after(seat, -1))

    def leads_without(self, seat: int, suit: str) -> tuple[list[str], str]:
        """For `playable`, while a suit may be led only by a seat that has nothing else."""
        if others := [card for card in self.hand[seat] if self.suit_of(card) != suit]:
            return others, _UNBROKEN[suit]
        return self.hand[seat], ""

    def break_suit(self, seat: int, suit: str) -> None:
        """The seat is about to play that suit's first card. A lead shows that it has no other."""
        if not self.trick:
            self.lacks(self.hand[seat], [other for other in "cdhs" if other != suit])
        self.say(f"{SUIT_NAMES[suit].capitalize()} are broken.")

    def offers(self, seat: int) -> Iterable[Offer]:
        cards, why_not = self.playable(seat)
        prompt = "Play a card." if self.trick else "Lead a card."
        return [Offer("play", card=cards, prompt=prompt, why_not=why_not)]

    def on_play(self, seat: int, card: str) -> None:
        trick, hand = self.trick, self.hand[seat]
        self.move(card, hand, trick)
        if self._kit.observed and self.suit_of(card) != (led := self.suit_of(trick[0])):
            self.lacks(hand, [each for each in self.deck() if self.suit_of(each) == led])
        if len(trick) < len(self.seats) - len(self.sitting_out):
            self.turn = self._next_player(seat)
        else:
            self.turn = self.winning_seat()
            if self._kit.observed and (worth := self.trick_worth()):
                self.say("{seat} takes the trick, with {worth}.", seat=self.turn, worth=worth)
            else:
                self.say("{seat} takes the trick.", seat=self.turn)
            self.pause(self.take_trick, lit=self.winning_card())

    def trick_worth(self) -> str:
        """What the whole trick holds, such as "13 points", to be told as it is taken."""
        return ""

    def winning_card(self) -> str:
        """Of the trick so far. Of two that are the same, the first wins."""
        best, *others = self.trick
        for card in others:
            if self.beats(card, best):
                best = card
        return best

    def beats(self, card: str, best: str) -> bool:
        """Whether a card would take the trick from the best so far."""
        suit = self.suit_of(card)
        if suit == self.suit_of(best):
            return self.rank_of(card) > self.rank_of(best)
        return suit == self.trumps

    def take_trick(self) -> None:
        """The seat whose turn it now is has won the trick."""
        self.move(self.trick, self.trick, self.won[self.turn])
        self.tricks[self.turn] += 1
        if not self.hand[self.turn]:
            self.score()

    def groups(self, cards: list[str]) -> Sequence[Sequence[str]]:
        kind, suit_of, rank_of = type(self), self.suit_of, self.rank_of
        if (kind.suit_of, kind.rank_of) == (TrickGame.suit_of, TrickGame.rank_of):
            return [cards]
        return [sorted(cards, key=lambda card: (SUIT_ORDER.find(suit_of(card)), rank_of(card)))]

    def note(self, seat: int) -> str:
        if not self.tricks:
            return ""
        return "1 trick" if self.tricks[seat] == 1 else f"{self.tricks[seat]} tricks"

    # What a player at the table can tell, for a game's own sense

    @property
    def is_last(self) -> bool:
        """Whether the next card finishes the trick."""
        return len(self.trick) + 1 == len(self.seats) - len(self.sitting_out)

    def winning_seat(self) -> int:
        """Of the trick so far."""
        seat: int = self.trick.by[self.trick.index(self.winning_card())]
        return seat

    def strength(self, card: str) -> int:
        """For sorting cards: by rank, with the trumps above all others."""
        return self.rank_of(card) + (100 if self.suit_of(card) == self.trumps else 0)

    def winners_and_losers(self, cards: Sequence[str]) -> tuple[list[str], list[str]]:
        """Those of the cards that would head the trick so far, and those that would not."""
        best = self.winning_card()
        winners = [card for card in cards if self.beats(card, best)]
        return winners, [card for card in cards if card not in winners]

    def still_out(self, seat: int, suit: str) -> list[str]:
        """The cards of the suit that have not been played, and that the seat does not hold."""
        own, suit_of = self.hand[seat], self.suit_of
        zones = [zone for zone in (*self.hand, self.stock) if zone is not own]
        return [card for zone in zones for card in zone if suit_of(card) == suit]

    def is_top(self, seat: int, card: str) -> bool:
        """Whether no higher card of its suit is still out."""
        out = self.still_out(seat, self.suit_of(card))
        return not out or max(map(self.rank_of, out)) < self.rank_of(card)

    def prospect(self, seat: int, card: str) -> str:
        """For a hint: a sentence on how the card stands to take the trick."""
        if self.trick and not self.beats(card, self.winning_card()):
            return "This card cannot take the trick."
        if self.is_last:
            return "This card takes the trick."
        if self.trick:
            return "This card beats those played so far."
        if self.is_top(seat, card):
            return "No higher card of this suit is out."
        return "A higher card of this suit has yet to be seen."

    def whole_hand(self, seat: int) -> list[str]:
        """The cards that the seat had when play began. It serves before a play-out, not in one."""
        plays = [made.move for made in self.history if made.seat == seat and made.move.do == "play"]
        return [*self.hand[seat], *(move.card for move in plays if move.card)]

    def has_shown_out(self, seat: int, suit: str) -> bool:
        """Whether the seat had failed to follow that suit by the time the computer was asked."""
        return bool(self.hand[seat].lacks & CARD_BIT["A" + suit])

    def _before_deal(self) -> None:
        super()._before_deal()
        self.trumps, self.tricks, self.sitting_out = None, [], []

    def _next_player(self, seat: int) -> int:
        seat = self.after(seat)
        while seat in self.sitting_out:
            seat = self.after(seat)
        return seat
