"""The board of any game that is written with the kit, from one viewer's update."""

from bisect import bisect_right
from functools import cache, lru_cache
from typing import Final, Literal

from msgspec.structs import replace

from cardproto.board import BACK, Board, Chart, Entry, Figure, Move, Place, Plate, Result, Zone
from cardproto.cards import SUIT_NAMES
from cardproto.kit import Contents, Settings, View, ZonePlan
from cardproto.notices import Update
from cardproto.offers import Pick
from cardproto.text import printable
from cardscene import table
from cardscene.headline import dotted
from cardscene.kit.choices import COUNTERS, Opened, counters
from cardscene.kit.names import SUIT_SIGNS, figure, named, side_name, sides, signed
from cardscene.words import listed, name

KitUpdate = Update[Settings, View]
Area = Literal["seat", "middle", "aside"]

LAST_TRICK: Final = "last-trick"
#: How many of a pile's cards are listed.
_PILE_DEPTH: Final = 3
#: And of a hidden hand's, whose count says the rest.
_MOST_BACKS: Final = 8
_LONGEST_STATUS: Final = 100
_BACK: Final = Place(BACK)
_NOT_NOW: Final = "It is not your turn."
_plain = cache(Place)


def board_of(update: KitUpdate, offers: list[Opened]) -> Board:
    view = update.view
    zones = [zone_of(plan, each, update, offers) for plan, each in view.contents() if plan.layout]
    zones.append(counters_of(update, offers))
    if any(plan.layout == "trick" for plan in view.about.zones):
        zones.append(_last_trick(view))
    return Board(
        zones=tuple(zones),
        round_table=True,
        plates=tuple([plate_of(update, seat) for seat in range(len(view.scores))]),
        moves=moves_of(update, offers),
        status=status_of(update),
        figures=_figures(update),
        charts=charts_of(update),
        result=result_of(update),
    )


def own_fields(update: KitUpdate, offers: list[Opened], watched: Board) -> dict[str, object]:
    """In play, how a seat's board differs from the watcher's. Only what can differ is made."""
    view, seat = update.view, update.seat
    drawn = [(plan, each) for plan, each in view.contents() if plan.layout]
    picked = {each.move.zone for each in offers}
    zones = {
        str(number): zone_of(plan, each, update, offers)
        for number, (plan, each) in enumerate(drawn)
        if plan.seat == seat or plan.id in picked
    }
    if COUNTERS in picked:
        zones[str(len(drawn))] = counters_of(update, offers)
    partners = [n for team in view.about.teams if seat in team for n in team if n != seat]
    noted = [*partners, seat] if view.own.note else partners
    named_in = (n for n, note in enumerate(view.notes) if n in noted or "{" in note)
    own: dict[str, object] = {
        "zones": zones,
        "plates": {str(n): {"note": plate_of(update, n).note} for n in named_in},
        "moves": moves_of(update, offers),
    }
    others: dict[str, object] = {"status": status_of(update)}
    if any("{" in value for _, value in view.figures):
        others["figures"] = _figures(update)
    return own | {name: each for name, each in others.items() if each != getattr(watched, name)}


def moves_of(update: KitUpdate, offers: list[Opened]) -> tuple[Move, ...]:
    player = table.me(update)
    back = [Move("sit_out")] if player and player.sitting_out else []
    return (*back, *(each.move for each in offers))


def _figures(update: KitUpdate) -> tuple[Figure, ...]:
    shown = update.view.figures if update.view.stage == "playing" else ()
    return tuple([Figure(printable(label), named(value, update)) for label, value in shown])


def zone_of(plan: ZonePlan, contents: Contents, update: KitUpdate, offers: list[Opened]) -> Zone:
    assert plan.layout
    view, is_pile = update.view, plan.layout == "pile"
    area: Area = "middle" if plan.seat is None else "seat"
    if view.stage != "playing":
        # The table is cleared for the result, but for melds and what the end has turned up.
        if not (contents.cards and (contents.revealed or plan.layout == "row")):
            return Zone(plan.id, plan.layout, area, seat=plan.seat)
        owner = "" if plan.seat is None else name(update, plan.seat)
        label = dotted(owner, printable(plan.label))
        laid_out = _places(contents, None, [])
        return Zone(plan.id, "row", "middle", laid_out, label=label, shown_by=plan.seat)
    here = [each for each in offers if each.move.zone == plan.id]
    if is_pile and area == "middle" and _has_tricks_in_play(view) and not here:
        area = "aside"  # The tricks need the middle.
    if not contents.count and any(each.layout == "trick" for each in view.about.zones) and not here:
        return Zone(plan.id, plan.layout, area, seat=plan.seat)  # Not even a pile leaves a mark.
    if not (contents.cards or contents.by):
        return _face_down(plan, area, contents.count)
    places = _places(contents, view.lit, [each for each in here if each.part])
    is_own_hand = plan.layout == "fan" and plan.seat is not None and plan.seat == update.seat
    if is_own_hand and view.own.new:
        places = _with_tag(places, view.own.new, "New")
    elif plan.layout == "trick" and view.leading and not view.lit:
        places = _with_tag(places, (view.leading,), "Ahead")
    elif is_pile and area == "middle":
        places = _with_named_suit(places, view)
    return Zone(
        plan.id,
        plan.layout,
        area,
        places[-_PILE_DEPTH:] if is_pile else places,
        plan.seat,
        printable(plan.label),
        contents.count if is_pile and contents.count > 1 else None,
        _why_not_now(update) if is_own_hand else "",
    )


