"""Menus, reports and forms in the terminal, and the commands that are short ways to them."""

import re

import pytest

from cardc.launch import Launch
from cardproto.sheets import Item, ItemGroup, Menu, Report, Text
from cardscene.sheet_parts import opens
from cardscene.sheets import menus
from tests.sim.habits import meekly, play_along

CASH = "cash seats=3 pace=instant turn_seconds=0"


def number_of(label, told):
    return re.search(rf"^\[(\d+)\] {label}", told, re.MULTILINE)[1]


def enter(bo):
    return bo.type("join 127.0.0.1")


def host_for_ada(bo, wish=CASH):
    enter(bo)
    bo.type(f"open {wish}")
    ada = bo.den.world.client("Ada")
    ada.join(bo.update.table)
    bo.wait(1)
    return ada


def end_the_hand(bo):
    while bo.update.phase == "playing":
        bo.type("fold anyway") if bo.update.legal else bo.wait(0.5)


def test_a_number_takes_an_offer_and_a_closed_one_keeps_its_number(bo):
    bo.play("heaps")
    before = bo.type("menu")
    resume = number_of("Resume, not available", before)
    assert bo.type(resume) == "Resume, not available.\n"
    assert "Give its number, from 1 to" in bo.type("99")
    bo.type(number_of("Pause", before))
    assert bo.update.phase == "paused"
    assert number_of(r"Resume\.", bo.type("menu")) == resume


def test_a_new_report_is_asked_for_by_its_name_with_no_code_in_the_terminal(bo, monkeypatch):
    item = Item(opens("weather", "The weather report"))
    menu = Menu(title="Menu", groups=(ItemGroup("", (item,)),))
    monkeypatch.setattr(menus, "table_menu", lambda scene: menu)
    report = Report(title="Weather", blocks=(Text("Fine"),))
    monkeypatch.setitem(bo.den.world.room._sheets._makers, "weather", lambda asked: report)
    bo.play("heaps")
    for name in ("weather", "The weather report"):
        assert bo.type(name) == "Weather.\nFine.\n"
    assert bo.type("climate").startswith('I do not know "climate".')


def test_a_tab_is_reached_by_number_or_name_and_back_returns_to_the_menu(bo):
    bo.play("cash")
    menu = bo.type("menu")
    statistics = bo.type(number_of("Statistics", menu))
    betting = bo.type(number_of("Betting", statistics))
    assert betting.startswith("Statistics.\nBetting.\nBo")
    assert menu.startswith(bo.type("back"))
    assert bo.type("stats bet") == betting
    assert "It has chips, style, betting" in bo.type("stats weather")


def test_a_number_is_a_move_again_once_the_list_is_closed(bo):
    bo.play("speed")
    bo.type("menu")
    bo.type("hand")
    bo.type("1")
    assert bo.update.phase == "playing"


def test_an_earlier_hand_is_gone_through_by_its_number_in_the_list(bo):
    bo.play("cash seats=2")
    end_the_hand(bo)
    assert "[1] Hand 1: " in bo.type("hands")
    assert bo.type("1") == bo.type("recall 1") != ""


def test_a_script_waits_for_the_coach_to_finish(bo):
    bo.play("cash seats=2")
    end_the_hand(bo)
    told = bo.type_ahead("review", "say thanks") + bo.wait(30)
    assert told.index("The coach on hand 1.") < told.index("says: thanks")
    assert told.count("The coach on hand 1.") == 1


def test_the_tournaments_clock_is_told_once_and_does_not_tick(bo):
    bo.play("tournament skill=fair")
    assert "to go. Blinds" in bo.type("clock")
    assert "to go" not in bo.wait(3)


def test_a_script_sets_up_and_starts_the_tournament_that_it_has_just_opened(bo):
    enter(bo)
    told = bo.type_ahead("open tournament entrants=3", "set hours=1", "start") + bo.wait(5)
    assert "Saved." in told and "Level 1." in told
    assert bo.update.settings.hours == 1


def test_a_script_goes_on_after_it_has_made_a_cash_table_a_tournament(bo):
    enter(bo)
    told = bo.type_ahead("open cash", "set format=tournament", "say still here") + bo.wait(5)
    assert "says: still here" in told


