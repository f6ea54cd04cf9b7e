"""What beats what.

A strength is one number: the kind of hand, then up to five ranks in the order in which they break
ties, four bits each. Each card has a code, and the sum of a hand's codes counts its ranks (a digit
each, in base five) and its suits (four bits each). A suit's count starts at three, so that its top
bit is set by a fifth card. Without a flush only the ranks matter, and each pattern of them is
worked out when first met and then looked up. So there is no table to build or to ship.
"""

from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import Final

from cardproto.cards import DECK, RANK_OF, SUITS, Card

#: The kinds of finished hand, the weakest first.
LABELS: Final = (
    "runt",
    "pair",
    "two_pair",
    "three_of_a_kind",
    "straight",
    "flush",
    "full_house",
    "four_of_a_kind",
    "straight_flush",
    "royal_flush",
)
RUNT, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, ROYAL = range(10)
ACE: Final = 14
KIND_SHIFT: Final = 20

#: How many cards each rank in a strength stands for, by kind. A straight has only its top rank.
_SHAPES: Final = {PAIR: (2,), TWO_PAIR: (2, 2), TRIPS: (3,), FULL_HOUSE: (3, 2), QUADS: (4,)}
_RUNS: Final = (STRAIGHT, STRAIGHT_FLUSH, ROYAL)

_DIGITS: Final = [5**place for place in range(13)]
_CODE: Final = {
    card: (_DIGITS[RANK_OF[card] - 2] << 16) + (1 << 4 * SUITS.index(card[1])) for card in DECK
}
_code: Final = _CODE.__getitem__
_pattern: Final = {card: code >> 16 for card, code in _CODE.items()}.__getitem__
_SMALL: Final = frozenset(card for card in DECK if not 8 < RANK_OF[card] < ACE)
_NO_CARDS: Final = 0x3333
_FIVE_OF_A_SUIT: Final = 0x8888
_SUIT_OF_BIT: Final = {8 << 4 * index: suit for index, suit in enumerate(SUITS)}


class _Remembered(dict[int, int]):
    def __init__(self, work_out: Callable[[int], int]) -> None:
        self._work_out = work_out

    def __missing__(self, key: int) -> int:
        self[key] = value = self._work_out(key)
        return value


def pack(kind: int, ranks: Sequence[int]) -> int:
    for rank in ranks:
        kind = kind << 4 | rank
    return kind << 4 * (5 - len(ranks))


def _ranks_in(pattern: int) -> list[int]:
    """Highest first, with repeats."""
    ranks = []
    while pattern:
        place = bisect(_DIGITS, pattern) - 1
        ranks.append(place + 2)
        pattern -= _DIGITS[place]
    return ranks


def _straight_top(ranks: Iterable[int]) -> int:
    held = 0
    for rank in ranks:
        held |= 1 << rank
    held |= held >> ACE << 1
    return max((held & held << 1 & held << 2 & held << 3 & held << 4).bit_length() - 1, 0)


def _unsuited(pattern: int) -> int:
    ranks = _ranks_in(pattern)
    groups = sorted(dict.fromkeys(ranks), key=ranks.count, reverse=True)
    most = ranks.count(groups[0]) if groups else 0
    paired_too = len(groups) > 1 and ranks.count(groups[1]) > 1
    if most == 4:
        kind, made, kickers = QUADS, 1, 1
    elif most == 3 and paired_too:
        kind, made, kickers = FULL_HOUSE, 2, 0
    elif top := _straight_top(groups):
        return pack(STRAIGHT, [top])
    elif most == 3:
        kind, made, kickers = TRIPS, 1, 2
    elif most == 2:
        kind, made, kickers = (TWO_PAIR, 2, 1) if paired_too else (PAIR, 1, 3)
    else:
        kind, made, kickers = RUNT, 0, 5
    return pack(kind, groups[:made] + sorted(groups[made:], reverse=True)[:kickers])


def _suited(pattern: int) -> int:
    ranks = _ranks_in(pattern)
    if top := _straight_top(ranks):
        return pack(ROYAL if top == ACE else STRAIGHT_FLUSH, [top])
    return pack(FLUSH, ranks[:5])


def _low(pattern: int) -> int:
    ranks = sorted({rank % ACE or 1 for rank in _ranks_in(pattern)})[:5]
    if len(ranks) < 5 or ranks[-1] > 8:
        return 0
    return (1 << KIND_SHIFT) - pack(0, ranks[::-1])


_UNSUITED: Final = _Remembered(_unsuited)
_SUITED: Final = _Remembered(_suited)
_LOW: Final = _Remembered(_low)


