"""Brings the saved tables back when the daemon starts."""

from contextlib import suppress

import msgspec

from cardd.games import rules
from cardd.tables.house import House, log, log_fault
from cardd.tables.journal import Journal, Moment, Reseat, read_snapshot, replay
from cardd.tables.repairs import VOIDED
from cardd.tables.seating import Sheet
from cardd.tables.table import SEQ_LEAP, Table
from cardproto.events import Announced
from cardproto.games import spec

_BEGUN_AFRESH = Announced("The saved game could not be read, so the table begins afresh.")


def recover(house: House) -> None:
    for id, saved in house.store.sheets().items():
        try:
            _recover(house, id, msgspec.json.decode(saved, type=Sheet))
        except Exception as error:
            # Its rows stay as they are, for a release that can read them.
            log_fault(f"table {id} cannot be brought back", error)
            if table := house.tables.pop(id, None):
                table.stop()


def _recover(house: House, id: str, sheet: Sheet) -> None:
    lines, news = house.store.entries(id), None
    try:
        moment = replay(sheet.game, lines)
        if len(lines) == 1 and read_snapshot(lines[0]).version != moment.game.VERSION:
            lines = []
    except Exception as error:
        log_fault(f"table {id} cannot be replayed", error)
        moment, news = _salvage(sheet, lines)
        lines = []
    sheet.seq += SEQ_LEAP
    sheet.clock_ms = max(sheet.clock_ms, moment.ms)
    table = Table(house, id, sheet, Journal(house.store, id, moment, lines))
    if news:
        log.warning("table %s: %s", id, news.text)
        sheet.paused_by = None
        table.door.greeting = news
        if table.under_way:
            table.feed(Reseat(table.seating.lineup()))
    for seat in table.seating.people():
        if table.seating[seat].guest:
            table.door.release(seat)
    table.show_roll()


def _salvage(sheet: Sheet, lines: list[bytes]) -> tuple[Moment, Announced]:
    """The game as it stood before its last round, or failing that a new one."""
    kind = spec(sheet.game).settings
    settings = kind(seats=len(sheet.seats))
    with suppress(Exception):
        game, _, ms = replay(sheet.game, lines[:1])
        return Moment(game, sheet.round, ms), VOIDED
    with suppress(Exception):
        settings = msgspec.convert(read_snapshot(lines[0]).settings, kind)
    return Moment(rules(sheet.game)(settings), sheet.round, 0), _BEGUN_AFRESH
