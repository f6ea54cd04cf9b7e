"""Every screen at every size, and what the page does over time. The room runs in memory."""

import pytest

from tests.daemon.table.test_tab import make_owner
from tests.sim.habits import finish_round, mover, next_round
from tests.sim.world import World
from tests.web.screens.stage import Stage
from tests.web.screens.tour import TOURS, all_in, folding, gather, play_until

HOLDEM = {"variant": "holdem_nl", "seats": 2, "rebuys": True, "turn_seconds": 0}

#: Each of these is put on a sound screen, with the fault that must then be found.
PLANTED = {
    "<p style='width: 30px; overflow: hidden; white-space: nowrap'>Far too long</p>": "is clipped",
    "<p style='position: fixed; left: 340px; width: 9em'>Far too far</p>": "is off the screen",
    "<p>One</p><p style='margin-top: -1.1em'>Two</p>": "overlaps",
    "<p>Under</p><p style='margin-top: -1.2em; height: 2em; background: red; "
    "position: relative'> </p>": "is covered",
    "<p style='color: #556'>Faint</p>": "has a contrast of",
    "<p style='font-size: 6px'>Tiny</p>": "is only 6.0 px",
    "<button class='plain'>Go</button>": "px",
    "<button style='position: fixed; top: -90px'>Go</button>": "is out of reach",
}


@pytest.fixture(scope="module")
def built(browser):
    return Stage(browser)


@pytest.fixture
def stage(built):
    built.faults.clear()
    yield built
    assert built.faults == []


@pytest.fixture
def moving(stage):
    for screen in (stage.phone, stage.tv):
        screen.page.emulate_media(reduced_motion="no-preference")
    yield stage
    for screen in (stage.phone, stage.tv):
        screen.page.emulate_media(reduced_motion="reduce")


@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
def test_nothing_is_clipped_covered_too_small_or_too_faint(stage, tour):
    tour(stage)


def test_each_kind_of_fault_would_be_found_and_only_transforms_and_opacity_move(stage):
    page = stage.phone.page
    stage.phone.resize(360, 640)
    with World() as world:
        stage.phone.attach(world.client("Ada", scenes=True))
        stage.phone.catch_up()
    assert page.evaluate("animated()") == ["opacity", "transform"]
    for markup, fault in PLANTED.items():
        page.evaluate("(it) => { document.body.innerHTML = `<div>${it}</div>`; }", markup)
        assert fault in " ".join(page.evaluate("faults()")), markup


def test_no_hand_is_named_and_no_chance_moves_until_its_cards_have_turned(moving):
    tv = moving.tv
    with World(1) as world:
        host, _ = people = gather(moving, world, "poker", 2, **HOLDEM)
        next_round(people)
        tv.catch_up()
        play_until(people, lambda: host.view.get("chances"), all_in)
        tv.catch_up()
        assert tv.page.locator(".turning").count() == 4
        assert not tv.text(".contender small, .contender strong").strip()
        tv.wait(1_000)
        before_the_flop = tv.text(".contender .plate")
        assert "%" in before_the_flop
        world.until(lambda: host.view["board"])
        tv.catch_up()
        assert tv.page.locator(".board .turning").count() == 3
        assert tv.text(".contender .plate") == before_the_flop
        tv.wait(1_000)
        assert tv.text(".contender .plate") != before_the_flop
        finish_round(people)
        tv.catch_up()
        assert not tv.page.locator(".result, .won, .lit").count()
        tv.wait(1_000)
        assert tv.text(".band") == "Doubles up"
        tv.wait()
        assert "Out of chips" in tv.text(".moment")

        host.do("finish")
        world.until(lambda: host.phase == "over")
        tv.wait()
        make_owner(world, host.name)
        host.do("close_table", table=host.table)
        for hours_later, finales in ((7, 1), (9, 0)):
            tv.wait()
            tv.page.evaluate("(ms) => { Date.now = () => +new Date() + ms; }", hours_later * 3.6e6)
            world.client(f"Late {hours_later}")  # The lobby changes, so the TV is drawn again.
            world.run(1)
            tv.wait()
            assert tv.page.locator(".finale").count() == finales


def test_motion_can_be_switched_off_on_the_tv(moving):
    tv = moving.tv
    with World(1) as world:
        people = gather(moving, world, "poker", 2, **HOLDEM)
        tv.press("Options", "Motion", "Claret", "Done")
        next_round(people)
        play_until(people, lambda: people[0].view["board"])
        tv.catch_up()
        assert tv.page.locator(".board [role=img]").count() == 3
        assert tv.page.evaluate("document.getAnimations().length") == 0
        assert tv.page.locator("html").get_attribute("data-table") == "claret"


