"""One update of a table, and the line that each viewer is sent for it.

Most of an update is the same for everybody: who sits where, the clock, the watcher's view of the
game, and the scene that is made from that view. An edition makes each of these once, works out
once how it differs from the edition before, and encodes it once. A viewer's line is those bytes
joined to a small part of their own, which is made from that seat's view alone.

A viewer who was sent the edition before, and has asked for patches, gets only what has changed.
Anybody else gets every field. Either line is put together from the same parts in the same way.
"""

from typing import Any, Final

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from cardd.faults import log_fault
from cardd.games.game import AnyGame, OwnView
from cardd.table.services import Member
from cardproto.base import Action, Event, Record, Wire
from cardproto.night import Entry, Tournament
from cardproto.notices import Halt, Ledger, OwnSeat, Phase, Player, Update
from cardproto.patches import difference
from cardproto.requests import Tag
from cardproto.settings import Settings
from cardscene import wire

UPDATE_START: Final = b'{"type":"update",'
PATCH_START: Final = b'{"type":"patch",'
#: A whole update leaves these out while they are empty, unless it comes with a scene.
_OPTIONAL: Final = ("queue", "claims", "last_hand", "tournament", "ledger")

_encode = msgspec.json.Encoder().encode


class Standing(Record, frozen=True):
    """The fields of an update that seldom change. One record serves until one of them does."""

    table: str
    game: str
    settings: Settings
    players: tuple[Player | None, ...]
    watchers: tuple[str, ...]
    queue: tuple[str, ...]
    host: int | None
    advice: bool
    claims: tuple[str, ...]
    last_hand: bool
    tournament: Tournament | None
    ledger: Ledger | None


class Moment(Record, frozen=True):
    """The fields of an update that tell the time."""

    seq: int
    phase: Phase
    round: int
    clock_ms: int
    due_ms: int | None
    halt: Halt | None


class Viewer(Record, frozen=True):
    """What is one viewer's alone in an update, apart from their view of the game."""

    seat: int | None
    #: The same, but None for a newcomer, since the cards in front of them are somebody else's.
    dealt_seat: int | None
    entry: Entry | None
    own_seat: OwnSeat | None
    #: None for a viewer who is told only what everybody is.
    events: tuple[Event, ...] | None = None
    legal: tuple[Action, ...] = ()
    acted: Tag = None


class Sent(Record, frozen=True):
    """What a member was last sent, on which their next patch and their next scene build."""

    #: The edition's own record, by which it is known again.
    moment: Moment
    viewer: Viewer
    #: How their view differed from the watcher's, where the game can say. Else the whole view.
    own_view: OwnView | None
    view: Any
    scene: wire.OwnPart | None


class _Before(Record, frozen=True):
    """What an edition keeps of the one before it."""

    standing: Standing
    moment: Moment
    view: Any
    scene: wire.SharedPart | None


