"""A hand that is still in play, as players speak of it: "top pair with a gutshot (4 outs)"."""

from collections import Counter
from typing import Final

from cardproto.cards import RANK_NAMES, RANK_OF
from cardproto.hands import judging
from cardproto.hands.drawing import usual_discard
from cardproto.hands.judging import Cards
from cardproto.hands.outs import Draw
from cardproto.hands.variants import Rules

_SUITED: Final = ("rainbow", "single-suited", "double-suited")
#: The hands that are named for one rank, and how many cards of it they have.
_OF_ONE_RANK: Final = {"runt": 1, "pair": 2, "three_of_a_kind": 3, "four_of_a_kind": 4}
_BOARDS: Final = "holding only the board's"


def holding(rules: Rules, hole: Cards, board: Cards, draws_left: int, draw: Draw | None) -> str:
    if rules.board_size and not board:
        return _starting_hand(rules, hole)
    if rules.ranking in judging.LOWBALL and draws_left:
        thrown = usual_discard(rules, hole, draws_left)
        shown = judging.arranged(rules, hole, before_draw=True)
        if thrown and (kept := "-".join(card[0] for card in shown[::-1] if card not in thrown)):
            return f"a draw to {kept}"
    made = _made_hand(rules, hole, board, draws_left)
    link = "with"
    if low := judging.low_words(rules, hole, board):
        low = f"{'an' if low[0] == '8' else 'a'} {low}"
        made, link = (low, "with") if made.startswith(_BOARDS) else (f"{made} with {low}", "and")
    if draw is None:
        return made
    drawing = f"{draw.name} ({draw.outs} {'out' if draw.outs == 1 else 'outs'})"
    if draw.is_all:
        return drawing
    return f"{made} {link} {drawing}"


def _starting_hand(rules: Rules, hole: Cards) -> str:
    cards = sorted(hole, key=RANK_OF.__getitem__, reverse=True)
    suits = sum(count > 1 for count in Counter(card[1] for card in hole).values())
    if rules.omaha:
        return f"{'-'.join(card[0] for card in cards)} {_SUITED[suits]}"
    high, low = (RANK_NAMES[RANK_OF[card]] for card in cards)
    if high == low:
        return judging.words(rules, hole)
    return f"{high}-{low} suited" if suits else f"{high}-{low}"


def _made_hand(rules: Rules, hole: Cards, board: Cards, draws_left: int) -> str:
    words = judging.words(rules, hole, board, before_draw=draws_left > 0)
    if not rules.board_size:
        return words
    label, shown = judging.label(rules, hole, board), [RANK_OF[card] for card in board]
    best = [RANK_OF[card] for card in judging.best(rules, hole, board)]
    rank = best[0]
    if label == "three_of_a_kind" and shown.count(rank) == 1:
        return f"a set of {words.removeprefix('three ')}"
    has_both_pairs = label == "two_pair" and all(shown.count(each) == 2 for each in best[:4])
    if has_both_pairs or shown.count(rank) == _OF_ONE_RANK.get(label):
        return f"{_BOARDS} {words}"
    if label != "pair":
        return words
    if rank > max(shown):
        return f"an over{words}"
    return f"top {words}" if rank == max(shown) else words
