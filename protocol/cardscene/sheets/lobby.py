"""The lobby as a menu, and the form that asks for a table's password."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from cardproto import fields
from cardproto.base import Refused, Wire
from cardproto.games import hosted, spec, title_of
from cardproto.notices import Listing, Lobby
from cardproto.offers import Press
from cardproto.requests import MOST_PASSWORD, AskSheet, Join, MakeMain, Open, Request
from cardproto.settings import seat_bounds
from cardproto.sheets import Field, FieldGroup, Form, Item, ItemGroup, Menu
from cardproto.text import printable
from cardscene import listings, scene_kind
from cardscene.forms import Filled, Values
from cardscene.sheet_parts import Opening, Page, opens
from cardscene.sheets import house_games

#: Goes before a table's id in the `about` of the password's form, for somebody who will watch.
_TO_WATCH = "watch:"
_MOST_SHELVED = 3
#: What a menu calls the kit's games, where it has no room to list them.
FAMILY_GAMES = "Family games"
FAMILY_EMBLEM = ("Qs", "Kh", "Ad")


class Kept(NamedTuple):
    """A saved game of the reader's that cannot go on as it stands."""

    table: str
    game: str
    why: str


def _kept_item(kept: Kept) -> Item:
    id, title = f"shelved:{kept.table}", title_of(kept.game)
    if kept.game not in hosted():
        return Item(Press(id, f"Your saved game of {title}", None), printable(kept.why))
    doubt = "Press again to give up that deal. The scores are kept."
    going_on = Join(kept.table, redeal=True)
    return Item(Press(id, f"Deal again: {title}", going_on, doubt=doubt), printable(kept.why))


def lobby_menu(
    lobby: Lobby, room: str, about: str = "", shelved: Sequence[Kept] = (), *, screen: bool = False
) -> Menu:
    """A shared `screen` is offered no seat, and no table to open."""
    kept = map(_kept_item, shelved[-_MOST_SHELVED:])
    house = [] if screen else house_games.openings(lobby.house_games)
    tables = listings.known(lobby)
    page = Page.named(about).within(len(tables))
    empty = (
        ""
        if tables or shelved
        else "Nobody is playing yet. Open a table, and friends will see it here."
    )
    listing: Callable[[Listing], Item] = table_item
    opening = _opening_group(hosted())
    if screen:
        listing, opening = _watched_item, ItemGroup(opening.title, (), "This screen only watches.")
        empty = "" if tables else "Nobody is playing yet."
    return Menu(
        title=printable(room) or "The lobby",
        subtitle=f"Here: {listings.some_names(lobby.people)}",
        groups=(
            ItemGroup("Tables", (*map(listing, tables[page.rows]), *kept), empty),
            *([_house_group(house)] if house else []),
            opening,
            _room_group(),
        ),
        pages=page.turns("lobby", len(tables), ("Previous tables", "More tables")),
        live=True,
    )


def family_menu() -> Menu:
    kits = (each for each in openings().values() if spec(each.game).is_kit)
    return Menu(title=FAMILY_GAMES, groups=(ItemGroup("", tuple(map(_opening_item, kits))),))


def main_table_menu(lobby: Lobby, about: str) -> Menu:
    """For an owner."""
    tables = [each for each in listings.known(lobby) if not each.locked]
    page = Page.named(about).within(len(tables))
    items = [Item(Press("main", "Whichever has the most people", MakeMain()))]
    for each in tables[page.rows]:
        offer = Press(f"main:{each.table}", listings.title(each), MakeMain(each.table))
        now = " · the main table now" if each.main else ""
        items.append(Item(offer, f"With {listings.some_names(each.people)}{now}"))
    return Menu(
        title="The main table",
        subtitle="The invitation and the TV lead there.",
        groups=(ItemGroup("", tuple(items)),),
        pages=page.turns("main_table", len(tables)),
        live=True,
    )


def openings() -> dict[str, Opening]:
    """By name. Each waits for friends, so a computer takes no seat unless the host says so."""
    return _openings(hosted())


@cache
def _openings(games: tuple[str, ...]) -> dict[str, Opening]:
    found = []
    for game in games:
        kind, about = scene_kind(game), spec(game)
        tagline = about.tagline or kind.words.tagline
        found += kind.presets() or [Opening(game, about.title, tagline, game, {})]
    return {
        each.name: each._replace(settings=for_friends(each.game, each.settings)) for each in found
    }


