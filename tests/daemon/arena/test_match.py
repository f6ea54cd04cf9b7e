"""Matches played in this process: the scoring, the deals, and bots that go wrong."""

from itertools import groupby

import pytest

from cardd.arena.entrants import Entrant
from cardd.arena.match import Match, ci95
from cardproto.games import GAMES, spec
from tests.bot_files import FIRST_MOVE, TYPED, doing, saved


def played(game, *names, rounds=4, seed=1, think_s=60, **settings):
    entrants = tuple(Entrant.named(game, str(name)) for name in names)
    settings = spec(game).settings.parse({"seats": len(names)} | settings)
    match = Match(game, settings, entrants, rounds, seed, think_s)
    return match.outcome([match.play(job) for job in match.jobs()])


def means(outcome):
    return [standing.mean for standing in outcome.standings]


@pytest.mark.parametrize("game", GAMES)
def test_one_bot_file_plays_every_game(tmp_path, game):
    outcome = played(game, saved(tmp_path, FIRST_MOVE), "fair")
    assert not outcome.faults
    if game == "patience":
        assert 0 < means(outcome)[0] < means(outcome)[1]
    else:
        assert sum(means(outcome)) == pytest.approx(0 if game == "poker" else 1)


@pytest.mark.parametrize("seats", [2, 6])
def test_duplicate_deals_take_all_the_luck_out_of_a_match_of_equals(seats):
    one, _ = played("poker", "rule", "rule", rounds=60, seats=seats).standings
    assert (one.mean, one.ci95) == pytest.approx((0, 0))


def test_a_poker_result_is_in_antes_a_hand(tmp_path):
    outcome = played("poker", saved(tmp_path, FIRST_MOVE), "raiser", ante=7)
    assert means(outcome) == [-1, 1]


def test_the_seed_decides_the_deals_and_a_bots_dice(tmp_path):
    bot = saved(tmp_path, "import random\n" + doing("return random.choice(update['legal'])"))
    once, again, other = (played("poker", bot, "caller", rounds=20, seed=n) for n in (1, 1, 2))
    assert once == again != other


def test_the_interval_is_students():
    assert ci95([1, 3]) == pytest.approx(12.706)
    assert ci95([0, 2] * 5) == pytest.approx(2.262 / 3, rel=1e-3)


def test_the_manuals_typed_bot_remembers_from_hand_to_hand(tmp_path, capfd):
    telling = TYPED.replace("        unclaimed =", "        print(self.calls)\n        unclaimed =")
    assert not played("poker", saved(tmp_path, telling), "caller", rounds=6).faults
    # At each of the two tables it bets once, is called, and never bets again.
    assert [calls for calls, _ in groupby(capfd.readouterr().err.split())] == ["0", "1"] * 2


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ("return update['nothing']", "raised KeyError: 'nothing' at line 3"),
        ("raise SystemExit", "raised SystemExit at line 3"),
        ("return input()", "raised EOFError"),
        ("print('{}')", "returned no action"),
        ("return object()", "an action cannot hold a value of type object"),
        ("return {'do': 'raise', 'by': 7}", 'played {"do":"raise","by":7}, which is illegal'),
        ("return {'do': 'dance\\x1b[2J'}", "which is illegal"),
    ],
)
def test_a_faulty_bot_gets_the_default_action_and_a_message(tmp_path, statement, fault):
    outcome = played("poker", saved(tmp_path, doing(statement)), "raiser")
    assert means(outcome) == [-1, 1]
    assert outcome.faults
    for message in outcome.faults:
        assert fault in message
        assert message.isprintable()
        assert message.endswith("It gets the default action.")


@pytest.mark.parametrize(
    ("statement", "think_s", "fault"),
    [("time.sleep(600)", 0.01, "stalled"), ("os._exit(0)", 60, "ended its own process")],
)
def test_a_bot_that_has_been_stopped_three_times_is_asked_no_more(
    tmp_path, statement, think_s, fault
):
    bot = saved(tmp_path, doing(statement))
    outcome = played("patience", bot, think_s=think_s)
    stops, dropped = outcome.faults.items()
    assert fault in stops[0]
    assert stops[1] == 3
    assert "asked no more" in dropped[0]
    assert outcome.standings[0].faults == 4 * 25


def test_a_bot_that_cannot_be_loaded_again_is_given_up_on_too(tmp_path):
    bot = saved(tmp_path, doing("os.remove(__file__); os._exit(0)"))
    assert list(played("patience", bot).faults.values()) == [1, 2, 97]


def test_a_see_that_never_runs_is_a_fault(tmp_path):
    bot = saved(tmp_path, FIRST_MOVE + "def see(update):\n    yield\n")
    assert ["never runs" in fault for fault in played("heaps", bot, "easy").faults] == [True]


def test_games_that_are_called_off_are_counted(monkeypatch):
    monkeypatch.setattr("cardd.arena.table._LONGEST_GAME_MS", 1)
    outcome = played("speed", "easy", "expert")
    assert (means(outcome), outcome.unfinished) == ([0.5, 0.5], 4)


def test_a_speed_bot_cannot_save_a_game_by_waiting_for_ever(tmp_path):
    outcome = played("speed", saved(tmp_path, doing("return None")), "good")
    assert means(outcome) == [0, 1]
    assert all("waited 5 s with a move to make" in fault for fault in outcome.faults)
