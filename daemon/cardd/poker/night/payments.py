"""Who pays whom."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Final, NamedTuple

#: Up to so many players, no shorter list of payments exists.
EXACT: Final = 12


class Transfer(NamedTuple):
    payer: str
    payee: str
    #: In the terms of the nets that it settles.
    sum: int


def payments(nets: Mapping[str, int]) -> tuple[Transfer, ...]:
    """The nets must add up to 0. A group that does so by itself saves one payment."""
    owing = {name: net for name, net in nets.items() if net}
    groups: list[list[str]] = []
    for name in list(owing):
        match = next((other for other in owing if owing[other] == -owing.get(name, 0)), None)
        if match is not None:
            groups.append([name, match])
            del owing[name], owing[match]
    names = list(owing)
    if len(names) > EXACT:
        groups.append(names)
    else:
        masks = _most_groups([*owing.values()])
        groups += [[name for n, name in enumerate(names) if mask >> n & 1] for mask in masks]
    paid = [each for group in groups for each in _settled({name: nets[name] for name in group})]
    return tuple(sorted(paid, key=lambda each: (nets[each.payer], each.payer, -each.sum)))


def keeping(asked: Sequence[Transfer], nets: Mapping[str, int]) -> tuple[Transfer, ...]:
    """The payments that were asked for before, if they settle the nets and none can be saved."""
    fewest, left = payments(nets), Counter(nets)
    for payer, payee, amount in asked:
        if amount <= 0 or not nets.get(payer, 0) < 0 < nets.get(payee, 0):
            return fewest
        left[payer] += amount
        left[payee] -= amount
    return fewest if any(left.values()) or len(fewest) < len(asked) else tuple(asked)


def after(asked: Sequence[Transfer], paid: Transfer) -> list[Transfer]:
    """What is left of them once that has been paid. A negative sum undoes a payment."""
    sums = {(each.payer, each.payee): each.sum for each in asked}
    sums[paid.payer, paid.payee] = sums.get((paid.payer, paid.payee), 0) - paid.sum
    return [Transfer(*pair, amount) for pair, amount in sums.items() if amount]


def _most_groups(nets: Sequence[int]) -> tuple[int, ...]:
    sums = [0]
    for net in nets:
        sums += [total + net for total in sums]
    level = [mask for mask, total in enumerate(sums) if mask and not total]

    @cache
    def best(rest: int) -> tuple[int, ...]:
        first = rest & -rest
        fitting = (mask for mask in level if mask & first and mask & rest == mask)
        return max(((mask, *best(rest ^ mask)) for mask in fitting), key=len, default=())

    return best(len(sums) - 1)


def _settled(nets: dict[str, int]) -> list[Transfer]:
    """The deepest debt goes to the biggest winner, so each payment clears somebody."""
    paid = []
    while any(nets.values()):
        payer, payee = min(nets, key=nets.__getitem__), max(nets, key=nets.__getitem__)
        amount = min(-nets[payer], nets[payee])
        if amount <= 0:
            raise ValueError("the nets do not add up to 0")
        paid.append(Transfer(payer, payee, amount))
        nets[payer] += amount
        nets[payee] -= amount
    return paid
