"""The computers' voices in a real browser."""

from tests.real import wait_until

COUNT_CLIPS = """window.played = 0;
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (...when) {
        played++;
        return start.apply(this, when);
    };"""


def test_the_tv_speaks_for_the_table_once_its_sound_is_on_and_the_phone_keeps_quiet(party):
    party.at_ease = False
    tv = party.tv()
    (ada,) = party.table("heaps", ["Ada"], pace="instant")
    tv.at("waiting")
    for screen in (tv, ada):
        screen.page.evaluate(f"() => {{ {COUNT_CLIPS} }}")
        screen.page.mouse.click(1, 1)
    ada.send(type="chat", text="ready?")
    wait_until(lambda: ada.update.get("speaker"))
    ada.send(type="ready", fill=True)
    wait_until(lambda: ada.update["legal"])
    ada.send(type="act", seq=ada.update["seq"], action=ada.update["legal"][0])
    wait_until(lambda: tv.page.evaluate("played"))
    assert ada.page.evaluate("played") == 0
