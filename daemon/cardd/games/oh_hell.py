"""Oh Hell: everybody bids for an exact number of tricks, in hands that shrink and grow again.

The rules come first. After them comes the computer's sense, which a game can do without.
"""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Final

from cardd.kit import (
    ALL,
    DECK,
    RANK_OF,
    SUIT_NAMES,
    Move,
    Offer,
    Setting,
    Shared,
    TrickGame,
    by_skill,
)

EXACT_BID: Final = 10
#: For the expert, in moves.
BUDGET: Final = 20_000


class OhHell(TrickGame):
    """A card is turned up for trumps, and each player bids a number of tricks. Follow suit if you
    can. Each trick scores 1, and taking exactly what you bid scores 10 more.
    """

    players = 3, 7
    usual_players = 4
    tagline = "Take exactly the tricks that you bid"
    rule = "Bid your tricks, then follow suit. An exact bid scores 10, and 1 for each trick."

    first_hand = Setting(7, "First hand", "Hands go from here down to 1 and back.", range(1, 18))
    hook = Setting(True, "Hook the dealer", "The dealer may not make the bids add up.")
    misses_score = Setting(True, "Misses score", "Tricks score even when the bid is missed.")

    turned = Shared("pile", seen_by=ALL, label="Trumps")

    def hand_sizes(self) -> list[int]:
        """For each deal of the game. One card must be left over for trumps."""
        most = min(self.first_hand, (len(DECK) - 1) // len(self.seats))
        return [*range(most, 1, -1), *range(1, most + 1)]

    def deal(self) -> None:
        self.size = self.hand_sizes()[self.deal_number - 1]
        for seat in self.seats:
            self.draw(self.hand[seat], self.size)
        (card,) = self.draw(self.turned)
        self.trumps = card[1]
        self.say("{seat} turns up {card} for trumps.", seat=self.dealer, card=card)
        self.bids: dict[int, int] = {}

    def allowed_bids(self, seat: int) -> list[int]:
        bids = range(self.size + 1)
        if self.hook and seat == self.dealer:
            return [bid for bid in bids if bid + sum(self.bids.values()) != self.size]
        return list(bids)

    def offers(self, seat: int) -> Iterable[Offer]:
        if self.tricks:
            return super().offers(seat)
        bids, prompt = self.allowed_bids(seat), "How many tricks will you take?"
        barred = [bid for bid in range(self.size + 1) if bid not in bids]
        why_not = f"Bid from 0 to {self.size}."
        if barred:
            prompt += f" Not {barred[0]}: as dealer, you may not make the bids add up."
            why_not += f" The dealer may not make the bids add up to {self.size}."
        return [Offer("bid", tricks=bids, barred=barred, prompt=prompt, why_not=why_not)]

    def on_bid(self, seat: int, tricks: int) -> None:
        self.bids[seat] = tricks
        self.turn = self.after(seat)
        if seat == self.dealer:
            self.lead(self.turn)

    def score(self) -> None:
        points = []
        for seat, taken in enumerate(self.tricks):
            name, bid = self.name(seat), self.bids[seat]
            if taken == bid:
                points.append(EXACT_BID + taken)
                self.say(f"{name} bid {bid} and made it: {EXACT_BID} + {taken} = {points[-1]}.")
            else:
                points.append(taken if self.misses_score else 0)
                self.say(f"{name} bid {bid} but took {taken}, and scores {points[-1]}.")
        self.end_deal(points)
        if self.deal_number == len(self.hand_sizes()):
            self.end_game()

    def note(self, seat: int) -> str:
        if self.tricks:
            return f"bid {self.bids[seat]}, took {self.tricks[seat]}"
        return f"bid {self.bids[seat]}" if seat in self.bids else ""

    def figures(self) -> Mapping[str, object]:
        return {
            "Trumps": SUIT_NAMES[self.turned[0][1]],
            "Bids": f"{sum(self.bids.values())} of {self.size}",
            "Deals left": len(self.hand_sizes()) - self.deal_number,
        }

    # The computer's sense

    def choose(self, seat: int, skill: str, rng: Random) -> tuple[Move, str]:
        if self.tricks:
            moves = [Move("play", card) for card in self.sensible_cards(seat)]
        else:
            bids = self.bids_by_promise(seat)[: 2 if skill == "easy" else 3]
            if skill == "easy" and self.size <= 2:
                del bids[1:]
            moves = [Move("bid", tricks=bid) for bid in bids]
        move = by_skill(self, seat, skill, rng, moves, budget=BUDGET)
        return move, self.reason(seat, move.card)

    def reason(self, seat: int, card: str | None) -> str:
        if not card:
            trumps = sum(each[1] == self.trumps for each in self.hand[seat])
            high = sum(each[1] != self.trumps and each[0] in "AK" for each in self.hand[seat])
            in_trumps = "1 trump" if trumps == 1 else f"{trumps or 'no'} trumps"
            outside = "1 ace or king" if high == 1 else f"{high or 'no'} aces or kings"
            return f"You hold {in_trumps}, and {outside} in the other suits."
        needed = self.bids[seat] - self.tricks[seat]
        if needed < 0:
            aim = "You are past your bid"
        else:
            aim = f"You need {needed} more" if needed else "You want no more tricks"
        return f"{aim}. {self.prospect(seat, card)}"

    def rule_of_thumb(self, seat: int, rng: Random) -> Move:
        if self.tricks:
            return Move("play", self.usual_card(seat))
        return Move("bid", tricks=self.bids_by_promise(seat)[0])

    def surprise(self, seat: int) -> float:
        if seat not in self.bids:
            return 0
        return max(0, abs(self.likely_tricks(seat, self.whole_hand(seat)) - self.bids[seat]) - 0.6)

    def chance(self, card: str) -> float:
        """Roughly how often a card takes a trick. It is less the more cards that are dealt."""
        dealt_to_others = self.size * (len(self.seats) - 1) / len(DECK)
        unbeaten: float = (1 - dealt_to_others) ** (RANK_OF["As"] - RANK_OF[card])
        if card[1] == self.trumps:
            return max(unbeaten, 1.8 / len(self.seats))
        # In a small hand its suit may never be led, and among many players it may be trumped.
        return unbeaten * min(0.85, 0.11 * self.size) * min(1, 4 / len(self.seats))

    def likely_tricks(self, seat: int, hand: Sequence[str]) -> float:
        """The best number to bid. The weights were fitted to how bids fared in play-outs.

        It is below the mean, because a trick is easier to lose on purpose than to win.
        """
        share = self.size / len(self.seats)
        likely = -0.5 - 0.15 * share
        for card in hand:
            chance = self.chance(card)
            likely += 0.35 + 1.2 * chance if card[1] == self.trumps else 0.65 * chance
        for bidder, bid in self.bids.items():
            if bidder == seat:
                break
            likely -= 0.3 * (bid - share)
        return max(0, likely)

    def bids_by_promise(self, seat: int) -> list[int]:
        """The allowed bids, with the likeliest first."""
        likely = self.likely_tricks(seat, self.hand[seat])
        return sorted(self.allowed_bids(seat), key=lambda bid: abs(bid - likely))

    def usual_card(self, seat: int) -> str:
        cards = sorted(self.playable(seat)[0], key=self.strength)
        # Once the bid is overshot, each further trick is at least a point.
        wants_tricks = self.tricks[seat] != self.bids[seat]
        if len(cards) == 1:
            return cards[0]
        if not self.trick:
            return max(cards, key=self.chance) if wants_tricks else cards[0]
        winners, losers = self.winners_and_losers(cards)
        if not wants_tricks:
            return losers[-1] if losers else winners[0]
        if not winners:
            return losers[0]
        is_trumping = winners[0][1] != self.trick[0][1]
        return winners[0] if self.is_last or is_trumping else winners[-1]

    def sensible_cards(self, seat: int) -> Sequence[str]:
        cards = self.playable(seat)[0]
        needed = self.bids[seat] - self.tricks[seat]
        if not self.trick:
            return cards if needed else [card for card in cards if self.chance(card) < 0.5]
        winners, losers = self.winners_and_losers(cards)
        if needed == 0:
            return losers or winners
        if needed >= len(self.hand[seat]):
            return winners or losers
        return cards
