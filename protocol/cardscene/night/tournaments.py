"""How a tournament stands, in words, and what it offers."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from cardproto.base import Record
from cardproto.events import Placed
from cardproto.games.poker import Settings
from cardproto.money import NO_MONEY, Cents
from cardproto.night import Level, SplitShare, Tournament
from cardproto.notation import PLAY_DOLLARS
from cardproto.offers import Offer, Press
from cardproto.requests import Approve, CancelRebuy, Join, ProposeSplit, Rebuy, Split
from cardproto.text import printable
from cardscene.headline import Headline, countdown
from cardscene.night.titles import entry_fee, stakes_title
from cardscene.sums import money, ordinal
from cardscene.words import AnyUpdate, counted, listed

_WAYS = {"icm": "ICM", "chips": "chips"}
WAYS_EXPLAINED = {
    "icm": "ICM pays each stack what it would win on average if play went on.",
    "chips": "By chips, each has the lowest prize left, and the rest goes by the stacks.",
}


class DealShare(Record, frozen=True):
    name: str
    money: str
    answer: str
    #: They have agreed, and nobody has agreed to anything else.
    agrees: bool


class Deal(Record, frozen=True):
    """A split of the prizes that is being talked about."""

    shares: tuple[DealShare, ...]
    explanation: str


class Overview(NamedTuple):
    """What the sheets show of a running tournament, beyond what every update holds."""

    settings: Settings
    coming_levels: list[Level]
    #: By the table's number, each player's name and chips.
    tables: dict[int, list[tuple[str, int]]]


class PaidEntry(NamedTuple):
    """One person's entry, as the host who may cancel it is shown it."""

    name: str
    #: The entry, and each rebuy and add-on.
    buys: int
    chips: int
    absent: bool
    #: Why it cannot be cancelled, if it cannot.
    obstacle: str


def level(event: Tournament) -> Headline:
    """The level, and how long it has to go."""
    if event.state == "break":
        return Headline("Break", event.due_ms or 0)
    if event.hands_left is None:
        return Headline(f"Level {event.level}", event.due_ms or 0)
    return Headline(f"Level {event.level} · {counted(event.hands_left, 'more hand')}")


def clock(event: Tournament, clock_ms: int) -> str:
    return level(event).line(clock_ms)


def upcoming(event: Tournament, settings: Settings, *, is_due: bool = False) -> str:
    """The next blinds. If the present level's own have yet to be dealt, then it `is_due`."""
    on_break = event.state == "break"
    blinds = event.blinds if is_due or on_break else event.next_blinds
    sums = stakes_title(settings, blinds).removeprefix("Blinds ").replace("Ante", "ante")
    return f"Next hand: {sums}" if is_due and not on_break else f"Next: {sums}"


def next_break(event: Tournament, settings: Settings) -> str:
    """A game with no pauses has no breaks."""
    if not settings.break_every or settings.pace == "instant" or event.state == "break":
        return ""
    levels_before = -event.level % settings.break_every
    if levels_before > 1 and event.level + levels_before >= settings.planned_levels:
        return ""  # It should all be over by then.
    return (
        f"Break after {f'level {event.level + levels_before}' if levels_before else 'this level'}"
    )


def field(event: Tournament, settings: Settings) -> str:
    return f"{event.left} of {event.entered} left · Average {settings.written(event.average)}"


def prize(settings: Settings, whole: int, cents: Cents) -> str:
    """A sum from the pool: in money where the room gave it so, and otherwise in play dollars."""
    if (currency := settings.played_for) and (cents or not whole):
        return money(cents, currency)
    return PLAY_DOLLARS.written(whole)


def share_of(settings: Settings, share: SplitShare, way: str) -> str:
    if way == "icm":
        return prize(settings, share.icm, share.icm_money)
    return prize(settings, share.chips, share.chips_money)


def _is_joint(event: Placed, update: AnyUpdate) -> bool:
    if update.entry and update.entry.name == event.name:
        return update.entry.joint
    others = (each for each in update.events if isinstance(each, Placed) and each != event)
    return any(each.place == event.place for each in others)


def placed(event: Placed, update: AnyUpdate) -> str:
    own = update.entry and update.entry.name == event.name
    finishes, wins = ("You finish", "win") if own else (f"{event.name} finishes", "wins")
    won = ""
    if event.prize or event.money:
        won = f", and {wins} {prize(update.settings, event.prize, event.money)}"
    joint = "joint " if _is_joint(event, update) else ""
    return printable(f"{finishes} {joint}{ordinal(event.place)}{won}.")


