"""Nothing is lost or put out of order by a wrong clock, or by time with the daemon off."""

import logging

from cardd.config import Config
from cardd.room import housekeeping
from tests.sim.habits import finish_round, next_round, play_along
from tests.sim.world import World

DAY_S = 86_400
CASH = {"variant": "holdem_nl", "seats": 2, "pace": "instant"}
TOURNAMENT = CASH | {"format": "tournament", "entrants": 4}


def play_hands(people, count):
    for _ in range(count):
        if people[0].phase != "playing":
            next_round(people)
        finish_round(people)


def go_home(people):
    for person in people:
        person.drop()


def come_back(people):
    for person in people:
        person.join(person.reconnect()["tables"][0])


def rounds_kept(world, table):
    return [each.round for each in world.store.rounds_after(table, 0, 99)]


def test_hands_are_kept_for_good_unless_the_owner_says_otherwise():
    assert Config().history_days == 0


def test_a_clock_far_ahead_deletes_no_hand_and_closes_no_table():
    with World(history_days=365) as world:
        ada, _ = friends = world.seat("poker", "Ada", "Bo", **CASH)
        play_hands(friends, 3)
        entrants = world.seat("poker", *"WXYZ", **TOURNAMENT)
        entrants[0].do("pause")
        go_home(friends + entrants)
        world.days = 400
        world.restart(cleanly=True)
        world.run(DAY_S)
        assert rounds_kept(world, ada.table) == [1, 2, 3]
        come_back(entrants)
        assert [each.tournament["left"] for each in entrants] == [4] * 4


def test_hands_dated_by_a_clock_far_behind_outlive_its_correction():
    with World(history_days=30) as world:
        world.days = -9000
        ada, _ = people = world.seat("poker", "Ada", "Bo", **CASH)
        play_hands(people, 2)
        go_home(people)
        world.days = 0
        world.run(DAY_S)
        assert rounds_kept(world, ada.table) == [1, 2]


def test_old_hands_are_pruned_by_the_setting_which_is_logged_and_careers_stay(monkeypatch, caplog):
    monkeypatch.setattr(housekeeping, "PRUNE_BATCH", 2)
    caplog.set_level(logging.INFO)
    with World(history_days=5) as world:
        ada, _ = people = world.seat("poker", "Ada", "Bo", **CASH)
        play_hands(people, 5)
        go_home(people)
        world.run(4 * DAY_S)
        world.restart()
        come_back(people)
        play_hands(people, 1)
        go_home(people)
        world.run(2 * DAY_S)
        assert rounds_kept(world, ada.table) == [6]
        assert world.store.career(ada.identity, "poker")["hands"] == 6
    assert "deleted 5 finished rounds, as history_days is 5" in caplog.messages


def test_a_table_is_archived_after_14_days_of_running_and_its_hands_are_kept(world):
    (ada,) = world.seat("heaps", "Ada", pace="instant")
    finish_round([ada])
    ada.ready()
    ada.drop()
    world.run(7 * DAY_S)
    world.restart(cleanly=True, down_s=30 * DAY_S)
    world.sleep(30 * DAY_S)
    world.run(6.8 * DAY_S)
    assert [listing.table for listing in world.room.listings()] == [ada.table]
    world.run(0.3 * DAY_S)
    assert not world.room.listings() and not world.store.tables()
    assert not world.store.entries(ada.table) and world.store.knows(ada.table)


def test_a_table_stays_while_somebody_is_at_it_but_not_for_a_tv():
    with World(archive_days=0.02) as world:
        (ada,), (bo,) = (world.seat("heaps", name, start=False) for name in ("Ada", "Bo"))
        world.client("TV", guest=True, screen=True).join(ada.table)
        ada.drop()
        world.run(3601)
        assert [listing.table for listing in world.room.listings()] == [bo.table]


def test_a_tournament_is_played_on_after_15_days_with_the_daemon_off(world):
    people = world.seat("poker", *"WXYZ", **TOURNAMENT)
    go_home(people)
    world.restart(cleanly=True, down_s=15 * DAY_S)
    come_back(people)
    for person in people:
        play_along(person, lambda _, legal: legal[-1], ready=("between",))
    world.until(lambda: people[0].phase == "over")
    assert len(people[0].do("ask_club")["past"]) == 1


def test_a_forgotten_tournament_is_ended_by_chips_under_the_date_that_it_was_played(world):
    people = world.seat("poker", *"WXYZ", **TOURNAMENT)
    finish_round([each for each in people if each.table == people[0].table])
    go_home(people)
    world.run(15 * DAY_S)
    assert not world.store.tables()
    (night,) = (ada := world.client("Ada")).do("ask_club")["past"]
    assert night["date"] == "2027-01-15"
    ledger = ada.do("ask_ledger", night=night["night"])
    assert ledger["over"] and sum(row["prize"] for row in ledger["rows"]) == 4000


def test_a_tournament_stored_without_its_first_table_is_ended_by_chips(world):
    people = world.seat("poker", *"WXYZ", **TOURNAMENT)
    finish_round([each for each in people if each.table == people[0].table])
    world.room.stop()
    world.store.archive(people[0].tournament["tables"][0])
    world.store.commit()
    world.restart(down_s=15 * DAY_S)
    (night,) = world.client("Ada").do("ask_club")["past"]
    assert (night["players"], night["date"]) == (4, "2027-01-15")
    assert not world.store.tables()


def test_a_clock_set_back_leaves_hands_nights_and_tables_in_the_order_of_play(world):
    ada, bo = people = world.seat("poker", "Ada", "Bo", **CASH)
    held = []
    for world.days in (0, 0, 0, -3, -3):
        play_hands(people, 1)
        held.append(ada.view["seats"][0]["cards"])
    assert [hand["cards"] for hand in ada.do("ask_hands")["hands"]] == held[::-1]
    first = ada.table
    ada.do("finish")
    world.days = -9
    ada.open("poker", **CASH)
    bo.join(ada.table)
    play_hands(people, 1)
    ada.do("finish")
    assert [each["night"] for each in ada.do("ask_club")["past"]] == [
        f"{ada.table}-1",
        f"{first}-1",
    ]
    world.run(1)
    assert ada.reconnect()["tables"] == [ada.table, first]
