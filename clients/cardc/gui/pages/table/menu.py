"""The menu over a live table: leaving, sitting out, and what the host may do."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from cardc.gui.app import App
from cardc.gui.pages.dialog import Dialog
from cardc.gui.pages.preferences import PreferencesPage
from cardc.visit import Visit
from cardproto.games import spec
from cardproto.requests import Request
from cardscene import scene_of, table
from cardscene.offers import Offer
from cardscene.words import name

Menu = dict[str, Callable[[], object] | None]


class TableMenu:
    def __init__(self, app: App, visit: Visit, command: Callable[[str], None]) -> None:
        self._app, self._visit, self._command = app, visit, command

    def show(self, own: Mapping[str, str]) -> None:
        """`own` are the game's commands, by label."""
        app, update = self._app, self._visit.link.latest()
        offers, running = scene_of(update).offers, update.phase not in ("waiting", "over")
        menu: Menu = {"Back to the table": None}
        menu |= self._entries(offers[id] for id in ("pause", "resume", "sit_out") if running)
        menu |= {label: partial(self._command, command) for label, command in own.items()}
        if offers["restart"].makes:
            text = "Everyone starts afresh, and the statistics are reset."
            sure = {"Play on": None, **self._entries([offers["restart"]])}
            menu["Restart"] = partial(self._ask, "Restart the game?", text, sure)
        if table.is_host(update) and (not running or spec(update.game).drop_in):
            menu["Table settings"] = partial(self._command, "settings")
        if table.over_players(update):
            menu["Players"] = self._players
        menu["Tape deck"] = partial(self._command, "deck")
        menu["Preferences"] = lambda: app.push(PreferencesPage(app))
        menu["Leave the table"] = self.leave
        menu["Quit"] = app.ask_quit
        self._ask(spec(update.game).title, "", menu)

    def leave(self) -> None:
        update, venue = self._visit.link.latest(), self._visit.venue
        if update.seat is None or update.phase in ("waiting", "over") or venue.where == "practice":
            self._go(keep=False)
            return
        text = (
            "Keep your seat, and it waits for you. Give it up, and the computer plays it."
            if venue.shared
            else "Keep the game, and the menu offers to continue it."
        )
        menu: Menu = {
            "Stay": None,
            "Keep my seat" if venue.shared else "Keep the game": partial(self._go, keep=True),
            "Give it up": partial(self._go, keep=False),
        }
        self._ask("Leave the table?", text, menu)

    def _go(self, *, keep: bool) -> None:
        if self._visit.link.state == "up":
            self._visit.leave(keep=keep)
        else:
            self._app.close_above(self._app.pages[0])

    def _players(self) -> None:
        update = self._visit.link.latest()
        menu: Menu = {"Back to the table": None}
        for seat in table.over_players(update):
            menu[f"{seat + 1}. {name(update, seat)}"] = partial(self._player, seat)
        self._ask("Players", "", menu)

    def _player(self, seat: int) -> None:
        update = self._visit.link.latest()
        offers = table.over_players(update).get(seat, [])
        text = (
            "Away. A friend who is watching can take this seat, with its cards and chips."
            if len(offers) > 1
            else "Removing a player gives their seat to the computer."
        )
        self._ask(name(update, seat), text, {"Back to the table": None, **self._entries(offers)})

    def _entries(self, offers: Iterable[Offer]) -> Menu:
        return {
            offer.spoken or offer.label: partial(self._visit.link.send, offer.makes)
            for offer in offers
            if isinstance(offer.makes, Request)
        }

    def _ask(self, title: str, text: str, menu: Menu) -> None:
        self._app.push(Dialog(self._app, title, text, menu))
