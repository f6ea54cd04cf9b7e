from tests.clients.devices.hands import DPAD, START, A, B, key


def test_a_pad_works_out_of_the_box(desk, plug):
    one, pad = desk(), plug()
    one.poll()
    for button in (A, B, START, DPAD["left"]):
        pad.tap(button)
    assert list(filter(None, one.held())) == [("button1",), ("button2",), ("back",), ("left",)]


def test_an_unknown_stick_has_its_hat_and_first_buttons(desk, plug):
    pad = plug(plain=True)
    one = desk()
    pad.hat(1 | 2)
    pad.tap(0)
    assert ("up", "right", "button1") in one.held()


def test_the_stronger_way_is_the_direction_and_the_weaker_the_diagonal(desk, plug):
    pad = plug()
    one = desk()
    pad.lean(0.6, -0.9)
    _, reading = one.poll()[-1]
    assert (reading.right, reading.up) == (60, 90)
    assert (reading.direction, reading.diagonal) == ("up", "right")


def test_calibration_stretches_a_short_stick_and_centres_a_drifting_one(desk, plug):
    pad = plug()
    one = desk('[[port]]\ndevice = "joystick"\nx = [-20, 20, 60]\nthreshold = 80')
    seen = []
    for x in (0.6, 0.4, 0.2, -0.2):
        pad.lean(x, 0)
        _, reading = one.poll()[-1]
        seen.append((reading.right - reading.left, reading.direction))
    assert seen == [(100, "right"), (50, None), (0, None), (-100, "left")]


def test_a_stick_that_trembles_at_the_threshold_presses_once(desk, plug):
    pad = plug()
    one = desk()
    for x in (0.51, 0.48, 0.52, 0.47, 0.51):
        pad.lean(x, 0)
    assert set(one.held()) == {("right",)}


def test_a_pad_pulled_out_with_a_button_held_is_released_and_works_again(desk, plug):
    pad = plug()
    one = desk()
    pad.button(A)
    assert one.held() == [("button1",)]
    pad.unplug()
    assert one.held() == [()]
    again = plug()
    one.poll()
    again.tap(B)
    assert one.held() == [("button2",), ()]


def test_a_pad_keeps_its_player_when_the_other_is_pulled_out(desk, plug):
    first, second = plug(), plug()
    one = desk('[[port]]\ndevice = "joystick"\n[[port]]\ndevice = "joystick"\npad = 2')
    one.layer.use(None, players=2)
    first.unplug()
    second.button(A)
    assert [port for port, _ in one.poll()] == [2]


def test_with_a_pad_the_second_player_has_it(desk, plug):
    pad = plug()
    one = desk()
    one.layer.use("speed", players=2)
    pad.button(A)
    assert [(port, r.held) for port, r in one.poll(key("up"))] == [(2, ("button1",)), (1, ("up",))]


def test_a_button_held_into_another_screen_is_not_pressed_there(desk, plug):
    pad = plug()
    one = desk()
    pad.button(A)
    one.poll()
    one.layer.use("poker")
    pad.lean(0.2, 0)
    assert set(one.held()) == {()}
