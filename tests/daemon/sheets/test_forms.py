"""Forms: typed text is read in one place, and becomes an ordinary request."""

import pytest

from cardproto.games import GAMES, spec
from cardproto.settings import describe
from cardscene.sheets import setting_fields
from tests.sim.habits import finish_round, next_round
from tests.sim.sheets import answer, ask, errors_of, fields_of, fill, items_of

CASH = {"variant": "holdem_nl", "seats": 2, "rebuys": True}


@pytest.fixture
def host(world):
    return world.seat("poker", "Ada", start=False, fill=False)[0]


@pytest.mark.parametrize(
    ("values", "settings"),
    [
        ({"starting_cash": "2,000"}, {"starting_cash": 2000}),
        ({"turn_seconds": "off", "check_raise": "off"}, {"turn_seconds": 0, "check_raise": False}),
        ({"variant": "rotation", "choices": "razz,stud7"}, {"choices": ["razz", "stud7"]}),
        ({"format": "tournament", "levels": "10/20 15/30"}, {"levels": [[10, 20], [15, 30]]}),
        ({"format": "tournament", "payouts": "70 30", "hours": "1.5"}, {"payouts": [70, 30]}),
    ],
)
def test_typed_settings_reach_the_table(host, values, settings):
    assert fill(host, "settings", **values).done == "Saved."
    assert {key: host.settings[key] for key in settings} == settings


def test_an_empty_field_goes_back_to_automatic(host):
    fill(host, "settings", format="tournament", payouts="70 30", buy_in="20")
    fill(host, "settings", payouts="", buy_in=" ")
    assert (host.settings["payouts"], host.settings["buy_in"]) == (None, None)


@pytest.mark.parametrize(
    ("values", "key", "error"),
    [
        ({"starting_cash": "50"}, "starting_cash", "Starting cash must be a whole number from"),
        ({"starting_cash": "50,00"}, "starting_cash", 'Starting cash: "50,00" is unclear'),
        ({"format": "tournament", "payouts": "a b"}, "payouts", "Prizes could not be read."),
        ({"format": "tournament", "payouts": "50 30"}, "payouts", "Prizes add up to 80, and must"),
        ({"format": "tournament", "levels": "1/2 " * 400}, "levels", "Levels is too long."),
        ({"min_bet": "x"}, "min_bet", "Small raise must be a whole number from 5 to 50."),
        ({"min_bet": "50"}, "min_bet", "Small raise must be less than Medium raise"),
        ({"variant": "rotation", "choices": ""}, "choices", "Games needs at least one"),
        ({"pace": "\x1b[2Jwild"}, "pace", "Pace must be relaxed, normal, fast or instant."),
    ],
)
def test_an_error_lies_at_its_field_under_its_label_and_changes_nothing(host, values, key, error):
    seq, form = host.seq, fill(host, "settings", **values).body
    assert errors_of(form).keys() == {key} and errors_of(form)[key].startswith(error)
    assert f'"{key}"' not in errors_of(form)[key] and host.seq == seq
    assert fields_of(form)[key].value == values[key].replace("\x1b", "")


def test_the_rooms_own_refusal_lies_at_its_field_too(world):
    ada, *_ = world.seat("poker", "Ada", "Bo", "Cy", start=False)
    errors = errors_of(fill(ada, "settings", seats="2").body)
    assert errors == {"seats": "Seats must be at least 3, as so many are seated."}
    assert not ada.all("error")


def test_a_draft_brings_in_fields_and_changes_nothing(host):
    assert "levels" not in fields_of(ask(host, "settings"))
    assert "levels" in fields_of(fill(host, "settings", draft=True, format="tournament").body)
    assert host.settings["format"] == "cash"


def test_a_form_sent_back_untouched_changes_nothing(host):
    host.do("configure", settings={"format": "tournament", "payouts": [200 / 3, 100 / 3]})
    values = {key: field.value for key, field in fields_of(ask(host, "settings")).items()}
    assert fill(host, "settings", **values).done == "Nothing was changed."


@pytest.mark.parametrize("game", GAMES)
def test_every_choice_and_step_of_a_field_reads_back_as_itself(game):
    kind = spec(game).settings
    for setting in (each for each in describe(kind) if each.title):
        field = setting_fields.field_for(setting, setting.default)
        for text in (field.value, *field.steps, *(each.value for each in field.choices)):
            assert setting_fields.text_of(setting, setting_fields.read(setting, text, kind)) == text


