"""Keeps a device that has been left open since an earlier evening out of any game for money.

The room notes, by its own calendar, when each person last asked for something that takes a press.
Whoever has not done so this evening is not seated by a `join` that their client made unasked, and
gives up their seat when a game for money is about to begin. They watch, and may sit down again.
"""

from collections.abc import Callable
from typing import Final, cast

from msgspec.structs import replace

from cardd.room.admissions import Admissions
from cardd.room.groups import Groups
from cardd.room.visitor import Visitor
from cardd.table.left_over import AFTER_S
from cardd.table.table import Table
from cardproto import requests

#: No client sends these by itself, as it does a request for a sheet or for the lobby.
_PRESSES: Final = (
    requests.Act,
    requests.Be,
    requests.Chat,
    requests.Configure,
    requests.FillIn,
    requests.Finish,
    requests.Leave,
    requests.MoveOn,
    requests.Open,
    requests.PutAway,
    requests.Ready,
    requests.Rebuy,
    requests.Restart,
)
_LEFT_OUT: Final = "You have pressed nothing this evening, so you were not bought in."


def _has_begun_as_group(table: Table) -> bool:
    """To join a tournament then is to pay for a late entry."""
    group = table.presence().group
    return group is not None and group.tournament.state != "entering"


class Wakefulness:
    def __init__(self, today: Callable[[], float], groups: Groups, admissions: Admissions) -> None:
        self._today, self._groups, self._admissions = today, groups, admissions
        #: The keys of the people who have joined a table since the room started.
        self._joined: set[str] = set()
        #: By key, in Unix seconds, with the latest last. Those of earlier evenings are dropped.
        self._pressed_s: dict[str, float] = {}

    def before(self, visitor: Visitor, request: requests.Request) -> None:
        """Is shown every request before the room carries it out."""
        if isinstance(request, _PRESSES):
            self._note_press(visitor)
        if isinstance(request, requests.Ready | requests.Restart) and visitor.table:
            hurries = isinstance(request, requests.Restart) or request.now
            for table in self._groups.tables_with(visitor.table):
                self._unseat_idle(table, hurried=hurries and visitor.is_host)

    def join(self, visitor: Visitor, request: requests.Join) -> None:
        """Coming back to one's own place is no press, since every client does so by itself."""
        if not (request.watch or request.redeal):
            table = self._groups.find(request.table)
            if self._has_place(visitor, table):
                # A restart forgets every press, and must cost tonight's players nothing.
                if visitor.key not in self._joined and not table.is_long_unplayed:
                    self._note_press(visitor)
            elif not request.unasked:
                self._note_press(visitor)
            elif table.game.next_settings.played_for and (
                _has_begun_as_group(table) or not self._has_pressed(visitor)
            ):
                request = replace(request, watch=True)
        if visitor.person:
            self._joined.add(visitor.key)
        self._admissions.join(visitor, request)

    def _has_place(self, visitor: Visitor, table: Table) -> bool:
        if group := self._groups.of(table):
            return group.knows(visitor.key)
        return table.has_seat_for(visitor.key) or table.has_ticket_for(visitor.key)

    def _note_press(self, visitor: Visitor) -> None:
        now_s, pressed_s = self._today(), self._pressed_s
        pressed_s.pop(visitor.key, None)
        pressed_s[visitor.key] = now_s
        while now_s - pressed_s[oldest := next(iter(pressed_s))] >= AFTER_S:
            del pressed_s[oldest]

    def _has_pressed(self, visitor: Visitor) -> bool:
        pressed_s = self._pressed_s.get(visitor.key)
        return pressed_s is not None and self._today() - pressed_s < AFTER_S

    def _unseat_idle(self, table: Table, *, hurried: bool) -> None:
        """Unless the host has `hurried`, a game waits for all who are not ready or sitting out."""
        presence = table.presence()
        if table.game.under_way or not table.game.next_settings.played_for:
            return
        if _has_begun_as_group(table):
            return
        ready = table.readiness().seats
        for member, seat in presence.places.items():
            visitor = cast(Visitor, member)
            if seat is None or visitor.bot or self._has_pressed(visitor):
                continue
            if hurried or seat in ready or presence.people[seat].sitting_out:
                visitor.leave(keep=False, message=_LEFT_OUT)
                if not table.closed:
                    self._admissions.bring(visitor, table, watch=True)
