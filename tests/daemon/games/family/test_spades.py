"""The rules of Spades."""

import pytest

from tests.kit_games import act, moves_open, offered, play, position, said, started


def spades(*hands, **rest):
    return position("spades", hands, **{"tricks": [0] * 4, "bids": [3] * 4} | rest)


def scored(bids, tricks, **rest):
    """The view after a deal in which the seats took those tricks."""
    table = spades("Ac", "3c", "4c", "5c", bids=bids, tricks=[tricks[0] - 1, *tricks[1:]], **rest)
    play(table, "Ac 3c 4c 5c")
    return table.view(None)


def test_bids_go_round_from_the_dealers_left_and_partners_bid_no_more_than_13():
    table = started("spades", deck="")
    assert offered(table, "bid") == set(range(14))
    act(table, 1, "bid", tricks=9)
    act(table, 2, "bid", tricks=13)
    assert offered(table, "bid") == {0, 1, 2, 3, 4}
    act(table, 3, "bid", tricks=2)
    assert offered(table, "bid") == {0}
    assert said(act(table, 0, "bid", tricks=0)) == ["{0} bids nil."]
    assert table.movers() == (1,) and moves_open(table) == {"play"}


def test_a_player_whose_time_runs_out_does_not_bid_nil():
    table = started("spades")
    assert table.default(table.movers()[0]).tricks == 1


def test_a_spade_trumps_and_may_then_be_led():
    table = spades("Ac As", "2s 3s 2d", "Kc 3d", "5c 4d")
    assert offered(table) == {"Ac"}
    play(table, "Ac 2s Kc 5c")
    assert table.movers() == (1,) and offered(table) == {"3s", "2d"}


@pytest.mark.parametrize(("hand", "must_break"), [("As Ks", True), ("As 2d", False)])
def test_a_spade_may_be_led_from_a_hand_of_them_or_by_house_rule(hand, must_break):
    table = spades(hand, "2c 3c", "4c 5c", "6c 7c", settings={"break_spades": must_break})
    assert "As" in offered(table)


@pytest.mark.parametrize(
    ("bids", "tricks", "points"),
    [
        ([4, 3, 2, 3], [1, 4, 5, 3], (60, 61)),
        ([4, 3, 3, 3], [3, 4, 3, 3], (-70, 61)),
        ([4, 0, 3, 5], [4, 0, 3, 6], (70, 151)),
        ([4, 0, 3, 5], [4, 2, 3, 4], (70, -49)),
        ([4, 0, 3, 7], [4, 0, 3, 6], (70, 30)),
        ([7, 0, 5, 0], [7, 0, 5, 1], (120, 1)),
    ],
)
def test_contracts_bags_and_nils_are_scored(bids, tricks, points):
    assert scored(bids, tricks).sheet == (points * 2,)


@pytest.mark.parametrize(("count", "points", "left"), [(True, -37, 1), (False, 63, 8)])
def test_ten_bags_cost_100_and_the_rest_carry_over(count, points, left):
    view = scored([3, 2, 3, 2], [5, 2, 4, 2], bags=[8, 0], settings={"count_bags": count})
    assert (view.sheet[0][0], view.facts["bags"][0]) == (points, left)


def test_nil_is_worth_what_the_house_says():
    assert scored([4, 0, 3, 6], [4, 0, 3, 6], settings={"nil_points": 50}).sheet[0][1] == 110


@pytest.mark.parametrize(
    ("before", "winners"),
    [([430, 0], (0, 2)), ([429, 0], ()), ([430, 570], ()), ([-250, -130], (0, 2))],
)
def test_the_game_ends_at_500_or_at_the_floor_but_not_in_a_tie(before, winners):
    assert scored([4, 4, 3, 3], [4, 3, 3, 3], scores=before * 2).winners == winners


def test_the_result_shows_each_sides_sum():
    view = scored([3, 4, 2, 4], [4, 3, 3, 3])
    assert view.news == (
        "{0} and {2} bid 5 and took 7: 5 × 10 + 2 extra = 52.",
        "{1} and {3} bid 8 and took 6: 8 × −10 = −80.",
    )
    assert view.scores[:2] == (52, -80)


def test_nil_is_offered_with_its_stake_and_a_hint_names_no_number_but_its_own_bid():
    table = started("spades", seed=1, nil_points=50)
    (seat,) = table.movers()
    assert table.view(seat).own.choices[0].prompt.endswith("wins or loses 50.")
    named = {
        bid: [word for word in table.game.reason_to_bid(seat, bid)[:-1].split() if word.isdigit()]
        for bid in range(14)
    }
    ((bid, words),) = [(bid, words) for bid, words in named.items() if words]
    assert words == [str(bid)]
