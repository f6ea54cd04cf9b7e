"""Makes each viewer's update: the one way by which anything about a game leaves its table.

An update is spliced from parts, so that little is encoded twice: what seldom changes, what all
viewers share this time, the seat's view since the last input, and the viewer's own news and moves.
"""

from __future__ import annotations

from functools import cache
from math import inf
from typing import TYPE_CHECKING, Final, NamedTuple

import msgspec

from cardd.games.game import AnyGame, Told
from cardd.tables.journal import replay
from cardd.tables.outbox import UPDATE_START
from cardproto.base import Action, Event, Record
from cardproto.notices import Halt, Phase, Player
from cardproto.requests import Tag
from cardproto.settings import Settings

if TYPE_CHECKING:
    from cardd.tables.table import Table
    from cardd.tables.visitor import Visitor

#: The most updates whose news is kept back while the disk is in trouble.
MAX_HELD: Final = 200

_encode = msgspec.json.Encoder().encode


class Acted(NamedTuple):
    visitor: Visitor
    tag: Tag


class _Lasting(Record, frozen=True):
    table: str
    game: str
    settings: Settings
    players: tuple[Player | None, ...]
    watchers: list[str]
    host: int | None
    advice: bool


class _Shared(Record, frozen=True):
    seq: int
    phase: Phase
    round: int
    clock_ms: int
    due_ms: int | None
    halt: Halt | None


class _Own(Record, frozen=True, omit_defaults=True):
    events: list[Event]
    legal: tuple[Action, ...]
    acted: Tag = None


@cache
def _seated(seat: int | None) -> bytes:
    return b',"seat":%b,"view":' % _encode(seat)


class Publisher:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._lasting: bytes | None = None
        #: Each seat's view, encoded. They hold until the journal has a line after `_viewed`.
        self._views: dict[int | None, bytes] = {}
        self._viewed: object = None
        #: The news of the updates that have not yet been saved and sent.
        self._unsaved: list[tuple[list[Told], Acted | None]] = []
        self._held: list[tuple[list[Told], Acted | None]] = []

    def refresh(self) -> None:
        """Something that seldom changes has."""
        self._lasting = None

    def publish(self, told: list[Told], acted: Acted | None, due_ms: float) -> None:
        table = self._table
        game, number, halt = table.game, table.journal.round, table.pauses.shown()
        latest: object = table.journal.lines[-1]
        if not table.house.outbox.trouble:
            self._unsaved.append((told, acted))
        else:
            if (told or acted) and len(self._held) < MAX_HELD:
                self._held.append((told, acted))
            game, number = self._as_saved()
            told, acted, latest = [], None, game
        if not table.seating.visitors:
            return
        if self._lasting is None:
            self._lasting = b"%b%b," % (UPDATE_START, _encode(self._describe())[1:-1])
        phase: Phase = "paused" if halt else game.stage
        now_ms = int(table.clock.ms)
        due = None if due_ms == inf else max(now_ms, int(due_ms))
        shared = _encode(_Shared(table.seq, phase, number, now_ms, due, halt))[1:-1]
        lasting = self._lasting
        public = [event for event, audience in told if audience == "all"]
        plain = b',"events":%b,"legal":[]}\n' % _encode(public)
        movers = () if halt else table.turns.began_ms
        special = {*movers, *[audience for _, audience in told]}
        if self._viewed is not latest:
            self._viewed, self._views = latest, {}
        post, views = table.house.outbox.post, self._views
        actor, tag = acted or (None, None)
        newcomers = table.seating.newcomers
        for visitor in table.seating.visitors:
            seat, end = visitor.seat, plain
            viewer = None if seat in newcomers else seat
            if viewer not in views:
                views[viewer] = _encode(game.view(viewer))
            if seat is not None and (seat in special or visitor is actor):
                own = _Own(
                    [event for event, audience in told if audience in ("all", seat)],
                    game.legal(seat) if seat in movers else (),
                    tag if visitor is actor else None,
                )
                end = b",%b\n" % _encode(own)[1:]
            post(visitor.peer, b"".join((lasting, shared, _seated(seat), views[viewer], end)))

    def mark_saved(self) -> None:
        self._unsaved.clear()

    def hold_unsaved(self) -> None:
        self._held, self._unsaved = self._unsaved + self._held, []

    def take_held(self) -> list[tuple[list[Told], Acted | None]]:
        held, self._held = self._held, []
        return held

    def _as_saved(self) -> tuple[AnyGame, int]:
        """While the disk is in trouble, viewers see only what a crash would leave."""
        table = self._table
        game, number, _ = replay(table.sheet.game, table.journal.saved_lines)
        if game.settings != table.settings:
            game = type(game)(table.settings)
        return game, number

    def _describe(self) -> _Lasting:
        table, seating = self._table, self._table.seating
        players = seating.players(
            playing=table.game.stage == "playing",
            show_skill=getattr(table.settings, "show_skill", False),
        )
        watchers = [visitor.name for visitor in seating.watchers()]
        return _Lasting(
            table.id,
            table.sheet.game,
            table.open_settings,
            players,
            watchers,
            seating.host,
            table.allows_advice,
        )
