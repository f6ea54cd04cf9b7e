"""How the expert plays hold'em."""

import pickle
from itertools import islice
from random import Random

import pytest

from cardd.games.computer import Prizes
from cardd.games.game import Lineup
from cardd.poker.players import computer
from cardd.poker.players.holdem_expert import holdings
from cardd.poker.players.holdem_expert.player import HoldemExpert
from cardd.poker.rules.game import Poker
from cardproto.games.poker import Call, Fold
from tests.daemon.poker.rules.playing import NOW, check_down, play, random_hand, table, turn

BLINDS = {"variant": "holdem_nl", "small_blind": 5, "big_blind": 10}
BOARD = "Ks 9h 5h 2c 7d"


def after(script, hands=("Ac Ad", "Qc Qd"), board=BOARD, **settings):
    game = table(hands, board, **BLINDS | settings)
    play(game, script)
    return game


def expert_at(game, style="normal"):
    return HoldemExpert(game.settings, turn(game), style, Random(1))


def choice(game, expert=None):
    seat = turn(game)
    return (expert or expert_at(game)).choose(game.view(seat), game.legal(seat), 0)


def share(game, move, expert=None):
    """Of all holdings alike, how many make the move in that place of the menu."""
    possible = holdings.possible("holdem_nl", game.view(None).board)
    return choice(game, expert).mix.chances[move][possible].mean()


@pytest.mark.parametrize(
    ("variant", "seeds"), [("holdem_nl", (1, 2)), ("holdem", (0,)), ("short_deck", (2,))]
)
def test_its_moves_are_legal_whatever_the_stacks_and_the_rules(variant, seeds, hasty_solver):
    for seed in seeds:
        credit = variant == "holdem" and seed == 0
        odd = {"stakes": "debt" if credit else "table", "check_raise": bool(seed % 2)}
        hand = random_hand(seed, variant, big_blind_ante=25 * (seed == 2), **odd)
        for game in islice(hand, 18):
            if game.stage == "playing":
                expert = computer(game.settings, turn(game), "expert", "loose", Random(seed))
                expert.prizes = Prizes((50, 30, 20), 12, 500) if seed == 1 else None
                made, trial = choice(game, expert), Poker.restore(game.settings, game.snapshot())
                assert trial.act(turn(game), made.action, NOW)
                assert made.mix.chances.sum(axis=0) == pytest.approx(1)


def test_it_opens_more_hands_the_later_it_sits_and_more_with_an_ante():
    early, late = (share(after(folds, (), seats=6), -1) for folds in ("", "f f f"))
    assert 0.12 < early < 0.2 and 0.33 < late < 0.5
    assert share(after("", (), seats=6, big_blind_ante=10), -1) > early + 0.03


def test_a_straddle_is_the_blind_to_beat_and_acts_last():
    straddling = Lineup((0, 1, 2, 3), wishes={"straddle": (2,)})
    game = after("", ("2c 3d", "2d 3h", "2h 3s", "As Ah"), lineup=straddling, straddle=True)
    made = choice(game)
    assert made.mix.spot.queue == (3, 0, 1, 2) and 20 <= made.action.by <= 40


def test_it_folds_less_the_smaller_the_bet_even_at_sizes_that_it_never_makes():
    tiny, usual, huge = (share(after(f"14 c k k k k {by}"), 0) for by in (10, 41, 400))
    assert tiny < usual < huge and tiny < 0.2 and 0.65 < huge < 0.99


@pytest.mark.parametrize(("cards", "action"), [("Ac Ad", Call()), ("Jc Tc", Fold())])
@pytest.mark.parametrize("depth", [40, 300])
def test_a_first_move_of_all_in_is_called_only_by_the_best_hands(cards, action, depth):
    game = after(f"{10 * depth - 10}", (cards, "2c 3d"), starting_cash=10 * depth)
    assert choice(game).action == action


def test_on_the_bubble_it_calls_all_in_with_far_fewer_hands():
    game = after("f f 90", (), stacks=[100, 100, 20, 300])
    wary = expert_at(game)
    wary.prizes = Prizes((50, 30, 20), 4, 130)
    assert share(game, -1, wary) < 0.8 * share(game, -1)


def test_nothing_that_it_cannot_see_changes_its_move():
    one = choice(after("14 c k", ("Ac Ad", "Qc Qd")))
    other = choice(after("14 c k", ("4c 3d", "Qc Qd"), "Ks 9h 5h Qh Qs"))
    assert one[:2] == other[:2] and (one.mix.chances == other.mix.chances).all()


def taught(game, script, hands=("Ac Ad", "Qc Qd"), times=40):
    seen, expert = after(script, hands), expert_at(game)
    check_down(seen)
    for _ in range(times):
        expert.review(seen.view(expert.seat))
    return expert


def test_it_learns_to_call_somebody_who_is_always_all_in_and_forgets_with_the_seat():
    game = after("990")
    expert = taught(game, "990 f")
    assert share(game, -1, expert) > 0.3 > 0.12 > share(game, -1)
    assert len(pickle.dumps(expert)) < 20_000
    expert.forget(1)
    assert share(game, -1, expert) == share(game, -1)


def test_it_bluffs_less_at_somebody_who_always_calls():
    game = after("14 c k k k k k", ("Ac Ad", "4c 3d"))
    expert, nothing = taught(game, "14 c k 30 c k 60 c"), holdings.number_of(["4c", "3d"])
    checks = [choice(game, each).mix.chances[0, nothing] for each in (None, expert)]
    assert checks[0] < 0.5 and checks[1] > checks[0] + 0.3


def test_it_believes_somebody_whose_river_bets_were_never_bluffs():
    game, script = after("14 c k k k k 34"), "14 c k k k k 34 c"
    # Taught in full, the gap is about 0.1. Each processor's rounding moves it by 0.01 or so.
    honest, lying = (taught(game, script, (cards, "Qc Qd"), 300) for cards in ("Ac Ad", "4c 3d"))
    assert share(game, 0, honest) > share(game, 0, lying) + 0.05


def test_a_tight_expert_defends_fewer_hands_and_a_loose_one_more():
    game = after("14")
    tight, normal, loose = (
        share(game, 0, expert_at(game, s)) for s in ("tight", "normal", "loose")
    )
    assert tight > normal > loose


def test_behind_several_callers_it_would_rather_call_with_a_small_pair_than_with_rags():
    _, moves, chances, _ = choice(after("15 c c", (), seats=6)).mix
    playing = 1 - chances[moves.index(-1)]
    pair, rags = (playing[holdings.number_of(cards.split())] for cards in ("4c 4d", "3s 2s"))
    assert pair > 0.3 and rags < 0.15
