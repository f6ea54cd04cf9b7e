"""A real X display, with real clients on it, worked by xdotool."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.real import wait_until


class Desk:
    def __init__(self, size="1280x720"):
        reading, writing = os.pipe()
        command = ["Xvfb", "-displayfd", str(writing), "-screen", "0", f"{size}x24"]
        self._server = subprocess.Popen(
            [*command, "-nolisten", "tcp", "-noreset"],
            pass_fds=[writing],
            stderr=subprocess.DEVNULL,
        )
        os.close(writing)
        with open(reading) as pipe:
            self.display = f":{pipe.readline().strip()}"
        self.windows = []
        self.folder = tempfile.TemporaryDirectory()

    @property
    def env(self):
        real = {"DISPLAY": self.display, "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy"}
        return {**os.environ, **real, "CARDD_DISCOVERY": "off"}

    def cardc(self, *arguments, reporting=False):
        """With `reporting`, the window tells what it shows, which `Window.press` needs."""
        window = Window(self, arguments, reporting)
        self.windows.append(window)
        window.find()
        return window

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=60)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in [*(window.process for window in self.windows), self._server]:
            process.terminate()
            process.wait(60)
        self.folder.cleanup()


class Window:
    def __init__(self, desk, arguments, reporting):
        self.desk = desk
        self._report = Path(desk.folder.name, f"{len(desk.windows)}.json")
        reporter = ("-P", Path(__file__).with_name("desk_window.py"), self._report)
        program = reporter if reporting else ("-m", "cardc")
        command = [sys.executable, *map(str, (*program, *arguments))]
        self.process = subprocess.Popen(command, env=desk.env)

    def find(self):
        found = self.desk.xdotool("search", "--sync", "--onlyvisible", "--pid", self.process.pid)
        self.id = found.split()[0]
        geometry = self.desk.xdotool("getwindowgeometry", "--shell", self.id)
        self.scale = int(dict(line.split("=") for line in geometry.split())["WIDTH"]) / 1280

    def controls(self):
        """By id, the middle of each control that could be pressed in the latest frame."""
        return json.loads(self._report.read_text()) if self._report.exists() else {}

    def press(self, id):
        """Waits until the window shows that control, and clicks it once."""
        self.click(*wait_until(lambda: self.controls().get(id)))

    def click(self, x, y):
        """At a point in logical units."""
        place = (round(x * self.scale), round(y * self.scale))
        self._front("mousemove", "--window", self.id, *place, "click", 1)

    def key(self, *keys):
        self._front("key", "--delay", 30, *keys)

    def type(self, text):
        self._front("type", "--delay", 30, text)

    def shot(self, path):
        self._front()
        subprocess.run(["import", "-window", self.id, str(path)], env=self.desk.env, check=True)

    def _front(self, *then):
        self.desk.xdotool("windowraise", self.id, "windowfocus", "--sync", self.id, *then)
