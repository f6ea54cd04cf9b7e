"""Settling, prizes, levels, seating and all-in chances, each by itself."""

from itertools import permutations
from random import Random

import pytest

from cardd.poker.night import levels, prizes
from cardd.poker.night.field import Entrant, Field
from cardd.poker.night.night_record import Who
from cardd.poker.night.payments import payments
from cardd.poker.night.seating import Places, Seating
from cardproto.games.poker import Settings
from cardproto.hands import VARIANTS
from cardproto.run_outs import shares


def fewest(nets):
    """Some order of the players passes through 0 once for each group that settles by itself."""
    owing = [net for net in nets if net]
    sums = (sum(not sum(order[:n]) for n in range(len(order))) for order in permutations(owing))
    return len(owing) - max(sums)


@pytest.mark.parametrize("seed", range(40))
def test_payments_settle_everybody_in_the_fewest_transfers(seed):
    rng = Random(seed)
    nets = [rng.randint(-6, 6) for _ in range(5 if seed else 40)]
    owed = {str(n): net for n, net in enumerate([*nets, -sum(nets)])}
    paid = payments(owed)
    assert not seed or len(paid) == fewest(owed.values())
    for each in paid:
        owed[each.payer] += each.sum
        owed[each.payee] -= each.sum
    assert not any(owed.values()) and all(each.sum > 0 for each in paid)


def test_twelve_players_are_settled_exactly_where_greed_would_not_do():
    nets = [net * 10**power for power in (0, 2) for net in (9, -5, -4, 8, -7, -1)]
    assert len(payments({str(n): net for n, net in enumerate(nets)})) == 8


def test_every_field_is_paid_the_whole_pool_from_the_top():
    for field in range(2, 201):
        ladder = prizes.ladder(7 * field, field, None)
        assert sum(ladder) == 7 * field and ladder == sorted(ladder, reverse=True)
        assert len(ladder) < field
    assert prizes.ladder(100, 2, (50, 30, 20)) == [63, 37]


def test_a_split_by_icm_or_by_chips():
    assert prizes.by_icm([5000, 3000, 2000], [5000, 3000, 2000]) == [3839, 3275, 2886]
    assert prizes.by_chips([150, 90, 60], [2820, 90, 90]) == [150, 75, 75]
    assert prizes.by_chips([5000, 3000, 2000], [5000, 3000, 2000]) == [4000, 3200, 2800]


def test_of_those_out_in_one_hand_the_larger_stack_places_higher_and_equals_share():
    who, settings = Who("A", "person"), Settings(buy_in=25, payouts=(50, 30, 15, 5))
    field = Field([Entrant(who, 4000), *(Entrant(who, 0, out=(7, n)) for n in (300, 900, 300))])
    assert [each[:2] for each in field.outcomes(settings)] == [(1, 50), (3, 10), (2, 30), (3, 10)]


@pytest.mark.parametrize(("field", "hours"), [(2, 0.5), (9, 3), (200, 6), (200, 1)])
def test_levels_reach_the_closing_blinds_when_the_evening_ends(field, hours):
    settings = Settings(format="tournament", variant="holdem_nl", starting_cash=10_000, hours=hours)
    bigs = [levels.level(settings, field, n)[1] for n in range(60)]
    assert bigs[0] == 100 and bigs == sorted(bigs) and bigs[-1] > field * 10_000
    assert 20 <= field * 10_000 / bigs[round(hours * 4) - 1] <= 30


def test_the_next_big_blind_of_the_largest_table_moves_to_the_soonest_big_blind():
    full, short = Places({n: n for n in range(6)}, big=2), Places({0: 6, 1: 7, 4: 8, 5: 9}, big=2)
    seating = Seating(6, {0: full, 1: short}, 2)
    assert seating.even_out(1) == [] and seating.even_out(0) == [(3, 1)]
    assert seating.where(3) == (1, 3)


@pytest.mark.parametrize(
    ("variant", "hands", "board", "share", "within"),
    [
        ("holdem_nl", "As Ah, Kd Kc", "", 0.8126, 0.012),
        ("holdem_nl", "As Ah, Kd Kc", "Ks 7h 2c 3d", 2 / 44, 1e-9),
        ("omaha_pl", "As Ah 8d 9d, Kd Kc 8c 9c", "Ks 7h 2c 3d", 2 / 40, 1e-9),
        ("stud7", "As Ah Ad Ac 2c 2d, Kd Kc 8c 9h 3s 4s", "", 1, 1e-9),
    ],
)
def test_the_chances_of_hands_that_are_face_up(variant, hands, board, share, within):
    held = tuple(tuple(hand.split()) for hand in hands.split(", "))
    found = shares(VARIANTS[variant], held, tuple(board.split()), (), [0, 1])
    assert found == pytest.approx([share, 1 - share], abs=within)
