"""Crashes, restarts and a full disk."""

from itertools import count

import pytest

from cardd.games import rules
from cardd.table.journal import Journal
from cardproto.games import GAMES
from tests.sim.habits import finish_round, meekly, mover, next_round, play_along
from tests.sim.walk import KINDS
from tests.sim.world import World


def pair(world, game, **settings):
    return world.seat(game, "Ada", "Bo", **{"seats": 2, "pace": "instant", **settings})


def come_back(people):
    for person in people:
        person.rejoin()


def cash(person):
    return [seat["cash"] for seat in person.view["seats"]]


def crash_at(write, game, states):
    """False once a short game has fewer writes than that."""
    with World(seed=2) as world:
        ada, _ = people = pair(world, game)
        states[:], told = [world.table(ada).game.snapshot()], [0]
        world.on_send = lambda *_: told.append(len(states) - 1)
        world.disk.fuse = write
        for person in people:
            play_along(person, meekly)
        world.until(lambda: world.crashes or len(states) > 9 or ada.phase == "over")
        world.disk.fuse = None
        if not world.crashes:
            return False
        table = world.table(ada)
        assert table.game.snapshot() in states[told[-1] :]
        finished = table._play.journal.round - (table.game.stage == "playing")
        assert len(list(world.store.rounds_after(table.id, 0, 99))) == finished
        if game == "poker":
            assert world.store.career(ada.identity, game).get("hands", 0) == finished
        unanswered = [(person, person.seq, person.legal) for person in people if person.legal]
        come_back(people)
        for person, seq, legal in unanswered if game != "speed" else ():
            assert person.refusal("act", seq=seq, action=legal[0])["code"] == "stale"
        return True


@pytest.mark.parametrize("game", GAMES)
def test_a_crash_at_any_write_loses_nothing_told_and_applies_nothing_twice(game, monkeypatch):
    states, apply = [], Journal.apply

    def noting(journal, *args):
        told = apply(journal, *args)
        states.append(journal.game.snapshot())
        return told

    monkeypatch.setattr(Journal, "apply", noting)
    assert next(write for write in count() if not crash_at(write, game, states)) > 8


@pytest.mark.parametrize("kind", KINDS)
def test_at_every_step_a_rejoin_or_a_restart_gives_the_same_seat_and_cards(world, kind):
    game, settings = KINDS[kind]
    ada, _ = people = pair(world, game, **settings)
    for step in range(12):
        before = [(person.seat, person.view, person.legal, person.phase) for person in people]
        seq = ada.seq
        if step % 2:
            world.restart(cleanly=step % 4 == 1, down_s=600)
        come_back(people)
        assert [(p.seat, p.view, p.legal, p.phase) for p in people] == before
        assert ada.seq > seq
        if ada.phase == "playing":
            world.until(lambda: any(person.legal for person in people))
            person = mover(people)
            person.act(meekly(person, person.legal))
            world.run(0.01)
        else:
            next_round(people)


def test_rejoining_during_a_countdown_loses_none_of_it(world):
    ada, bo = pair(world, "speed", pace="normal")
    world.run(1)
    view = ada.view
    ada.drop()
    world.run(10)
    assert (bo.phase, bo.halt["reason"]) == ("paused", "silent")
    assert ada.rejoin()["view"] == view
    assert world.until(lambda: ada.view["piles"][0]) == pytest.approx(3 + 2, abs=0.01)


def test_next_week_it_is_the_same_table_with_the_same_stacks(world):
    people = world.seat("poker", "Ada", "Bo", seats=4, skill="fair", pace="instant")
    finish_round(people)
    ada, stacks, names = people[0], cash(people[0]), [p["name"] for p in people[0].players]
    world.days = 7
    world.restart(cleanly=True)
    assert ada.reconnect()["tables"] == [ada.table]
    come_back(people)
    assert (cash(ada), [player["name"] for player in ada.players]) == (stacks, names)
    next_round(people)
    assert (ada.phase, ada.view["hand"]) == ("playing", 2)


def test_after_a_restart_the_turn_clock_starts_afresh(world):
    ada, _ = people = pair(world, "poker")
    world.run(55)
    world.restart(down_s=3600)
    world.run(3600)
    come_back(people)
    assert world.until(lambda: ada.events("timed_out")) == pytest.approx(60, abs=0.01)


def test_time_that_the_daemon_was_down_does_not_count_against_a_player(world):
    (ada,) = world.seat("patience", "Ada")
    world.run(60)
    ada.act()
    world.restart(down_s=7200)
    ada.rejoin()
    assert world.until(lambda: ada.phase == "over") == pytest.approx(19 * 60, abs=0.01)


def test_after_a_restart_ai_has_a_guests_seat_and_a_table_of_guests_is_gone(world):
    ada, gus, alone = (world.client(name, guest=name != "Ada") for name in ("Ada", "Gil", "Al"))
    ada.open("heaps")
    gus.join(ada.table)
    next_round([ada, gus])
    alone.open("heaps")
    world.restart()
    assert [listing.table for listing in world.room.listings()] == [ada.table]
    assert ada.rejoin()["players"][1]["kind"] == "ai"


