"""What the tables of all games offer and say, around the game itself."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Final

from msgspec.structs import replace

from cardproto import kit
from cardproto.base import Refused
from cardproto.games import spec
from cardproto.notices import Player
from cardproto.offers import Offer, Press
from cardproto.requests import (
    AddComputer,
    Advise,
    Claim,
    Finish,
    GiveBack,
    HandOver,
    Join,
    Leave,
    Pause,
    Ready,
    Remove,
    Request,
    Restart,
    SitOut,
)
from cardproto.settings import seat_bounds
from cardproto.text import printable
from cardscene.words import AnyUpdate, listed

_HINT: Final = Press("advice", "Hint", Advise(), safe=True)
_NO_HINT: Final = Press("advice", "Hint", None, safe=True)
_SITTING_DOWN: Final = {
    None: "Sit down",
    "queued": "Waiting for the next hand",
    "kept": "Back to my seat",
    "screen": "Only watching",
}
_standing: Final = attrgetter(
    *("table", "phase", "round", "halt", "settings", "players", "watchers", "queue", "host"),
    *("advice", "claims", "house_name", "last_hand", "tournament", "ledger"),
)


def me(update: AnyUpdate) -> Player | None:
    return None if update.seat is None else update.players[update.seat]


def is_host(update: AnyUpdate) -> bool:
    """A tournament's host may be out of it, and only watching."""
    return (
        update.entry.host
        if update.entry
        else update.seat is not None and update.seat == update.host
    )


def leads_friends(update: AnyUpdate) -> bool:
    """Whether the viewer is the host, and other people have played too."""
    people = sum(bool(each and each.kind == "person") for each in update.players)
    return is_host(update) and (people > 1 or bool(update.watchers))


def check_host(update: AnyUpdate) -> None:
    if not is_host(update):
        raise Refused("not_host", "Only the host of the table can do that.")


def seat_of(update: AnyUpdate, name: str) -> int | None:
    """The seat of the player of that name, unless they have gone."""
    for seat, player in enumerate(update.players):
        if player and player.name == name and not player.gone:
            return seat
    return None


def title(update: AnyUpdate, billed: str) -> str:
    """What the table is called. `billed` is the title that its game gives to its settings."""
    game = billed or spec(update.game).title
    return printable(f"{update.house_name}: {game}") if update.house_name else game


def own_name(update: AnyUpdate) -> str:
    known = update.entry or me(update)
    return known.name if known else ""


def offers(update: AnyUpdate, round_name: str) -> Iterator[Offer]:
    """Those that every game has. None of them is changed by a move."""
    alone = sum(each is not None for each in update.players) == 1
    going_on = {"waiting": "Ready", "over": "Play again" if alone else "Rematch"}
    people = sum(1 for each in update.players if each and each.kind == "person")
    if people > 1 and spec(update.game).drop_in:  # There the host can also start without waiting.
        going_on["over"] = "Ready for a rematch"
    yield ready(update, going_on.get(update.phase, f"Next {round_name}"))
    yield from _starting_and_ending(update)
    yield from _pausing(update)
    player = me(update)
    resting = bool(player and player.sitting_out)
    label = "Deal me in" if resting else "Sit out and watch"
    may_rest = player and spec(update.game).drop_in
    yield _press("sit_out", label, SitOut(not resting), may_rest, safe=True)
    if update.seat is None:
        label = _SITTING_DOWN[update.own_seat]
        if update.own_seat == "queued" and update.last_hand:
            label = "Waiting for the next game"
        if update.own_seat is None and (cost := update.settings.price):
            label = f"Sit down for {cost}"
        sitting = _press("sit_down", label, Join(update.table), _has_seat_for_watcher(update))
        doubt = "Press again to show your cards here." if update.own_seat == "kept" else ""
        if update.own_seat is None and update.settings.price and _is_under_way(update):
            doubt = f"Press again to pay {update.settings.price}."
        yield replace(sitting, doubt=doubt)
        if update.own_seat == "queued":
            yield Press("just_watch", "Just watch", Join(update.table, watch=True))
        yield Press("to_lobby", "Back to the lobby", Leave(), safe=True)
    elif update.phase == "over":
        yield Press("to_lobby", "Leave the table", Leave())
    elif update.phase == "waiting" and not _is_under_way(update):
        yield Press("just_watch", "Just watch", Join(update.table, watch=True))
    for claimed in update.claims if is_host(update) else ():
        label = printable(f"Let {claimed} in")
        sure = "Press again if it really is them."
        yield Press(f"give_back:{claimed}", label, GiveBack(claimed), doubt=sure)


def _press(id: str, label: str, request: Request, allowed: object, *, safe: bool = False) -> Press:
    return Press(id, label, request if allowed else None, safe=safe)


def _is_under_way(update: AnyUpdate) -> bool:
    """A tournament's table may still be waiting for its players after the tournament has begun."""
    if update.phase == "waiting":
        return update.tournament is not None and update.tournament.state != "entering"
    return update.phase != "over"


