"""Nobody who is not there is charged unasked or waited for, and the host can cancel an entry."""

import pytest

from cardd.poker.night.payments import Transfer, after, keeping, payments
from tests.daemon.table.test_ledger import fold_out, sit
from tests.daemon.table.test_rebuys import narrated, scene, short_of_chips
from tests.daemon.table.test_tab import debts, make_owner, pay, play_a_night
from tests.daemon.table.test_tournaments import enter, knock_one_out
from tests.sim import nights
from tests.sim.habits import next_round
from tests.sim.sheets import answer, ask, items_of, said

MONEY = {"buy_in": 20, "currency": "EUR", "levels": [[100, 200]], "late_levels": 0}


def results(ledger):
    nights.check_ledger(ledger)
    return {row["name"]: row["money"] for row in ledger["rows"]}


def finish(host, people):
    host.do("finish")
    fold_out(people)
    return results(host.ledger)


def test_becoming_somebody_else_gives_up_an_entry_that_has_not_begun(world):
    answer(world.client("Dee"), "set_pin", pin="4071")
    ada, bo, slip = enter(world, ["Ada", "Bo", "Slip"], start=False, **MONEY)
    slip.post("be", name="Dee", pin="4071")
    world.run(1)
    assert ada.tournament["entered"] == 2 and not scene(ada).offers["start"].doubt
    ada.ready(now=True)
    assert finish(ada, [ada, bo]).keys() == {"Ada", "Bo"}


def test_only_the_hosts_second_press_buys_in_somebody_who_is_away(world):
    ada, bo, cy = enter(world, "ABC", start=False, seats=2, **MONEY)
    cy.drop()
    next_round([ada, bo])
    world.run(60)
    assert ada.tournament["state"] == "entering"
    for offer in (scene(ada).offers["start"], items_of(ask(ada, "menu"))["start"].offer):
        assert offer.doubt.startswith("C is away. Press again to buy them in for €20")
    world.run(900)
    assert ada.tournament["state"] != "entering" and ada.tournament["entered"] == 2


@pytest.mark.parametrize("how", ["removed", "left", "forgotten", "sat out"])
def test_a_split_does_not_wait_for_somebody_who_cannot_answer(world, how):
    ada, bo, cy = people = enter(world, "ABC", payouts=[50, 30, 20], **MONEY)
    ada.do("propose_split")
    fold_out(people)
    ada.do("split", by="icm")
    bo.do("split", by="icm")
    shown = {each["name"]: each["icm_money"] - 2000 for each in ada.tournament["split"]}
    if how == "removed":
        ada.do("remove", seat=cy.seat)
    elif how == "left":
        cy.do("leave")
    elif how == "forgotten":
        world.room.change_people(lambda: world.room.people.deeds.forget("C"))
    else:
        cy.do("sit_out")
        assert ada.phase == "between"
        cy.drop()
    world.run(1)
    assert results(ada.ledger) == shown and bo.told("with a share for C too")


def test_a_phone_that_has_only_locked_keeps_its_vote_and_the_sums_on_show_add_up(world):
    ada, bo, cy = people = enter(world, "ABC", payouts=[50, 30, 20], **MONEY)
    fold_out(people)
    cy.drop()
    ada.do("split", by="icm")
    bo.do("split", by="chips")
    shares = scene(ada).drawing().deal.shares
    assert sum(round(100 * float(each.money[1:])) for each in shares) == 6000
    bo.do("split", by="icm")
    assert ada.phase == "between"
    world.run(46)
    assert ada.told("C did not answer.")


