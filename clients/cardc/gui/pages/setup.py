"""Setting up a table, alone or in a lobby, from the settings that the player has saved.

A game's presets are laid over those settings, and whatever a solo table is opened with is saved for
the next time. A shared room remembers its own games. The request itself is always made by
`opening`, which adds the player's own opponents.
"""

from collections.abc import Callable
from functools import partial
from typing import Final

from msgspec.structs import replace

from cardc.gui.app import App
from cardc.gui.pages.sheets.filled import FilledPage
from cardc.gui.pages.sheets.own import OwnPage
from cardc.gui.pages.sheets.own_offers import own_offer
from cardproto.base import Wire
from cardproto.games import spec
from cardproto.games.poker import Settings as PokerSettings
from cardproto.requests import Open, Request
from cardproto.settings import Settings
from cardproto.sheets import Item, ItemGroup, Menu
from cardscene import scene_kind
from cardscene.forms import Filled, Values
from cardscene.night.presets import PRESETS, settings_of, tastes
from cardscene.night.titles import game_title, terms_title
from cardscene.sheet_parts import Opening
from cardscene.sheets import settings_forms

#: Opens a table of that game, with those settings and any password.
Start = Callable[[Open], object]

#: The name of the opening that has poker's saved settings as they stand.
LAST: Final = "last"


def unusual(settings: Settings) -> Wire:
    """Those that differ from the game's defaults, which is how they are saved."""
    usual = type(settings)().to_wire()
    return {key: value for key, value in settings.to_wire().items() if value != usual[key]}


class Setup:
    def __init__(self, app: App, start: Start, *, shared: bool) -> None:
        self._app, self._start, self._shared = app, start, shared

    def openings(self, game: str) -> list[Opening]:
        """Poker has its presets, and one more if it was last played alone with none of them."""
        saved = self._app.preferences.games.get(game, {})
        if game != "poker":
            return [Opening(game, spec(game).title, scene_kind(game).words.tagline, game, saved)]
        found, tables = [], []
        for name, preset in PRESETS.items():
            if name == "friendly" and not self._shared:
                continue  # Alone, the usual tournament is short and for play already.
            settings = settings_of(name, saved, shared=self._shared)
            tables.append(PokerSettings(**settings))
            about = f"{preset.about}\n{terms_title(tables[-1])}"
            found.append(Opening(name, preset.title, about, game, settings, preset.emblem))
        # Tastes go with every preset, so they alone do not make another game.
        is_own = saved != tastes(saved) or not self._shared
        if is_own and (last := PokerSettings(**saved)) not in tables:
            about = f"{game_title(last)} · {terms_title(last)}"
            title = "Your solo settings" if self._shared else "As last time"
            found.append(Opening(LAST, title, about, game, saved))
        return found

    def item(self, opening: Opening) -> Item:
        name, title = opening.name, opening.title
        at_once = partial(self._open, Open(opening.game, opening.settings))
        change, said = partial(self.change, opening), f"{title}: settings"
        settings = own_offer(f"settings:{name}", "Settings", change, spoken=said, safe=True)
        offer = own_offer(f"open:{name}", title, at_once)
        return Item(offer, opening.about, settings, cards=opening.emblem)

    def change(self, opening: Opening) -> None:
        build = settings_forms.open_table if self._shared else _solo_form
        self._app.push(FilledPage(self._app, partial(build, opening), self._open))

    def _open(self, request: Request) -> None:
        assert isinstance(request, Open)
        settings = unusual(spec(request.game).settings(**request.settings))
        if not self._shared and settings != self._app.preferences.games.get(request.game, {}):
            self._app.remember(request.game, settings)
        self._start(replace(request, settings=settings))


def _solo_form(opening: Opening, values: Values) -> Filled:
    """Nobody else can come, so it has no password."""
    filled = settings_forms.open_table(opening, values)
    form = replace(filled.form, groups=filled.form.groups[:-1], submit="Start")
    return Filled(form, filled.done, filled.request)


class PokerSetupPage(OwnPage):
    def __init__(self, app: App, start: Start) -> None:
        super().__init__(app)
        self._setup = Setup(app, start, shared=False)

    def build(self) -> Menu:
        openings = self._setup.openings("poker")
        presets = tuple(self._setup.item(each) for each in openings if each.name != LAST)
        last = tuple(self._setup.item(each) for each in openings if each.name == LAST)
        return Menu(title="Choose your poker", groups=(ItemGroup("", presets), ItemGroup("", last)))

    def primary(self) -> str:
        """The table that was last played."""
        saved = PokerSettings(**self.app.preferences.games.get("poker", {}))
        openings = self._setup.openings("poker")
        return next(f"open:{e.name}" for e in openings if PokerSettings(**e.settings) == saved)
