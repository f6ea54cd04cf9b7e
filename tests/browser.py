"""Real Chromium, as phones and a TV at a real daemon on loopback."""

import json
import os
import re
import shutil
import time
from contextlib import ExitStack, contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.real import PATIENCE_S, Daemon, wait_until

#: The same engine with no windows of its own, which cost more than our page does.
CHROMIUM = "chromium-headless-shell"
QUIET = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
#: A browser trusts loopback as if it were HTTPS. Under this name it does not, as on a real network.
INSECURE_HOST = "room.test"
_NAMES = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP *.local 127.0.0.1"
#: A proxy in a test can only make its own.
_OWN_CERTIFICATES = "--ignore-certificate-errors"
PHONE = (360, 640)
SIZES = (PHONE, (390, 844), (640, 360), (820, 1180), (1920, 1080))
#: A page's sound, and the video that keeps its screen on, use the processor even in silence.
_AT_EASE = """{
    const request = async () => ({ release() {} });
    Object.defineProperty(navigator, "wakeLock", { value: { request } });
    window.AudioContext = class {
        state = "suspended";
        async resume() {}
    };
}"""
expect.set_options(timeout=PATIENCE_S * 1000)


@contextmanager
def chromium():
    with sync_playwright() as driver:
        browser = driver.chromium.launch(
            executable_path=shutil.which(CHROMIUM), args=[*QUIET, _NAMES, _OWN_CERTIFICATES]
        )
        yield browser
        browser.close()


class Party(ExitStack):
    #: Whether pages that have no script of a test's own make no sound and play no video.
    at_ease = False

    def __init__(self, browser, folder, *options):
        super().__init__()
        self.folder, self._options, self.phones = folder, ("--web", *options), []
        self._start(0)
        self._first_daemon = self.daemon
        self.browser = browser

    def _start(self, port):
        self.daemon = self.enter_context(Daemon(self.folder, *self._options, port=port))
        self.link = self.daemon.process.stdout.readline().removeprefix("phones at ").strip()

    def restart(self, *, new_address=False):
        """To a browser, another port is another site, with storage of its own."""
        self.daemon.kill()
        self._start(0 if new_address else self.daemon.port)

    def phone(self, name=None, size=PHONE, link=None, scale=1, script=None):
        """One that has scanned the code and, if it has a name, given that.

        A `script` runs before the page's own.
        """
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = self.browser.new_context(
            viewport=viewport, has_touch=True, device_scale_factor=scale, reduced_motion="reduce"
        )
        self.callback(context.close)
        if script or self.at_ease:
            context.add_init_script(script or _AT_EASE)
        context.set_default_timeout(PATIENCE_S * 1000)
        self.phones.append(phone := Phone(context.new_page(), name))
        phone.page.goto(link or self.link)
        if name:
            phone.page.get_by_label("Your name", exact=True).fill(name)
            phone.tap("Join")
        return phone

    def tv(self):
        """It is all drawn to scale, and a small one is cheaper."""
        return self.phone(size=(640, 360), link=self.link.replace("/#", "/tv#"))

    def table(self, game, names, **settings):
        """The first of them opens it."""
        host = self.phone(names[0])
        host.open(game, **settings)
        guests = [self.phone(name) for name in names[1:]]
        for phone in guests:
            phone.at("waiting")
        return host, *guests

    @property
    def faults(self):
        logged = [line for line in self.daemon.log().splitlines() if "Traceback" in line]
        shown = [fault for phone in self.phones for fault in phone.faults]
        if self._first_daemon.process.poll() is not None:
            # It was killed, perhaps while a page was still fetching a font or a picture.
            shown = [fault for fault in shown if "net::ERR_" not in fault]
        return logged + shown


