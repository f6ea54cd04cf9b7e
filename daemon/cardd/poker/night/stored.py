"""A night as it is stored."""

from collections import Counter
from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from cardd.poker.night.books import Books
from cardd.poker.night.director import Director
from cardd.poker.night.night_record import VERSION, Who
from cardproto.base import Refused
from cardproto.night import LedgerRow

Night = Books | Director

_decode = msgspec.json.Decoder(Night).decode


def read(data: bytes) -> Night:
    try:
        night: Night = _decode(data)
    except (msgspec.DecodeError, TypeError, UnicodeDecodeError):
        raise Refused("damaged", "The ledger of that night is damaged.") from None
    if night.version > VERSION:
        raise Refused("newer", "That night was saved by a newer cardd.")
    return night


def players(id: str, night: Night) -> list[tuple[Who, LedgerRow]]:
    """Those who were dealt in, by place."""
    rows = zip(night.standings(), night.ledger(id).rows, strict=True)
    return [
        (who, row)
        for (account, who, _), row in rows
        if not isinstance(night, Books) or night.accounts[account].played
    ]


def rename_players(night: Night, names: Mapping[str, str]) -> None:
    """For a night that is only being read. `names` are by id."""
    people = night.accounts.values() if isinstance(night, Books) else night.players.entrants
    changes = {}
    entrants = [] if isinstance(night, Books) else night.players.entrants
    rowless = {each.who.name for each in entrants if each.cancelled}
    identities = {each.who.identity for each in people if each.who.name not in rowless}
    rows_by_name = Counter(names.get(identity or "") for identity in identities)
    for player in people:
        if name := names.get(player.who.identity or ""):
            if rows_by_name[name] > 1 and name != player.who.name:  # The two were merged since.
                name = f"{name} (as {player.who.name})"
            changes[player.who.name] = name
            player.who = replace(player.who, name=name)
    night.night_record.rename(changes)
    if isinstance(night, Books):
        night.corrections = [
            replace(each, name=changes.get(each.name, each.name), by=changes.get(each.by, each.by))
            for each in night.corrections
        ]
