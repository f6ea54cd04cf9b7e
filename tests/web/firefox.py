"""Plays a hand by touch in real Firefox, over WebDriver BiDi, and reloads in the middle of it.

python -m tests.web.firefox [SCREENSHOT]
"""

import json
import shutil
import socket
import subprocess
import sys
from base64 import b64decode
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from wsproto import ConnectionType, WSConnection, events

from tests.real import PATIENCE_S, Daemon, wait_until

#: A proxy that is not there keeps Firefox off the network. Loopback never goes by a proxy.
_PREFERENCES = {"type": 1, "http": "127.0.0.1", "http_port": 1, "ssl": "127.0.0.1", "ssl_port": 1}
_FIND = """[...document.querySelectorAll("button:enabled:not([aria-disabled], .early), input")]
    .filter((each) => /%s/.test(each.ariaLabel ?? (each.id || each.textContent.trim())))
    .map((each) => (each.scrollIntoView({ block: "nearest" }), each.getBoundingClientRect()))
    .map((box) => [box.x + box.width / 2, box.y + box.height / 2].map(Math.round))[0] ?? null"""


class Firefox(ExitStack):
    def __init__(self, program: str, profile: Path) -> None:
        super().__init__()
        lines = (f'user_pref("network.proxy.{k}", {v!r});\n' for k, v in _PREFERENCES.items())
        (profile / "user.js").write_text("".join(lines))
        command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
        process = self.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True))
        self.callback(process.terminate)
        port = int(next(line for line in process.stderr if "BiDi listening" in line).split(":")[-1])
        self._socket = self.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE_S))
        self._wire, self.faults = WSConnection(ConnectionType.CLIENT), []
        self._socket.sendall(self._wire.send(events.Request(f"127.0.0.1:{port}", "/session")))
        self._wire.receive_data(self._socket.recv(2**16))
        self.version = self.call("session.new", capabilities={})["capabilities"]["browserVersion"]
        self.call("session.subscribe", events=["log.entryAdded"])
        self.context = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method: str, **params: object) -> dict:
        request = json.dumps({"id": 1, "method": method, "params": params})
        self._socket.sendall(self._wire.send(events.TextMessage(request)))
        text = ""
        while True:
            for event in self._wire.events():
                text += getattr(event, "data", "")
                if getattr(event, "message_finished", False):
                    message, text = json.loads(text), ""
                    if "id" in message:
                        assert message["type"] == "success", message
                        return message["result"]
                    if message["params"]["level"] == "error":
                        self.faults.append(message["params"]["text"])
            self._wire.receive_data(self._socket.recv(2**16))

    def page(self, method: str, **params: object) -> dict:
        return self.call(f"browsingContext.{method}", context=self.context, **params)

    def read(self, expression: str) -> object:
        asked = {"expression": f"JSON.stringify({expression})", "awaitPromise": False}
        answer = self.call("script.evaluate", target={"context": self.context}, **asked)
        return json.loads(answer["result"]["value"])

    def act(self, source: dict, *actions: dict) -> None:
        sources = [{"id": source["type"], **source, "actions": actions}]
        self.call("input.performActions", context=self.context, actions=sources)

    def tap(self, pattern: str) -> bool:
        if point := self.read(_FIND % pattern):
            finger = {"type": "pointer", "parameters": {"pointerType": "touch"}}
            press = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
            self.act(finger, {"type": "pointerMove", "x": point[0], "y": point[1]}, *press)
        return bool(point)


def play_a_hand(firefox: Firefox, link: str, screenshot: str | None) -> str:
    def cards() -> list[str]:
        faces = "[...document.querySelectorAll('.hand [role=img]')]"
        return firefox.read(f"{faces}.map((each) => each.ariaLabel)")

    def phase() -> str:
        return firefox.read("document.querySelector('main')?.dataset.phase ?? null")

    firefox.page("setViewport", viewport={"width": 390, "height": 664})
    firefox.page("navigate", url=link, wait="complete")
    wait_until(lambda: firefox.tap("^field-name$"))
    keys = ({"type": kind, "value": key} for key in "Ada" for kind in ("keyDown", "keyUp"))
    firefox.act({"type": "key"}, *keys)
    for button in ("^Join", "^Cash game ", "^Start with AI"):
        wait_until(lambda button=button: firefox.tap(button))
    dealt = wait_until(cards)
    firefox.page("reload", wait="complete")
    assert wait_until(cards) == dealt
    while phase() != "between":
        wait_until(lambda: phase() == "between" or firefox.tap("^(Check$|Call)"), every_s=0.2)
    if screenshot:
        Path(screenshot).write_bytes(b64decode(firefox.page("captureScreenshot")["data"]))
    assert not firefox.faults, firefox.faults
    return firefox.read("document.querySelector('.pot').textContent")


def main(screenshot: str | None = None) -> None:
    program = shutil.which("firefox-esr") or shutil.which("firefox") or sys.exit("No Firefox.")
    with (
        TemporaryDirectory() as home,
        Daemon(Path(home, "state"), "--web") as daemon,
        Firefox(program, Path(home)) as firefox,
    ):
        link = daemon.process.stdout.readline().split()[-1]
        print(f"Firefox {firefox.version}: {play_a_hand(firefox, link, screenshot)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
