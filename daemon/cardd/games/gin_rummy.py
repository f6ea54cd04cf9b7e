"""Gin Rummy: draw and discard until your cards make melds, and then knock.

First come the melds, which are found for the players, and then the rules. After them comes the
computer's sense, which a game can do without.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from math import prod
from random import Random
from typing import Final

from cardd.kit import (
    ALL,
    DECK,
    OWNER,
    SUITS,
    CardGame,
    Move,
    Offer,
    PerSeat,
    Setting,
    Shared,
    card_name,
)

Cards = frozenset[str]

ACE_LOW: Final = "A23456789TJQK"
VALUE: Final = {card: min(ACE_LOW.index(card[0]) + 1, 10) for card in DECK}
HAND_SIZE: Final = 10
#: When the stock is down to so many cards and nobody has knocked, the deal is a draw.
LAST_CARDS: Final = 2
#: For the computer: how many draws it hopes for, and what a meld given away costs, as deadwood.
DRAWS_AHEAD: Final = 3
COST_OF_FEEDING: Final = 4


def by_rank(card: str) -> tuple[int, str]:
    return ACE_LOW.index(card[0]), card[1]


def every_meld() -> Iterator[list[str]]:
    """Three or four of a rank, and three or more of a suit in a row."""
    for rank in ACE_LOW:
        for suits in [*combinations(SUITS, 3), SUITS]:
            yield [rank + suit for suit in suits]
    for suit in SUITS:
        for low, high in combinations(range(len(ACE_LOW)), 2):
            if high - low >= 2:
                yield [rank + suit for rank in ACE_LOW[low : high + 1]]


MELDS: Final = {frozenset(meld): meld[0] for meld in every_meld()}
#: By card, the melds that begin with it, and the melds of three that have it anywhere.
MELDS_FROM: Final = {card: [meld for meld in MELDS if MELDS[meld] == card] for card in DECK}
THREES_WITH: Final = {
    card: [meld for meld in MELDS if len(meld) == 3 and card in meld] for card in DECK
}


def value(cards: Iterable[str]) -> int:
    return sum(map(VALUE.__getitem__, cards))


@lru_cache(maxsize=1024)
def arrange(hand: Cards, lay_offs: tuple[Cards, ...] = ()) -> tuple[tuple[Cards, ...], Cards]:
    """The melds and lay-offs that leave the least deadwood, and the cards of that deadwood."""
    melds = [meld for card in sorted(hand) for meld in MELDS_FROM[card] if meld <= hand]
    ways: list[tuple[tuple[Cards, ...], Cards]] = [((), hand)]
    for meld in [*melds, *lay_offs]:
        ways += [((*made, meld), rest - meld) for made, rest in ways if meld <= rest]
    return min(ways, key=lambda way: (value(way[1]), len(way[0])))


def deadwood(hand: Cards) -> int:
    return value(arrange(hand)[1])


class GinRummy(CardGame):
    """Draw a card and discard one, to make melds: three or four of a rank, or three or more of a
    suit in a row. The rest is deadwood. With 10 or less you may knock, and the lower count wins.
    """

    tagline = "Make melds, and knock first"
    rule = "Draw and discard to make sets and runs. Knock once the rest are down to the limit."

    target = Setting(100, "Play to", "The game ends when a score gets here.", range(1, 501))
    oklahoma = Setting(False, "Oklahoma", "The first upcard sets how low you must be to knock.")
    gin_bonus = Setting(25, "Gin", "The bonus for knocking with no deadwood.", range(101))
    undercut_bonus = Setting(25, "Undercut", "The bonus for beating a knock.", range(101))

    stock = Shared("pile")
    discards = Shared("pile", seen_by=ALL)
    hand = PerSeat("fan", seen_by=OWNER)
    laid_off = Shared("row", seen_by=ALL)

    def deal(self) -> None:
        for seat in self.seats:
            self.draw(self.hand[seat], HAND_SIZE)
        (upcard,) = self.draw(self.discards)
        self.say("{seat} turns up {card}.", seat=self.dealer, card=upcard)
        #: The most deadwood for a knock. In Oklahoma, an ace means that only gin will do.
        self.limit = 10
        if self.oklahoma:
            self.limit = 0 if upcard[0] == "A" else VALUE[upcard]
        #: How many have passed the first upcard. It is None once a card has been taken or drawn.
        self.passes: int | None = 0
        #: The card that has just been taken from the discards, which may not go straight back.
        self.taken: str | None = None

    def held(self, seat: int) -> Cards:
        return frozenset(self.hand[seat])

    def discardable(self, seat: int) -> list[str]:
        """The dearest deadwood comes first, as that is what goes when a player's time runs out."""
        hand = self.held(seat)
        cards = [card for card in self.hand[seat] if card != self.taken]
        return sorted(cards, key=lambda card: deadwood(hand - {card}))

    def offers(self, seat: int) -> Iterable[Offer]:
        if len(self.hand[seat]) > HAND_SIZE:
            return self.ways_to_discard(seat)
        if self.passes == 2:
            return [Offer("draw", on=self.stock, prompt="Draw from the stock.", says=None)]
        upcard = card_name(self.discards[-1])
        if self.passes is None:
            prompt = f"Draw from the stock, or take the {upcard}."
            first = Offer("draw", on=self.stock, prompt=prompt, says=None)
        else:
            first = Offer("pass", prompt=f"Take the {upcard}, or pass.")
        return [first, Offer("take", on=self.discards, prompt=first.prompt, says=None)]

    def ways_to_discard(self, seat: int) -> list[Offer]:
        hand, cards = self.held(seat), self.discardable(seat)
        knocks = [card for card in cards if deadwood(hand - {card}) <= self.limit]
        prompt = "Choose a card, and discard it or knock with it." if knocks else "Discard a card."
        just_taken = "You cannot discard the card that you have just taken."
        too_much = f"To knock, you must be left with deadwood of {self.limit} or less."
        return [
            Offer("discard", card=cards, prompt=prompt, why_not=just_taken),
            Offer("knock", card=knocks, why_not=too_much, says="{seat} knocks with {card}."),
        ]

    def on_pass(self, seat: int) -> None:
        self.passes = (self.passes or 0) + 1
        self.turn = self.after(seat)

    def on_draw(self, seat: int) -> None:
        self.passes = None
        self.say("{seat} draws {cards}.", seat=seat, cards=self.draw(self.hand[seat]))

    def on_take(self, seat: int) -> None:
        self.passes, self.taken = None, self.discards[-1]
        self.move(self.taken, self.discards, self.hand[seat])
        self.say("{seat} takes {card}.", seat=seat, card=self.taken)

    def on_discard(self, seat: int, card: str) -> None:
        self.move(card, self.hand[seat], self.discards)
        self.turn, self.taken = self.after(seat), None
        if len(self.stock) <= LAST_CARDS:
            self.say("The stock has run out, and nobody scores.")
            self.score(seat, 0)

    def on_knock(self, seat: int, card: str) -> None:
        self.move(card, self.hand[seat], self.discards)
        other, count = self.after(seat), deadwood(self.held(seat))
        if count:
            self.lay_off(other, arrange(self.held(seat))[0])
        against = deadwood(self.held(other))
        if not count:
            self.say("{seat} has gin, against {number}.", seat=seat, number=against)
            self.say(f"The bonus is {self.gin_bonus}.")
            self.score(seat, against + self.gin_bonus)
        elif count < against:
            self.say(f"{{seat}} has deadwood of {count}, against {against}.", seat=seat)
            self.score(seat, against - count)
        else:
            self.say(f"{{seat}} undercuts with {against}, against {count}.", seat=other)
            self.say(f"The bonus is {self.undercut_bonus}.")
            self.score(other, count - against + self.undercut_bonus)

    def lay_off(self, seat: int, melds: Sequence[Cards]) -> None:
        """The seat gets rid of cards that make the knocker's melds longer."""
        hand = self.held(seat)
        fits = [longer - meld for meld in melds for longer in MELDS if meld < longer <= meld | hand]
        made, _ = arrange(hand, tuple(fits))
        if cards := sorted([card for each in made if each in fits for card in each], key=by_rank):
            self.move(cards, self.hand[seat], self.laid_off)
            self.say("{seat} lays off {cards}.", seat=seat, cards=cards)

    def score(self, winner: int, points: int) -> None:
        for hand in self.hand:
            self.reveal(hand)
        self.end_deal([points if seat == winner else 0 for seat in self.seats])
        if max(self.scores) >= self.target:
            self.end_game()

    def groups(self, cards: list[str]) -> Sequence[Sequence[str]]:
        melds, rest = arrange(frozenset(cards))
        return [sorted(group, key=by_rank) for group in (*melds, rest)]

    def group_name(self, cards: list[str]) -> str:
        if frozenset(cards) not in MELDS:
            return ""
        return "Set" if cards[0][0] == cards[1][0] else "Run"

    def own_note(self, seat: int) -> str:
        hand = self.held(seat)
        if len(hand) > HAND_SIZE:
            return f"Deadwood {deadwood(hand - {self.discardable(seat)[0]})} at best"
        return f"Deadwood {deadwood(hand)}"

    def figures(self) -> Mapping[str, object]:
        return {"Knock at": self.limit or "gin only", "Play to": self.target}

    # The computer's sense

    def rule_of_thumb(self, seat: int, rng: Random) -> Move:
        return self.choose(seat, "easy", rng)[0]

    def choose(self, seat: int, skill: str, rng: Random) -> tuple[Move, str]:
        """`easy` looks only at its deadwood, and `good` at the melds that it might make too.
        `expert` also remembers every card, and minds what the other player is collecting."""
        hand = self.held(seat)
        if len(hand) > HAND_SIZE:
            return self.best_discard(seat, skill)
        if self.passes != 2:
            upcard = self.discards[-1]
            with_it = hand | {upcard}
            count = min(deadwood(with_it - {card}) for card in hand)
            is_melded = upcard not in arrange(with_it)[1]
            if count < deadwood(hand) and (is_melded or count <= self.limit < deadwood(hand)):
                return Move("take"), f"It can bring your deadwood down to {count}."
        move = Move("pass" if self.passes in (0, 1) else "draw")
        return move, "The upcard does too little for your melds."

    def best_discard(self, seat: int, skill: str) -> tuple[Move, str]:
        hand, cards = self.held(seat), self.discardable(seat)
        theirs = self.hand[self.after(seat)].known
        gone = hand.union(self.discards, theirs) if skill == "expert" else hand
        live = [card for card in DECK if card not in gone]
        kept = hand - {cards[0]}
        if deadwood(kept) <= self.limit:
            if skill == "expert" and self.should_wait_for_gin(kept, live):
                return Move("discard", cards[0]), "You could knock, but several cards would be gin."
            count = f"deadwood of {deadwood(kept)}" if deadwood(kept) else "gin"
            return Move("knock", cards[0]), f"It leaves you {count}, so you can knock."
        if skill == "easy":
            return Move("discard", cards[0]), "It leaves you the least deadwood."

        def outlook(card: str) -> float:
            kept = hand - {card}
            hope = DRAWS_AHEAD * sum(gains(kept, live)) / len(live)
            risk = COST_OF_FEEDING * danger(card, theirs, live) if skill == "expert" else 0
            return deadwood(kept) - hope + risk

        card = min(cards[:6], key=outlook)
        if deadwood(hand - {card}) == deadwood(kept):
            return Move("discard", card), "It leaves you the least deadwood."
        return Move("discard", card), f"The {card_name(cards[0])} is worth keeping for now."

    def should_wait_for_gin(self, hand: Cards, live: Sequence[str]) -> bool:
        """The bonus is worth a few more turns, if several cards would bring it."""
        is_near_the_end = len(self.stock) < 8 or max(self.scores) + 10 >= self.target
        if not deadwood(hand) or is_near_the_end or self.gin_bonus < 20:
            return False
        return list(gains(hand, live)).count(deadwood(hand)) >= 3


def gains(hand: Cards, live: Sequence[str]) -> Iterator[int]:
    """For each live card that would go into a meld, by how much the deadwood would fall."""
    for card in live:
        with_it = hand | {card}
        if any(meld <= with_it for meld in THREES_WITH[card]):
            rest = arrange(with_it)[1]
            dearest = max((VALUE[each] for each in rest), default=0)
            yield max(0, deadwood(hand) - value(rest) + dearest)


def danger(card: str, theirs: Sequence[str], live: Sequence[str]) -> float:
    """About how many melds the card would make for somebody who is known to hold `theirs`."""
    chances = dict.fromkeys(live, 0.25) | dict.fromkeys(theirs, 1.0) | {card: 1.0}
    return sum(prod(chances.get(each, 0) for each in meld) for meld in THREES_WITH[card])