def test_a_form_is_answered_field_by_field_or_by_key_and_changes_nothing_until_done(bo):
    host_for_ada(bo)
    assert "[format] Format: cash." in bo.type("set")
    assert bo.type("").startswith("[variant] ")
    assert "[variant]" not in bo.type("pot-limit Omaha")
    assert "[big_blind] Big blind: lots. Big blind must be a whole" in bo.type("big_blind=lots")
    assert bo.type("40").startswith("Big blind: 40.\n")
    bo.type("seats=99")
    assert "must be" not in bo.type("")
    assert "[big_blind] Big blind: 40." in bo.type("fields")
    assert bo.update.settings.big_blind != 40
    assert bo.type("done").endswith("Saved.\n")
    settings = bo.update.settings
    assert (settings.variant, settings.big_blind, settings.seats) == ("omaha_pl", 40, 3)


def test_a_form_that_is_left_changes_nothing(bo):
    host_for_ada(bo)
    before = bo.update.settings
    bo.type("settings")
    bo.type("seats=5")
    assert bo.type("back") == "Nothing was changed.\n"
    assert bo.update.settings == before and "At the table" in bo.type("players")


def test_set_and_restart_carry_their_answers_and_ask_nothing(bo):
    bo.play("cash seats=2")
    assert bo.type("set big-blind=1.50").startswith('Big blind: "1.50" is not a whole number')
    assert bo.type("set fill=maybe").startswith("fill must be")
    assert "can be changed only" in bo.type("set seats=4")
    end_the_hand(bo)
    assert "A new game has begun." in bo.type("restart seats=4 fill=on")
    assert bo.update.settings.seats == 4


def test_chips_are_added_and_corrected_from_text_that_the_room_reads(bo):
    ada = host_for_ada(bo)
    play_along(ada, meekly, ready=())
    bo.type("start now")
    end_the_hand(bo)
    assert "must be a whole number" in bo.type("correct ada 1,5")
    assert "corrected" in bo.type("correct ada 1,500") + bo.type("correct 1 $100")
    assert "You added $50." in bo.type("rebuy 50")
    assert "Type the chips to add" in bo.type("top up")
    assert "You added $1." in bo.type("1")
    assert [seat.cash for seat in bo.update.view.seats[:2]] == [151, 1500]


def test_the_host_removes_a_player_and_gives_a_seat_away_by_name(bo):
    ada = host_for_ada(bo)
    cy, wes = (bo.den.world.client(name) for name in ("Cy", "Wes"))
    cy.join(bo.update.table)
    wes.join(bo.update.table, watch=True)
    bo.type("start now")
    assert "Only for somebody who is away." in bo.type("give ada")
    assert "cannot remove yourself" in bo.type("remove bo")
    ada.drop()
    bo.wait(1)
    bo.type("give ada wes")
    assert bo.update.players[1].name == "Wes"
    assert "Cy was removed." in bo.type("remove cy")


def test_a_guests_start_says_that_it_seats_no_computers(bo):
    bo.den.world.seat("poker", "Ada", start=False, fill=False, seats=4)
    enter(bo)
    bo.type("join 1")
    assert bo.type("start").startswith("Only the host can seat computers")
    assert [each and each.ready for each in bo.update.players] == [False, True, None, None]
    for line in ("start", "start now", "set ante=5", "restart", "remove Ada", "finish", "pause"):
        assert bo.type(line) == "Only the host of the table can do that.\n", line


@pytest.mark.parametrize(
    ("wish", "line", "why"),
    [
        ("cash", "ready", "This hand is not over yet."),
        ("cash", "start", "The game has begun already."),
        ("cash", "resume", "The game is not paused."),
        ("cash", "sit in", "You are not sitting out."),
        ("draw", "rebuy", "only when you are out of chips"),
        ("tournament rebuy_levels=2", "rebuy 50", "A tournament has no top-ups."),
        ("cash", "prizes", "not part of a tournament"),
        ("heaps", "open spades", "by typing another game"),
        ("draw", "rebuy 50", "This table has no rebuys"),
        ("cash", "split icm", "final table"),
        ("cash", "clock", "not part of a tournament"),
        ("cash advice=off", "hint", "Advice is off at this table."),
        ("heaps", "sit out", "That is not part of Heaps."),
        ("heaps", "ledger", "only for a table of poker"),
        ("heaps", "tables", "does not work here"),
    ],
)
def test_a_command_that_is_not_on_offer_says_why(bo, wish, line, why):
    bo.play(wish)
    seq = bo.update.seq
    assert why in bo.type(line)
    assert bo.update.seq == seq