def test_the_tv_goes_to_an_all_in_at_another_table(stage):
    terms = {"format": "tournament", "variant": "holdem_nl", "entrants": 4, "seats": 2}
    with World(1) as world:
        people = gather(stage, world, "poker", 4, **terms)
        stage.tv.catch_up()
        next_round(people)
        world.until(lambda: sum(bool(each.legal) for each in people) == 2)
        stage.tv.wait(0)
        assert "Level 1" in stage.tv.text(".moment")
        stage.tv.wait()
        bold = mover(each for each in people if each.table != stage.tv.client.table)
        bold.act(bold.legal[-1])
        stage.tv.wait(1_000)
        assert bold.name in stage.tv.text(".seat.all-in")


def test_a_shown_card_is_marked_and_a_replay_keeps_its_place_through_a_turn(stage):
    phone = stage.phone
    with World(1) as world:
        terms = HOLDEM | {"seats": 3, "buy_in": 20, "currency": "EUR", "fill": False}
        host, _ = people = gather(stage, world, "poker", 2, **terms)
        host.ready(now=True)
        play_until(people, lambda: host.legal)
        finish_round(people, folding)
        phone.catch_up()
        phone.page.locator(".hand button").first.dispatch_event("click")
        phone.press("Show 1")
        assert phone.text(".hand .tag") == "Shown"
        assert phone.page.locator(".hand button").count() == 1

        phone.press("Menu", "Earlier hands", "Hand 1", "End")
        story = phone.text(".told")
        assert phone.text("dialog h2") == "Hand 1 · No-limit hold'em"
        next_round(people)
        play_until(people, lambda: host.legal)
        phone.press("Your turn", "Fold", "Back to what you were reading")
        assert phone.text(".told") == story

        # A deal between the two presses of a rebuy does not undo the first.
        people.append(world.client("Cy"))
        people[-1].join(host.table)
        finish_round(people, folding)
        host.do("correct", seat=host.seat, stack=0)
        phone.press("Close", "Rebuy for €20")
        hand = host.round
        world.until(lambda: host.round > hand)
        phone.press("Press again to pay €20")
        assert host.events("bought_in")


def test_a_refusal_is_told_inside_the_panel_and_a_tap_while_offline_is_answered(stage):
    phone = stage.phone
    with World(1) as world:
        host, _ = people = gather(stage, world, "poker", 2, **HOLDEM)
        next_round(people)
        play_until(people, lambda: host.legal)
        phone.press("Menu")
        host.post("join", table="nowhere", id=None)
        world.run()
        phone.catch_up()
        assert "nowhere" in phone.text("dialog .toasts")

        host.cut = True
        phone.press("Close", "Call")
        phone.wait(2_000)
        assert "has not answered" in phone.text(".toasts")
        phone.page.evaluate("stage.hangUp()")
        phone.page.locator("footer").click()
        phone.see("The room cannot be reached, so nothing is sent. Your game is kept.", ".nudged")


def test_large_text_makes_nothing_smaller(stage):
    sizes = """[...document.querySelectorAll(".prose, .prose :not(.card, .card *)")]
        .map((each) => parseFloat(getComputedStyle(each).fontSize))"""
    found = []
    with World(1) as world:
        host, _ = people = gather(stage, world, "poker", 2, **HOLDEM)
        next_round(people)
        for large in (False, True):
            stage.phone.attach(host, large_text=large)
            stage.phone.press("Menu")
            found.append(stage.phone.page.evaluate(sizes))
    growth = [large / usual for usual, large in zip(*found, strict=True)]
    assert min(growth) >= 1
    assert max(growth) > 1.1


def test_a_move_at_one_table_is_not_taken_for_a_double_tap_at_the_next(stage):
    with World(1) as world:
        host, guest = people = world.client("Ada", browser=True, scenes=True), world.client("Bo")
        stage.phone.attach(host)
        seqs = []
        for _ in range(2):
            stage.phone.catch_up()
            host.open("heaps", seats=2)
            guest.join(host.table)
            next_round(people)
            stage.phone.catch_up()
            seqs.append(host.seq)
            stage.phone.press("Mark 1 of", "Take")
            assert guest.legal
            for person in people:
                person.do("leave")
        assert seqs[0] == seqs[1]


def test_a_rematch_ends_on_its_own_result_and_not_on_the_one_before(stage):
    terms = {"format": "tournament", "variant": "holdem_nl", "entrants": 2, "seats": 2}
    with World(1) as world:
        host, guest = people = world.client("Ada"), world.client("Bo", browser=True, scenes=True)
        host.open("poker", **terms)
        guest.join(host.table)
        stage.phone.attach(guest)
        stage.phone.catch_up()
        for _ in range(2):
            world.until(lambda: guest.phase == "waiting")
            stage.phone.catch_up()
            assert "results" not in guest.update
            next_round(people)
            while host.phase != "over":
                world.until(lambda: host.phase in ("playing", "over"))
                finish_round(people, all_in)
            stage.phone.wait()
            assert stage.phone.page.locator(".closing").count()
            assert not stage.phone.page.locator("dialog[open]").count()
            world.run(10)  # A press that comes sooner is taken for one on Next hand.
            host.do("ready")
