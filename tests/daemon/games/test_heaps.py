from functools import cache
from itertools import combinations_with_replacement, product
from random import Random

import pytest

from cardd.games import make_computer
from cardd.games.game import Lineup
from cardd.games.heaps.rules import Heaps, winnable
from cardproto.base import Refused
from cardproto.games.heaps import SPEC, Settings, Take, View
from tests.solitaire import at


@cache
def wins(heaps):
    """By brute force, for sorted heaps. With none left, the other player took the last."""
    return not any(heaps) or any(
        not wins(tuple(sorted((*heaps[:heap], left, *heaps[heap + 1 :]))))
        for heap, size in enumerate(heaps)
        for left in range(size)
    )


def laid(*heaps):
    return Heaps.resume(Settings(), View(heaps=heaps, start=(18,) * 4, first=0, turn=0), 0, at())


def taker(skill, seed=0):
    return make_computer("heaps", Settings(), 0, skill, "normal", Random(seed))


def test_3959_of_the_104976_starts_are_lost():
    starts = list(product(range(1, 19), repeat=4))
    lost = [start for start in starts if not wins(tuple(sorted(start)))]
    assert (len(starts), len(lost)) == (104_976, 3959)
    assert lost == [start for start in starts if not winnable(start)]


def test_ingenious_wins_from_every_position_that_brute_force_can():
    player = taker("ingenious")
    for heaps in product(range(19), repeat=4):
        if any(heaps):
            take, left = player.choose(View(heaps=heaps), (), 0).action, list(heaps)
            left[take.heap] -= take.count
            assert take.count > 0 and left[take.heap] >= 0
            assert not (wins(tuple(sorted(heaps))) and wins(tuple(sorted(left)))), heaps


def test_each_skill_finds_more_wins_than_the_one_below():
    won = [h for h in combinations_with_replacement(range(8), 4) if any(h) and wins(h)]

    def found(player):
        takes = ((h, player.choose(View(heaps=h), (), 0).action) for h in won)
        lefts = ((*h[: t.heap], h[t.heap] - t.count, *h[t.heap + 1 :]) for h, t in takes)
        return sum(not wins(tuple(sorted(left))) for left in lefts)

    easy, fair, good, ingenious = (found(taker(skill)) for skill in SPEC.skills)
    assert easy < fair < good < ingenious == len(won)


def test_whoever_takes_the_last_match_loses():
    game = laid(0, 3, 0, 0)
    game.act(0, Take(1, 3), at())
    assert (game.stage, game.view(0).winner, game.result().standings) == ("over", 1, (0, 1))


def test_against_the_computer_the_person_begins_and_can_win():
    for seed in range(300):
        game = Heaps(Settings())
        game.start(Lineup((0, 1), computers=(0,), opener=1), at(seed=seed))
        view = game.view(1)
        assert view.turn == 1 and wins(tuple(sorted(view.heaps))) and min(view.heaps) >= 1


def test_two_people_begin_by_turns():
    game, firsts = Heaps(Settings()), []
    for seed in range(3):
        game.start(Lineup((0, 1), opener=1), at(seed=seed))
        firsts.append(game.view(0).turn)
    assert firsts == [1, 0, 1]


@pytest.mark.parametrize(
    ("seat", "take", "cause"),
    [
        (0, Take(0, 1), "empty"),
        (0, Take(1, 0), "at least one"),
        (0, Take(1, 4), "holds only 3"),
        (1, Take(1, 1), "not your turn"),
    ],
)
def test_a_refused_take_changes_nothing(seat, take, cause):
    game = laid(0, 3, 2, 1)
    saved = game.snapshot()
    with pytest.raises(Refused, match=cause):
        game.act(seat, take, at())
    assert Heaps.restore(Settings(), saved).view(0) == game.view(0)


@pytest.mark.parametrize(
    "view",
    [
        View(),
        View(heaps=(2, 1, 1, 1), start=(1, 1, 1, 1), turn=0),
        View(heaps=(1, 1, 1, 1), start=(1, 1, 1, 1)),
        View(heaps=(1, 1, 1, 1), start=(1, 1, 1, 1), turn=0, winner=1),
    ],
)
def test_a_position_that_no_game_reaches_is_refused(view):
    with pytest.raises(Refused) as refused:
        Heaps.resume(Settings(), view, 0, at())
    assert refused.value.code == "bad_position"
