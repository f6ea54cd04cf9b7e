"""The window's board, and the words that go with it, on a made-up game of every kind of zone."""

from itertools import combinations
from types import SimpleNamespace

import msgspec
import pygame
import pytest

from cardc.devices.reading import Choice, Reading
from cardc.gui.hands_free import meanings, stops
from cardc.gui.skins.outputs import Narrate, Send
from cardc.gui.skins.stage import Stage
from cardc.gui.widgets.box import SCREEN
from cardc.gui.widgets.canvas import Canvas
from cardproto.base import Refused
from cardscene.narration import Narrator
from tests import made_up_game
from tests.made_up_game import (
    FOLLOW_SUIT,
    HAND,
    STAGES,
    Bid,
    Cover,
    Draw,
    Knock,
    MadeUpScene,
    Pass,
    Play,
    update_at,
)

WORDS = MadeUpScene.words
MOVES = [
    ("play", Play("Kd")),
    ("pass", Pass(("Qs", "Ah", "2c"))),
    ("bid", Bid(3)),
    ("bid", Bid(12)),
    ("draw", Draw()),
    ("draw", Knock("5h")),
    ("grid", Cover(1, 0)),
]


@pytest.fixture(autouse=True)
def _installed():
    pygame.init()
    with made_up_game.installed():
        yield


class Window:
    """A stage that is given a reading each second, so that no press is hasty."""

    def __init__(self, stage, **more):
        self.stage, self.now_ms, self.outputs = Stage(), 0, []
        self.stage.hear(0, 1, update_at(stage, **more))
        self.skin = self.stage.screen
        self.page = SimpleNamespace(
            live_skin=self.skin, overlay=False, title="Table", out_of_sight=list
        )

    def feed(self, reading):
        for each in (reading, Reading(pointer=reading.pointer)):
            self.now_ms += 1000
            self.outputs += self.stage.feed(self.now_ms, 1, each)

    def click(self, label):
        [control] = [each for each in self.skin.live() if each.label == label]
        self.feed(Reading(pointer=tuple(map(round, control.box.centre)), click=True))

    @property
    def sent(self):
        return [each.request.action for each in self.outputs if isinstance(each, Send)]

    @property
    def said(self):
        return [each.text for each in self.outputs if isinstance(each, Narrate)]


def overlap(a, b):
    return min(a.right, b.right) - max(a.x, b.x) > 1 and min(a.bottom, b.bottom) - max(a.y, b.y) > 1


@pytest.mark.parametrize("seats", [2, 3, 4, 5, 8])
def test_nothing_overlaps_or_leaves_the_screen_at_any_stage(seats):
    for stage in STAGES:
        window = Window(stage, seats=seats)
        window.stage.draw(Canvas(pygame.Surface((320, 180))))
        layout = window.skin.picker.layout
        parts = [*layout.zones.values(), *layout.plates.values(), *layout.charts, layout.message]
        for boxes in (parts, [control.box for control in window.skin.every()]):
            assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)], stage
            assert all(
                SCREEN.holds(box[:2]) and SCREEN.holds((box.right, box.bottom)) for box in boxes
            )
        assert len(layout.plates) == seats


@pytest.mark.parametrize("seat", range(4))
def test_the_viewer_sits_at_the_bottom_and_the_next_seat_at_the_left(seat):
    picker = Window("play", seat=seat).skin.picker
    plates = picker.layout.plates
    assert max(plates, key=lambda each: plates[each].y) == seat
    assert plates[(seat + 1) % 4].x < plates[(seat + 2) % 4].x < plates[(seat + 3) % 4].x
    for spot in picker.spots["trick"]:
        others = [each.box for each in picker.spots["trick"] if each != spot]
        if spot.place.seat == (seat + 1) % 4:
            assert all(spot.box.x < box.x for box in others)


@pytest.mark.parametrize(("stage", "move"), MOVES)
def test_four_directions_and_a_button_make_any_move(stage, move):
    window = Window(stage)
    for _ in range(60):
        if not window.sent:
            window.feed(Reading(**{window.skin.steer(move): 100}))
    assert window.sent == [msgspec.to_builtins(move)]


def test_a_dimmed_card_says_why_and_a_click_plays_another():
    window = Window("play")
    window.click("two of clubs")
    assert (window.sent, window.said) == ([], [FOLLOW_SUIT])
    window.click("ten of diamonds")
    assert window.sent == [{"do": "play", "card": "Td"}]


