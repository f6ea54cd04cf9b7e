"""What a person types acts on what they had been told, and never on what came after."""

import re

from cardc.text.exchange import LATE_LINE_S
from tests.clients.text.test_sheets import end_the_hand, enter, host_for_ada, number_of
from tests.sim.habits import meekly, play_along

TOO_LATE = "What you typed was meant for an earlier moment."
TAKE_ONE = "take 1 from 1"


def own_turn_at_heaps(bo, settings):
    ada = host_for_ada(bo, f"heaps {settings}")
    play_along(ada, lambda client, legal: legal[-1], think_s=0)
    ada.ready()
    bo.type("ready")
    bo.until(lambda: bo.update.legal)
    bo.be_a_person()
    bo.wait(1)


def test_a_move_that_is_entered_before_its_card_is_told_is_refused(bo):
    bo.play("patience")
    bo.be_a_person()
    told = bo.type_ahead("c3", "c4")
    assert "C3" in told and TOO_LATE in told
    assert TOO_LATE not in bo.type("c4")


def test_a_move_that_is_entered_as_the_turn_arrives_is_refused_and_the_turn_is_told_again(bo):
    own_turn_at_heaps(bo, "turn_seconds=0")
    assert "You take" in bo.type("take 1 from 2")
    assert bo.update.legal
    told = bo.type(TAKE_ONE)
    assert told.startswith(f"{TOO_LATE} That turn has passed.\n")
    assert told.endswith("Your turn.\n")
    bo.wait(1)
    assert "You take" in bo.type(TAKE_ONE)


def test_a_line_that_was_being_typed_as_the_time_ran_out_is_not_the_next_move(bo):
    own_turn_at_heaps(bo, "turn_seconds=10")
    seq = bo.update.seq
    assert "You ran out of time." in bo.until(lambda: bo.update.seq > seq)
    bo.wait(LATE_LINE_S - 1)
    assert bo.update.legal and TOO_LATE in bo.type("take 1 from 2")
    bo.wait(1)
    assert "You take" in bo.type("take 1 from 2")


def test_a_number_that_is_entered_twice_does_not_choose_from_the_next_list(bo):
    bo.play("heaps")
    bo.be_a_person()
    leave = number_of("Leave the table", bo.type("menu"))
    bo.wait(1)
    assert "You typed 1 before that was read out" in bo.type_ahead(leave, "1")
    bo.wait(1)
    told = bo.type_ahead("2", "2")
    assert "Type 2 once more" in told and "before that was read out" in told
    bo.wait(1)
    assert "You have left the table." in bo.type("2")


def test_an_offer_about_a_seat_that_has_changed_hands_is_refused(bo):
    ada = host_for_ada(bo)
    players = bo.type(number_of("Players", bo.type("menu")))
    remove = number_of("Remove", bo.type(number_of("2. Ada", players)))
    ada.do("leave")
    bo.den.world.client("Cy").join(bo.update.table)
    bo.wait(1)
    bo.type(remove)
    assert bo.type(remove).startswith(TOO_LATE)
    assert bo.update.players[1].name == "Cy"


def test_a_form_that_has_gone_stale_says_so_and_does_nothing(bo):
    ada = host_for_ada(bo)
    play_along(ada, meekly, ready=())
    bo.type("start now")
    end_the_hand(bo)
    bo.type("ready")
    bo.type(number_of("Restart", bo.type("menu")))
    ada.ready()
    bo.wait(1)
    bo.type("done")
    assert "The table moved on" in bo.type("done")
    assert bo.update.view.hand == 2


def test_a_table_keeps_its_number_when_another_closes(bo):
    world = bo.den.world
    (ada,), (cy,) = (world.seat("heaps", name, start=False, fill=False) for name in ("Ada", "Cy"))
    told = enter(bo)
    gone, kept = (re.search(rf"Table (\d): Heaps \({name}", told)[1] for name in ("Ada", "Cy"))
    ada.do("leave")
    bo.wait(2)
    assert "has closed" in bo.type(f"join {gone}")
    bo.type(f"join {kept}")
    assert bo.update.table == cy.table
