"""Ways to set up and play poker, for its tests and benchmarks."""

import random
from typing import get_args

import pytest

from cardd.games.chance import SeededChance
from cardd.games.game import Now
from cardd.poker.rules.game import Poker
from cardd.poker.rules.lineup import PokerLineup
from cardd.poker.rules.stock import CARDS_A_SEAT
from cardproto.base import Refused
from cardproto.cards import DECK, unseen
from cardproto.games.poker import Call, Check, Discard, Fold, Raise, Settings, Variant
from cardproto.hands import VARIANTS as RULES

VARIANTS = get_args(Variant)


class Steady(SeededChance):
    """Shuffles alike every time, so that no test depends on those before it."""

    def shuffled(self, items):
        return SeededChance(0).shuffled(items)


NOW = Now(0, Steady(0))


class Stacked(SeededChance):
    """Makes the last player the dealer, and deals the cards given."""

    def __init__(self, hands, board):
        super().__init__(1)
        self.known = {len(DECK) - 1 - n: card for n, card in enumerate(board.split())}
        for seat, cards in enumerate(hands):
            self.known.update(enumerate(cards.split(), seat * CARDS_A_SEAT))

    def pick(self, items):
        return items[-1]

    def shuffled(self, items):
        rest = super().shuffled(unseen(self.known.values()))
        return [self.known.get(place) or rest.pop() for place in range(len(DECK))]


def everyone(game, **changes):
    return PokerLineup(tuple(range(game.settings.seats)), **changes)


def with_stacks(settings, stacks, now, lineup=None):
    """A game whose first hand is dealt to uneven stacks."""
    game = Poker(settings)
    game.state.cash = list(stacks)
    game.state.bought = list(range(settings.seats))
    game.state.stage, game.state.dealer = "between", settings.seats - 2
    game.deal(lineup or everyone(game), now)
    return game


def table(hands=(), board="", stacks=None, lineup=None, **settings):
    """Seat 0 is on the dealer's left. Each hand is a seat's cards, with any that it will draw."""
    settings = Settings(**{"seats": len(stacks or hands) or 3, **settings})
    stacks = stacks or [settings.starting_cash] * settings.seats
    return with_stacks(settings, stacks, Now(0, Stacked(hands, board)), lineup)


def play(game, script):
    """Moves in turn: k checks, c calls, f folds, 25 raises by 25, - stands pat, -2c7d discards."""
    told = []
    for word in script.split():
        if word[0] == "-":
            action = Discard(tuple(word[n : n + 2] for n in range(1, len(word), 2)))
        else:
            action = {"k": Check(), "c": Call(), "f": Fold()}.get(word) or Raise(int(word))
        told += game.act(game.movers()[0], action, NOW)
    return told


def cash(game):
    return [seat.cash for seat in game.view(None).seats]


def turn(game):
    return game.view(None).turn


def legal(game):
    """The moves on offer, in the words of `play`."""
    words = {Check(): "k", Call(): "c", Fold(): "f"}
    return " ".join(words.get(move) or str(move.by) for move in game.legal(turn(game)))


def refusal(game, script):
    """Why the move is refused, which must change nothing."""
    before = game.snapshot()
    with pytest.raises(Refused) as refused:
        play(game, script)
    assert game.snapshot() == before
    return refused.value.message


def events(told, kind):
    return [event for event, _ in told if isinstance(event, kind)]


def check_down(game):
    """Everyone calls, checks and stands pat until the hand is done."""
    told = []
    while game.stage == "playing":
        moves = game.legal(turn(game))
        told += game.act(turn(game), Call() if Call() in moves else moves[0], NOW)
    return told


def next_hand(game, **lineup):
    return game.deal(everyone(game, **lineup), NOW)


def random_action(game, seat, rng):
    moves = game.legal(seat)
    bounds = game.view(seat).raise_bounds
    if bounds and rng.random() < 0.2:
        return Raise(rng.randint(*bounds))
    return Call() if Call() in moves and rng.random() < 0.4 else rng.choice(moves)


def random_hand(seed, variant, **settings):
    """Yields the game before each move of a hand with uneven stacks, and once it is done."""
    rng, now = random.Random(seed), Now(0, SeededChance(seed))
    most = RULES[variant].most_seats if variant in RULES else 10
    settings = Settings(seats=rng.randint(2, most), variant=variant, **settings)
    least = settings.ante if settings.on_credit else 1
    stacks = [rng.randint(least, rng.choice((40, 200, 1000))) for _ in range(settings.seats)]
    game = with_stacks(settings, stacks, now)
    while game.stage == "playing":
        yield game
        seat = game.movers()[0]
        game.act(seat, random_action(game, seat, rng), now)
    yield game
