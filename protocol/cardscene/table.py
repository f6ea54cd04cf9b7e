"""What the tables of all games offer and say, around the game itself."""

from collections.abc import Iterator

from cardproto.games import spec
from cardproto.notices import Player
from cardproto.requests import (
    Advise,
    Claim,
    HandOver,
    Pause,
    Ready,
    Remove,
    Request,
    Restart,
    SitOut,
)
from cardscene.offers import Offer, Press
from cardscene.words import AnyUpdate


def me(update: AnyUpdate) -> Player | None:
    return None if update.seat is None else update.players[update.seat]


def is_host(update: AnyUpdate) -> bool:
    return update.seat is not None and update.seat == update.host


def offers(update: AnyUpdate, round_name: str) -> Iterator[Offer]:
    def press(id: str, label: str, request: Request, allowed: object, safe: bool = False) -> Press:
        return Press(id, label, request if allowed else None, safe=safe)

    about, phase, halt = spec(update.game), update.phase, update.halt
    player, host, running = me(update), is_host(update), phase not in ("waiting", "over")
    alone = sum(each is not None for each in update.players) == 1
    going_on = {"waiting": "Ready", "over": "Play again" if alone else "Rematch"}
    yield ready(update, going_on.get(phase, f"Next {round_name}"))
    fillable = host and phase == "waiting" and None in update.players
    yield press("fill", "Start with AI", Ready(fill=True), fillable)
    pauser = player and running and (host or about.waits_for_all)
    yield press("pause", "Pause", Pause(), pauser and phase != "paused", True)
    yield press("resume", "Resume", Pause(False), pauser and phase == "paused")
    resting = bool(player and player.sitting_out)
    label = "Deal me in" if resting else "Sit out and watch"
    yield press("sit_out", label, SitOut(not resting), player and about.drop_in, True)
    yield press("advice", "Hint", Advise(), update.advice and update.legal, True)
    yield press("restart", "Restart", Restart(), host and phase == "between")
    silent = halt.seat if halt and halt.reason == "silent" and player else None
    if silent is not None and silent != update.seat:
        yield Press("hand_over", "Let AI play on", HandOver(silent))
        yield Press("claim", "Claim the win", Claim())


def ready(update: AnyUpdate, label: str) -> Offer:
    if (player := me(update)) is None or update.phase in ("playing", "paused"):
        return Press("ready", "Watching", None)
    return Press("ready", "Waiting…", None) if player.ready else Press("ready", label, Ready())


def over_players(update: AnyUpdate) -> dict[int, list[Offer]]:
    """By seat, what the host may do about each other person."""
    found: dict[int, list[Offer]] = {}
    for seat, player in enumerate(update.players if is_host(update) else ()):
        if player and player.kind != "ai" and seat != update.seat:
            found[seat] = [Press(f"remove:{seat}", "Remove", Remove(seat))]
            for heir in (None, *update.watchers[:7]) if player.away else ():
                label = f"Give it to {heir}" if heir else "Give the seat to AI"
                found[seat].append(Press(f"give:{seat}:{heir or ''}", label, HandOver(seat, heir)))
    return found


def awaited(update: AnyUpdate) -> str:
    """What a game that has not begun is waiting for."""
    if None not in update.players or update.settings.fill:
        return "The game starts when everyone is ready."
    if is_host(update):
        return "Waiting for friends. Start with AI gives the empty seats to the computer."
    return "Waiting for more players, or for the host to start with AI."


def standing_by(update: AnyUpdate, seat: int) -> tuple[str, bool]:
    """How a player stands in the waiting room, and whether that is ready."""
    player = update.players[seat]
    assert player
    is_ready = player.ready or player.kind == "ai"
    words = "away" if player.away else "✓ ready" if is_ready else "not ready"
    role = "host" if seat == update.host else {"ai": "AI", "bot": "bot"}.get(player.kind)
    return f"{role} · {words}" if role else words, is_ready