@pytest.mark.parametrize("when", ["in a hand", "removed", "between", "paused", "restarted", "over"])
def test_a_cancelled_entry_pays_nothing_and_wins_nothing(world, when):
    ada, bo, cy = people = enter(world, "ABC", **MONEY)
    if when == "removed":
        assert "buy-in stays in the prizes" in said(ask(ada, "player", "C"))
        ada.do("remove", seat=cy.seat)
        assert bo.told("C's entry stands")
    elif when == "between":
        fold_out(people)
    elif when == "paused":
        ada.do("pause")
    elif when == "over":
        assert "C" in finish(ada, people)
    assert bo.refusal("cancel_entry", name="C")["code"] == "not_host"
    offers = items_of(ask(ada, "entries"))
    assert offers["cancel:C"].offer.doubt and not offers["cancel:A"].offer.makes
    ada.do("cancel_entry", name="C")
    if when == "restarted":
        world.restart(cleanly=False)
        ada.rejoin()
        bo.rejoin()
    won = results(ada.ledger) if when == "over" else finish(ada, [ada, bo])
    assert won.keys() == {"A", "B"} and sum(ada.tournament["prizes_money"]) == 4000
    assert debts(ada) == [(e["from"], e["to"], e["money"], "EUR") for e in ada.ledger["payments"]]
    assert {rank["name"] for rank in ada.do("ask_club")["all_time"]} == {"A", "B"}
    assert "A cancelled C's entry" in said(ask(bo, "ledger"))


def test_a_cancelled_double_who_was_merged_since_is_an_extra_entry(world):
    ada, bo, _ = people = enter(world, "ABC", **MONEY)
    fold_out(people)
    ada.do("cancel_entry", name="C")
    finish(ada, [ada, bo])
    night = ada.ledger["night"]
    for each in people:
        each.post("leave")
    world.run(0.1)
    world.room.change_people(lambda: world.room.people.deeds.merge("C", "B"))
    told = said(ask(ada, "ledger", night))
    assert "A cancelled an extra entry of B's" in told and "(as " not in told


def test_the_host_is_told_which_setting_stands_in_the_way_of_a_split(world):
    ada, *_ = enter(world, "ABC", **MONEY | {"rebuy_levels": 2})
    assert ada.tournament["no_split"].endswith("set Rebuy levels to 0, in Settings.")
    ada.do("configure", settings={"rebuy_levels": 0})
    assert not ada.tournament.get("no_split")


def test_play_goes_on_without_a_cancelled_entry_which_comes_back_only_by_a_press(world):
    ada, bo, cy = people = enter(world, "ABC", **MONEY | {"late_levels": 2})
    fold_out(people)
    ada.do("cancel_entry", name="C")
    next_round([ada, bo])
    assert ada.phase == "playing" and sum(map(bool, ada.players)) == 2
    cy.join(ada.table, unasked=True)
    assert ada.tournament["entered"] == 2 and cy.seat is None
    cy.join(ada.table)
    assert finish(ada, people).keys() == {"A", "B", "C"}


def test_two_entries_of_one_person_can_be_merged_once_one_is_cancelled(world):
    ada, bo, _ = people = enter(world, ["Ada", "Bo", "Bob"], **MONEY)
    make_owner(world, "Ada")
    fold_out(people)
    assert "under Entries" in ada.refusal("merge_people", name="Bob", into="Bo")["message"]
    ada.do("cancel_entry", name="Bob")
    next_round([ada, bo])
    ada.do("merge_people", name="Bob", into="Bo")
    assert sorted(finish(ada, [ada, bo])) == ["Ada", "Bo"]


def test_the_host_is_told_that_whoever_is_asked_for_is_already_playing(world):
    ada, _ = sit(world, "Ada", "Bo")
    make_owner(world, "Ada")
    world.client("Phone", browser=True).do("be", name="Bo")
    assert "Bo is already playing on another device." in said(ask(ada, "people"))


def test_cancelling_the_only_rival_ends_it_with_nothing_owed(world):
    ada, _ = people = enter(world, "AB", **MONEY)
    fold_out(people)
    ada.do("cancel_entry", name="B")
    world.run(10)
    assert results(ada.ledger) == {"A": 0} and debts(ada) == []


def test_the_last_player_does_not_wait_for_the_rebuy_of_somebody_who_was_removed(world):
    people = enter(world, "AB", rebuy_levels=2, **MONEY)
    loser = knock_one_out(people)
    (winner,) = (each for each in people if each is not loser)
    make_owner(world, winner.name)
    winner.do("take_over")
    winner.do("remove", seat=loser.seat)
    world.run(2)
    assert winner.phase == "over"
    winner.ready()
    assert loser.join(winner.table)["seat"] is not None


