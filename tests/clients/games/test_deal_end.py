"""What a family game's board says of a deal's end, a win, a stand-in and a hint."""

from functools import cache
from unittest.mock import MagicMock

import pytest
from msgspec.structs import replace

from cardc.gui.skins.board import layout, panel_art
from cardproto.framing import decode_notice
from cardproto.kit import Move
from cardscene import scene_of
from cardscene.kit.words import WORDS
from cardscene.sheets.menus import table_menu
from tests.kit_games import position
from tests.sim.world import World


@cache
def dealt(game):
    """The host's update, against computers."""
    with World(seed=1) as world:
        (ada,) = world.seat(game, "Ada")
        return decode_notice(ada.lines[-1])


def board_with(game, **view):
    update = dealt(game)
    return scene_of(replace(update, view=replace(update.view, **view))).board


@pytest.mark.parametrize(("game", "points", "best"), [
    ("hearts", (13, 0, 13, 0), [(1,), (3,)]),
    ("spades", (-40, 52, -40, 52), [(1, 3)]),
    ("gin_rummy", (15, 0), [(0,)]),
    ("gin_rummy", (0, 0), []),
])  # fmt: skip
def test_whoever_did_best_in_the_deal_is_marked_whatever_the_totals(game, points, best):
    board = board_with(game, stage="between", sheet=(points,), scores=(50,) * len(points))
    assert [entry.seats for entry in board.charts[0].entries if entry.best] == best


def test_a_hand_that_is_turned_up_says_whose_it_is():
    hands = position("gin_rummy", ("7c 7d 7h", "2d 9s"), discards="2h")
    zones = [
        replace(contents, revealed=True) if plan.seat is not None else contents
        for seat in (0, 1)
        for plan, contents in hands.view(seat).contents()
        if plan.seat == seat
    ]
    view = hands.view(0)
    turned = [zones[plan.seat] if plan.seat is not None else it for plan, it in view.contents()]
    view = replace(view, stage="between", zones=tuple(turned), own=replace(view.own, zones={}))
    board = scene_of(replace(dealt("gin_rummy"), view=view)).board
    shown = {zone.shown_by: {it.piece for it in zone.places} for zone in board.zones if zone.places}
    assert shown == {0: {"7c", "7d", "7h"}, 1: {"2d", "9s"}}


@pytest.mark.parametrize(("game", "scores", "winners", "lines"), [
    ("hearts", (9, 2, 100, 30), (1,), ("With the lowest score, 2.",)),
    ("gin_rummy", (104, 2), (0,), ("With the highest score, 104.",)),
    ("gin_rummy", (104, 2), (1,), ()),
    ("gin_rummy", (0, 0), (), ()),
])  # fmt: skip
def test_a_win_is_explained_by_the_score_only_if_the_score_won_it(game, scores, winners, lines):
    board = board_with(game, stage="over", scores=scores, winners=winners, news=())
    assert board.result.lines == lines


def standing_in():
    update = dealt("hearts")
    players = (replace(update.players[0], sitting_out=True), *update.players[1:])
    view = replace(update.view, news=("{0} plays the two of clubs.",), movers=(1,))
    return scene_of(replace(update, players=players, legal=(), view=view))


def test_the_computers_move_is_not_called_the_players_own():
    assert standing_in().board.status == "Your stand-in plays the two of clubs."


def test_in_the_window_the_trick_makes_way_for_a_button():
    board = standing_in().board
    zones = tuple(replace(it, label="Trick") if it.id == "trick" else it for it in board.zones)
    placed = layout.arrange(replace(board, zones=zones), 0, None, ["sit_out"], has_scores=False)
    assert placed.zones["trick"].bottom <= placed.buttons["sit_out"].y


def test_the_window_marks_each_computers_plate():
    scene, canvas = scene_of(dealt("hearts")), MagicMock()
    canvas.text.return_value.w = 0
    placed = layout.arrange(scene.board, 0, None, [], has_scores=False)
    placed.figures = None
    panel_art.panels(canvas, scene.board, placed, scene.update, 0, 0)
    assert [call.args[0] for call in canvas.text.call_args_list].count("AI") == 3


def test_a_bids_reason_counts_the_high_cards_in_plain_words():
    table = position("oh_hell", ("As 2h", "3c 4c", "5c 6c"), trumps="h", turned="9h")
    reason = table.game.reason(0, None)
    assert reason == "You hold 1 trump, and 1 ace or king in the other suits."


def test_a_knock_is_made_with_its_card():
    assert WORDS.describe(Move("knock", "7h"), dealt("gin_rummy")) == "Knock with seven of hearts"


@pytest.mark.parametrize(("game", "figures"), [
    ("hearts", [("Leading hearts", "not yet"), ("Ends at", "100")]),
    ("spades", [("Leading spades", "not yet"), ("Play to", "500")]),
])  # fmt: skip
def test_the_figures_need_no_knowledge_of_the_game(game, figures):
    assert list(dealt(game).view.figures) == figures


def test_both_ways_to_stop_a_game_lie_together_in_the_menu():
    groups = {group.title: group for group in table_menu(scene_of(dealt("hearts"))).groups}
    assert [item.offer.id for item in groups["To finish"].items] == ["next_game", "finish"]
