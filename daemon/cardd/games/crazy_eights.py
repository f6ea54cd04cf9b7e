"""Crazy Eights: match the suit or the rank, and be the first with no cards.

The rules come first. After them comes the computer's sense, which a game can do without.
"""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Final

from cardd.kit import (
    ALL,
    DECK,
    OWNER,
    RANK_OF,
    SUIT_NAMES,
    SUITS,
    CardGame,
    Move,
    Offer,
    PerSeat,
    Setting,
    Shared,
    by_skill,
    card_name,
)

#: What each card costs whoever is left with it.
COST: Final = {card: {"8": 50, "A": 1}.get(card[0], min(RANK_OF[card], 10)) for card in DECK}
#: For the expert, in moves. Luck swamps the difference between two cards, so it needs many deals.
BUDGET: Final = 40_000


class CrazyEights(CardGame):
    """Play a card of the same suit or rank as the last, or draw. An eight goes on anything, and you
    name the next suit. When somebody is out, the rest count their cards. The lowest score wins.
    """

    players = 2, 8
    usual_players = 4
    lowest_wins = True
    tagline = "Match the card and empty your hand"
    rule = "Match the suit or rank, or draw. Eights are wild. Cards left cost, and lowest wins."

    target = Setting(100, "Play to", "The game ends when a score gets here.", range(1, 501))
    most_draws = Setting(3, "Draws", "After drawing so many cards, you may pass.", range(1, 53))
    skips = Setting(False, "Queens skip", "After a queen, the next player misses a turn.")
    reverses = Setting(False, "Aces reverse", "An ace turns the order of play around.")
    draw_twos = Setting(False, "Twos draw two", "The next player draws two, or adds another two.")

    stock = Shared("pile")
    discards = Shared("pile", seen_by=ALL)
    hand = PerSeat("fan", seen_by=OWNER)

    def deck(self) -> Sequence[str]:
        return DECK * 2 if len(self.seats) > 5 else DECK

    def deal(self) -> None:
        for seat in self.seats:
            self.draw(self.hand[seat], 7 if len(self.seats) == 2 else 5)
        while self.stock[-1][0] == "8":
            self.shuffle(self.stock)
        (card,) = self.draw(self.discards)
        self.say("{seat} turns up {card}.", seat=self.dealer, card=card)
        #: Play goes to the left with 1, and to the right with -1.
        self.direction = 1
        #: The cards that the player must draw for twos, and those drawn so far in this turn.
        self.owed = 0
        self.drawn = 0
        self.take_effect(self.dealer, card)

    def playable(self, seat: int) -> list[str]:
        if self.owed:
            return [card for card in self.hand[seat] if card[0] == "2"]
        ranks = ("8", self.discards[-1][0])
        return [card for card in self.hand[seat] if card[1] == self.suit or card[0] in ranks]

    def offers(self, seat: int) -> Iterable[Offer]:
        if not self.suit:
            prompt = "Name the suit that comes next."
            yield Offer("name_suit", suit=SUITS, prompt=prompt, says="{seat} names {suit}.")
            return
        cards = self.playable(seat)
        prompt = self.prompt(can_play=bool(cards))
        why_not = f"Play {SUIT_NAMES[self.suit]}, a card of the same rank, or an eight."
        if self.owed:
            why_not = f"Only another two saves you from drawing {self.owed}."
        yield Offer("play", card=cards, prompt=prompt, why_not=why_not)
        if self.can_draw:
            yield Offer("draw", on=self.stock, prompt=prompt, says=None)
        elif self.stock or not cards:
            yield Offer("pass", prompt=prompt)

    def prompt(self, can_play: bool) -> str:
        otherwise = "draw" if self.can_draw else "pass"
        if self.owed:
            otherwise = f"draw {self.owed}"
        if not can_play:
            return f"You cannot play, so {otherwise}."
        if self.owed:
            return f"Play a two, or {otherwise}."
        top = self.discards[-1]
        wanted = SUIT_NAMES[self.suit] if top[0] == "8" else f"on the {card_name(top)}"
        return f"Play {wanted}, or {otherwise}." if self.stock else f"Play {wanted}."

    @property
    def can_draw(self) -> bool:
        return bool(self.stock) and self.drawn < self.most_draws

    def on_play(self, seat: int, card: str) -> None:
        self.move(card, self.hand[seat], self.discards)
        if not self.hand[seat]:
            self.score(seat)
            return
        if len(self.hand[seat]) == 1:
            self.say("{seat} has one card left.", seat=seat)
        self.refill_stock()
        if card[0] == "8":
            self.suit = ""
        else:
            self.take_effect(seat, card)

    def take_effect(self, seat: int, card: str) -> None:
        #: The suit to match. It is empty between an eight and the naming of a suit.
        self.suit = card[1]
        if self.reverses and card[0] == "A":
            self.direction = -self.direction
            self.say("Play turns around.")
        if self.draw_twos and card[0] == "2":
            self.owed += 2
        self.end_turn(seat)
        if self.skips and card[0] == "Q":
            self.say("{seat} misses a turn.", seat=self.turn)
            self.end_turn(self.turn)

    def on_name_suit(self, seat: int, suit: str) -> None:
        self.suit = suit
        self.end_turn(seat)

    def on_draw(self, seat: int) -> None:
        cards = []
        for _ in range(self.owed or 1):
            cards += self.draw(self.hand[seat])
            self.refill_stock()
        self.say("{seat} draws {cards}.", seat=seat, cards=cards)
        self.drawn += 1
        if self.owed:
            self.owed = 0
            self.end_turn(seat)

    def on_pass(self, seat: int) -> None:
        self.end_turn(seat)

    def end_turn(self, seat: int) -> None:
        self.turn, self.drawn = self.after(seat, self.direction), 0

    def refill_stock(self) -> None:
        if not self.stock and len(self.discards) > 1:
            self.move(self.discards[:-1], self.discards, self.stock)
            self.shuffle(self.stock)
            self.say("The discards are shuffled into a new stock.")

    def score(self, winner: int) -> None:
        self.say("{seat} goes out.", seat=winner)
        self.say("Cards left cost: eights 50, pictures 10, aces 1, the rest their number.")
        for hand in self.hand:
            self.reveal(hand)
        self.end_deal([sum(COST[card] for card in hand) for hand in self.hand])
        if max(self.scores) >= self.target:
            self.end_game()

    def note(self, seat: int) -> str:
        return "last card" if len(self.hand[seat]) == 1 else ""

    def figures(self) -> Mapping[str, object]:
        figures: dict[str, object] = {"Suit": SUIT_NAMES.get(self.suit, "to be named")}
        if self.reverses:
            figures["Play goes"] = "left" if self.direction == 1 else "right"
        if self.owed:
            figures["To draw"] = self.owed
        return figures | {"Ends at": self.target}

    def groups(self, cards: list[str]) -> Sequence[Sequence[str]]:
        eights = [card for card in cards if card[0] == "8"]
        return [[card for card in cards if card[0] != "8"], eights]

    # The computer's sense

    def choose(self, seat: int, skill: str, rng: Random) -> tuple[Move, str]:
        """It never draws when it can play, and names only a suit that it holds."""
        hand, cards = self.hand[seat], self.playable(seat)
        if not self.suit:
            held = [card[1] for card in plain(hand)]
            moves = [move for move in self.legal(seat) if move.suit in held]
        else:
            moves = [Move("play", card) for card in cards]
        simple = rng.choice(moves) if moves and skill == "easy" else self.simple_move(seat, rng)
        move = by_skill(self, seat, skill, rng, moves, simple=simple, budget=BUDGET)
        return move, self.reason(seat, move)

    def simple_move(self, seat: int, rng: Random) -> Move | None:
        """Saves its eights and plays from its longest suit, with no thought for what cards cost."""
        if not self.suit or not (cards := plain(self.playable(seat))):
            return None
        suits = [card[1] for card in plain(self.hand[seat])]
        return Move("play", max(cards, key=lambda card: (suits.count(card[1]), rng.random())))

    def reason(self, seat: int, move: Move) -> str:
        hand, cards = self.hand[seat], self.playable(seat)
        if move.suit:
            held = [card[1] for card in plain(hand)].count(move.suit)
            return f"You hold {held} of that suit." if held else "An eight goes on any suit."
        if not move.card:
            return "You have no card that will go."
        if len(hand) == 1:
            return "It is your last card, so you go out."
        if len(cards) == 1:
            return "It is your only card that will go."
        if move.card[0] != "8" and (more := [card[1] for card in hand].count(move.card[1]) - 1):
            return f"You shed a count of {COST[move.card]}, and hold {more} more of its suit."
        return f"It would cost you {COST[move.card]} if somebody went out."

    def rule_of_thumb(self, seat: int, rng: Random) -> Move:
        suits = [card[1] for card in plain(self.hand[seat])]
        if not self.suit:
            return max(self.legal(seat), key=lambda move: suits.count(str(move.suit)))
        cards = self.playable(seat)
        if not cards:
            return Move("draw" if self.can_draw else "pass")
        # An eight is kept until nothing else will go, or somebody else is about to go out.
        if all(len(self.hand[other]) > 1 for other in self.seats if other != seat):
            cards = plain(cards) or cards
        best = max(cards, key=lambda card: COST[card] + 3 * suits.count(card[1]))
        return Move("play", best)


def plain(cards: Sequence[str]) -> list[str]:
    return [card for card in cards if card[0] != "8"]
