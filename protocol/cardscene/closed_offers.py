"""Why an offer is closed, in a sentence.

A screen greys a closed offer out. Somebody who types has no such warning, and so is told why.
`table.offers` decides what is open. This only explains, and begins with the broadest reason.
"""

from typing import Final

from cardproto.games import spec
from cardscene import table
from cardscene.scene import AnyScene

NO_REASON: Final = "That is not on offer just now."
_FOR_HOST: Final = ("start", "fill", "finish", "add_computer", "give_back")
_FOR_WATCHERS: Final = ("sit_down", "just_watch", "enter", "next_table")
_FOR_DROP_IN_GAMES: Final = ("start", "finish", "add_computer", "sit_out", "rebuy")


def why(scene: AnyScene, offer: str) -> str:
    """`offer` is an id, which the scene may have closed or may not have at all."""
    update, about = scene.update, spec(scene.update.game)
    offer = offer.partition(":")[0]
    has_it = offer in scene.WHY_CLOSED or (offer == "start" and table.can_start_short(update))
    if offer in _FOR_DROP_IN_GAMES and not (about.drop_in or has_it):
        return f"That is not part of {about.title}."
    hosts_pause = offer in ("pause", "resume") and not about.waits_for_all
    if offer in _FOR_HOST or hosts_pause:
        if not table.is_host(update):
            return "Only the host of the table can do that."
    elif update.seat is None and offer not in _FOR_WATCHERS:
        return "You are only watching."
    if update.last_hand and offer in ("rebuy", "add_computer"):
        return "This is the last hand."
    if offer == "rebuy" and scene.allows("top_up"):
        return "You cannot buy a fresh stack just now, but you can top up."
    return scene.WHY_CLOSED.get(offer) or _by_state(scene, offer)


def _by_state(scene: AnyScene, offer: str) -> str:
    update = scene.update
    phase, player = update.phase, table.me(update)
    match offer:
        case "sit_down":
            return "You have a seat already." if player else "No seat can be taken just now."
        case "just_watch":
            return "The game has begun. Sit out, or leave." if player else "You are only watching."
        case "give_back":
            return "Nobody is asking to be let in under that name."
        case "claim":
            return "The win can be claimed only in a race whose other player has gone silent."
        case "add_computer" if update.tournament:
            return "Computers enter a tournament only as it starts."
        case "add_computer":
            return "No seat is empty."
        case "ready" if phase in ("playing", "paused"):
            return f"This {scene.ROUND} is not over yet."
        case "ready" if phase == "between" and not (player and player.ready):
            return f"{scene.offers[offer].label}."
        case "ready" if player and player.ready:
            return "You are ready already."
        case "ready" if phase == "over":
            return "It is up to the host to play again."
        case "ready":
            return table.awaited(update)
        case "start" | "fill" if phase == "over" and not spec(update.game).drop_in:
            return "The game is over. Type ready to play again."
        case "start" | "fill" if phase == "waiting" and None not in update.players:
            return "Every seat is taken, so the game starts when everyone is ready."
        case "start" if phase == "waiting" and not spec(update.game).drop_in:
            return "Too few are here for this game. Type start to fill up with the computer."
        case "start" | "fill" if phase in ("waiting", "over"):
            return "There is nobody else to start with. Type start to play the computer."
        case "start" | "fill":
            return "The game has begun already."
        case _ if phase == "waiting":
            return "The game has not begun yet."
        case _ if phase == "over":
            return "The game is over."
        case "pause":
            return "The game is paused already."
        case "resume" if update.halt:
            return f"{update.halt.message} That ends by itself."
        case "resume":
            return "The game is not paused."
        case "finish":
            return "This is the last hand already."
        case "advice":
            return "It is not your turn." if update.advice else "Advice is off at this table."
        case "sit_out":
            return "You are out of chips."
    return NO_REASON
