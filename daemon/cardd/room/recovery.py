"""Brings a saved table back when the daemon starts."""

from contextlib import suppress

import msgspec

from cardd.faults import log, log_fault
from cardd.games import rules
from cardd.table.journal import Journal, Moment, read_snapshot, replay
from cardd.table.repairs import VOIDED
from cardd.table.saved import SavedTable, read
from cardd.table.services import Services
from cardd.table.table import SEQ_LEAP, Table
from cardproto.events import Announced
from cardproto.games import spec

_BEGUN_AFRESH = Announced("The saved game could not be read, so the table begins afresh.")


def recover(services: Services, id: str, data: bytes) -> tuple[Table, Announced | None]:
    """With what its players must be told, if the game is not as they left it."""
    saved, lines, news = read(data), services.store.entries(id), None
    try:
        moment = replay(saved.game, lines)
        if len(lines) == 1 and read_snapshot(lines[0]).version != moment.game.VERSION:
            lines = []
    except Exception as error:
        log_fault(f"table {id} cannot be replayed", error)
        (moment, news), lines = _salvage(saved, lines), []
        log.warning("table %s: %s", id, news.text)
    clock_ms = max(saved.clock_ms, moment.ms)
    saved = msgspec.structs.replace(saved, seq=saved.seq + SEQ_LEAP, clock_ms=clock_ms)
    journal = Journal(services.store, id, services.luck, moment, lines, saved.seeded_after)
    return Table(services, id, saved, journal), news


def _salvage(saved: SavedTable, lines: list[bytes]) -> tuple[Moment, Announced]:
    """The game as it stood before its last round, or failing that a new one."""
    kind = spec(saved.game).settings
    settings = kind(seats=len(saved.seats))
    with suppress(Exception):
        game, _, ms = replay(saved.game, lines[:1])
        return Moment(game, saved.round, ms), VOIDED
    with suppress(Exception):
        settings = msgspec.convert(read_snapshot(lines[0]).settings, kind)
    return Moment(rules(saved.game)(settings), saved.round, 0), _BEGUN_AFRESH
