"""The figures that a player can check a move by, and a sentence on why for one who asks."""

from typing import Final

import numpy as np

from cardd.poker.players.holdem_expert import holdings
from cardd.poker.players.holdem_expert.crowd import against_all
from cardd.poker.players.holdem_expert.kinds import kinds_on
from cardd.poker.players.holdem_expert.range_tracker import RangeTracker
from cardd.poker.players.holdem_expert.spots import FOLD, RIVER, Spot
from cardproto.cards import DECK, RANK_NAMES, RANK_OF
from cardproto.hands import VARIANTS, judging
from cardproto.hands.ranking import KIND_SHIFT, LABELS

_USUAL: Final = dict(
    zip(
        LABELS,
        (
            *("a high card", "a pair", "two pair", "three of a kind", "a straight", "a flush"),
            *("a full house", "four of a kind", "a straight flush", "a royal flush"),
        ),
        strict=True,
    )
)


def chance(reading: RangeTracker, holding: int) -> float:
    """Of winning a showdown against those who have chosen to play, or else against one more."""
    spot = reading.spot
    kinds, rivals = kinds_on(spot.prices.variant, reading.board), _rivals(spot)
    apart = (holdings.BITS & holdings.BITS[holding]) == 0
    kind = kinds.of[holding]
    weights = np.array([kinds.gather(reading.ranges[seat] * apart) for seat in rivals])
    equities = weights @ kinds.equity[kind] / weights.sum(axis=1)
    return float(against_all(equities, kinds.swing[kind]))


def price(spot: Spot) -> float:
    """The share of the pot that a call needs."""
    reach = spot.staked[spot.turn] + spot.owed
    antes = spot.dead
    pot = sum(
        min(chips - dead, reach) + dead for chips, dead in zip(spot.staked, antes, strict=True)
    )
    return spot.owed / (pot + spot.owed)


def holding_words(reading: RangeTracker, holding: int) -> str:
    cards = tuple(DECK[place] for place in holdings.CARDS[holding])
    if not reading.board:
        low, high = (RANK_NAMES[RANK_OF[card]] for card in cards)
        if low != high:
            return f"{high}-{low}{' suited' * (cards[0][1] == cards[1][1])}"
    return judging.words(VARIANTS[reading.spot.prices.variant], cards, reading.board)


def against(reading: RangeTracker, holding: int) -> str:
    """What the rivals are likely to hold, to follow "wins so much against"."""
    spot, rivals = reading.spot, _rivals(reading.spot)
    if rivals[1:]:
        return f"{len(rivals)} rivals who play this way"
    weights = reading.ranges[rivals[0]]
    if not reading.board:
        width = weights[weights > 0].mean() / weights.max()
        return "any two cards" if width > 0.95 else f"the {width:.0%} of hands that play this way"
    weights = weights * ((holdings.BITS & holdings.BITS[holding]) == 0)
    (powers,) = holdings.strengths(spot.prices.variant, np.array([holdings.mask(reading.board)]))
    ahead = weights * (powers > powers[holding]) / weights.sum()
    if ahead.sum() < 0.05:
        return "a rival who is hardly ever ahead"
    kinds = powers >> KIND_SHIFT
    sample = np.argmax(ahead * (kinds == np.bincount(kinds, ahead).argmax()))
    cards, rules = tuple(DECK[n] for n in holdings.CARDS[sample]), VARIANTS[spot.prices.variant]
    usual = _USUAL[judging.label(rules, cards, reading.board)]
    if powers[sample] >> KIND_SHIFT == powers[holding] >> KIND_SHIFT:
        usual = f"a better {usual.removeprefix('a ')}"
    return f"a rival who is ahead {ahead.sum():.0%} of the time, most often with {usual}"


def advice(reading: RangeTracker, holding: int, move: int) -> str:
    spot, wins, held = reading.spot, chance(reading, holding), holding_words(reading, holding)
    whom = "against this betting" if spot.street or spot.wagers else "against one caller"
    outlook = f"{held[0].upper()}{held[1:]} wins about {wins:.0%} {whom}"
    last, priced_in = spot.street == RIVER or spot.stay >= spot.most, wins >= price(spot)
    if move > spot.bet:
        ahead = wins * (len(_rivals(spot)) + 1) > 1
        why = "so build the pot" if ahead else "but a bet may make better hands fold"
    elif not spot.owed:
        why = "but a check may draw a bet" if wins > 0.75 else "so see what comes for free"
    elif move == FOLD and priced_in:
        why = "which is too close to pay for" if last else "too little with more bets to come"
    elif move == FOLD or priced_in:
        why = f"and a call needs {price(spot):.0%}"
    else:
        why = "a close call that keeps a bluffer honest" if last else "with more to be won later"
    return f"{outlook}, {why}."


def _rivals(spot: Spot) -> list[int]:
    others = [seat for seat in spot.live if seat != spot.turn]
    chosen = [
        seat
        for seat in others
        if spot.street or seat not in spot.queue or spot.bets[seat] > spot.prices.big_blind
    ]
    return chosen or others[-1:]
