"""The coach's chance to win at five-card draw, beside that of dealing real hands out.

The rivals' hands come from a pool of random ones, weighted as the expert reads the betting. They
share no card, draw from one deck, and are compared by their full strength. The player makes the
advised draw, or before the draw the one that wins most.
"""

from functools import cache
from random import Random

import numpy as np

from cardd.poker.players import advice
from cardd.poker.players.draw_expert.buckets import COUNTS, discards
from cardd.poker.players.draw_expert.odds import odds
from cardd.poker.players.draw_expert.prior import prior
from cardd.poker.players.draw_expert.spots import HandSoFar
from cardproto.cards import DECK
from cardproto.hands import batch
from cardproto.odds import cards_of
from tests.daemon.poker.rules.playing import play, table, turn

HANDS = (
    *("Kc Qh Jc 9d 8h", "9c 8d 7h 6s 2c", "Ah Jh 8h 3h 5c"),
    *("7c 7d Ks 9h 3c", "Ac Kd 9s 6h 3d", "Qc Qd 5s 5h 9c"),
)


def spot(hand, rivals, at_the_draw):
    """The player checks and faces a bet that all have called, or has called it and is to draw."""
    game = table([hand, *[""] * rivals], variant="draw")
    play(game, "k 25 " + "c " * (rivals - 1 + at_the_draw))
    while turn(game):
        play(game, "-" + "".join(discards(cards_of(game.view(turn(game)), turn(game)), 3)))
    return game


def _kept(cards):
    """By cards drawn, those that stay."""
    return [sum(batch.bits({*cards} - {*discards(cards, count)})) for count in range(COUNTS)]


@cache
def _pool(size):
    rng = Random(0)
    hands = [rng.sample(DECK, 5) for _ in range(size)]
    return np.array([odds().bucket_of(hand) for hand in hands]), np.array([*map(_kept, hands)])


def error(game, pool=40_000, deals=20_000):
    view, rng = game.view(0), np.random.default_rng(0)
    appraisal = advice.appraise(game.settings, view, 0, game.legal(0))
    story, (buckets, kept) = HandSoFar(game.settings, view), _pool(pool)
    own, deck = _kept(cards_of(view, 0)), np.array(batch.bits(DECK))
    taken, rivals = np.full(deals, own[0]), []
    for seat in appraisal.situation.contenders:
        part = story.parts[seat]
        weights = (
            prior().draws[:, buckets] * (prior().holding(part.turns, None) / odds().dealt)[buckets]
        )
        if part.drew is not None:
            weights[np.arange(COUNTS) != part.drew] = 0
        picks, clashing = np.zeros(deals, int), np.ones(deals, bool)
        while clashing.any():
            picks[clashing] = rng.choice(
                weights.size, clashing.sum(), p=weights.ravel() / weights.sum()
            )
            clashing = kept[picks % pool, 0] & taken != 0
        taken |= kept[picks % pool, 0]
        rivals.append((kept[picks % pool, picks // pool], picks // pool))
    stock = deck[(rng.random((deals, len(deck))) + (taken[:, None] & deck != 0)).argsort(axis=1)]

    def ending(held, count, place):
        coming = stock[:, 3 * place : 3 * place + 3] * (np.arange(3) < np.reshape(count, (-1, 1)))
        return batch.strengths(held + coming.sum(axis=1))

    best = np.max([ending(*rival, place) for place, rival in enumerate(rivals, 1)], axis=0)
    counts = [len(appraisal.lead.cards)] if view.stage == "drawing" else range(COUNTS)
    return appraisal.wins - max((ending(own[count], count, 0) > best).mean() for count in counts)


def errors():
    spots = [(hand, rivals, late) for hand in HANDS for rivals in range(2, 6) for late in (0, 1)]
    return {each: error(spot(*each)) for each in spots}
