"""Cards that a viewer has not seen never change that viewer's bytes, by any route."""

import re

import pytest

from cardproto.cards import DECK
from cardproto.games import spec
from tests.sim.habits import finish_round, meekly, mover
from tests.sim.invariants import cards_in
from tests.sim.walk import KINDS
from tests.sim.world import World

CARD_GAMES = [kind for kind in KINDS if kind != "heaps"]
PROBES = ("As", "Td", "7h", "2c")


def exchange_unseen(world, viewer):
    """Gives every card that the viewer has not been told of the place of another."""
    table, seen = world.table(viewer), set(cards_in(viewer.heard))
    unseen = [card for card in DECK if card not in seen]
    other = dict(zip(unseen, unseen[5:] + unseen[:5], strict=True))
    before = table.game.snapshot().decode()
    after = re.sub(r'"(\w\w)"', lambda found: f'"{other.get(found[1], found[1])}"', before)
    assert after != before
    return after.encode()


def pry(world, ada, game):
    """Every way in which a player or a stranger might learn something."""
    ada.say("chat", text="Show me")
    for card in PROBES:
        for action in (
            {"do": "discard", "cards": [card, card]},
            {"do": "play", "card": card, "pile": 0, "on": card},
            {"do": "swap", "a": [0, 0], "b": [4, 5]},
        ):
            ada.say("act", seq=ada.seq, action=action)
    for skill in spec(game).skills[:3]:
        ada.say("advise", skill=skill)
    for question in ("ask_stats", "ask_history", "ask_par", "browse"):
        ada.say(question)
    ada.rejoin()
    watcher, latecomer = world.client("Wes"), world.client("Lou")
    watcher.join(ada.table, watch=True)
    watcher.say("ask_history")
    latecomer.say("join", table=ada.table)
    world.restart()
    ada.rejoin()
    return ada.lines, watcher.lines, latecomer.lines


def bytes_seen(kind, moves, *, exchange):
    game, settings = KINDS[kind]
    with World(seed=moves) as world:
        seats = 3 if game == "poker" else 2
        settings = {**settings, "seats": seats, "advice": True, "pace": "instant"}
        people = world.seat(game, *("Ada", "Bo", "Cy")[:seats], **settings)
        for _ in range(moves):
            world.until(lambda: any(person.legal for person in people))
            person = mover(people[::-1])
            person.act(meekly(person, person.legal))
            world.run(0.01)
        world.until(lambda: any(person.legal for person in people))
        ada, table = mover(people), world.table(people[0])
        state = exchange_unseen(world, ada) if exchange else table.game.snapshot()
        table._play.journal.begin(
            table.game.restore(table.game.settings, state), int(table.clock_ms)
        )
        seen = pry(world, ada, game)
        assert len(ada.all("advice")) == 3
        return seen


@pytest.mark.parametrize("moves", [1, 4, 7])
@pytest.mark.parametrize("kind", CARD_GAMES)
def test_unseen_cards_never_change_a_viewers_bytes(kind, moves):
    assert bytes_seen(kind, moves, exchange=True) == bytes_seen(kind, moves, exchange=False)


def fold_to_a_bet(_, legal):
    return next(move for move in legal if move["do"] in ("fold", "raise"))


def test_a_hand_that_nobody_called_is_never_shown_not_even_in_its_history(world):
    ada, bo = people = world.seat("poker", "Ada", "Bo", seats=2)
    wes = world.client("Wes")
    wes.join(ada.table, watch=True)
    hands = [person.view["seats"][person.seat]["cards"] for person in people]
    finish_round(people, fold_to_a_bet)
    for viewer, known in ((ada, hands[0]), (bo, hands[1]), (wes, [])):
        (history,) = viewer.do("ask_history")["hands"]
        dealt = "".join(re.findall(r"d dh p\d (\S{10})", history))
        assert sorted(re.findall(r"\w\w", dealt)) == sorted(known)
        assert set(cards_in(viewer.all("update"))) == set(known)


def test_only_the_drawer_is_told_of_the_cards_drawn(world):
    people = world.seat("poker", "Ada", "Bo", seats=2)
    while people[0].view["stage"] != "drawing":
        mover(people).act({"do": "check"})
    drawer = mover(people)
    drawer.act({"do": "discard", "cards": drawer.view["seats"][drawer.seat]["cards"][:2]})
    assert [len(person.events("drew")) for person in people] == [p is drawer for p in people]


def test_revealed_hands_are_for_the_one_person_and_close_when_another_sits(world):
    (ada,) = world.seat("poker", "Ada", seats=3, reveal_all=True, skill="fair")
    bo = world.client("Bo")
    bo.join(ada.table)
    assert len(cards_in(ada.view)) == 15
    assert not cards_in(bo.heard)
    finish_round([ada])
    ada.ready()
    assert len(cards_in(ada.view)) == len(cards_in(bo.view)) == 5


def test_a_random_skill_is_one_of_the_first_three(world):
    tables = [world.seat("poker", f"Ada {n}", show_skill=True)[0] for n in range(4)]
    drawn = {player["skill"] for ada in tables for player in ada.players[1:]}
    assert drawn == {"bonehead", "fair", "good"}


@pytest.mark.parametrize("shown", [False, True])
def test_a_random_skill_is_kept_secret_unless_it_is_to_be_shown(world, shown):
    (ada,) = world.seat("poker", "Ada", show_skill=shown)
    assert {"skill" in player for player in ada.players[1:]} == {shown}
