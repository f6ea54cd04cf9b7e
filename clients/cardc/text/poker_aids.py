"""What the terminal adds to poker: a move that is chosen before one's turn, and a word on raising.

A choice such as "will check/fold" is kept here. At each update `cardscene.poker.early` says
whether it still holds, and which of the scene's offers it comes to once the turn has come.
"""

import re

import msgspec

from cardc.link.link import Link
from cardc.text.console import Console
from cardproto.base import Refused
from cardproto.offers import Intent
from cardproto.requests import Act
from cardscene.poker import early
from cardscene.scene import AnyScene


class PokerAids:
    def __init__(self, console: Console, link: Link) -> None:
        self._console, self._link = console, link
        self._chosen: early.Early | None = None
        self._raising_told = False

    def will(self, move: str) -> None:
        options = {each.id: each for each in early.choices(self._link.latest())}
        wanted = re.sub("[ /]+", "_", move.lower())
        if wanted == "fold":
            wanted = "check_fold"
        if wanted != "wait" and wanted not in options:
            names = ", ".join(id.replace("_f", "/f").replace("_", " ") for id in options)
            why = f"Choose from {names} or wait." if options else "You have no turn to wait for."
            raise Refused("unclear", why)
        self._chosen = chosen = options.get(wanted)
        self._console.say(f"At your turn: {chosen.label.lower() if chosen else 'wait'}.")

    def follow(self, scene: AnyScene) -> None:
        self._tell_raising(scene)
        self._play_chosen(scene)

    def _tell_raising(self, scene: AnyScene) -> None:
        """Once, because the prompt gives totals and a bare number is not one."""
        view = scene.update.view
        if self._raising_told or not scene.update.legal or not scene.allows("wager"):
            return
        if view.bet and view.raise_bounds:
            self._raising_told = True
            typed, least = scene.update.settings.notation.typed, view.raise_bounds[0]
            total, by = typed(view.bet + least), typed(least)
            self._console.say(
                f"Type raise to {total} for that total, or raise {by} to add that much."
            )

    def _play_chosen(self, scene: AnyScene) -> None:
        update, chosen = scene.update, self._chosen
        if chosen is None or (chosen.holds(update) and not update.legal):
            return
        self._chosen = None
        if offer := chosen.offer(update):
            self._link.send(Act(update.seq, msgspec.to_builtins(scene.made(Intent(offer)))))
        elif update.view.owed and update.view.street == chosen.when[2]:
            self._console.say(f"The price has changed, so {chosen.label.lower()} is off.")
