"""The blinds as card rooms post them, and the options that go with them."""

import random

import pytest

from cardd.games.chance import SeededChance
from cardd.games.game import Lineup, Now
from cardd.poker.rules import positions
from cardd.poker.rules.game import Poker
from cardd.poker.rules.lineup import PokerLineup
from cardproto.base import Refused
from cardproto.games.poker import Settings
from tests.daemon.poker.rules.playing import (
    NOW,
    Stacked,
    cash,
    check_down,
    legal,
    next_hand,
    play,
    random_action,
    table,
    turn,
)

NO_LIMIT = {"variant": "holdem_nl", "small_blind": 5, "big_blind": 10}


def bets(game):
    return [seat.bet for seat in game.view(None).seats]


@pytest.mark.parametrize("variant", ["holdem", "holdem_nl", "omaha_pl", "badugi"])
@pytest.mark.parametrize(("small", "big"), [(1, 2), (25, 50), (5, 5), (100, 200)])
def test_any_blinds_open_a_table(variant, small, big):
    wanted = {"variant": variant, "small_blind": small, "big_blind": big}
    Settings.parse(wanted)
    assert bets(table(**wanted)) == [small, big, 0]


@pytest.mark.parametrize(
    ("wanted", "why"),
    [
        ({"variant": "holdem_nl", "small_blind": 50, "big_blind": 25}, '"small_blind" is 50, and'),
        ({"variant": "razz", "min_bet": 25}, "The bring-in"),
        ({"variant": "badugi", "seats": 7}, "Badugi seats no more than 6"),
        ({"variant": "rotation", "choices": ["razz", "draw"], "seats": 9}, "None of those games"),
        ({"variant": "omaha_pl", "stakes": "debt"}, "pot-limit omaha"),
    ],
)
def test_a_bad_setting_is_refused_in_the_words_of_its_own_game(wanted, why):
    with pytest.raises(Refused, match=f"(?i){why}"):
        Settings.parse(wanted)


def test_a_setting_that_the_variant_does_not_use_is_not_held_against_it():
    assert Settings.parse({"variant": "holdem_nl", "min_bet": 25, "medium_bet": 50}).blinds == (
        25,
        50,
    )
    assert Settings.parse({"variant": "draw", "small_blind": 90, "big_blind": 2}).seats == 6


def test_a_big_blind_that_is_all_in_for_less_is_called_in_full():
    game = table(stacks=[1000, 10, 1000], variant="holdem_nl", small_blind=20, big_blind=40)
    assert game.view(2).owed == 40


def test_pot_limit_counts_the_call_into_the_pot():
    game = table(stacks=[1000] * 4, **NO_LIMIT | {"variant": "omaha_pl"})
    assert game.view(2).bet + game.view(2).raise_bounds[1] == 35
    play(game, "15 c c c 50")
    view = game.view(turn(game))
    assert (view.pot - view.bet, view.bet + view.raise_bounds[1]) == (100, 250)


def test_the_big_blind_antes_for_the_table_and_it_buys_no_part_of_the_bet():
    game = table(**NO_LIMIT, big_blind_ante=30)
    assert (cash(game), game.view(2).owed, game.view(2).pot) == ([995, 960, 1000], 10, 45)
    play(game, "10 f f")
    assert cash(game) == [995, 960, 1045]


@pytest.mark.parametrize(("allowed", "posted"), [(True, 20), (False, 0)])
def test_a_straddle_needs_the_tables_leave_and_acts_last(allowed, posted):
    lineup = Lineup((0, 1, 2, 3), wishes={"straddle": (2,)})
    game = table(stacks=[1000] * 4, lineup=lineup, **NO_LIMIT, straddle=allowed)
    assert bets(game) == [5, 10, posted, 0]
    play(game, "c c c")
    assert (turn(game), legal(game)[0]) == (2 if allowed else 1, "k")