def prizes(event: Tournament, settings: Settings, most: int = 3) -> str:
    ladder = zip_longest(event.prizes[:most], event.prizes_money[:most], fillvalue=NO_MONEY)
    first = [f"{ordinal(n)} {prize(settings, *each)}" for n, each in enumerate(ladder, 1)]
    if len(event.prizes) > most:
        first.append(f"{len(event.prizes)} paid")
    return " · ".join(first)


def table_number(update: AnyUpdate) -> int | None:
    """The number of the viewer's table, counted from 1. None if it is the only one in play."""
    tables = update.tournament.tables if update.tournament else ()
    several = update.table in tables and len([each for each in tables if each]) > 1
    return tables.index(update.table) + 1 if several else None


def is_talking(event: Tournament) -> bool:
    """Whether the next hand is waiting for the answers to a split."""
    return event.split_firm and bool(event.split_asked_by or event.split_due_ms)


def _is_divided(event: Tournament) -> bool:
    return len({share.agreed for share in event.split} - {None}) > 1


def _way_shown(event: Tournament) -> str:
    """All the sums on show are of one split, so that they add up to the prizes."""
    return next((each.agreed for each in event.split if each.agreed), "icm")


def deal(event: Tournament, settings: Settings) -> Deal | None:
    if not is_talking(event):
        return None
    shares, way = [], _way_shown(event)
    for share in event.split:
        agrees = bool(share.agreed) and not _is_divided(event)
        if share.agreed:
            answer = f"{'✓ Agrees' if agrees else 'Wants it'} by {_WAYS[share.agreed]}"
        else:
            answer = "Goes along" if share.goes_along else "Yet to answer"
        money_due = share_of(settings, share, way)
        shares.append(DealShare(printable(share.name), money_due, answer, agrees))
    if _is_divided(event):
        return Deal(tuple(shares), f"These sums are by {_WAYS[way]}. All must choose the same.")
    return Deal(tuple(shares), WAYS_EXPLAINED[way])


def agreement(event: Tournament) -> str:
    """Who has agreed to a split so far, and to which."""
    parts = []
    for way, name in _WAYS.items():
        if agreed := [share.name for share in event.split if share.agreed == way]:
            parts.append(f"{listed(agreed)} {'agree' if agreed[1:] else 'agrees'} by {name}")
    if _is_divided(event):
        parts.append("all must choose the same")
    return printable("; ".join(parts)) or "Nobody has agreed yet"


def share_words(event: Tournament, share: SplitShare, settings: Settings) -> str:
    """Beside a player's seat. There are no ticks while people agree to different splits."""
    way = _way_shown(event)
    words = f"By {_WAYS[way]}: {share_of(settings, share, way)}"
    return f"✓ {words}" if share.agreed and not _is_divided(event) else words


def hold_up(update: AnyUpdate) -> str:
    """Why the next hand may be slow to come."""
    if not (event := update.tournament):
        return ""
    if is_talking(event):
        return agreement(event)
    if event.split_asked_by:
        return "Talk of a split after this hand"
    states = {"hand_for_hand": "Hand for hand", "break": "Break", "last_hand": "The last hand"}
    alone = sum(player is not None for player in update.players) < 2
    return states.get(event.state, "Waiting for players" if alone else "")


def own_standing(update: AnyUpdate) -> str:
    if not (entry := update.entry) or entry.place is None:
        return ""
    if update.tournament and entry.name in update.tournament.asking:
        return "You have asked the host to let you buy in again."
    if entry.may_buy:
        return "You are out of chips, but may still buy in again."
    return placed(Placed(entry.name, entry.place, entry.prize, entry.prize_money), update)


def spoken(update: AnyUpdate) -> list[str]:
    if not (event := update.tournament):
        return []
    paid = f"Prizes: {prizes(event, update.settings, 10)}."
    if event.state == "entering":
        return [f"{entries(event, update.settings)}.", paid.replace(" · ", ", ")]
    blinds = stakes_title(update.settings, event.blinds)
    which = f" This is table {number}." if (number := table_number(update)) else ""
    lines = [
        f"{clock(event, update.clock_ms)} to go. {blinds}. {upcoming(event, update.settings)}.",
        _break_words(event, update),
        f"{field(event, update.settings)}.{which}",
        paid,
        "Late entry is open." if event.late_entry else "",
        "Rebuys are open." if event.rebuys else "",
        _add_on_words(event, update.settings),
        *split_words(event, update.settings),
        *talk_words(event, update.clock_ms),
        own_standing(update),
    ]
    return [line.replace(" · ", ", ") for line in lines if line]


