"""The trained tables, and the solver that makes them."""

from importlib import resources
from math import comb

import numpy as np
import pytest

from cardd.poker.players import arrays
from cardd.poker.players.draw_expert.base import Base, base
from cardd.poker.players.draw_expert.buckets import grade_of
from cardd.poker.players.draw_expert.odds import odds
from cardd.poker.players.draw_expert.train.solve import Solver
from cardproto.base import Refused
from cardproto.hands import strength


def test_the_tables_fit_in_5_mb():
    tables = (resources.files("cardd.poker.players.draw_expert") / "data").iterdir()
    assert 0 < sum(len(table.read_bytes()) for table in tables) <= 5_000_000


def test_tables_of_another_version_are_refused():
    with pytest.raises(Refused, match="another version"):
        arrays.load("draw_expert", "odds", 1)


def test_the_odds_agree_with_counting():
    table = odds()
    trips = [name.startswith("three_of_a_kind") for name in table.names]
    assert table.dealt[trips].sum() * comb(52, 5) == pytest.approx(54_912)
    four_flush = table.bucket_of(["Ah", "9h", "6h", "3h", "Jc"])
    least_flush = grade_of(strength(["7h", "5h", "4h", "3h", "2h"]))
    assert table.becomes[1, four_flush, least_flush:].sum() == pytest.approx(9 / 47, abs=0.01)


def test_the_base_bets_its_best_hands_bluffs_with_its_worst_and_checks_between():
    # The second to act, after checks all round and two draws of three.
    betting = 1 - base().closing(False, "kk", "k")[0, 3, 3]
    small_pair = grade_of(strength(["2c", "2d", "5h", "7s", "9c"]))
    two_pair = grade_of(strength(["Kc", "Kd", "5h", "5s", "9c"]))
    assert betting[1] > 0.5
    assert betting[small_pair] < 0.1
    assert betting[two_pair] > 0.9


def test_the_solver_finds_that_a_hand_which_always_loses_folds_and_one_which_wins_does_not():
    becomes = np.tile(np.eye(2), (4, 1, 1))
    solver = Solver(False, np.array([0.5, 0.5]), becomes)
    for _ in range(8):
        solver.step()
    folding = Base(solver.tables()).opening(False, "l")[0]
    assert folding[0] > 0.9
    assert folding[1] < 0.1
