"""A shared room's lobby. It is the room's own menu, but opens tables from the player's settings."""

from collections.abc import Callable

from msgspec.structs import replace

from cardc.gui.app import App
from cardc.gui.pages.hosting import Hosting
from cardc.gui.pages.setup import Setup
from cardc.gui.pages.sheets.asked import AskedPage, SheetStack
from cardc.gui.pages.sheets.filled import FilledPage
from cardc.gui.stacked import Stacked
from cardc.link.venue import Own
from cardc.plan import opening
from cardc.visit import Visit
from cardproto.games import GAMES
from cardproto.keys import short
from cardproto.notices import Error
from cardproto.requests import AskSheet, Open, Request
from cardproto.sheets import Item, ItemGroup, Menu, Report, Sheet
from cardscene import listings
from cardscene.sheet_parts import opens
from cardscene.sheets import house_games
from cardscene.sheets.lobby import FAMILY_GAMES


class LobbyPage(AskedPage):
    menu_floats = False

    def __init__(self, app: App, visit: Visit, leave: Callable[[], None]) -> None:
        super().__init__(_LobbySheets(app, visit, self), AskSheet("lobby"))
        self._visit, self._leave = visit, leave

    def primary(self) -> str:
        """One's own seat, or else the table where friends are, or else the group's own game."""
        lobby = self._visit.lobby
        for table in listings.known(lobby):
            if table.occupied:  # This screen may be the one that everybody can see.
                return f"watch:{table.table}"
            if (table.yours or (table.here and table.free)) and not listings.is_deserted(table):
                return f"join:{table.table}"
        house = house_games.openings(lobby.house_games if lobby else ())
        return f"open:{house[0].name}" if house else ""

    def back(self) -> None:
        self._leave()

    def fail(self, message: str) -> None:
        """A room that cannot show its lobby has nothing to stay for."""
        if self.stack.link.state == "up":
            self.app.close_above(self.app.pages[0])
            self.app.toast(message)

    def refused(self, error: Error) -> None:
        """For a request to join a table or to open one, which may have come from its settings."""
        if isinstance(top := self.app.pages[-1], FilledPage):
            top.refused(error.message)
        else:
            self.app.toast(error.message)


class _LobbySheets(SheetStack):
    def __init__(self, app: App, visit: Visit, ground: Stacked) -> None:
        super().__init__(app, visit.link, ground)
        self._visit = visit
        self._setup = Setup(app, self._start, shared=True)
        self._hosting = Hosting(self, visit.venue) if isinstance(visit.venue, Own) else None
        self._shown: tuple[object, object] = None, None

    def send(self, request: Request) -> None:
        self._visit.send(request)

    def follows(self) -> object:
        """The same object, for as long as nothing has changed."""
        lobby, serves_phones = self._visit.lobby, self._hosting and self._hosting.serves_phones
        standing = serves_phones, self.link.welcome
        if self._shown[0] is not lobby or self._shown[1] != standing:
            self._shown = lobby, standing
        return self._shown

    def amended(self, name: str, sheet: Sheet) -> Sheet:
        if name == "device" and isinstance(sheet, Report) and self._hosting:
            return self._hosting.with_way_on(sheet)
        if name != "lobby" or not isinstance(sheet, Menu):
            return sheet
        return replace(
            sheet,
            title="Your room" if self._visit.venue.where == "hosted" else sheet.title,
            subtitle=f"Room key {short(self.link.fingerprint)} · {sheet.subtitle}",
            groups=self._in_three_columns(sheet.groups),
        )

    def _in_three_columns(self, groups: tuple[ItemGroup, ...]) -> tuple[ItemGroup, ...]:
        """Each group is a column, and more would be too narrow. So house games join the tables."""
        if len(groups) not in (3, 4):  # A later release's lobby is shown as it comes.
            return groups
        tables, *house, openings, room = groups
        if house:
            tables = ItemGroup("Tonight", (*tables.items, *house[0].items))
        if self._hosting:
            room = replace(room, items=(*room.items, *self._hosting.items()))
        if openings.items:  # The TV is offered none.
            openings = self._with_own_settings(openings)
        return tables, openings, room

    def _with_own_settings(self, group: ItemGroup) -> ItemGroup:
        """Only the room knows the settings of the kit's games, so those have a sheet of its own."""
        openings = (each for game in GAMES for each in self._setup.openings(game))
        family = Item(opens("family_games", FAMILY_GAMES), "Hearts and its like")
        return replace(group, items=(*map(self._setup.item, openings), family))

    def _start(self, wanted: Open) -> None:
        preferences = replace(self.app.preferences, games={wanted.game: wanted.settings})
        request = opening(wanted.game, preferences, self.app.launch.pairs, shared=True)
        self.send(replace(request, password=wanted.password))
