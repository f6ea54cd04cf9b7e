"""The owner's commands give away no card of a game that is still being played."""

import tomllib
from contextlib import closing, contextmanager

import pytest

from cardd.admin import announcements
from cardd.cli import main
from cardd.store import backups
from cardd.store.database import Store
from tests.sim.habits import finish_round, meekly, mover, next_round, play_along
from tests.sim.world import World

CASH = {"variant": "holdem_nl", "seats": 2, "pace": "instant"}


@contextmanager
def running(folder, seed=1):
    with closing(Store.open(folder)) as store, World(seed, store=store) as world:
        yield world


def fold_a_hand(people):
    """Returns the cards of each, which nobody else has seen."""
    held = ["".join(each.view["seats"][each.seat]["cards"]) for each in people]
    mover(people).act({"do": "fold"})
    return held


@pytest.fixture
def history(tmp_path, capsys):
    def export(*words):
        assert main(["history", *words, "--state", str(tmp_path)]) == 0
        return capsys.readouterr().out

    return export


def test_a_night_in_play_is_exported_with_only_what_was_shown(tmp_path, history):
    with running(tmp_path) as world:
        people = world.seat("poker", "Ada", "Bo", **CASH)
        held = fold_a_hand(people)
        text = history("last")
        assert "????" in text and not any(cards in text for cards in held)
        people[0].do("finish")
        assert all(cards in history("last") for cards in held)
        next_round(people)
        live = fold_a_hand(people)
        both = history(people[0].table)
        assert all(cards in both for cards in held) and not any(cards in both for cards in live)
        assert list(tomllib.loads(history("last"))) == ["2"]
        assert list(tomllib.loads(history(f"{people[0].table}-1"))) == ["1"]


@pytest.mark.parametrize(
    ("flags", "whose", "shown"),
    [(["--reveal"], "everybody's", [True, True]), (["--player", "bo"], "Bo's", [False, True])],
)
def test_the_table_is_told_when_its_hidden_cards_are_exported(
    tmp_path, history, monkeypatch, flags, whose, shown
):
    with running(tmp_path) as world:
        ada, _ = people = world.seat("poker", "Ada", "Bo", **CASH)
        held = fold_a_hand(people)
        with monkeypatch.context() as patch:
            patch.setattr(announcements, "give", lambda _, o: world.room.announce(o.target, o.text))
            text = history("last", *flags)
        world.run()
        assert [cards in text for cards in held] == shown and ada.told(f"with {whose} hidden")
    history("last", *flags)
    for told in (True, False):
        with running(tmp_path) as world:
            (bo := world.client("Bo")).join(ada.table)
            assert bo.told(f"with {whose} hidden") == told


def test_a_tournament_is_exported_over_all_its_tables(tmp_path, history):
    settings = CASH | {"format": "tournament", "entrants": 6, "seats": 3, "levels": [[200, 400]]}
    with running(tmp_path) as world:
        people = world.seat("poker", *"ABCDEF", **settings)
        for person in people:
            play_along(person, meekly, ready=("between",))
        world.until(lambda: all(each.phase == "over" for each in people))
        moved = next(p for p in people if len({u["table"] for u in p.all("update")}) > 1)
        dealt = {
            (update["table"], update["round"])
            for update in moved.all("update")
            if update["seat"] is not None and any(update["view"]["seats"][update["seat"]]["cards"])
        }
        assert len({table for table, _ in dealt}) == 2
        everything = tomllib.loads(history("last"))
        assert len(everything) == moved.ledger["hands"]
        for table in {table for table, _ in dealt}:
            assert tomllib.loads(history(table)) == everything
        assert len(history().splitlines()) == 2
        own = tomllib.loads(history("last", "--player", moved.name))
        assert len(own) == len(dealt)
        for _ in ("while it is on show", "once the next takes its entries"):
            assert [tomllib.loads(hand) for hand in saved_by(moved)] == [*own.values()]
            world.run(2)
            people[0].ready()


def saved_by(client):
    hands, page = [], {"last": 0, "more": True}
    while page["more"]:
        page = client.do("ask_history", after=page["last"])
        hands += page["hands"]
    return hands


def restored(tmp_path, set_up):
    """Backs up the room that `set_up` makes, and restores that elsewhere. Returns its people."""
    with running(tmp_path / "first") as world:
        people = set_up(world)
        backups.backup(tmp_path / "first", tmp_path / "copy.db")
    assert main(["restore", str(tmp_path / "copy.db"), "--state", str(tmp_path / "second")]) == 0
    return people


def come_back(world, people):
    back = [world.client(each.name) for each in people]
    for each in back:
        each.join(each.all("welcome")[0]["tables"][0])
    return back


@pytest.mark.parametrize("hands_before", [0, 1])
@pytest.mark.parametrize("format", ["cash", "tournament"])
def test_a_restore_voids_the_hand_in_play_and_the_stakes_go_back(tmp_path, format, hands_before):
    stacks = [1000, 1000]

    def set_up(world):
        people = world.seat("poker", "Ada", "Bo", **CASH, format=format)
        for _ in range(hands_before):
            finish_round(people)
            stacks[:] = [seat["cash"] for seat in people[0].view["seats"]]
            next_round(people)
        mover(people).act({"do": "raise", "by": 100})
        return people

    before = restored(tmp_path, set_up)
    with running(tmp_path / "second", seed=2) as world:
        ada, _ = people = come_back(world, before)
        assert all(each.told("restored from a backup") for each in people)
        if ada.phase != "playing":
            next_round(people)
        assert [seat["cash"] + seat["bet"] for seat in ada.view["seats"]] == stacks
        dealt = ada.view["seats"][ada.seat]["cards"]
        assert dealt != before[0].view["seats"][ada.seat]["cards"]
    with running(tmp_path / "second") as world:
        ada, _ = people = come_back(world, before)
        assert ada.view["seats"][ada.seat]["cards"] == dealt and not ada.told("restored")
        ada.do("finish")
        finish_round(people)
        assert ada.ledger["hands"] == hands_before + 1
        assert len(saved_by(ada)) == hands_before + 1
        assert len(ada.do("ask_club")["past"]) == 1


@pytest.mark.parametrize(
    ("game", "voided"), [("speed", True), ("patience", True), ("heaps", False)]
)
def test_a_restore_voids_only_a_round_with_hidden_cards(tmp_path, game, voided):
    before = restored(tmp_path, lambda world: world.seat(game, "Ada", "Bo", seats=2))
    with running(tmp_path / "second") as world:
        ada, _ = come_back(world, before)
        assert (ada.phase == "waiting", ada.told("restored")) == (voided, voided)
