"""Spades: partners bid for tricks, and spades are always trumps.

The rules come first. After them comes the computer's sense, which a game can do without.
"""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Final

from cardd.kit import RANK_OF, Move, Offer, Setting, TrickGame, by_skill

TRICKS: Final = 13
NIL: Final = 0
#: So many bags, which are tricks beyond a side's bid, cost so many points.
FULL_BAGS: Final = 10
BAG_PENALTY: Final = 100
#: A side that sinks to this score has lost.
FLOOR: Final = -200


class Spades(TrickGame):
    """You and the player opposite are partners. Each bids a number of tricks, and together you must
    take the sum. Follow suit if you can. Spades are trumps.
    """

    players = 4, 4
    partners = True
    tagline = "Bid with a partner, and trump with spades"
    rule = "Bid your tricks, and take as many as you and your partner bid. Spades are trumps."

    target = Setting(500, "Play to", "The game ends when a side gets here.", range(1, 1001))
    nil_points = Setting(100, "Nil", "What a bid of no tricks wins or loses.", range(201))
    count_bags = Setting(True, "Count bags", "Every ten tricks beyond the bids cost 100.")
    break_spades = Setting(True, "Break spades", "No spade is led until one has been played.")

    def start(self) -> None:
        #: Seats 0 and 2 are side 0, and seats 1 and 3 are side 1.
        self.bags = [0, 0]

    def deal(self) -> None:
        for seat in self.seats:
            self.draw(self.hand[seat], TRICKS)
        self.trumps = "s"
        self.broken = not self.break_spades
        self.bids: list[int | None] = [None for _ in self.seats]

    def partner(self, seat: int) -> int:
        return self.after(seat, 2)

    def contract(self, seat: int) -> int:
        """What the seat and its partner have bid between them."""
        return (self.bids[seat] or 0) + (self.bids[self.partner(seat)] or 0)

    def taken(self, seat: int) -> int:
        return self.tricks[seat] + self.tricks[self.partner(seat)]

    def offers(self, seat: int) -> Iterable[Offer]:
        if self.tricks:
            return super().offers(seat)
        prompt = "How many tricks will you take?"
        if self.nil_points:
            prompt += f" 0 is nil, which wins or loses {self.nil_points}."
        if (bid := self.bids[self.partner(seat)]) is not None:
            prompt = f"Your partner bid {bid or 'nil'}. {prompt}"
        # Nil comes last, because a player whose time runs out makes the first move on offer.
        bids = [*range(1, TRICKS - self.contract(seat) + 1), NIL]
        why_not = "Partners cannot bid more than 13 between them."
        return [Offer("bid", tricks=bids, prompt=prompt, why_not=why_not, says=None)]

    def on_bid(self, seat: int, tricks: int) -> None:
        self.say("{seat} bids {number}.", seat=seat, number=tricks or "nil")
        self.bids[seat] = tricks
        self.turn = self.after(seat)
        if seat == self.dealer:
            self.lead(self.turn)

    def playable(self, seat: int) -> tuple[list[str], str]:
        if self.trick or self.broken:
            return super().playable(seat)
        return self.leads_without(seat, "s")

    def on_play(self, seat: int, card: str) -> None:
        if card[1] == "s" and not self.broken:
            self.broken = True
            self.break_suit(seat, "s")
        super().on_play(seat, card)

    def score(self) -> None:
        points = [self.score_side(side) for side in (0, 1)]
        self.end_deal(points * 2)
        low, high = min(self.scores), max(self.scores)
        if low != high and (high >= self.target or low <= FLOOR):
            self.end_game()

    def score_side(self, side: int) -> int:
        contract, taken = self.contract(side), self.taken(side)
        names = " and ".join(self.name(seat) for seat in self.side(side))
        outcome = f"{names} bid {contract} and took {taken}"
        if taken < contract:
            points = -10 * contract
            self.say(f"{outcome}: {contract} × −10 = −{-points}.")
        else:
            extra = taken - contract
            points = 10 * contract + extra
            plus = f" + {extra} extra" if extra else ""
            self.say(f"{outcome}: {contract} × 10{plus} = {points}.")
            if self.count_bags:
                self.bags[side] += extra
        while self.bags[side] >= FULL_BAGS:
            self.say(f"Ten bags cost {names} {BAG_PENALTY}.")
            self.bags[side] -= FULL_BAGS
            points -= BAG_PENALTY
        for seat in self.side(side):
            if self.is_nil(seat):
                self.say("{seat} makes nil: +{number}.", seat=seat, number=self.nil_points)
                points += self.nil_points
            elif self.bids[seat] == NIL:
                self.say("{seat} misses nil: −{number}.", seat=seat, number=self.nil_points)
                points -= self.nil_points
        return points

    def is_nil(self, seat: int) -> bool:
        """Whether the seat has bid nil, and has taken no trick yet."""
        return self.bids[seat] == NIL and not self.tricks[seat]

    def note(self, seat: int) -> str:
        bid = self.bids[seat]
        if bid is None:
            return ""
        if not self.tricks:
            return f"bid {bid or 'nil'}"
        if bid == NIL:
            return "nil" if self.is_nil(seat) else f"nil, took {self.tricks[seat]}"
        return f"bid {bid}, took {self.tricks[seat]}"

    def own_note(self, seat: int) -> str:
        if not self.tricks:
            return f"Bags so far: {self.bags[seat % 2]}" if self.bags[seat % 2] else ""
        needed = self.contract(seat) - self.taken(seat)
        return f"Side needs {needed}" if needed > 0 else "Side's bid made"

    def figures(self) -> Mapping[str, object]:
        return {"Leading spades": "allowed" if self.broken else "not yet", "Play to": self.target}

    # The computer's sense

    def choose(self, seat: int, skill: str, rng: Random) -> tuple[Move, str]:
        if self.tricks:
            moves = [Move("play", card) for card in self.sensible_cards(seat)]
        else:
            usual = self.usual_bid(seat)
            bids = [usual, max(1, usual - 1), usual + 1]
            moves = [Move("bid", tricks=bid) for bid in bids if bid + self.contract(seat) <= TRICKS]
        move = by_skill(self, seat, skill, rng, moves)
        if move.card:
            return move, f"{self.aim(seat)}. {self.prospect(seat, move.card)}"
        return move, self.reason_to_bid(seat, move.tricks or NIL)

    def reason_to_bid(self, seat: int, bid: int) -> str:
        likely = round(likely_tricks(self.hand[seat]))
        if self.contract(seat) + max(1, likely) > TRICKS and bid < max(1, likely):
            return "Partners cannot bid more than 13 between them."
        if bid == NIL:
            return "Your cards are low enough to try for no tricks."
        if bid < likely:
            return "Your hand may take more, but missing a bid costs far more than an extra trick."
        if bid > likely:
            return "It is a bold bid for this hand, but a trick is worth far more if it was bid."
        return f"Your high cards and spades should take about {bid}."

    def aim(self, seat: int) -> str:
        if self.is_nil(seat):
            return "You bid nil"
        if self.is_nil(self.partner(seat)):
            return "Your partner bid nil"
        if self.trick and self.winning_seat() == self.partner(seat):
            return "Your partner is winning"
        needed = self.contract(seat) - self.taken(seat)
        return f"Your side needs {needed} more" if needed > 0 else "Your side has made its bid"

    def rule_of_thumb(self, seat: int, rng: Random) -> Move:
        if self.tricks:
            return Move("play", self.usual_card(seat))
        return Move("bid", tricks=self.usual_bid(seat))

    def worth(self, seat: int) -> float:
        """Each bag is a tenth of the way to the penalty."""
        bags = self.bags[seat % 2] - self.bags[1 - seat % 2]
        return super().worth(seat) - bags * BAG_PENALTY / FULL_BAGS

    def surprise(self, seat: int) -> float:
        bid, hand = self.bids[seat], self.whole_hand(seat)
        if bid is None:
            return 0
        if bid == NIL:
            return max(0, nil_risk(hand) - 1.5)
        return max(0, abs(likely_tricks(hand) - bid) - 1)

    def usual_bid(self, seat: int) -> int:
        hand, partners_bid = self.hand[seat], self.bids[self.partner(seat)]
        # A partner with a strong hand can cover more.
        risk_allowed = 0.9 + 0.15 * (partners_bid or 3)
        if self.nil_points and partners_bid != NIL and nil_risk(hand) <= risk_allowed:
            return NIL
        # Where the others have bid more than their share, there are fewer tricks left.
        beyond_share = sum(bid - 3 for bid in self.bids if bid is not None)
        bid = round(likely_tricks(hand) - 0.15 * beyond_share - 0.2)
        return min(max(1, bid), TRICKS - self.contract(seat))

    def wants_tricks(self, seat: int) -> bool:
        """Until the contract is made, and then if the other side might be kept from theirs."""
        if self.taken(seat) < self.contract(seat) or not self.count_bags:
            return True
        they_need = self.contract(self.after(seat)) - self.taken(self.after(seat))
        return they_need > 0 and len(self.hand[seat]) - they_need <= 1

    def usual_card(self, seat: int) -> str:
        cards = sorted(self.playable(seat)[0], key=self.strength)
        if len(cards) == 1:
            return cards[0]
        if not self.trick:
            return self.usual_lead(seat, cards)
        partner, ahead = self.partner(seat), self.winning_seat()
        winners, losers = self.winners_and_losers(cards)
        if self.is_nil(seat):
            return losers[-1] if losers else winners[0]
        if not winners:
            is_saving = self.wants_tricks(seat) or self.is_nil(partner)
            return losers[0] if is_saving else losers[-1]
        if self.is_nil(partner) and (ahead == partner or partner not in self.trick.by):
            is_following = winners[0][1] == self.trick[0][1]
            return winners[-1] if is_following and ahead != partner else winners[0]
        if self.is_nil(ahead) or self.partner_has_it(seat):
            return cards[0] if self.wants_tricks(seat) or not losers else losers[-1]
        if not self.wants_tricks(seat):
            return losers[-1] if losers else winners[-1 if self.is_last else 0]
        if self.is_last or winners[0][1] != self.trick[0][1]:
            return winners[0]
        # Second hand plays low and third hand high, unless there is a sure winner to play.
        if self.is_top(seat, winners[-1]) or (len(self.trick) == 2 and ahead != partner):
            return winners[-1]
        return cards[0]

    def usual_lead(self, seat: int, cards: list[str]) -> str:
        """The cards are in order, from the weakest."""
        if self.is_nil(self.partner(seat)):
            return max(cards, key=RANK_OF.__getitem__)
        if any(map(self.is_nil, self.seats)) or not self.wants_tricks(seat):
            return cards[0]
        opponents = self.side(self.after(seat))
        for card in cards:
            if card[0] in "JQKA" and self.is_top(seat, card):
                may_be_trumped = any(self.has_shown_out(other, card[1]) for other in opponents)
                if card[1] == "s" or not may_be_trumped:
                    return card
        # A low card from a short suit makes room for trumping it later.
        suits = [card[1] for card in cards]
        return min(cards, key=lambda card: self.strength(card) + 2 * suits.count(card[1]))

    def partner_has_it(self, seat: int) -> bool:
        """Whether the partner is winning the trick, with a card that is likely to hold."""
        if self.winning_seat() != self.partner(seat):
            return False
        best = self.winning_card()
        return self.is_last or best[1] != self.trick[0][1] or self.is_top(seat, best)

    def sensible_cards(self, seat: int) -> Sequence[str]:
        cards, usual = self.playable(seat)[0], self.usual_card(seat)
        partner = self.partner(seat)
        if not self.trick:
            if self.is_nil(seat) or self.is_nil(partner):
                return [card for card in cards if abs(RANK_OF[card] - RANK_OF[usual]) <= 2]
            return cards
        winners, losers = self.winners_and_losers(sorted(cards, key=self.strength))
        if self.is_nil(seat):
            return losers or winners
        if self.is_nil(partner) and usual in winners:
            return winners if self.winning_seat() == partner else [usual]
        if self.wants_tricks(seat):
            # A card that cannot win should be the lowest of its suit.
            losers = list({card[1]: card for card in reversed(losers)}.values())
        if self.partner_has_it(seat) or self.is_nil(self.winning_seat()):
            return losers or winners[:1]
        if self.is_last and self.taken(seat) < self.contract(seat):
            return winners[:1] or losers
        return [*losers, *winners]


