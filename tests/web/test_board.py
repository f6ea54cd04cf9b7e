"""The page's board in real Chromium, with a made-up game that uses every kind of zone."""

import re
from pathlib import Path

import msgspec
import pytest
from playwright.sync_api import expect

import cardweb
from cardd.web.design_css import design_css
from cardscene.tiles import player_tiles
from tests.browser import begin, play
from tests.made_up_game import FOLLOW_SUIT, STAGES, MadeUpScene, update_at
from tests.real import wait_until

#: From now on, the page hears this update in the place of each one that the room sends.
_REPLACE_UPDATES = """async (update) => {
    const { Seal } = (await import("/main.js")).modules["seal.js"];
    window.opened ??= Seal.prototype.open;
    Seal.prototype.open = function (sealed) {
        const bytes = opened.call(this, sealed);
        const { type } = JSON.parse(new TextDecoder().decode(bytes));
        const replaced = type === "update" || type === "patch";
        return replaced ? new TextEncoder().encode(JSON.stringify(update)) : bytes;
    };
}"""


@pytest.fixture
def show(party):
    """Puts a stage of the made-up game on a phone, or on a TV at the same table."""
    [phone] = party.table("heaps", ["Bo"])
    begin(phone, button="Start with AI")
    real, shown = phone.update, []

    def put(stage, screen=phone, seats=4):
        shown.append(stage)
        update = update_at(stage, 1 if screen is phone else None, seats)
        scene = MadeUpScene(update)
        drawn = {
            "title": f"Stage {len(shown)}",
            "picture": scene.drawing(),
            "own_picture": None,
            "offers": [*scene.offers.values()],
            "players": player_tiles(update),
        }
        fields = {name: getattr(update, name) for name in ("seat", "phase", "players", "legal")}
        message = real | fields | {"seq": 1000 + len(shown), "scene": real["scene"] | drawn}
        screen.page.evaluate(_REPLACE_UPDATES, msgspec.to_builtins(message))
        phone.send(type="chat", text="Next")
        screen.sees(drawn["title"])
        return screen

    return put


def moves(phone):
    return [each["action"] for each in phone.page.evaluate("sent") if "action" in each]


def press_until(phone, name, condition):
    """A button that has only just appeared ignores a press."""
    play([phone], [f"^{name}$"], condition)


def test_every_button_is_within_reach_upright_and_on_its_side(show):
    for stage in STAGES:
        phone = show(stage, seats={"bid": 8, "draw": 2}.get(stage, 4))
        phone.shot(f"board_{stage}")
        for size in ((640, 360), (360, 640)):
            phone.resize(*size)
            assert phone.out_of_reach() == [], (stage, size)


def test_thirteen_cards_suit_a_thumb_and_a_dimmed_one_says_why(show):
    phone = show("play")
    boxes = [each.bounding_box() for each in phone.page.locator(".own-seat .as-fan button").all()]
    assert len(boxes) == 13 and min(min(box["width"], box["height"]) for box in boxes) >= 44
    press_until(phone, "2 of clubs", phone.page.get_by_text(FOLLOW_SUIT).count)
    press_until(phone, "10 of diamonds", lambda: moves(phone))
    assert moves(phone) == [{"do": "play", "card": "Td"}]


def test_each_kind_of_offer_makes_its_move(show):
    phone = show("pass")
    for name in ("queen of spades", "ace of hearts", "2 of clubs"):
        assert phone.button("Pass three cards").is_disabled()
        press_until(phone, name, phone.button(f"{name}, marked").count)
    press_until(phone, "Pass three cards", lambda: moves(phone))
    press_until(show("bid"), "One more", phone.button("Bid 1").count)
    press_until(phone, "Bid 1", lambda: moves(phone)[1:])
    press_until(show("draw"), "Draw a card", lambda: moves(phone)[2:])
    press_until(show("draw"), "5 of hearts", phone.button("5 of hearts, marked").count)
    press_until(phone, "Knock", lambda: moves(phone)[3:])
    press_until(show("grid"), "B1", lambda: moves(phone)[4:])
    assert moves(phone) == [
        {"do": "pass", "cards": ["Qs", "Ah", "2c"]},
        {"do": "bid", "tricks": 1},
        {"do": "draw"},
        {"do": "knock", "card": "5h"},
        {"do": "cover", "row": 0, "column": 1},
    ]