class Edition:
    def __init__(
        self,
        game: AnyGame,
        standing: Standing,
        moment: Moment,
        events: tuple[Event, ...],
        before: "Edition | None",
    ) -> None:
        """`events` are those that everybody is told."""
        self.standing, self.moment = standing, moment
        self._game, self._events, self._view = game, events, game.view(None)
        self._before: _Before | None = None
        if before:
            self._before = _Before(before.standing, before.moment, before._view, before._scene)
        # Another game may have other seats, and then no patch would fit.
        self._patchable = before.moment if before and before._game is game else None
        self._encoded_events = b',"events":%b,"legal":[]' % _encode(events)
        # Each of these is made when the first viewer needs it.
        self._view_changes: Wire | None = None
        self._encoded_view_changes = self._patch_start = b""
        self._whole_starts: dict[bool, bytes] = {}
        self._scene: wire.SharedPart | None = None
        self._encoded_scenes: dict[bool, bytes] = {}

    def line_for(self, member: Member, viewer: Viewer) -> bytes:
        sent: Sent | None = member.sent
        own_view, view = self._own_view(viewer)
        scene = self._own_scene(viewer, view, sent) if member.scenes else None
        member.sent = Sent(self.moment, viewer, own_view, view, scene)
        if member.patches and sent and self._can_patch(sent, viewer, scene):
            start = self._patch(sent, viewer, own_view, view)
        else:
            start, sent = self._whole(viewer, view, member.scenes), None
        if scene is None:
            return b"%b%b}\n" % (start, self._news(viewer))
        return b"%b%b%b}\n" % (start, self._news(viewer), self._scene_field(scene, sent))

    def update_for(self, viewer: Viewer, view: Any = None) -> Update[Any, Any]:
        """The viewer's update as a record, from which scenes and sheets are made."""
        watchers = self._scene.scene.update if self._scene else self._watchers_update()
        return msgspec.structs.replace(
            watchers,
            seat=viewer.seat,
            entry=viewer.entry,
            own_seat=viewer.own_seat,
            view=view or self._view_of(viewer),
            events=self._events if viewer.events is None else viewer.events,
            legal=viewer.legal,
            acted=viewer.acted,
        )

    def _can_patch(self, sent: Sent, viewer: Viewer, scene: wire.OwnPart | None) -> bool:
        was = sent.viewer
        same_place = was.seat == viewer.seat and was.own_seat == viewer.own_seat
        same_place = same_place and was.entry == viewer.entry
        same_kind = (sent.scene is None) == (scene is None)
        return sent.moment is self._patchable and same_place and same_kind

    # The table and the view

    def _own_view(self, viewer: Viewer) -> tuple[OwnView | None, Any]:
        """A seat's whole view is made only if the game cannot say how it differs."""
        if viewer.seat is None:
            return OwnView(), None
        if viewer.dealt_seat is not None and (own := self._game.own_view(viewer.dealt_seat)):
            return own, None
        return None, self._view_of(viewer)

    def _view_of(self, viewer: Viewer) -> Any:
        if viewer.seat is not None and viewer.dealt_seat is None:
            return self._game.view_on_arrival(viewer.seat)
        return self._view if viewer.seat is None else self._game.view(viewer.seat)

    def _whole(self, viewer: Viewer, view: Any, with_scene: bool) -> bytes:
        if with_scene not in self._whole_starts:
            fields = asdict(self.standing) | asdict(self.moment)
            for name in () if with_scene else _OPTIONAL:
                if not fields[name]:
                    del fields[name]
            self._whole_starts[with_scene] = UPDATE_START + _inside(fields)
        own = {"seat": viewer.seat, "view": view or self._view_of(viewer)}
        if viewer.entry:
            own["entry"] = viewer.entry
        if viewer.own_seat:
            own["own_seat"] = viewer.own_seat
        return b"%b,%b" % (self._whole_starts[with_scene], _inside(own))

    def _patch(self, sent: Sent, viewer: Viewer, own: OwnView | None, view: Any) -> bytes:
        if self._view_changes is None:
            before = self._before
            assert before
            changes = difference(before.moment, self.moment)
            if before.standing is not self.standing:
                changes |= difference(before.standing, self.standing)
            self._patch_start = b'%b%b,"view":' % (PATCH_START, _inside(changes))
            self._view_changes = difference(before.view, self._view)
            self._encoded_view_changes = _encode(self._view_changes)
        had = sent.own_view
        if own and own == had:
            return self._patch_start + self._encoded_view_changes
        if own and had and own.fields.keys() >= had.fields.keys():
            return self._patch_start + _encode(_with_own(self._view_changes, own, had))
        if view and sent.view:
            return self._patch_start + _encode(difference(sent.view, view))
        return self._patch_start + _encode({"=": view or self._view_of(viewer)})

    def _news(self, viewer: Viewer) -> bytes:
        if viewer.events is None:
            return self._encoded_events
        own: Wire = {"events": viewer.events, "legal": viewer.legal}
        if viewer.acted is not None:
            own["acted"] = viewer.acted
        return b",%b" % _inside(own)

    # The scene

    def _watchers_update(self) -> Update[Any, Any]:
        fields = asdict(self.standing) | asdict(self.moment)
        return Update(**fields, seat=None, view=self._view, events=self._events)

    def _own_scene(self, viewer: Viewer, view: Any, sent: Sent | None) -> wire.OwnPart | None:
        """None after a fault. A scene only shows the game, so it must never stop one."""
        try:
            if self._scene is None:
                earlier = self._before.scene if self._before else None
                self._scene = wire.shared_part(self._watchers_update(), earlier)
            before = sent.scene if sent else None
            # Nothing that is the viewer's alone is in this update or was in the last.
            plain = sent and viewer == sent.viewer and viewer.events is None and view is None
            if plain and (same := wire.carried_over(viewer.seat, self._scene, before)):
                return same
            return wire.own_part(self.update_for(viewer, view), self._scene, before)
        except Exception as error:
            log_fault("making a scene", error)
            return None

    def _scene_field(self, own: wire.OwnPart, sent: Sent | None) -> bytes:
        """With what was `sent`, only the changes since."""
        assert self._scene
        patching = sent is not None
        if (shared := self._encoded_scenes.get(patching)) is None:
            before = self._before.scene if self._before and patching else None
            shared = _changed_fields(before and before.fields, self._scene.fields)
            self._encoded_scenes[patching] = shared
        private = _changed_fields(sent.scene.fields if sent and sent.scene else None, own.fields)
        return b',"scene":{%b%b%b}' % (shared, b"," if shared and private else b"", private)


def _inside(fields: Wire | Struct) -> bytes:
    """An object's JSON without its braces, so that it can be joined to more fields."""
    return _encode(fields)[1:-1]


def _changed_fields(before: Struct | None, now: Struct) -> bytes:
    return _inside(now if before is None else difference(before, now))


def _with_own(changes: Wire, own: OwnView, had: OwnView) -> Wire:
    """The changes to the watcher's view, together with those to one seat's own fields."""
    # If the watcher's side of those fields has changed, the shared patch would overwrite them.
    overwritten = own.covers != had.covers
    both = changes.copy()
    for name, value in own.fields.items():
        if overwritten or name not in had.fields or had.fields[name] != value:
            both[name] = _merged(both.get(name), value) if type(value) is dict else value
    return both


def _merged(patch: Any, over: Any) -> Any:
    if not (isinstance(patch, dict) and isinstance(over, dict)):
        return over
    return patch | {key: _merged(patch.get(key), part) for key, part in over.items()}
