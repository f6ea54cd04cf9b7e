"""The coach in the window: at a table, and over a tape."""

import pytest

from cardc.gui.pages.tapes.playback import watch
from cardc.gui.pages.tapes.takeover import decision_named
from cardc.tape import shelf
from cardc.tape.reader import Tape
from cardproto.games.poker import Call
from cardproto.sheets import Rows


def always_call(legal):
    return Call() if Call() in legal else legal[0]


def session(open_den, hands, *pairs):
    den = open_den(narrate=True, pairs=("skill=fair", "seed=3", "pace=instant", *pairs))
    den.solo("poker")
    den.play_until(lambda: den.update.round == hands and not den.screen.playing, always_call)
    den.world.solves = True
    return den


def reviewed(den):
    """The rows of the coach's report, once it has been through every hand."""
    den.poll_until(lambda: den.page.sheet and not den.page.sheet.again_ms)
    assert den.page.title.startswith("The coach") and den.draw()
    (table,) = (block for block in den.page.sheet.blocks if isinstance(block, Rows))
    return table.rows


def assert_taken_over_at(den, row):
    den.until(lambda: den.seated and den.page.visit.purpose == "take_over")
    view, (_, own, board, *_) = den.update.view, row.cells
    assert len(view.moves) == decision_named(row.offer.id).move and view.turn == den.update.seat
    assert {*view.seats[view.turn].cards} == {*own.cards} and view.board == board.cards


@pytest.mark.parametrize(
    "pairs",
    [
        ("variant=holdem_nl", "seats=2"),
        ("variant=draw", "seats=4", "rise_every=1"),
        ("variant=holdem", "seats=2", "format=tournament"),
    ],
)
def test_a_night_is_reviewed_and_one_press_plays_a_decision_again(open_den, pairs, hasty_solver):
    den = session(open_den, 3, *pairs)
    den.key("u")
    rows = reviewed(den)
    assert decision_named(rows[0].offer.id).hand == 3 and "Your result is " in den.ears.heard()
    den.key("down")
    assert rows[1].detail in den.ears.heard()
    den.key("return")
    assert_taken_over_at(den, rows[1])


def test_one_earlier_hand_is_reviewed_from_its_replay(open_den):
    den = session(open_den, 2, "seats=2")
    den.key("j", "down", "return", "u")
    assert {decision_named(row.offer.id).hand for row in reviewed(den)} == {1}


def test_a_tape_is_reviewed_with_its_costliest_hand_first(open_den):
    den = session(open_den, 8, "seats=3")
    den.app.close_above(den.app.pages[0])
    watch(den.app, lambda: Tape.open(shelf.tapes()[0]))
    den.key("u")
    rows, review = reviewed(den), den.page.tape_review.review
    assert len(review.hands) == 8
    hands = [review.hands[decision_named(row.offer.id).hand] for row in rows]
    costs = [sum(each.lost for each in hand.verdicts if each.grade != "good") for hand in hands]
    assert len({*costs}) > 1 and costs == sorted(costs, reverse=True)
    den.click(rows[0].offer.id)
    assert_taken_over_at(den, rows[0])
