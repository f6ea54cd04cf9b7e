"""A stored hand as a list of updates, and what that costs."""

from unittest.mock import patch

import msgspec
import pytest

from cardd.games.game import Lineup, Now
from cardd.poker.history import past_hands
from cardd.poker.rules import views
from cardd.store.history import Round
from cardproto.framing import MAX_NOTICE_BYTES
from cardproto.games.poker import Moved
from tests.daemon.poker.rules.playing import NOW, check_down, play, table


def recall(game):
    played = Round(1, 1, 0, ("Ann", "Bo"), ("ann", "bo"), game.result())
    stored = msgspec.json.decode(msgspec.json.encode(played), type=Round)
    return past_hands.recall("t1", stored, "ann", {}).updates


def raising_war(raises):
    game = table(stacks=[100_000] * 2, variant="holdem_nl", small_blind=1, big_blind=2)
    play(game, "2 " * raises)
    check_down(game)
    return game


def test_an_all_in_has_the_chances_that_were_shown_and_works_none_out_again():
    game = table(stacks=[50, 50], variant="omaha_pl", lineup=Lineup((0, 1), watched=True))
    play(game, "25 c")
    shown = []
    while game.stage == "playing":
        shown.append(game.view(0).chances)
        game.wake(Now(game.alarm_ms, NOW.chance))
    with patch("cardproto.run_outs.shares", side_effect=AssertionError):
        recalled = [update.view.chances for update in recall(game)]
    assert [*filter(None, recalled)] == [*filter(None, shown)]
    assert len([*filter(None, shown)]) == 3


def test_an_ordinary_hand_has_a_step_for_each_move():
    game = raising_war(20)
    lengths = {len(update.view.moves) for update in recall(game)}
    assert lengths == set(range(2, len(game.view(0).moves) + 1))


def test_a_long_hand_goes_by_streets_and_still_tells_every_move():
    game = raising_war(200)
    updates = recall(game)
    assert [update.view.street for update in updates] == [0, 1, 2, 3, 3]
    told = [event for update in updates for event in update.events if isinstance(event, Moved)]
    assert len(told) == len(game.view(0).moves)


@pytest.mark.parametrize("raises", [4000, 20_000])
def test_a_monstrous_hand_makes_only_the_views_that_it_sends_and_fits_a_line(raises):
    game = raising_war(raises)
    with patch.object(views, "of_hand", wraps=views.of_hand) as made:
        updates = recall(game)
    assert made.call_count == len(updates)
    assert len(msgspec.json.encode(updates)) < MAX_NOTICE_BYTES // 4
    last, live = updates[-1].view, game.view(0)
    assert (last.seats, last.shares, last.moves[-9:]) == (live.seats, live.shares, live.moves[-9:])
