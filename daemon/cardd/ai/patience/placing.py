"""What each open cell is worth to the card in hand, and why, for a grid as a player sees it."""

from cardd.ai.patience.outs import FULL_DECK
from cardd.ai.patience.prospects import MOST_FEATURES, prospects
from cardd.ai.patience.weights import learned
from cardproto.cards import DECK, Card
from cardproto.games.patience import POINTS, SIDE, Cell, Grid
from cardproto.games.patience.grid import STRAIGHTS, cards_on, hand, lines, put

_BITS = {card: 1 << place for place, card in enumerate(DECK)}


def worths(grid: Grid, card: Card) -> dict[Cell, float]:
    """The final score to expect, by cell.

    The weights were learned with straights down the columns. A person who asks for a hint may
    have laid them along the rows, so the grid is read whichever way round suits it better.
    """
    down = _worths(grid, card)
    across = {
        (r, c): worth for (c, r), worth in _worths(tuple(zip(*grid, strict=True)), card).items()
    }
    return max(down, across, key=lambda way: max(way.values()))


def _worths(grid: Grid, card: Card) -> dict[Cell, float]:
    masks = [sum(_BITS[each] for each in line if each) for line in lines(grid)]
    taken = sum(1 << n for n, each in enumerate(each for row in grid for each in row) if each)
    live = FULL_DECK ^ sum(masks[:SIDE]) ^ _BITS[card]
    found = prospects(masks, taken, live, _BITS[card], learned(), [0] * MOST_FEATURES)
    return {divmod(cell, SIDE): worth for worth, cell in found}


def reason(grid: Grid, card: Card, cell: Cell, worth: float) -> str:
    if not cards_on(grid):
        return "The middle leaves the most cells open."
    before, after = lines(grid), lines(put(grid, cell, card))
    uses = [
        f"{use} in its {way}"
        for way, line in (("row", cell[0]), ("column", SIDE + cell[1]))
        if (use := _use(before[line], after[line]))
    ]
    outlook = f" The grid is heading for about {worth:.0f}." if None in sum(after, ()) else ""
    return f"It {' and '.join(uses) or 'does the least harm there'}.{outlook}"


def _use(before: tuple[Card | None, ...], after: tuple[Card | None, ...]) -> str:
    made, cards = hand(after), [card for card in after if card]
    if made != hand(before):
        counted = made in ("two_pair", "three_of_a_kind", "four_of_a_kind")
        return f"makes {'' if counted else 'a '}{made.replace('_', ' ')}"
    if POINTS[made] or len(cards) in (1, SIDE):
        return ""
    if any(run.issuperset(card[0] for card in cards) for run in STRAIGHTS):
        return "builds toward a straight"
    return "builds toward a flush" if len({card[1] for card in cards}) == 1 else ""
