"""One round of betting between two players, at the default settings.

A line spells the moves so far: `k` checks, `c` calls, `f` folds, and `s`, `m` and `l` bet or raise
the small, medium and large amount. The player whose strategy is wanted is the hero, and the other
is the rival. A thrifty hero raises only by the large amount, which costs next to nothing and makes
the whole game a fifth of the size. The rival may do anything.
"""

from functools import cache
from typing import Final

#: In antes.
SIZES: Final = {"s": 1.0, "m": 2.5, "l": 5.0}
MAX_RAISES: Final = 3


class Lines:
    def __init__(self, hero_first: bool, thrifty: bool) -> None:
        self.hero_first = hero_first
        #: The moves open after each line, parents before children.
        self.moves: dict[str, str] = {}
        self.folds: list[str] = []
        #: The lines after which both players are still in.
        self.calls: list[str] = []
        self._grow("", thrifty)
        #: Where each of the hero's decisions lies, when all their moves are laid end to end.
        self.rows: dict[str, slice] = {}
        row = 0
        for line, moves in self.moves.items():
            if self.hero_to_move(line):
                self.rows[line] = slice(row, row := row + len(moves))

    def _grow(self, line: str, thrifty: bool) -> None:
        if line.endswith("f"):
            self.folds.append(line)
        elif line.endswith(("c", "kk")):
            self.calls.append(line)
        else:
            bets = len(line.lstrip("k"))
            if bets == 0:
                moves = "ksml"
            elif bets > MAX_RAISES:
                moves = "fc"
            else:
                moves = "fcl" if thrifty and self.hero_to_move(line) else "fcsml"
            self.moves[line] = moves
            for move in moves:
                self._grow(line + move, thrifty)

    def hero_to_move(self, line: str) -> bool:
        return (len(line) % 2 == 0) == self.hero_first

    def leaving(self, hero_opens: bool) -> list[str]:
        """The calls that leave one player to open the next round: the one who did not end this."""
        return [line for line in self.calls if self.hero_to_move(line) == hero_opens]


@cache
def lines(hero_first: bool, thrifty: bool = True) -> Lines:
    return Lines(hero_first, thrifty)


def matched(line: str) -> float:
    """The antes that both players have put in, in a round that has ended with this line."""
    bets = [SIZES[move] for move in line if move in SIZES]
    return sum(bets[:-1] if line.endswith("f") else bets)