def _has_tricks_in_play(view: View) -> bool:
    return bool(view.last_trick.cards) or any(zone.by for zone in view.zones)


@lru_cache(maxsize=1024)
def _face_down(plan: ZonePlan, area: Area, count: int) -> Zone:
    """An empty zone takes no room, unless it is a pile in the middle."""
    assert plan.layout
    is_pile = plan.layout == "pile"
    return Zone(
        plan.id,
        plan.layout,
        area,
        (_BACK,) * min(count, _PILE_DEPTH if is_pile else _MOST_BACKS),
        plan.seat,
        printable(plan.label) if count or (is_pile and area == "middle") else "",
        count if count > (1 if is_pile else 0) else None,
    )


def _with_tag(places: tuple[Place, ...], cards: tuple[str, ...], tag: str) -> tuple[Place, ...]:
    """With two decks, only as many copies are tagged as there are in `cards`."""
    untagged, found = list(cards), []
    for place in places:
        if place.piece in untagged:
            untagged.remove(place.piece)
            place = replace(place, tag=tag)
        found.append(place)
    return tuple(found)


def _with_named_suit(pile: tuple[Place, ...], view: View) -> tuple[Place, ...]:
    """The top card bears the suit of the figure called "Suit", if that is not its own."""
    *under, top = pile
    for suit, suit_name in SUIT_NAMES.items():
        if ("Suit", suit_name) in view.figures and top.piece != BACK and top.piece[1] != suit:
            return (*under, replace(top, tag=SUIT_SIGNS[suit]))
    return pile


def _places(contents: Contents, lit: str | None, picks: list[Opened]) -> tuple[Place, ...]:
    cards, by, gaps = contents.cards, contents.by, contents.gaps
    if not cards:
        return tuple([Place(BACK, seat=seat) for seat in by])
    if by:
        winner = cards.index(lit) if lit in cards else None
        return tuple(
            Place(card, seat=seat, state="lit" if number == winner else "plain")
            for number, (card, seat) in enumerate(zip(cards, by, strict=False))
        )
    if picks or gaps or contents.groups:
        return tuple([_held(contents, number, picks) for number in range(len(cards))])
    return tuple(map(_plain, cards))


def _why_not_now(update: KitUpdate) -> str:
    return prompt_of(update) if update.legal else _NOT_NOW


def _held(contents: Contents, number: int, picks: list[Opened]) -> Place:
    card, gap, names = contents.cards[number], number in contents.gaps, contents.groups
    group = printable(names[bisect_right(contents.gaps, number)]) if names else ""
    by_rank = bool(picks) and all(each.part == "rank" for each in picks)
    value = card[0] if by_rank else card
    refusal = ""
    if picks and not any(isinstance(e.offer, Pick) and value in e.offer.options for e in picks):
        refusal = next((each.why_not for each in picks if each.why_not), "Not that card.")
    return Place(card, value=value if by_rank else None, refusal=refusal, gap=gap, group=group)


def counters_of(update: KitUpdate, offers: list[Opened]) -> Zone:
    return Zone(COUNTERS, "row", "middle", counters(offers, update))


def _last_trick(view: View) -> Zone:
    trick = view.last_trick if view.stage == "playing" else Contents()
    places = _places(trick, view.last_lit, []) if trick.cards else ()
    return Zone(LAST_TRICK, "trick", "aside", places, label="Last trick" if places else "")


def plate_of(update: KitUpdate, seat: int) -> Plate:
    view, player = update.view, update.players[seat]
    own = view.own.note if seat == update.seat else ""
    is_won = seat in view.winners or seat == _trick_winner(view)
    standing = "sitting out" if seat in view.out else view.notes[seat]
    if seat == view.dealer and not (standing or own or is_won or view.last_trick.cards):
        standing = "dealer"
    notes = [
        "computer playing" if player and player.sitting_out else "",
        "partner" if any({seat, update.seat} == set(team) for team in view.about.teams) else "",
        standing,
        own,
    ]
    note = named(dotted(*notes), update)
    score = figure(view.scores[seat]) if view.sheet else ""
    team = next((n for n, seats in enumerate(view.about.teams) if seat in seats), None)
    if is_won:
        return Plate(score, note, "won", team=team)
    return Plate(score, note, "to_move" if seat in view.movers else "plain", team=team)


