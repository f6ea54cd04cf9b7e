"""A person is not a seat: what they were dealt, won and may see stays theirs."""

import pytest

from cardd.poker.players.player import Player
from cardproto.games import GAMES
from tests.sim.habits import finish_round, mover, next_round
from tests.sim.invariants import cards_in


def test_a_hand_belongs_to_whoever_was_dealt_it_though_they_leave_before_its_end(world):
    people = world.seat("poker", "Ada", "Bo", seats=2, pace="instant")
    leaver = mover(people)
    (stayer,) = set(people) - {leaver}
    leaver.act({"do": "raise", "by": 50})
    seat, held = leaver.seat, leaver.view["seats"][leaver.seat]["cards"]
    leaver.do("leave")
    stayer.act({"do": "fold"})
    assert stayer.do("ask_stats")["seats"][seat] == {}
    leaver.join(stayer.table)
    (hand,) = leaver.do("ask_history")["hands"]
    assert leaver.name in hand and "".join(held) in hand
    stayer.ready()
    tally = leaver.do("ask_stats")["seats"][seat]
    assert (tally["hands"], tally["net"], tally["raises"]) == (1, 10, 1)


def test_a_latecomer_is_not_shown_the_last_hand_when_the_disk_fills_at_the_deal(world):
    ada, bo = world.seat("poker", "Ada", "Bo", seats=2, variant="holdem", pace="instant")
    finish_round([ada, bo], lambda _, legal: legal[0])
    secret = bo.view["seats"][1]["cards"]
    bo.do("leave")
    cy = world.client("Cy")
    cy.join(ada.table)
    world.disk.full = True
    ada.ready()
    world.run(1)
    assert (cy.halt["reason"], cy.seat, cy.view["seats"][1]["cards"]) == ("disk", None, [None] * 2)
    assert not set(secret) & set(cards_in(cy.heard))
    world.disk.full = False
    world.until(lambda: cy.phase == "playing")
    assert cy.seat == 1 and None not in cy.view["seats"][1]["cards"]


def test_a_turn_does_not_run_out_while_the_host_sleeps(world):
    people = world.seat("poker", "Ada", "Bo", seats=2, variant="holdem", turn_seconds=10)
    person = mover(people)
    person.post("act", id="late", seq=person.seq, action={"do": "call"})
    world.clock.calls.append(world.clock.calls.pop(0))  # The timers are first to wake.
    world.sleep(12)
    world.run(1)
    assert "late" in [update.get("acted") for update in person.all("update")]
    assert not person.events("timed_out")
    assert person.clock_ms < 2000


@pytest.mark.parametrize("game", GAMES)
def test_a_restart_deals_a_seeds_first_round_again(world, game):
    (ada,) = world.seat(game, "Ada", seed=3)
    first = cards_in(ada.view), ada.players, ada.view.get("heaps")
    world.run(3)
    for _ in range(2):
        ada.do("restart")
        assert (cards_in(ada.view), ada.players, ada.view.get("heaps")) == first


def test_a_seeds_deal_does_not_hang_on_a_restart_of_the_daemon(world):
    def cards(restart):
        people = world.seat("poker", "Ada", "Bo", seats=2, variant="dealers_choice", seed=3)
        if restart:
            world.restart()
            for person in people:
                person.rejoin()
        mover(people).act()
        return cards_in(people[0].view)

    assert cards(restart=False) == cards(restart=True) != []


def test_computers_learn_from_each_round_and_an_idle_table_lets_their_minds_go(world, monkeypatch):
    seen = []
    monkeypatch.setattr(Player, "review", lambda player, view: seen.append(view.hand))
    (ada,) = world.seat("poker", "Ada", seats=2, skill="fair", pace="instant")
    for _ in range(2):
        finish_round([ada])
        next_round([ada])
    assert seen[:2] == [1, 2]
    ada.drop()
    assert not world.table(ada)._play.computers._players
