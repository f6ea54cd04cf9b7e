"""Side pots, and who takes what from each."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from cardproto.games.poker import Pot, Share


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
    pots: Sequence[Pot], highs: Mapping[int, int], lows: Mapping[int, int]
) -> tuple[Share, ...]:
    """Each pot goes to its best high hand, or half of it does if anyone in it has a low."""
    shares: list[Share] = []
    for number, pot in enumerate(pots):
        if any(lows.get(seat) for seat in pot.seats):
            low_half = pot.amount // 2
            shares += _split(pot.amount - low_half, _best(pot, highs), number, "high")
            shares += _split(low_half, _best(pot, lows), number, "low")
        else:
            shares += _split(pot.amount, _best(pot, highs), number, "whole")
    return tuple(shares)


def _best(pot: Pot, powers: Mapping[int, int]) -> list[int]:
    top = max([powers.get(seat, 0) for seat in pot.seats])
    return [seat for seat in pot.seats if powers.get(seat, 0) == top]


def _split(
    amount: int, winners: Sequence[int], pot: int, half: Literal["whole", "high", "low"]
) -> Iterator[Share]:
    """Odd chips go one each, from the dealer's left."""
    each, odd = divmod(amount, len(winners))
    for place, seat in enumerate(winners):
        yield Share(seat, each + (place < odd), pot, half)