def test_a_watcher_is_told_how_to_sit_down_or_leave(bo):
    bo.den.world.seat("heaps", "Ada", start=False, fill=False)
    enter(bo)
    assert "Or type watch 1." in bo.type("menu")
    assert "Type sit down to play, or leave" in bo.type("watch 1")
    assert bo.type("ready") == "You are only watching.\n"
    assert bo.type("sit down") == "You have a seat. Type ready to go on.\n"
    assert bo.update.seat == 1


def test_a_watcher_of_a_locked_table_is_let_back_in_after_a_drop(bo):
    ada = bo.den.world.client("Ada")
    ada.do("open", game="heaps", settings={"fill": False}, password="back")
    enter(bo)
    assert "needs a password" in bo.type("watch 1")
    bo.type("back")
    bo.den.cables[-1].close()
    assert "connection was lost" in bo.wait(5)
    assert bo.update.watchers == ("Bo",)


def test_a_past_night_is_opened_from_the_club_by_its_number_or_its_id(bo):
    ada = host_for_ada(bo)
    play_along(ada, meekly, ready=())
    bo.type("set buy-in=20€")
    bo.type("start now"), bo.type("yes")
    end_the_hand(bo)
    bo.type("finish")
    bo.type("leave")
    night = ada.ledger["night"]
    assert night not in bo.type("club past")
    ledger = bo.type("1")
    assert "Bo pays Ada €0." in ledger and bo.type(f"night {night}") == ledger


def test_leaving_in_mid_game_asks_first_and_the_game_can_be_kept(bo):
    bo.play("heaps")
    table = bo.update.table
    assert "Keep my seat" in bo.type("leave") and bo.update.table == table
    bo.type("1")
    bo.type("continue")
    assert bo.update.table == table


def test_a_field_can_be_named_by_its_label(bo):
    host_for_ada(bo)
    bo.type("settings")
    assert bo.type("Big blind = 20").startswith("Big blind: 20.")


def test_somebody_who_gives_no_name_stays_who_the_room_knows(bo):
    enter(bo)
    for line in ("open heaps", "leave", "leave"):
        bo.type(line)
    bo.hall._launch = Launch()
    enter(bo)
    assert bo.hall.visit.link.welcome.name == "Bo"


def test_a_solo_tournament_begins_with_no_word_of_a_line_that_nobody_typed(bo):
    assert "earlier moment" not in bo.play("tournament")


def test_progress_drills_and_the_chart_each_have_a_command(bo):
    enter(bo)
    assert "There is no hand of poker to go by yet." in bo.type("progress")
    assert "no mistake of yours to practise" in bo.type("drills")
    bo.den.world.solves = True
    assert "Call with 22+" in bo.type("chart big blind 2 players 4") + bo.wait(1)
    assert "A chart is for 2 to 400 big blinds." in bo.type("chart 1000")


def test_a_typed_name_is_picked_and_an_unknown_word_asks_again(bo):
    bo.den.world.client("Cy", browser=True).open("poker", fill=False)
    bo.hall._launch = Launch()
    assert "Pick your name." in enter(bo)
    assert '"Zed" is not on the list.' in bo.type("Zed")
    assert "Are you Cy?" in bo.type("cy")


def test_a_regular_with_no_pin_asks_the_host_and_is_not_seated_under_a_login_name(bo):
    ada, cy = (bo.den.world.client(name, browser=True) for name in ("Ada", "Cy"))
    cy.join(ada.open("poker", fill=False)["table"])
    cy.drop()
    bo.hall._launch = Launch()
    assert "an empty line to ask the host" in bo.type(number_of("Cy", enter(bo)))
    bo.type("back")
    told = bo.type("join 1")
    assert "Who are you?" in told and bo.update is None
    bo.type(number_of("Cy", told))
    bo.type("")
    assert ada.update["claims"] == ["Cy"]
