"""Runs `cardc` as it is, but after each frame writes down which controls can be pressed, and where.

A test reads that file as a person would look at the window, and presses only what is there.
"""

import json
import sys
from pathlib import Path

from cardc.cli import main
from cardc.gui.app import App


def report_frames_to(path: Path) -> None:
    draw = App.draw

    def draw_and_report(app: App) -> None:
        draw(app)
        controls = []
        if app.pages:
            screen = app.pages[-1].live_skin or app.pages[-1]
            controls = [each for each in screen.live() if screen.guard.open_ms(each) <= app.now_ms]
            if app.now_ms < screen.guard.all_open_ms:  # Another frame tells of those that are held.
                app._frame_due_ms = min(app._frame_due_ms, screen.guard.all_open_ms)
        fresh = path.with_suffix(".new")
        fresh.write_text(json.dumps({control.id: control.box.centre for control in controls}))
        fresh.replace(path)

    App.draw = draw_and_report


if __name__ == "__main__":
    report_frames_to(Path(sys.argv.pop(1)))
    sys.exit(main())