def test_recovery_reads_no_more_after_many_hands_than_after_one(world):
    ada, _ = people = pair(world, "poker")

    def work_of_recovery(hands):
        for _ in range(hands):
            finish_round(people)
            next_round(people)
        steps = []
        world.disk.set_progress_handler(lambda: steps.append(1), 1)
        world.restart()
        world.disk.set_progress_handler(None, 1)
        come_back(people)
        return len(steps), len(world.store.entries(ada.table))

    (early, _), (late, entries) = work_of_recovery(1), work_of_recovery(30)
    assert late <= early
    assert entries == 2


def spoil_last_entry(world, monkeypatch):
    last = "SELECT max(n) FROM journal"
    world.disk.execute(f"UPDATE journal SET entry = CAST('[1,' AS BLOB) WHERE n = ({last})")


def change_the_rules(world, monkeypatch):
    monkeypatch.setattr(rules("poker"), "VERSION", rules("poker").VERSION + 1)


@pytest.mark.parametrize("spoil", [spoil_last_entry, change_the_rules])
def test_a_hand_that_cannot_be_replayed_is_voided_and_refunded(world, monkeypatch, spoil):
    ada, bo = people = pair(world, "poker")
    finish_round(people)
    stacks = cash(ada)
    next_round(people)
    mover(people).act({"do": "raise", "by": 50})
    spoil(world, monkeypatch)
    world.restart()
    assert len(world.take_faults()) == 1
    come_back(people)
    assert (ada.phase, cash(ada), ada.view["pot"]) == ("between", stacks, 0)
    assert ada.told("void") and bo.told("void")
    world.restart()
    come_back(people)
    next_round(people)
    finish_round(people)
    assert sum(cash(ada)) == 2000


def test_a_table_whose_snapshot_is_unreadable_keeps_its_seats_and_begins_afresh(world):
    ada, _ = people = pair(world, "heaps")
    world.disk.execute("UPDATE journal SET entry = x'00'")
    world.restart()
    assert world.take_faults()
    come_back(people)
    assert ada.phase == "waiting" and ada.told("afresh")


def test_an_unreadable_table_is_left_in_the_database_and_the_others_come_back(world):
    (ada,), (bo,) = world.seat("heaps", "Ada"), world.seat("heaps", "Bo")
    world.disk.execute("UPDATE tables SET sheet = x'00' WHERE id = ?", (ada.table,))
    world.restart()
    assert world.take_faults()
    assert bo.rejoin()["phase"] == "playing"
    assert world.store.entries(ada.table)


def test_a_full_disk_pauses_every_table_says_why_and_shows_nothing_unsaved(world):
    people, (cy,) = pair(world, "poker"), world.seat("heaps", "Cy")
    person = mover(people)
    view = person.view
    world.disk.full = True
    person.say("act", id="bet", seq=person.seq, action={"do": "raise", "by": 50})
    world.run(600)
    for each in (*people, cy):
        assert (each.phase, each.halt["reason"], each.legal) == ("paused", "disk", [])
        assert "disk is full" in each.halt["message"]
    assert (person.view, person.acted) == (view, None)
    assert (
        cy.refusal("act", seq=cy.seq, action={"do": "take", "heap": 0, "count": 1})["code"]
        == "paused"
    )
    assert cy.refusal("open", game="heaps")["code"] == "disk"
    world.disk.full = False
    world.until(lambda: person.phase == "playing", within_s=3)
    assert (person.acted, person.view["pot"]) == ("bet", view["pot"] + 50)
    assert cy.legal and not person.events("timed_out")


def test_moves_kept_back_by_a_full_disk_are_not_told_of_the_game_that_follows(world):
    ada, bo = people = pair(world, "poker")
    world.disk.full = True
    (folder := mover(people)).say("act", id="fold", seq=folder.seq, action={"do": "fold"})
    world.run(1)
    bo.say("chat", text="Is it stuck?")
    ada.say("restart", settings={"seats": 3})
    world.run(1)
    world.disk.full = False
    world.until(lambda: not ada.halt, within_s=5)
    assert len(ada.players) == 3
    assert "fold" not in [each["deed"] for each in ada.events("moved")]
    assert ada.events("said") and "fold" in [each.get("acted") for each in folder.all("update")]


def test_a_crash_on_a_full_disk_comes_back_to_what_was_shown(world):
    ada, _ = people = pair(world, "poker")
    world.disk.full = True
    mover(people).act({"do": "raise", "by": 50})
    shown = ada.view
    world.restart()
    assert ada.rejoin()["halt"]["reason"] == "disk"
    world.disk.full = False
    world.run(3)
    assert (ada.phase, ada.view) == ("playing", shown)
