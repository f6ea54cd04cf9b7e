"""Taking over from a tape: its very position, on a private practice table, against the computer."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from cardc import unadvised_rounds
from cardc.gui.app import App
from cardc.gui.replay import Replay
from cardc.gui.widgets.control import Control
from cardc.link import venue
from cardc.plan import VisitPlan
from cardproto.base import Refused
from cardproto.faces import portrait
from cardproto.games import spec
from cardproto.notices import Player
from cardproto.requests import Open, Opponent, Position
from cardproto.text import NAME_LENGTH
from cardscene import scene_kind
from cardscene.poker.facts import PokerUpdate
from cardscene.words import AnyUpdate

IN_PLAY = ("playing", "paused")


class Decision(NamedTuple):
    hand: int
    #: How many moves of that hand came before it.
    move: int


def obstacle(replay: Replay) -> str:
    """Why the moment shown cannot be taken over, if it cannot."""
    screen = replay.stage.screen
    if screen and screen.update.seat is None:
        return "This tape was made by a spectator, so it only plays."
    if screen is None or screen.update.phase not in IN_PLAY:
        round_ = scene_kind(replay.tape.header.game).ROUND
        return f"No {round_} is in play here. Go back into one to take over."
    if getattr(screen.view, "turn", 0) is None and spec(screen.update.game).drop_in:
        return "Nobody has a move left in this hand. Go back to before the all-in."
    return still_live(screen.update)


def still_live(update: AnyUpdate) -> str:
    """A practice table gives advice, so it must not be opened on a round that is to have none."""
    if not unadvised_rounds.is_live(update):
        return ""
    round_ = scene_kind(update.game).ROUND
    return f"This {round_} is still being played with advice off. Take over once it has ended."


def opening(replay: Replay) -> Open:
    """The request for a table at the moment shown. Refused where there is nothing to play."""
    if why := obstacle(replay):
        raise Refused("not_now", why)
    assert replay.stage.screen
    return _opening(replay.stage.screen.update, replay.last_of_hand())


def decision_named(offer_id: str) -> Decision | None:
    """Which one a row of the coach's report is about. Any other offer is about none."""
    found = re.fullmatch(r"decision:(\d{1,9}):(\d{1,9})", offer_id)
    return Decision(int(found[1]), int(found[2])) if found else None


def retry_note(controls: Sequence[Control]) -> str:
    """For the foot of a report, if any of the rows on show is a decision."""
    if any(decision_named(control.id) for control in controls):
        return "Press a row to play that decision again."
    return ""


def retry(app: App, hand: Sequence[PokerUpdate], move: int) -> None:
    """Takes over just before the move of that number, given the updates of its hand."""
    found = (each for each in hand if len(each.view.moves) == move)
    if update := next((each for each in found if each.view.turn == each.seat), None):
        app.enter(venue.practice(), VisitPlan(_opening(update, hand[-1]), purpose="take_over"))
    else:
        app.toast("That moment was not kept, so it cannot be played again.")


def _opening(update: AnyUpdate, last: AnyUpdate | None) -> Open:
    assert update.seat is not None
    later = msgspec.to_builtins(last.view) if last and last.seat == update.seat else None
    # A race goes on from its last update, so that no flip comes the moment it opens.
    position = Position(update.seat, msgspec.to_builtins(update.view), update.clock_ms, later)
    settings = update.settings.to_wire() | {"fill": True, "seed": None, "advice": None}
    if spec(update.game).is_kit:
        settings |= update.view.about.house_rules
    if update.settings.directed:  # The hand keeps its blinds, and play goes on at them.
        settings |= {"format": "cash", "stakes": "table", "rise_every": 0, "straddle": False}
        settings |= dict.fromkeys(("small_blind", "big_blind"))
    if spec(update.game).apart:
        alone = msgspec.structs.replace(position, seat=0)
        return Open(update.game, settings | {"seats": 1}, position=alone)
    others = (player for seat, player in enumerate(update.players) if seat != update.seat)
    opponents = tuple(_stand_in(player, spec(update.game).skills) for player in others)
    return Open(update.game, settings, opponents=opponents, position=position)


def _stand_in(player: Player | None, skills: tuple[str, ...]) -> Opponent:
    if player is None:
        return Opponent()
    skill = player.skill if player.skill in skills else None
    face = portrait(player.name, player.face or "")[0]
    return Opponent(player.name[:NAME_LENGTH], player.voice, skill, player.style or "normal", face)
