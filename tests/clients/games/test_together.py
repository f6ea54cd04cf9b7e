"""Several people at one window, each on a port of their own."""

import pytest

from cardc.devices import plan as plans
from cardc.devices.plan import DEFAULT_PLAN, PortPlan
from cardc.devices.spare_ports import CLUSTERS, HALVES, shared_out
from cardc.gui import skins
from cardc.gui.replay import verified
from cardc.tape.format import Sent
from cardc.tape.reader import Tape
from cardproto.games.patience import Finish, Swap
from cardscene.patience.names import cell_name
from tests.clients.devices.hands import BUTTONS, VirtualPad


def movers(den):
    """The ports that the tape holds acts of, once it has verified."""
    with Tape.of(den.page.deck.recorder.hand(), "It") as tape:
        assert "the screens sent the same" in verified(tape)
        return {cue.port for cue in tape.cues() if isinstance(cue, Sent)}


def make(den, port, move, keys):
    seq = den.screen.scenes[port].update.seq
    while den.screen.scenes[port].update.seq == seq:
        den.key(keys[den.screen.steer_other(move, port)][0])


def test_two_play_heaps_to_its_end_and_neither_can_move_for_the_other(open_den):
    den = open_den(pairs=("pace=instant",))
    den.press("Play the computer", "Heaps for two", "Ready")
    assert [player.name for player in den.update.players] == ["Ada", "Player 2"]
    while den.update.phase == "playing":
        port, heaps = den.screen.mover, den.update.view.heaps
        den.key(HALVES[2 - port]["button1"][0])
        assert den.update.view.heaps == heaps
        make(den, port, den.update.legal[-1], HALVES[port - 1])
        den.draw()
    assert movers(den) == {1, 2}
    den.press("Rematch")
    assert (den.update.phase, den.update.round) == ("playing", 2)


def test_six_play_patience_on_one_keyboard_and_a_mouse(den):
    den.press("Play the computer", "Poker Patience for 2 to 6", "6 players")
    den.key("space")
    den.until(lambda: den.update.phase == "playing")
    hands = dict(zip((1, 2, 3, 4, 6), CLUSTERS, strict=True))
    for number in range(25):
        for port, scene in sorted(den.screen.scenes.items()):
            move = scene.update.legal[port % len(scene.update.legal)]
            if port in hands:
                make(den, port, move, hands[port])
            else:
                cell = cell_name((move.row, move.column))
                den.click(den.screen.desks[port].picker.spot(cell).box.centre)
        if number == 12:
            den.draw()
    views = [scene.update.view for scene in den.screen.scenes.values()]
    assert (den.update.phase, len({view.grid for view in views})) == ("over", 6)
    assert movers(den) == {1, 2, 3, 4, 5, 6}
    den.draw()


def test_nobody_gets_ahead_of_the_card_and_each_swaps_for_themselves(open_den):
    den = open_den(pairs=("mode=extended",))
    den.solo("patience", players=2)
    den.press("Ready")
    den.key("f", "d", "f")
    assert [each.placed for each in den.update.view.seats] == [1, 0]
    den.key(".", "f")
    assert [each.placed for each in den.update.view.seats] == [2, 1]
    while den.screen.scenes[2].update.view.card:
        for port in (2, 1):
            if (update := den.screen.scenes[port].update).view.card:
                make(den, port, update.legal[0], HALVES[port - 1])
    make(den, 2, Swap((0, 0), (4, 4)), HALVES[1])
    for port in (1, 2, 1, 2):
        den.draw()
        make(den, port, Finish(), HALVES[port - 1])
    assert [scene.update.view.swaps for scene in den.screen.scenes.values()] == [0, 1]
    assert (den.update.phase, movers(den)) == ("over", {1, 2})


def test_gamepads_go_to_the_others_and_continue_seats_everybody_again(den):
    pads = [VirtualPad(), VirtualPad()]
    try:
        den.wait()
        den.press("Play the computer", "Poker Patience for 2 to 6", "3 players", "Ready")
        pads[1].tap(BUTTONS["button1"])
        den.wait()
        den.key("escape")
        den.press("Leave the table", "Keep the game", "Continue Poker Patience")
        den.until(lambda: den.seated and len(den.screen.scenes) == 3 and den.screen.playing)
        den.key("return")
        assert [each.placed for each in den.update.view.seats] == [1, 0, 1]
    finally:
        for pad in pads:
            pad.unplug()


@pytest.mark.parametrize("count", range(2, 7))
@pytest.mark.parametrize("pads", [[], [1], [1, 2, 3]])
@pytest.mark.parametrize("own", [
    (), (PortPlan("joystick", {"pad": 2}), PortPlan("voice")),
    (PortPlan("keyboard", {"default_keys": False, "keys": {"up": ("i",), "button1": ("z",)}}),),
])  # fmt: skip
def test_everybody_gets_a_port_and_nothing_serves_two(count, pads, own):
    plan = shared_out((*DEFAULT_PLAN, *own), count, skins.shortcuts("patience"), pads)
    assert (len(plans.players(plan)), plan[3 : 3 + len(own)]) == (count, own)
    used = []
    for port in plan:
        bound = port.options.get("keys", {})
        used += [key for name, keys in bound.items() for key in keys if name != "erase"]
        used += [port.options.get("pad", 1)] * (port.device == "joystick")
        used += ["mouse"] * (port.device == "mouse")
    assert len(used) == len(set(used))
