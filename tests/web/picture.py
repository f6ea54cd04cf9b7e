"""The README's picture, from a real seeded hand: python -m tests.web.picture docs/phones.png"""

import sys
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser import Party, Phone, begin, chromium, play

TABLE = {"variant": "holdem_nl", "small_blind": 5, "big_blind": 10, "seats": 8, "seed": 12}
NAMES = ("Ada", "Bo", "Cy", "Di", "Ed")
FRAME = """<body style="margin: 0; height: 560px; display: flex; gap: 22px; align-items: center;
    justify-content: center; background: #10151a">
<style>img { border: 7px solid #000; outline: 1px solid #46505a }</style>
<img src="%s" width="832" style="border-radius: 10px">
<img src="%s" height="468" style="border-radius: 26px">
<img src="%s" height="468" style="border-radius: 26px">"""


def photograph(phone: Phone, width: int, height: int) -> str:
    phone.resize(width, height)
    phone.page.locator(".toasts p").last.wait_for(state="detached")
    return f"data:image/png;base64,{b64encode(phone.page.screenshot()).decode()}"


def main(target: str) -> None:
    with (
        TemporaryDirectory() as folder,
        chromium() as browser,
        Party(browser, Path(folder), "--practice") as party,
    ):
        phones, tv = party.table("poker", NAMES, **TABLE, turn_seconds=0), party.tv()
        begin(*phones, button="Start now")
        play(phones, ["^Check$", "^Call"], lambda: len(phones[0].update["view"]["board"]) == 4)
        play(phones, ["^Bet…"], lambda: any(each.button("Pot").count() for each in phones))
        bettor = next(each for each in phones if each.update["legal"])
        bettor.tap("Pot", r"^Bet \$")
        caller = phones[(phones.index(bettor) + 1) % len(phones)]
        caller.tap("Press to look")
        tv.tap("Sound on")
        views = photograph(tv, 1664, 936), *(photograph(p, 360, 700) for p in (caller, bettor))
        frame = browser.new_page(viewport={"width": 1440, "height": 560})
        frame.set_content(FRAME % views)
        frame.screenshot(path=target)


if __name__ == "__main__":
    main(*sys.argv[1:])
