"""Statistics, careers, high scores, advice and old hands."""

import pytest

from cardd.poker.room import hand_questions
from cardd.table import results
from tests.sim.habits import finish_round, next_round


def play_hands(people, hands):
    for _ in range(hands):
        finish_round(people)
        next_round(people)


def poker(world, *names):
    return world.seat("poker", *names, seats=2, pace="instant", skill="fair")


def board(person, mode="normal"):
    return person.do("ask_scores", game="patience", board=mode)["entries"]


def test_a_career_follows_the_identity_over_tables_and_restarts(world):
    ada, _ = people = poker(world, "Ada", "Bo")
    play_hands(people, 2)
    world.restart()
    ada.reconnect()
    ada.open("poker", seats=2, pace="instant")
    ada.ready()
    finish_round([ada])
    stats = ada.do("ask_stats")
    assert (stats["seats"][0]["hands"], stats["career"]["hands"]) == (1, 3)
    namesake = world.client("Ada", identity="another key")
    namesake.open("poker")
    assert namesake.do("ask_stats")["career"] == {}


def test_a_guest_has_statistics_but_no_career(world):
    gil = world.client("Gil", guest=True)
    gil.open("poker", seats=2)
    gil.ready()
    finish_round([gil])
    stats = gil.do("ask_stats")
    assert (stats["seats"][0]["hands"], stats["career"]) == (1, {})
    assert not world.disk.execute("SELECT * FROM careers").fetchall()


def test_the_chart_has_everyones_cash_and_is_thinned_to_end_at_the_latest_hand(world, monkeypatch):
    monkeypatch.setattr(results, "CHART_ROWS", 3)
    ada, _ = people = poker(world, "Ada", "Bo")
    play_hands(people, 6)
    finish_round(people)
    chart = ada.do("ask_stats")["chart"]
    assert [number for number, _ in chart] == [1, 4, 7]
    assert chart[-1][1] == [seat["cash"] for seat in ada.view["seats"]]


def test_hand_histories_come_a_page_at_a_time(world, monkeypatch):
    monkeypatch.setattr(hand_questions, "HISTORY_PAGE", 2)
    ada, _ = people = poker(world, "Ada", "Bo")
    play_hands(people, 3)
    first = ada.do("ask_history")
    rest = ada.do("ask_history", after=first["last"])
    assert [(len(page["hands"]), page["more"]) for page in (first, rest)] == [(2, True), (1, False)]


def test_a_high_score_is_shared_by_the_room_and_new_only_to_its_maker(world):
    (ada,), bo = world.seat("patience", "Ada"), world.client("Bo")
    world.run(90)
    finish_round([ada])
    (entry,) = board(ada)
    assert (entry["name"], entry["points"], entry["new"]) == ("Ada", ada.view["score"], True)
    assert entry["time_ms"] == ada.view["time_ms"] > 90_000
    assert (board(bo), board(bo, "extended")) == ([{**entry, "new": False}], [])
    assert "normal or extended" in bo.refusal("ask_scores", game="patience", board="x")["message"]


def test_a_game_with_a_seed_a_bot_or_a_computer_is_not_ranked(world):
    (seeded,) = world.seat("patience", "Ada", seed=1)
    finish_round([seeded])
    bot = world.client("Bot", bot=True)
    bot.open("patience", seats=2, pace="instant", skill="easy")
    bot.ready()
    finish_round([bot])
    assert bot.phase == "over" and board(bot) == []


def test_advice_unranks_only_that_players_game_even_over_a_crash(world):
    ada, _ = people = world.seat("patience", "Ada", "Bo", seats=2, advice=True)
    assert ada.do("advise", skill="easy")["action"] in ada.legal
    world.restart()
    for person in people:
        person.rejoin()
    finish_round(people)
    assert [entry["name"] for entry in board(ada)] == ["Bo"]
    next_round(people)
    finish_round(people)
    assert sorted(entry["name"] for entry in board(ada)) == ["Ada", "Bo", "Bo"]


@pytest.mark.parametrize(
    ("names", "setting", "allowed"),
    [("A", None, True), ("AB", None, False), ("A", False, False), ("AB", True, True)],
)
def test_advice_is_a_table_setting_and_off_by_default_in_company(world, names, setting, allowed):
    ada, *others = world.seat("heaps", *names, advice=setting)
    (answer,) = ada.say("advise", id=5)
    assert (ada.advice, answer["id"]) == (allowed, 5)
    assert answer["action"] in ada.legal if allowed else answer["code"] == "no_advice"
    for other in others:
        assert other.refusal("advise")["code"] == ("not_your_turn" if allowed else "no_advice")


def test_advice_changes_nothing_in_a_seeded_game(world):
    def moves(name, *, asking):
        (person,) = world.seat("poker", name, seed=3, skill="bonehead", start=False)
        person.ready()

        def choose(_, legal):
            if asking:
                person.do("advise", skill="bonehead")
            return legal[-1]

        finish_round([person], choose)
        return person.view["moves"]

    assert moves("Ada", asking=True) == moves("Bo", asking=False)


def test_par_is_told_only_once_the_game_is_over(world):
    (ada,), (bo,) = world.seat("patience", "Ada"), world.seat("heaps", "Bo")
    assert ada.refusal("ask_par")["code"] == "not_now"
    finish_round([ada])
    finish_round([bo])
    assert ada.do("ask_par")["score"] > ada.view["score"]
    assert bo.refusal("ask_par")["code"] == "illegal"
