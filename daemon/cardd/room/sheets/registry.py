"""Finds the function for a sheet's name, and sends what it makes.

A filled-in form becomes an ordinary request, which the room checks and carries out as if the client
had sent it. If that is refused, the client gets its form back with the refusal in it.
"""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace
from twisted.internet.defer import Deferred

from cardd.room.sheets import general, people
from cardd.room.sheets.situation import SheetMaker, Situation, Slow, Sources
from cardd.room.visitor import Visitor
from cardproto import fields
from cardproto.base import Refused
from cardproto.notices import SheetNotice
from cardproto.requests import AskSheet, FillIn
from cardproto.sheets import Sheet
from cardscene import manual
from cardscene.forms import Filled, Values
from cardscene.sheets import lobby


class Sheets:
    def __init__(self, sources: Sources, game_sheets: Mapping[str, SheetMaker]) -> None:
        self._sources = sources
        #: By name. One named "GAME/NAME" takes the place of "NAME" at that game's tables.
        self._makers = {**general.SHEETS, **people.SHEETS, **game_sheets}
        # These are slow the first time, so that is now and not while somebody plays.
        manual.topics()
        lobby.openings()

    @property
    def names(self) -> list[str]:
        return [name for name in self._makers if "/" not in name]

    def ask(self, visitor: Visitor, request: AskSheet) -> None:
        if visitor.queried and visitor.queried[0] == request.sheet:
            visitor.queried = None
        made, send = self._make(visitor, request, {}), partial(_send, visitor, request)

        def finish(slow: Slow) -> None:
            visitor.later(slow.make, send, request.id)

        if isinstance(made, Deferred):
            visitor.wait(made, finish, request.id)
        elif isinstance(made, Slow):
            finish(made)
        else:
            send(made.form if isinstance(made, Filled) else made)

    def fill_in(self, visitor: Visitor, request: FillIn) -> None:
        filled = self._make(visitor, request, request.values)
        if not isinstance(filled, Filled):
            raise Refused("bad_message", f"{fields.quoted(request.sheet)} is not a form.")
        done = SheetNotice(request.sheet, request.about, done=filled.done, id=request.id)

        def answer(refusal: Refused | None) -> None:
            if refusal:
                _send(visitor, request, filled.refused(refusal.message))
            else:
                visitor.send(done)

        if _is_queried(visitor, request, filled):
            _send(visitor, request, filled.queried())
        elif request.draft or not filled.done:
            _send(visitor, request, filled.form)
        elif filled.request:
            seq = filled.request.seq if request.seq is None else request.seq
            visitor.act_for(replace(filled.request, seq=seq), answer)
        else:
            visitor.send(done)

    def _make(
        self, visitor: Visitor, request: AskSheet | FillIn, values: Values
    ) -> Sheet | Filled | Slow | Deferred[Slow]:
        name = request.sheet
        if name not in self.names:
            raise Refused("bad_message", fields.unknown("sheet", name, self.names))
        game = visitor.table.game_name if visitor.table else ""
        make = self._makers.get(f"{game}/{name}", self._makers[name])
        return make(Situation(self._sources, visitor, request.about, values))


def _is_queried(visitor: Visitor, request: FillIn, filled: Filled) -> bool:
    """A form with a warning counts the second time that it is sent with the same meaning.

    The room asks, and not the client, which may send a form without having seen its draft.
    """
    meaning = request.sheet, filled.warning, filled.request
    was_asked, visitor.queried = visitor.queried == meaning, None
    # The question is put to the first sending, and stays up through any draft that follows it.
    if filled.warning and was_asked == request.draft:
        visitor.queried = meaning
    return visitor.queried is not None


def _send(visitor: Visitor, request: AskSheet | FillIn, sheet: Sheet) -> None:
    visitor.send(SheetNotice(request.sheet, request.about, sheet, id=request.id))
