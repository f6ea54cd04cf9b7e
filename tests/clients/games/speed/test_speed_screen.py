from random import Random

import pygame
import pytest

from cardc.devices.reading import Reading
from cardc.gui.skins import outputs as cues
from cardc.gui.skins.speed import places
from cardc.gui.skins.speed.skin import RACE_END_MS
from cardc.gui.skins.stage import Stage
from cardc.gui.widgets.canvas import Canvas
from cardd.games.chance import SeededChance
from cardd.games.speed.rules import Speed
from cardproto.events import Raced
from cardproto.games.speed import SPEC, Fill, Play, Settings
from cardproto.notices import Error, Ping
from cardproto.requests import Ready
from tests.speed_games import at, laid_out, random_steps, update_of
from tests.speed_racers import mash


class Desk:
    """A stage, the game behind it, and hands to work it with."""

    def __init__(self, game, seats=(0,)):
        self.game, self.seats, self.stage = game, seats, Stage()
        self.ms, self.seq, self.cues = 1000, 0, []
        self.hear()

    def hear(self, told=(), phase=None):
        self.seq += 1
        for port, seat in enumerate(self.seats, start=1):
            self.stage.hear(self.ms, port, update_of(self.game, seat, self.seq, told, phase))

    def feed(self, port=1, **reading):
        self.cues += self.stage.feed(self.ms, port, Reading(**reading))

    def tap(self, *names, port=1):
        for name in names:
            control = name in Reading.__struct_fields__
            self.feed(port, **({name: 50} if control else {"shortcuts": tuple(name.split("+"))}))
            self.feed(port)

    def drag(self, start, *way):
        self.feed(pointer=start.centre)
        for box in (start, *way):
            self.feed(pointer=box.centre, click=True)
        self.feed(pointer=box.centre)

    @property
    def requests(self):
        return [cue.request for cue in self.cues if isinstance(cue, cues.Send)]

    @property
    def moves(self):
        return [SPEC.action(request.action) for request in self.requests]

    def drawn(self, later_ms=0):
        """The text of a frame, and where each face-up card is in it."""
        canvas = Canvas(pygame.Surface((160, 90)), now_ms=self.ms + later_ms)
        texts, cards = [], {}
        canvas.text = lambda text, *_, **__: texts.append(text)
        canvas.card = lambda card, box, *_: cards.update({card: box})
        self.stage.draw(canvas)
        return texts, cards


@pytest.fixture
def desk():
    pygame.font.init()
    return Desk(laid_out("5h, , 2c Qc, 6h", "3d, Qd, 7c", "4s, 6s"))


def test_a_key_moves_the_card_in_the_same_frame_and_sends_how_long_it_took(desk):
    desk.ms += 412
    desk.tap("stack_1")
    assert [(act.seq, act.after_ms) for act in desk.requests] == [(1, 412)]
    assert desk.drawn()[1]["5h"].y < places.stack(0, 0).y - 20


def test_a_held_key_names_the_pile_and_the_next_card_chains(desk):
    desk.tap("right_pile+stack_1", "stack_4")
    assert desk.moves == [Play("5h", 1, "6s"), Play("6h", 1, "5h")]


def test_one_click_finds_a_pile_even_if_the_hand_slips(desk):
    desk.drag(places.stack(0, 0), places.stack(0, 0).moved(20, -30))
    assert desk.moves == [Play("5h", 0, "4s")]


def test_a_drag_picks_its_pile_or_its_gap(desk):
    desk.drag(places.stack(0, 0), places.pile(1))
    desk.drag(places.stack(0, 2), places.stack(0, 4))
    assert desk.moves == [Play("5h", 1, "6s"), Fill("Qc", 4)]


def test_a_card_dragged_away_and_back_or_to_no_fit_goes_home(desk):
    desk.drag(places.stack(0, 0), places.pile(0), places.stack(0, 0))
    desk.drag(places.stack(0, 3), places.pile(0))
    assert desk.moves == []
    assert desk.drawn(500)[1]["6h"] == places.stack(0, 3)


def test_a_stick_and_two_buttons_reach_both_piles_and_the_gaps(desk):
    desk.tap("left", "left", "button2", "right", "button1")
    assert desk.moves == [Play("5h", 1, "6s"), Fill("Qc", 1)]
    assert cues.Command("back") not in desk.cues


def test_a_button_moves_a_card_that_fits_nowhere_into_a_gap(desk):
    desk.tap("button2")
    assert desk.moves == [Fill("Qc", 1)]


def test_a_stick_reaches_pause_but_not_by_sagging(desk):
    desk.feed(left=90, down=60)
    desk.tap("button1")
    assert cues.Command("pause") not in desk.cues
    desk.tap("down", "button1")
    assert cues.Command("pause") in desk.cues


