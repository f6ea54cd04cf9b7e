"""Scenes as JSON, for a skin that is not written in Python. docs/phones.md has their fields."""

from cardproto.base import Wire
from cardproto.notices import (
    Club,
    Hands,
    Invitation,
    Ledger,
    Left,
    Lobby,
    Notice,
    Recalled,
    Reviewed,
)
from cardscene import invitations
from cardscene.plain import room, table
from cardscene.poker import past
from cardscene.poker.review import Review
from cardscene.poker.scene import PokerScene
from cardscene.words import AnyUpdate


class AnswerScenes:
    """For one client. It remembers the hands that were reviewed, which each review sums up."""

    def __init__(self) -> None:
        self._review = Review()

    def follow(self, notice: Notice) -> None:
        if isinstance(notice, Hands | Left):  # A review begins by counting the hands.
            self._review = Review()
        elif isinstance(notice, Reviewed):
            self._review.add(notice)

    def scene_for(self, notice: Notice, before: AnyUpdate | None) -> Wire | None:
        return scene_for(notice, before, self._review)


def scene_for(notice: Notice, before: AnyUpdate | None, so_far: Review) -> Wire | None:
    """`before` is the viewer's last update, and `so_far` has the hands that were reviewed."""
    match notice:
        case Lobby():
            return room.lobby(notice)
        case Ledger():
            return room.ledger(notice)
        case Club():
            return {
                "nets": [
                    [*map(room.signed_net, board)]
                    for board in (notice.this_season, notice.all_time)
                ]
            }
        case Hands():
            return {"outcomes": [*map(past.outcome, notice.hands)]}
        case Recalled():
            return {"steps": [table.recalled(PokerScene(step)) for step in past.steps(notice)]}
        case Reviewed():
            return table.reviewed(notice, so_far)
        case Invitation():
            return invitations.scene(notice)
    return {"said": said} if before and (said := table.answer(notice, before)) else None