@pytest.mark.parametrize(("willing", "runs"), [((0, 1), 2), ((0,), 1)])
def test_the_board_is_run_twice_only_if_all_agree_and_each_run_has_half(willing, runs):
    lineup = Lineup((0, 1), wishes={"run_twice": willing})
    game = table(stacks=[100, 100], lineup=lineup, **NO_LIMIT, run_twice=True)
    play(game, "c k 90 c")
    view = game.view(None)
    won = [sum(share.amount for share in view.shares if share.run == run) for run in range(runs)]
    assert won == [200 // runs] * runs
    assert len({*view.board, *view.second_board}) == 3 + 2 * runs


def test_whoever_missed_the_big_blind_posts_it_to_come_back_or_waits_for_it():
    for waits in (False, True):
        game = table(stacks=[1000] * 6, **NO_LIMIT)
        for _ in range(4):
            check_down(game)
            next_hand(game, sitting_out=(2,))
        check_down(game)
        next_hand(game, wishes={"wait": (2,) * waits})
        seat = game.view(None).seats[2]
        assert (seat.bet, bool(seat.cards)) == ((0, False) if waits else (10, True))


def test_a_rotation_plays_an_orbit_of_each_and_passes_over_what_does_not_fit():
    game = table(stacks=[5000] * 7, variant="rotation", choices=("holdem", "badugi", "razz"))
    played = []
    for _ in range(15):
        played.append(game.view(None).variant)
        check_down(game)
        next_hand(game)
    assert played == ["holdem"] * 7 + ["razz"] * 7 + ["holdem"]


@pytest.mark.parametrize("seed", range(60))
def test_the_big_blind_never_repeats_skips_or_is_dodged(seed):
    """Over busts, rebuys, arrivals, leavers and sit-outs."""
    rng, now, count = random.Random(seed), Now(0, SeededChance(seed)), 3 + seed % 8
    game = Poker(Settings(seats=count, starting_cash=100, rebuys=True, **NO_LIMIT))
    seated, out, owing = set(rng.sample(range(count), 3)), set(), set()
    game.start(Lineup(tuple(sorted(seated))), now)
    for _ in range(40):
        while game.stage == "playing":
            game.act(seat := game.movers()[0], random_action(game, seat, rng), now)
        if game.stage == "over":
            break
        last = game.state.positions
        for seat in seated:
            if not cash(game)[seat] and (
                rng.random() < 0.5 or sum(cash(game)[n] > 0 for n in seated) < 3
            ):
                game.buy_in(seat, NOW, rebuy=True)
        funded = {seat for seat in seated if cash(game)[seat]}
        if (arrival := rng.randrange(count * 2)) < count and arrival not in seated:
            seated.add(arrival)
            game.buy_in(arrival, NOW, rebuy=False)
            funded.add(arrival)
        if len(funded) > 2 and rng.random() < 0.15:
            seated.remove(gone := rng.choice(sorted(funded)))
            funded.remove(gone)
        out = {seat for seat in seated if rng.random() < (0.6 if seat in out else 0.1)}
        out = out if len(funded - out) > 1 else set()
        waiting = tuple(seat for seat in seated if rng.random() < 0.3)
        lineup = Lineup(tuple(sorted(seated)), sitting_out=tuple(out), wishes={"wait": waiting})
        game.deal(lineup, now)
        places, blinds = game.state.positions, game.state.hand.terms.blinds
        assert places.big == positions.from_left_of(last.big, funded - out)[0] != last.big
        assert not any(blinds[seat] == 5 for seat in places.order[1:]) or len(places.order) == 2
        around = positions.from_left_of(last.big, range(count))
        owing |= set(around[: around.index(places.big)])
        if len(set(places.order) & set(last.order)) > 1:  # Or else the game begins afresh.
            assert all(abs(blinds[seat]) == 10 for seat in owing.intersection(places.order))
            between = positions.from_left_of(places.button, places.order)
            assert between.index(places.big) <= 1 and set(between[: between.index(places.big)]) <= {
                last.big
            }
        else:
            owing = set(places.missed)
        owing -= set(places.order)


def tournament_hands(*seatings):
    """The terms of the last hand, where each is dealt to another set of seats."""
    game = Poker(Settings(format="tournament", variant="holdem_nl"))
    for seats in seatings:
        lineup = PokerLineup(seats, stacks=dict.fromkeys(seats, 1000), level=(5, 10, 0))
        game.deal(lineup, NOW) if game.under_way else game.start(lineup, Now(0, Stacked((), "")))
        check_down(game)
    return game.state.hand.terms


@pytest.mark.parametrize(
    ("seatings", "order", "blinds"),
    [
        # Seat 2 left before its small blind, and somebody has taken it in time for the button.
        ([(0, 2, 3, 4, 5), (0, 3, 4, 5), (0, 2, 3, 4, 5)], (3, 4, 5, 0, 2), {3: 5, 4: 10}),
        # A third player joins two, behind the next big blind.
        ([(2, 4), (2, 4, 5)], (2, 4, 5), {2: 5, 4: 10}),
        # The button has gone, and without the newcomer only two would play.
        ([(0, 2, 4), (1, 2, 4)], (2, 4, 1), {2: 5, 4: 10}),
        # Between the button and the small blind, a newcomer waits a hand.
        ([(0, 2, 4), (0, 1, 2, 4)], (2, 4, 0), {2: 5, 4: 10}),
    ],
)
def test_a_tournament_deals_a_newcomer_in_but_between_the_button_and_the_small_blind(
    seatings, order, blinds
):
    terms = tournament_hands(*seatings)
    assert terms.order == order
    assert {seat: blind for seat, blind in enumerate(terms.blinds) if blind} == blinds


@pytest.mark.parametrize("seed", range(10))
def test_however_a_tournaments_players_come_and_go_only_that_gap_is_dealt_out(seed):
    rng, seats = random.Random(seed), range(3 + seed % 7)
    last = positions.at_button(0, seats)
    for _ in range(300):
        players = sorted(rng.sample(seats, rng.randint(2, len(seats))))
        now = positions.after_in_tournament(last, players, len(seats))
        assert now.big == positions.from_left_of(last.big, players)[0]
        before_big = now.order[: now.order.index(now.big)]
        assert before_big in ((), (now.small,)) and len(now.order) >= min(3, len(players))
        around = positions.from_left_of(now.button, seats)
        assert set(players) - set(now.order) <= set(around[: around.index(now.small)])
        last = now
