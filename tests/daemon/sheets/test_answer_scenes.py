"""The scenes of the documented answers, for a client that has asked for scenes."""

import pytest

from tests.sim.habits import finish_round, mover
from tests.sim.sheets import answer, errors_of, fill

CASH = {"variant": "holdem_nl", "small_blind": 5, "big_blind": 10, "stakes": "table"}


@pytest.fixture
def people(world):
    ada, bo = seated = [world.client(name, scenes=True) for name in ("Ada", "Bo")]
    bo.join(ada.open("poker", **CASH, seats=2, fill=False, pace="instant")["table"])
    for each in seated:
        each.ready()
    return seated


def check_down(people):
    while people[0].phase == "playing":
        player = mover(people)
        player.act(next(each for each in player.legal if each["do"] in ("check", "call")))


@pytest.mark.parametrize(
    ("question", "sheet", "about"),
    [
        ({"type": "ask_ledger"}, "ledger", ""),
        ({"type": "ask_club"}, "club", ""),
        ({"type": "ask_hands"}, "hands", ""),
        ({"type": "ask_scores", "game": "patience", "board": "normal"}, "scores", ""),
        ({"type": "ask_review", "number": 1}, "coach", "1"),
    ],
)
def test_the_scene_of_an_answer_is_the_sheet(people, question, sheet, about):
    ada = people[0]
    check_down(people)
    ada.world.solves = True
    scene = answer(ada, **question)["scene"]
    answer(ada, "ask_sheet", sheet=sheet, about=about)
    ada.world.run(1)  # The coach takes a moment.
    assert scene == answer(ada, "ask_sheet", sheet=sheet, about=about)["body"]


def test_so_are_those_of_the_lobby_and_the_statistics(people):
    ada = people[0]
    finish_round(people)
    assert ada.do("browse")["scene"] == answer(ada, "ask_sheet", sheet="lobby")["body"]
    scene = answer(ada, "ask_stats")["scene"]
    sheet = answer(ada, "ask_sheet", sheet="statistics", about=scene["tab"])["body"]
    assert scene["blocks"] == sheet["blocks"]


def test_the_parts_of_an_earlier_hand_add_up_to_the_whole(people):
    ada = people[0]
    check_down(people)
    whole = answer(ada, "ask_hand", number=1)
    parts = [answer(ada, "ask_hand", number=1, skip=skip, most=5) for skip in range(0, 25, 5)]
    assert len(whole["updates"]) > 10 and parts[-1]["updates"] == []
    assert [each for part in parts for each in part["updates"]] == whole["updates"]
    assert [each for part in parts for each in part["scene"]["steps"]] == whole["scene"]["steps"]
    moves = [len(each["view"]["moves"]) for each in whole["updates"]]
    assert all(each["scene"]["moves"] == moves for each in (whole, *parts))


@pytest.mark.parametrize("text", ["20.5", "", "19", "1,001", "10,00"])
def test_a_typed_raise_that_is_unclear_or_out_of_bounds_is_not_made(people, text):
    player = mover(people)
    form = fill(player, "wager", sum=text).body
    assert errors_of(form) == {"sum": "The sum must be a whole number from $20 to $1,000."}
    assert player.view["bet"] == 10


def test_a_typed_raise_is_a_total_and_only_for_the_turn_that_was_seen(people):
    player = mover(people)
    (other,) = {*people} - {player}
    seen = player.seq
    assert fill(player, "wager", draft=True, sum="$1,000").body.submit == "All in $1,000"
    assert answer(other, "fill_in", sheet="wager", values={"sum": "30"})["code"] == "not_now"
    assert fill(player, "wager", sum="30").done == "Raise to $30."
    assert fill(other, "wager", sum="60").done
    late = answer(player, "fill_in", sheet="wager", values={"sum": "200"}, seq=seen)
    assert not late["done"] and player.view["bet"] == 60
