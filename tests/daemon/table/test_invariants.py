"""What holds over random play, at a table of any game."""

import os
import subprocess
import sys

import pytest

from cardproto.framing import decode_notice
from cardproto.games import spec
from tests.sim import invariants
from tests.sim.habits import finish_round, play_along
from tests.sim.walk import KINDS
from tests.sim.world import World


@pytest.mark.parametrize("kind", KINDS)
def test_cards_and_chips_are_conserved_and_replaying_or_resuming_equals_live_play(world, kind):
    game, settings = KINDS[kind]
    if game == "poker":
        settings = {**settings, "seats": 4, "starting_cash": 300, "rebuys": True}
    people = world.seat(game, "Ada", "Bo", pace="instant", skill=spec(game).skills[1], **settings)
    ada, seen = people[0], set()

    def audit(message):
        if message["type"] == "update":
            invariants.resuming_gives_the_same_view(decode_notice(ada.lines[-1]))
            invariants.cards_are_conserved(world.table(ada))
            seen.add(message["seq"])
            if game == "poker" and any(each["event"] == "broke" for each in message["events"]):
                for person in people:
                    person.post("rebuy")

    def on_send(client, lines):
        if client is ada:
            invariants.replay_equals_live_play(world)
            invariants.saved_before_sent(world, lines)

    world.on_send = on_send
    ada.listeners.append(audit)
    for person in people:
        invariants.Auditor(person)
        play_along(person, ready=("between", "over"))
    world.until(lambda: len(seen) > 50 and ada.round > 1)


def test_a_chosen_seed_deals_the_same_cards_however_the_hands_are_played():
    def second_hand(luck, choose):
        with World(luck, practice=True) as world:
            people = world.seat("poker", "Ada", "Bo", seats=2, seed=7)
            finish_round(people, choose)
            for person in people:
                person.ready()
            assert people[0].settings["seed"] is None
            return people[0].view["seats"][0]["cards"]

    assert second_hand(1, lambda _, legal: legal[0]) == second_hand(2, lambda _, legal: legal[-1])


DEALS = """
from cardproto.games import GAMES
from tests.sim.world import World
for game in GAMES:
    with World(practice=True) as world:
        (ada,) = world.seat(game, "Ada", seed=7, skill="fair")
        print(ada.view, ada.players)
"""


def test_a_seed_deals_the_same_under_any_hash_seed():
    def deals(hash_seed):
        env = {**os.environ, "PYTHONHASHSEED": hash_seed}
        return subprocess.check_output([sys.executable, "-c", DEALS], env=env)

    assert deals("1") == deals("2") != b""


def test_a_seed_deals_the_same_on_any_python(world):
    (ada,) = world.seat("patience", "Ada", seed=7)
    finish_round([ada])
    assert " ".join(ada.view["seen"][:6]) == "4s 4d 2c Qd 9d 5s"
