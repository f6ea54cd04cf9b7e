"""The text for trackers, as pokerkit's parser of PokerStars histories reads it."""

import json
import re
import sqlite3
import warnings
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from pokerkit import HandHistory

from cardd.cli import main
from cardd.poker.history import pokerstars
from cardd.poker.history.export import exported
from cardd.store.database import Store
from cardproto.odds import cards_seen
from tests.daemon.poker.history.oracle import NAMES
from tests.daemon.poker.rules.playing import VARIANTS, cash, play, random_hand, table
from tests.sim.habits import finish_round, next_round
from tests.sim.world import World

ROOM_2 = Path(__file__).parents[3] / "formats" / "room-2"
TOURNAMENT = re.compile(
    r"PokerStars Hand #\d+: Tournament #(\d+), (.*) - \d{4}/.*\nTable '\1 (\d+)' "
)


def text(game, names=NAMES, ended=1_800_000_000):
    played = SimpleNamespace(result=game.result(), names=names, round=1, ended=ended)
    return pokerstars.text("t1", played, {0: None})


def test_another_parser_reaches_the_same_stacks():
    """It reads no-limit hold'em alone. Odd chips and short blinds it settles in its own way."""
    compared = 0
    for seed in range(120):
        *_, game = random_hand(seed, "holdem_nl")
        hand = game.state.hand
        pots = [share.pot for share in hand.shares]
        if min(hand.terms.stacks) < 25 or len(set(pots)) < len(pots):
            continue
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            (history,) = HandHistory.from_pokerstars(text(game) + "\n\n\n", error_status=True)
            *_, state = history
        assert dict(zip(history.players, state.stacks, strict=True)) == dict(
            zip(NAMES, cash(game), strict=False)
        )
        compared += 1
    assert compared > 20


@pytest.mark.parametrize("variant", VARIANTS)
def test_it_names_only_cards_that_its_reader_saw_and_pays_out_the_whole_pot(variant):
    for seed in range(15):
        *_, game = random_hand(seed, variant)
        written = text(game)
        named = re.findall("[2-9TJQKA][cdhs]", " ".join(re.findall(r"\[.*?\]", written)))
        assert set(named) == set(cards_seen(game.view(0)))
        (total,) = re.findall(r"Total pot (\d+)", written)
        assert sum(map(int, re.findall(r"collected (\d+)", written))) == int(total)


def test_a_name_cannot_pass_for_a_move():
    game = table(variant="holdem_nl")
    play(game, "f f")
    assert text(game, ["Bo: checks\nX", "Bo", "Cy"]).count(": checks") == 0


def test_a_cash_game_is_for_play_money():
    game = table(variant="holdem_nl")
    play(game, "50 f f")
    first, second, *_ = (written := text(game)).splitlines()
    assert ":  Hold'em No Limit (10/25) - " in first
    assert second == "Table 'cardd t1' 3-max (Play Money) Seat #3 is the button"
    assert "$" not in written and "USD" not in written


@pytest.mark.parametrize(
    ("ended", "times"),
    [
        (1_798_768_800, "2027/01/01 02:00:00 UTC [2026/12/31 21:00:00 ET]"),
        (1_814_443_200, "2027/07/01 12:00:00 UTC [2027/07/01 08:00:00 ET]"),
    ],
)
def test_the_time_is_also_new_yorks_in_winter_and_in_summer(ended, times):
    game = table(variant="holdem_nl")
    play(game, "f f")
    assert text(game, ended=ended).splitlines()[0].endswith(f" - {times}")


def test_every_table_of_a_tournament_names_it_with_the_level_and_the_buy_in():
    settings = {"format": "tournament", "variant": "holdem", "pace": "instant", "fill": False}
    settings |= {"entrants": 4, "seats": 2, "buy_in": 20, "levels": [[6, 12], [7, 14], [8, 16]]}
    with World() as world:
        people = world.seat("poker", *"ABCD", start=False, rise_every=1, **settings)
        people[0].ready(now=True)
        tables = [[p for p in people if p.table == id] for id in people[0].tournament["tables"]]
        for here in tables:
            finish_round(here, lambda _, legal: legal[0])
        next_round(tables[0])
        finish_round(tables[0], lambda _, legal: legal[0])
        asked = (here[0].do("ask_history", format="pokerstars") for here in tables)
        hands = [hand for answer in asked for hand in answer["hands"]]
    found = [TOURNAMENT.match(hand).groups() for hand in hands]
    assert len({number for number, _, _ in found}) == 1
    assert [rest for _, *rest in found] == [
        ["20+0 Hold'em Limit - Level I (12/24)", "1"],
        ["20+0 Hold'em Limit - Level III (16/32)", "1"],
        ["20+0 Hold'em Limit - Level I (12/24)", "2"],
    ]


@pytest.fixture
def old_room(tmp_path):
    """The folder of a room that 0.2.0 kept, and by name the id of each night."""
    with closing(sqlite3.connect(tmp_path / "cardd.db")) as db:
        db.executescript((ROOM_2 / "database.sql").read_text("utf-8"))
    nights = json.loads((ROOM_2 / "nights.json").read_bytes())
    return tmp_path, {name: night["ledger"]["night"] for name, night in nights.items()}


def test_the_hands_that_0_2_0_stored_get_their_level_and_buy_in_from_their_night(old_room, capsys):
    folder, nights = old_room

    def hands(name):
        options = ["--player", "Ada", "--format", "pokerstars", "--state", str(folder)]
        assert main(["history", nights[name], *options]) == 0
        return capsys.readouterr().out.strip().split("\n\n\n")

    assert {"(Play Money)" in hand for hand in hands("cash")} == {True}
    headings = [TOURNAMENT.match(hand)[2] for hand in hands("tournament")]
    assert " - Level I (" in headings[0]
    assert all(each.startswith("7+0 ") and " - Level " in each for each in headings)


def test_without_its_night_such_a_hand_is_still_known_for_a_tournaments(old_room):
    folder, nights = old_room
    id = nights["tournament"].rpartition("-")[0]
    with closing(Store.open(folder)) as store:
        (played,) = store.rounds_after(id, 0, 1)
    heading = TOURNAMENT.match(exported(id, played, None, "pokerstars"))[2]
    assert "Level" not in heading and "+" not in heading
