"""Games of Patience and Heaps played straight on the rules, for tests and benchmarks."""

from random import Random

from cardd.games import make_computer
from cardd.games.chance import SeededChance
from cardd.games.game import Lineup, Now
from cardd.games.patience.rules import Patience, State
from cardd.games.patience.sheet import Sheet
from cardproto.cards import unseen
from cardproto.games.patience import CELLS, SIDE, Place, Settings

NINETY_TWO = """
    As Ks Qs Js Ts
    Ah Kh Qd Jd 2c
    Ad Kd 3c 4c 5h
    Ac 7h 7d 7c 9h
    2d 3d 4h 5c 6s
""".split()  # noqa: SIM905
ROW_BY_ROW = [Place(*divmod(cell, SIDE)) for cell in range(CELLS)]


def at(ms=0, seed=0):
    return Now(ms, SeededChance(seed))


def dealt(seed=0, **settings):
    game = Patience(Settings(**settings))
    game.start(Lineup(tuple(range(game.settings.seats))), at(seed=seed))
    return game


def stacked(cards, **settings):
    """A game whose deck begins with these cards."""
    game = Patience(Settings(**settings))
    deck = (*cards, *unseen(cards))[: CELLS + SIDE]
    game.state = State(deck, 0, (Sheet(),) * game.settings.seats)
    return game


def play(game, actions, seat=0, ms=0):
    for action in actions:
        game.act(seat, action, at(ms))
    return game


def player(game, skill, seed=0):
    return make_computer("patience", game.settings, 0, skill, "normal", Random(seed))


def choices(game, skill, seed=0):
    """Plays seat 0 to its end, and yields each choice just before it is made."""
    thinker, now = player(game, skill, seed), at()
    while game.live(0):
        choice = thinker.choose(game.view(0), game.legal(0), 0)
        yield choice
        game.act(0, choice.action, now)


def score(seed, skill, **settings):
    game = dealt(seed, **settings)
    for _ in choices(game, skill, seed):
        pass
    return game.view(0).score
