"""What differs between desktops: input methods, and screens with several pixels to a point."""

import pygame

from cardc.gui import window
from cardc.gui.pages.entry import Entry


def test_text_input_is_off_outside_fields_and_what_is_being_composed_is_drawn(
    open_den, monkeypatch
):
    calls = []
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    den = open_den()
    assert calls == ["off"]
    den.app.push(entry := Entry(den.app, "Name", print))
    before = pygame.image.tobytes(den.draw(), "RGB")
    pygame.event.post(pygame.Event(pygame.TEXTEDITING, text="ni", start=2, length=0))
    den.wait()
    assert pygame.image.tobytes(den.draw(), "RGB") != before
    den.key("return")
    assert den.page is entry
    pygame.event.post(pygame.Event(pygame.TEXTINPUT, text="你"))
    den.wait()
    assert (entry.text, den.app.composing) == ("你", "")


def test_where_windows_are_measured_in_points_it_asks_for_every_pixel(open_den, monkeypatch):
    class Retina:
        def __init__(self, title, size, **options):
            self.size, self.options = size, options
            self.surface = pygame.Surface((2 * size[0], 2 * size[1]))
            self.flip = self.set_windowed = self.set_icon = lambda *_: None

        def get_surface(self):
            return self.surface

    monkeypatch.setattr(window, "SCALING_DRIVERS", ("dummy",))
    monkeypatch.setattr(pygame, "Window", Retina)
    app = open_den().app
    assert app.window._dense.options["allow_high_dpi"]
    assert app.layer.to_logical((320, 180)) == (640, 360)
