"""The coach in the window: at a table, and over a tape."""

import os

import pygame
import pytest

from cardc.gui.pages.coach import CoachPage
from cardc.gui.pages.tapes.playback import watch
from cardc.gui.widgets.canvas import Canvas
from cardc.tape import shelf
from cardc.tape.reader import Tape
from cardproto.games.poker import Call


def always_call(legal):
    return Call() if Call() in legal else legal[0]


def session(open_den, hands, *pairs):
    den = open_den(narrate=True, pairs=("skill=fair", "seed=3", "pace=instant", *pairs))
    den.solo("poker")
    den.play_until(lambda: den.update.round == hands and not den.screen.playing, always_call)
    den.world.solves = True
    return den


def reviewed(den, shot):
    page = den.page
    assert isinstance(page, CoachPage)
    den.until(lambda: page.asking.finished)
    assert not page.asking.troubles and den.draw()
    if folder := os.environ.get("SHOTS"):
        pygame.image.save(den.draw(), f"{folder}/{shot}.png")
    return page


def assert_taken_over_at(den, point):
    den.until(lambda: den.seated and den.page.visit.purpose == "take_over")
    view, verdict = den.update.view, point[1]
    assert len(view.moves) == verdict.move and view.turn == den.update.seat
    assert {*view.seats[view.turn].cards} == {*verdict.cards} and view.board == verdict.board


@pytest.mark.parametrize(
    "pairs",
    [
        ("variant=holdem_nl", "seats=2"),
        ("variant=draw", "seats=4", "rise_every=1"),
        ("variant=holdem", "seats=2", "format=tournament"),
    ],
)
def test_a_night_is_reviewed_and_one_press_plays_a_decision_again(open_den, pairs):
    den = session(open_den, 3, *pairs)
    den.key("u")
    page = reviewed(den, f"coach_{pairs[0]}")
    assert page.points[0][0] == 3 and "Your result is " in den.ears.heard()
    den.key("down")
    assert page.points[1][1].why in den.ears.heard()
    den.key("return")
    assert_taken_over_at(den, page.points[1])


def test_a_row_says_that_its_number_is_a_hands(open_den, monkeypatch):
    den, drawn, write = session(open_den, 1, "seats=2"), [], Canvas.text
    den.key("u")
    monkeypatch.setattr(
        Canvas, "text", lambda *how, **named: drawn.append(how[1]) or write(*how, **named)
    )
    reviewed(den, "coach_row")
    assert "Hand 1" in drawn


def test_one_earlier_hand_is_reviewed_from_its_replay(open_den):
    den = session(open_den, 2, "seats=2")
    den.key("j", "down", "return", "u")
    assert {number for number, _ in reviewed(den, "coach_hand").points} == {1}


def test_a_tape_is_reviewed_with_its_costliest_hand_first(open_den):
    den = session(open_den, 8, "seats=3")
    den.press("Menu", "Leave the table")
    den.until(lambda: not den.seated)
    watch(den.app, lambda: Tape.open(shelf.tapes()[0]))
    den.key("u")
    page = reviewed(den, "coach_tape")
    assert len(page.asking.review.hands) == 8
    costs = [sum(v.lost for n, v in page.points if n == number) for number, _ in page.points]
    assert len({*costs}) > 1 and costs == sorted(costs, reverse=True)
    den.click(den.screen.live()[0].id)
    assert_taken_over_at(den, page.points[0])
