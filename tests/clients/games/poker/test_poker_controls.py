from typing import get_args

import pytest

from cardc.gui.skins import outputs as cues
from cardc.gui.skins.poker import places
from cardc.gui.widgets.focus import route
from cardc.gui.widgets.guard import HOLD_MS
from cardproto.games.poker import Call, Check, Choose, Discard, Fold, Raise, Variant
from cardproto.notices import Error
from cardproto.requests import Join, Ready, Rebuy, Show, SitOut
from cardscene.poker import facts
from tests.poker_table import Table

VARIANTS = (*get_args(Variant), "dealers_choice")


def about_to_be_bet_into():
    """Nobody has bet, and the seat before the viewer's is to act."""
    table = Table(seats=2)
    table.until(lambda: table.view.turn == 1 and not moved(table))
    return table


def moved(table):
    return [move for move in table.view.moves if move.deed != "ante"]


def facing_a_bet():
    table = about_to_be_bet_into()
    table.move(Raise(25))
    table.settle()
    return table


def no_limit():
    table = Table(variant="holdem_nl", starting_cash=10_000)
    table.my_turn()
    return table


def steer(table, action):
    for _ in range(200):
        if table.sent:
            return
        table.tap(table.screen.steer(action))
    pytest.fail(f"no way to {action}")


@pytest.mark.parametrize(
    ("key", "action"),
    [("fold", Fold()), ("call", Call()), ("raise_1", Raise(10)), ("raise_3", Raise(50))],
)
def test_a_key_and_a_click_make_the_same_move(key, action):
    keyed, clicked = facing_a_bet(), facing_a_bet()
    keyed.tap(key)
    clicked.click(clicked.find(key).box)
    assert keyed.sent == clicked.sent == [action]


@pytest.mark.parametrize("wait_ms", [0, HOLD_MS, 5000])
def test_no_money_moves_when_somebody_bets_as_the_player_goes_to_check(wait_ms):
    table = about_to_be_bet_into()
    table.move(Raise(50))
    table.ms += wait_ms
    table.tap("check", "button1", "button1")
    table.click(places.CHECK)
    assert table.sent == []


def test_the_press_that_called_last_time_does_not_call_again():
    table = facing_a_bet()
    table.click(places.RAISES[0])
    table.answer()
    table.move(Raise(50))
    table.settle()
    table.tap("button1")
    assert table.sent == []
    table.tap("down", "button1")
    assert table.sent == [Call()]


def test_a_button_whose_price_has_just_changed_ignores_input_for_a_moment():
    table = about_to_be_bet_into()
    table.move(Raise(50))
    table.ms += HOLD_MS - 1
    table.tap("call", "raise_1")
    table.click(places.CALL)
    assert table.sent == []
    table.ms += 1
    table.tap("call")
    assert table.sent == [Call()]


def test_a_second_click_under_lag_sends_nothing_and_the_first_names_its_update():
    table = facing_a_bet()
    table.click(places.CALL)
    table.ms += 3000
    table.click(places.CALL)
    assert [act.seq for act in table.acts] == [table.seq]


def test_a_late_click_neither_skips_the_showdown_nor_plays_the_next_hand():
    table = facing_a_bet()
    table.tap("fold")
    table.answer()
    table.click(table.find("ready").box)
    table.tap("button1")
    assert table.requests == []
    table.settle()
    table.tap("button1")
    assert table.requests == [Ready()]
    table.deal()
    assert table.screen.legal
    table.click(places.CHECK)
    assert table.sent == []


def test_a_refused_move_gives_the_buttons_back():
    table = facing_a_bet()
    table.tap("call")
    table.stage.hear(table.ms, 1, Error("stale", "Too late.", table.acts[0].id))
    table.tap("fold")
    assert table.sent == [Call(), Fold()]


def test_the_discard_button_counts_the_marks_up_to_three():
    table = Table()
    table.my_turn("drawing")
    hand = facts.in_order(table.view, 0)
    assert table.find("discard").label == "Discard none"
    table.tap("pick_1", "pick_1", "pick_2", "button1")
    table.click(places.card(places.NEAR, 2, 5))
    assert table.find("discard").label == "Discard 3"
    assert table.find(f"card:{hand[1]}").speech.endswith("discard")
    table.tap("pick_1", "discard")
    assert cues.Note("You may discard up to 3 cards.") in table.cues
    assert table.sent == [Discard((hand[1], hand[4], hand[2]))]
    table.answer()
    assert table.screen.choice.marked == ()


def test_marks_made_before_the_draw_are_kept_for_it():
    table = Table()
    table.tap("pick_5")
    table.my_turn("drawing")
    assert table.find("discard").label == "Discard 1"


@pytest.mark.parametrize("by", [25, 26, 137, 4321, 9974])
def test_directions_and_a_button_reach_any_no_limit_amount(by):
    table = no_limit()
    steer(table, Raise(by))
    assert table.sent == [Raise(by)]


def test_the_presets_and_the_slider_keep_within_the_bounds():
    table = no_limit()
    least, most = table.view.raise_bounds
    table.tap("preset_3")
    assert table.find("wager").action == Raise(table.view.pot + table.view.owed)
    table.tap("preset_4", "raise_2")
    assert table.find("wager").label == "All in $10,000"
    table.feed(pointer=places.SLIDER.centre, click=True)
    assert least < table.screen.choice.wager.amount < most
    table.feed(pointer=(0, 0), click=True)
    table.feed(pointer=(0, 0))
    table.feed(pointer=places.SLIDER.centre)
    table.tap("raise_1", "raise_3")
    assert table.sent == [Raise(least)]


