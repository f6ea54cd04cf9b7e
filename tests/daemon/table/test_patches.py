"""A client that asks for patches can make from them just what another is sent whole."""

import pytest

from cardproto.base import Refused
from cardproto.framing import read_notice
from cardproto.games import GAMES
from cardproto.patches import Restorer
from tests.daemon.poker.rules.playing import VARIANTS
from tests.sim.habits import at_random, finish_round, next_round, play_along


def updates(client):
    return [read_notice(each) for each in client.all("update")]


def watchers(world, table):
    pair = world.client("Whole"), world.client("Patched", patches=True)
    for each in pair:
        each.join(table, watch=True)
    return pair


@pytest.mark.parametrize("game", GAMES)
def test_two_watchers_see_the_same_game_and_one_is_sent_far_less(world, game):
    (ada,) = world.seat(game, "Ada", pace="fast", fill=True)
    whole, patched = watchers(world, ada.table)
    play_along(ada, ready=("between", "over"))
    world.until(lambda: len(patched.all("update")) > 40)
    assert updates(whole)[1:] == updates(patched)
    assert patched.bytes_heard < 0.5 * whole.bytes_heard


@pytest.mark.parametrize("scenes", [False, True])
@pytest.mark.parametrize("variant", [*VARIANTS, "dealers_choice"])
def test_patches_give_each_seat_its_true_view_after_every_move(world, variant, scenes):
    people = [world.client(name, patches=True, scenes=scenes) for name in ("Ada", "Bo", "Cy")]
    people[0].open("poker", seats=3, variant=variant, pace="instant", starting_cash=20_000)
    for person in people[1:]:
        person.join(people[0].table)
    compared = 0
    while compared < 30 and people[0].phase != "over":
        if mover := next((person for person in people if person.legal), None):
            mover.act(at_random(mover, mover.legal))
        else:
            for person in people:
                person.say("ready")
        world.run(0.01)
        game = world.table(people[0]).game
        for person in people:
            assert read_notice(person.update).view == game.view(person.seat)
        compared += 1
    assert compared > 10


def test_they_agree_through_a_tournament_with_a_full_disk_and_a_pause(world):
    people = world.seat("poker", "Ada", "Bo", format="tournament", seats=2, variant="holdem_nl")
    whole, patched = watchers(world, people[0].table)
    for full in (True, False):
        world.disk.full = full
        people[0].say("chat", text="hello")
        people[0].say("pause", paused=full)
        world.run(3)
    world.until(lambda: people[0].phase == "playing")
    finish_round(people)
    next_round(people)
    people[0].say("finish")
    finish_round(people)
    assert updates(whole)[1:] == updates(patched) and patched.phase == "over"


@pytest.mark.parametrize("before", [[], [{"type": "update", "view": [1]}]])
def test_a_patch_that_does_not_fit_is_refused(before):
    restorer = Restorer()
    for message in before:
        restorer.restored(message)
    with pytest.raises(Refused, match="does not fit"):
        restorer.restored({"type": "patch", "view": {"5": 0}})


def test_a_seat_has_its_true_view_after_a_restart_with_fewer_seats(world):
    ada = world.client("Ada", patches=True)
    ada.open("poker", seats=6, fill=True, pace="instant")
    ada.ready()
    finish_round([ada])
    ada.do("restart", settings={"seats": 4})
    assert updates(ada)[-1].view == world.table(ada).game.view(ada.seat) and len(ada.players) == 4
