"""A night as it is stored."""

import msgspec

from cardd.poker.night.books import Books
from cardd.poker.night.director import Director
from cardd.poker.night.night_record import VERSION
from cardproto.base import Refused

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
