import msgspec
import pytest

from cardproto.events import Joined
from cardproto.games.speed import Fill, Play
from cardscene.speed.pending import COMMITTED_MS, Pending, Timed
from tests.speed_cases import CASES, sends_of, steps_of
from tests.speed_games import at, laid_out, update_of


def seated(*layout):
    game = laid_out(*layout)
    return game, Pending(update_of(game, 0), 0, 1000)


def played(game, pending, seat, move, seq, now_ms):
    return pending.see(update_of(game, 0, seq, game.act(seat, move, at(1))), now_ms)


def test_a_move_shows_at_once_and_the_next_chains_on_it():
    _, pending = seated("5h, Qc 6h", "9d", "4s, 2h")
    assert pending.press(0, 1400) == Timed(Play("5h", 0, "4s"), 1, 400)
    assert pending.press(1, 1450) == Timed(Play("6h", 0, "5h"), 1, 450)
    assert pending.sight.piles == ("6h", "2h")
    assert (pending.sight.tops[1], pending.sight.sizes[1]) == (None, 1)


def test_a_confirmed_move_leaves_the_rest_of_its_chain_waiting():
    game, pending = seated("5h, 6h, Qc", "9d", "4s, 2h")
    first, second = (pending.press(stack, 1400).move for stack in (0, 1))
    assert played(game, pending, 0, first, 2, 1500) == []
    assert (pending.moves, pending.sight.piles[0]) == ([second], "6h")


def test_a_beaten_card_comes_back_with_all_that_was_chained_on_it():
    game, pending = seated("5h, 6h, Qc Qh", "3d, Qd", "4s, 9h")
    chain = [pending.press(stack, 1400).move for stack in (0, 1, 2)]
    assert chain[2] == Fill("Qh", 1)
    assert played(game, pending, 1, Play("3d", 0, "4s"), 2, 1500) == chain[:2]
    assert (pending.moves, pending.sight.tops) == ([], game.view(0).seats[0].tops)


def test_after_a_pause_time_counts_from_the_resumption():
    game, pending = seated("5h, Jc", "9d", "4s, 2h")
    pending.see(update_of(game, 0, 2, phase="paused"), 1100)
    assert pending.press(0, 1200) is None
    pending.see(update_of(game, 0, 3), 60_000)
    assert pending.press(0, 60_350)[1:] == (3, 350)


def test_a_move_lost_with_the_connection_comes_back():
    game, pending = seated("5h, Jc", "9d", "4s, 2h")
    pending.press(0, 1400)
    pending.see(update_of(game, 0, 2, [Joined("Ada", 0)]), 2000)
    assert pending.sight.tops[0] == "5h"


def test_a_hand_just_too_late_asks_once_by_how_much_and_moves_no_card():
    game, pending = seated("5h, 5c", "3d, Qd", "4s, 9h")
    played(game, pending, 1, Play("3d", 0, "4s"), 2, 1400)
    assert pending.press(0, 1401 + COMMITTED_MS) is None
    assert pending.press(0, 1440) == Timed(Play("5h", 0, "4s"), 1, 440)
    assert (pending.moves, pending.press(1, 1450)) == ([], None)


def test_a_card_that_fits_both_piles_spares_the_one_that_another_card_needs():
    _, pending = seated("5h, 3c", "9d", "4s, 6h")
    assert pending.sight.meant(0) == Play("5h", 1, "6h")
    assert pending.sight.meant(0, pile=0) == Play("5h", 0, "4s")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["rule"])
def test_the_cases_that_the_page_is_also_held_to(case):
    (_, first), *steps = steps_of(case)
    pending, sent = Pending(first, 0, 0), []
    for at_ms, step in steps:
        if not isinstance(step, int):
            pending.see(step, at_ms)
        elif timed := pending.press(step, at_ms):
            action = msgspec.to_builtins(timed.move)
            sent.append({"action": action, "seq": timed.seq, "after_ms": timed.after_ms})
        else:
            sent.append(None)
    assert sent == sends_of(case)
