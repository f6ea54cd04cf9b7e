"""What the tables of all games offer and say, around the game itself."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Final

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
from cardproto.text import printable
from cardscene.words import AnyUpdate

_HINT: Final = Press("advice", "Hint", Advise(), safe=True)
_NO_HINT: Final = Press("advice", "Hint", None, safe=True)
_standing: Final = attrgetter(
    *("table", "phase", "round", "halt", "settings", "players", "watchers", "host"),
    *("advice", "claims", "last_hand", "tournament", "ledger"),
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


def check_host(update: AnyUpdate) -> None:
    if not is_host(update):
        raise Refused("not_host", "Only the host of the table can do that.")


def seat_of(update: AnyUpdate, name: str) -> int | None:
    """The seat of the player of that name, unless they have gone."""
    for seat, player in enumerate(update.players):
        if player and player.name == name and not player.gone:
            return seat
    return None


def own_name(update: AnyUpdate) -> str:
    known = update.entry or me(update)
    return known.name if known else ""


def offers(update: AnyUpdate, round_name: str) -> Iterator[Offer]:
    def press(id: str, label: str, request: Request, allowed: object, safe: bool = False) -> Press:
        return Press(id, label, request if allowed else None, safe=safe)

    about, phase, halt = spec(update.game), update.phase, update.halt
    player, host, running = me(update), is_host(update), phase not in ("waiting", "over")
    alone = sum(each is not None for each in update.players) == 1
    going_on = {"waiting": "Ready", "over": "Play again" if alone else "Rematch"}
    yield ready(update, going_on.get(phase, f"Next {round_name}"))
    event = update.tournament
    waiting = phase == "waiting" and not (event and event.state != "entering")
    running |= phase == "waiting" and not waiting
    room = event.entered < update.settings.field if event else None in update.players
    fillable = host and waiting and room
    people = event.entered if event else sum(each is not None for each in update.players)
    if phase == "over" and not event:
        # The computers that only filled seats go home with the game.
        people = sum(1 for each in update.players if each and each.kind != "ai" and not each.gone)
    short = about.drop_in and player and phase in ("waiting", "over") and people > 1
    yield press(
        "start", "Start now", Ready(now=True), host and short and not (event and not waiting)
    )
    ending = host and running and about.drop_in and not update.last_hand
    yield press("finish", "End the tournament" if event else "End the night", Finish(), ending)
    yield press("fill", "Start with AI", Ready(fill=True, now=bool(event)), fillable)
    seat_free = host and about.drop_in and not event and None in update.players
    yield press("add_computer", "Add a computer", AddComputer(), seat_free)
    pauser = running and (host or (player and about.waits_for_all))
    yield press("pause", "Pause", Pause(), pauser and phase != "paused", True)
    # Only a pause that somebody asked for can be ended. Any other ends with its cause.
    yield press("resume", "Resume", Pause(False), pauser and halt and halt.reason == "asked")
    if host and event and event.state == "break" and phase != "paused":
        yield Press("resume", "End the break", Pause(False))
    resting = bool(player and player.sitting_out)
    label = "Deal me in" if resting else "Sit out and watch"
    yield press("sit_out", label, SitOut(not resting), player and about.drop_in, True)
    yield press("restart", "Restart", Restart(), host and phase == "between" and not event)
    if update.seat is None:
        yield press("sit_down", "Sit down", Join(update.table), _has_seat_for_watcher(update))
        yield Press("to_lobby", "Back to the lobby", Leave(), safe=True)
    for claimed in update.claims if host else ():
        yield Press(
            f"give_back:{claimed}", printable(f"Give {claimed} their seat back"), GiveBack(claimed)
        )
    silent = halt.seat if halt and halt.reason == "silent" and player else None
    if silent is not None and silent != update.seat:
        yield Press("hand_over", "Let AI play on", HandOver(silent))
        yield Press("claim", "Claim the win", Claim())


def advice(update: AnyUpdate) -> Offer:
    return _HINT if update.advice and update.legal else _NO_HINT


def stands_the_same(update: AnyUpdate, before: AnyUpdate) -> bool:
    """Whether nothing has changed but the game's view and the time."""
    return _standing(update) == _standing(before)


def _has_seat_for_watcher(update: AnyUpdate) -> bool:
    """An empty seat, or a computer's. A tournament under way has its own offer to enter late."""
    if event := update.tournament:
        has_room = event.entered < update.settings.field
        return event.state == "entering" and update.entry is None and has_room
    if update.phase not in ("waiting", "over") and not spec(update.game).drop_in:
        return False
    return any(each is None or each.gone or each.kind == "ai" for each in update.players)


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


def awaited(update: AnyUpdate) -> str:
    """What a game that has not begun is waiting for."""
    if (event := update.tournament) and event.state != "entering":
        return "This table begins as soon as other players have been moved to it."
    if event:
        how = "Start now once everybody is here." if is_host(update) else "The host starts it."
        return f"{event.entered} entered, and {event.left} ready. {how}"
    if None not in update.players or update.settings.fill:
        return "The game starts when everyone is ready."
    if is_host(update) and spec(update.game).drop_in:
        return "Waiting for friends. Start now leaves empty seats free; Start with AI fills them."
    if is_host(update):
        return "Waiting for friends. Start with AI gives the empty seats to the computer."
    return "Waiting for more players, or for the host to start."


def standing_by(update: AnyUpdate, seat: int) -> tuple[str, bool]:
    """How a player stands in the waiting room, and whether that is ready."""
    player = update.players[seat]
    assert player
    is_ready = player.ready or player.kind == "ai"
    if update.tournament and update.tournament.state != "entering":
        return "waiting for a seat", True
    words = "away" if player.away else "✓ ready" if is_ready else "not ready"
    role = "host" if seat == update.host else {"ai": "AI", "bot": "bot"}.get(player.kind)
    return f"{role} · {words}" if role else words, is_ready
