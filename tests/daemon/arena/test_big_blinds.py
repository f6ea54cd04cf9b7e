"""Big blinds per 100 hands, and the luck that is taken out of them."""

import json
import tomllib
from random import Random

import numpy as np
import pytest

from cardd.arena.big_blinds import Deal, per_hundred
from cardd.cli import main
from cardd.poker.players.holdem_expert import holdings, spots
from cardd.poker.players.holdem_expert.player import HoldemExpert
from cardproto.cards import unseen
from tests.bot_files import HOLDEM, PATIENT, saved
from tests.daemon.poker.rules.playing import play, table, turn

BLINDS = {"variant": "holdem_nl", "small_blind": 5, "big_blind": 10}
HOLES = [("Ah", "Kh"), ("Jd", "Js")]
TURN = ("Qh", "7h", "2c", "3d")


def after(script, river="9s"):
    game = table([" ".join(each) for each in HOLES], " ".join((*TURN, river)), **BLINDS)
    play(game, script)
    return game


def test_the_card_that_comes_after_an_all_in_makes_no_difference():
    lost, won = (per_hundred(after("14 c k k 976 c", river), 1) for river in ("9s", "9h"))
    assert lost == won and sum(won) == pytest.approx(0, abs=1e-6)
    assert won[0] == pytest.approx((2 * 15 / 44 - 1) * 10_000, abs=700)


@pytest.mark.parametrize("veiled", [None, 1])
def test_over_every_card_that_can_come_the_luck_adds_up_to_nothing(veiled):
    game = after("14 c k k")
    spot, deal = (
        spots.story_of(game.settings, game.view(None)).now(0),
        Deal("holdem_nl", HOLES, veiled, 1),
    )
    rivers = unseen((*TURN, *HOLES[0], *HOLES[1] * (veiled is None)))
    luck = np.array([deal.luck_of_cards(spot, TURN, (*TURN, card))[0] for card in rivers])
    assert abs(luck.mean()) < 0.005 * spot.pot and luck.std() > 0.2 * spot.pot


def test_over_every_move_that_the_expert_might_make_the_luck_adds_up_to_nothing():
    game = after("14")
    expert = HoldemExpert(game.settings, turn(game), "normal", Random(1))
    mix = expert.choose(game.view(0), game.legal(0), 0).mix
    luck = [
        Deal("holdem_nl", HOLES, 0, 1).luck_of_move(mix._replace(made=made), ())[0]
        for made in range(len(mix.moves))
    ]
    shares = mix.chances[:, holdings.possible("holdem_nl", HOLES[1])].mean(axis=1)
    assert shares @ luck == pytest.approx(0, abs=1e-3) and np.ptp(luck) > 10


def test_the_arena_reports_big_blinds_and_exports_hands_that_replay(tmp_path, capsys):
    file, bot = tmp_path / "hands.phhs", saved(tmp_path, HOLDEM)
    command = [
        "arena",
        "poker",
        str(bot),
        "caller",
        "--seats",
        "3",
        "--rounds",
        "30",
        "--seed",
        "1",
    ]
    command += [*PATIENT, "--jobs", "1", "--set", "variant=holdem_nl"]
    assert main([*command, "--json", "--export", str(file)]) == 0
    first, second = json.loads(capsys.readouterr().out)["players"]
    assert first["faults"] == 0 and first["bb100_ci95"] > 0
    assert first["bb100"] == pytest.approx(-2 * second["bb100"])
    assert main(["replay", "--json", str(file)]) == 0
    stacks = [json.loads(line)["finishing_stacks"] for line in capsys.readouterr().out.splitlines()]
    names = [each["players"] for each in tomllib.loads(file.read_text()).values()]
    assert len(stacks) == 30 and sorted(names[0]) == ["caller 2", "caller 3", "mine.py"]
    won = [each[who.index("mine.py")] - 1000 for each, who in zip(stacks, names, strict=True)]
    assert np.mean(won) / 10 == pytest.approx(first["mean"])


@pytest.mark.parametrize(
    ("game", "file", "words"), [("heaps", "x", "Only poker"), ("poker", "no/x", "not a place")]
)
def test_an_export_that_cannot_be_made_is_refused_before_any_play(
    game, file, words, tmp_path, capsys
):
    assert (
        main(
            [
                "arena",
                game,
                *["easy" if game == "heaps" else "good"] * 2,
                "--export",
                str(tmp_path / file),
            ]
        )
        == 1
    )
    errors = capsys.readouterr().err
    assert words in errors and "Played" not in errors