def ranks_in(hand: Sequence[str], suit: str) -> str:
    return "".join(card[0] for card in hand if card[1] == suit)


def likely_tricks(hand: Sequence[str]) -> float:
    """High cards with enough small ones to guard them, long spades, and chances to trump."""
    spades = ranks_in(hand, "s")
    honours = sum(rank in spades and len(spades) > guards for guards, rank in enumerate("AKQ"))
    tricks: float = honours + max(0, len(spades) - 3)
    chances_to_trump = 0.0
    for suit in "cdh":
        ranks = ranks_in(hand, suit)
        if "A" in ranks:
            tricks += 0.95
        if "K" in ranks and len(ranks) >= 2:
            tricks += 0.75 if len(ranks) <= 4 else 0.45
        if "Q" in ranks and 2 <= len(ranks) <= 4:
            tricks += 0.3
        chances_to_trump += {0: 1.6, 1: 0.9, 2: 0.3}.get(len(ranks), 0)
    return tricks + min(chances_to_trump, min(len(spades), 3) - honours)


def nil_risk(hand: Sequence[str]) -> float:
    """Grows with each high card that has too few low ones beneath it. About 1 is worth a try."""
    risk = 0.0
    for suit in "cdhs":
        ranks = sorted(RANK_OF[card] for card in hand if card[1] == suit)
        safe_up_to = (8, 9, 10) if suit == "s" else (6, 8, 11)
        for rank, safe in zip(ranks, safe_up_to, strict=False):
            risk += 0.3 * max(0, rank - safe)
    return risk + 2 * max(0, len(ranks_in(hand, "s")) - 3) + ("As" in hand) + ("Ks" in hand)