def has_stand_in(update: AnyUpdate) -> bool:
    """Whether the computer is playing the viewer's cards until they are back."""
    player = me(update)
    return player is not None and player.sitting_out and spec(update.game).is_kit


def is_left_over(update: AnyUpdate) -> bool:
    """Whether this is a night for money from another day, which was never ended."""
    return update.halt is not None and update.halt.reason == "unfinished"


def is_between_games(update: AnyUpdate) -> bool:
    return not _is_under_way(update)


def _starting_and_ending(update: AnyUpdate) -> Iterator[Offer]:
    """The host's own."""
    host, event, under_way = is_host(update), update.tournament, _is_under_way(update)
    waiting = update.phase == "waiting" and not under_way
    drop_in = spec(update.game).drop_in
    if event:
        # An entry lapses while its player stays away, so two must be here, at this table or others.
        may_start = waiting and event.entered - event.absent > 1
        has_room = event.entered < update.settings.field
    else:
        seated = [each for each in update.players if each and not each.gone]
        if update.phase == "over":  # The computers that only filled seats go home with the game.
            seated = [each for each in seated if each.kind != "ai"]
        has_room = None in update.players
        if drop_in:
            may_start = not under_way and len(seated) > 1
        else:
            here = [each for each in seated if each.kind != "ai" and not each.away]
            may_start = waiting and has_room and len(here) >= _seat_bounds(update)[0]
    label = "Start without waiting" if update.phase == "over" else "Start now"
    doubt = _charging_unasked(update)
    yield replace(_press("start", label, Ready(now=True), host and may_start), doubt=doubt)
    label = "End the tournament" if event else "End the night"
    if is_kit := spec(update.game).is_kit:
        label = "End the game"
    if is_left_over(update):
        yield Press("finish", label, Finish() if host else None, doubt="Press again to end it.")
    elif is_kit:
        yield _press("finish", label, Finish(), host and under_way)
    else:
        may_finish = host and under_way and drop_in and not update.last_hand
        yield _press("finish", label, Finish(), may_finish)
    filling = Ready(fill=True, now=event is not None)
    may_fill = host and waiting and has_room
    yield replace(_press("fill", "Start with AI", filling, may_fill), doubt=doubt)
    seat_free = drop_in and not event and update.players.count(None) > len(update.queue)
    yield _press(
        "add_computer", "Add a computer", AddComputer(), host and seat_free and not update.last_hand
    )
    may_restart = host and update.phase == "between" and not event
    yield _press("restart", "Restart", Restart(), may_restart)


def who_is_away(update: AnyUpdate) -> str:
    """Of the entrants whom the start of a tournament would charge."""
    away = update.tournament.away if update.tournament else ()
    if not away:
        return ""
    names = listed([*away]) if len(away) < 3 else f"{len(away)} entrants"
    return printable(f"{names} {'are' if away[1:] else 'is'} away")


def who_has_not_agreed(update: AnyUpdate) -> str:
    """Of those whom the host would charge by starting: the absent, and any with a new price."""
    absent = update.tournament.away if update.tournament else ()
    names = [
        each.name
        for seat, each in enumerate(update.players)
        if each and each.new_price and seat != update.host and each.name not in absent
    ]
    parts = [who_is_away(update)]
    if names and update.settings.price:
        who = listed(names) if len(names) < 3 else f"{len(names)} players"
        parts.append(f"{who} {'have' if names[1:] else 'has'} not agreed to the new buy-in")
    return printable(", and ".join(filter(None, parts)))


def _charging_unasked(update: AnyUpdate) -> str:
    who = who_has_not_agreed(update)
    return f"{who}. Press again to buy them in for {update.settings.price}." if who else ""


def _seat_bounds(update: AnyUpdate) -> tuple[int, int]:
    """A client learns those of a kit's game from its view."""
    if isinstance(update.view, kit.View):
        return update.view.about.players
    return seat_bounds(spec(update.game).settings)


def can_start_short(update: AnyUpdate) -> bool:
    """Whether the host can ever start this game while some of its seats are empty."""
    fewest, most = _seat_bounds(update)
    return spec(update.game).drop_in or fewest < most


def _pausing(update: AnyUpdate) -> Iterator[Offer]:
    host, halt, event = is_host(update), update.halt, update.tournament
    seated = update.seat is not None
    may_pause = _is_under_way(update) and (host or (seated and spec(update.game).waits_for_all))
    yield _press("pause", "Pause", Pause(), may_pause and not halt, safe=True)
    if host and event and event.state == "break" and not halt:
        yield Press("resume", "End the break", Pause(False))
    else:
        # Only a pause that somebody asked for can be ended. Any other ends with its cause.
        yield _press(
            "resume",
            "Resume",
            Pause(False),
            may_pause and halt and halt.reason in ("asked", "unfinished"),
        )
    if seated and halt and halt.reason == "silent" and halt.seat not in (None, update.seat):
        yield Press("hand_over", "Let AI play on", HandOver(halt.seat or 0))
        yield Press("claim", "Claim the win", Claim())


