"""Turns a view's choices into offers, and says where on the board each is taken up.

A move's first part is picked on the board: its cards or its rank in the zone that holds them, and a
suit or a number from a row of counters. Any further part, such as whom to ask, gives a button for
each of its values, which sends the pick.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any, Final, NamedTuple

from cardproto import board
from cardproto.board import Place
from cardproto.cards import SUIT_NAMES
from cardproto.kit import ANY_MOVE, Choices, Move
from cardproto.offers import Offer, Pick, Press
from cardscene.kit.names import SUIT_SIGNS, named, rank_name
from cardscene.words import AnyUpdate, name

#: The id of the zone that holds the counters.
COUNTERS: Final = "counters"
#: No row of counters has the gaps between its numbers filled in beyond this length.
_LONGEST_RUN: Final = 20


class Opened(NamedTuple):
    offer: Offer
    move: board.Move
    #: What is picked: "card", "cards", "rank", "suit", "tricks", "number", or "" for a press.
    part: str = ""
    why_not: str = ""
    barred: tuple[int, ...] = ()


def opened(update: AnyUpdate) -> list[Opened]:
    if ANY_MOVE in update.legal:
        offer = Press(ANY_MOVE.do, "Play for me", ANY_MOVE)
        return [Opened(offer, board.Move(offer.id))]
    choices = update.view.own.choices if update.legal else ()
    found = [each for choice in choices for each in _opened(choice, update)]
    zones = [each.move.zone for each in found if each.part]
    # Beside a button, a move that is made by pressing a pile would be overlooked without its own.
    has_button = any(not each.move.zone for each in found)

    def needs_button(each: Opened) -> bool:
        is_pile_press = bool(each.move.zone) and not each.part
        return zones.count(each.move.zone) > 1 or (has_button and is_pile_press)

    return [_confirmed(each) if needs_button(each) else each for each in found]


def _confirmed(each: Opened) -> Opened:
    move = board.Move(each.move.offer, each.move.zone, True, each.move.verb)
    return each._replace(move=move)


def _opened(choice: Choices, update: AnyUpdate) -> Iterator[Opened]:
    parts, label = choice.parts(), named(choice.label, update)
    part = next((each for each in parts if each != "player"), "")
    options = parts.pop(part, ())
    zone = choice.zone
    if part == "rank":
        held = (each.cards for plan, each in update.view.contents() if plan.id == zone)
        ranks = {card[0] for card in next(held, ())}
        zone = zone if ranks.issuperset(options) else COUNTERS
    elif part and part not in ("card", "cards"):
        zone = COUNTERS
    for values in product(*parts.values()):
        fixed = dict(zip(parts, values, strict=True))
        id = "_".join([choice.do, *map(str, values)])
        full = " ".join([label, *(value_words(*pair, update) for pair in fixed.items())])
        makes = Move(choice.do, **fixed)
        if not part:
            yield Opened(Press(id, full, makes), board.Move(id, "" if fixed else zone))
            continue
        into = part if part == "cards" else (part,)
        least, most = choice.least, choice.most
        pick = Pick(id, full, makes, into=into, options=options, least=least, most=most)
        move = board.Move(id, zone, bool(fixed) or part == "cards", full)
        yield Opened(pick, move, part, named(choice.why_not, update), choice.barred)


def value_words(part: str, value: Any, update: AnyUpdate) -> str:
    if part == "player":
        return name(update, value)
    if part == "suit":
        return SUIT_NAMES[value]
    return rank_name(value) if part == "rank" else str(value)


def counters(offers: list[Opened], update: AnyUpdate) -> tuple[Place, ...]:
    """A number that is left out of a run is there too, and says why it cannot be picked."""
    places: dict[object, Place] = {}
    for offer, move, part, why_not, barred in offers:
        if move.zone != COUNTERS or not isinstance(offer, Pick):
            continue
        values = tuple(sorted([*offer.options, *barred])) if barred else offer.options
        if part in ("tricks", "number") and max(values) - min(values) < _LONGEST_RUN and why_not:
            values = tuple(range(min(values), max(values) + 1))
        for value in values:
            if value in offer.options or value not in places:
                sign = SUIT_SIGNS[value] if part == "suit" else str(value).replace("T", "10")
                words = value_words(part, value, update)
                refusal = "" if value in offer.options else why_not
                places[value] = Place(sign, words, words, value, refusal)
    return tuple(places.values())
