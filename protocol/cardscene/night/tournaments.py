"""How a tournament stands, in words, and what it offers."""

from collections.abc import Iterator

from cardproto.games.poker import Settings
from cardproto.night import Tournament
from cardproto.offers import Offer, Press
from cardproto.requests import Join, Rebuy, Split
from cardproto.text import printable
from cardscene.headline import Headline
from cardscene.night.titles import stakes_title
from cardscene.sums import money, ordinal
from cardscene.words import AnyUpdate, counted, listed

_WAYS = {"icm": "ICM", "chips": "chips"}


def level(event: Tournament) -> Headline:
    """The level, and how long it has to go."""
    if event.state == "break":
        return Headline("Break", event.due_ms or 0)
    if event.hands_left is None:
        return Headline(f"Level {event.level}", event.due_ms or 0)
    return Headline(f"Level {event.level} · {counted(event.hands_left, 'more hand')}")


def clock(event: Tournament, clock_ms: int) -> str:
    return level(event).line(clock_ms)


def upcoming(event: Tournament, settings: Settings) -> str:
    blinds = event.blinds if event.state == "break" else event.next_blinds
    return f"Next: {stakes_title(settings, blinds).removeprefix('Blinds ').replace('Ante', 'ante')}"


def field(event: Tournament) -> str:
    return f"{event.left} of {event.entered} left · Average {money(event.average)}"


def prizes(event: Tournament, most: int = 3) -> str:
    first = [f"{ordinal(n)} {money(prize)}" for n, prize in enumerate(event.prizes[:most], 1)]
    if len(event.prizes) > most:
        first.append(f"{len(event.prizes)} paid")
    return " · ".join(first)


def table_number(update: AnyUpdate) -> int | None:
    """The number of the viewer's table, counted from 1. None if it is the only one in play."""
    tables = update.tournament.tables if update.tournament else ()
    several = update.table in tables and len([each for each in tables if each]) > 1
    return tables.index(update.table) + 1 if several else None


def hold_up(update: AnyUpdate) -> str:
    """Why the next hand may be slow to come."""
    if not (event := update.tournament):
        return ""
    if agreed := [share for share in event.split if share.agreed]:
        return printable(f"{agreed[0].name} would split by {_WAYS[agreed[0].agreed or 'icm']}")
    states = {"hand_for_hand": "Hand for hand", "break": "Break", "last_hand": "The last hand"}
    alone = sum(player is not None for player in update.players) < 2
    return states.get(event.state, "Waiting for players" if alone else "")


def own_standing(update: AnyUpdate) -> str:
    if not (entry := update.entry) or entry.place is None:
        return ""
    if entry.may_buy:
        return "You are out of chips, but may still buy in again."
    prize = f", and win {money(entry.prize)}" if entry.prize else ""
    return f"You finish {ordinal(entry.place)}{prize}."


def spoken(update: AnyUpdate) -> list[str]:
    if not (event := update.tournament):
        return []
    paid = f"Prizes: {prizes(event, 10)}."
    if event.state == "entering":
        return [f"{entries(event, update.settings)}.", paid.replace(" · ", ", ")]
    blinds = stakes_title(update.settings, event.blinds)
    lines = [
        f"{clock(event, update.clock_ms)} to go. {blinds}. {upcoming(event, update.settings)}.",
        f"{field(event)}.{f' This is table {n}.' if (n := table_number(update)) else ''}",
        paid,
        "Late entry is open." if event.late_entry else "",
        "Rebuys are open." if event.rebuys else "",
        *split_words(event),
        own_standing(update),
    ]
    return [line.replace(" · ", ", ") for line in lines if line]


def entries(event: Tournament, settings: Settings) -> str:
    return f"{event.entered} of {settings.field} entered, and {event.left} ready"


def split_words(event: Tournament) -> list[str]:
    def shares(way: str) -> str:
        return listed([f"{each.name} {money(getattr(each, way))}" for each in event.split])

    lines = (f"A split by {name} gives {shares(way)}." for way, name in _WAYS.items())
    return [*map(printable, lines)] if event.split else []


def offers(update: AnyUpdate) -> Iterator[Offer]:
    event, entry = update.tournament, update.entry
    if event is None or event.state in ("entering", "over"):
        return
    if entry and entry.may_buy:
        cost = money(update.settings.entry_fee)
        words = f"{money(entry.may_buy)} in chips, for {cost}"
        if entry.place:
            yield Press("rebuy", "Buy in again", Rebuy(), f"Buy in again: {words}")
        else:
            yield Press("add_on", f"Add-on for {cost}", Rebuy(), f"Take the add-on: {words}")
    if entry is None and event.late_entry:
        yield Press("enter", "Enter late", Join(event.id))
    if own := next((each for each in event.split if entry and each.name == entry.name), None):
        for way in ("icm", "chips"):
            label = f"Split by {_WAYS[way]}: {money(getattr(own, way))}"
            yield Press(f"split_{way}", label, None if own.agreed == way else Split(way))
        if any(each.agreed for each in event.split):
            yield Press("play_on", "Play on", Split(None))
    tables = [*filter(None, event.tables)]
    if update.seat is None and update.table in tables and len(tables) > 1:
        following = tables[(tables.index(update.table) + 1) % len(tables)]
        yield Press("next_table", "Next table", Join(following, watch=True))
