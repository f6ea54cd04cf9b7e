"""`cardd arena`, as a user meets it."""

import json

import pytest

from cardd.cli import main
from tests.bot_files import PATIENT, PLAIN, doing, saved


@pytest.fixture
def arena(capsys):
    def run(*arguments):
        try:
            status = main(["arena", *map(str, arguments)])
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return run


def test_json_lists_the_players_as_given_and_a_seed_repeats_on_any_number_of_cores(arena, tmp_path):
    names = ["bonehead", str(saved(tmp_path, PLAIN)), "Good:Tight"]
    command = ("poker", *names, "--seats", 4, "--rounds", 38, "--seed", 5, "--json", *PATIENT)
    status, printed, progress = arena(*command, "--jobs", 1)
    found = json.loads(printed)
    assert (status, found["rounds"], found["seed"]) == (0, 40, 5)
    assert [list(player) for player in found["players"]] == [["name", "mean", "ci95", "faults"]] * 3
    assert [player["name"] for player in found["players"]] == names
    assert all(player["ci95"] > 0 for player in found["players"])
    first, second, copies = (player["mean"] for player in found["players"])
    assert first + second + 2 * copies == pytest.approx(0)
    assert progress.splitlines()[-1] == "Played 40 of 40 hands"
    assert arena(*command, "--jobs", 2)[1] == printed


def test_the_table_is_ranked_and_names_the_seed(arena):
    status, printed, _ = arena("heaps", "easy", "ingenious", "--rounds", 20, "--seed", 1)
    title, _, heading, first, second = printed.splitlines()
    assert (status, title) == (0, "Heaps: 20 games, 2 seats, seed 1")
    assert "Share of wins  95% interval" in heading
    assert (first.split()[:2], second.split()[:2]) == (["1", "ingenious"], ["2", "easy"])


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("chess good", 2, "chess"),
        ("poker", 2, "PLAYER"),
        ("poker good --rounds 0", 2, "--rounds"),
        ("poker good --rounds many", 2, "--rounds"),
        ("poker good --think-seconds nan", 2, "--think-seconds"),
        ("poker exprt", 1, "expert"),
        ("heaps caller", 1, '"caller"'),
        ("poker good:wild", 1, "tight"),
        ("poker good --seats 11", 1, "2 to 10"),
        ("speed good --seats 3", 1, "seats 2 players"),
        ("poker good fair rule --seats 2", 1, "3 players are named"),
        ("poker good --set ante=0", 1, '"ante"'),
        ("poker rule --set variant=holdem", 1, "only five-card draw"),
        ("poker good missing.py", 1, "missing.py cannot be read"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(arena, line, status, cause):
    found, printed, errors = arena(*line.split())
    assert (found, printed, len(errors.splitlines())) == (status, "", 1)
    assert cause in errors


def test_a_bot_for_another_game_is_refused(arena, tmp_path):
    status, _, errors = arena("heaps", saved(tmp_path, PLAIN), "fair")
    assert status == 1
    assert 'plays "poker", not heaps' in errors


def test_faults_are_counted_for_each_player_in_the_table_and_the_json(arena, tmp_path):
    (tmp_path / "other").mkdir()
    sound, broken = saved(tmp_path, PLAIN), saved(tmp_path / "other", doing("1 / 0"))
    command = ("poker", broken, sound, "raiser", "--rounds", 6, "--seed", 1, *PATIENT)
    _, printed, errors = arena(*command, "--json")
    faults = [player["faults"] for player in json.loads(printed)["players"]]
    assert faults[0] >= 6 and faults[1:] == [0, 0]
    assert f"({faults[0]} times)" in errors
    _, _, heading, *rows = arena(*command)[1].splitlines()
    assert heading.endswith("Faults")
    assert {row.split()[1]: int(row.split()[-1]) for row in rows}[str(broken)] == faults[0]
