"""Side pots, and who takes what from each."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from cardproto.games.poker import Pot, Share

Half = Literal["whole", "high", "low"]


def divide(
    staked: Sequence[int], dead: Sequence[int], live: Sequence[int], all_in: Sequence[int]
) -> tuple[Pot, ...]:
    """The main pot, then a side pot above each all-in. Seats keep the order of `live`."""
    if not all_in:
        return (Pot(sum(staked), tuple(live)),)
    stakes = [paid - ante for paid, ante in zip(staked, dead, strict=True)] if dead else staked
    pots: list[Pot] = []
    counted = -sum(dead)
    for cap in sorted({stakes[seat] for seat in all_in} | {max(stakes)}):
        total = sum(min(stake, cap) for stake in stakes)
        seats = tuple(seat for seat in live if stakes[seat] >= cap or seat not in all_in)
        if not seats:
            pots[-1] = Pot(pots[-1].amount + total - counted, pots[-1].seats)
        elif total > counted:
            pots.append(Pot(total - counted, seats))
        counted = total
    return tuple(pots)


def share_out(
    pots: Sequence[Pot], highs: Mapping[int, int], lows: Mapping[int, int], run: int = 0
) -> tuple[Share, ...]:
    """Each pot goes to its best high hand, or half of it does if anyone in it has a low.

    Pots with the same winners are split as one, so that nobody gets the odd chip of each.
    """
    shares: list[Share] = []
    last_winners, total = None, 0
    for number, pot in enumerate(pots):
        has_low = any(lows.get(seat) for seat in pot.seats)
        winners = _best(pot, highs), _best(pot, lows) if has_low else []
        before = total if winners == last_winners else 0
        last_winners, total = winners, before + pot.amount
        parts = zip(_split(total, *winners), _split(before, *winners), strict=True)
        for (seat, half, amount), (_, _, paid) in parts:
            shares.append(Share(seat, amount - paid, number, half, run))
    return tuple(shares)


def _best(pot: Pot, powers: Mapping[int, int]) -> list[int]:
    top = max([powers.get(seat, 0) for seat in pot.seats])
    return [seat for seat in pot.seats if powers.get(seat, 0) == top]


def _split(amount: int, highs: list[int], lows: list[int]) -> Iterator[tuple[int, Half, int]]:
    """Odd chips go to the high half, and within a half one each from the dealer's left."""
    halves: list[tuple[Half, list[int], int]] = [("whole", highs, amount)]
    if lows:
        halves = [("high", highs, amount - amount // 2), ("low", lows, amount // 2)]
    for half, winners, chips in halves:
        each, odd = divmod(chips, len(winners))
        for place, seat in enumerate(winners):
            yield seat, half, each + 1 if place < odd else each
