"""The ledger of a cash game, at a real table."""

import pytest

from tests.sim import nights
from tests.sim.habits import finish_round, mover, next_round

TABLE = {"variant": "holdem_nl", "pace": "instant", "fill": False, "seats": 4}


def sit(world, *names, **settings):
    people = world.seat("poker", *names, start=False, **TABLE | settings)
    people[0].ready(now=True)
    return people


def rows(client):
    nights.check_ledger(ledger := client.do("ask_ledger"))
    return {row["name"]: row for row in ledger["rows"]}


def fold_out(people):
    finish_round(people, lambda _, legal: legal[0])


def shove(people):
    finish_round(people, lambda _, legal: legal[-1])


def test_the_host_starts_with_whoever_is_there(world):
    ada, bo = world.seat("poker", "Ada", "Bo", start=False, **TABLE)
    assert bo.refusal("ready", now=True)["code"] == "not_host"
    assert [bool(each) for each in ada.ready(now=True)["players"]] == [True, True, False, False]
    assert ada.phase == "playing"
    (cy,) = world.seat("poker", "Cy", start=False, **TABLE)
    assert "Nobody else" in cy.refusal("ready", now=True)["message"]


@pytest.mark.parametrize("stand_ins", [True, False])
def test_a_hand_left_half_played_is_the_leavers_and_her_row_stays(world, stand_ins):
    people = sit(world, "Ada", "Bo", "Cy", stand_ins=stand_ins)
    leaver = mover(people)
    leaver.act({"do": "raise", "by": 300})
    seat, rest = leaver.seat, [each for each in people if each is not leaver]
    leaver.do("leave")
    shove(rest)
    net = rest[0].view["seats"][seat]["cash"] - 1000
    assert rows(rest[0])[leaver.name]["net"] == net != 0
    assert stand_ins or net == -325
    assert all(row["player"] == "person" for row in rows(rest[0]).values())


def test_with_no_stand_ins_a_seat_empties_and_a_leaver_returns_with_what_she_had(world):
    ada, bo, cy = people = sit(world, "Ada", "Bo", "Cy", stand_ins=False)
    finish_round(people)
    had = rows(ada)["Cy"]["stack"]
    cy.do("leave")
    next_round([ada, bo])
    assert ada.players[2] is None and had != 1000
    cy.join(ada.table)
    fold_out([ada, bo])
    next_round([ada, bo])
    row = rows(ada)["Cy"]
    assert (row["bought_in"], row["stack"], len(rows(ada))) == (1000, had, 3)
    assert cy.events("bought_in")[-1]["amount"] == had


def test_a_latecomer_in_a_computers_seat_starts_from_nothing(world):
    (ada,) = world.seat("poker", "Ada", seats=2, pace="instant", skill="fair")
    finish_round([ada])
    (computer,) = (row for row in rows(ada).values() if row["player"] == "computer")
    (bo := world.client("Bo")).join(ada.table)
    ada.ready()
    now = rows(bo)
    assert (now["Bo"]["net"], now["Bo"]["bought_in"]) == (0, 1000)
    assert now[computer["name"]]["net"] == computer["net"] != 0
    assert bo.do("ask_ledger")["payments"] == []


def test_six_who_play_to_the_end_are_placed_by_when_they_went_out(world):
    people = sit(world, *"ABCDEF", seats=6, buy_in=20)
    out = []
    while people[0].phase != "over":
        alive = [each for each in people if each.name not in out]
        finish_round(people, lambda who, legal, two=alive[:2]: legal[-1 if who in two else 0])
        out += [p.name for p in alive if not p.view["seats"][p.seat]["cash"]]
        if people[0].phase != "over":
            next_round(people)
    ledger = people[0].ledger
    assert [row["place"] for row in ledger["rows"]] == [1, 2, 3, 4, 5, 6]
    assert [row["name"] for row in ledger["rows"][1:]] == out[::-1]
    assert len(ledger["payments"]) == 5 and ledger["biggest_pot"]["pot"] >= 2000
    assert any(row["luck"] for row in ledger["rows"]) and len(ledger["graph"]) == 6


