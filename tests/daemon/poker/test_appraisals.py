"""That the coach is right or silent, agrees with Ask, and gives a player's reasons."""

from itertools import islice

import pytest

from cardd.poker.coach import verdicts
from cardd.poker.players import advice
from cardd.poker.players.holdem_expert import kept_equity
from cardd.poker.players.holdem_expert.spots import story_of
from cardd.poker.players.move_values import Cost, in_words
from cardproto.cards import unseen
from cardproto.games.poker import Call, Check, Fold, Raise
from cardproto.hands import VARIANTS, nicknames, outs
from cardproto.notation import PLAY_DOLLARS
from cardscene.poker import odds
from tests import draw_deals, hard_cases
from tests.coaching import asked, check_random_hand, faults_beside_the_mix, faults_of_kind
from tests.daemon.poker.rules.playing import play, table, turn
from tests.holdem import crowds, second_opinion

BLINDS = {"small_blind": 5, "big_blind": 10}
DEEP = {"stacks": [2000, 2000]}
POOR = ("mistake", "blunder")


def after(variant, script, hands, board="", **settings):
    blinds = BLINDS if VARIANTS[variant].forced == "blinds" else {}
    seats = len(hands)
    if VARIANTS[variant].omaha:  # Its hands come off the top of the deck, one after another.
        spare = iter(unseen(" ".join([*hands, board]).split())[::2])
        hands = [" ".join(hand or " ".join(islice(spare, 4)) for hand in hands)]
    game = table(hands, board, variant=variant, seats=seats, **blinds, **settings)
    play(game, script)
    return game


def appraised(game):
    seat = turn(game)
    return advice.appraise(game.settings, game.view(seat), seat, game.legal(seat))


def grade(appraisal, move):
    return verdicts.graded(appraisal, move)[0]


@pytest.mark.parametrize("variant", ["draw", "razz"])
def test_at_random_turns_a_grade_agrees_with_its_own_figures_and_with_ask(variant):
    found = check_random_hand(5, variant, 0.2)
    assert found["moves"] and not found["faults"]


@pytest.mark.parametrize(
    ("variant", "hand", "board", "share"),
    [
        ("holdem", "2c 7d", "As Kh Qd Jc Ts", 1 / 3),
        ("omaha_pl", "Ac Tc 2d 2h", "Ks Qh Jd 7c 3s", None),
    ],
)
def test_a_hand_that_cannot_lose_is_never_folded(variant, hand, board, share):
    game = after(
        variant,
        "c c k k k k k k k k 20 c" if variant == "holdem" else "c c k k k k k k k k 30 c",
        (hand, "", ""),
        board,
    )
    appraisal = appraised(game)
    assert Fold() not in appraisal.mix and grade(appraisal, Fold()) != "good"
    assert share is None or appraisal.wins == pytest.approx(share)
    assert share is None or grade(appraisal, Call()) == "good"


def test_a_last_call_that_cannot_win_is_marked_down_however_cheap_it_is():
    hands = ("3c 8d Jh 4s 9c 3d 6h", "2d 2h Ks Kd Kh Kc 5s")
    game = after("stud7", "c 15 c 25 c 50 c 50 c 50", hands)
    appraisal = appraised(game)
    assert appraisal.wins == 0 and appraisal.lead == Fold()
    assert grade(appraisal, Call()) in POOR and grade(appraisal, Raise(50)) in POOR


def test_the_chance_to_win_counts_only_the_pots_that_each_rival_is_in():
    hands, board = ("Kc Kd", "2c 2d", "3c 3d"), "As Ah Ad Ac Ks"
    appraisal = appraised(
        after("holdem_nl", "10 c c k k k k k 480", hands, board, stacks=[500, 500, 20])
    )
    # The board plays. A third of 60, and half of 960.
    assert appraisal.wins == pytest.approx((20 + 480) / 1020)


