"""Reads a line for its outs: the unseen cards that could still make something of it.

Rows and columns have different jobs, which is most of the secret of the game. Rows collect sets
of a rank, and columns collect straights and flushes.

The trainer compiles these very functions with numba, so they keep to whole numbers. A set of
cards is a mask, in which a card's bit is its place in `DECK`.
"""

from math import ceil
from typing import Final, NamedTuple

from cardproto.cards import RANKS
from cardproto.games.patience import POINTS, SIDE
from cardproto.games.patience.grid import STRAIGHTS

FULL_DECK: Final = 2**52 - 1
#: A mask of ranks is one of clubs. Times `_ANY_SUIT`, it holds every card of those ranks.
_ANY_SUIT: Final = 0b1111
_CLUBS: Final = FULL_DECK // _ANY_SUIT
_RUNS: Final = tuple(sum(1 << 4 * RANKS.index(rank) for rank in run) for run in STRAIGHTS)

#: By how many pairs of cards share a rank.
_SET_POINTS: Final = (
    *(0, POINTS["pair"], POINTS["two_pair"], POINTS["three_of_a_kind"]),
    *(POINTS["full_house"], 0, POINTS["four_of_a_kind"]),
)
_ROYAL, _STRAIGHT_FLUSH = POINTS["royal_flush"], POINTS["straight_flush"]
_STRAIGHT, _FLUSH = POINTS["straight"], POINTS["flush"]

#: How many values each part of a reading can take.
SHAPES: Final = 4 * 5
SETS: Final = SHAPES * 3 * 13
DRAWS: Final = 4 * 9 * 4 * 2 * 4
AIMS: Final = 4 * 7


class LineOuts(NamedTuple):
    cards: int
    points: int
    #: Its outs to pairs and better, and to straights and flushes, each packed into one number.
    sets: int
    draw: int
    #: A coarse kind, such as "three cards to a straight", and the unseen cards that would help.
    aim: int
    wants: int


def read_row(line: int, live: int) -> LineOuts:
    cards, ranks = line.bit_count(), ranks_of(line)
    if not cards:
        return LineOuts(0, 0, 0, 0, 0, 0)
    pairs, matched, rest = 0, 0, ranks
    while rest:
        rank = (rest & -rest) * _ANY_SUIT
        held = (line & rank).bit_count()
        if held > 1:
            pairs += held * (held - 1) // 2
            matched |= rank
        rest &= rest - 1
    if cards == SIDE:
        return LineOuts(cards, _SET_POINTS[pairs] if pairs else run_points(line), 0, 0, 0, 0)
    mates = live & ranks * _ANY_SUIT
    to_set = min((live & matched).bit_count(), 2)
    shape = (cards - 1) * 5 + min(pairs, 4)
    sets = (shape * 3 + to_set) * 13 + mates.bit_count() - to_set
    return LineOuts(cards, _SET_POINTS[pairs], sets, 0, shape, mates)


def read_column(line: int, live: int) -> LineOuts:
    cards, points, sets, _, _, mates = read_row(line, live)
    if cards in (0, SIDE) or points:
        return LineOuts(cards, points, sets, 0, max(cards - 1, 0) * 7, mates)
    ranks, suit = ranks_of(line), suit_of(line)
    ways, run_cards, suited_runs, royal = 0, 0, 0, 0
    for run in _RUNS:
        if ranks & ~run == 0:
            fillings, gaps = 1, run ^ ranks
            while gaps:
                fillings *= (live & (gaps & -gaps) * _ANY_SUIT).bit_count()
                gaps &= gaps - 1
            if fillings:
                ways += fillings
                run_cards |= (run ^ ranks) * _ANY_SUIT
            if suit and run * suit & ~(line | live) == 0:
                suited_runs += 1
                royal = int(run == _RUNS[-1])
    missing, suit_cards = SIDE - cards, live & _CLUBS * suit
    flush = min(max(suit_cards.bit_count() - missing + 3, 0) // 3, 3)
    # The root puts lines of any length on one scale, from 0 to 8: about the outs for each gap.
    straight = ways if missing == 1 else ceil(1.15 * ways ** (1 / missing))
    draw = ((((cards - 1) * 9 + straight) * 4 + min(suited_runs, 3)) * 2 + royal) * 4 + flush
    if ways:
        aim, wants = 3 + (straight - 1) // 2, run_cards
    else:
        aim, wants = (2, suit_cards) if flush else (1, mates)
    return LineOuts(cards, 0, sets, draw, (cards - 1) * 7 + aim, live & wants)


def ranks_of(line: int) -> int:
    return (line | line >> 1 | line >> 2 | line >> 3) & _CLUBS


def suit_of(line: int) -> int:
    """The bit of the two of the line's suit, or 0 if it has several."""
    suit = line // ranks_of(line)
    return suit if suit.bit_count() == 1 and suit * ranks_of(line) == line else 0


def run_points(line: int) -> int:
    """Of five cards that all differ in rank."""
    if ranks_of(line) not in _RUNS:
        return _FLUSH if suit_of(line) else 0
    if not suit_of(line):
        return _STRAIGHT
    return _ROYAL if ranks_of(line) == _RUNS[-1] else _STRAIGHT_FLUSH