def advice(update: AnyUpdate) -> Offer:
    return _HINT if update.advice and update.legal and not update.unseen else _NO_HINT


def stands_the_same(update: AnyUpdate, before: AnyUpdate) -> bool:
    """Whether nothing has changed but the game's view and the time."""
    return _standing(update) == _standing(before)


def _has_seat_for_watcher(update: AnyUpdate) -> bool:
    """An empty seat, or a computer's. A tournament under way has its own offer to enter late."""
    if update.own_seat:
        return update.own_seat == "kept"
    if event := update.tournament:
        has_room = event.entered < update.settings.field
        return event.state == "entering" and update.entry is None and has_room
    if update.phase not in ("waiting", "over") and not spec(update.game).drop_in:
        return False
    free = sum(each is None or each.gone or each.kind == "ai" for each in update.players)
    return free > len(update.queue)


def ready(update: AnyUpdate, label: str) -> Offer:
    if update.tournament and update.phase == "over":
        again = Ready() if is_host(update) else None
        return Press("ready", "Play again" if again else "Up to the host", again)
    if update.tournament and update.tournament.state != "entering" and update.phase == "waiting":
        return Press("ready", "Waiting for a seat", None)
    if (player := me(update)) is None or update.phase in ("playing", "paused"):
        return Press("ready", "Watching", None)
    return Press("ready", "Waiting…", None) if player.ready else Press("ready", label, Ready())


def over_players(update: AnyUpdate) -> dict[int, list[Press]]:
    """By seat, what the host may do about each other player. It takes a seat at their table."""
    if not is_host(update) or update.seat is None:
        return {}
    found: dict[int, list[Press]] = {}
    can_be_empty = spec(update.game).drop_in or update.phase == "waiting"
    for seat, player in enumerate(update.players):
        if player is None or player.gone or seat == update.seat:
            continue
        if player.kind == "ai" and (update.tournament or not can_be_empty):
            continue
        found[seat] = [Press(f"remove:{seat}", "Remove", Remove(seat))]
        if player.away and not update.tournament:
            found[seat].append(Press(f"give:{seat}:", release_label(update), HandOver(seat)))
            for heir in update.watchers[:7]:
                label = printable(f"Give it to {heir}")
                found[seat].append(Press(f"give:{seat}:{heir}", label, HandOver(seat, heir)))
    return found


def release_label(update: AnyUpdate) -> str:
    """What taking a seat from its absent player does. A computer plays on only in mid-game."""
    stands_in = update.settings.has_stand_ins and update.phase not in ("waiting", "over")
    return "Give the seat to AI" if stands_in else "Free the seat"


def free_places(update: AnyUpdate) -> int:
    """How many more may join. A tournament's field can be smaller than its table, or larger."""
    if (event := update.tournament) and event.state == "entering":
        return max(0, int(update.settings.field) - event.entered)
    return update.players.count(None)


def awaited(update: AnyUpdate) -> str:
    """What a game that has not begun is waiting for."""
    if (event := update.tournament) and event.state != "entering":
        return "This table begins as soon as other players have been moved to it."
    if event:
        how = "Start now once everybody is here." if is_host(update) else "The host starts it."
        if (away := who_is_away(update)) and is_host(update):
            how = f"{away}. Wait, remove them under Players, or buy them in with Start now."
            if event.entered - len(event.away) < 2:
                how = f"{away}, and two must be here to start."
        return f"{event.entered} entered, and {event.left} ready. {how}"
    if None not in update.players or update.settings.fill:
        return "The game starts when everyone is ready."
    if is_host(update) and spec(update.game).drop_in:
        return "Waiting for friends. Start now leaves empty seats free; Start with AI fills them."
    if is_host(update) and can_start_short(update):
        return "Waiting for friends. Start now plays with whoever is here."
    if is_host(update):
        return "Waiting for friends. Start with AI gives the empty seats to the computer."
    return "Waiting for more players, or for the host to start."


def rematch(update: AnyUpdate) -> str:
    """Once a game is over: who is ready for another, and who has gone."""
    people = [each for each in update.players if each and each.kind != "ai"]
    if update.phase != "over" or update.tournament or len(people) < 2:
        return ""
    groups = {
        "Ready for a rematch": [each.name for each in people if each.ready],
        "Gone": [each.name for each in people if each.gone],
        "Away": [each.name for each in people if each.away and not each.gone],
    }
    return printable(" ".join(f"{how}: {listed(who)}." for how, who in groups.items() if who))


def standing_by(update: AnyUpdate, seat: int) -> tuple[str, bool]:
    """How a player stands in the waiting room, and whether that is ready."""
    player = update.players[seat]
    assert player
    is_ready = player.ready or player.kind == "ai"
    if update.tournament and update.tournament.state != "entering":
        return "waiting for a seat", True
    words = "✓ ready" if is_ready else "not ready"
    if player.away:
        words = "away"
    role = "host" if seat == update.host else {"ai": "AI", "bot": "bot"}.get(player.kind)
    return f"{role} · {words}" if role else words, is_ready