@pytest.mark.parametrize(
    ("script", "hand", "by", "kind"),
    [
        ("", "Ah Ad", 990, "betting_too_much"),
        ("14 c k k k k k", "Ks Kd", 10, "betting_too_little"),
    ],
)
def test_a_bet_of_quite_the_wrong_size_does_not_pass(script, hand, by, kind):
    game = after("holdem_nl", script, ("", hand), "Kh 9s 5c 2d 7d")
    said = verdicts.verdict_on(appraised(game), Raise(by))
    assert said.grade in POOR and said.kind == kind


def test_a_kind_follows_from_the_better_move_and_no_reason_tells_against_the_mix(monkeypatch):
    facing, free = (
        appraised(after("holdem_nl", script, ("9c 8d", "9d 8c"), "Kh 9s 5c 2d 7d"))
        for script in ("14 c k k k k 20", "14 c k k k k k")
    )
    small, large = Raise(20), Raise(90)
    for appraisal, moves, made, kind, words in [
        (facing, (Fold(), Call(), large), small, "too_loose", "raises with it only some of"),
        (facing, (Fold(), Call(), small), large, "too_loose", "raises with it only some of"),
        (free, (Check(), large), small, "too_loose", "bets with it only some of"),
        (free, (Check(), small), large, "betting_too_much", "So large a bet"),
        (free, (small, large), Raise(50), "betting_too_much", "bets either less or more"),
        (free, (small, Check()), Check(), "", "would bet $20, but checking is about as good"),
        (free, (Check(), small), Check(), "", "with a check or with a bet"),
    ]:
        appraisal.mix, appraisal.lead = dict.fromkeys(moves, 1 / len(moves)), moves[0]
        appraisal.wins, lost = 0.5, 20 * bool(kind)
        monkeypatch.setattr(appraisal, "cost", lambda _, lost=lost: Cost(lost, lost))
        said = verdicts.verdict_on(appraisal, made)
        assert said.kind == kind and words in said.why
        assert not [*faults_of_kind(said), *faults_beside_the_mix(said.why, said.action, moves)]


def test_in_high_low_the_chance_is_said_to_be_a_share_of_the_pot():
    reason = asked(after("omaha_hilo", "", ("", "Ac 2d Ks Jh"))).reason
    assert "% of the pot against " in reason


@pytest.mark.skipif(not hard_cases.FILES, reason="needs the hands in ../shared/cases")
@pytest.mark.parametrize("name", ["flop_raise_33", "slip_min3bet_QQ", "stud_fold_rolled_aces"])
def test_a_hard_case_is_within_one_grade(name):
    (path,) = (each for each in hard_cases.FILES if each.stem == name)
    assert hard_cases.grades_out(name, hard_cases.last_verdict(path).grade) <= 1


def test_the_chance_in_a_crowd_is_that_of_dealing_the_hands_out():
    (error,) = crowds.errors(seed=1, count=8000, last_street=0)
    assert abs(error) < 0.02


@pytest.mark.parametrize("at_the_draw", [False, True])
def test_the_chance_of_a_draw_is_that_of_the_discard_that_is_advised(at_the_draw):
    game = draw_deals.spot("Kc Qh Jc 9d 8h", 4, at_the_draw)
    assert abs(draw_deals.error(game, pool=1500, deals=4000)) < 0.02


def test_before_anybody_is_in_the_chance_at_draw_is_against_a_single_rival():
    appraisal = appraised(after("draw", "", ("Ac Ad 9s 6h 3d", *[""] * 5)))
    assert appraisal.wins > 0.75 and "against a single rival" in advice.advice(appraisal).reason


def test_a_call_far_below_its_price_is_marked_down_unless_more_callers_would_make_it_pay():
    weak, fair = (
        appraised(after("holdem_nl", "c c f 55", (hand, *[""] * 5))) for hand in ("9c 6c", "Jc Tc")
    )
    assert grade(weak, Call()) in POOR
    assert "a raise risks more" in verdicts.verdict_on(weak, Raise(900)).why
    said, asks = verdicts.verdict_on(fair, Call()), advice.advice(fair)
    assert asks.action == Fold() and not said.judged and "would fold" in said.why
    assert "always" not in asks.reason and "Sound play" not in asks.reason + said.mix


