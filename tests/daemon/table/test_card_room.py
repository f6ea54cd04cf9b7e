"""A poker table's wishes, shown cards, time bank and changes of rule, over the wire."""

import pytest

from cardscene.night.presets import PRESETS, settings_of
from tests.daemon.table.test_card_night import poker
from tests.sim.habits import finish_round, mover, next_round

NO_LIMIT = {"variant": "holdem_nl", "small_blind": 1, "big_blind": 2}


def test_ten_sit_down_with_ten_names(world):
    (ada,) = poker(world, "Ada", seats=10, **NO_LIMIT)
    assert len({player["name"] for player in ada.players}) == 10
    finish_round([ada])
    assert sum(seat["cash"] for seat in ada.view["seats"]) == 10_000


def test_the_host_changes_the_stakes_from_the_next_hand_and_all_are_told(world):
    ada, bo = people = poker(world, "Ada", "Bo", seats=2, **NO_LIMIT)
    ada.do("configure", settings={"small_blind": 5, "big_blind": 10, "rebuys": True})
    assert "big blind 10" in str(bo.update["events"])
    assert bo.view["stakes"]["big_blind"] == 2
    world.restart(cleanly=False)
    for each in people:
        each.rejoin()
    finish_round(people)
    next_round(people)
    assert (bo.view["stakes"]["big_blind"], bo.settings["rebuys"]) == (10, True)


def test_a_shown_card_is_in_everybodys_view_and_history(world):
    people = poker(world, "Ada", "Bo", seats=2, **NO_LIMIT)
    folder = mover(people)
    (other,) = (each for each in people if each is not folder)
    shown, hidden = folder.view["seats"][folder.seat]["cards"]
    assert folder.refusal("show", cards=[shown])["code"] == "not_now"
    folder.act({"do": "fold"})
    folder.do("show", cards=[shown])
    assert other.view["seats"][folder.seat]["cards"] == [shown, None]
    for format in ("phh", "pokerstars"):
        (hand,) = other.do("ask_history", format=format)["hands"]
        assert (shown in hand, hidden in hand) == (True, False)


def test_the_time_bank_lengthens_a_turn_once(world):
    people = poker(world, "Ada", "Bo", seats=2, turn_seconds=10, bank_seconds=20, **NO_LIMIT)
    slow = mover(people)
    world.run(25)
    slow.act({"do": "call"})
    assert 4 <= slow.players[slow.seat]["bank_s"] <= 6


@pytest.mark.parametrize("preset", PRESETS)
def test_a_client_that_says_only_what_the_tutorial_does_can_sit_down_at_any_preset(world, preset):
    (ada,) = world.seat("poker", "Ada", start=False, **settings_of(preset, {}, shared=True))
    assert world.client("Bo").join(ada.table)["settings"] == ada.settings


def test_the_variant_changes_to_and_from_draw_with_the_stakes_that_the_game_began_with(world):
    ada, _ = people = poker(world, "Ada", "Bo", seats=2, **NO_LIMIT)
    ada.do("configure", settings={"variant": "draw"})
    assert "stakes table" in str(ada.update["events"])
    finish_round(people)
    next_round(people)
    assert (ada.view["variant"], ada.settings["stakes"]) == ("draw", "table")

    cy, _ = poker(world, "Cy", "Di", seats=2, variant="draw")
    refusal = cy.refusal("configure", settings={"variant": "holdem_nl"})
    assert "never in no-limit hold'em. Restart" in refusal["message"]
    cy.do("configure", settings={"variant": "stud7"})
    assert "stakes debt" in str(cy.update["events"])
