"""Opens the window, on whichever page the command line asked for."""

import gc
from pathlib import Path

from cardc.gui.app import App
from cardc.gui.pages.dialog import Dialog
from cardc.gui.pages.hand_files import open_dropped
from cardc.gui.pages.help import HelpPage
from cardc.gui.pages.menu import MenuPage
from cardc.gui.pages.room import RoomPage
from cardc.launch import Launch
from cardc.link.loop import Loop
from cardc.link.profile import Profile
from cardc.link.venue import Venue
from cardc.plan import VisitPlan, opening
from cardc.voice import extra


class Program(App):
    def ask_quit(self) -> None:
        warning = next(filter(None, (page.quit_warning() for page in self.pages)), None)
        if warning is None or self.pages[-1].title == "Quit?":
            self.quit()
        else:
            self.push(Dialog(self, "Quit?", warning, {"Stay": None, "Quit": self.quit}))

    def toggle_help(self, game: str | None) -> None:
        if isinstance(self.pages[-1], HelpPage):
            self.close(self.pages[-1])
        else:
            tables = (page.table_update for page in reversed(self.pages))
            self.push(HelpPage(self, game, next(filter(None, tables), None)))

    def open_dropped(self, path: Path) -> None:
        open_dropped(self, path)

    def enter(self, venue: Venue, plan: VisitPlan) -> None:
        self.push(RoomPage(self, venue, plan))


def start(
    profile: Profile, launch: Launch, venue: Venue | None, game: str | None, *, devices: bool
) -> int:
    app = Program(Loop(), profile, launch)
    wanted = {"voice": extra.installed(), "scanner": launch.scanner}
    app.layer.standing = tuple(device for device, on in wanted.items() if on)
    lent = ["autopilot"] if launch.autopilot else []
    app.layer.lend(*lent)
    menu = MenuPage(app)
    app.push(menu)
    if profile.warning:
        app.toast(profile.warning)
    if devices:
        menu.open_devices()
    if venue:
        table = opening(game, app.preferences, launch.pairs, shared=venue.shared) if game else None
        app.push(RoomPage(app, venue, VisitPlan(table), from_command_line=True))
    # A full collection would walk all that has been imported, and cost a few frames each time.
    gc.freeze()
    return app.run()
