"""A room's house games: how one is offered, the form that saves one, and the menu that forgets."""

from collections.abc import Mapping, Sequence
from typing import Final

from cardproto.base import Wire
from cardproto.games import spec
from cardproto.notices import HouseGame
from cardproto.offers import Press
from cardproto.requests import ForgetGame, SaveGame
from cardproto.sheets import Field, FieldGroup, Form, Item, ItemGroup, Menu
from cardproto.text import NAME_LENGTH, printable, tidy
from cardscene import scene_kind, table
from cardscene.forms import Filled, Values
from cardscene.settings import unusual
from cardscene.sheet_parts import Opening
from cardscene.words import AnyUpdate

#: Begins the name of a house game's opening, so that it is never that of a preset.
PREFIX: Final = "house:"
#: The name under which a room keeps the last game but one.
BEFORE: Final = "Game before"
#: By name, the titles of the games that a room keeps without being asked.
_RECENT: Final = {"": "The same as last time", BEFORE: "The game before last"}


def openings(games: Sequence[HouseGame]) -> list[Opening]:
    return [_opening(each.name, each.game, each.settings) for each in games]


def is_saved(opening: Opening) -> bool:
    """Whether somebody made it a house game, and it was not merely played lately."""
    return opening.name.removeprefix(PREFIX) not in _RECENT


def as_last_played(opening: Opening, last_settings: Mapping[str, Wire], habits: Wire) -> Opening:
    """`last_settings` is by game. A preset stands for its own settings, and so it keeps them.

    The group's present `habits` will replace those of last time, which are therefore not told.
    """
    if opening.name != opening.game or opening.game not in last_settings:
        return opening
    settings = last_settings[opening.game]
    terms = unusual(spec(opening.game).settings.parse(settings), known=habits)
    about = f"As last time. {terms}" if terms else opening.about
    return opening._replace(about=about, settings=settings)


def _opening(name: str, game: str, settings: Wire) -> Opening:
    parsed = spec(game).settings.parse(settings)
    title, stakes = scene_kind(game).words.billing(parsed)
    terms = (title or spec(game).title, stakes, f"{parsed.seats} seats")
    about = " · ".join(filter(None, terms))
    return Opening(PREFIX + name, _RECENT.get(name) or printable(name), about, game, settings)


def save_form(update: AnyUpdate, values: Values) -> Filled:
    table.check_host(update)
    name, error = tidy(values.get("name", "")), ""
    if len(name) > NAME_LENGTH:
        error = f"Name can have up to {NAME_LENGTH} characters."
    elif "name" in values and not name:
        error = "Name is needed, such as Friday night."
    form = Form(
        title="Make it a house game",
        subtitle="The lobby will offer this game, with these settings, in one press.",
        groups=(FieldGroup("", (Field("name", "Name", "text", name, name, error=error),)),),
        submit="Save",
    )
    if error or not name:
        return Filled(form)
    return Filled(form, f"{name} is now a house game.", SaveGame(name))


def forget_menu(names: Sequence[str]) -> Menu:
    """`names` are the house games that the asker may forget."""
    sure = "Press again to forget it."
    offers = (Press(f"forget:{n}", printable(n), ForgetGame(n), doubt=sure) for n in names)
    note = "" if names else "You have saved none. A table's host saves one from its menu."
    group = ItemGroup("", tuple(map(Item, offers)), note)
    return Menu(title="Forget a house game", groups=(group,))
