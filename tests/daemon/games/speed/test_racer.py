from itertools import pairwise
from random import Random
from statistics import median, pstdev

import pytest

from cardd.games import make_computer
from cardd.games.speed.computer.racer import QUICKEST_MS
from cardproto.games.speed import SPEC, Fill, Play, Settings
from tests.speed_games import at, laid_out, race


def racer(skill, seat=0, seed=0):
    return make_computer("speed", Settings(), seat, skill, "normal", Random(seed))


def choice(player, game, clock_ms=0):
    return player.choose(game.view(0), game.legal(0), clock_ms)


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(SPEC.skills)))
def test_each_level_beats_the_one_below(weaker, stronger):
    views = [race((racer(stronger, 0, n), racer(weaker, 1, -n)), n) for n in range(40)]
    assert sum(view.champion == 0 for view in views) >= 27


@pytest.mark.parametrize(("skill", "low", "high"), [("easy", 3000, 4500), ("expert", 450, 700)])
def test_reactions_are_human_and_vary(skill, low, high):
    game = laid_out("5h, Qc", "9d", "4s, 2h")
    times = [choice(racer(skill, seed=seed), game).at_ms for seed in range(200)]
    assert low < median(times) < high
    assert pstdev(times) > median(times) / 10
    assert min(times) >= QUICKEST_MS


def test_a_move_on_the_other_pile_does_not_restart_the_hand():
    game, player = laid_out("5h, Qc", "9d, Qd", "4s, 8h"), racer("fair")
    first = choice(player, game)
    game.act(1, Play("9d", 1, "8h"), at(100))
    assert choice(player, game, 100) == first


def test_a_covered_pile_costs_a_fresh_reaction():
    game, player = laid_out("5h, 2c", "3d, Qd", "4s, 8h"), racer("expert")
    due_ms = choice(player, game).at_ms
    game.act(1, Play("3d", 0, "4s"), at(due_ms - 1))
    assert choice(player, game, due_ms - 1).at_ms >= due_ms - 1 + QUICKEST_MS


@pytest.mark.parametrize("seed", range(5))
def test_good_starts_the_longer_run(seed):
    made = choice(racer("good", seed=seed), laid_out("3c, 5h, 6h, 7h", "Qd", "4s, Th"))
    assert (made.action.card, made.reason) == ("5h", "It starts a run of 3.")


@pytest.mark.parametrize("seed", range(5))
def test_expert_covers_the_pile_that_the_other_player_needs(seed):
    game = laid_out("5h, Qc", "7d, 8d", "4s, 6h")
    assert choice(racer("expert", seed=seed), game).action == Play("5h", 1, "6h")


@pytest.mark.parametrize("skill", SPEC.skills)
def test_with_no_play_every_level_fills_a_gap(skill):
    assert choice(racer(skill), laid_out(", 9c Qc", "5d", "4s, 2h")).action == Fill("Qc", 0)