def test_a_rebuy_during_the_last_hand_is_in_the_closing_ledger(world):
    people = sit(world, "Ada", "Bo", "Cy", rebuys=True, buy_in=20, currency="EUR")
    host, broke = people[0], people[2]
    fold_out(people)
    host.do("correct", seat=broke.seat, stack=0)
    next_round(people)
    assert host.phase == "playing"
    broke.do("rebuy")
    before = next(row for row in broke.do("ask_ledger")["rows"] if row["name"] == "Cy")
    finish(host, people)
    row = next(row for row in host.ledger["rows"] if row["name"] == "Cy")
    assert (row["bought_in"], row["stack"]) == (before["bought_in"], before["stack"])
    assert row["stack"] == host.settings["starting_cash"]


def test_a_top_up_that_no_deal_will_bring_is_called_off_aloud(world):
    ada, bo = short_of_chips(world)
    bo.do("rebuy", amount=100)
    ada.do("finish")
    assert bo.told("is cancelled, and costs nothing") and not bo.players[bo.seat].get("purchase")


@pytest.mark.parametrize(("known", "typed"), [("Cléo", "cleo"), ("Soren", "SØREN"), ("Zoe", "Zoë")])
def test_a_name_that_differs_only_by_accents_is_asked_about(world, known, typed):
    world.client(known).open("heaps", fill=False)
    newcomer = world.client(typed)
    refusal = newcomer.refusal("be", name=typed, new=True)["message"]
    assert f"already called {known}. If that is you" in refusal
    assert "Come in as" not in said(ask(newcomer, "who"))


def test_a_part_payment_changes_nobody_elses_unless_that_saves_one():
    nets = {"Ada": 2610, "Cléo": 1390, "Bo": -2000, "dan": -2000}
    asked = payments(nets)
    assert asked == (("Bo", "Ada", 2000), ("dan", "Cléo", 1390), ("dan", "Ada", 610))

    def once_bo_has_paid(cents):
        left = nets | {"Ada": 2610 - cents, "Bo": cents - 2000}
        return keeping(after(asked, Transfer("Bo", "Ada", cents)), left)

    assert once_bo_has_paid(1500) == (("Bo", "Ada", 500), *asked[1:])
    assert len(once_bo_has_paid(610)) == 2


def test_the_tab_keeps_its_payments_through_part_payments_a_restart_and_an_undo(world):
    ada, bo, cy, di = (world.client(name) for name in ("Ada", "Bo", "Cy", "Di"))
    for pair, buy_in in (([ada, bo], 2000), ([cy, di], 1300)):
        play_a_night(pair, buy_in=buy_in)
    make_owner(world, "Ada")
    # Payments that the tab did not ask for leave four balances of which no two match.
    (first, second) = debts(ada)
    pay(ada, first[0], second[1], 300)
    asked = debts(ada)
    payer, payee, owed, _ = max(asked, key=lambda debt: debt[2])
    assert len(asked) == 3
    pay(ada, payer, payee, owed - 1)
    world.restart(cleanly=False)
    ada.reconnect()
    assert debts(ada) == [(*e[:2], 1, "EUR") if e[:2] == (payer, payee) else e for e in asked]
    answer(ada, "undo_paid", number=2)
    assert debts(ada) == asked


def test_a_night_left_off_is_marked_and_uncounted_and_still_shows_older_debts(world):
    ada, _ = people = [world.client("Ada"), world.client("Bo")]
    play_a_night(people)

    def counted():
        return debts(ada), ada.do("ask_club")["all_time"], said(ask(ada, "club", "games"))

    before = counted()
    answer(ada, "leave_off", night=play_a_night(people, buy_in=50)["night"])
    assert counted() == before
    assert said(ask(ada, "club", "nights")).count("Left off the tab") == 1
    assert [each["money"] for each in ada.ledger["tab"]["payments"]] == [20]