def test_finish_ends_the_night_with_the_hand_in_play_even_across_a_kill(world):
    ada, bo = people = sit(world, "Ada", "Bo", buy_in=20)
    assert bo.refusal("finish")["code"] == "not_host"
    assert ada.do("finish")["last_hand"] and ada.phase == "playing"
    world.restart()
    for person in people:
        person.rejoin()
    fold_out(people)
    first, second = ada.ledger["rows"]
    assert ada.phase == "over" and ada.players[ada.view["champion"]]["name"] == first["name"]
    assert ada.ledger["payments"] == [
        {"from": second["name"], "to": first["name"], "amount": 10, "money": 20}
    ]
    winner = ada if first["name"] == "Ada" else bo
    assert winner.do("ask_stats")["career"]["championships"] == 1
    assert ada.refusal("finish")["code"] == "not_now"


def test_a_top_up_is_to_the_biggest_stack_at_most(world):
    people = sit(world, "Ada", "Bo", rebuys=True)
    loser = mover(people)
    assert loser.refusal("rebuy", amount=21)["code"] == "illegal"
    fold_out(people)
    assert "1 to 20" in loser.refusal("rebuy", amount=21)["message"]
    people[0].do("pause")
    loser.do("rebuy", amount=20)
    row = rows(loser)[loser.name]
    assert (row["bought_in"], row["stack"], row["net"]) == (1020, 1010, -10)


def test_a_correction_is_shown_to_all_and_changes_no_net(world):
    ada, bo = people = sit(world, "Ada", "Bo")
    fold_out(people)
    before = rows(bo)["Bo"]
    assert bo.refusal("correct", seat=1, stack=5)["code"] == "not_host"
    ada.do("correct", seat=1, stack=1500)
    assert bo.view["seats"][1]["cash"] == 1500 and bo.told("Ada changed Bo's stack")
    assert rows(bo)["Bo"]["net"] == before["net"]
    (note,) = bo.do("ask_ledger")["corrections"]
    assert note == {"name": "Bo", "by": "Ada", "after_hand": 1, "was": before["stack"], "now": 1500}


def test_past_nights_stay_and_make_the_leaderboards(world):
    ada, bo = people = sit(world, "Ada", "Bo", buy_in=100)
    ledgers = []
    for _ in range(2):
        fold_out(people)
        ledgers.insert(0, ada.do("finish")["ledger"])
        world.days += 100
        bo.ready()
        ada.ready(now=True)
    world.days -= 100
    club = bo.do("ask_club")
    assert [night["night"] for night in club["past"]] == [each["night"] for each in ledgers]
    assert bo.do("ask_ledger", night=ledgers[1]["night"])["rows"] == ledgers[1]["rows"]
    assert [rank["nights"] for rank in club["this_season"] + club["all_time"]] == [1, 1, 2, 2]
    assert [(rank["net"], rank["wins"]) for rank in club["this_season"]] == [(1, 1), (-1, 0)]
    assert [rank["name"] for rank in club["all_time"] if rank["yours"]] == ["Bo"]
    assert bo.refusal("ask_ledger", night="none")["code"] == "unknown_table"


def test_a_night_that_everybody_walks_away_from_is_kept(world):
    people = sit(world, "Ada", "Bo", stand_ins=False)
    fold_out(people)
    for person in people:
        person.do("leave")
    assert not len(world.room.tables) and len(people[0].do("ask_club")["past"]) == 1


def test_a_face_is_its_persons_whoever_comes(world):
    (ada,) = world.seat(
        "poker", "Ada", variant="holdem", seats=10, pace="instant", skill="bonehead"
    )
    faces = [player["face"] for player in ada.players]
    assert len(set(faces)) == 10
    finish_round([ada])
    world.client("Bo", face=faces[0]).join(ada.table)
    assert [player["face"] for player in ada.ready()["players"]] == [*faces[:9], faces[0]]


def test_the_lobby_says_what_is_played_with_open_tables_first(world):
    world.seat("heaps", "Ada")
    sit(world, "Bo", "Cy", small_blind=1, big_blind=2)
    first, second = world.client("Di").do("browse")["tables"]
    assert (first["title"], first["stakes"]) == ("No-limit hold'em", "Blinds $1/$2")
    assert second["game"] == "heaps"


@pytest.mark.parametrize("seed", range(4))
def test_a_night_of_mishaps_adds_up(seed):
    assert nights.cash_night(seed)["hands"]


def test_a_night_with_empty_seats_has_its_rematch_with_them(world):
    people = sit(world, "Ada", "Bo", stand_ins=False)
    fold_out(people)
    people[0].do("finish")
    next_round(people)
    assert people[0].phase == "playing" and people[0].players[2:] == [None, None]
