"""The page: its weight, its start on a slow phone, a tap's way to the others, and 200 at once."""

import selectors
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

from tests.bench import load
from tests.browser import Party, begin, chromium
from tests.real import PATIENCE_S, Daemon, wait_until
from tests.socket_phone import SocketPhone

HOLDEM = {"variant": "holdem_nl", "starting_cash": 10_000, "turn_seconds": 0}
STARTS, TAPS, BROWSERS, SEATS, HANDS = 7, 100, 200, 10, 5

#: Notes when the first frame that holds a button of the player's has been drawn.
_PLAYABLE = """window.playable = new Promise((done) => new MutationObserver((_, observer) => {
    if (!document.querySelector("footer button:enabled")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(performance.now())));
}).observe(document, { childList: true, subtree: true }))"""
#: Notes when a finger last lifted, and when the page had changed for each update.
_STOPWATCH = """() => {
    const shown = {};
    window.showing = (seq) => (shown[seq] ??= Promise.withResolvers());
    addEventListener("pointerup", (up) => (window.lifted = performance.timeOrigin + up.timeStamp));
    new MutationObserver(() => {
        const { seq } = heard.findLast((each) => each.type === "update");
        showing(seq).resolve(performance.timeOrigin + performance.now());
    }).observe(document.body, { childList: true, subtree: true, characterData: true });
}"""


def start(party, phone):
    """With an empty cache and a slow CPU: the bytes, and the time to a live table."""
    with party.browser.new_context(storage_state=phone.page.context.storage_state()) as context:
        page, sizes = context.new_page(), []
        page.set_viewport_size(phone.page.viewport_size)
        page.add_init_script(_PLAYABLE)
        tools = context.new_cdp_session(page)
        tools.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
        tools.send("Network.enable")
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(party.link)
        ms = page.evaluate("window.playable")
        page.wait_for_load_state("networkidle")
        return sum(sizes), ms


def first_load(party):
    (phone,) = party.table("poker", ["Ada"], **HOLDEM, skill="fair")
    phone.tap("Start with AI")
    wait_until(lambda: phone.update["phase"] != "waiting")
    phone.page.goto(f"{party.link.partition('#')[0]}favicon.svg")
    sizes, times = zip(*(start(party, phone) for _ in range(STARTS)), strict=True)
    print(f"first load: {max(sizes) / 1000:.0f} KB with its headers  target 150")
    print(
        f"playable, CPU slowed four times: median {median(times):.0f} ms, "
        f"best {min(times):.0f} of {STARTS}  target 1,000"
    )
    return max(sizes) <= 150_000 and median(times) <= 1000


def taps(party):
    phones, times = party.table("poker", ["Ada", "Bo", "Cy"], **HOLDEM, seats=3), []
    begin(*phones)
    for phone in phones:
        phone.page.evaluate(_STOPWATCH)
    while len(times) < 2 * TAPS:
        for phone in phones:
            update = phone.update
            if not update["legal"]:
                phone.tap_any("^Next hand")
            elif phone.tap_any("^Check$", "^Call"):
                shown = f"showing({update['seq'] + 1}).promise"
                seen = [other.page.evaluate(shown) for other in phones if other is not phone]
                lifted = phone.page.evaluate("lifted")
                times += [each - lifted for each in seen]
    print(
        f"a tap changes the others' pages: median {median(times):.1f} ms, "
        f"p90 {quantiles(times, n=10)[-1]:.1f}, over {TAPS} taps  target 30"
    )
    return median(times) <= 30


def play_hands(phones):
    """Everybody calls or checks, until each table has finished its hands."""
    selector, moves, answered = selectors.DefaultSelector(), 0, {}
    for phone in phones:
        selector.register(phone.socket, selectors.EVENT_READ, phone)
        phone.send(type="ready")
    while selector.get_map():
        ready = selector.select(PATIENCE_S)
        assert ready, "the tables stand still"
        for key, _ in ready:
            phone = key.data
            assert phone.receive(), "the daemon hung up"
            update = next((each for each in reversed(phone.unread) if "view" in each), None)
            phone.unread.clear()
            if update and update["legal"]:
                moves += 1
                move = {"do": "call" if update["view"]["owed"] else "check"}
                phone.send(type="act", seq=update["seq"], action=move)
            elif update and update["phase"] == "between" and answered.get(phone) != update["round"]:
                answered[phone] = update["round"]
                if update["round"] < HANDS:
                    phone.send(type="ready")
                else:
                    selector.unregister(phone.socket)
    return moves


def crowd(folder):
    with Daemon(folder, "--web") as daemon, ExitStack() as stack:
        pid, phones = daemon.process.pid, []
        idle = load.peak_mb(pid)
        for first in range(0, BROWSERS, SEATS):
            names = (f"P{number}" for number in range(first, first + SEATS))
            host, *guests = (stack.enter_context(SocketPhone(daemon.address, n)) for n in names)
            settings = HOLDEM | load.POKER | {"seats": SEATS}
            table = host.ask("update", type="open", game="poker", settings=settings)["table"]
            for guest in guests:
                guest.ask("update", type="join", table=table)
            phones += [host, *guests]
        before = load.cpu_s(pid)
        moves = play_hands(phones)
        more, cpu_ms = load.peak_mb(pid) - idle, (load.cpu_s(pid) - before) * 1000 / moves
    print(f"{BROWSERS} browsers, {SEATS} a table: {more:.0f} MB over {idle:.0f} idle  target 60")
    print(f"  {moves:,} moves, each {cpu_ms:.1f} ms of the daemon's CPU with its {SEATS} scenes")
    return more <= 60


if __name__ == "__main__":
    load.prepare()
    with tempfile.TemporaryDirectory() as home:
        met = [crowd(Path(home, "crowd"))]
        with chromium() as browser:
            for measure in (first_load, taps):
                with Party(browser, Path(home, measure.__name__)) as party:
                    met.append(measure(party))
    sys.exit(0 if all(met) else "A target was missed.")
