import sys

import pygame
import pytest

from cardc.devices.config import default_path
from cardc.devices.layer import Layer
from cardc.gui import skins
from tests.clients.devices.hands import VirtualPad


class Desk:
    """A layer, with the event queue and the clock that the app would give it."""

    def __init__(self, toml=None):
        if toml is not None:
            default_path().parent.mkdir(parents=True, exist_ok=True)
            default_path().write_bytes(toml if isinstance(toml, bytes) else toml.encode())
        self.layer = Layer.load(skins.shortcuts)
        self.now_ms = 0

    def poll(self, *events, after_ms=40):
        queued = [e for e in pygame.event.get() if e.type != pygame.WINDOWFOCUSLOST]
        for event in (*queued, *events):
            self.layer.handle(event)
        self.now_ms += after_ms
        return self.layer.poll(self.now_ms)

    def held(self, *events, **how):
        return [reading.held for _, reading in self.poll(*events, **how)]


@pytest.fixture
def desk():
    pygame.display.init()
    pygame.event.clear()
    return Desk


@pytest.fixture
def plug(desk):
    pads = []

    def plug_in(**how):
        pads.append(VirtualPad(**how))
        return pads[-1]

    yield plug_in
    for pad in pads:
        pad.unplug()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a one-module package with entry points, as pip would leave it."""

    def package(module, source, points):
        (tmp_path / f"{module}.py").write_text(source)
        info = tmp_path / f"{module}-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Name: {module}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[cardc.devices]\n{points}\n")
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.delitem(sys.modules, module, raising=False)

    return package
