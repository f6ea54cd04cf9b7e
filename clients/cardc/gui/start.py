"""Opens the window, on whichever page the command line asked for."""

import gc

from cardc.gui.app import App
from cardc.gui.pages.menu import MenuPage
from cardc.gui.pages.room import RoomPage
from cardc.launch import Launch
from cardc.link.loop import Loop
from cardc.link.profile import Profile
from cardc.link.venue import Venue
from cardc.plan import Plan, opening


def start(
    profile: Profile, launch: Launch, venue: Venue | None, game: str | None, *, devices: bool
) -> int:
    app = App(Loop(), profile, launch)
    if launch.autopilot:
        app.layer.lend("autopilot")
    menu = MenuPage(app)
    app.push(menu)
    if devices:
        menu.open_devices()
    if venue:
        table = opening(game, app.preferences, launch.pairs, shared=venue.shared) if game else None
        app.push(RoomPage(app, venue, Plan(table), from_command_line=True))
    # A full collection would walk all that has been imported, and cost a few frames each time.
    gc.freeze()
    return app.run()
