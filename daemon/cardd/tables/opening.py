"""Sets up a new table from an `open` request, refusing whatever is wrong with it."""

from typing import Final

from cardd.games import rules
from cardd.games.chance import SeededChance
from cardd.games.game import AnyGame, Now
from cardd.tables.house import House, log_fault
from cardd.tables.seating import Sheet
from cardproto import fields
from cardproto.address import is_loopback
from cardproto.base import Refused, Wire
from cardproto.games import spec
from cardproto.requests import Open, Position
from cardproto.settings import Settings

#: No letter or digit that is easily taken for another.
_ID_LETTERS: Final = "abcdefghjkmnpqrstuvwxyz23456789"
_ID_LENGTH: Final = 5
#: Three years. Far beyond it, the play clock could no longer count single milliseconds.
_LATEST_CLOCK_MS: Final = 10**11


def check_limits(house: House, address: str) -> None:
    rules, tables = house.rules, house.tables.values()
    if trouble := house.outbox.trouble:
        raise Refused(trouble.code, trouble.message)
    if len(tables) >= rules.max_tables:
        raise Refused(
            "too_many_tables", f"The room is at its limit of {rules.max_tables:,} tables."
        )
    if is_loopback(address):
        return
    if sum(table.sheet.address == address for table in tables) >= rules.tables_per_address:
        raise Refused(
            "too_many_tables",
            f"The limit is {rules.tables_per_address:,} tables opened from one address. "
            "Leave one of yours for good first.",
        )


def checked_settings(house: House, game: str, data: Wire) -> Settings:
    settings = spec(game).settings.parse(data)
    if settings.seed is not None and not house.rules.practice:
        raise Refused("bad_setting", '"seed" is accepted only by a daemon started with --practice.')
    return settings


def prepare(house: House, request: Open, address: str) -> tuple[Sheet, AnyGame]:
    """The sheet and the game of the table that a request asks for."""
    settings = checked_settings(house, request.game, request.settings)
    skills = ("random", *spec(request.game).skills)
    for wish in request.opponents:
        if wish.skill is not None and wish.skill not in skills:
            raise Refused("bad_setting", fields.unknown("skill", wish.skill, skills))
    position = request.position
    game = _resume(house, request.game, settings, position) if position else None
    seat = position.seat if position else 0
    others = (other for other in range(len(request.opponents) + 1) if other != seat)
    sheet = Sheet(
        request.game,
        [None] * settings.seats,
        seat,
        address,
        wishes=dict(zip(others, request.opponents, strict=False)),
        staged=position is not None or settings.seed is not None,
        clock_ms=position.clock_ms if position else 0,
    )
    return sheet, game or rules(request.game)(settings)


def new_id(house: House) -> str:
    while True:
        table = "".join(house.luck.pick(_ID_LETTERS) for _ in range(_ID_LENGTH))
        if table not in house.tables and not house.store.knows(table):
            return table


def _resume(house: House, game: str, settings: Settings, position: Position) -> AnyGame:
    if not house.rules.practice:
        raise Refused(
            "bad_position", '"position" is accepted only by a daemon started with --practice.'
        )
    if position.seat >= settings.seats:
        raise Refused("bad_position", f'"position.seat" must be from 0 to {settings.seats - 1}.')
    if position.clock_ms > _LATEST_CLOCK_MS:
        raise Refused("bad_position", f'"position.clock_ms" must be at most {_LATEST_CLOCK_MS:,}.')
    view = fields.convert(position.view, spec(game).view, "bad_position")
    later = (
        fields.convert(position.later, spec(game).view, "bad_position") if position.later else None
    )
    chance = house.luck if settings.seed is None else SeededChance(settings.seed)
    try:
        return rules(game).resume(
            settings, view, position.seat, Now(position.clock_ms, chance), later
        )
    except Refused:
        raise
    except Exception as error:
        log_fault("resuming a position", error)
        raise Refused("bad_position", "No game could reach that position.") from None
