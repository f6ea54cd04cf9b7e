"""Speed, Poker Patience and Heaps by touch, in real Chromium."""

from cardproto.games.speed import fits
from tests.browser import begin, play
from tests.real import wait_until


def over(phone):
    return lambda: phone.update["phase"] == "over"


def touch_a_stack(phone):
    """One whose card fits, or else a gap that can be filled."""
    update = phone.update
    piles, own = update["view"]["piles"], update["view"]["seats"][update["seat"]]
    fitting = [n for n, top in enumerate(own["tops"]) if any(fits(top, on) for on in piles)]
    gaps = [n for n, size in enumerate(own["sizes"]) if not size and max(own["sizes"]) > 1]
    for stack in (fitting + gaps)[:1]:
        box = phone.page.locator(".mine button").nth(stack).bounding_box()
        phone.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)


def test_two_phones_race_to_the_end_of_speed_with_timed_moves(party):
    phones, tv = party.table("speed", ["Ada", "Bo"], best_of=1), party.tv()
    begin(*phones)
    wait_until(lambda: all(phones[0].update["view"]["piles"]))
    phones[0].shot("speed")
    tv.shot("tv_speed")
    wait_until(lambda: over(phones[0])() or any(map(touch_a_stack, phones)))
    phones[0].button("Rematch").wait_for()
    phones[0].shot("speed_over")
    sent = [each for phone in phones for each in phone.page.evaluate("sent") if "action" in each]
    assert len(sent) >= 15 and all(each["after_ms"] > 0 for each in sent)


def test_a_speed_move_shows_before_the_room_has_heard_of_it(party):
    phones = party.table("speed", ["Ada", "Bo"])
    begin(*phones)
    for phone in phones:
        phone.page.evaluate("void (socket.send = () => {})")
    pending = [phone.page.locator(".piles .pending") for phone in phones]
    wait_until(lambda: any(map(touch_a_stack, phones)) or any(each.count() for each in pending))
    assert [sum(seat["sizes"]) for seat in phones[0].update["view"]["seats"]] == [15, 15]


def test_poker_patience_is_placed_swapped_and_finished(party):
    phone = party.phone("Ada")
    phone.sees("Open a table")
    phone.send(type="open", game="patience", settings={"pace": "instant", "mode": "extended"})
    play(
        [phone], ["^Ready", "open"], lambda: phone.update and len(phone.update["view"]["seen"]) > 17
    )
    phone.shot("patience")
    play([phone], ["open"], lambda: phone.update["view"]["part"] == 2)
    before = phone.update["view"]["grid"][0]
    for cell in (0, 1):
        phone.page.locator(".square button").nth(cell).tap()
    wait_until(lambda: phone.update["view"]["grid"][0][:2] == before[1::-1])
    phone.shot("patience_swap")
    play([phone], ["^Finish this part"], over(phone))
    phone.tap("Menu", "High scores")
    phone.sees("1. Ada")


def test_two_phones_play_heaps_to_its_end(party):
    phones = party.table("heaps", ["Ada", "Bo"])
    begin(*phones)
    play(phones, ["^Mark 2 "], lambda: any(each.button("Take 2").count() for each in phones))
    for phone in phones:
        phone.shot(f"heaps_{phone.name}")
    play(phones, [r"^Take \d", "^Mark"], over(phones[0]))
    assert sum(phones[0].update["view"]["wins"]) == 1
    phones[1].button("Rematch").wait_for()
