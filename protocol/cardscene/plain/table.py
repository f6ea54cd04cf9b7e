"""One update's scene, as JSON."""

from cardproto.base import Wire
from cardproto.notices import Notice, Reviewed
from cardscene import scene_of
from cardscene.poker import review
from cardscene.poker.scene import PokerScene
from cardscene.scene import AnyScene
from cardscene.sums import money
from cardscene.tiles import player_tiles
from cardscene.words import AnyUpdate


def recalled(made: PokerScene) -> Wire:
    update = made.update
    return {
        "seat": update.seat,
        "street": update.view.street,
        "headline": made.headline(0),
        "players": player_tiles(update),
        "picture": made.drawing(),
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