def test_in_play_the_form_shows_what_is_coming_and_leaves_out_what_is_fixed(world):
    ada, _ = world.seat("poker", "Ada", "Bo", seed=5, **CASH)
    assert fill(ada, "settings", big_blind="40").done == "Saved, from the next hand."
    fields = fields_of(ask(ada, "settings"))
    assert fields["big_blind"].value == "40" and ada.settings["big_blind"] is None
    assert not {"seats", "format", "starting_cash", "seed"} & fields.keys()


def test_a_form_for_a_table_that_has_moved_on_is_not_carried_out(world):
    ada, _ = people = world.seat("poker", "Ada", "Bo", **CASH)
    seen = ada.seq
    finish_round(people)
    assert "moved on" in answer(ada, "fill_in", sheet="restart", seq=seen)["body"]["error"]
    assert fill(ada, "restart", starting_cash="500").done and ada.settings["starting_cash"] == 500


def test_a_table_is_opened_and_joined_with_a_password(world):
    world.slow_s = 0.1
    ada, bo = world.client("Ada"), world.client("Bo")
    assert fill(ada, "open", "cash", password="sesame", seats="3").done
    assert (ada.settings["seats"], ada.settings["variant"]) == (3, "holdem_nl")
    door = items_of(ask(bo, "lobby"))[f"join:{ada.table}"].offer.makes
    form = fill(bo, door.sheet, door.about, password="barley").body
    assert errors_of(form) == {"password": "That is not this table's password."}
    assert b"barley" not in b"".join(bo.lines) and not bo.all("error")
    assert "200" in errors_of(fill(bo, door.sheet, door.about, password="x" * 201).body)["password"]
    assert fill(bo, door.sheet, door.about, password="sesame").done and bo.seat == 1


def short_of_chips(world):
    people = world.seat("poker", "Ada", "Bo", **CASH)
    finish_round(people)
    people[0].do("correct", seat=1, stack=400)
    return people


def bought(client):
    return {row["name"]: row["bought_in"] for row in client.do("ask_ledger")["rows"]}


def test_a_top_up_is_made_at_once_between_hands_and_else_at_the_next_deal(world):
    _, bo = people = short_of_chips(world)
    assert errors_of(fill(bo, "top_up", amount="9,000").body)["amount"].startswith("Chips to add")
    assert fill(bo, "top_up", amount="$100").done == "You added $100."
    assert bo.view["seats"][1]["cash"] == 500
    next_round(people)
    before = bought(bo)["Bo"]
    for _ in range(2):
        assert "at the next deal" in fill(bo, "top_up", amount="50").done
    assert bought(bo)["Bo"] == before
    finish_round(people)
    next_round(people)
    assert bought(bo)["Bo"] == before + 50


def test_a_correction_in_mid_hand_keeps_what_the_hand_wins_or_loses(world):
    ada, _ = people = short_of_chips(world)
    next_round(people)
    form = items_of(ask(ada, "correct"))["seat:1"].offer.makes
    assert ask(ada, form.sheet, form.about).title == "Bo has $400"
    fill(ada, form.sheet, form.about, stack="450")
    finish_round(people)
    next_round(people)
    correction = ada.do("ask_ledger")["corrections"][-1]
    assert correction["now"] - correction["was"] == 50 and correction["was"] != 400


def test_a_sheet_that_makes_no_sense_is_refused(world):
    ada, bo = world.seat("heaps", "Ada", "Bo")
    alone = world.client("Cy")
    for client, sheet, code in [
        (alone, "menu", "no_table"),
        (alone, "ledger", "no_table"),
        (alone, "open", "unknown_game"),
        (alone, "nothing", "bad_message"),
        (bo, "settings", "not_host"),
        (bo, "players", "not_host"),
        (ada, "settings", "not_now"),
        (ada, "player", "illegal"),
        (ada, "top_up", "illegal"),
        (ada, "hands", "illegal"),
    ]:
        assert client.refusal("ask_sheet", sheet=sheet)["code"] == code, sheet
    assert bo.refusal("fill_in", sheet="restart")["code"] == "not_host"
    assert ada.refusal("fill_in", sheet="menu")["code"] == "bad_message"
    hidden = alone.refusal("fill_in", sheet="open", about="heaps", values={"seed": "1"})
    assert hidden["code"] == "bad_setting"
