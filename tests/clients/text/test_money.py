"""A listener hears each price before paying it, and all that changes under them."""

import re

import pytest

from cardscene import table
from tests.clients.text.test_sheets import enter, number_of
from tests.sim.habits import finish_round

TOURNAMENT = {"format": "tournament", "buy_in": 10, "currency": "USD", "pace": "instant"}


def join_adas(bo, game, *others, start=False, **settings):
    people = bo.den.world.seat(game, "Ada", *others, start=False, fill=False, **settings)
    if start:
        people[0].ready(now=True)
    enter(bo)
    return people, bo.type("join 1")


def test_a_change_of_settings_is_told_with_its_price_and_takes_back_a_ready_aloud(bo):
    (ada,), _ = join_adas(bo, "poker", **TOURNAMENT)
    bo.type("ready")
    ada.do("configure", settings={"buy_in": 12.5, "turn_seconds": 30})
    assert bo.wait(1) == (
        "Ada changed the settings: buy-in $12.50, turn clock 30 s.\n"
        "You are no longer ready. Type ready to begin.\n"
    )
    assert bo.type("players").endswith("You are not ready. Ada is not ready.\n")
    ada.do("configure", settings={"seats": 4, "buy_in": 25})
    assert "buy-in $25.00, seats 4" in bo.wait(1)


def test_a_restart_tells_what_it_changes(bo):
    (ada,), _ = join_adas(bo, "poker", buy_in=10, currency="USD", turn_seconds=0)
    ada.ready(now=True)
    bo.wait(5)
    ada.act({"do": "fold"}) if ada.legal else bo.type("fold anyway")
    bo.wait(0.1)
    ada.do("restart", settings={"buy_in": 20}, wait=True)
    assert "Ada changed the settings: buy-in $20.00." in bo.wait(1)


def test_a_late_entry_names_its_price_and_only_a_yes_on_the_next_line_pays(bo):
    (ada, _), told = join_adas(bo, "poker", "Cy", start=True, late_levels=2, **TOURNAMENT)
    assert "it costs $10.00 to join. Type yes" in told
    assert "Type enter to enter the tournament late for $10.00." in bo.type("watch 1")
    assert bo.type("enter") == "Enter late for $10.00. Type yes to go ahead, or no.\n"
    assert bo.type("no") == "That was not done.\n"
    bo.type("enter"), bo.type("pot"), bo.type("yes")
    assert ada.tournament["entered"] == 2
    assert "Bo enters the tournament for $10.00." in bo.type("enter") + bo.type("yes")
    assert "waiting to be dealt in" in bo.type("players")


def test_a_top_up_names_the_price_of_the_sum_that_was_typed(bo):
    (ada,), _ = join_adas(
        bo, "poker", buy_in=10, currency="USD", rebuys=True, starting_cash=1000, turn_seconds=0
    )
    ada.ready(now=True)
    bo.wait(5)
    ada.act({"do": "fold"}) if ada.legal else bo.type("fold anyway")
    ada.do("correct", seat=1, stack=100)
    bo.wait(0.1)
    assert "$2.00. Type yes" in bo.type("rebuy 200")
    bo.type("top up")
    assert bo.type("300") == "Add 300 for $3.00. Type yes to go ahead, or no.\n"
    bo.type("back")
    assert bo.update.view.seats[1].cash == 100
    bo.type("rebuy 200"), bo.type("yes")
    assert bo.update.view.seats[1].cash == 300


def test_after_a_restart_an_entrant_is_back_in_their_seat_and_is_not_asked_to_enter(bo):
    (ada,), _ = join_adas(bo, "poker", late_levels=2, **TOURNAMENT)
    ada.ready(now=True)
    bo.wait(1)
    hand = bo.type("hand")
    next(each for each in bo.den.world.room.visitors if each.name == "Bo").peer.close()
    bo.wait(0)
    bo.den.world.restart()
    told = bo.wait(20)
    assert f"You are back in your seat.\n{hand}" in told and "Type enter" not in told


