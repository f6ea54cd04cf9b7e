"""A host steers a tournament, and its last players split the prizes on sums that stand still."""

from itertools import pairwise

import pytest

from cardd.poker.night import levels
from cardproto.games.poker import Settings
from cardscene.night.presets import settings_of
from cardscene.night.titles import terms_title
from tests.daemon.table.test_ledger import fold_out
from tests.daemon.table.test_rebuys import narrated, scene
from tests.daemon.table.test_tournaments import enter, knock_one_out
from tests.sim.habits import finish_round, mover, next_round, play_along
from tests.sim.sheets import ask, errors_of, fields_of, fill, items_of, said

LEVELS = [[5, 10], [10, 20], [20, 40], [40, 80]]


def test_a_split_asked_for_in_mid_hand_is_agreed_between_hands_and_pays_what_was_shown(world):
    ada, bo, cy = people = enter(world, "ABC", payouts=[50, 30, 20], levels=[[100, 200]])
    for each in people:
        each.do("split", by="chips")
    assert not scene(ada).allows("split_chips")
    fold_out(people)
    assert ada.phase == "between" and not any(e["agreed"] for e in ada.tournament["split"])
    shown = {each["name"]: each["chips"] for each in ada.tournament["split"]}
    assert len(set(shown.values())) > 1

    ada.do("split", by="chips")
    next_round(people)
    world.run(10)
    (tv := world.client("TV", guest=True, screen=True)).join(ada.table, watch=True)
    for each in (bo, tv):
        assert "A agrees by chips" in scene(each).picture.status
        assert scene(each).headline(tv.clock_ms).startswith("Split the prizes? · 0:35")
        assert "✓ By chips" in scene(each).picture.seats[ada.seat].doing
    assert "Nobody has agreed yet. Play goes on in 0:45." in narrated(bo)
    assert "A split by chips gives" in narrated(bo) and "Type split chips" in narrated(bo)
    bo.do("split", by="icm")
    assert "all must choose the same" in scene(tv).picture.status
    assert not any("✓" in seat.doing for seat in scene(tv).picture.seats)
    assert [each.agrees for each in scene(tv).drawing().deal.shares] == [False] * 3
    ada.do("pause")
    bo.do("split", by="chips")
    cy.do("split", by="chips")
    assert {row["name"]: row["prize"] for row in ada.ledger["rows"]} == shown
    title = scene(ada).closing().title
    assert title.endswith(" split the prizes") and all(name in title for name in "ABC")


def test_a_proposal_that_nobody_answers_lapses(world):
    ada, _ = people = enter(world, "AB")
    ada.do("propose_split")
    fold_out(people)
    next_round(people)
    assert ada.phase == "between" and scene(ada).allows("play_on")
    world.run(46)
    assert ada.phase == "playing" and not ada.tournament["split_asked_by"]


def test_the_host_changes_clocks_levels_and_rebuys_at_every_table_and_it_is_saved(world):
    host, *others = people = enter(world, "ABCD", seats=2, levels=LEVELS, turn_seconds=0)
    assert fields_of(ask(host, "settings"))["levels"].value == "10/20 20/40 40/80"
    assert others[0].refusal("configure", settings={"level_minutes": 2})["code"] == "not_host"
    assert "cannot be changed" in host.refusal("configure", settings={"seats": 4})["message"]
    assert errors_of(fill(host, "settings", add_on="500").body)
    world.run(600)
    changes = {"level_minutes": "2", "rebuy_levels": "3", "turn_seconds": "30"}
    assert fill(host, "settings", levels="15/30 25/50", **changes).done
    for each in people:
        assert each.told("A has changed the tournament") and each.told("Rebuys are open")
    # The first level was past its new length, and only that one has ended.
    assert (host.tournament["level"], host.tournament["blinds"]) == (2, [15, 30, 0])
    world.restart(cleanly=False)
    for each in people:
        each.rejoin()
    assert host.tournament["next_blinds"] == [25, 50, 0] and host.tournament["rebuys"]
    for table in {each.table for each in people}:
        fold_out([each for each in people if each.table == table])
    assert {each.settings["turn_seconds"] for each in people} == {30}


def test_a_longer_level_leaves_the_blinds_as_they_were_planned(world):
    host, _ = enter(world, "AB", starting_cash=10_000)
    planned = fields_of(ask(host, "settings"))["levels"].value
    host.do("configure", settings={"level_minutes": 60})
    assert fields_of(ask(host, "settings"))["levels"].value == planned
    assert host.tournament["due_ms"] == 3_600_000


def test_the_host_moves_the_level_on_and_back(world):
    host, other = enter(world, "AB", levels=LEVELS, turn_seconds=0)
    assert items_of(ask(host, "menu"))["level_back"].offer.makes is None
    assert other.refusal("set_level", level=2)["code"] == "not_host"
    world.run(100)
    host.do("set_level", level=items_of(ask(host, "menu"))["level_on"].offer.makes.level)
    assert other.told("on to level 2") and other.tournament["blinds"] == [10, 20, 0]
    assert other.tournament["due_ms"] - other.clock_ms == 15 * 60_000
    host.do("set_level", level=1)
    assert other.told("back to level 1") and other.tournament["blinds"] == [5, 10, 0]


