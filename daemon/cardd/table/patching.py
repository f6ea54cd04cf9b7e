"""Patches, for the clients that take them. What all viewers share is worked out once."""

from collections.abc import Mapping
from typing import Any, Final

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from cardd.games.game import AnyGame
from cardd.table.attendance import Roll
from cardd.table.services import Member
from cardproto.base import Wire
from cardproto.patches import difference

PATCH_START: Final = b'{"type":"patch",'

_encode = msgspec.json.Encoder().encode


class Patching:
    def __init__(self) -> None:
        self._game: AnyGame | None = None
        self._wanted = False
        #: These stand for the latest update and the one before, in what members have seen.
        self._now = object()
        self._before: object = None
        #: The latest update's parts. What seldom changes is by whether it is for revision 1.
        self._lasting: dict[bool, Wire] = {}
        self._shared: Struct | None = None
        self._view: Any = None
        #: How a patch begins, by the same, and the changes to the watcher's view.
        self._starts: dict[bool, bytes] = {}
        self._changes: Wire = {}
        self._encoded = b""

    def move_on(
        self, game: AnyGame, roll: Roll, lasting: Mapping[bool, Struct] | None, shared: Struct
    ) -> None:
        """To the next update. `lasting` is given if it or the roll has changed."""
        # Another game may have other seats, and then nobody's own part would fit the changes.
        self._before = self._now if game is self._game else None
        self._game, self._now = game, object()
        before = self._lasting
        if lasting is not None:
            self._wanted = any(member.patches for member in roll.places)
            self._lasting = {first: asdict(each) for first, each in lasting.items() if self._wanted}
        if not self._wanted:
            return
        view, moment = game.view(None), difference(self._shared, shared)
        self._starts = {}
        for first in before.keys() & self._lasting.keys():
            changes = moment
            if lasting is not None:
                changes = difference(before[first], self._lasting[first]) | moment
            self._starts[first] = b'%b%b,"view":' % (PATCH_START, _encode(changes)[1:-1])
        self._changes = difference(self._view, view)
        self._encoded, self._shared, self._view = _encode(self._changes), shared, view

    def patch_for(self, member: Member, seat: int | None, entry: object) -> bytes:
        """All but the member's own news and moves. Empty if it must be sent a whole update."""
        assert self._game
        part = (None, {}) if seat is None else self._game.own_part(seat)
        seen, member.seen = member.seen, (self._now, seat, entry, part)
        start = self._starts.get(member.revision == 1)
        if not (start and seen):
            return b""
        update, had_seat, had_entry, had = seen
        if update is not self._before or had_seat != seat or had_entry != entry:
            return b""
        if part and part == had:
            return start + self._encoded
        if not (part and had and part[1].keys() >= had[1].keys()):
            return start + _encode({"=": self._game.view(seat)})
        (covered, own), (was_covered, was) = part, had
        changes, anew = self._changes.copy(), covered != was_covered
        for key, value in own.items():
            if anew or key not in was or was[key] != value:
                changes[key] = _merged(changes.get(key), value) if type(value) is dict else value
        return start + _encode(changes)


def _merged(patch: Any, over: Any) -> Any:
    if not (isinstance(patch, dict) and isinstance(over, dict)):
        return over
    return patch | {key: _merged(patch.get(key), part) for key, part in over.items()}
