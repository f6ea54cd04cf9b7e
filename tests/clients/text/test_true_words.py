"""What the terminal says holds in the state in which it says it."""

import re

import pytest
from msgspec.structs import replace

from cardc.launch import Launch
from cardc.text import commands
from cardc.text.hall import _ways_in
from cardproto.base import Refused
from cardproto.events import Joined
from cardproto.games.poker import Broke
from cardproto.kit import Scored
from cardproto.notation import CHIPS, PLAY_DOLLARS, in_currency
from cardproto.notices import Invitation
from cardscene.invitations import WARNING
from tests.clients.text.test_money import TOURNAMENT, join_adas
from tests.clients.text.test_sheets import enter, number_of

CASH = {"buy_in": 5, "currency": "EUR", "rebuys": True, "starting_cash": 1000, "turn_seconds": 0}


@pytest.fixture
def short_in_mid_hand(bo):
    (ada,), _ = join_adas(bo, "poker", variant="holdem_nl", pace="instant", **CASH)
    ada.ready(now=True)
    bo.wait(1)
    ada.act({"do": "fold"}) if ada.legal else bo.type("fold anyway")
    ada.do("correct", seat=1, stack=500)
    ada.ready()
    bo.type("ready")
    bo.until(lambda: bo.update.phase == "playing")
    return ada


def test_a_bare_rebuy_tells_how_to_top_up(bo, short_in_mid_hand):
    assert bo.type("rebuy").startswith("To top up, add the sum, as in rebuy 510. A whole number")
    assert "top up [AMOUNT]" in bo.type("help")


def test_a_top_up_is_in_chips_wants_a_yes_and_says_what_it_replaces(bo, short_in_mid_hand):
    assert "It counts chips, not money." in bo.type("rebuy €2")
    bo.type("top up 2"), bo.type("yes")
    bo.type("top up")
    assert "A form is open." in bo.type("menu")
    assert bo.type("400") == "Add up to 400 for at most €2.00. Type yes to go ahead, or no.\n"
    assert "Bo adds 400 at the next deal, in place of 2." in bo.type("yes")


def test_money_is_taken_for_chips_only_where_they_are_written_as_money():
    assert PLAY_DOLLARS.read("$2") == CHIPS.read("2") == 2 and in_currency("EUR").read("€2") == 200
    for typed in "€2", "2 euros", "2 EUR":
        with pytest.raises(Refused, match="Give a number of chips"):
            CHIPS.read(typed)


def test_a_value_may_have_spaces_wherever_settings_are_typed(bo):
    assert commands.pairs("buy_in=5 € payouts=70, 30") == {"buy_in": "5 €", "payouts": "70, 30"}
    enter(bo)
    bo.type("open cash buy_in=5 € seats=3")
    assert (bo.update.settings.buy_in, bo.update.settings.currency) == (5, "EUR")
    bo.type("set")
    assert "Buy-in: 7.\nCurrency: GBP." in bo.type("buy_in=7 £")


def test_only_a_link_by_plain_http_has_the_warning():
    far, near = "https://cards.example/#a", "http://192.168.1.5/#a"
    assert WARNING not in _ways_in(Invitation(far))
    assert WARNING in _ways_in(Invitation(near))
    first, second, warning = _ways_in(Invitation(far, others=(near,)))
    assert far in first and near in second and warning == WARNING


def test_spades_tells_the_partners_the_cards_at_the_deal_and_no_counters(bo):
    told = bo.play("spades")
    assert told.count(bo.type("hand")) == 1
    assert "a free seat" not in told.rpartition("Partners: ")[2]
    assert "ounters" not in bo.type("pot")


def test_a_regular_on_a_new_computer_does_not_play_under_a_numbered_name(bo):
    ada, regular = (bo.den.world.client(name, browser=True) for name in ("Ada", "Bo"))
    regular.join(ada.open("poker", fill=False)["table"])
    enter(bo)
    for line in "join 1", "open cash", "menu":
        told = bo.type(line)
        assert "The name Bo is in use here" in told and "Who are you?" in told and not bo.update
    bo.type(number_of("I'm new", told)), bo.type("name=Bob"), bo.type("done")
    bo.type("join 1")
    assert bo.update and bo.update.players[bo.update.seat].name == "Bob"


def test_a_login_name_is_owned_up_to_and_can_be_changed(bo):
    bo.hall._launch = Launch()
    assert "after your login. For another name, start cardc with --name." in enter(bo)
    assert "once you sit down. For another, choose I am somebody else." in bo.type("people")


def test_a_finished_tournament_offers_to_play_again_and_keeps_no_seat(bo):
    enter(bo)
    bo.type("open tournament pace=instant")
    ada = bo.den.world.client("Ada")
    ada.join(bo.update.table)
    assert "The tournament has not begun." in bo.type("menu")
    bo.type("start now"), bo.wait(1), bo.type("finish")
    ada.act({"do": "fold"}) if ada.legal else bo.type("fold anyway")
    bo.until(lambda: bo.update.phase == "over")
    told = bo.type("menu")
    assert "End the tournament first" not in told
    bo.type(number_of("Play again", told))
    assert bo.update.phase == "waiting"


