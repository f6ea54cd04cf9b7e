"""Typed moves and told events of Patience and Heaps."""

import pytest

from cardproto.base import Refused
from cardproto.framing import decode_notice
from cardproto.games.heaps import Take
from cardproto.games.patience import Finish, Place, Swap
from cardscene import scene_kind
from tests.clients.text.test_text import cardc
from tests.sim.world import World


@pytest.fixture(scope="module")
def updates():
    """Heaps at its start, and Patience in parts one and two."""
    with World(practice=True) as world:
        (bo,) = world.seat("heaps", "Bo", seed=3)
        (ada,) = world.seat("patience", "Ada", mode="extended")
        lines = {"heaps": bo.lines[-1], "placing": ada.lines[-1]}
        for _ in range(25):
            ada.act()
        lines["swapping"] = ada.lines[-1]
    return {name: decode_notice(line) for name, line in lines.items()}


def parse(update, line):
    return scene_kind(update.game).words.parse(line, update)


@pytest.mark.parametrize(
    ("when", "line", "move"),
    [
        ("placing", "b4", Place(3, 1)),
        ("placing", "  Place it at E 1 ", Place(0, 4)),
        ("placing", "players", None),
        ("swapping", "swap A1 and f5", Swap((0, 0), (4, 5))),
        ("swapping", "a1,b2", Swap((0, 0), (1, 1))),
        ("swapping", "FINISH", Finish()),
        ("heaps", "take 3 from 2", Take(1, 3)),
        ("heaps", "Take 1 match from heap 4", Take(3, 1)),
        ("heaps", "2, 1", Take(0, 2)),
        ("heaps", "hand", None),
    ],
)
def test_typed_moves(updates, when, line, move):
    assert parse(updates[when], line) == move


@pytest.mark.parametrize(
    ("when", "line", "cause"),
    [
        ("placing", "f1", "A to E"),
        ("placing", "a0", "1 to 5"),
        ("placing", "place", "Name one cell"),
        ("swapping", "a1", "two cards"),
        ("swapping", "swap a1 g1", "A to F"),
        ("heaps", "take 0 from 1", "at least one"),
        ("heaps", "take 19 from 1", "Heap 1 holds"),
        ("heaps", "take 1 from 5", "1 to 4"),
        ("heaps", "take", "how many"),
    ],
)
def test_a_faulty_move_is_told_what_to_type(updates, when, line, cause):
    with pytest.raises(Refused, match=cause):
        parse(updates[when], line)


@pytest.mark.parametrize("when", ["heaps", "placing", "swapping"])
def test_a_hint_can_be_typed_as_it_is_told(updates, when):
    update = updates[when]
    for move in update.legal:
        assert parse(update, scene_kind(update.game).words.describe(move, update)) == move


def test_the_terminal_plays_the_extended_game():
    cells = [f"{column}{row}" for row in "12345" for column in "abcde"]
    lines = ["a1", "e5", *cells[1:], "swap a1 b2", "finish", "f1 a1", "finish", "par"]
    done = cardc("text", "--solo", "patience", "--set", "mode=extended", lines=lines)
    for said in ("must touch", "You swap A1 and B2.", "You swap F1 and A1.", "expert scores"):
        assert said in done.stdout
