"""Positions and whole games of Speed, for tests and benchmarks."""

from cardd.games.chance import SeededChance
from cardd.games.game import Lineup, Now
from cardd.games.speed.rules import Speed
from cardd.games.speed.state import Side, State
from cardproto.cards import unseen
from cardproto.games.speed import Settings
from cardproto.notices import Player, Update

BOTH = Lineup((0, 1))


def at(ms, held_ms=0):
    return Now(ms, SeededChance(ms), held_ms)


def laid_out(mine, theirs, piles, sides=("Kc", "Kd"), **settings):
    """A game in mid-round at time 0. Stacks are "4c 5h, , 9d", each from the bottom up."""
    game = Speed(Settings(**settings))
    seats = tuple(
        Side([stack.split() for stack in (stacks + "," * 4).split(",")[:5]], side.split())
        for stacks, side in zip((mine, theirs), sides, strict=True)
    )
    centre = tuple(pile.split() for pile in piles.split(","))
    game.state = State(1, seats, centre, flips=1, began_ms=0)
    game._go_on(at(0))
    return game


def dead_position():
    """Four 5s, four 7s and two 9s face up, and every 4, 6, 8 and 10 face down beneath them."""
    mine = "5c, 4c 5d, 4d 4h 5h, 4s 6c 6d 5s, 6h 6s 9c"
    theirs = "7c, 8c 7d, 8d 8h 7h, 8s Tc Td 7s, Th Ts 9d"
    rest = unseen(f"{mine} {theirs}".replace(",", "").split())
    game = laid_out(mine, theirs, f"{' '.join(rest[:13])}, {' '.join(rest[13:])}", ("", ""))
    game.state.flips = 11
    return game


def update_of(game, seat, seq=1, told=(), phase=None, clock_ms=0):
    return Update(
        table="t",
        game="speed",
        seq=seq,
        seat=seat,
        phase=phase or game.stage,
        round=game.state.round,
        clock_ms=clock_ms,
        settings=game.settings,
        players=(Player("Ada", "person"), Player("Bea", "person")),
        events=tuple(getattr(item, "event", item) for item in told),
        view=game.view(seat),
        legal=() if seat is None else game.legal(seat),
    )


def random_steps(game, rng, chance):
    """Plays a whole match at random, filling gaps, and yields the time after each input."""
    ms = 0
    game.start(BOTH, Now(ms, chance))
    while game.stage != "over":
        yield ms
        if game.stage == "between":
            game.deal(BOTH, Now(ms, chance))
        elif moves := [(seat, move) for seat in (0, 1) for move in game.legal(seat)]:
            ms += 100
            game.act(*rng.choice(moves), Now(ms, chance))
        else:
            ms = max(ms, game.alarm_ms)
            game.wake(Now(ms, chance))
    yield ms


def race(computers, seed):
    """The last view of one round between two computer players."""
    game, chance, ms = Speed(Settings()), SeededChance(seed), 0
    game.start(BOTH, Now(ms, chance))
    while game.stage == "playing":
        view = game.view(None)
        choices = [(computers[s].choose(view, game.legal(s), ms), s) for s in game.movers()]
        first, seat = min(choices, key=lambda pair: pair[0].at_ms, default=(None, None))
        if first and first.at_ms < game.alarm_ms:
            ms = first.at_ms
            game.act(seat, first.action, Now(ms, chance))
        else:
            ms = game.alarm_ms
            game.wake(Now(ms, chance))
    return game.view(None)
