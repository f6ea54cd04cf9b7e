"""Questions about whole nights: a night's ledger, and the club's leaders and past nights."""

from calendar import month_name
from datetime import date, datetime
from typing import Final

from msgspec.structs import replace

from cardd.poker.night import stored
from cardd.poker.table.closing import ledger_today
from cardd.poker.tournament.organiser import Tournaments
from cardd.room.addon import RoomParts
from cardd.room.visitor import Visitor
from cardd.store.club import Leader, home_of
from cardd.table.table import Table
from cardproto.base import Refused
from cardproto.fields import quoted
from cardproto.money import Cents, amount
from cardproto.night import PastNight, Rank
from cardproto.notices import (
    Club,
    Ledger,
)
from cardproto.requests import (
    AskClub,
    AskLedger,
)

NIGHTS_PAGE: Final = 100
#: A season is a quarter of the calendar's year.
SEASON_MONTHS: Final = 3


class LedgerQuestions:
    def __init__(self, room: RoomParts, tournaments: Tournaments) -> None:
        self._store, self._today = room.services.store, room.services.today
        self._outbox, self._tables, self._groups = room.outbox, room.tables, room.groups
        self._tournaments = tournaments

    def ledger(self, visitor: Visitor, request: AskLedger) -> Ledger:
        """Of the night that the request names, or else of the visitor's own."""
        self._check_saved()
        if request.night is None:
            return replace(self._own_ledger(visitor.own_table()), id=request.id)
        return replace(self._named_ledger(visitor, request.night), id=request.id)

    def _own_ledger(self, table: Table) -> Ledger:
        event = self._tournaments.of(table)
        ledger = event.ledger() if event else table.ledger()
        if ledger is None:
            raise Refused("not_now", "There is a ledger only once a game of poker has begun.")
        return ledger

    def _named_ledger(self, visitor: Visitor, night: str) -> Ledger:
        """A finished night is the club's. One in play is only for those who could watch it."""
        if (data := self._store.club.night(night)) is None:
            raise Refused("unknown_table", f"There is no night {quoted(night)}.")
        ledger = ledger_today(self._store, night, stored.read(data))
        if not (ledger.over or self._could_watch(visitor, night)):
            raise Refused("table_password_needed", "That night is in play at a locked table.")
        return ledger

    def _could_watch(self, visitor: Visitor, night: str) -> bool:
        table = self._tables.get(home_of(night))
        if table is None:
            return False
        return table.saved.password is None or self._groups.has_admitted(visitor, table)

    def _check_saved(self) -> None:
        self._outbox.flush()
        if trouble := self._outbox.trouble:
            raise Refused(trouble.code, trouble.message)

    def club(self, visitor: Visitor, request: AskClub) -> Club:
        self._outbox.flush()
        club, today = self._store.club, date.fromtimestamp(self._today())
        first = datetime(today.year, today.month - (today.month - 1) % SEASON_MONTHS, 1)
        months = month_name[first.month], month_name[first.month + SEASON_MONTHS - 1]
        lately, ever = (
            tuple(_rank(each, visitor.key) for each in club.leaders(since))
            for since in (int(first.timestamp()), 0)
        )
        past = club.past(request.skip, NIGHTS_PAGE + 1)
        nights = tuple(
            PastNight(
                each.night,
                str(date.fromtimestamp(each.played)),
                each.title,
                each.players,
                each.winner,
                split=club.was_split(each.night),
                left_off=self._store.tab.is_left_off(each.night),
            )
            for each in past[:NIGHTS_PAGE]
        )
        season = f"{' to '.join(months)} {first.year}"
        return Club(season, lately, ever, nights, len(past) > NIGHTS_PAGE, request.id)


def _rank(leader: Leader, reader: str) -> Rank:
    money = {currency: Cents(won) for currency, won in leader.money.items()}
    main = next(iter(money), None)
    return Rank(
        name=leader.name,
        net=round(amount(money[main], main)) if main else leader.play_chips,
        nights=leader.nights,
        wins=leader.wins,
        places=leader.places,
        yours=leader.identity == reader,
        money=money,
        play_chips=leader.play_chips,
    )