def test_six_entrants_are_put_at_tables_of_four_and_back(world):
    host, *_ = people = enter(world, "ABCDEF", entrants=None, start=False)
    for seats, sizes in ((4, [3, 3]), (2, [2, 2, 2]), (9, [6])):
        assert fill(host, "settings", seats=str(seats)).done
        tables = {each.table: sum(map(bool, each.players)) for each in people}
        assert sorted(tables.values()) == sizes and len(world.room.tables) == len(sizes)
        assert all(each.players[each.seat]["name"] == each.name for each in people)
        assert host.entry["host"] and len(host.players) == seats
    assert host.ready(now=True)["tournament"]["left"] == 6


def test_the_panel_has_the_break_the_add_on_a_running_clock_and_the_hosts_tables(world):
    terms = {"break_every": 2, "rebuy_levels": 1, "add_on": 500, "buy_in": 20, "turn_seconds": 0}
    host, other, *_ = enter(world, "ABCD", seats=2, pace="normal", levels=LEVELS, **terms)
    world.run(60)
    panel = ask(host, "tournament")
    assert "14:00 to go" in said(panel) and panel.again_ms == 1000
    assert "Break after level 2, in 29:00" in said(panel)
    assert "Break after level 2" in scene(other).picture.outlook[-1]
    assert "Table 2" in said(panel) and "Table 2" not in said(ask(other, "tournament"))
    host.do("set_level", level=2)
    assert "500" in scene(other).offers["add_on"].label


@pytest.mark.parametrize("hours", [0.25, 0.5, 1, 3])
def test_a_short_tournament_has_levels_that_rise_by_steps(hours):
    asked = Settings(format="tournament", variant="holdem_nl", starting_cash=10_000, hours=hours)
    settings = asked.fitted_to_hours()
    blinds = [big for _, big, _ in levels.plan(settings, 9)]
    assert len(blinds) >= 8 and all(now <= 2 * was for was, now in pairwise(blinds))
    assert abs(len(blinds) * settings.level_minutes - 60 * hours) <= settings.level_minutes


def test_the_waiting_room_tells_the_length_that_the_levels_will_have(world):
    host, _ = enter(world, "AB", hours=0.5, start=False)
    assert "Blinds rise every 3 minutes" in scene(host).words.house_rules(scene(host).update)
    assert host.ready(now=True)["tournament"]["due_ms"] == 3 * 60_000


def test_a_tournament_with_rebuys_open_waits_for_one_or_for_its_host(world):
    host, _ = people = enter(world, "AB", rebuy_levels=2, pace="normal", turn_seconds=0)
    loser = knock_one_out(people)
    world.run(120)
    assert host.phase == "between" and scene(host).allows("end_night")
    loser.do("rebuy")
    world.until(lambda: host.phase == "playing")
    assert mover(people) and host.tournament["left"] == 2


def test_computers_buy_in_again_while_people_may(world):
    terms = {"entrants": 4, "fill": True, "skill": "bonehead", "levels": [[250, 500]]}
    (ada,) = enter(world, "A", start=False, rebuy_levels=1, **terms)
    play_along(ada, lambda _, legal: legal[0])
    world.until(lambda: ada.told("buys in again") or ada.entry.get("place"))
    assert ada.told("buys in again") and ada.tournament["left"] == 4


@pytest.mark.parametrize("ending", ["approve", "decline", "take_back", "too late"])
def test_a_tournaments_rebuy_can_wait_for_the_hosts_word_through_a_kill(world, ending):
    terms = {"rebuy_levels": 2, "approve_rebuys": True, "pace": "normal", "turn_seconds": 0}
    people = enter(world, "AB", **terms)
    loser = knock_one_out(people)
    (host,) = set(people) - {loser}
    world.room.groups.of(world.table(host)).make_host(host.link.visitor.key)
    world.run(30)
    loser.do("rebuy")
    world.restart()
    host.rejoin(), loser.rejoin()
    assert (host.tournament["asking"], host.tournament["left"]) == ([loser.name], 1)
    assert loser.refusal("approve", name=loser.name)["code"] == "not_host"
    if ending == "too late":
        host.do("set_level", level=3)
    else:
        taker = loser if ending == "take_back" else host
        taker.link.visitor.receive(scene(taker).offers[ending].makes)
    world.run(30)
    assert not host.tournament.get("asking")
    assert host.tournament["left"] == (2 if ending == "approve" else 1)
    assert ending != "approve" or (loser.phase, loser.seat is None) == ("playing", False)


def test_a_solo_tournament_costs_nothing_and_whoever_gives_it_up_has_not_won(world):
    assert "buy-in" not in terms_title(Settings(**settings_of("tournament", {}, shared=False)))
    (ada,) = enter(world, "A", start=False, entrants=3, fill=True, skill="bonehead")
    ada.ready(now=True, fill=True)
    finish_round([ada])
    director = world.room.groups.of(world.table(ada)).director
    director.players.entrants[0].chips += 10**6
    ada.do("leave")
    (night,) = ada.do("ask_club")["past"]
    assert night["winner"] != "A"
