"""One window, two connections and one tape, from the menu to the rematch."""

import pytest

from cardc.gui.skins.speed import places
from cardc.tape.format import Heard, Input
from cardc.tape.reader import Tape
from cardd.table.pauses import CLAIM_MS
from cardscene.speed.sight import Sight
from tests.clients.devices.hands import A, VirtualPad, chord
from tests.speed_games import laid_out

ROWS = ("12345", "67890")


@pytest.fixture
def two(den):
    return start(den)


def start(den):
    den.press("Play the computer", "Speed for two", "Ready")
    den.until(lambda: den.update.view.flips)
    return den


def lay(den):
    """Both fit the left pile: player 1 from stack 1, and player 2 from stack 3."""
    (table,) = den.world.room.tables
    game = laid_out("5h, Qc Qh", "9c, Qd Qs, 3d", "4s, Ah", stall_seconds=120)
    den.world.lay(table, game)
    den.wait(0.4)


def play_out(den):
    while den.update.phase == "playing":
        for seat, keys in enumerate(ROWS):
            sight = Sight.of(den.update.view, seat)
            den.key(*[key for stack, key in enumerate(keys) if sight.meant(stack)][:1])
        den.wait(0.5)
    den.wait(1)


def test_two_halves_of_the_keyboard_play_a_game_and_one_press_starts_the_rematch(two):
    assert [player.name for player in two.update.players] == ["Ada", "Player 2"]
    play_out(two)
    assert all(hand.left < 15 for hand in two.update.view.seats)
    two.press("Rematch")
    assert (two.update.phase, two.update.round, len(two.screen.locals)) == ("playing", 2, 2)


def test_one_tape_holds_both_ports(two):
    play_out(two)
    with Tape.of(two.page.deck.recorder.hand(), "Both") as tape:
        entries = list(tape.cues())
    for kind in (Input, Heard):
        assert {entry.port for entry in entries if isinstance(entry, kind)} == {1, 2}


def test_a_pad_is_the_second_players(den):
    pad = VirtualPad()
    try:
        lay(start(den))
        pad.tap(A)
        den.wait()
        assert den.update.view.piles[0] == "3d"
    finally:
        pad.unplug()


def test_each_row_is_told_its_own_side_of_a_race(two):
    lay(two)
    two.key("8", "1")
    told = [local.verdict.text for _, local in sorted(two.screen.locals.items())]
    assert told == ["Beaten by 20 ms", "You were faster by 20 ms"]


@pytest.mark.parametrize("resume", ["p", "f", "."])
def test_a_pause_stops_both_and_either_resumes(two, resume):
    lay(two)
    two.key("p", "1", "8")
    assert (two.update.phase, two.update.view.piles[0]) == ("paused", "4s")
    two.wait(1)
    two.key(resume)
    two.until(lambda: two.update.phase == "playing")
    two.key("8")
    assert two.update.view.piles[0] == "3d"


@pytest.mark.parametrize("key", ["escape", "f1"])
def test_the_game_stops_behind_the_menu_and_the_help(two, key):
    two.key(key)
    assert two.app.pages[-2].update.phase == "paused"


def test_a_button_already_on_its_way_does_not_undo_the_pause(two):
    two.hasty = True
    two.key("p", ".")
    assert two.update.halt.reason == "asked"


def test_the_countdown_back_into_play_can_be_paused_again(two):
    two.key("p", "p", "p")
    assert two.update.halt.reason == "asked"


@pytest.mark.parametrize("port", [1, 2])
def test_a_dropped_link_comes_back_by_itself_and_its_unsent_card_goes_home(two, port):
    lay(two)
    cable = two.cables[port - 1]
    cable.write = lambda line: None
    two.events(chord("18"[port - 1]))
    card, home = [("5h", places.stack(0, 0)), ("3d", places.stack(1, 2))][port - 1]
    assert two.screen.flights.resting[card] != home
    cable.close()
    two.wait()
    assert two.screen.flights.resting[card] == home
    two.wait(4)
    two.key("18"[port - 1])
    assert two.update.view.piles[0] == card


def test_the_computer_can_take_over_from_a_second_player_whose_link_stays_silent(two):
    lay(two)
    two.cables[1].write = lambda line: None
    two.until(lambda: two.update.phase == "paused")
    assert "Let AI play on" not in two.labels
    two.wait(CLAIM_MS / 1000 + 0.3)
    two.press("Let AI play on")
    two.until(lambda: two.update.view.piles[0] == "3d")
    assert list(two.screen.locals) == [1]


def test_a_kept_game_gives_both_their_seats_back(two):
    lay(two)
    two.key("escape")
    two.press("Leave the table", "Keep the game", "Continue Speed", "Resume")
    two.until(lambda: two.update.phase == "playing")
    two.key("8")
    assert two.update.view.piles[0] == "3d"


def test_giving_up_frees_both_seats(two):
    two.key("escape")
    two.press("Leave the table", "Give it up", "Press again")
    assert two.labels[0] == "Play the computer"
    assert not two.world.room.tables