def _break_words(event: Tournament, update: AnyUpdate) -> str:
    settings = update.settings
    if not (when := next_break(event, settings)):
        return ""
    if event.due_ms is None:
        return f"{when}."
    due_ms = event.due_ms + (-event.level % settings.break_every) * settings.level_minutes * 60_000
    return f"{when}, in {countdown(due_ms, update.clock_ms)}."


def _add_on_words(event: Tournament, settings: Settings) -> str:
    sold_in = settings.rebuy_levels + 1
    if not settings.add_on or event.level > sold_in:
        return ""
    buys = f"{settings.written(settings.add_on)} in chips for {entry_fee(settings)}"
    return f"In level {sold_in}, the add-on buys {buys}."


def talk_words(event: Tournament, clock_ms: int) -> list[str]:
    if not is_talking(event):
        return []
    if event.split_due_ms is None:
        return [f"{agreement(event)}."]
    return [f"{agreement(event)}. Play goes on in {countdown(event.split_due_ms, clock_ms)}."]


def entries(event: Tournament, settings: Settings) -> str:
    return f"{event.entered} of {settings.field} entered, and {event.left} ready"


def split_words(event: Tournament, settings: Settings) -> list[str]:
    def shares(way: str) -> str:
        return listed([f"{each.name} {share_of(settings, each, way)}" for each in event.split])

    lines = (f"A split by {name} gives {shares(way)}." for way, name in _WAYS.items())
    return [*map(printable, lines)] if event.split else []


def price_doubt(settings: Settings) -> str:
    """One stray tap must cost nobody money."""
    return f"Press again to pay {cost}." if (cost := settings.price) else ""


def rebuy_offer(settings: Settings, *, spoken: str = "", when: bool = True) -> Press:
    label = f"Rebuy for {cost}" if (cost := settings.price) else "Buy in again"
    return Press("rebuy", label, Rebuy() if when else None, spoken, doubt=price_doubt(settings))


def why_no_split(update: AnyUpdate) -> str:
    event, entry = update.tournament, update.entry
    if event is None or event.state == "entering":
        return "The tournament has not begun."
    if entry is None or entry.place:
        return "Only those who are still in can split the prizes."
    return event.no_split


def offers(update: AnyUpdate) -> Iterator[Offer]:
    event, entry = update.tournament, update.entry
    if event is None or event.state in ("entering", "over"):
        return
    if entry and entry.host and event.asking:
        name = event.asking[0]
        allowing = printable(f"Let {name} buy chips for {entry_fee(update.settings)}")
        yield Press("approve", allowing, Approve(name=name))
        yield Press("decline", printable(f"Say no to {name}"), Approve(name=name, allow=False))
    if entry and entry.name in event.asking:
        yield Press("take_back", "Take back my request", CancelRebuy())
    elif entry and entry.may_buy:
        cost = entry_fee(update.settings)
        words = f"{update.settings.written(entry.may_buy)} in chips, for {cost}"
        if entry.place:
            yield rebuy_offer(update.settings, spoken=f"Buy in again: {words}")
        else:
            yield Press(
                "add_on",
                f"Add {update.settings.written(entry.may_buy)} for {cost}",
                Rebuy(),
                f"Take the add-on: {words}",
                doubt=price_doubt(update.settings),
            )
    if entry is None and event.late_entry and update.own_seat != "screen":
        label = f"Enter late for {cost}" if (cost := update.settings.price) else "Enter late"
        yield Press("enter", label, Join(event.id), doubt=price_doubt(update.settings))
    if own := next((each for each in event.split if entry and each.name == entry.name), None):
        yield from _split_offers(event, own, update.settings)
    tables = [*filter(None, event.tables)]
    if update.seat is None and update.table in tables and len(tables) > 1:
        following = tables[(tables.index(update.table) + 1) % len(tables)]
        yield Press("next_table", "Next table", Join(following, watch=True))


def _split_offers(event: Tournament, own: SplitShare, settings: Settings) -> Iterator[Offer]:
    asking = None if event.split_asked_by else ProposeSplit()
    yield Press("propose_split", "Propose a split", asking)
    if not event.split_firm:
        return
    for way in ("icm", "chips"):
        label = f"Split by {_WAYS[way]}: {share_of(settings, own, way)}"
        yield Press(f"split_{way}", label, None if own.agreed == way else Split(way))
    if is_talking(event):
        yield Press("play_on", "Play on", Split(None))
        yield Press("ready", "Waiting for the answers", None)