def _trick_winner(view: View) -> int | None:
    for zone in view.zones if view.lit else ():
        if zone.by and view.lit in zone.cards:
            return zone.by[zone.cards.index(view.lit)]
    return None


def status_of(update: KitUpdate) -> str:
    view = update.view
    if view.stage != "playing":
        return ""
    news = [news_words(text, update) for text in view.news]
    if update.legal:
        return _fitted([*news, prompt_of(update)])
    if len(view.movers) > 1 or not news:
        awaited = listed([name(update, seat) for seat in view.movers])
        return f"Waiting for {awaited}." if awaited else ""
    return _fitted(news)


def news_words(text: str, update: KitUpdate) -> str:
    """A sentence of the game's, in which the computer's move is not called the viewer's own."""
    if table.has_stand_in(update) and text.startswith(own := f"{{{update.seat}}} "):
        text = f"Your stand-in {text.removeprefix(own)}"
    return named(text, update)


def _fitted(sentences: list[str]) -> str:
    """As many of the last ones as fit on a phone's two lines."""
    while len(sentences) > 1 and sum(map(len, sentences)) > _LONGEST_STATUS:
        sentences = sentences[1:]
    return " ".join(sentences)


def prompt_of(update: KitUpdate) -> str:
    prompts = (each.prompt for each in update.view.own.choices if each.prompt)
    return named(next(prompts, "Your turn."), update)


def charts_of(update: KitUpdate) -> tuple[Chart, ...]:
    """How each side stands, the best first. In play, only partners need more than the plates."""
    view = update.view
    if view.stage == "playing" and view.about.teams:
        rows = (
            Entry(
                listed([name(update, seat) for seat in team]),
                figure(view.scores[team[0]]),
                seats=team,
            )
            for team in view.about.teams
        )
        return (Chart("Scores", tuple(rows)),)
    if view.stage == "playing" or not view.sheet:
        return ()
    sign = 1 if view.about.lowest_wins else -1
    # A game that was ended in mid-deal has no points for that deal.
    shows_deal = view.stage == "between" or len(view.sheet) == view.deal > 1
    best = _best_in_deal(view)
    entries = [
        Entry(
            side_name(update, side),
            figure(view.scores[side[0]]),
            signed(view.sheet[-1][side[0]]) if shows_deal else "",
            update.seat in side,
            side,
            side[0] in best,
        )
        for side in sorted(sides(update), key=lambda side: sign * view.scores[side[0]])
    ]
    return (Chart("Scores, lowest wins" if view.about.lowest_wins else "Scores", tuple(entries)),)


def _best_in_deal(view: View) -> list[int]:
    """Nobody is singled out if all did equally well, or once the whole game has its winners."""
    points = view.sheet[-1]
    if view.stage != "between" or view.trouble or len(set(points)) == 1:
        return []
    best = min(points) if view.about.lowest_wins else max(points)
    return [seat for seat, each in enumerate(points) if each == best]


def _why_won(view: View) -> tuple[str, ...]:
    """It is empty if the rules chose the winners by something other than the score."""
    if not view.winners:
        return ()
    best = min(view.scores) if view.about.lowest_wins else max(view.scores)
    if any(view.scores[seat] != best for seat in view.winners):
        return ()
    return (f"With the {'lowest' if view.about.lowest_wins else 'highest'} score, {figure(best)}.",)


def result_of(update: KitUpdate) -> Result | None:
    view = update.view
    if view.stage not in ("between", "over"):
        return None
    if view.trouble:
        lost = f"Deal {view.deal + 1}" if view.stage == "between" else "The rematch"
        return Result(f"{lost} does not count", (printable(view.trouble),))
    lines = tuple([named(text, update) for text in view.news])
    if view.stage == "between":
        return Result(f"End of deal {view.deal}", lines)
    lines = (*_why_won(view), *lines)
    if len(view.winners) > 3:  # So many names would not fit in a headline.
        return Result(f"{len(view.winners)} players share the win", lines, view.winners)
    return Result(winning_words(update, view.winners) or "No result", lines, view.winners)


def winning_words(update: KitUpdate, winners: tuple[int, ...]) -> str:
    if not winners:
        return ""
    who = side_name(update, winners)
    if len(winners) == 1:
        return f"{who} {'win' if update.seat in winners else 'wins'}"
    return f"{who} win" if winners in update.view.about.teams else f"{who} share the win"