class Regulars(Party):
    """A room and phones that last from test to test, for tests that only need a new table."""

    at_ease = True

    def _phone_of(self, name):
        return next((each for each in self.phones if each.name == name), None)

    def table(self, game, names, **settings):
        host = self._phone_of(names[0]) or self.phone(names[0])
        host.open(game, **settings)
        return host, *(self.bring(name, host) for name in names[1:])

    def bring(self, name, host):
        """To the host's table, to watch if it is full. The link leads a newcomer there itself."""
        update = host.update
        if phone := self._phone_of(name):
            phone.send(type="join", table=update["table"], watch=all(update["players"]))
        else:
            phone = self.phone(name)
        phone.at(update["phase"])
        return phone

    def clear_the_tables(self):
        """Everybody is back in the lobby, on a new connection, with a page that works as made."""
        players = [phone for phone in self.phones if phone.update]
        for phone in players:
            if phone.page.locator("main[data-phase]").count():
                phone.send(type="leave")
            phone.sees("Open a table")
        for phone in players:
            if phone.tampered_with:
                phone.page.reload()
                phone.tampered_with = False
            else:
                phone.page.evaluate(_START_AFRESH)
        for phone in players:
            wait_until(lambda phone=phone: phone.heard("lobby"))


#: Notes what the page sends before it is sealed, and what it hears once that is opened. A test
#: presses faster than anybody could, so the guard against hasty presses is given no time.
_SPY = """{
    const send = WebSocket.prototype.send;
    window.sent = [];
    window.heard = [];
    const patched = (old, patch) =>
        Object(old) !== old || patch?.constructor !== Object ? patch
        : "=" in patch ? patch["="]
        : Object.entries(patch).reduce(
            (all, [key, part]) => Object.assign(all, { [key]: patched(old[key], part) }),
            Array.isArray(old) ? [...old] : { ...old },
        );
    const whole = (message) =>
        message.type !== "patch" ? message
        : { ...patched(heard.findLast(({ type }) => type === "update"), message), type: "update" };
    WebSocket.prototype.send = function (data) {
        window.socket = this;
        send.call(this, data);
    };
    const read = (bytes) => JSON.parse(new TextDecoder().decode(bytes));
    const watch = ({ Link, Seal, guard }) => {
        window.guard = Object.assign(guard, { momentMs: 0 });
        const { seal, open } = Seal.prototype;
        const tell = Link.prototype.send;
        Link.prototype.send = function (message) {
            window.link = this;
            tell.call(this, message);
        };
        Seal.prototype.seal = function (message) {
            sent.push(read(message));
            return seal.call(this, message);
        };
        Seal.prototype.open = function (sealed) {
            const message = open.call(this, sealed);
            if (message) heard.push(whole(read(message)));
            return message;
        };
    };
    // The room's own port answers HTTPS with a signpost. Only a proxy serves the page that way.
    const isPage = location.protocol === "http:" || location.hostname === "proxy.test";
    if (isPage && ["/", "/tv"].includes(location.pathname)) {
        const exports = ({ modules }) => Object.assign({}, ...Object.values(modules));
        import("/main.js").then(exports).then(watch);
    }
}"""
_START_AFRESH = "guard.momentMs = sent.length = heard.length = 0, socket.close()"
_FIRST_OPEN = """(patterns) => {
    const open = [...document.querySelectorAll("main button:enabled:not([aria-disabled], .early)")];
    const named = (pattern) => (each) =>
        new RegExp(pattern).test(each.ariaLabel ?? each.textContent.trim());
    const found = patterns.map((pattern) => open.find(named(pattern))).find(Boolean);
    const box = found?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2, found.textContent.trim()];
}"""

_OUT_OF_REACH = """() => {
    const controls = (document.querySelector("dialog, .moment") ?? document.body)
        .querySelectorAll("button:enabled, input:enabled, select:enabled");
    const scrolls = (each) => each && (/auto|scroll/.test(getComputedStyle(each).overflowY)
        || scrolls(each.parentElement));
    return [...controls].filter((each) => {
        if (!each.getClientRects().length) return false;
        if (scrolls(each)) each.scrollIntoView({ block: "center" });
        const { x, y, width, height } = each.getBoundingClientRect();
        return !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }).map((each) => each.ariaLabel ?? (each.textContent || each.id));
}"""
_WITH_SCROLL_KEPT = """() => {
    const places = [...document.querySelectorAll("*")].map((each) => [each, each.scrollTop]);
    const found = (%s)();
    for (const [each, top] of places) each.scrollTop = top;
    return found;
}"""


