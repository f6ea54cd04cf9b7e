"""How the moves of a board game are said, when the game has no phrases of its own.

They are said as they are typed, so whatever the pattern matches is itself the command.
"""

from cardproto.cards import RANK_NAMES, SUIT_NAMES
from cardproto.offers import Amount, Pick
from cardscene.board.scene import AnyBoardScene
from cardscene.board.words import moves_of, places_of, verb_of
from cardscene.spoken.numbers import NUMBER
from cardscene.spoken.phrase import plain

#: Every card is listened for, so that one which is not held is not mistaken for one that is.
_CARD = f"(?:{'|'.join(RANK_NAMES.values())}|[2-9]|10) of (?:{'|'.join(SUIT_NAMES.values())})"


def pattern(scene: AnyBoardScene) -> str:
    """Matches the plain form of every move that the board has a place for."""
    ways = []
    for offer in moves_of(scene):
        verb = f"(?:{verb_of(offer)}|{plain(offer.label)})"
        if isinstance(offer, Amount):
            ways.append(f"{verb} (?:{NUMBER}|0|zero|none|nil)")
        elif isinstance(offer, Pick):
            names = [plain(place.name) for place in places_of(scene, offer) if place.name]
            one = f"(?:the )?(?:{'|'.join([_CARD, *names])})"
            ways.append(f"(?:{verb} )?{one}(?: (?:and )?{one}){{0,{max(0, offer.most - 1)}}}")
            if not offer.least:
                ways.append(verb)
        else:
            ways.append(verb)
    return "|".join(ways)


def examples(scene: AnyBoardScene) -> list[str]:
    """A few of the moves that can be made just now."""
    return [scene.words.describe(action, scene.update) for action in scene.update.legal[:5]]
