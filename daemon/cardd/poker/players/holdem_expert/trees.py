"""The ways that one round of betting may go from a spot."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from cardd.poker.players.holdem_expert.menus import menu
from cardd.poker.players.holdem_expert.spots import FOLD, Spot

#: What a move is worth to its maker for its own sake, in chips.
Liking = Callable[[Spot, int], float]
#: A node and one of its moves, by their numbers.
Step = tuple[int, int]


@dataclass(slots=True)
class Node:
    spot: Spot
    moves: list[int]
    #: By seat, the last step before this one.
    steps: dict[int, Step]
    #: How many moves the player has made already.
    depth: int
    #: For each move, the next node. None where the round ends.
    children: list[int | None] = field(default_factory=list)
    #: Whether all who are still in have their say in all that follows.
    whole: bool = True


class Leaf(NamedTuple):
    spot: Spot
    #: By seat: the last step, and the worth of the moves for their own sake.
    steps: dict[int, Step]
    liked: dict[int, float]
    #: How many were made to fold, to keep the tree small.
    shut_out: int


class TooLarge(Exception):
    pass


class Tree:
    """Beside the first to move and whoever has bet, only so many `entrants` may stay in, and none
    of those who are `left_out`. The others check and fold."""

    def __init__(
        self,
        root: Spot,
        made: int | None,
        liking: Liking,
        entrants: int = 1,
        left_out: Collection[int] = (),
        most_moves: int = 10**6,
        moves_at: Callable[[Spot, int | None], list[int]] = menu,
    ) -> None:
        self.root, self.nodes, self.leaves = root, list[Node](), list[Leaf]()
        self._liking, self._moves_at, self._room = liking, moves_at, most_moves
        self._left_out = left_out
        players = frozenset({root.turn, root.turn if root.leader is None else root.leader})
        self._grow(Leaf(root, {}, {}, 0), players, entrants, made)

    def _grow(
        self, at: Leaf, players: frozenset[int], places: int, made: int | None = None
    ) -> tuple[int | None, bool]:
        """The node that follows, and whether it is whole."""
        spot, steps, liked, shut_out = at
        whole = True
        while (
            spot.queue and spot.turn not in players and (not places or spot.turn in self._left_out)
        ):
            whole = False
            if spot.owed > 0:
                shut_out += 1
            spot = spot.after(FOLD if spot.owed else spot.stay)
        if not spot.queue or self._over_for_the_first(spot):
            self.leaves.append(Leaf(spot, steps, liked, shut_out))
            return None, whole and not spot.queue
        seat, number = spot.turn, len(self.nodes)
        parent = steps.get(seat)
        depth = self.nodes[parent[0]].depth + 1 if parent else 0
        self.nodes.append(node := Node(spot, self._moves_at(spot, made), steps, depth))
        self._room -= len(node.moves)
        if self._room < 0:
            raise TooLarge
        for place, move in enumerate(node.moves):
            enters = seat not in players and move > spot.bets[seat]
            bonus = liked.get(seat, 0) + self._liking(spot, move)
            onward = Leaf(
                spot.after(move), steps | {seat: (number, place)}, liked | {seat: bonus}, shut_out
            )
            if enters:
                child, fine = self._grow(onward, players | {seat}, places - 1)
            else:
                child, fine = self._grow(onward, players, places)
            node.children.append(child)
            if not (fine or (move == FOLD and not number)):
                node.whole = False
        return number if whole else None, whole and node.whole

    def _over_for_the_first(self, spot: Spot) -> bool:
        """If the first move is a fold, nothing that follows bears on it."""
        return len(self.nodes) == 1 and self.root.turn not in spot.live