def test_its_mistakes_on_a_river_are_not_fine_by_a_longer_solve():
    (game,) = second_opinion.turns(3, street=3, lines=["c"])
    finer = [finer for said, finer, _ in second_opinion.grades(game, 8) if said in POOR]
    assert finer and "good" not in finer


def test_a_value_bet_into_the_raiser_is_not_marked_down_for_a_trap_that_might_earn_more():
    game = after("holdem_nl", "25 65 c k 100 c 160 c", ("Ah Ks", ""), "As 9d Kc 9s Ac", **DEEP)
    appraisal = appraised(game)
    said = verdicts.verdict_on(appraisal, Raise(540))
    assert appraisal.lead == Check() and appraisal.estimate.cost(Check(), Raise(540)).least > 30
    assert said.grade == "unjudged" and "for value" in said.why
    assert "catch up" not in verdicts.verdict_on(appraisal, Check()).why


def test_a_call_that_ask_always_folds_is_marked_down_in_a_crowd_too():
    appraisal = appraised(after("holdem_nl", "20 70 c c", ("", "6h 4c", "", "", "", "")))
    said = verdicts.verdict_on(appraisal, Call())
    assert appraisal.mix.keys() == {Fold()} and said.poor and said.mix.endswith("always to fold.")


def test_in_a_crowd_a_check_is_not_blamed_for_a_bluff_and_a_huge_bluff_is_not_praised():
    hands, script = ("", "", "", "Js 6c"), "c c c k 20 c 50 c c c k k k k k k k"
    appraisal = appraised(after("holdem_nl", script, hands, "2h Ad Qs Jd 7h", stacks=[1000] * 4))
    assert appraisal.situation.last_street and appraisal.wins < 0.1
    assert grade(appraisal, Check()) in ("good", "unjudged")
    assert grade(appraisal, Raise(920)) != "good"


def test_in_a_crowd_a_value_bet_is_good_and_a_slow_play_is_not_marked_down():
    game = after("holdem_nl", "20 c c", ("Qc Qd", "", ""), "8s Qh Ks")
    appraisal = appraised(game)
    said = verdicts.verdict_on(appraisal, Raise(45))
    assert said.grade == "good" and "for value" in said.why and "always" not in said.mix
    assert grade(appraisal, Check()) in ("good", "unjudged")


def test_a_short_stack_is_not_credited_with_what_deeper_ones_have_left_to_bet():
    game = after("holdem_nl", "20 c c", ("", "", ""), stacks=[60, 2000, 2000])
    spot = story_of(game.settings, game.view(0)).now(0)
    short, deep = kept_equity.depth_blend([(spot, 0), (spot, 1)])
    assert not short[1:].any() and deep[-1] > 0.8


def test_an_all_in_call_with_a_rival_still_to_act_costs_what_its_figures_say():
    hands, stacks = ("", "3d 2h", ""), [1000, 150, 1000]
    game = after("holdem_nl", "40 c c k k k 300", hands, "Td Kc As 7s", stacks=stacks)
    appraisal = appraised(game)
    assert appraisal.situation.yet_to_act and appraisal.wins < 0.05
    lost = 100 - appraisal.wins * (150 + 3 * 100)
    assert verdicts.verdict_on(appraisal, Call()).lost == pytest.approx(lost, abs=1)


def test_first_in_the_odds_give_no_price_and_a_limp_that_is_never_made_is_not_good():
    game = after("holdem_nl", "f", ("", "", "", "", "Kd 8d", ""))
    appraisal = appraised(game)
    told = odds.spoken(game.view(4), 4, (), PLAY_DOLLARS, appraisal.wins)
    assert told.startswith("Against a single rival") and "4 still to act" in told
    assert "needs" not in told and grade(appraisal, Call()) != "good"


def test_a_greater_loss_never_has_a_milder_grade_whatever_the_pot():
    small, large = (appraised(after("holdem_nl", by, ("", ""))).situation for by in ("10", "490"))
    assert [verdicts.grade_of(40, each) for each in (small, large)] == ["blunder"] * 2


