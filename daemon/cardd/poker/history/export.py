"""A stored round in either format, with only what its reader saw."""

from collections.abc import Iterable

import msgspec

from cardd.poker.history import pokerstars
from cardd.poker.history.phh_writer import document
from cardd.poker.history.tournament_lookup import Tournament
from cardd.store.history import Round
from cardproto.base import Refused


def exported(
    table: str,
    played: Round,
    seats: Iterable[int] | None,
    format: str,
    tournament: Tournament | None = None,
) -> str | None:
    """With the hidden cards of `seats`, or with None of everyone. None if it is damaged.

    `tournament` is the one in which the round was played. It tells the level and the buy-in of a
    hand that 0.2.0 stored.
    """
    assert played.result.record
    sight = None if seats is None else {seat: played.saw.get(seat) for seat in seats}
    try:
        if format == "pokerstars":
            return pokerstars.text(table, played, sight, tournament)
        return document(played.result.record, played.names, sight)
    except Refused as refused:
        if refused.code == "newer":
            raise
    except (msgspec.ValidationError, LookupError, ValueError):
        pass
    return None