def test_the_dealer_picks_the_game_by_its_number():
    table = Table(variant="dealers_choice", seats=2)
    table.my_turn("choosing")
    table.tap("pick_3")
    assert table.sent == [Choose("stud7")]


@pytest.mark.parametrize("variant", VARIANTS)
def test_four_directions_and_a_button_make_any_legal_move(variant):
    table = Table(seed=2, variant=variant, seats=3, starting_cash=300, stakes="table")

    def is_out():
        no_chips = table.game.stage == "between" and not table.view.seats[table.seat].cash
        return no_chips or table.game.stage == "over"

    made = 0
    while made < 12 and not is_out():
        table.until(lambda: table.screen.legal or is_out())
        live = table.screen.live()
        for control in live if made < 3 else ():
            assert table.screen.control_at(control.box.centre).id == control.id
            assert route(live, table.screen.focused(), control.id) is not None
        if table.screen.legal:
            steer(table, action := table.rng.choice(table.screen.legal))
            assert table.sent == [action]
            table.answer()
            made += 1
    assert made > 3


@pytest.mark.parametrize("variant", get_args(Variant))
def test_betting_buttons_keep_their_places_and_show_their_keys(variant):
    table, boxes = Table(seed=3, variant=variant), {}

    def watch():
        for control in table.screen.controls():
            if control.box.y == places.ROW.y and table.screen.playing:
                boxes.setdefault(control.id, set()).add(control.box)
                assert control.shortcut

    table.watch = watch
    table.until(lambda: table.game.stage != "playing", table.move_at_random)
    assert all(len(places) == 1 for places in boxes.values())
    assert boxes["check"] != boxes["call"]


def go_broke(table):
    def shove():
        (seat,) = table.game.movers()
        legal = table.game.legal(seat)
        table.move(
            legal[-1] if seat == 0 else Call() if seat == 1 and Call() in legal else legal[0]
        )

    table.until(lambda: table.view.seats[0].status == "out", shove)


@pytest.mark.parametrize("rebuys", [False, True])
def test_going_broke_offers_a_new_game_leaving_and_what_else_is_possible(rebuys):
    table = Table(variant="holdem_nl", rebuys=rebuys)
    go_broke(table)
    offered = [control.label for control in table.screen.live() if control.box.y == places.ROW.y]
    assert offered == [*["Buy in again"] * rebuys, "Watch the rest", "New game", "Leave the table"]
    table.tap("button1")
    assert table.requests == [Rebuy() if rebuys else Ready()]


@pytest.mark.parametrize("wait_ms", [HOLD_MS, 5000])
def test_play_between_the_two_presses_of_a_rebuy_undoes_the_first_only_after_a_while(wait_ms):
    table = Table(variant="holdem_nl", rebuys=True, buy_in=20, currency="EUR")
    go_broke(table)
    table.deal()
    table.settle()
    table.click(table.find("rebuy").box)
    assert table.requests == []
    table.move()
    table.ms += wait_ms
    table.click(table.find("rebuy").box)
    assert table.requests == ([Rebuy()] if wait_ms == HOLD_MS else [])


def test_odds_and_ask_follow_the_advice_setting():
    table = facing_a_bet()
    table.hear(advice=False)
    table.tap("odds", "ask")
    assert (table.screen.corner.panel, table.requests) == ("", [])


def test_a_watcher_can_make_no_move_and_can_only_ask_for_a_seat():
    table = Table(seat=None)
    table.settle()
    table.tap("check", "call", "fold", "pick_1", "sit_out", "odds", "ask", "button1")
    table.click(places.CALL)
    assert table.requests == []
    table.click(table.find("sit_down").box)
    assert table.requests == [Join("t")]


def test_a_free_turn_is_one_press():
    table = Table()
    table.my_turn()
    table.tap("button1")
    assert table.sent == [Check()]


def test_a_fold_where_a_check_is_free_takes_a_second_press():
    table = about_to_be_bet_into()
    table.move(Check())
    table.settle()
    table.tap("fold")
    assert not table.sent and "for nothing" in str(table.cues)
    table.tap("fold")
    assert not table.sent, "the second half of a double press"
    table.settle()
    table.tap("fold")
    assert table.sent == [Fold()]


def test_after_the_hand_the_marked_cards_are_shown_but_not_those_marked_for_the_draw():
    table = facing_a_bet()
    table.tap("pick_1")
    table.move(Fold())
    table.settle()
    table.tap("pick_2")
    table.click(table.find("show").box)
    assert table.requests == [Show((facts.in_order(table.view, 0)[1],))]


def test_a_turn_shows_its_moves_and_little_else_and_the_rest_is_a_key_away():
    table = facing_a_bet()
    shown = {each.id for each in table.screen.controls() if each.kind != "bare"}
    assert shown == {"fold", "check", "call", "raise_1", "raise_2", "raise_3", "log", "odds", "ask"}
    table.tap("ledger", "hands", "sit_out")
    assert [cue.name for cue in table.cues if isinstance(cue, cues.Command)] == ["ledger", "hands"]
    assert table.requests == [SitOut()]


@pytest.mark.parametrize("cash", [30, 1000])
def test_at_pot_limit_the_presets_keep_their_keys_however_short_the_stack(cash):
    table = Table(seed=3, variant="omaha_pl", starting_cash=cash)
    table.until(lambda: table.screen.legal)
    presets = [each for each in table.screen.live() if each.id.startswith("preset:")]
    assert [(each.label, each.shortcut) for each in presets] == [
        ("Min", "preset_1"),
        ("Half", "preset_2"),
        ("¾", ""),
        ("Pot", "preset_3"),
    ]