def strength(cards: Sequence[Card]) -> int:
    """Of the best five among up to seven different cards. The greater wins, and equals tie."""
    total = sum(map(_code, cards), _NO_CARDS)
    if total & _FIVE_OF_A_SUIT:
        suit = _SUIT_OF_BIT[total & _FIVE_OF_A_SUIT]
        return _SUITED[sum([_CODE[card] for card in cards if card[1] == suit]) >> 16]
    return _UNSUITED[total >> 16]


def unsuited_strength(cards: Iterable[Card]) -> int:
    """The strength of these ranks, as if the cards made no flush."""
    return _UNSUITED[sum(map(_code, cards)) >> 16]


def low(cards: Iterable[Card]) -> int:
    """Of the best eight-or-better low, aces low. The greater wins, and 0 is no low at all."""
    return _LOW[sum(map(_code, cards)) >> 16]


# A showdown asks about each hand several times.
@lru_cache(maxsize=32)
def omaha(hole: tuple[Card, ...], board: tuple[Card, ...]) -> int:
    """The best strength of two cards from the hand and three from the board."""
    threes, suit, suited = _threes(board)
    best = max([_UNSUITED[two + three] for two in _patterns(hole, 2) for three in threes])
    if suit and len(own := [card for card in hole if card[1] == suit]) > 1:
        return max(best, *[_SUITED[two + three] for two in _patterns(own, 2) for three in suited])
    return best


@lru_cache(maxsize=32)
def omaha_low(hole: tuple[Card, ...], board: tuple[Card, ...]) -> int:
    if len(own := _SMALL.intersection(hole)) < 2 or not (threes := _low_threes(board)):
        return 0
    return max([_LOW[two + three] for two in _patterns([*own], 2) for three in threes])


def omaha_cards(
    hole: Sequence[Card], board: Sequence[Card], power: int, *, low_hand: bool = False
) -> tuple[Card, ...]:
    """The two and three that have that power. Only cards of its ranks need be tried."""
    ranks = ranks_of((1 << KIND_SHIFT) - power) if low_hand else _ranks_played(power)
    if 1 in ranks:
        ranks.append(ACE)
    twos = combinations([c for c in hole if RANK_OF[c] in ranks], min(2, len(hole)))
    threes = combinations([c for c in board if RANK_OF[c] in ranks], min(3, len(board)))
    fives = (two + three for two, three in product(twos, threes))
    return next(five for five in fives if (low if low_hand else strength)(five) == power)


def _patterns(cards: Sequence[Card], count: int) -> set[int]:
    """The ranks of each choice of so many cards, or of them all if there are fewer."""
    return set(map(sum, combinations(map(_pattern, cards), min(count, len(cards)))))


@lru_cache(maxsize=64)
def _threes(board: tuple[Card, ...]) -> tuple[set[int], str, set[int]]:
    """The board's threes, and any suit that it has three of, with the threes of that."""
    letters = "".join(board)
    suit = next((suit for suit in SUITS if letters.count(suit) > 2), "")
    return _patterns(board, 3), suit, _patterns([card for card in board if card[1] == suit], 3)


@lru_cache(maxsize=64)
def _low_threes(board: tuple[Card, ...]) -> set[int]:
    small = {card[0]: card for card in board if card in _SMALL}
    return _patterns([*small.values()], 3) if len(small) > 2 else set()


def label_of(power: int) -> str:
    return LABELS[power >> KIND_SHIFT]


def ranks_of(power: int) -> list[int]:
    """The ranks in a strength, in the order in which they break ties."""
    return [rank for shift in (16, 12, 8, 4, 0) if (rank := power >> shift & 15)]


def _ranks_played(power: int) -> list[int]:
    ranks = ranks_of(power)
    if power >> KIND_SHIFT in _RUNS:
        return [ACE, 2, 3, 4, 5] if ranks[0] == 5 else [ranks[0] - step for step in range(5)]
    return ranks


def best_five(cards: Sequence[Card]) -> tuple[Card, ...]:
    """The cards that play, the most telling first. The lowest straight begins with its ace."""
    power = strength(cards)
    kind, ranks = power >> KIND_SHIFT, _ranks_played(power)
    pool = sorted(cards, key=lambda card: card[1], reverse=True)
    if kind in (FLUSH, STRAIGHT_FLUSH, ROYAL):
        suits = [card[1] for card in pool]
        pool = [card for card in pool if suits.count(card[1]) >= 5]
    best: list[Card] = []
    for rank, count in zip(ranks, (*_SHAPES.get(kind, ()), 1, 1, 1, 1, 1), strict=False):
        best += [card for card in pool if RANK_OF[card] == rank][:count]
    return tuple(best)


def best_low(cards: Sequence[Card]) -> tuple[Card, ...]:
    """The cards of the low hand, the highest first, or none if there is no low."""
    if not low(cards):
        return ()
    by_rank = {RANK_OF[card] % ACE: card for card in sorted(cards)}
    return tuple(by_rank[rank] for rank in sorted(by_rank)[4::-1])
