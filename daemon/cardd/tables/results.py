"""What is kept of a finished round: its record, statistics, careers and high scores."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardd.store.history import Round, add_up

if TYPE_CHECKING:
    from cardd.tables.table import Table


def origin(table: Table, seat: int) -> str:
    """Marks a high score, so that it can be pointed out to the player who has just made it."""
    return f"{table.id}/{table.sheet.game_number}/{seat}"


def keep(table: Table) -> None:
    sheet, store, result = table.sheet, table.house.store, table.game.result()
    ended = int(table.house.today())
    names = tuple(holder.name if holder else "" for holder in sheet.seats)
    keys = tuple(holder.key if holder else None for holder in sheet.seats)
    played = Round(table.journal.round, sheet.game_number, ended, names, keys, result)
    store.add_round(table.id, sheet.game, played)
    for holder, tally in zip(sheet.seats, result.tallies, strict=False):
        if holder and tally:
            holder.tally = add_up(holder.tally, tally)
            if holder.key and not holder.guest and not sheet.staged:
                store.add_to_career(holder.key, sheet.game, tally)
    for score in result.scores:
        if (holder := sheet.seats[score.seat]) and holder.ranked:
            store.add_score(sheet.game, score, holder.name, ended, origin(table, score.seat))
    for visitor in table.seating.visitors:
        if visitor.seat is not None:
            visitor.latest_game = origin(table, visitor.seat)
