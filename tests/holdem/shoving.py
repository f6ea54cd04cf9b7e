"""Two short stacks, where the small blind goes all in or folds: an exact best response."""

import numpy as np

from cardd.poker.players.holdem_expert import spots
from cardd.poker.players.holdem_expert.kinds import kinds_on
from cardd.poker.players.holdem_expert.plans import Outlook
from cardd.poker.players.holdem_expert.player import played
from cardd.poker.players.holdem_expert.range_tracker import RangeTracker
from cardproto.games.poker import Move


def given_up(depth):
    """Big blinds per 100 hands that the best reply wins, over both seats."""
    stack, blinds = round(100 * depth), (100, 50)
    posts = tuple(Move(0, seat, "blind", chips) for seat, chips in enumerate(blinds))
    story = spots.told(spots.Prices("holdem_nl", 100), (0, 1), (stack,) * 2, blinds, posts, ())
    first, kinds = RangeTracker.begin(story.start, Outlook()), kinds_on("holdem_nl", ())
    assert first.strategy.moves == [spots.FOLD, stack]
    shoves, calls = (
        kinds.gather(played(each.strategy)[-1]) / kinds.sizes
        for each in (first, first.after(stack))
    )
    pairs = kinds.meeting() * np.outer(kinds.sizes, kinds.sizes)
    pairs /= pairs.sum()
    showdown = pairs * (2 * kinds.equity - 1) * stack
    as_small = np.maximum(-50 * pairs.sum(1), showdown @ calls + 100 * pairs @ (1 - calls)).sum()
    as_big = (
        np.maximum(-100 * pairs @ shoves, showdown @ shoves).sum()
        + 50 * (pairs @ (1 - shoves)).sum()
    )
    return float(as_small + as_big) / 2