def test_two_who_were_merged_since_are_told_apart_in_an_old_ledger(world):
    ada, *_ = people = [world.client(name) for name in ("Ada", "Bo", "Cy")]
    night = play_a_night(people)["night"]
    for each in people:
        each.do("leave")
    world.room.change_people(lambda: world.room.people.deeds.merge("Cy", "Bo"))
    assert results(ada.do("ask_ledger", night=night)).keys() == {"Ada", "Bo", "Bo (as Cy)"}


@pytest.mark.parametrize("spare", ["Bo", "Bob"])
@pytest.mark.parametrize("when", ["before the start", "in play"])
def test_removing_a_spare_entry_does_not_bar_the_person_whom_it_is_merged_with(world, when, spare):
    people = enter(world, ["Ada", "Bo", "Bob"], start=when == "in play", **MONEY)
    ada, real, removed = sorted(people, key=lambda each: (each.name == spare, each.name))
    make_owner(world, "Ada")
    if when == "in play":
        fold_out(people)
    ada.do("remove", seat=removed.seat)
    removed.drop()
    if when == "in play":
        ada.do("cancel_entry", name=spare)
        next_round([ada, real])
    ada.do("merge_people", name="Bob", into="Bo")
    if when == "before the start":
        ada.ready(now=True)
    real.drop()
    real.reconnect()
    real.join(ada.table)
    assert real.seat is not None and sorted(finish(ada, [ada, real])) == ["Ada", "Bo"]


def test_a_merge_with_somebody_who_is_not_playing_lifts_no_bar(world):
    world.client("Dee").open("heaps", fill=False)
    ada, _, cy = sit(world, "Ada", "Bo", "Cy")
    ada.do("remove", seat=cy.seat)
    world.room.change_people(lambda: world.room.people.deeds.merge("Cy", "Dee"))
    cy.reconnect()
    assert cy.refusal("join", table=ada.table)["code"] == "removed"


def test_a_merge_is_told_in_one_sentence(world):
    world.client("Dev").open("heaps", fill=False)
    ada, devon = sit(world, "Ada", "Devon")
    world.room.change_people(lambda: world.room.people.deeds.merge("Devon", "Dev"))
    world.run(1)
    after_the_merge = narrated(ada).partition("The room now knows Devon as Dev.")
    assert after_the_merge[1] and "Dev" not in after_the_merge[2]
    assert "Devon has left" not in narrated(ada) and devon.seat is not None


def test_a_restart_takes_no_vote_from_somebody_who_was_here_and_sitting_out(world):
    ada, bo = people = enter(world, "AB", payouts=[70, 30], **MONEY)
    fold_out(people)
    ada.do("split", by="icm")
    bo.do("sit_out")
    world.restart(cleanly=False)
    ada.rejoin()
    world.run(5)
    assert ada.phase == "between"
    bo.rejoin()
    bo.drop()
    world.run(1)
    assert ada.phase == "over"


@pytest.mark.parametrize("when", ["in a hand", "over"])
def test_every_entry_at_another_table_can_be_cancelled(world, when):
    host, *others = people = enter(world, "ABCD", seats=2, **MONEY)
    elsewhere = [each for each in others if each.table != host.table]
    here = [each for each in people if each not in elsewhere]
    if when == "over":
        host.do("finish")
        fold_out(elsewhere), fold_out(here)
    for each in elsewhere:
        host.do("cancel_entry", name=each.name)
    world.run(10)
    won = results(host.ledger) if when == "over" else finish(host, here)
    assert won.keys() == {each.name for each in here} and len(world.room.tables) == 1


def test_somebody_who_entered_again_has_only_their_new_name_in_an_old_ledger(world):
    ada, _, cy = people = enter(world, "ABC", **MONEY | {"late_levels": 2})
    fold_out(people)
    ada.do("cancel_entry", name="C")
    cy.join(ada.table)
    next_round(people)
    finish(ada, people)
    night = ada.ledger["night"]
    ada.ready(), world.run(2), ada.ready()
    cy.do("rename_person", name="C", to="Cy")
    assert results(ada.do("ask_ledger", night=night)).keys() == {"A", "B", "Cy"}