def test_a_game_that_is_over_keeps_no_seat(bo):
    (ada,), _ = join_adas(bo, "spades", pace="instant")
    bo.type("ready"), ada.ready(fill=True), bo.wait(1), ada.do("finish")
    told = bo.type("leave") + bo.type("menu")
    assert "seat is kept" not in told and "Back to your seat" not in told


def test_results_are_not_read_again_at_the_next_game(bo):
    (ada,), _ = join_adas(bo, "poker", **TOURNAMENT)
    ada.ready(now=True), bo.wait(1), ada.do("finish")
    ada.act({"do": "fold"}) if ada.legal else bo.type("fold anyway")
    bo.until(lambda: bo.update.phase == "over")
    ada.do("move_on", game="spades")
    told = bo.wait(1)
    assert bo.update.game == "spades" and "$" not in told


def test_somebody_who_was_removed_is_told_so_and_not_that_the_table_is_full(bo):
    (ada,), _ = join_adas(bo, "poker")
    ada.do("remove", seat=bo.update.seat)
    bo.wait(1), bo.type("tables")
    for line in "join 1", "watch 1":
        assert bo.type(line) == "The host has removed you from that table.\n"


def test_somebody_who_goes_broke_with_chips_on_order_is_told_of_them(bo, short_in_mid_hand):
    bo.type("rebuy 500"), bo.type("yes")
    told = bo.hall._stay.seat.words.tell(Broke(bo.update.seat), bo.update)
    assert told == "You are out of chips. You get 500 at the next deal."


def test_a_game_that_is_ended_early_tells_the_scores_before_the_winner(bo):
    bo.play("spades")
    update = replace(bo.update, view=replace(bo.update.view, scores=(40, -20, 40, -20)))
    told = bo.hall._stay.seat.words.tell(Scored((), (0, 2)), update)
    assert ": 40. " in told and "20. " in told and told.endswith("win.")


def test_an_entrant_does_not_hear_that_they_themselves_are_watching(bo):
    (ada,), _ = join_adas(bo, "poker", **TOURNAMENT)
    ada.ready(now=True), bo.wait(1)
    tell = bo.hall._stay.seat.words.tell
    assert tell(Joined("Bo", None), bo.update) is None
    assert tell(Joined("Cy", None), bo.update) == "Cy is watching."
    ada.drop()
    assert "Ada has disconnected." in bo.wait(1)


def test_a_table_of_ones_own_has_the_number_that_others_hear(bo):
    for name, game in ("Ada", "hearts"), ("Cy", "spades"):
        bo.den.world.client(name).open(game, fill=False)
    enter(bo)
    first, second = bo.hall.visit.lobby.tables
    own = replace(second, yours=True)
    bo.hall.visit.lobby = replace(bo.hall.visit.lobby, tables=(replace(first, main=True), own))
    assert re.search("Table 2: .*your seat is kept", bo.type("tables"))


def test_a_question_for_a_sum_outlives_a_bad_answer_and_gives_way_to_a_move(bo, short_in_mid_hand):
    if short_in_mid_hand.legal:
        short_in_mid_hand.act({"do": "call"})
    bo.until(lambda: bo.update.legal)
    usual = re.search(r"done for (\d+)", bo.type("top up"))
    assert usual[0] in bo.type("yes")
    assert bo.type("done").startswith(f"Add up to {usual[1]} ")
    assert bo.type("fold anyway").startswith("Nothing was changed.\nYou fold")


def test_a_rematch_for_money_wants_a_yes(bo):
    (ada,), _ = join_adas(bo, "poker", variant="holdem_nl", **CASH)
    ada.ready(now=True)
    bo.wait(5)
    ada.act({"do": "fold"}) if ada.legal else bo.type("fold anyway")
    assert "the host types finish" in bo.type("end")
    assert "Only the host" in bo.type("end the night")
    ada.do("finish")
    bo.wait(1)
    assert "a new one for €5.00. Type yes" in bo.type("ready")
    ada.ready()
    bo.wait(1)
    assert bo.update.phase == "over"
    bo.type("yes")
    bo.until(lambda: bo.update.phase == "playing")


@pytest.mark.parametrize("format", ["cash", "tournament"])
def test_start_now_asks_about_those_who_have_not_agreed_to_a_new_buy_in(bo, format):
    enter(bo), bo.type(f"open poker format={format} currency=EUR fill=off")
    ada = bo.den.world.client("Ada")
    ada.join(bo.update.table)
    ada.ready()
    bo.type("set buy_in=10")
    asked = "Ada has not agreed to the new buy-in, and would be bought in for €10.00. Type yes"
    assert asked in bo.type("start now")
    bo.type("no")
    ada.ready()
    bo.wait(1)
    assert "Type yes" not in bo.type("start now")
    bo.until(lambda: bo.update.phase == "playing")


def test_a_table_keeps_its_number_when_an_earlier_one_closes(bo):
    ada, cy = bo.den.world.client("Ada"), bo.den.world.client("Cy")
    ada.open("hearts", fill=False), cy.open("spades", fill=False)
    enter(bo)
    ada.do("leave")
    bo.wait(2)
    assert bo.type("tables").startswith("Table 2: Spades")


def test_a_closed_split_says_why(bo):
    (ada,), _ = join_adas(bo, "poker", late_levels=2, **TOURNAMENT)
    ada.ready(now=True)
    bo.wait(1)
    assert "Late entry is open" in bo.type("split")
