"""The one way by which anything about a game leaves its table.

For each update the publisher gathers what everybody may see into one `Edition`. Then it works out
the little that is each viewer's alone: their seat, the events meant for them, and their moves.
The edition turns the two into that viewer's line.
"""

from collections.abc import Collection
from math import inf
from typing import Any, NamedTuple

from msgspec.structs import replace

from cardd.games.game import AnyGame
from cardd.table.attendance import Roll
from cardd.table.edition import Edition, Moment, Standing, Viewer
from cardd.table.effects import News
from cardd.table.services import Member
from cardproto.notices import Halt, Ledger, OwnSeat, Phase, Player, Update
from cardproto.settings import Settings


class Frame(NamedTuple):
    """One state of a table, the game and the seating together, from which an update is made."""

    game: AnyGame
    round: int
    roll: Roll
    ready: Collection[int] = ()
    last_hand: bool = False
    ledger: Ledger | None = None


def allows_advice(settings: Settings, roll: Roll) -> bool:
    return roll.company == 1 if settings.advice is None else settings.advice


class Publisher:
    def __init__(self, table: str, game: str, seq: int) -> None:
        self._table = table
        self._game = game
        #: The number of the latest update.
        self.seq = seq
        self._latest: tuple[Frame, Edition] | None = None

    def publish(
        self, frame: Frame, news: News, halt: Halt | None, now_ms: int, due_ms: float
    ) -> None:
        self.seq += 1
        game, roll = frame.game, frame.roll
        if not roll.places:
            self._latest = None
            return
        last_frame, last_edition = self._latest or (None, None)
        if (
            last_frame
            and last_edition
            and last_frame.roll is roll
            and last_frame.ready == frame.ready
        ):
            standing = last_edition.standing
        else:
            standing = self._standing(frame)
        phase: Phase = "paused" if halt else game.stage
        due = None if due_ms == inf else max(now_ms, int(due_ms))
        moment = Moment(self.seq, phase, frame.round, now_ms, due, halt)
        public = tuple([event for event, audience in news.told if audience == "all"])
        edition = Edition(game, standing, moment, public, last_edition)
        self._latest = frame, edition

        movers = () if halt else game.movers()
        told_apart = [audience for _, audience in news.told if audience != "all"]
        actor, tag = news.acted or (None, None)
        for member, seat in roll.places.items():
            viewer = _viewer(member, roll)
            if seat in movers or seat in told_apart or member is actor:
                own = viewer.dealt_seat
                viewer = replace(
                    viewer,
                    events=tuple([event for event, to in news.told if to in ("all", own)]),
                    legal=game.legal(own) if own is not None and own in movers else (),
                    acted=tag if member is actor else None,
                )
            member.post(edition.line_for(member, viewer))

    def forget_sent(self) -> None:
        """The latest updates never went out, so no patch can build on them."""
        self._latest = None

    def update_for(self, member: Member) -> Update[Any, Any]:
        """The latest update as that member has it, but with no events."""
        assert self._latest, "a table publishes as soon as somebody is at it"
        frame, edition = self._latest
        viewer, game = _viewer(member, frame.roll), frame.game
        own = viewer.dealt_seat
        moving = own is not None and own in game.movers() and not edition.moment.halt
        legal = game.legal(own) if own is not None and moving else ()
        return edition.update_for(replace(viewer, events=(), legal=legal))

    def _standing(self, frame: Frame) -> Standing:
        roll, floor, settings = frame.roll, frame.roll.floor, frame.game.settings
        ledger = floor.ledger if floor else frame.ledger
        return Standing(
            table=self._table,
            game=self._game,
            # The seed would give every card away.
            settings=settings if settings.seed is None else replace(settings, seed=None),
            players=tuple([_player(frame, seat) for seat in range(len(roll.holders))]),
            watchers=tuple([member.name for member in roll.watchers()]),
            queue=tuple([member.name for member in roll.queue]),
            host=roll.host,
            advice=allows_advice(settings, roll),
            claims=roll.claims(),
            last_hand=frame.last_hand or bool(floor and floor.tournament.state == "last_hand"),
            tournament=floor and floor.tournament,
            ledger=ledger if frame.game.stage == "over" else None,
        )


def _viewer(member: Member, roll: Roll) -> Viewer:
    seat = roll.places[member]
    dealt_seat = None if seat is None or roll.people[seat].newcomer else seat
    entry = roll.floor.entries.get(member.key) if roll.floor else None
    own_seat: OwnSeat | None = None
    if seat is None and member in roll.queue:
        own_seat = "queued"
    elif seat is None and any(each and each.key == member.key for each in roll.holders):
        own_seat = "kept"
    return Viewer(seat, dealt_seat, entry, own_seat)


def _player(frame: Frame, seat: int) -> Player | None:
    settings, holder = frame.game.settings, frame.roll.holders[seat]
    if holder is None:
        return None
    if not holder.key:
        return Player(
            holder.name,
            "ai",
            ready=frame.game.stage != "playing",
            voice=holder.voice,
            skill=holder.skill if settings.shows_skill or not holder.secret else None,
            style=holder.style,
            face=holder.face,
            gone=holder.gone,
        )
    return Player(
        holder.name,
        holder.kind,
        ready=seat in frame.ready,
        away=seat in frame.roll.away or holder.gone,
        sitting_out=holder.sitting_out,
        prefers=holder.prefers,
        bank_s=max(0, (1000 * settings.bank_s - holder.spent_ms) // 1000),
        face=holder.face,
        gone=holder.gone,
    )
