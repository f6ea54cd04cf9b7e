"""The lobby's tables, by the numbers that `join` and `watch` take.

A table keeps its number until the player asks for the list again, however many open or close
meanwhile. So a number never comes to mean another table than the one that they heard of.
The list is in the same order for everybody, so friends who ask for it can share its numbers.
"""

from cardc.text.commands import game_list, numbered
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
        #: The ids of the tables, in the order of their numbers.
        self._ids: list[str] = []

    def list_all(self) -> None:
        tables = listings.in_common_order(self._visit.lobby)
        self._ids = [table.table for table in tables]
        self._console.say(
            *(f"Table {n}: {listings.told(table)}." for n, table in enumerate(tables, 1)),
            "Type join NUMBER, watch NUMBER, open GAME or menu."
            if tables
            else f"There are no tables. Type menu, or open and one of {game_list()}.",
        )
        for game in self._house_games():
            (opening,) = house_games.openings([game])
            about = opening.about.replace(" · ", ", ")
            self._console.say(f"Type open {printable(_typed_name(game))} for {about}.")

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
            if table.table not in self._ids:
                self._ids.append(table.table)
                self._console.say(f"New: table {len(self._ids)}, {listings.told(table)}.")

    def join(self, number: str) -> None:
        table = self._numbered(number)
        item = table_item(table)
        if item.offer.makes is None and table.phase == "over":
            raise Refused("not_now", f"That game is over. Type watch {number or 1} to look in.")
        if item.offer.makes is None:
            raise Refused("table_full", f"That table is full. Type watch {number or 1} to watch.")
        if table.price and item.offer.doubt and not table.yours:
            cost = f"That game has begun, and it costs {printable(table.price)} to join."
            self._confirmation.ask(cost, lambda _: self._reader.take(item))
        else:
            self._reader.take(item)

    def watch(self, number: str) -> None:
        offer = table_item(self._numbered(number)).beside
        if offer is None or offer.makes is None:
            raise Refused("illegal", f"You have a seat there. Type join {number or 1} to take it.")
        self._reader.take(Item(offer))

    def _numbered(self, number: str) -> Listing:
        """A lone table needs no number."""
        if not number and len(self._ids) == 1:
            number = "1"
        id = self._ids[numbered(number, len(self._ids), "table")]
        for table in listings.known(self._visit.lobby):
            if table.table == id and table.removed:
                raise Refused("not_now", "The host has removed you from that table.")
            if table.table == id:
                return table
        raise Refused("unknown_table", f"Table {number} has closed. Type tables for the rest.")


def _typed_name(game: HouseGame) -> str:
    return game.name or "again"
