"""The lobby's tables, by the numbers that `join` and `watch` take.

The room numbers its tables, so friends can call a number to each other. A room that is restarted
numbers them afresh. So a typed number stands for the table that the player last heard it of.
"""

from cardc.text.commands import game_list
from cardc.text.confirmation import Confirmation
from cardc.text.console import Console
from cardc.text.sheet_reader import SheetReader
from cardc.visit import Visit
from cardproto.base import Refused
from cardproto.notices import HouseGame, Listing
from cardproto.requests import Open
from cardproto.sheets import Item
from cardproto.text import printable
from cardscene import listings
from cardscene.sheets import house_games
from cardscene.sheets.lobby import table_item


class TableList:
    def __init__(
        self, console: Console, visit: Visit, reader: SheetReader, confirmation: Confirmation
    ) -> None:
        self._console, self._visit, self._reader = console, visit, reader
        self._confirmation = confirmation
        #: By the number that was told, the id of each table.
        self._ids: dict[str, str] = {}

    def list_all(self) -> None:
        tables = listings.in_common_order(self._visit.lobby)
        self._ids = {str(table.number): table.table for table in tables}
        self._console.say(
            *(f"Table {table.number}: {listings.told(table)}." for table in tables),
            "Type join NUMBER, watch NUMBER, open GAME or menu."
            if tables
            else f"There are no tables. Type menu, or open and one of {game_list()}.",
        )
        for game in self._house_games():
            (opening,) = house_games.openings([game])
            about = opening.about.replace(" · ", ", ")
            name = printable(_typed_name(game))
            self._console.say(f"{opening.title}: {about}. To play it, type open {name}.")

    def house_game(self, name: str) -> Open | None:
        """The request that opens the house game of that name, if there is one."""
        for game in self._house_games():
            if _typed_name(game).casefold() == name.strip().casefold():
                return Open(game.game, game.settings)
        return None

    def _house_games(self) -> tuple[HouseGame, ...]:
        return self._visit.lobby.house_games if self._visit.lobby else ()

    def announce_new(self) -> None:
        for table in listings.known(self._visit.lobby):
            if self._ids.get(str(table.number)) != table.table:
                self._ids[str(table.number)] = table.table
                self._console.say(f"New: table {table.number}, {listings.told(table)}.")

    def join(self, number: str) -> None:
        table = self._numbered(number)
        item = table_item(table)
        if item.offer.makes is None and table.phase == "over":
            raise Refused("not_now", f"That game is over. Type watch {table.number} to look in.")
        if item.offer.makes is None:
            raise Refused("table_full", f"That table is full. Type watch {table.number} to watch.")
        if table.price and item.offer.doubt and not table.yours:
            cost = f"That game has begun, and it costs {printable(table.price)} to join."
            self._confirmation.ask(cost, lambda _: self._reader.take(item))
        else:
            self._reader.take(item)

    def watch(self, number: str) -> None:
        table = self._numbered(number)
        offer = table_item(table).beside
        if offer is None or offer.makes is None:
            raise Refused("illegal", f"You have a seat there. Type join {table.number} to take it.")
        self._reader.take(Item(offer))

    def _numbered(self, number: str) -> Listing:
        """A lone table needs no number."""
        if not number and len(self._ids) == 1:
            (number,) = self._ids
        if (id := self._ids.get(number)) is None:
            numbers = ", ".join(sorted(self._ids, key=int))
            choice = f"Give its number: {numbers}." if numbers else "There is none."
            raise Refused("unclear", f"Which table? {choice}")
        for table in listings.known(self._visit.lobby):
            if table.table == id and table.removed:
                raise Refused("not_now", "The host has removed you from that table.")
            if table.table == id:
                return table
        raise Refused("unknown_table", f"Table {number} has closed. Type tables for the rest.")


def _typed_name(game: HouseGame) -> str:
    return game.name or "again"
