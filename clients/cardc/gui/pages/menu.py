"""The first screen, and the choice of a game to play at this machine."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cardc.gui.app import App
from cardc.gui.pages.club import ClubPage
from cardc.gui.pages.demo import Idler
from cardc.gui.pages.devices.ports import DevicesPage
from cardc.gui.pages.dialog import Dialog
from cardc.gui.pages.entry import Entry
from cardc.gui.pages.join import JoinPage
from cardc.gui.pages.page import BODY, FOOT, Page
from cardc.gui.pages.preferences import PreferencesPage
from cardc.gui.pages.room import RoomPage
from cardc.gui.pages.scores import ScoresPage
from cardc.gui.pages.setup import SetupPage
from cardc.gui.pages.tapes.recordings import RecordingsPage
from cardc.gui.skins.stage import most_players, paint_emblem
from cardc.gui.widgets import theme
from cardc.gui.widgets.box import Box
from cardc.gui.widgets.canvas import Canvas
from cardc.gui.widgets.control import Control
from cardc.gui.widgets.fan import paint_fan
from cardc.link import venue
from cardc.plan import Plan, opening
from cardproto.games import GAMES, spec
from cardproto.text import NAME_LENGTH, NO_NAME, tidy
from cardscene import scene_kind

_COLUMN = Box(720, 120, 440, 520)
_FAN = ("Ts", "Jh", "Qc", "Kd", "As")


class MenuPage(Page):
    title = "cardd, the card room"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._unfinished = app.profile.unfinished
        self._idler = Idler(app)

    def tick(self, now_ms: int) -> None:
        self._idler.tick(now_ms, self.app.pages[-1:] == [self])

    def surfaced(self) -> None:
        self._unfinished = self.app.profile.unfinished

    def controls(self) -> list[Control]:
        app = self.app
        main: dict[str, Callable[[], object]] = {
            "Play the computer": lambda: app.push(SoloPage(app)),
            "Host a game": lambda: app.push(
                RoomPage(app, venue.hosted(app.launch.listen, app.launch.web), Plan())
            ),
            "Join a game": lambda: app.push(JoinPage(app)),
        }
        if self._unfinished and self._unfinished.game in GAMES:
            main = {f"Continue {spec(self._unfinished.game).title}": self._continue, **main}
        lesser: dict[str, Callable[[], object]] = {
            "Preferences": lambda: app.push(PreferencesPage(app)),
            "Devices": self.open_devices,
            "Recordings": self.open_recordings,
            "Quit": app.quit,
        }
        height = len(main) * 76 + 216
        top, rest = Box.around(_COLUMN.centre, _COLUMN.w, height).cut_top(len(main) * 76 - 12, 28)
        name, *rows = rest.rows(3)
        small = [box for row in rows for box in row.columns(2)]
        return [
            *(
                Control(
                    label, box, label, press, "button" if n else "primary", size=theme.HEADING - 3
                )
                for n, ((label, press), box) in enumerate(
                    zip(main.items(), top.rows(len(main)), strict=True)
                )
            ),
            Control(
                "name",
                name,
                "Your name",
                self._rename,
                "row",
                value=app.name or NO_NAME,
                opens_field=True,
            ),
            *(
                Control(label, box, label, press)
                for (label, press), box in zip(lesser.items(), small, strict=True)
            ),
        ]

    def paint(self, canvas: Canvas) -> None:
        canvas.felt()
        paint_fan(canvas, _FAN, (370, 290), 150)
        canvas.text("cardd", Box(120, 440, 500, 110), theme.HUGE, bold=True)
        canvas.text("The card room", Box(120, 548, 500, 40), theme.HEADING, theme.GOLD)

    def back(self) -> None:
        self.focus = "Quit"

    def open_devices(self) -> None:
        self.app.push(DevicesPage(self.app))

    def open_recordings(self) -> None:
        self.app.push(RecordingsPage(self.app))

    def _rename(self) -> None:
        def done(name: str) -> None:
            self.app.launch = replace(self.app.launch, name=None)
            self.app.choose(name=tidy(name))

        self.app.push(Entry(self.app, "Your name", done, self.app.name, limit=NAME_LENGTH))

    def _continue(self) -> None:
        assert self._unfinished
        app, game = self.app, self._unfinished
        place = venue.again(game.where, app.profile, app.launch.listen, app.launch.web)
        app.push(RoomPage(app, place, Plan(table=game.table, players=game.players)))


class SoloPage(Page):
    title = "Choose a game"

    def controls(self) -> list[Control]:
        controls = []
        for game, tile in zip(GAMES, self._tiles(), strict=True):
            about = spec(game)
            spoken = f"{about.title}. {scene_kind(game).words.tagline}"
            press = partial(self._set_up if about.drop_in else self._play, game)
            controls.append(Control(game, tile, about.title, press, "bare", spoken=spoken))
            extras: dict[str, Callable[[], object]] = {"Settings": partial(self._settings, game)}
            if about.drop_in:
                extras["Past nights"] = lambda: self.app.push(ClubPage(self.app))
            if about.boards:
                extras["High scores"] = partial(self._scores, game)
            line = Box(tile.x, tile.bottom + theme.GAP, tile.w, 44)
            row = line.columns(len(extras), 8)
            if (most := most_players(game)) > 1:
                label = "Two players" if most == 2 else f"2 to {most} players"
                extras[label] = partial(self._count_people, game, most)
                row.append(line.moved(0, line.h + 8))
            controls += [
                Control(
                    f"{game}:{label}",
                    box,
                    label,
                    press,
                    spoken=f"{about.title}: {label}",
                    size=theme.SMALL,
                )
                for (label, press), box in zip(extras.items(), row, strict=True)
            ]
        return [*controls, self.back_control()]

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        for game, tile in zip(GAMES, self._tiles(), strict=True):
            words = scene_kind(game).words
            canvas.panel(tile, theme.PANEL, theme.LINE)
            paint_emblem(canvas, game, (tile.centre[0], tile.y + 135))
            title, rest = tile.inset(18).cut_top(236)[1].cut_top(44, 4)
            canvas.text(spec(game).title, title, theme.HEADING, bold=True)
            canvas.paragraph(words.tagline, rest, theme.SMALL, theme.MUTED, "centre")

    def _tiles(self) -> list[Box]:
        return Box(BODY.x, BODY.y + 12, BODY.w, FOOT.y - BODY.y - 148).columns(len(GAMES), 20)

    def _settings(self, game: str) -> None:
        self.app.push(PreferencesPage(self.app, game, start=partial(self._play, game)))

    def _set_up(self, game: str) -> None:
        self.app.push(SetupPage(self.app, partial(self._play, game), shared=False))

    def _count_people(self, game: str, most: int) -> None:
        if most == 2:
            self._play(game, 2)
            return
        counts = {f"{n} players": partial(self._play, game, n) for n in range(2, most + 1)}
        text = "Each has a gamepad, a part of the keyboard or the mouse."
        self.app.push(Dialog(self.app, "How many at this window?", text, {**counts, "Back": None}))

    def _scores(self, game: str) -> None:
        self.app.push(ScoresPage(self.app, game))

    def _play(self, game: str, players: int = 1) -> None:
        app = self.app
        table = opening(game, app.preferences, app.launch.pairs, shared=False, players=players)
        place = venue.private(app.profile, table.settings.get("seed") is not None)
        self.close()
        app.push(RoomPage(app, place, Plan(table, players=players)))
