"""From a game to what one viewer knows of it, and from that back to a game.

The way back deals the unseen cards afresh. A computer player and a game that is taken over from a
tape both start there, so neither can know more than the view held.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from cardd.games.kit.memory import WATCHER, Memory, Recollection
from cardd.kit import CardGame, Mistake, Offer, TrickGame, Zone, facts
from cardd.kit.game import HAND_ORDER
from cardd.kit.search import Shuffler
from cardd.kit.unseen import Unseen
from cardd.kit.zones import EVERYBODY, WATCHERS
from cardproto.base import Wire
from cardproto.cards import RANKS
from cardproto.kit import Choices, Contents, Own, View

_NOTHING = Contents()


def facts_of(game: CardGame) -> Wire:
    kept = game._kept
    return {
        name: facts.written(value, name) for name, value in vars(game).items() if name not in kept
    }


def set_facts(game: CardGame, written: Mapping[str, Any]) -> None:
    kept = game._kept
    vars(game).update(
        {name: facts.read(each) for name, each in written.items() if name not in kept}
    )


def watched_contents(game: CardGame, zone: Zone, about: Recollection, usual: int) -> Contents:
    """`usual` is the zone's audience at the start of a deal."""
    if zone.audience & WATCHERS:
        return _in_sight(game, zone, revealed=zone.audience != usual)
    return _remembered(zone, about, WATCHER)


def own_part(game: CardGame, memory: Memory, seat: int, offers: Sequence[Offer]) -> Own:
    zones = {}
    for zone, about in zip(game._kit.zones, memory.zones, strict=True):
        if not zone or zone.audience & WATCHERS:
            continue
        if zone.audience & 1 << seat:
            zones[zone.plan.id] = _in_sight(game, zone)
        elif about.known[seat] != about.known[WATCHER]:
            zones[zone.plan.id] = _remembered(zone, about, seat)
    hand = hand_of(game, seat)
    cards: tuple[str, ...] = ()
    if hand:
        cards = (zones.get(hand.plan.id) or _in_sight(game, hand)).cards
    choices = tuple([_choices(offer, hand) for offer in offers])
    return Own(cards, zones, choices, str(game.own_note(seat)))


def leading_card(game: CardGame) -> str | None:
    """The best of a trick so far. A trick that is played face down has none to show."""
    if isinstance(game, TrickGame) and game.trick and game.trick.audience & WATCHERS:
        return game.winning_card()
    return None


def hand_of(game: CardGame, seat: int) -> Zone | None:
    """The first fan of the seat's own that it can see."""
    for zone in game._kit.zones:
        if zone.plan.seat == seat and zone.plan.layout == "fan" and zone.audience & 1 << seat:
            return zone
    return None


def _in_sight(game: CardGame, zone: Zone, revealed: bool = False) -> Contents:
    if not zone:
        return Contents(revealed=True) if revealed else _NOTHING
    if zone.plan.layout != "fan":
        return Contents(len(zone), tuple(zone), by=tuple(zone.by), revealed=revealed)
    cards: list[str] = []
    gaps, names = [], []
    for group in filter(None, game.groups(list(zone))):
        if cards:
            gaps.append(len(cards))
        names.append(str(game.group_name(list(group)) or ""))
        cards += group
    if sorted(cards) != sorted(zone):
        raise Mistake("groups must return a list of lists, which hold each of its cards once.")
    groups = tuple(names) if any(names) else ()
    return Contents(len(zone), tuple(cards), tuple(gaps), revealed=revealed, groups=groups)


def without_wording(view: View) -> View:
    """Leaves out what only explains the game, since it may have changed since a tape was made."""
    zones = tuple([replace(each, groups=()) for each in view.zones])
    own = replace(
        view.own,
        zones={id: replace(each, groups=()) for id, each in view.own.zones.items()},
        choices=tuple([replace(e, prompt="", why_not="", barred=()) for e in view.own.choices]),
        note="",
    )
    figures = tuple([("", value) for _, value in view.figures])
    return replace(view, zones=zones, own=own, figures=figures, notes=(), leading=None)


def _remembered(zone: Zone, about: Recollection, viewer: int) -> Contents:
    if not zone:
        return _NOTHING
    return Contents(
        len(zone), (), (), tuple(zone.by), about.known[viewer], about.lacks, about.holds_for(viewer)
    )


def _choices(offer: Offer, hand: Zone | None) -> Choices:
    parts: dict[str, Any] = {
        name: tuple(values if name == "cards" else dict.fromkeys(values))
        for name, values in offer.parts().items()
    }
    if "rank" in parts:
        parts["rank"] = tuple(sorted(parts["rank"], key=RANKS.index))
    zone = offer.on
    if zone is None and parts.keys() & {"card", "cards", "rank"}:
        zone = hand
    if offer.cards is not None:
        parts |= {"least": offer.counts[0], "most": offer.counts[-1]}
    if offer.barred:
        parts["barred"] = tuple(offer.barred)
    label = offer.label or offer.do.replace("_", " ").capitalize()
    zone_id = "" if zone is None else zone.plan.id
    return Choices(offer.do, label, offer.prompt, zone_id, why_not=offer.why_not, **parts)


def imagined(kind: type[CardGame], view: View, seat: int | None, rng: Random) -> CardGame:
    """A game in which that seat, or a watcher, would have this view."""
    game = kind(len(view.scores), view.about.house_rules)
    game.dealer, game.deal_number, game.scores = view.dealer, view.deal, list(view.scores)
    game.history = view.history
    set_facts(game, view.facts)
    viewer, zones = WATCHERS if seat is None else 1 << seat, game._kit.zones
    for zone, (_, contents) in zip(zones, view.contents(), strict=True):
        if contents.revealed:
            zone.audience = EVERYBODY
        zone.by = list(contents.by)
        if not zone.audience & viewer:
            zone.fill([""] * contents.count)
            zone.known, zone.lacks, zone.holds = contents.known, contents.lacks, contents.holds
        elif zone.plan.layout == "fan":
            zone.fill(sorted(contents.cards, key=HAND_ORDER.__getitem__))
        else:
            zone.fill(contents.cards)
    Unseen(game.deck(), zones, viewer).deal(zones, rng)
    game._kit.observer = Shuffler(rng)
    return game