def test_a_fourth_mark_is_refused_and_the_first_three_are_passed():
    window = Window("pass")
    for name in ("two of clubs", "queen of spades", "ace of hearts", "five of hearts"):
        window.click(name)
    assert window.said[-1].startswith("Only 3 can be marked.")
    marks = "Two of clubs, queen of spades and ace of hearts are marked to pass."
    assert (window.sent, window.skin.half_made()) == ([], marks)
    window.click("Pass three cards")
    assert window.sent == [{"do": "pass", "cards": ("2c", "Qs", "Ah")}]


def test_marks_outlast_a_rivals_move_but_not_a_change_of_hand():
    window = Window("pass")
    window.click("two of clubs")
    window.stage.hear(window.now_ms, 1, update_at("pass", seq=2))
    assert window.skin.half_made() == "Two of clubs is marked to pass."
    window.stage.hear(window.now_ms, 1, update_at("pass", seq=3, hand=HAND[:-1]))
    assert window.skin.half_made() == ""


def test_a_card_that_is_played_flies_from_the_hand_to_the_trick():
    window = Window("play")
    held = window.skin.picker.spots["hand_1"][HAND.index("Td")].box
    rest = tuple(card for card in HAND if card != "Td")
    window.stage.hear(500, 1, update_at("play", seq=2, hand=rest))
    assert window.skin.motion.flights["trick", 3] == (held, 500)


def test_a_hand_may_hold_the_same_card_twice():
    window = Window("play", hand=("Td", "Td", "2c"))
    assert len(set(window.skin.picker.movable()) - {"play"}) == 2


def test_the_scanner_goes_through_the_playable_cards_and_every_bid():
    *cards, more = stops.stops(Window("play").page, 1)
    assert [each.label for each in cards] == [f"{n} of diamonds" for n in ("four", "ten", "king")]
    bids = [
        each.label for run in stops.stops(Window("bid").page, 1)[0].within for each in run.within
    ]
    assert (more.label, bids) == ("More", [f"Bid {n}" for n in range(14)])


@pytest.mark.parametrize(("stage", "saying", "read_back", "move"), [
    ("play", "I'll play the king of diamonds.", "Play king of diamonds", Play("Kd")),
    ("play", "10 of diamonds", "Play ten of diamonds", Play("Td")),
    ("pass", "Pass the two of clubs, the seven of clubs and the ace of hearts",
     "Pass two of clubs, seven of clubs and ace of hearts", Pass(("2c", "7c", "Ah"))),
    ("bid", "I bid three", "Bid 3", Bid(3)),
    ("draw", "Draw a card", "Draw a card", Draw()),
    ("grid", "Cover B1", "Cover B1", Cover(0, 1)),
])  # fmt: skip
def test_a_move_is_said_by_naming_it(stage, saying, read_back, move):
    window = Window(stage)
    command = meanings.vocabulary(window.page, 1, asking=False).command(saying)
    meant = meanings.meaning(window.page, 1, command)
    assert (meant.words, meant.needs_yes) == (read_back, True)
    window.feed(Reading(choice=Choice("show", meant.choice.name, meant.choice.value)))
    window.feed(Reading(choice=meant.choice))
    assert window.sent == [msgspec.to_builtins(move)]


@pytest.mark.parametrize(("stage", "line", "move"), [
    ("play", "Td", Play("Td")), ("play", "play 10d", Play("Td")), ("bid", "0", Bid(0)),
    ("pass", "pass qs, ah 2c", Pass(("Qs", "Ah", "2c"))), ("draw", "draw", Draw()),
    ("draw", "knock with the five of hearts", Knock("5h")), ("grid", "a2", Cover(1, 0)),
    ("play", "hello", None), ("play", "", None),
])  # fmt: skip
def test_a_move_is_typed_by_naming_it(stage, line, move):
    assert WORDS.parse(line, update_at(stage)) == move


@pytest.mark.parametrize(("stage", "line", "why"), [
    ("play", "2c", FOLLOW_SUIT), ("play", "play as", "not one of the choices"),
    ("pass", "pass qs", "Pass 3 of: two of clubs"), ("bid", "bid 14", "from 0 to 13"),
    ("draw", "5h", "play or knock"),
])  # fmt: skip
def test_a_faulty_move_is_refused_with_what_may_be_done(stage, line, why):
    with pytest.raises(Refused, match=why):
        WORDS.parse(line, update_at(stage))


def test_narration_tells_the_table_from_the_board():
    narrator = Narrator()
    told = " ".join(narrator.tell(update_at("play"), ""))
    assert "Play 1 of: four of diamonds, ten of diamonds, king of diamonds." in told
    assert narrator.answer("hand").startswith("Hand: two of clubs, seven of clubs")
    assert "Trick: nine of diamonds from Dee, ace of diamonds from Ada" in narrator.answer("pot")
    assert "Dee: score 21, 2 tricks. Hand: 12 cards." in narrator.answer("players")