def test_the_last_hand_is_followed_by_the_results_and_no_call_to_be_ready(bo):
    (ada,), _ = join_adas(bo, "poker", late_levels=0, **TOURNAMENT | {"pace": "normal"})
    ada.ready(now=True)
    bo.until(lambda: ada.legal or bo.update.legal)
    assert "discard" in bo.type("help") and "deal 2" not in bo.type("help")
    ada.do("finish")
    told = bo.type("fold anyway") if bo.update.legal else ""
    if ada.legal:
        ada.act({"do": "fold"})
    told += bo.until(lambda: bo.update.phase == "over")
    assert "The results follow" in told and "to go on" not in told


def test_a_payment_offers_its_sum_and_a_doubtful_one_takes_a_no(bo):
    people = bo.den.world.seat("poker", "Ada", "Cy", seats=2, buy_in=20, currency="USD")
    finish_round(people)
    people[0].do("finish")
    enter(bo)
    bo.type("1"), bo.type("open heaps")
    bo.den.world.room.people.deeds.make_owner("Bo")
    assert "done for $0.20, or an empty line to give up." in bo.type(
        number_of(r"\w+ pays", bo.type("tab"))
    )
    assert bo.type("20").endswith("Is that right? Type yes, or no to change nothing.\n")
    assert bo.type("no") == "Nothing was changed.\n"
    bo.type(number_of("Enter another", bo.type("tab")))
    assert "Name two different people." in bo.type("from=Ada to=Ada")
    assert bo.type("Cy").endswith("[money] Sum paid: empty. Whatever was handed over.\n")
    bo.type("20")
    assert "Is that right? Type yes" in bo.type("done")
    assert "Ada has paid Cy $20.00." in bo.type("yes")


@pytest.mark.parametrize("no", ["turn down zed", "turn down {}"])
def test_a_newcomer_is_turned_down_or_let_in_in_plain_words(bo, no):
    enter(bo), bo.type("open hearts")
    world = bo.den.world
    for name, address in ("Zed", "198.51.100.7"), ("Yan", "198.51.100.8"):
        far = world.client("", identity=name, address=address, outside=True, browser=True)
        far.do("be", name=name, new=True)
    assert "Type let in Zed to say yes, or turn down Zed to say no." in bo.wait(1)
    assert "told no" in bo.type(no.format(number_of("Let Zed in", bo.type("people"))))
    assert world.room.people.claims.waiting().keys() == {"Yan"}
    assert "Bo let Yan in." in bo.type("let in yan")


def test_hearts_says_why_it_cannot_start_and_what_a_trick_holds(bo):
    enter(bo), bo.type("open hearts pace=instant passing=off")
    assert bo.type("start now").startswith("Too few are here")
    told = bo.type("start") + bo.until(lambda: bo.update.legal)
    while " point" not in told:
        told = bo.until(lambda: bo.update.legal) + bo.type(bo.update.legal[0].card)
    assert " the trick, with " in told and "Type your move" not in told
    assert not re.search(r"(^|\. )\w+\.", bo.type("players"))  # No name stands alone.


def test_start_now_asks_before_it_buys_in_somebody_who_is_away(bo):
    enter(bo)
    bo.type("open poker format=tournament buy_in=10 currency=USD fill=off")
    ada = bo.den.world.client("Ada")
    ada.join(bo.update.table)
    ada.drop()
    bo.wait(1)
    assert table.awaited(bo.update).endswith("Ada is away, and two must be here to start.")
    bo.den.world.client("Cy").join(bo.update.table)
    bo.wait(1)
    assert "Ada is away, and would be bought in for $10.00. Type yes" in bo.type("start now")
    bo.type("no")
    assert bo.update.tournament.state == "entering"
    bo.type("start now"), bo.type("yes")
    assert bo.update.tournament.state != "entering" and bo.update.tournament.entered == 3