class Phone:
    def __init__(self, page, name):
        self.page, self.name, self.faults = page, name, []
        self.tampered_with = False
        page.add_init_script(_SPY)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._logged)

    def _logged(self, message):
        if message.type == "error" and "WebSocket connection" not in message.text:
            self.faults.append(message.text)

    def button(self, name):
        """A name that starts with ^ is a pattern."""
        name = re.compile(name) if name.startswith("^") else name
        return self.page.get_by_role("button", name=name, exact=True).last

    def tap(self, *names):
        for name in names:
            self.button(name).tap()

    def tap_any(self, *patterns):
        """Touches the first of those that is on offer just now, and gives its label."""
        if found := self.page.evaluate(_FIRST_OPEN, patterns):
            self.page.touchscreen.tap(*found[:2])
        return found and found[2]

    def titled(self, title):
        """Waits for the panel to show the sheet of that title."""
        expect(self.page.get_by_role("dialog")).to_have_attribute("aria-label", title)

    def sees(self, text):
        shown = self.page.locator("body > :not(.unseen)").get_by_text(text)
        expect(shown.first).to_be_visible()

    def at(self, phase):
        expect(self.page.locator("main")).to_have_attribute("data-phase", phase)

    def open(self, game, **settings):
        """Settings go by the wire, as if the lobby had offered them."""
        self.sees("Open a table")
        self.send(type="open", game=game, settings={"pace": "instant", "fill": False, **settings})
        self.at("waiting")

    def tamper(self, script):
        """Changes how the page works, in a way that only a reload undoes."""
        self.tampered_with = True
        self.page.evaluate(script)

    def send(self, **message):
        self.page.evaluate("(message) => link.send(message)", message)

    def sent(self, kind):
        return self._read(f"sent.filter((each) => each.type === {kind!r})")

    def heard(self, kind):
        return self._read(f"heard.filter((each) => each.type === {kind!r})")

    @property
    def update(self):
        return self._read("heard.findLast((each) => each.type === 'update') ?? null")

    def _read(self, expression):
        """As one string, which costs a tenth of what Playwright's own way with objects does."""
        return json.loads(self.page.evaluate(f"JSON.stringify({expression})"))

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")

    def out_of_reach(self):
        """The enabled controls that are off the screen, or are covered at their own centre."""
        return self.page.evaluate(_WITH_SCROLL_KEPT % _OUT_OF_REACH)

    def shot(self, name):
        """Marks a screen, all of whose controls must be within reach.

        Where SHOTS names a folder, the screen is left there too, at every size.
        """
        assert not (covered := self.out_of_reach()), (name, covered)
        if folder := os.environ.get("SHOTS"):
            was = self.page.viewport_size
            for width, height in SIZES[-1:] if "/tv" in self.page.url else SIZES:
                self.resize(width, height)
                self.page.screenshot(path=f"{folder}/{name}-{width}.png")
            self.resize(**was)


def acting(phones):
    return wait_until(lambda: next((each for each in phones if each.update["legal"]), None))


def begin(host, *guests, button="Ready"):
    for phone in guests:
        phone.tap("Ready")
        phone.button("Waiting…").wait_for()
    host.tap(button)
    wait_until(lambda: all(each.update["phase"] != "waiting" for each in (host, *guests)))


def play(phones, patterns, until):
    """Each touches whichever of those buttons it is offered, until the condition holds."""

    def heard():
        return [phone.page.evaluate("heard.findLast((each) => each.seq)?.seq") for phone in phones]

    def go_round():
        for phone in phones:
            if until():
                return True
            phone.tap_any(*patterns)
        return False

    # A busy machine may need any time for a whole game, so only a standstill is a failure.
    before, deadline = None, time.monotonic() + PATIENCE_S
    while not go_round():
        time.sleep(0.06)
        if time.monotonic() > deadline:
            now = heard()
            assert now != before, "the game stands still"
            before, deadline = now, time.monotonic() + PATIENCE_S
