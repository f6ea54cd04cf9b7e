"""Finds the hand being played in the solved heads-up strategy, if it is there."""

import numpy as np

from cardd.poker.players.arrays import Floats
from cardd.poker.players.draw_expert.base import base
from cardd.poker.players.draw_expert.buckets import grade_of
from cardd.poker.players.draw_expert.lines import SIZES, lines
from cardd.poker.players.draw_expert.odds import odds
from cardd.poker.players.draw_expert.spots import HandSoFar
from cardproto.cards import Card
from cardproto.games.poker import View
from cardproto.hands import strength

_MOVES = {"f": 0, "k": 1, "c": 1, "s": 2, "m": 3, "l": 4}
#: The solution still serves where each bet, in antes, is within this factor of the default.
_LEEWAY = 1.3


def is_solved(story: HandSoFar) -> bool:
    settings = story.settings
    sizes = (settings.min_bet, settings.medium_bet, settings.max_bet)
    usual = all(
        1 / _LEEWAY <= size / settings.ante / solved <= _LEEWAY
        for size, solved in zip(sizes, SIZES.values(), strict=True)
    )
    # The solution knows nothing of all-ins.
    deep = all(part.cap >= story.level + story.sizes[-1] for part in story.parts.values())
    return len(story.parts) == 2 and usual and deep


def solved_chances(story: HandSoFar, view: View, hero: int, cards: list[Card]) -> Floats | None:
    """By move, or in the draw by cards drawn. None where the solution would never be."""
    first = hero == story.live[0]
    opening, closing = (_line(story, view, hero, street) for street in (0, 1))
    draws = [story.parts[seat].drew for seat in story.live]
    tree = lines(first)
    if not story.street:
        if opening not in tree.rows:
            return None
        chances = base().opening(first, opening)[:, odds().bucket_of(cards)]
        return _by_move(tree.moves[opening], chances)
    if opening not in tree.calls:
        return None
    if draws[0] is None or draws[1] is None:
        chances = base().draw(first, opening)[:, draws[0] or 0, odds().bucket_of(cards)]
        return chances if chances.any() else None
    tree = lines(tree.hero_to_move(opening))
    if closing not in tree.rows:
        return None
    grade = grade_of(strength(cards))
    chances = base().closing(first, opening, closing)[:, draws[0], draws[1], grade]
    return _by_move(tree.moves[closing], chances)


def _line(story: HandSoFar, view: View, hero: int, street: int) -> str:
    line = ""
    for move in view.moves:
        if move.street != street:
            continue
        if move.deed in ("check", "call"):
            line += "k" if move.deed == "check" else "c"
        elif move.deed == "raise" and move.seat == hero:
            line += "l"
        elif move.deed in ("bet", "raise"):
            line += "fksml"[story.size_of(move.amount)]
    return line


def _by_move(moves: str, chances: Floats) -> Floats | None:
    by_move = np.zeros(5)
    by_move[[_MOVES[move] for move in moves]] = chances
    return by_move if by_move.any() else None
