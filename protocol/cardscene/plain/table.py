"""One update's scene, as JSON."""

from cardproto.base import Wire
from cardproto.events import Said
from cardproto.games import spec
from cardproto.notices import Notice, Reviewed
from cardproto.text import printable
from cardscene import scene_of, table
from cardscene.night import tournaments
from cardscene.plain import room
from cardscene.plain.data import named, person
from cardscene.poker import facts, review
from cardscene.poker.scene import PokerScene
from cardscene.scene import AnyScene
from cardscene.sums import money
from cardscene.words import AnyUpdate


def scene(update: AnyUpdate, before: AnyUpdate | None) -> Wire:
    made = scene_of(update, before)
    words, host = made.words, table.is_host(update)
    turn = update.legal and (
        not before or (before.legal, before.view) != (update.legal, update.view)
    )
    said = (each for each in update.events if isinstance(each, Said))
    found = {
        "title": words.billing(update.settings)[0] or spec(update.game).title,
        "headline": made.headline(update.clock_ms),
        "how_to_play": words.how_to_play,
        "host": host,
        "own_name": printable(table.own_name(update)),
        "players": _players(update),
        "news": made.news() + made.changes() + ([words.prompt(update)] if turn else []),
        "notes": made.notes(),
        "chat": [
            {"seat": e.seat, "name": printable(e.name), "text": printable(e.text)} for e in said
        ],
        "remarks": named(made.remarks()),
        "sounds": made.sounds(),
        "settle_ms": made.settle_ms(),
        "offers": [*made.offers.values()],
        "over_players": table.over_players(update),
    }
    if update.phase == "waiting":
        found |= {"rules": words.house_rules(update), "awaited": table.awaited(update)}
    else:
        found["picture"] = named(made.drawing())
    if update.tournament:
        found["tournament"] = tournaments.spoken(update)
    if update.phase == "over" and isinstance(made, PokerScene):
        found["sheet"] = room.ledger(facts.ledger(update))
    if host and not (before and table.is_host(before) and before.settings == update.settings):
        found["form"] = room.form(update.settings)
    return found


def recalled(made: PokerScene) -> Wire:
    update = made.update
    return {
        "seat": update.seat,
        "street": update.view.street,
        "headline": made.headline(0),
        "players": _players(update),
        "picture": named(made.drawing()),
        "told": " ".join(made.news() + made.ending()),
    }


def reviewed(hand: Reviewed, so_far: review.Review) -> Wire:
    lost = sum(each.lost for each in hand.verdicts if each.grade != "good")
    points = [
        {
            **{name: getattr(each, name) for name in ("move", "cards", "board", "grade")},
            "hand": hand.number,
            "hand_lost": lost,
            "made": review.made_words(each),
            "graded": review.grade_words(each),
            "cost": money(-each.lost) if each.grade != "good" else "",
            "why": review.explained(each),
        }
        for each in hand.verdicts
    ]
    return {"points": points, "standing": so_far.standing(), "habits": so_far.habits()}


def answer(notice: Notice, update: AnyUpdate) -> list[str]:
    made: AnyScene = scene_of(update)
    return made.answer(notice)


def _players(update: AnyUpdate) -> list[Wire | None]:
    def player(seat: int, name: str, face: str) -> Wire:
        state, ready = table.standing_by(update, seat)
        return {**person(name, face), "state": state, "ready": ready}

    return [player(n, p.name, p.face) if p else None for n, p in enumerate(update.players)]
