"""A phone and a TV in real Chromium, each joined to a room that runs in memory."""

import json
from pathlib import Path
from urllib.parse import urlsplit

from cardd.web.site import files
from cardproto.notices import Invitation
from tests.real import wait_until

#: Two phones upright, one on its side, a laptop or small TV, and a TV.
SIZES = ((360, 640), (390, 844), (640, 360), (1280, 720), (1920, 1080))
ORIGIN = "http://room.test"
#: Of many updates that a page has missed, it is given only the last.
_MOST_UPDATES = 8
#: Every passing notice is gone after this, and the link is not yet thought to be silent.
_CALM_MS = 7_900

_PRESS = """(name) => {
    const root = document.querySelector("dialog[open]") ?? document;
    const open = [...root.querySelectorAll("button:enabled")];
    const nameOf = (each) => (each.ariaLabel ?? each.textContent).trim();
    const button = open.find((each) => nameOf(each).startsWith(name))
        ?? open.find((each) => nameOf(each).includes(name));
    if (!button) throw new Error(`There is no button "${name}" among ${open.map(nameOf)}`);
    button.click();
}"""


def _serve(route):
    file = files().get(urlsplit(route.request.url).path)
    if file:
        route.fulfill(body=file.whole, content_type=file.type)
    else:
        route.fulfill(status=204)


class Screen:
    def __init__(self, stage, path, sizes):
        self._stage, self._path, self.sizes = stage, path, list(sizes)
        context = stage.browser.new_context(reduced_motion="reduce")
        context.route("**/*", _serve)
        for script in ("wire.js", "faults.js"):
            context.add_init_script(path=Path(__file__).with_name(script))
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: stage.faults.append(error.stack))
        self.resize(*sizes[0])
        self.page.goto(f"{ORIGIN}/favicon.svg")
        self.client, self._to_keep, self._heard = None, None, 0

    def attach(self, client, **kept):
        """The page is loaded afresh as that client's, with these options, when it is next used."""
        self.client, self._to_keep = client, {"name": client.name, "cover": False, **kept}
        client.world.room.phones.invite = lambda peer, start: Invitation(f"{ORIGIN}/#{'x' * 16}")

    def _load(self):
        stored, self._to_keep = json.dumps(self._to_keep), None
        self.page.evaluate("(it) => { sessionStorage.clear(); localStorage.cardd = it; }", stored)
        self._heard = len(self.client.lines)
        self.page.goto(f"{ORIGIN}{self._path}")
        if not self._stage.painted:
            # Painting would cost more than all the rest together.
            self.page.evaluate("document.documentElement.style.opacity = 0")

    def catch_up(self):
        """Carries lines both ways, until neither side has more to say."""
        if self._to_keep:
            self._load()
        while True:
            lines = [line.decode() for line in self.client.lines[self._heard :]]
            self._heard = len(self.client.lines)
            missed = [line for line in lines if line.startswith('{"type":"update"')]
            lines = [line for line in lines if line not in missed[:-_MOST_UPDATES]]
            sent = self.page.evaluate("(lines) => stage.exchange(lines)", lines)
            for line in sent:
                if json.loads(line)["type"] == "hello":
                    self.client.reconnect()
                else:
                    self.client.link.write(line.encode())
            self.client.world.run()
            if not sent:
                return

    def wait(self, ms=_CALM_MS):
        """Every timer in the page of up to this length runs out."""
        self.catch_up()
        self.page.evaluate("(ms) => stage.pass(ms)", ms)
        self.catch_up()

    def wait_for(self, selector):
        """Time passes in the room and the page, until slow work has brought that to the screen."""

        def is_there():
            self.client.world.run(1)
            self.wait()
            return self.page.locator(selector).count()

        wait_until(is_there)

    def press(self, *names):
        """Each is part of a button's name."""
        self.catch_up()
        for name in names:
            self.page.evaluate(_PRESS, name)
            self.catch_up()

    def text(self, selector="body > :not(.unseen)"):
        return " ".join(self.page.locator(selector).all_text_contents())

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def see(self, name, showing):
        """Looks for faults at every size. `showing` selects something that the screen must have."""
        self.catch_up()
        name = f"{'tv' if self._path == '/tv' else 'phone'}-{name}"
        assert self.page.locator(showing).count(), f"{name} has no {showing}: {self.text()}"
        for width, height in self.sizes:
            self.resize(width, height)
            found = self.page.evaluate("faults()")
            self._stage.faults += [f"{name} at {width}×{height}: {each}" for each in found]
            if folder := self._stage.folder:
                self.page.screenshot(path=folder / f"{name}-{width}.png")
        # The next screen begins at the size at which this one ended.
        self.sizes.reverse()


class Stage:
    """With a `folder`, it leaves a picture there of each screen at each size."""

    def __init__(self, browser, folder=None, *, painted=False):
        self.painted = painted or folder is not None
        self.browser, self.folder, self.faults = browser, folder, []
        self.phone, self.tv = Screen(self, "/", SIZES), Screen(self, "/tv", SIZES[-2:])
