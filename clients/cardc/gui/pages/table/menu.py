"""The menu over a live table: leaving, sitting out, and what the host may do."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from cardc.gui.pages.dialog import Dialog
from cardc.gui.pages.preferences import PreferencesPage
from cardc.gui.pages.table.settings import TableSettingsPage
from cardproto.games import spec
from cardproto.requests import HandOver, Pause, Remove, Request, Restart, SitOut
from cardscene.words import name

if TYPE_CHECKING:
    from cardc.gui.pages.table.page import TablePage

Menu = dict[str, Callable[[], object] | None]


def show(sitting: "TablePage") -> None:
    app, update = sitting.app, sitting.update
    about = spec(update.game)
    me = update.players[update.seat] if update.seat is not None else None
    host = me is not None and update.seat == update.host
    running = update.phase not in ("waiting", "over")
    menu: Menu = {"Back to the table": None}
    if running and me and (host or about.real_time):
        paused = update.phase == "paused"
        menu["Resume" if paused else "Pause"] = _sender(sitting, Pause(not paused))
    if running and me and about.drop_in:
        label = "Deal me in" if me.sitting_out else "Sit out and watch"
        menu[label] = _sender(sitting, SitOut(not me.sitting_out))
    if sitting.stage.screen:
        menu |= {label: partial(run, sitting) for label, run in sitting.stage.screen.menu().items()}
    if host and update.phase == "between":
        menu["Restart"] = partial(_restart, sitting)
    if host and not running:
        menu["Table settings"] = partial(settings, sitting)
    if host and _others(sitting):
        menu["Players"] = partial(_players, sitting)
    menu["Tape deck"] = partial(sitting.command, "deck")
    menu["Preferences"] = lambda: app.push(PreferencesPage(app))
    menu["Leave the table"] = partial(leave, sitting)
    menu["Quit"] = app.ask_quit
    app.push(Dialog(app, about.title, "", menu))


def leave(sitting: "TablePage") -> None:
    update, venue = sitting.update, sitting.visit.venue
    if update.seat is None or update.phase in ("waiting", "over") or venue.where == "practice":
        sitting.leave(keep=False)
        return
    text = (
        "Keep your seat, and it waits for you. Give it up, and the computer plays it."
        if venue.shared
        else "Keep the game, and the menu offers to continue it."
    )
    menu: Menu = {
        "Stay": None,
        "Keep my seat" if venue.shared else "Keep the game": partial(sitting.leave, keep=True),
        "Give it up": partial(sitting.leave, keep=False),
    }
    sitting.app.push(Dialog(sitting.app, "Leave the table?", text, menu))


def settings(sitting: "TablePage") -> None:
    sitting.app.push(TableSettingsPage(sitting))


def _sender(sitting: "TablePage", request: Request) -> Callable[[], None]:
    return partial(sitting.link.send, request)


def _restart(sitting: "TablePage") -> None:
    menu: Menu = {"Play on": None, "Restart": _sender(sitting, Restart())}
    text = "Everyone starts afresh, and the statistics are reset."
    sitting.app.push(Dialog(sitting.app, "Restart the game?", text, menu))


def _others(sitting: "TablePage") -> list[int]:
    update = sitting.update
    return [
        seat
        for seat, player in enumerate(update.players)
        if player and player.kind != "ai" and seat != update.seat
    ]


def _players(sitting: "TablePage") -> None:
    menu: Menu = {"Back to the table": None}
    menu |= {
        f"{seat + 1}. {name(sitting.update, seat)}": partial(_player, sitting, seat)
        for seat in _others(sitting)
    }
    sitting.app.push(Dialog(sitting.app, "Players", "", menu))


def _player(sitting: "TablePage", seat: int) -> None:
    update = sitting.update
    player = update.players[seat]
    menu: Menu = {"Back to the table": None, "Remove": _sender(sitting, Remove(seat))}
    if player and player.away:
        menu["Give the seat to AI"] = _sender(sitting, HandOver(seat))
        for watcher in update.watchers[:7]:
            menu[f"Give it to {watcher}"] = _sender(sitting, HandOver(seat, watcher))
        text = "Away. A friend who is watching can take this seat, with its cards and chips."
    else:
        text = "Removing a player gives their seat to the computer."
    sitting.app.push(Dialog(sitting.app, name(update, seat), text, menu))
