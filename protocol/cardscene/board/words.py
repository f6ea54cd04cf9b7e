"""Any board game in sentences and typed moves, worked out from its board and its offers.

A move is typed as the offer's name and then its cards, places or amount: "pass Qs Ah 2d", "play
queen of spades", "bid 3", "draw". The name may be left out where only one offer could be meant.
A game subclasses `BoardWords` to tell its events, and may replace any of this with nicer phrases.
"""

import re
from typing import ClassVar

from cardproto.base import Action, Refused
from cardproto.board import Board, Place, Zone
from cardproto.cards import RANK_OF, SUIT_NAMES
from cardproto.notices import SettingsT, ViewT
from cardproto.offers import Amount, Intent, Offer, Pick
from cardscene import scene_of
from cardscene.board.places import can_pick, contents, is_shown, place_name, present, value_of
from cardscene.board.scene import AnyBoardScene, board_scene
from cardscene.spoken.numbers import NUMBER, number
from cardscene.spoken.phrase import plain
from cardscene.words import AnyUpdate, Words, listed, name


class BoardWords(Words[SettingsT, ViewT]):
    commands: ClassVar[dict[str, str]] = {
        "MOVE [CARDS or NUMBER]": "make a move that the prompt names, with cards such as Qs or 10h"
    }

    def prompt(self, update: AnyUpdate) -> str:
        scene = _scene(update)
        choices = [_choice(scene, offer) for offer in moves_of(scene) if offer.makes]
        return " ".join([scene.board.status, *choices]).strip()

    def how_to_type(self, update: AnyUpdate) -> str:
        return f"Type your move, as in {self.describe(update.legal[0], update).lower()}."

    def hand(self, update: AnyUpdate) -> str:
        zones = _scene(update).board.zones
        own = [zone for zone in zones if zone.seat is not None and zone.seat == update.seat]
        return _told(update, own) or self.pot(update)

    def pot(self, update: AnyUpdate) -> str:
        board = _scene(update).board
        shared = _told(update, self.shared_zones(board))
        figures = [f"{each.label}: {each.value}." for each in board.figures if each.value]
        return "\n".join(filter(None, [shared, *figures])) or "Nothing lies on the table."

    def shared_zones(self, board: Board) -> list[Zone]:
        """What lies on the table and is nobody's."""
        return [zone for zone in board.zones if zone.seat is None]

    def players(self, update: AnyUpdate) -> str:
        board, lines = _scene(update).board, []
        for seat, plate in enumerate(board.plates):
            if plate:
                state = {"to_move": "to move", "won": "the winner"}.get(plate.state)
                is_bare = plate.score.lstrip("-−").isdecimal()
                score = f"score {plate.score}" if is_bare else plate.score
                facts = ", ".join(filter(None, [score, plate.note, state]))
                if seat == update.seat:
                    lines.append(f"You: {facts}." if facts else "")
                    continue
                held = _told(update, [each for each in board.zones if each.seat == seat])
                if facts or not held:
                    lines += [f"{name(update, seat)}: {facts or 'waiting'}.", held]
                else:
                    lines.append(f"{name(update, seat)}'s {held[:1].lower()}{held[1:]}")
        return " ".join(filter(None, lines))

    def describe(self, action: Action, update: AnyUpdate) -> str:
        scene = _scene(update)
        intent = scene.intent_for(action)
        if intent is None:
            return "A move that is not on offer"
        offer = scene.offers[intent.offer]
        if isinstance(offer, Amount):
            return f"{offer.label} {intent.value + offer.base}"
        if isinstance(offer, Pick):
            names = {value_of(place): place_name(place) for place in places_of(scene, offer)}
            picked = listed([names.get(value, str(value)) for value in intent.value])
            return f"{verb_of(offer).capitalize()} {picked}".strip()
        return offer.label

    def parse(self, line: str, update: AnyUpdate) -> Action | None:
        scene, typed = _scene(update), plain(line)
        offer, rest = _named_offer(scene, typed)
        if offer is None:
            fitting = [each for each in moves_of(scene) if each.makes and _fits(scene, each, typed)]
            if len(fitting) > 1:
                verbs = " or ".join(map(verb_of, fitting))
                raise Refused("unclear", f"Say which move that is for: {verbs}.")
            if not fitting:
                return None
            offer = fitting[0]
        if offer.makes is None:
            raise Refused("illegal", f"You cannot {verb_of(offer)} just now.")
        made = scene.made(Intent(offer.id, _value(scene, offer, rest)))
        if not isinstance(made, Action):
            raise Refused("illegal", f"That cannot be done. {_choice(scene, offer)}")
        return made


