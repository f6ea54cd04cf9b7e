"""Hearts: every heart costs a point and the queen of spades thirteen. The lowest score wins.

The rules come first. After them comes the computer's sense, which a game can do without.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from random import Random
from typing import Final

from cardd.kit import (
    DECK,
    EVERYONE,
    OWNER,
    RANK_OF,
    SUIT_NAMES,
    Move,
    Offer,
    PerSeat,
    Setting,
    TrickGame,
    by_skill,
    card_name,
)

QUEEN: Final = "Qs"
JACK: Final = "Jd"
PENALTY: Final = {card: 1 for card in DECK if card[1] == "h"} | {QUEEN: 13}
ALL_PENALTIES: Final = 26
#: By the number of players, the cards that are left out so that the rest go round evenly.
LEFT_OUT: Final = {3: ("2d",), 4: (), 5: ("2d", "2c")}
#: By the number of players, how many places to the left cards are passed in each deal.
PASSES: Final = {3: (1, -1, 0), 4: (1, -1, 2, 0), 5: (1, -1, 2, -2, 0)}


def points_words(points: int) -> str:
    return "1 point" if points == 1 else f"{points} points"


class Hearts(TrickGame):
    """Pass three cards, and then follow suit. Each heart that you take costs a point, and the queen
    of spades costs thirteen. Whoever takes them all has shot the moon, and the others get 26.
    """

    players = 3, 5
    usual_players = 4
    lowest_wins = True
    tagline = "Dodge the hearts and the queen"
    rule = "Follow suit. Each heart you take costs 1 and the queen of spades 13. Lowest score wins."

    target = Setting(100, "Play to", "The game ends when a score gets here.", range(1, 501))
    passing = Setting(True, "Pass cards", "Three cards are passed before most deals.")
    jack_of_diamonds = Setting(False, "Jack of diamonds", "Whoever takes it has 10 points off.")

    passed = PerSeat(seen_by=OWNER)

    def deck(self) -> Sequence[str]:
        return [card for card in DECK if card not in LEFT_OUT[len(self.seats)]]

    def deal(self) -> None:
        each = len(self.stock) // len(self.seats)
        for seat in self.seats:
            self.draw(self.hand[seat], each)
        self.broken = False
        passes = PASSES[len(self.seats)]
        self.pass_by = passes[(self.deal_number - 1) % len(passes)] if self.passing else 0
        if self.pass_by:
            self.turn = EVERYONE
        else:
            self.begin_play()

    @property
    def first_card(self) -> str:
        return "3c" if "2c" in LEFT_OUT[len(self.seats)] else "2c"

    def begin_play(self) -> None:
        leader = next(seat for seat in self.seats if self.first_card in self.hand[seat])
        self.holds(self.hand[leader], self.first_card)
        self.lead(leader)

    def offers(self, seat: int) -> Iterable[Offer]:
        if self.tricks:
            return super().offers(seat)
        if self.passed[seat]:
            return []
        prompt = f"Choose three cards to pass to {self.name(self.after(seat, self.pass_by))}."
        return [Offer("pass", cards=self.hand[seat], count=3, prompt=prompt)]

    def on_pass(self, seat: int, cards: Sequence[str]) -> None:
        self.move(cards, self.hand[seat], self.passed[seat])
        if all(self.passed):
            for giver in self.seats:
                taker, given = self.after(giver, self.pass_by), list(self.passed[giver])
                self.move(given, self.passed[giver], self.hand[taker])
                self.say(
                    "{seat} gets {cards} from {player}.", seat=taker, cards=given, player=giver
                )
            self.begin_play()

    def playable(self, seat: int) -> tuple[list[str], str]:
        cards, why_not = super().playable(seat)
        if not any(self.tricks):
            if not self.trick:
                return [self.first_card], "The lowest club leads the first trick."
            if not why_not and (clean := [card for card in cards if card not in PENALTY]):
                return clean, "No points may be played to the first trick."
        elif not self.trick and not self.broken:
            return self.leads_without(seat, "h")
        return cards, why_not

    def on_play(self, seat: int, card: str) -> None:
        if card[1] == "h" and not self.broken:
            self.broken = True
            self.break_suit(seat, "h")
        super().on_play(seat, card)

    def trick_worth(self) -> str:
        points = sum(PENALTY.get(card, 0) for card in self.trick)
        held = [points_words(points)] if points else []
        if self.jack_of_diamonds and JACK in self.trick:
            held.append("10 off for the jack")
        return " and ".join(held)

    def penalty(self, seat: int) -> int:
        return sum([PENALTY.get(card, 0) for card in self.won[seat]])

    def score(self) -> None:
        points = [self.penalty(seat) for seat in self.seats]
        if ALL_PENALTIES in points:
            self.say("{seat} shoots the moon! The others get 26.", seat=points.index(ALL_PENALTIES))
            points = [ALL_PENALTIES - each for each in points]
        else:
            queen = next(seat for seat in self.seats if QUEEN in self.won[seat])
            self.say("{seat} has the queen of spades, for 13. Each heart costs 1.", seat=queen)
        for seat in self.seats:
            if self.jack_of_diamonds and JACK in self.won[seat]:
                self.say("{seat} has the jack of diamonds, for 10 off.", seat=seat)
                points[seat] -= 10
        self.end_deal(points)
        if max(self.scores) >= self.target:
            self.end_game()

    def note(self, seat: int) -> str:
        if not self.tricks:
            return "passed" if self.passed[seat] else ""
        taken = self.penalty(seat)
        return points_words(taken) if taken else ""

    def figures(self) -> Mapping[str, object]:
        return {"Leading hearts": "allowed" if self.broken else "not yet", "Ends at": self.target}

    # The computer's sense

    def choose(self, seat: int, skill: str, rng: Random) -> tuple[Move, str]:
        if self.tricks:
            moves = [Move("play", card) for card in self.sensible_cards(seat)]
        else:
            worst = self.worst_first(seat)[:5]
            moves = [Move("pass", cards=cards) for cards in combinations(worst, 3)]
        move = by_skill(self, seat, skill, rng, moves, simple=self.simple_move(seat))
        if not move.card:
            return move, "These are among your most dangerous cards."
        return move, self.reason(seat, move.card)

    def simple_move(self, seat: int) -> Move | None:
        """Leads low and ducks, and counts no cards. It passes and discards by the rule of thumb."""
        cards = sorted(self.playable(seat)[0], key=lambda card: (card == QUEEN, RANK_OF[card]))
        if not self.tricks or (self.trick and cards[0][1] != self.trick[0][1]):
            return None
        if self.jack_of_diamonds and JACK in (*cards, *self.trick):
            return None
        if not self.trick:
            return Move("play", cards[0])
        winners, losers = self.winners_and_losers(cards)
        winners = [card for card in winners if card != QUEEN] or winners
        return Move("play", losers[-1] if losers else winners[-1 if self.is_last else 0])

    def reason(self, seat: int, card: str) -> str:
        if self.is_shooting(seat):
            return "You have every point so far, so you might shoot the moon."
        if not self.trick:
            if card[1] == "s" and RANK_OF[card] < RANK_OF[QUEEN] and self.is_queen_out(seat):
                return "Low spades drive out the queen."
            if self.is_top(seat, card):
                return "It will take the trick, and you keep the lead."
            return f"Higher {SUIT_NAMES[card[1]]} are still out, so you may lose the lead."
        if card[1] != self.trick[0][1]:
            return "You cannot follow suit, so it is safe to throw away."
        winners, losers = self.winners_and_losers(self.playable(seat)[0])
        if card not in winners:
            return f"It ducks under the {card_name(self.winning_card())}."
        if not any(each in PENALTY for each in (*self.trick, card)):
            return "The trick has no points so far, so now is the time to be rid of it."
        return "It may cost more if you keep it." if losers else "You have nothing that can duck."

    def rule_of_thumb(self, seat: int, rng: Random) -> Move:
        if not self.tricks:
            return Move("pass", cards=tuple(self.worst_first(seat)[:3]))
        cards = self.playable(seat)[0]
        if len(cards) == 1:
            return Move("play", cards[0])
        if not self.trick:
            return Move("play", self.usual_lead(seat, cards))
        if cards[0][1] == self.trick[0][1]:
            return Move("play", self.usual_follow(seat, cards))
        return Move("play", next(card for card in self.worst_first(seat) if card in cards))

    def is_queen_out(self, seat: int) -> bool:
        """Whether somebody else has yet to play her."""
        return not any(QUEEN in zone for zone in (self.hand[seat], self.trick, *self.won))

    def is_shooting(self, seat: int) -> bool:
        """Whether the seat has the queen and several hearts, and nobody else has a point."""
        taken = self.penalty(seat)
        return taken >= 17 and taken == sum(map(self.penalty, self.seats))

    def worst_first(self, seat: int) -> list[str]:
        """The hand, in the order in which a player would like to be rid of it."""
        hand = self.hand[seat]
        suits = [card[1] for card in hand]
        queen_matters = QUEEN in hand or self.is_queen_out(seat)

        def danger(card: str) -> float:
            if card[1] == "s" and queen_matters:
                # Low spades are guards against the queen, and high ones catch her.
                return {"Q": 50, "A": 30, "K": 29}.get(card[0], RANK_OF[card] - 14)
            if card == JACK and self.jack_of_diamonds:
                return 0
            return RANK_OF[card] + 2 * (card[1] == "h") - suits.count(card[1])

        return sorted(hand, key=danger, reverse=True)

    def usual_lead(self, seat: int, cards: list[str]) -> str:
        suits = [card[1] for card in cards]
        out = {suit: self.still_out(seat, suit) for suit in "cdhs" if suit in suits}
        has_high_spade = any(card in self.hand[seat] for card in ("As", "Ks", QUEEN))

        def risk(card: str) -> float:
            others = out[card[1]]
            below = len([other for other in others if RANK_OF[other] < RANK_OF[card]])
            if below == len(others):
                chance_of_winning = 1.0
            else:
                chance_of_winning = (below / len(others)) ** min(2, len(others) / 3)
            if card == QUEEN or (card in ("As", "Ks") and QUEEN in others):
                return 5 * chance_of_winning + 0.5
            if QUEEN in others and not has_high_spade:
                return -1  # Low spades drive the queen out.
            if card[1] == "s" and has_high_spade and QUEEN in (*others, *cards):
                return chance_of_winning + 0.5
            return chance_of_winning + 0.02 * suits.count(card[1])

        return min(cards, key=risk)

    def usual_follow(self, seat: int, cards: list[str]) -> str:
        winners, losers = self.winners_and_losers(sorted(cards, key=self.strength))
        if QUEEN in losers:
            return QUEEN
        winners = [card for card in winners if card != QUEEN]
        if not winners:
            return losers[-1] if losers else QUEEN
        if self.jack_of_diamonds and QUEEN not in self.trick:
            if JACK in self.trick:
                return winners[-1]
            if JACK in winners and self.is_last:
                return JACK
        stops_the_moon = self.trick[0][1] == "h" and self.is_shooting(self.winning_seat())
        if stops_the_moon or self.is_clean_trick(seat):
            return winners[-1]
        if losers:
            return losers[-1]
        return winners[-1] if self.is_last else winners[0]

    def is_clean_trick(self, seat: int) -> bool:
        """Whether the trick is likely to cost nothing, so that a high card can go on it."""
        led = self.trick[0][1]
        if any(card in PENALTY for card in self.trick):
            return False
        if self.is_last or not any(self.tricks):
            return True
        if led == "s" and self.is_queen_out(seat):
            return False
        to_come = [other for other in self.seats if other != seat and other not in self.trick.by]
        if any(self.has_shown_out(other, led) for other in to_come):
            return False
        return len(self.still_out(seat, led)) >= 5 + len(to_come)

    def sensible_cards(self, seat: int) -> Sequence[str]:
        cards = self.playable(seat)[0]
        if self.is_shooting(seat):
            return cards
        if not self.trick:
            catches_queen = ("As", "Ks", QUEEN) if self.is_queen_out(seat) else (QUEEN,)
            return [card for card in cards if card not in catches_queen]
        winners, losers = self.winners_and_losers(sorted(cards, key=self.strength))
        if cards[0][1] != self.trick[0][1]:
            worst = [card for card in self.worst_first(seat) if card in cards]
            hearts = [card for card in worst if card[1] == "h"]
            return [QUEEN] if QUEEN in cards else worst[:3] + hearts[:1]
        if QUEEN in losers:
            return [QUEEN]
        if QUEEN in self.trick and losers:
            return losers[-1:]
        if self.is_queen_out(seat) and not self.is_last:
            winners = [card for card in winners if card not in ("As", "Ks")]
        return [*losers[-2:], *[card for card in winners if card != QUEEN]]
