"""The few moves that are weighed at a spot, out of all that no limit allows."""

from collections.abc import Iterable
from typing import Final

from cardd.poker.players.holdem_expert.spots import FOLD, RIVER, Spot

#: Shares of the pot, by street and then by the bets made so far. After those comes only an all-in.
_TWO_PLAYERS: Final = {
    1: ((0.33, 0.75), (0.7,)),
    2: ((0.4, 0.9), (0.7,)),
    RIVER: ((0.33, 0.7, 1.3), (0.6, 1.1), (0.6,)),
}
_MORE_PLAYERS: Final = ((0.55,), (0.7,))
#: With this many big blinds or fewer, the first player in goes all in or folds.
_PUSH_OR_FOLD: Final = 10
#: A bet of more than this share of the stack would leave too little to fold.
_COMMITTED: Final = 0.6
#: All in is weighed when it raises by no more than so many pots: before the flop, on it, and so on.
_ALL_IN_POTS: Final = (7.0, 1.6, 2.5, 5.0)
#: A size within this ratio of the one that was really bet gives way to it.
_NEAR: Final = 1.3


def menu(spot: Spot, made: int | None = None) -> list[int]:
    """From the meekest to the boldest. It has the move that was `made`, whatever that was."""
    moves = [FOLD] if spot.owed > 0 else []
    if _may_stay(spot):
        moves.append(spot.stay)
    raises = sorted(set(_raises(spot))) if spot.may_raise else []
    if made is not None and made > spot.bet:
        by = made - spot.bet
        raises = [to for to in raises if not 1 / _NEAR < (to - spot.bet) / by < _NEAR]
    return sorted({*moves, *raises, *(() if made is None else (made,))})


def _first_in(spot: Spot) -> bool:
    """Whether nobody has yet chosen to play, and those still to act may be raised out."""
    unopened = not spot.street and not spot.wagers and len(spot.queue) == len(spot.live)
    return unopened and spot.owed > 0 and spot.may_raise


def _may_stay(spot: Spot) -> bool:
    """Before the flop, only a blind limps first, and nobody comes in by calling a second raise."""
    if _first_in(spot):
        return spot.bets[spot.turn] > 0 and spot.most > _PUSH_OR_FOLD * spot.bet
    cold = spot.bets[spot.turn] <= spot.prices.big_blind
    return spot.street > 0 or not (cold and spot.wagers > 1 and spot.may_raise)


def _raises(spot: Spot) -> Iterable[int]:
    most, pot = spot.most, spot.pot + spot.owed
    if spot.prices.limits:
        yield min(spot.bet + spot.prices.limits[spot.street], spot.reach(spot.turn))
        return
    all_in = min(spot.reach(spot.turn), max(most, spot.bet + spot.least_raise))
    if spot.street:
        ladder = _TWO_PLAYERS[spot.street] if len(spot.live) == 2 else _MORE_PLAYERS
        shares = ladder[spot.wagers] if spot.wagers < len(ladder) else ()
        sizes = [share * pot for share in shares]
    else:
        sizes = _before_the_flop(spot, pot)
    pots = _ALL_IN_POTS[spot.street] * (1.4 if not spot.street and not spot.wagers else 1)
    if not sizes or most - spot.bet <= pots * pot:
        yield all_in
    for size in sizes:
        to = max(_rounded(spot.bet + size, spot.prices.big_blind), spot.bet + spot.least_raise)
        yield all_in if to > _COMMITTED * most else to


def _before_the_flop(spot: Spot, pot: int) -> list[float]:
    """What to raise by."""
    depth = spot.most / (spot.bet or spot.prices.big_blind)
    if not spot.wagers:
        if depth <= _PUSH_OR_FOLD:
            return []
        if not _first_in(spot):
            return [(1.25 if depth > 30 else 0.9) * pot]
        early = spot.turn == spot.live[0] and spot.bets[spot.turn] > 0
        return [spot.bet * (1.0 if depth < 25 else 1.4) + (0.6 * spot.bet if early else 0)]
    last = spot.leader is None or spot.live.index(spot.turn) > spot.live.index(spot.leader)
    if spot.wagers == 1:
        return [pot * (0.9 if last else 1.4) * (1 if depth > 16 else 0.75)]
    others = sum(spot.bets[n] > spot.prices.big_blind for n in spot.live if n != spot.turn)
    cold = spot.bets[spot.turn] <= spot.prices.big_blind
    return [pot * (0.55 if last else 0.65)] if spot.wagers == 2 and (others == 1 or cold) else []


def _rounded(chips: float, big_blind: int) -> int:
    """To what a player would say: a round number, within a tenth or so."""
    step, unit = 1, 1
    while 8 * unit <= max(chips, big_blind):
        step = 5 * unit if 40 * unit <= chips else unit
        unit *= 10
    return step * round(chips / step)
