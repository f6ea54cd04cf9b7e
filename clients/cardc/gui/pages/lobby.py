"""The room's tables, and opening a new one."""

from collections.abc import Callable
from functools import partial

import msgspec

from cardc.gui.app import App
from cardc.gui.pages.club import ClubPage
from cardc.gui.pages.entry import Entry
from cardc.gui.pages.page import BODY, FOOT, Page, Scroll
from cardc.gui.pages.phones import PhonesPage
from cardc.gui.pages.preferences import PreferencesPage
from cardc.gui.pages.scores import ScoresPage
from cardc.gui.pages.setup import SetupPage
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.link.link import TABLE_PASSWORD
from cardc.plan import opening
from cardc.visit import Visit
from cardproto.games import GAMES, spec
from cardproto.keys import short
from cardproto.notices import Error, Listing
from cardproto.requests import Join
from cardscene import listings
from cardscene.words import counted, listed

_ROWS = 5
_TABLES, _NEW = BODY.cut_left(820, 24)
_PLACES = _TABLES.inset(18).cut_top(40)[1].rows(_ROWS, 8)
_CLUB = Box(BODY.right - 200, 64, 200, 48)


class LobbyPage(Page):
    def __init__(self, app: App, visit: Visit, leave: Callable[[], None]) -> None:
        super().__init__(app)
        self._visit, self._leave, welcome = visit, leave, visit.link.welcome
        hosted = visit.venue.where == "hosted"
        self.title = "Your room" if hosted else (welcome and welcome.room) or visit.venue.where
        self._scroll = Scroll[Listing](_ROWS)
        self._password = ""
        self._joining: Join | None = None

    @property
    def speech(self) -> str:
        return f"{self.title}: {counted(len(self._tables), 'table')}."

    @property
    def _tables(self) -> list[Listing]:
        return listings.known(self._visit.lobby)

    def controls(self) -> list[Control]:
        controls = []
        for table, box in zip(self._scroll.shown(self._tables), _PLACES, strict=False):
            controls += self._table_controls(table, box)
        *buttons, settings, password = _NEW.inset(18).cut_top(40)[1].rows(len(GAMES) + 2, 10)
        for game, box in zip(GAMES, buttons, strict=True):
            title = spec(game).title
            press = partial(self._set_up if spec(game).drop_in else self._open, game)
            controls.append(Control(game, box, title, press, spoken=f"New table of {title}"))
        locked = "set" if self._password else "none"
        return [
            *controls,
            Control("settings", settings.inset(0, 4), "Settings", self._settings, "row", value="›"),
            Control(
                "password",
                password.inset(0, 4),
                "Password",
                self._lock,
                "row",
                value=locked,
                opens_field=True,
            ),
            *self._scroll.controls(self._tables, Box(FOOT.x + 190, FOOT.y, 380, FOOT.h)),
            *(
                Control(f"scores:{game}", _CLUB.moved(-212 * (place + 1), 0), "High scores", show)
                for place, (game, show) in enumerate(self._boards().items())
            ),
            Control("club", _CLUB, "The club", self._club),
            Control("phones", _CLUB.moved(-424, 0), "Phones", self._phones),
            self.back_control(),
        ]

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        for area, title in ((_TABLES, "Tables"), (_NEW, "Open a table")):
            canvas.panel(area, theme.PANEL, theme.LINE)
            canvas.text(
                title, area.inset(18, 10)._replace(h=40), theme.BODY, theme.GOLD, "left", True
            )
        if not self._tables:
            none = "No tables yet. Open one, and your friends will see it here."
            canvas.paragraph(none, _TABLES.inset(60), theme.BODY, theme.MUTED, "centre", True)
        for table, box in zip(self._scroll.shown(self._tables), _PLACES, strict=False):
            canvas.panel(box, theme.WELL)
            top, state, under = box.inset(16, 3)._replace(w=box.w - 290).rows(3, 0)
            canvas.text(listings.title(table), top, theme.SMALL + 1, align="left", bold=True)
            canvas.text(" · ".join(listings.state(table)), state, theme.TINY, theme.GOLD, "left")
            canvas.text(
                _some(canvas, table.people, under.w), under, theme.TINY + 1, theme.MUTED, "left"
            )
        people = self._visit.lobby.people if self._visit.lobby else ()
        here, key = Box(FOOT.right - 560, FOOT.y, 560, FOOT.h).rows(2, 0)
        company = f"Here: {_some(canvas, people, here.w - 40)}"
        canvas.text(company, here, theme.TINY + 1, theme.MUTED, "right")
        canvas.text(
            f"Room key {short(self._visit.link.fingerprint)}",
            key,
            theme.TINY + 1,
            theme.MUTED,
            "right",
        )

    def back(self) -> None:
        self._leave()

    def refused(self, error: Error) -> None:
        if error.code in TABLE_PASSWORD and (join := self._joining):

            def retry(password: str) -> None:
                self._visit.send(msgspec.structs.replace(join, password=password))

            title = "The table's password" if error.code == TABLE_PASSWORD[0] else error.message
            self.app.push(Entry(self.app, title, retry, secret=True))
        else:
            self.app.toast(error.message)

    def _table_controls(self, table: Listing, box: Box) -> list[Control]:
        sit, watch = Box(box.right - 262, box.y + 12, 250, box.h - 24).columns(2, 8)
        label = "Rejoin" if table.yours else "Join" if table.free else "Full"
        about = listings.told(table)
        join = partial(self._join, Join(table.table)) if table.yours or table.free else None
        look = None if table.yours else partial(self._join, Join(table.table, watch=True))
        return [
            Control(f"join:{table.table}", sit, label, join, "primary", spoken=f"{label} {about}"),
            Control(f"watch:{table.table}", watch, "Watch", look, spoken=f"Watch {about}"),
        ]

    def _boards(self) -> dict[str, Callable[[], None]]:
        def show(game: str) -> None:
            self.app.push(ScoresPage(self.app, game, self._visit.link))

        return {game: partial(show, game) for game in GAMES if spec(game).boards}

    def _join(self, request: Join) -> None:
        self._joining = request
        self._visit.send(request)

    def _set_up(self, game: str) -> None:
        self.app.push(SetupPage(self.app, partial(self._open, game), shared=True))

    def _phones(self) -> None:
        self.app.push(PhonesPage(self.app, self._visit.link))

    def _club(self) -> None:
        self.app.push(ClubPage(self.app, self._visit.link))

    def _open(self, game: str) -> None:
        request = opening(game, self.app.preferences, self.app.launch.pairs, shared=True)
        self._visit.send(msgspec.structs.replace(request, password=self._password or None))

    def _settings(self) -> None:
        self.app.push(PreferencesPage(self.app, GAMES[0]))

    def _lock(self) -> None:
        title = "A password for your table, or none"
        self.app.push(Entry(self.app, title, partial(setattr, self, "_password"), secret=True))


def _some(canvas: Canvas, names: tuple[str, ...], width: float) -> str:
    """As many of the names as fit, and a count of the rest."""
    for count in range(min(len(names), 8), 0, -1):
        rest = [counted(len(names) - count, "other")] if count < len(names) else []
        text = listed([*names[:count], *rest])
        if count == 1 or canvas.text_width(text, theme.SMALL) <= width:
            return text
    return "nobody"
