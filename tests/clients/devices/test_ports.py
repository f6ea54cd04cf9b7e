import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardc.devices import kinds
from cardc.devices import plan as plans
from cardc.devices.plan import DEFAULT_PLAN, PortPlan
from cardc.devices.port import merged
from cardc.devices.reading import CONTROLS, Reading
from tests.clients.devices.hands import chord, key

LEVEL = st.integers(0, 100)
READING = st.builds(Reading, *[LEVEL] * 6, st.integers(1, 100))
RELEASED = """
from cardc.devices.device import Device
from cardc.devices.reading import Reading

class Scanner(Device):
    summary = "Moves the focus on at a steady beat"

    class Options(Device.Options, frozen=True, kw_only=True):
        every_ms: int = 1200

    def open(self):
        self.due_ms = 0

    def poll(self, now_ms):
        if now_ms >= self.due_ms:
            self.due_ms = now_ms + self.options.every_ms
            self.report(Reading(right=100))
            self.report(Reading())
"""
FAULTY = """
from cardc.devices.device import Device
from cardc.devices.reading import Reading

class Raises(Device):
    def poll(self, now_ms):
        if now_ms > 40:
            raise OSError("cable")
        self.report(Reading(left=100))

class Exaggerates(Device):
    def poll(self, now_ms):
        self.report(Reading(up=900))
"""


@given(st.lists(READING, min_size=1, max_size=3))
def test_merging_keeps_exactly_what_each_part_has_pressed(parts):
    whole = merged(parts)
    for control in CONTROLS:
        assert whole.digital(control) == any(part.digital(control) for part in parts)
        assert 0 <= whole.analog(control) <= 100


def test_ten_ports_drive_ten_players(desk):
    ways = ["up", "right", "down", "left", "up"] * 2
    one = desk("".join(f'[[port]]\ndevice = "straight"\ndirection = "{w}"\n' for w in ways))
    one.layer.use(None, players=10)
    assert [(port, r.direction) for port, r in one.poll()] == list(enumerate(ways, 1))


def test_an_autopilot_taps_what_the_pilot_names(desk):
    one = desk('[[port]]\ndevice = "autopilot"\ntap_ms = 100')
    assert one.held() == []
    one.layer.rig.pilot = lambda player, now_ms: "right"
    assert [one.held(after_ms=60) for _ in range(3)] == [[("right",), ()], [], [("right",), ()]]


def test_a_tape_passes_on_the_port_that_it_watches(desk):
    one = desk('[[port]]\ndevice = "tape"\nwatch = 2\n[[port]]\ndevice = "keyboard"')
    assert one.held(*chord("up")) == [("up",), ()]


@pytest.mark.parametrize(("switch", "name", "stops"), [
    (True, "return", True), (True, "f", True), (True, "left", True), (True, "f4", False),
    (False, "return", False),
])  # fmt: skip
def test_only_overplay_stops_a_macro(desk, switch, name, stops):
    one = desk()
    one.layer.use("poker")
    one.layer.tape.stop_on_overplay = switch
    one.layer.tape.play([(0, Reading(up=50)), (5, Reading()), (1000, Reading(down=50))])
    assert one.held() + one.held() == [("up",), ()]
    one.poll(*chord(name))
    assert (("down",) not in one.held(after_ms=1000)) == stops


def test_ports_stay_wired_when_one_is_added_or_removed():
    plan = plans.inserted(DEFAULT_PLAN, 1, PortPlan("tape"))
    plan = plans.changed(plan, 1, plan[0].setting(watch=2))
    plan = plans.inserted(plan, 2, PortPlan("straight"))
    assert [port.sources for port in plan] == [(3,), (), (4, 5), (), ()]
    assert plans.players(plan) == [1, 2]
    assert [port.sources for port in plans.removed(plan, 4)] == [(3,), (), (4,), ()]
    assert [port.sources for port in plans.removed(DEFAULT_PLAN, 1)] == [(2,), ()]


def test_the_plugin_in_the_first_releases_manual_works_and_keeps_its_name(desk, install):
    name = "scanner"
    install("cardc_scanner", RELEASED, f"{name} = cardc_scanner:Scanner")
    one = desk(f'[[port]]\ndevice = "{name}"\nevery_ms = 500')
    assert name in kinds.names()
    seen = [held for _ in range(25) for held in one.held()]
    assert (seen, one.layer.take_messages()) == ([("right",), ()] * 2, [])


@pytest.mark.parametrize(("target", "cause"), [
    ("faulty:Raises", "cable"), ("faulty:Exaggerates", "<= 100"), ("absent:Thing", "absent"),
    ("faulty:Reading", "not a Device"),
])  # fmt: skip
def test_a_faulty_plugin_is_named_once_and_play_goes_on(desk, install, target, cause):
    install("faulty", FAULTY, f"pedal = {target}")
    one = desk('[[port]]\ndevice = "pedal"\nmerge = [2]\n[[port]]\ndevice = "keyboard"')
    one.poll()
    one.poll()
    assert one.held(key("up")) == [("up",)]
    one.layer.use("poker")
    one.poll()
    (message,) = one.layer.take_messages()
    assert '"pedal"' in message
    assert cause in message
