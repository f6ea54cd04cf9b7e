"""What a table may be waiting for a player to do, besides a move or saying that they are ready.

Each is known by the command that does it in the terminal. A client puts that in its own terms.
"""

from typing import Final

from cardproto.games import spec
from cardscene import table
from cardscene.scene import AnyScene
from cardscene.words import AnyUpdate

#: By the id of an offer, what it is for.
_PURPOSES: Final = {
    "rebuy": "buy in again",
    "take_back": "do without those chips",
    "approve": "allow that",
    "decline": "turn it down",
    "add_on": "take the add-on",
    "enter": "enter the tournament late",
    "claim": "claim the win",
}
#: The offers that cost one buy-in, in a game for money that is under way.
PAID_FOR: Final = ("rebuy", "add_on", "enter", "sit_down")
_SPLIT: Final = {
    "split_icm": "agree to the split by ICM",
    "split_chips": "agree to the split by chips",
    "play_on": "turn the split down",
}


def pending(scene: AnyScene) -> dict[str, str]:
    """By command, what it would do."""
    update, player = scene.update, table.me(scene.update)
    # A split can be proposed all through a tournament, but waits for an answer only once it is.
    purposes = _PURPOSES | _SPLIT if scene.allows("play_on") else _PURPOSES
    found = {
        id.replace("_", " "): purpose + (for_price(update) if id in PAID_FOR else "")
        for id, purpose in purposes.items()
        if scene.allows(id)
    }
    if scene.allows("end_night"):
        found["finish"] = "end it here, unless somebody buys in again"
    if player and player.sitting_out and scene.allows("sit_out"):
        found["sit in"] = "play on" if spec(update.game).is_kit else "be dealt in again"
    if scene.allows("resume"):
        found["resume"] = "go on"
    if table.is_left_over(update) and scene.allows("finish"):
        found["finish"] = "end it"
    for name in update.claims if table.is_host(update) else ():
        found[f"let in {name}"] = f"say yes, or turn down {name} to say no"
    return found


def for_price(update: AnyUpdate) -> str:
    """Such as " for $25.00", to follow whatever costs one buy-in. Empty in a game for play."""
    return f" for {price}" if (price := update.settings.price) else ""