def test_a_beaten_card_slides_back_and_the_table_says_by_how_much(desk):
    desk.tap("left_pile+stack_1")
    desk.ms += 200
    desk.hear(desk.game.act(1, Play("3d", 0, "4s"), at(1)))
    refusal = desk.stage.hear(desk.ms, 1, Error("beaten", "Beaten.", desk.requests[0].id))
    desk.hear([Raced(1, 0, 23)])
    assert refusal == []
    assert places.pile(0).y < desk.drawn(60)[1]["5h"].y < places.stack(0, 0).y
    texts, cards = desk.drawn(400)
    assert (cards["5h"], "Beaten by 23 ms" in texts) == (places.stack(0, 0), True)


@pytest.mark.parametrize("code", ["too_fast", "offline"])
def test_a_card_refused_for_any_other_cause_comes_back_too(desk, code):
    desk.tap("stack_1")
    tag = None if code == "offline" else desk.requests[0].id
    desk.stage.hear(desk.ms, 1, Error(code, "No.", tag))
    assert desk.drawn(400)[1]["5h"] == places.stack(0, 0)


def test_both_round_trips_are_shown(desk):
    desk.stage.hear(desk.ms, 1, Ping(1, (31, 180)))
    assert {"31 ms round trip", "180 ms · over the cap"} <= set(desk.drawn()[0])


def test_nothing_is_played_in_a_pause_or_by_a_watcher(desk):
    watcher = Desk(desk.game, seats=(None,))
    desk.hear(phase="paused")
    for each in (desk, watcher):
        each.tap("stack_1")
        each.drag(places.stack(0, 0))
        assert each.requests == []


def test_two_at_one_machine_each_play_their_own_row_on_their_own_port(desk):
    both = Desk(desk.game, seats=(1, 0))
    both.tap("stack_3", port=1)
    both.tap("stack_1", port=2)
    assert [cue.port for cue in both.cues if isinstance(cue, cues.Send)] == [1, 2]
    assert both.moves == [Play("7c", 1, "6s"), Play("5h", 0, "4s")]
    assert both.drawn()[1]["Qd"] == places.stack(0, 1)


def test_a_hand_still_flying_at_the_end_does_not_ask_for_a_rematch(desk):
    desk.hear(desk.game.forfeit(0, at(21_300)))
    desk.tap("button1", "button2")
    assert desk.cues == []
    desk.ms += RACE_END_MS
    assert {"Bea wins", "0:21", "Reaction"} <= set(desk.drawn()[0])
    desk.tap("button1")
    assert desk.requests == [Ready()]


def test_directions_and_buttons_steer_to_every_legal_play_and_every_position_draws(desk):
    game = Speed(Settings())
    for _ in random_steps(game, Random(3), SeededChance(3)):
        assert set(game.view(0).seats[1].tops) - {None} <= set(Desk(game).drawn()[1])
        for move in game.legal(0):
            desk = Desk(game)
            for _ in range(3):
                if not desk.moves:
                    desk.tap(desk.stage.screen.steer(move))
            (made,) = desk.moves
            assert made == move if isinstance(move, Play) else made.stack == move.stack


def test_a_stick_that_rises_on_its_way_sideways_plays_nothing(desk):
    desk.feed(left=90, up=60)
    assert desk.moves == []


@pytest.mark.parametrize("key", ["escape", "f1", "f4", "t"])
def test_the_computer_does_not_race_on_behind_a_sheet(den, key):
    sitting = den.solo("speed")
    den.until(lambda: den.update.view.flips)
    den.key(key)
    assert den.page is not sitting and sitting.update.phase == "paused"


def test_the_menu_does_not_stop_a_game_against_somebody_elsewhere(desk):
    desk.tap("back")
    assert desk.cues == [cues.Command("back")]


def test_three_cards_in_a_row_on_one_pile_are_cheered_as_a_run(desk):
    desk = Desk(laid_out("5h, 6h, 7h, 8h, Qc", "3d, 8d", "4s, 9s"))
    cheered = []
    for card, on in (("5h", "4s"), ("6h", "5h"), ("7h", "6h")):
        desk.hear(desk.game.act(0, Play(card, 0, on), at(1)))
        cheered.append("Run of" in desk.drawn()[0])
    assert cheered == [False, False, True]
    assert "Run of" not in desk.drawn(2000)[0]


def test_the_keys_are_explained_until_the_player_has_got_going(desk):
    game = Speed(Settings())
    next(random_steps(game, Random(0), SeededChance(0)))
    assert {"Button 1", "left pile"} <= set(Desk(game).drawn()[0])
    assert "left pile" not in desk.drawn()[0]


def test_cycling_the_keys_loses_to_fair_only_because_of_the_fumble():
    assert mash("fair", 3) == 0 and mash("fair", 3, fumble_ms=0) == 1
