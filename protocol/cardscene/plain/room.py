"""The lobby, a table's settings and a ledger, as JSON."""

from functools import cache

from cardproto.base import Wire
from cardproto.games import GAMES, spec
from cardproto.games.poker import Settings as Poker
from cardproto.night import Rank
from cardproto.notices import Ledger, Lobby
from cardproto.requests import Open
from cardproto.settings import Settings
from cardscene import listings, scene_kind
from cardscene.night import ledgers
from cardscene.night.presets import PRESETS, settings_of
from cardscene.night.titles import terms_title
from cardscene.plain.data import named, person
from cardscene.settings import offered, shown
from cardscene.sums import signed


def lobby(notice: Lobby) -> Wire:
    tables = [
        {"listing": each, "title": listings.title(each), "state": " · ".join(listings.state(each))}
        for each in listings.known(notice)
    ]
    return {"tables": tables, "openings": _openings()}


@cache
def _openings() -> list[Wire]:
    """Each waits for friends, so AI takes no seat unless the host says so."""
    found = []
    for name, preset in PRESETS.items():
        settings = settings_of(name, {}, shared=True)
        about = f"{preset.about} {terms_title(Poker(**settings))}"
        opens = Open("poker", settings | {"fill": False})
        found.append({"title": preset.title, "about": about, "makes": opens})
    for game in GAMES[1:]:
        about, opens = scene_kind(game).words.tagline, Open(game, {"fill": False})
        found.append({"title": spec(game).title, "about": about, "makes": opens})
    return found


def form(settings: Settings) -> list[Wire]:
    return [
        {
            "key": each.key,
            "title": each.title,
            "about": each.description,
            "value": getattr(settings, each.key),
            "shown": shown(getattr(settings, each.key)),
            "choices": [] if each.bounds else [(choice, shown(choice)) for choice in each.choices],
            "bounds": each.bounds,
            "many": each.many,
            "depth": each.depth,
        }
        for each in offered(settings)
    ]


def ledger(notice: Ledger) -> Wire:
    sheet = ledgers.sheet(notice)
    rows = [
        {**person(row.name, row.face), "place": row.place, "net": row.net, "cells": cells}
        for row, cells in sheet.rows
    ]
    graph = {"hands": notice.graph_hands, "lines": notice.graph}
    whole: Wire = named(sheet._replace(rows=[]))
    return whole | {"rows": rows, "over": notice.over, "graph": graph}


def signed_net(rank: Rank) -> str:
    return signed(rank.net)