def moves_of(scene: AnyBoardScene) -> list[Offer]:
    """The offers that the board has a place for, whether or not they are open."""
    return [scene.offers[move.offer] for move in scene.board.moves if move.offer in scene.offers]


def places_of(scene: AnyBoardScene, offer: Offer) -> tuple[Place, ...]:
    zone = scene.zone_of(offer.id)
    return zone.places if zone else ()


def verb_of(offer: Offer) -> str:
    """The offer's id, as it is typed and said."""
    return plain(offer.id)


def spellings(place: Place) -> list[str]:
    """The ways to type or say a place, in plain form: "queen of spades" and "qs"."""
    found = [plain(place_name(place))]
    if place.piece in RANK_OF and not place.name:
        rank, suit = place.piece[0].replace("T", "10"), place.piece[1]
        found += [plain(place.piece), plain(rank + suit), plain(f"{rank} of {SUIT_NAMES[suit]}")]
    return list(filter(None, found))


def _scene(update: AnyUpdate) -> AnyBoardScene:
    return board_scene(scene_of(update))


def _told(update: AnyUpdate, zones: list[Zone]) -> str:
    lines = []
    for zone in filter(is_shown, zones):
        held = contents(zone)
        if zone.kind == "trick" and present(zone):
            held = listed([_played(update, place) for place in present(zone)])
        lines.append(
            f"{zone.label or ('Hand' if zone.kind == 'fan' else zone.id.title())}: {held}."
        )
    return "\n".join(lines)


def _played(update: AnyUpdate, place: Place) -> str:
    if place.seat is None:
        return place_name(place)
    who = "you" if place.seat == update.seat else name(update, place.seat)
    return f"{place_name(place)} from {who}"


def _choice(scene: AnyBoardScene, offer: Offer) -> str:
    """One open offer, as the prompt puts it."""
    verb = verb_of(offer).capitalize()
    if isinstance(offer, Amount):
        return f"{verb}: from {offer.least + offer.base} to {offer.most + offer.base}."
    if isinstance(offer, Pick):
        names = [place_name(each) for each in places_of(scene, offer) if can_pick(each, offer)]
        count = str(offer.most) if offer.least == offer.most else f"{offer.least} to {offer.most}"
        return f"{verb} {count} of: {', '.join(names)}."
    return f"{verb}."


def _named_offer(scene: AnyBoardScene, typed: str) -> tuple[Offer | None, str]:
    """The offer whose id or label begins the line, and the rest of the line."""
    offers = moves_of(scene)
    names = [(each, offer) for offer in offers for each in (verb_of(offer), plain(offer.label))]
    for each, offer in sorted(names, key=lambda pair: -len(pair[0])):
        if each and f"{typed} ".startswith(f"{each} "):
            return offer, typed.removeprefix(each).strip()
    return None, typed


def _fits(scene: AnyBoardScene, offer: Offer, typed: str) -> bool:
    if isinstance(offer, Amount):
        return _amount(typed) is not None
    return isinstance(offer, Pick) and bool(_named_places(places_of(scene, offer), typed))


def _amount(typed: str) -> int | None:
    if typed in ("0", "zero", "none", "nil"):
        return 0
    return number(typed) if re.fullmatch(NUMBER, typed) else None


def _named_places(places: tuple[Place, ...], typed: str) -> list[Place] | None:
    """The places that the text names, in its order. None if some of it names no place."""
    known = {spelling: place for place in places for spelling in spellings(place)}
    found, rest = [], f"{typed} ".lstrip()
    while rest := re.sub("^(?:(?:and|the|with) )+", "", rest):
        spelling = max((each for each in known if rest.startswith(f"{each} ")), key=len, default="")
        if not spelling:
            return None
        found.append(known[spelling])
        rest = rest.removeprefix(f"{spelling} ")
    return found


def _value(scene: AnyBoardScene, offer: Offer, typed: str) -> object:
    """What the rest of a typed line gives to the offer."""
    if isinstance(offer, Amount):
        if (amount := _amount(typed)) is not None:
            return amount - offer.base
    elif isinstance(offer, Pick):
        if (picked := _named_places(places_of(scene, offer), typed)) is not None:
            for place in picked:
                if place.refusal:
                    raise Refused("illegal", place.refusal)
            return [value_of(place) for place in picked]
    elif not typed:
        return None
    raise Refused("unclear", f"That is not one of the choices. {_choice(scene, offer)}")
