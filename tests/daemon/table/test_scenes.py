"""A scene's shared and private parts add up to what its viewer's update alone would give."""

from unittest.mock import patch

import pytest

from cardscene import wire
from tests.sim.habits import play_along
from tests.sim.invariants import Auditor
from tests.sim.walk import KINDS


def mostly_calling(client, legal):
    rng = client.world.rng
    staying = [move for move in legal if move["do"] in ("check", "call")]
    return staying[0] if staying and rng.random() < 0.7 else rng.choice(legal)


def phones_at(world, game, settings):
    names = ("Ada", "Bo", "Cy", "Di") if game == "poker" else ("Ada", "Bo")
    phones = [world.client(name, scenes=True, patches=True) for name in (*names, "Watcher")]
    auditors = [Auditor(phone) for phone in phones]
    phones[0].open(game, **settings | {"seats": len(names), "pace": "fast"})
    for phone in phones[1:]:
        phone.join(phones[0].table, watch=phone is phones[-1])
    for phone in phones:
        play_along(phone, mostly_calling, ready=("waiting", "between", "over"))
    return auditors


@pytest.mark.parametrize("kind", KINDS)
def test_every_seat_and_a_watcher_have_their_own_scene(world, kind):
    auditors = phones_at(world, *KINDS[kind])
    host = auditors[0].client
    world.until(lambda: host.update["round"] > 1 or auditors[0].checked > 60)
    assert all(auditor.checked > 5 for auditor in auditors)


def test_what_everybody_sees_is_made_once_for_each_update(world):
    with patch.object(wire, "shared_part", wraps=wire.shared_part) as shared:
        first, *_ = phones_at(world, *KINDS["holdem_nl"])
        world.until(lambda: first.checked > 30)
    assert shared.call_count == first.client.seq
