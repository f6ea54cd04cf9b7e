"""What a board's places are called and what they stand for.

A place leaves out whatever can be worked out from its piece. These functions fill that in, so that
the window, the terminal and the voice all agree.
"""

from collections.abc import Sequence

from cardproto.board import BACK, MATCH, Place, Zone
from cardproto.cards import RANK_OF, card_name
from cardproto.offers import Pick
from cardscene.words import counted, listed


def is_card(piece: str) -> bool:
    """Whether the piece is a card, face up or face down."""
    return piece == BACK or piece in RANK_OF


def piece_name(piece: str) -> str:
    if piece in RANK_OF:
        return card_name(piece)
    return "a hidden card" if piece == BACK else piece


def place_name(place: Place) -> str:
    return place.name or piece_name(place.piece)


def place_words(place: Place) -> str:
    if place.words:
        return place.words
    return ", ".join(filter(None, (place.name, piece_name(place.piece))))


def value_of(place: Place) -> object:
    return place.piece if place.value is None else place.value


def can_pick(place: Place, offer: Pick) -> bool:
    return not place.refusal and value_of(place) in offer.options


def present(zone: Zone) -> list[Place]:
    """The places that hold a piece, and not just the trace of one."""
    return [place for place in zone.places if place.piece and place.state != "gone"]


def is_counters(zone: Zone) -> bool:
    """Whether it is a row of counters to pick from, such as bids or suits."""
    pieces = [place.piece for place in zone.places]
    others = [piece for piece in pieces if is_card(piece) or piece in ("", MATCH)]
    return zone.kind == "row" and bool(pieces) and not others


def is_shown(zone: Zone) -> bool:
    return bool(zone.label or zone.places)


def groups(places: Sequence[Place]) -> list[list[Place]]:
    """The places of a fan or a row, parted at its gaps."""
    found: list[list[Place]] = []
    for place in places:
        if place.gap or not found:
            found.append([])
        found[-1].append(place)
    return found


def _group_words(group: list[Place]) -> str:
    cards = listed([piece_name(place.piece) for place in group])
    return f"{group[0].group.lower() or 'loose'}, {cards}"


def contents(zone: Zone) -> str:
    """What a zone holds, in words: "ace of spades and two of clubs", or "13 cards"."""
    places = present(zone)
    count = len(places) if zone.count is None else zone.count
    if not count:
        return "empty"
    if places and all(place.piece == MATCH for place in places):
        return counted(count, "match", "matches")
    if all(place.piece == BACK for place in places):
        return counted(count, "card")
    if zone.kind == "pile":
        return f"{piece_name(places[-1].piece)} on top of {counted(count, 'card')}"
    if any(place.group for place in places):
        return "; ".join(map(_group_words, groups(places)))
    return listed([" ".join(filter(None, (each.name, piece_name(each.piece)))) for each in places])
