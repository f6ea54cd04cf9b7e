import random
from collections import Counter
from itertools import combinations, permutations

import pytest
from msgspec.structs import replace

from cardproto import hands
from cardproto import odds as chances
from cardproto.cards import DECK, unseen
from cardproto.odds import pot_share
from tests.daemon.poker.rules.playing import play, table

DRAWS = [
    ("Ts Js 2c 3d 7h", 3),
    ("As 2s 9s Kd Kh", 3),
    ("Kc Kd 9h 5s 2c", 3),
    ("Ts Js Qs 9s 9c", 2),
    ("Th Jh Qh Kh 2c", 1),
    ("2c 4c 6c 8c Tc", 0),
]


def brute_force(cards, thrown, seen=()):
    kept = [card for card in cards if card not in thrown]
    draws = list(combinations(unseen([*cards, *seen]), len(thrown)))
    labels = Counter(hands.label([*kept, *drawn]) for drawn in draws)
    return {label: count / len(draws) for label, count in labels.items()}


@pytest.mark.parametrize(("text", "count"), DRAWS)
def test_the_odds_of_a_draw_are_exact(text, count):
    cards = text.split()
    assert chances.draw_odds(cards, cards[5 - count :]) == brute_force(cards, cards[5 - count :])


def test_the_odds_leave_out_other_cards_that_have_been_seen():
    rng = random.Random(1)
    for _ in range(30):
        dealt = rng.sample(DECK, 30)
        cards, thrown, seen = dealt[:5], dealt[: rng.randint(1, 3)], dealt[5:]
        assert chances.draw_odds(cards, thrown, seen) == brute_force(cards, thrown, seen)


def test_pot_odds_count_only_the_chips_that_a_call_can_win():
    game = table(stacks=[100, 1000, 1000], variant="holdem_nl")
    play(game, "475")
    assert chances.pot_odds(game.view(0), 0) == 90 / 225
    assert chances.pot_odds(game.view(2), 2) == 0


def test_equity_on_the_river_is_near_that_by_brute_force():
    board = ["2c", "7d", "9h", "Js", "3s"]
    game = table(("9s 8s", "Ac Kc"), " ".join(board), variant="holdem")
    play(game, "c k k k k k")
    mine = ["9s", "8s", *board]
    holdem = hands.VARIANTS["holdem"]
    shares = [pot_share(holdem, mine[:2], [two], board) for two in combinations(unseen(mine), 2)]
    sampled = chances.equity(game.view(0), 0, random.Random(1), samples=20_000)
    assert sampled == pytest.approx(sum(shares) / len(shares), abs=0.01)


@pytest.mark.parametrize("variant", ["holdem", "stud7_hilo"])
def test_many_small_samples_agree_with_one_large(variant):
    view, rng = table(stacks=[1000] * 3, variant=variant).view(0), random.Random(1)
    small = [chances.equity(view, 0, rng, samples=25) for _ in range(160)]
    assert sum(small) / 160 == pytest.approx(chances.equity(view, 0, rng, 20_000), abs=0.025)


def test_equity_in_high_low_is_near_that_by_brute_force():
    dealt = ("Ac 2c 3d 8d Kh Ks", "As 4s 5h 7h Qc Qd")
    game = table(dealt, variant="stud7_hilo")
    play(game, "c c k k k k")
    view = game.view(0)
    view = replace(view, seats=(view.seats[0], game.view(1).seats[1]))
    mine, other = (cards.split() for cards in dealt)
    stock = unseen(mine + other)
    hilo = hands.VARIANTS["stud7_hilo"]
    shares = [pot_share(hilo, [*mine, a], [[*other, b]], ()) for a, b in permutations(stock, 2)]
    sampled = chances.equity(view, 0, random.Random(1), samples=20_000)
    assert sampled == pytest.approx(sum(shares) / len(shares), abs=0.01)


def test_equity_in_draw_follows_the_discard_that_is_marked():
    view = table(("Kc Kd Kh 5s 2c", "")).view(0)
    by_the_book = chances.equity(view, 0, random.Random(1))
    assert by_the_book > 0.93
    assert chances.equity(view, 0, random.Random(1), discards=["Kc", "Kd", "Kh"]) < 0.35
