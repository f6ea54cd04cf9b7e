"""A player's hand under the rules of any variant: its power, the cards that play, and its name."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import Final

from cardproto.cards import RANK_NAMES, RANK_OF, Card
from cardproto.hands import labels, lowball, ranking, wording
from cardproto.hands.lowball import ACE_LOW, WORST
from cardproto.hands.ranking import KIND_SHIFT, label_of, strength
from cardproto.hands.variants import Rules

Cards = tuple[Card, ...]

_COUNTS: Final = ("no", "one", "two", "three")
_SWAPPED: Final = {ranking.FLUSH: ranking.FULL_HOUSE, ranking.FULL_HOUSE: ranking.FLUSH}


def _sixes_up(cards: Sequence[Card]) -> int:
    """The usual strength, but for the ace, which also lies just below the six."""
    power = strength(cards)
    if "A" in (ranks := "".join(cards)) and "6" in ranks:
        lower = strength([card.replace("A", "5") for card in cards])
        if lower >> KIND_SHIFT in (ranking.STRAIGHT, ranking.STRAIGHT_FLUSH):
            return max(power, lower)
    return power


def _short_deck(cards: Sequence[Card]) -> int:
    kind, rest = divmod(_sixes_up(cards), 1 << KIND_SHIFT)
    return _SWAPPED.get(kind, kind) << KIND_SHIFT | rest


RANKINGS: Final[dict[str, Callable[[Sequence[Card]], int]]] = {
    "high": strength,
    "short_deck": _short_deck,
    "ace_to_five": lowball.ace_to_five,
    "deuce_to_seven": lowball.deuce_to_seven,
    "badugi": lowball.badugi,
}
LOWBALL: Final = ("ace_to_five", "deuce_to_seven", "badugi")


def power(rules: Rules, hole: Sequence[Card], board: Sequence[Card] = ()) -> int:
    """The greater wins, and equals tie."""
    if rules.omaha:
        return ranking.omaha(tuple(hole), tuple(board))
    return RANKINGS[rules.ranking]([*hole, *board])


def low_power(rules: Rules, hole: Sequence[Card], board: Sequence[Card] = ()) -> int:
    """For the low half of a pot. 0 is no claim to it."""
    if not rules.high_low:
        return 0
    return (
        ranking.omaha_low(tuple(hole), tuple(board))
        if rules.omaha
        else ranking.low([*hole, *board])
    )


def best(rules: Rules, hole: Cards, board: Cards = ()) -> Cards:
    """The cards that play, the most telling first."""
    cards = hole + board
    if rules.omaha:
        return ranking.best_five(ranking.omaha_cards(hole, board, power(rules, hole, board)))
    if rules.ranking == "high":
        return ranking.best_five(cards)
    if rules.ranking == "badugi":
        return lowball.badugi_cards(cards)
    five = max(combinations(cards, min(5, len(cards))), key=RANKINGS[rules.ranking])
    if rules.ranking == "short_deck":
        return ranking.best_five(five)
    ranks = ACE_LOW if rules.ranking == "ace_to_five" else RANK_OF
    return tuple(sorted(five, key=lambda card: (ranks[card], card), reverse=True))


def best_low(rules: Rules, hole: Cards, board: Cards = ()) -> Cards:
    if not (low := low_power(rules, hole, board)):
        return ()
    cards = ranking.omaha_cards(hole, board, low, low_hand=True) if rules.omaha else hole + board
    return ranking.best_low(cards)


def arranged(rules: Rules, hole: Cards, *, before_draw: bool) -> Cards:
    """A draw hand in the order to show it. In a low game, the cards to keep come first."""
    if rules.ranking == "high":
        return labels.arranged(hole, before_draw=before_draw)
    ranks = RANK_OF if rules.ranking == "deuce_to_seven" else ACE_LOW
    playing = lowball.badugi_cards(hole) if rules.ranking == "badugi" else hole
    return tuple(sorted(hole, key=lambda card: (card not in playing, ranks[card], card)))


def label(rules: Rules, hole: Cards, board: Cards = (), *, before_draw: bool = False) -> str:
    """The kind of hand: "two_pair", "seven_low" or "three_card"."""
    if rules.plain:
        return labels.label(hole + board, before_draw=before_draw)
    if rules.ranking == "badugi":
        count = len(lowball.badugi_cards(hole))
        return "badugi" if count == 4 else f"{_COUNTS[count]}_card"
    usual = _as_strength(rules, hole, board)
    if rules.ranking in LOWBALL and not usual >> KIND_SHIFT:
        return f"{RANK_NAMES.get(ranking.ranks_of(usual)[0], 'ace')}_low"
    return label_of(usual)


def words(
    rules: Rules,
    hole: Cards,
    board: Cards = (),
    *,
    before_draw: bool = False,
    rivals: Iterable[Cards] = (),
) -> str:
    """Such as "pair of kings" or "7-5-4-3-2 low". With `rivals`, it names a kicker that decides."""
    if not hole or rules.ranking not in RANKINGS:
        return ""
    if rules.plain and before_draw:
        return wording.words(hole + board, before_draw=True)
    if rules.ranking in LOWBALL:
        kind, ranks = label(rules, hole, board), "-".join(c[0] for c in best(rules, hole, board))
        if kind.endswith("_low"):
            return f"{ranks} low"
        if rules.ranking == "badugi":
            return f"{ranks} badugi" if kind == "badugi" else f"{kind.replace('_', '-')} {ranks}"
        return f"{wording.power_words(_as_strength(rules, hole, board))} ({ranks})"
    others = [_as_strength(rules, rival, board) for rival in rivals]
    return wording.power_words(_as_strength(rules, hole, board), others)


def low_words(rules: Rules, hole: Cards, board: Cards = ()) -> str:
    return wording.low_words(best_low(rules, hole, board))


def _as_strength(rules: Rules, hole: Cards, board: Cards) -> int:
    """What the hand is, in the usual order of kinds."""
    if rules.ranking == "short_deck":
        return _sixes_up(hole + board)
    found = power(rules, hole, board)
    return WORST - found if rules.ranking in LOWBALL else found
