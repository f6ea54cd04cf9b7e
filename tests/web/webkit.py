"""Real WebKitGTK, the nearest thing to Safari on Linux, on a virtual screen and over WebDriver."""

import json
import os
import signal
import socket
import subprocess
from contextlib import ExitStack, suppress
from http.client import HTTPConnection
from pathlib import Path

from tests.real import PATIENCE_S, wait_until

DRIVER = "WebKitWebDriver"
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_FIND = """const named = (each) => each.ariaLabel ?? (each.id || each.textContent.trim());
    const open = document.querySelectorAll("button:enabled:not([aria-disabled], .early), input");
    return [...open].find((each) => new RegExp(arguments[0]).test(named(each))) ?? null;"""
#: What WebDriver says of a control that the page has just replaced.
_GONE = ("stale element reference", "element not interactable", "no such element")


def mini_browser() -> Path | None:
    """The browser that comes with WebKitGTK. It is not on the PATH."""
    places = ("lib/*/webkit2gtk-4.*", "libexec/webkit2gtk-4.*", "lib/*/webkitgtk-6.*")
    found = (path for place in places for path in Path("/usr").glob(f"{place}/MiniBrowser"))
    return next(found, None)


class DriverError(Exception):
    pass


class WebKit(ExitStack):
    def __init__(self, home: Path) -> None:
        super().__init__()
        self._home = home

    def start(self) -> None:
        screen = self._run(["Xvfb", "-displayfd", "1", "-screen", "0", "800x900x24"], {})
        assert screen.stdout
        environment = {
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "HOME": str(self._home),
            "GDK_BACKEND": "x11",
            "NO_AT_BRIDGE": "1",
            # Otherwise GTK starts a message bus, which would outlive the test.
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self._port = spare.getsockname()[1]
        self._run([DRIVER, "--host=127.0.0.1", f"--port={self._port}"], environment)
        wait_until(self._listening, every_s=0.05)
        browser = {"binary": str(mini_browser()), "args": ["--automation"]}
        wanted = {"alwaysMatch": {"webkitgtk:browserOptions": browser}}
        self._session = self._post("/session", capabilities=wanted)["sessionId"]

    def call(self, command: str, **parameters: object):
        return self._post(f"/session/{self._session}/{command}", **parameters)

    def read(self, expression: str):
        return self.call("execute/sync", script=f"return {expression}", args=[])

    def press(self, pattern: str, keys: str = "") -> bool:
        """Clicks the control of that name, or types into it. False if there is none just now."""
        try:
            if found := self.call("execute/sync", script=_FIND, args=[pattern]):
                self.call(f"element/{found[_ELEMENT]}/{'value' if keys else 'click'}", text=keys)
        except DriverError as error:
            if error.args[0] not in _GONE:
                raise
            return False
        return bool(found)

    def _run(self, command: list[str], environment: dict[str, str]) -> subprocess.Popen[bytes]:
        """It gets a process group of its own, so that all it starts can be ended with it."""
        process = subprocess.Popen(
            command,
            env={"PATH": os.environ["PATH"], **environment},
            stdout=subprocess.PIPE,
            process_group=0,
        )
        self.enter_context(process)
        self.callback(os.killpg, process.pid, signal.SIGTERM)
        return process

    def _listening(self) -> bool:
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", self._port)):
            return True
        return False

    def _post(self, path: str, **parameters: object):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_S)
        try:
            connection.request("POST", path, json.dumps(parameters))
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        if response.status != 200:
            raise DriverError(value["error"], value["message"])
        return value