def test_the_tv_shows_every_seat_and_the_trick_and_nothing_to_press(show, party):
    tv = party.tv()
    tv.at("playing")
    for stage in ("won", "bid", "play"):
        show(stage, tv).shot(f"tv_board_{stage}")
    assert tv.page.locator(".sitter").count() == 4
    assert tv.page.locator(".played").count() == 3
    assert tv.page.locator(".on-board button:enabled").count() == 0


def test_hearts_is_played_by_touch_with_its_last_trick_and_score_sheet(party):
    [phone] = party.table("hearts", ["Bo"], skill="easy", target=1)
    begin(phone, button="Start with AI")
    phone.tap("Give me a hint")
    expect(phone.page.locator(".own-seat .marked.hinted")).to_have_count(3)
    phone.shot("hearts_hint")
    phone.tap("Pass")
    expect(phone.page.locator(".own-seat .open").first).to_be_visible()
    phone.shot("hearts")
    hinted = phone.page.locator(".open.hinted")
    hint = phone.page.locator(".telling .advised", has_text="says")
    phone.tap("Give me a hint")
    expect(hinted).to_have_count(1)
    expect(hint).to_contain_text(hinted.get_attribute("aria-label").split(" of ")[1].split(",")[0])
    while phone.update["phase"] == "playing":
        seq = phone.update["seq"]
        refusal = phone.page.locator(".toasts", has_text="You must follow")
        phone.page.locator(".own-seat button:not(.open)").evaluate_all("all => all[0]?.click()")
        phone.page.locator(".own-seat .open").first.tap()
        wait_until(lambda seq=seq: (now := phone.update)["seq"] > seq and is_settled(now))
        expect(refusal).to_have_count(0, timeout=1000)
        expect(hint.or_(hinted)).to_have_count(0, timeout=1000)
        if len(moves(phone)) == 3:
            glance = phone.page.locator(".cloth .charts .card")
            for put_away in (phone.page.go_back, phone.page.locator(".telling").tap):
                phone.tap("Last trick")
                expect(glance).to_have_count(4)
                phone.shot("last_trick")
                put_away()
                expect(glance).to_have_count(0)
    phone.shot("hearts_over")
    phone.resize(360, 640)
    expect(phone.page.locator(".outcome .scores p").last).to_be_in_viewport(ratio=0.99)
    phone.tap("Score sheet")
    phone.titled("Score sheet")


def is_settled(update):
    return update["legal"] or update["phase"] == "over"


def test_every_custom_property_that_the_boards_styles_use_is_set_somewhere():
    """One that is not would leave, say, a suit's sign white on its white counter."""
    folder = Path(cardweb.__file__).parent / "data"
    sources = [each for each in folder.iterdir() if each.suffix in (".css", ".js")]
    everything = design_css() + "".join(each.read_text("utf-8") for each in sources)
    styles = (folder / f"{name}.css" for name in ("board", "round", "zones", "plates"))
    used = {name for each in styles for name in re.findall(r"var\((--[\w-]+)", each.read_text())}
    assert {name for name in used if not re.search(f'{name}[:"]', everything)} == set()


def test_a_double_tap_on_the_stock_draws_one_card(party):
    [phone] = party.table("crazy_eights", ["Bo"], skill="easy")
    begin(phone, button="Start with AI")
    stock = phone.page.locator(".as-pile button.open")
    expect(stock).to_be_enabled()
    held = len(phone.update["view"]["own"]["hand"])
    phone.page.evaluate("guard.momentMs = 3_600_000")
    stock.tap()
    expect(phone.page.locator(".own-seat button")).to_have_count(held + 1)
    stock.tap(force=True)
    assert moves(phone) == [{"do": "draw"}]
