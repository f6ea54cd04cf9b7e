"""The rules of Gin Rummy."""

import pytest

from cardd.games.chance import SeededChance
from cardd.games.game import Now
from cardd.games.gin_rummy import deadwood
from cardd.games.kit.views import without_wording
from cardproto.cards import DECK
from tests.kit_games import act, moves_open, offered, position, said, started

GAME = "gin_rummy"
NINE_MELDED = "3c 4c 5c 9d 9h 9s Jh Qh Kh"


def gin(*hands, **rest):
    return position(GAME, hands, **{"passes": None, "discards": "2h"} | rest)


@pytest.mark.parametrize(
    ("hand", "count"),
    [
        ("Ac 2c 3c", 0),
        ("Qc Kc Ac", 21),
        ("7c 7d 7h 8h 9h", 14),
        ("7c 7d 7s 7h 8h 9h", 0),
        ("Ah 2h 3h 4h 5h 6h 7h 8h 9h Th", 0),
    ],
)
def test_deadwood_is_the_least_that_any_melds_leave(hand, count):
    assert deadwood(frozenset(hand.split())) == count


def test_a_hand_is_shown_in_its_melds_with_the_deadwood_last():
    own = gin(f"As {NINE_MELDED}", "2d").view(0).own
    assert own.hand[-1] == "As" and own.zones["hand_0"].gaps == (3, 6, 9)
    assert own.note == "Deadwood 1"


def test_a_position_that_was_recorded_without_the_names_of_its_melds_is_resumed():
    table = started(GAME, deck=" ".join(sorted(DECK)))
    view = table.view(0)
    assert any(view.own.zones["hand_0"].groups)
    resumed = table.resume(table.settings, without_wording(view), 0, Now(0, SeededChance(0)))
    assert resumed.view(0) == view


def test_each_may_take_the_first_upcard_before_anybody_draws():
    table = started(GAME, deck="")
    for seat in (1, 0):
        assert moves_open(table) == {"take", "pass"}
        act(table, seat, "pass")
    assert moves_open(table) == {"draw"}
    assert said(act(table, 1, "draw")) == ["{1} draws a card."]
    act(table, 1, "discard", card=table.game.hand[1][0])
    assert moves_open(table) == {"take", "draw"}


def test_a_card_that_was_taken_cannot_go_straight_back():
    table = gin(f"{NINE_MELDED} As", "2d", discards="Kd")
    act(table, 0, "take")
    assert "Kd" not in offered(table, "discard") | offered(table, "knock")
    assert len(offered(table, "discard")) == 10


def test_a_knock_needs_ten_or_less():
    assert offered(gin("3c 4c 5c 6c 9d 9h 9s 9c 4d 6h 7s", "2d"), "knock") == {"7s"}


@pytest.mark.parametrize(("upcard", "limit"), [("4s", 4), ("Ks", 10), ("As", 0)])
def test_in_oklahoma_the_upcard_sets_the_limit(upcard, limit):
    assert (
        started(GAME, deck=[*DECK[20:28], *DECK[32:44], upcard], oklahoma=True).game.limit == limit
    )


@pytest.mark.parametrize(
    ("tenth", "other", "points"),
    [
        ("5d", "Td 2s", (7, 0)),
        ("5d", "Td 2s 6c 7c 9c Th", (7, 0)),
        ("5d", "3s 6c", (0, 27)),
        ("5d", "5s", (0, 25)),
        ("6c", "7c 9c", (41, 0)),
        ("5d", "6c 6d 6h 6s 7c Ts", (5, 0)),
        ("5d", "6c 6d 6h 7c Ts", (12, 0)),
    ],
    ids=["knock", "lay-offs", "undercut", "tie", "gin", "a meld can spare it", "a meld cannot"],
)
def test_a_knock_is_scored_after_the_best_lay_offs(tenth, other, points):
    table = gin(f"{NINE_MELDED} {tenth} Ks", other)
    act(table, 0, "knock", card="Ks")
    view = table.view(None)
    assert view.sheet == (points,)
    assert all(each.cards for plan, each in view.contents() if plan.seat is not None)


@pytest.mark.parametrize(
    ("tenth", "points", "winners"), [("6c", (100, 0), (0,)), ("8s", (0, 13), ())]
)
def test_the_bonuses_are_house_rules_and_100_wins(tenth, points, winners):
    settings = {"gin_bonus": 95, "undercut_bonus": 10}
    table = gin(f"{NINE_MELDED} {tenth} Ks", "5s", settings=settings)
    act(table, 0, "knock", card="Ks")
    assert (table.view(None).sheet, table.view(None).winners) == ((points,), winners)


def test_nobody_scores_when_two_cards_are_left():
    table = started(GAME, deck="")
    act(table, 1, "pass")
    act(table, 0, "pass")
    while table.stage == "playing":
        seat = table.movers()[0]
        act(table, seat, "draw")
        act(table, seat, "discard", card=table.game.hand[seat][0])
    assert len(table.game.stock) == 2 and table.view(None).sheet == ((0, 0),)
