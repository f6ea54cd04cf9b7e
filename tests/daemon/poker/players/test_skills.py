"""What sets bonehead, fair and good apart, and what they share."""

import re
from random import Random

import pytest

from cardd.arena.entrants import Entrant
from cardd.arena.match import Match
from cardd.games.chance import SeededChance
from cardd.games.game import Now
from cardd.poker.players import computer
from cardd.poker.players.tendencies import Tendencies
from cardd.poker.rules.game import Poker
from cardproto.games.poker import Call, Check, Discard, Fold, Raise, Settings
from tests.daemon.poker.rules.playing import (
    NOW,
    VARIANTS,
    everyone,
    play,
    random_hand,
    table,
    turn,
)

SKILLS = ("bonehead", "fair", "good")
RUNT, JACKS, TRIPS = "Jc 8d 6h 3s 2c", "Jc Jd Kh 5s 2c", "Kc Kd Kh 5s 2c"


def player_for(game, skill, style="normal", seed=0):
    return computer(game.settings, turn(game), skill, style, Random(seed))


def move(game, player):
    return player.choose(game.view(player.seat), game.legal(player.seat), 0).action


def share(game, skill, kind, style="normal"):
    """How often the skill makes that kind of move here."""
    player = player_for(game, skill, style)
    return sum(isinstance(move(game, player), kind) for _ in range(300)) / 300


def after(script, *hands, **settings):
    game = table(hands, **settings)
    play(game, script)
    return game


@pytest.mark.parametrize("variant", [*VARIANTS, "dealers_choice"])
def test_every_skill_makes_legal_moves_with_a_reason_whatever_the_stacks(variant, hasty_solver):
    for seed, skills in enumerate([SKILLS, (*SKILLS, "expert")]):
        for game in random_hand(seed, variant, stakes="table"):
            if game.stage == "playing":
                for skill in skills if game.view(None).variant != "draw" else SKILLS:
                    seat, trial = turn(game), Poker.restore(game.settings, game.snapshot())
                    player = player_for(game, skill)
                    player.effort = 60
                    choice = player.choose(game.view(seat), game.legal(seat), 0)
                    assert trial.act(seat, choice.action, NOW)
                    assert skill == "expert" or choice.reason.endswith(".")


@pytest.mark.parametrize("skill", SKILLS)
def test_every_skill_takes_a_free_draw_to_an_inside_straight(skill):
    game = after("k", "", "5c 6d 8h 9s Kc")
    assert share(game, skill, Fold) == 0
    play(game, "k -")
    assert move(game, player_for(game, skill)) == Discard(("Kc",))


@pytest.mark.parametrize("skill", SKILLS)
def test_no_skill_breaks_up_a_made_hand(skill):
    for cards, thrown in ((TRIPS, {"5s", "2c"}), ("5c 6d 7h 8s 9c", set())):
        game = after("k k", cards, "")
        assert set(move(game, player_for(game, skill)).cards) == thrown


def test_bonehead_bets_a_runt_and_hardly_more_often_three_kings():
    runt, trips = (share(after("", cards, ""), "bonehead", Raise) for cards in (RUNT, TRIPS))
    assert 0.15 < runt < trips < runt + 0.3


@pytest.mark.parametrize("skill", ["fair", "good"])
def test_above_bonehead_a_good_hand_is_bet_and_a_runt_is_checked_or_folded(skill):
    assert share(after("", TRIPS, ""), skill, Raise) == 1
    assert share(after("", RUNT, ""), skill, Check) == 1
    assert share(after("50", "", RUNT), skill, Fold) == 1


def test_fair_plays_by_its_hand_alone_and_good_by_the_betting_too():
    quiet, wild = (after(script, "", "", "", JACKS) for script in ("k k 10", "50 50 50"))
    assert [move(game, player_for(game, "fair")) for game in (quiet, wild)] == [Call(), Call()]
    assert [move(game, player_for(game, "good")) for game in (quiet, wild)] == [Call(), Fold()]


@pytest.mark.parametrize("skill", ["fair", "good"])
@pytest.mark.parametrize("style", ["tight", "normal", "loose"])
@pytest.mark.parametrize(
    ("cards", "variant", "script"),
    [
        (TRIPS, "draw", "50 50 50"),
        ("Jc Jd 4h 4s 2c", "draw", "50 50 50"),
        (TRIPS, "draw", "50 50 50 c - - 50 50 50"),
        ("As Ah", "holdem_nl", "975"),
        ("As Ah Ad", "stud7", "15 25 25"),
    ],
)
def test_none_above_bonehead_folds_to_aggression_alone(skill, style, cards, variant, script):
    hands = {"draw": ("", cards), "holdem_nl": (cards, ""), "stud7": (cards, "2c 3d 4h")}[variant]
    game = after(script, *hands, variant=variant)
    player = player_for(game, skill, style)
    assert game.view(player.seat).seats[player.seat].cards == tuple(cards.split())
    assert not isinstance(move(game, player), Fold)


def test_good_calls_down_a_player_who_always_raises_and_stands_pat_until_the_seat_changes_hands():
    game = after("50 c - - 50", RUNT, "9c 9d Kh 5s 2d")
    player = player_for(game, "good")
    assert move(game, player) == Fold()
    for _ in range(30):
        player.review(after("50 c - - 50 c", RUNT, "").view(1))
    assert move(game, player) != Fold()
    player.forget(0)
    assert move(game, player) == Fold()


def test_a_bet_is_believed_less_from_somebody_whose_cards_have_not_borne_it_out():
    def belief(cards):
        tendencies = Tendencies(Settings())
        for script in ["50 c - - 50 c"] * 5 + ["k 10 f"] * 15:
            tendencies.learn(after(script, cards, "").view(1))
        return tendencies.picks(after("50", "", "").view(1))[0]

    assert belief(RUNT) < 1.2 and belief(TRIPS) > 2


@pytest.mark.parametrize("skill", SKILLS)
@pytest.mark.parametrize("variant", ["draw", "holdem"])
def test_tight_folds_more_than_loose_and_raises_no_more(skill, variant):
    moves = {"tight": [], "normal": [], "loose": []}
    for seed in range(120):
        game = Poker(Settings(seats=3, variant=variant))
        game.start(everyone(game), Now(0, SeededChance(seed)))
        play(game, "10" if variant == "draw" else "25")
        for style, made in moves.items():
            player = player_for(game, skill, style, seed)
            player.effort = 60
            made.append(type(move(game, player)))
    tight, normal, loose = moves.values()
    assert tight.count(Fold) > normal.count(Fold) > loose.count(Fold)
    assert tight.count(Raise) <= loose.count(Raise)


@pytest.mark.parametrize(("better", "worse"), [("good", "fair"), ("fair", "bonehead")])
def test_at_draw_each_skill_beats_the_one_below(better, worse):
    entrants = tuple(Entrant.named("poker", skill) for skill in (better, worse))
    match = Match("poker", Settings(seats=2), entrants, rounds=600, seed=1)
    standing = match.outcome([match.play(job) for job in match.jobs()]).standings[0]
    assert standing.mean > standing.ci95


@pytest.mark.parametrize("skill", ["fair", "good"])
@pytest.mark.parametrize("hand", [RUNT, JACKS, TRIPS])
@pytest.mark.parametrize("script", ["k", "10"])
def test_a_lower_skill_gives_its_reason_as_its_own_opinion(skill, hand, script):
    game = after(script, "", hand)
    choice = player_for(game, skill).choose(game.view(1), game.legal(1), 0)
    assert re.search(r"\b(I|me)\b", choice.reason)