def test_ask_leads_with_the_likeliest_move():
    for hand in ("Ah 5h", "9c 8c", "Kd 3d", "6s 6d"):
        game = after("holdem_nl", "14 c k", ("", hand), "Kh 9h 5c")
        ask, mix = asked(game), appraised(game).mix
        assert mix[ask.action] == max(mix.values())


def test_in_a_tournament_a_fold_that_prizes_might_excuse_is_not_judged():
    appraisal = appraised(
        after("holdem_nl", "70", ("Ac Jd", ""), starting_cash=100, stacks=[80, 80])
    )
    cash, prizes = (
        verdicts.verdict_on(appraisal, Fold(), chips_count=each) for each in (True, False)
    )
    assert cash.poor and prizes.grade == "unjudged"


def test_a_reason_names_the_draw_its_outs_and_the_price():
    reason = asked(after("holdem_nl", "14 c 16", ("", "Ah 4h"), "Kh 9h 7c")).reason
    assert reason.startswith("The nut flush draw (9 outs) wins about ")
    assert "a call needs 20%" in reason and ("price is right" in reason or "semi-bluff" in reason)


@pytest.mark.parametrize(
    ("variant", "hand", "board", "words"),
    [
        ("holdem", "Qh Jh", "Th 9c 2h", "a flush draw and an open-ended straight draw (15 outs)"),
        ("holdem", "Ac Qd", "Qs Jh Tc", "top pair of queens with a gutshot (4 outs)"),
        ("holdem", "9c 7d", "Js 8h 5c", "a double gutshot (8 outs)"),
        ("holdem", "2c 2d", "9s 8h 7c 6d", "pair of twos"),
        ("holdem", "Ah 5h", "Kh 9h 2c 3d 8s", "ace high"),
        ("holdem", "Js 6c", "2h Ad Qs", "holding only the board's ace high"),
        ("holdem", "Qc 4d", "8d 3c 3s 3d", "holding only the board's three threes"),
        ("holdem", "9c 2d", "Tc Td 5s Kh 5d", "holding only the board's two pair, tens and fives"),
        ("holdem", "Kc 2d", "Tc Td 5s Kh 5d", "two pair, kings and tens"),
        ("omaha_hilo", "2c 4d Js 9h", "As 6h 5c Kd Qd", "a 6-5-4-2-A low"),
        ("holdem", "4c 4d", "4s Kh 9c", "a set of fours"),
        ("holdem", "Ac Ad", "4s Kh 9c", "an overpair of aces"),
        ("short_deck", "Ah 7h", "Kh 9h Qc", "the nut flush draw (5 outs)"),
        ("omaha_pl", "Jc Td 7h 6s", "9s 8h 2c", "a wrap (20 outs)"),
        ("omaha_pl", "Ah Kc 8d 3s", "Qh 7h 2h", "ace high"),
        ("omaha_pl", "As Ah Ks Kh", "", "A-A-K-K double-suited"),
        ("omaha_hilo", "Ac 2d Ks Jh", "7s 8h Qc", "a low draw (16 outs)"),
        ("stud7", "Ah 7h 2h 9h", "", "a flush draw (9 outs)"),
        ("deuce_triple", "2c 3d 7h 5s Kc", "", "a draw to 7-5-3-2"),
    ],
)
def test_a_hand_is_named_as_players_name_it(variant, hand, board, words):
    rules, hand, board = VARIANTS[variant], tuple(hand.split()), tuple(board.split())
    stock = [card for card in unseen(hand + board) if card in rules.deck]
    draw = outs.draw_of(rules, hand, board, stock)
    assert nicknames.holding(rules, hand, board, rules.draws, draw) == words


@pytest.mark.parametrize(
    ("variant", "script", "move", "words"),
    [
        ("draw", "10", Raise(25), "raise $25"),
        ("holdem_nl", "", Raise(25), "raise to $35"),
        ("stud7", "", Call(), "bring in $10"),
    ],
)
def test_a_sum_is_named_as_its_button_names_it(variant, script, move, words):
    game = after(variant, script, ("", ""))
    assert in_words(move, game.view(turn(game)), turn(game), game.settings.written) == words