def for_friends(game: str, settings: Wire) -> Wire:
    """A game that is usually played alone gets all its seats, for whoever comes."""
    kind = spec(game).settings
    if settings.get("seats", kind().seats) == 1:
        settings = settings | {"seats": seat_bounds(kind)[1]}
    return settings | {"fill": False}


def opening_named(name: str, house: Sequence[Opening] = ()) -> Opening:
    known = openings() | {each.name: each for each in house}
    if name not in known:
        raise Refused("unknown_game", fields.unknown("game", name, known))
    return known[name]


def password_form(about: str, values: Values) -> Filled:
    table, password = about.removeprefix(_TO_WATCH), values.get("password", "")
    watch = about.startswith(_TO_WATCH)
    form = Form(
        title="This table needs a password",
        groups=(FieldGroup("", (Field("password", "Password", "secret"),)),),
        submit="Watch" if watch else "Join",
    )
    filled = Filled(form, "You are at the table.", Join(table, watch, password))
    if len(password) > MOST_PASSWORD:
        return Filled(filled.refused(f"Password can have up to {MOST_PASSWORD} characters."))
    return filled


def table_item(table: Listing) -> Item:
    def entering(*, watch: bool) -> Request:
        if table.locked and not table.yours:
            return AskSheet("password", f"{_TO_WATCH}{table.table}" if watch else table.table)
        return Join(table.table, watch)

    title, doubt = listings.title(table), ""
    if table.removed:
        label = f"{title}: the host removed you"
    elif table.occupied:
        label, doubt = f"Move your seat here: {title}", "Press again to show your cards here."
    elif table.yours and table.unfinished:
        label = f"End or resume: {title}"
    elif table.yours and table.phase == "over":
        label = f"Back to the finished game: {title}"
    elif table.yours:
        label = f"Back to your seat: {title}"
    elif table.free:
        cost = f" for {printable(table.price)}" if table.price else ""
        # In the waiting room nothing is owed yet, and the price is on show.
        buys_in = table.late or (table.price and table.phase not in ("waiting", "over"))
        label, doubt = f"Join {title}", f"Press again to buy in{cost}." if buys_in else ""
    elif table.phase == "over":
        label = f"{title}: finished"
    else:
        label = f"{title}: full"
    sitting = entering(watch=False) if table.yours or table.free else None
    watching = entering(watch=True) if table.occupied or not table.yours else None
    if table.removed:
        sitting = watching = None
    return Item(
        Press(f"join:{table.table}", label, sitting, doubt=doubt),
        " · ".join([f"With {listings.some_names(table.people)}", *listings.state(table)]),
        Press(f"watch:{table.table}", "Watch", watching, f"Watch {title}"),
    )


def _watched_item(table: Listing) -> Item:
    item = table_item(table)
    watching = item.beside.makes if item.beside else None
    offer = Press(item.offer.id, listings.title(table), watching)
    return replace(item, offer=offer)


def _opening_item(opening: Opening) -> Item:
    name, title = opening.name, opening.title
    at_once = Open(opening.game, opening.settings)
    offer = Press(f"open:{name}", title, at_once, f"Open a table: {title}")
    first, spoken = AskSheet("open", name), f"{title}: settings and password"
    settings = Press(f"settings:{name}", "Settings", first, spoken, safe=True)
    return Item(offer, opening.about, settings, cards=opening.emblem)


def _house_group(house: Sequence[Opening]) -> ItemGroup:
    items = [_opening_item(each) for each in house]
    if not any(map(house_games.is_saved, house)):
        return ItemGroup("Played lately", tuple(items))
    items.append(Item(opens("forget_game", "Forget a house game")))
    return ItemGroup("House games", tuple(items))


@cache
def _opening_group(games: tuple[str, ...]) -> ItemGroup:
    return ItemGroup("Open a table", tuple(map(_opening_item, _openings(games).values())))


@cache
def _room_group() -> ItemGroup:
    offers = (
        opens("club", "The club"),
        opens("tab", "The tab"),
        opens("practice", "Get better at poker"),
        opens("scores", "High scores"),
        opens("invitation", "Invite a friend"),
        opens("people", "People"),
        opens("help", "Help"),
    )
    return ItemGroup("The room", tuple(map(Item, offers)))
