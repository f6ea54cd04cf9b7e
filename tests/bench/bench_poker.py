"""Poker: the rules and replay beside pokerkit, hand evaluation, odds, and thinking time.

All figures are CPU time. Where two are compared, they take turns and the best round of each counts.
"""

import random
import time
import warnings
from pathlib import Path

import numpy as np
import pokerkit
from pokerkit import Automation, BettingStructure, Deck, Opening, StandardHighHand, Street

from cardd.games.chance import SeededChance
from cardd.games.game import Now
from cardd.poker.players import computer
from cardd.poker.rules.game import Poker
from cardproto import hands
from cardproto import odds as chances
from cardproto.cards import DECK
from cardproto.games.poker import Fold, Settings
from cardproto.hands import batch
from tests.daemon.poker.history import oracle
from tests.daemon.poker.rules.playing import VARIANTS, everyone

HISTORIES = Path(__file__).parents[3] / "shared" / "data" / "phh"
ROUNDS = 5
FOLD = Fold()


def seconds(work):
    began = time.process_time()
    count = work()
    return (time.process_time() - began) / count


def best(*works):
    rounds = [[seconds(work) for work in works] for _ in range(ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def our_draw(count=600, variant="draw"):
    """Six seats. Raises a fifth of the time, folds a tenth, and draws 0 to 3 cards."""
    luck, now = random.Random(1).random, Now(0, SeededChance(1))
    game, actions = Poker(Settings(starting_cash=10_000, variant=variant)), 0
    lineup = everyone(game)
    for hand in range(count):
        (game.deal if hand % 20 else game.start)(lineup, now)
        while movers := game.movers():
            legal, roll = game.legal(movers[0]), luck()
            if len(legal) > 5:
                action = legal[(0, 1, 6, 16)[int(roll * 4)]]
            else:
                facing = legal[0] == FOLD
                action = legal[-1] if roll < 0.2 else legal[0] if roll > 0.9 else legal[facing]
            game.act(movers[0], action, now)
            actions += 1
    return actions


def their_draw(count=60):
    luck, actions = random.Random(1).random, 0
    streets = (
        Street(False, (False,) * 5, 0, False, Opening.POSITION, 50, 4),
        Street(False, (), 0, True, Opening.POSITION, 50, 4),
    )
    rules = (tuple(Automation), Deck.STANDARD, (StandardHighHand,), streets)
    for _ in range(count):
        state = pokerkit.State(*rules, BettingStructure.FIXED_LIMIT, True, 10, 0, 0, 10_000, 6)
        while state.status:
            roll = luck()
            if (seat := state.stand_patter_or_discarder_index) is not None:
                state.stand_pat_or_discard(state.hole_cards[seat][: int(roll * 4)])
            elif roll < 0.2 and state.can_complete_bet_or_raise_to():
                state.complete_bet_or_raise_to()
            elif roll > 0.9 and state.can_fold():
                state.fold()
            else:
                state.check_or_call()
            actions += 1
    return actions


def rules():
    ours, theirs = best(our_draw, their_draw)
    print(f"Rules, six-seat draw: {ours * 1e6:.1f} µs an action (target 15)")
    print(f"  pokerkit {theirs * 1e6:.0f} µs, so {theirs / ours:.1f} times as fast (target 8)")


def holdem():
    (ours,) = best(lambda: our_draw(variant="holdem"))
    print(f"Rules, six-seat limit hold'em: {ours * 1e6:.1f} µs an action (target 15)")


def showdown():
    """The last check, and the view that names every hand."""
    times = []
    for seed in range(200):
        game, now = Poker(Settings(variant="omaha_hilo", seats=10)), Now(0, SeededChance(seed))
        game.start(everyone(game), now)
        while game.stage == "playing":
            moves = game.legal(seat := game.movers()[0])
            began = time.process_time()
            game.act(seat, moves[moves[0] == FOLD], now)
            game.view(None)
        times.append(time.process_time() - began)
    middle, worst = (sorted(times)[n] * 1e3 for n in (100, 197))
    print(f"A ten-way Omaha high/low showdown: {middle:.2f} ms, {worst:.2f} at p99 (target 2)")


def replay():
    texts = [path.read_text() for path in sorted(HISTORIES.glob("*/*.phh"))][::2]
    source = "real"
    if not texts:
        texts = [oracle.export(seed, variant) for seed in range(30) for variant in oracle.STANDARD]
        source = "generated"
    ours, theirs = best(
        lambda: len([oracle.ours(text) for text in texts]),
        lambda: len([oracle.theirs(text) for text in texts]),
    )
    print(f"Replay of {len(texts)} {source} hands, with parsing: {ours * 1e3:.2f} ms a hand")
    print(f"  pokerkit {theirs * 1e3:.2f} ms, so {theirs / ours:.1f} times as fast (target 5)")


def evaluation():
    rng = random.Random(1)
    sevens = [rng.sample(DECK, 7) for _ in range(100_000)]

    def evaluate():
        return len(list(map(hands.strength, sevens)))

    def evaluate_together():
        for part in np.split(dealt, 20):
            batch.strengths(part.sum(axis=1))
        return len(dealt)

    dealt = np.array([batch.bits(seven) for seven in sevens])
    together, singly = best(evaluate_together, evaluate)
    print(f"Seven-card evaluation, 5,000 at a time: {1e-6 / together:.1f} million/s (target 1.5)")
    print(f"  one at a time: {1e-6 / singly:.2f} million/s")


def odds():
    rng = random.Random(1)
    fives = [rng.sample(DECK, 5) for _ in range(200)]
    times = [seconds(lambda five=five: bool(chances.draw_odds(five, five[:3]))) for five in fives]
    print(f"Exact odds of a three-card draw: {max(times) * 1e3:.1f} ms at worst (target 10)")


def thinking(skill, variant, decisions=300):
    settings, now, times = Settings(variant=variant), Now(0, SeededChance(1)), []
    game = Poker(settings)
    skills = (skill, "bonehead") * 3
    players = [computer(settings, n, s, "normal", random.Random(n)) for n, s in enumerate(skills)]
    while len(times) < decisions:
        game.start(everyone(game), now)
        for seat in iter(lambda: next(iter(game.movers()), None), None):
            view, legal, began = game.view(seat), game.legal(seat), time.process_time()
            action = players[seat].choose(view, legal, 0).action
            if skills[seat] == skill:
                times.append(time.process_time() - began)
            game.act(seat, action, now)
    return sorted(times)[int(len(times) * 0.99)] * 1e3


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    odds()
    evaluation()
    rules()
    holdem()
    showdown()
    replay()
    for skill, variants in (("good", VARIANTS), ("expert", VARIANTS[1:])):
        figures = ", ".join(f"{variant} {thinking(skill, variant):.1f}" for variant in variants)
        print(f"A decision by {skill}, ms at p99 (target 50): {figures}")
