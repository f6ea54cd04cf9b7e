"""What a host can do between games: go on to another game, and put the seats in order."""

from collections.abc import Sequence
from typing import Final

from cardproto.base import Refused, Wire
from cardproto.games import spec
from cardproto.offers import Press
from cardproto.requests import Arrange, MoveOn
from cardproto.settings import describe, seat_bounds
from cardproto.sheets import Choice, Field, FieldGroup, Form, Item, ItemGroup, Menu
from cardproto.text import printable
from cardscene import table
from cardscene.forms import Filled, Values
from cardscene.sheet_parts import Opening
from cardscene.words import AnyUpdate, listed

#: How a group likes to play, whatever the game.
_HABITS: Final = ("turn_seconds", "pace")


def may_move_on(update: AnyUpdate) -> bool:
    """A family game has nothing at stake, and so can be given up at any time."""
    return table.is_between_games(update) or spec(update.game).is_kit


def habits(update: AnyUpdate) -> Wire:
    """Those that have been set at this table. They go with the group to its next game."""
    chosen = (each for each in describe(spec(update.game).settings) if each.key in _HABITS)
    values = ((each, getattr(update.settings, each.key)) for each in chosen)
    return {each.key: value for each, value in values if value != each.default}


def next_game_menu(update: AnyUpdate, house: Sequence[Opening], usual: Sequence[Opening]) -> Menu:
    """A house game keeps its own turn clock and pace, since the host saved it with them."""
    table.check_host(update)
    people, gives_up = _people_from_host(update), not table.is_between_games(update)
    doubt = "Press again to give up this game." if gives_up else ""

    def item(opening: Opening) -> Item:
        request = MoveOn(opening.game, opening.settings, gives_up) if may_move_on(update) else None
        most, about = seat_bounds(spec(opening.game).settings)[1], opening.about
        if len(people) > most:
            rest = listed(people[most:]) if len(people) - most <= 3 else "the rest"
            about = f"It seats {most}, so {rest} will watch."
        return Item(Press(f"next:{opening.name}", opening.title, request, doubt=doubt), about)

    usual = [_with_habits(opening, habits(update)) for opening in usual]
    if spec(update.game).is_kit:
        usual = sorted(usual, key=lambda opening: not spec(opening.game).is_kit)
    groups = [ItemGroup("House games", tuple(map(item, house)))] if house else []
    return Menu(
        title="Another game",
        subtitle=_what_follows(update),
        groups=(*groups, ItemGroup("Games", tuple(map(item, usual)))),
        live=True,
    )


def _with_habits(opening: Opening, habits: Wire) -> Opening:
    known = spec(opening.game).settings.__struct_fields__
    carried = {key: value for key, value in habits.items() if key in known}
    return opening._replace(settings=opening.settings | carried)


def _people_from_host(update: AnyUpdate) -> list[str]:
    """In the order in which they are given seats at the next game."""
    first = update.seat or 0
    players = (*update.players[first:], *update.players[:first])
    return [printable(e.name) for e in players if e and e.kind == "person" and not e.away]


def _what_follows(update: AnyUpdate) -> str:
    if not may_move_on(update):
        return "End this game first."
    sentences = ["Everybody here comes with you."]
    if not table.is_between_games(update):
        sentences.append("This game is given up, and nobody wins it.")
    elif len(_people_from_host(update)) > 2 and may_arrange(update):
        sentences.append("If seats run short, Order of the seats decides who plays.")
    return " ".join(sentences)


def may_arrange(update: AnyUpdate) -> bool:
    return table.is_between_games(update) and not update.tournament and len(_names(update)) > 1


def seats_form(update: AnyUpdate, values: Values) -> Filled:
    """A place that was not changed goes to whoever is left over, so one choice moves one person."""
    table.check_host(update)
    if not may_arrange(update):
        raise Refused("not_now", "Two or more seats can be put in order, between games.")
    names = _names(update)
    chosen: dict[int, str] = {}
    for place, was in enumerate(names):
        name = values.get(f"place_{place + 1}", was)
        if name != was and name in names and name not in chosen.values():
            chosen[place] = name
    rest = iter(name for name in names if name not in chosen.values())
    order = [chosen.get(place) or next(rest) for place in range(len(names))]
    choices = tuple(Choice(name, printable(name)) for name in names)
    fields = (
        Field(f"place_{n}", f"Place {n}", "choice", name, printable(name), choices=choices)
        for n, name in enumerate(order, 1)
    )
    form = Form(
        title="Order of the seats",
        subtitle="Go round to the left, as the deal does.",
        groups=(FieldGroup("", tuple(fields)),),
        submit="Save",
    )
    if order == names:
        return Filled(form, "Nothing was changed.")
    return Filled(form, "The seats are in order.", Arrange(tuple(order)))


def _names(update: AnyUpdate) -> list[str]:
    return [each.name for each in update.players if each and not each.gone]
