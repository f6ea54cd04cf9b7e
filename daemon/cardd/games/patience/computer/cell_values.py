"""What each open cell is worth to the card in hand, and why, for a grid as a player sees it."""

from cardd.games.patience.computer.outs import FULL_DECK
from cardd.games.patience.computer.prospects import MOST_FEATURES, features, prospects, read
from cardd.games.patience.computer.weights import learned
from cardproto.cards import DECK, Card
from cardproto.games.patience import POINTS, SIDE, Cell, Grid
from cardproto.games.patience.grid import STRAIGHTS, cards_on, hand, lines, put

_BITS = {card: 1 << place for place, card in enumerate(DECK)}


def worths(grid: Grid, card: Card) -> dict[Cell, float]:
    """The final score to expect, by cell.

    The weights were learned with straights down the columns. A person who asks for a hint may
    have laid them along the rows, so the grid is read whichever way round suits it better.
    """
    turned = tuple(zip(*grid, strict=True))
    live = FULL_DECK ^ sum(_BITS[each] for each in cards_on(grid))
    across = live != FULL_DECK and _promise(turned, live) > _promise(grid, live)
    masks, taken = _masks(turned if across else grid)
    bit = _BITS[card]
    found = prospects(masks, taken, live ^ bit, bit, learned(), [0] * MOST_FEATURES)
    cells = ((divmod(cell, SIDE), worth) for worth, cell in found)
    return {(b, a) if across else (a, b): worth for (a, b), worth in cells}


def _promise(grid: Grid, live: int) -> float:
    (masks, taken), found, weights = _masks(grid), [0] * MOST_FEATURES, learned()
    count = features(read(masks, live, 0), taken, found)
    return sum(weights[number] for number in found[:count])


def _masks(grid: Grid) -> tuple[list[int], int]:
    """The cards of each line, and the cells that are taken."""
    cells = enumerate(each for row in grid for each in row)
    masks = [sum(_BITS[each] for each in line if each) for line in lines(grid)]
    return masks, sum(1 << cell for cell, each in cells if each)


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
