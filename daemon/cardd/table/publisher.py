"""The one way by which anything about a game leaves its table.

For each update the publisher gathers what everybody may see into one `Edition`. Then it works out
the little that is each viewer's alone: their seat, the events meant for them, and their moves.
The edition turns the two into that viewer's line.
"""

from collections.abc import Collection
from math import inf
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from cardd.games.game import AnyGame
from cardd.table import time_bank
from cardd.table.attendance import Presence
from cardd.table.edition import Edition, Moment, OwnNews, SlowFields, Viewer
from cardd.table.effects import News
from cardd.table.new_price import NewPrice
from cardd.table.saved import Person, is_hidden_from, seats_kept_for
from cardd.table.services import Member
from cardd.table.unread_results import UnreadResults
from cardproto import kit
from cardproto.base import Action
from cardproto.notices import Halt, Ledger, OwnSeat, Phase, Player, Update
from cardproto.settings import Settings


class Frame(NamedTuple):
    """One state of a table, the game and the seating together, from which an update is made."""

    game: AnyGame
    round: int
    presence: Presence
    ready: Collection[int] = ()
    last_hand: bool = False
    ledger: Ledger | None = None
    #: By seat, who was dealt the round.
    dealt: tuple[Person | None, ...] = ()
    house_name: str = ""


class _Latest(Struct, frozen=True):
    """The last update, from which the next takes whatever has not changed."""

    frame: Frame
    edition: Edition
    viewers: dict[Member, Viewer]


def allows_advice(settings: Settings, presence: Presence) -> bool:
    if settings.advice is None:
        return presence.company == 1 or isinstance(settings, kit.Settings)
    return settings.advice


class Publisher:
    def __init__(self, table: str, game: str, seq: int, unread: UnreadResults) -> None:
        self._unread = unread
        self._table = table
        self._game = game
        #: The number of the latest update.
        self.seq = seq
        self._latest: _Latest | None = None
        self._new_price = NewPrice()

    def publish(
        self, frame: Frame, news: News, halt: Halt | None, now_ms: int, due_ms: float
    ) -> None:
        self.seq += 1
        game, presence, last = frame.game, frame.presence, self._latest
        self._new_price.follow(game, presence, frame.ready)
        if not presence.places:
            self._latest = None
            return
        if last and last.frame.presence is presence and last.frame.ready == frame.ready:
            slow_fields, viewers = last.edition.slow_fields, last.viewers
        else:
            slow_fields = self._slow_fields(frame)
            viewers = {
                member: _viewer(member, frame, self._results_for(member))
                for member in presence.places
            }
        phase: Phase = "paused" if halt else game.stage
        due = None if due_ms == inf else max(now_ms, int(due_ms))
        moment = Moment(self.seq, phase, frame.round, now_ms, due, halt)
        public = tuple([event for event, audience in news.told if audience == "all"])
        edition = Edition(game, slow_fields, moment, public, last.edition if last else None)
        self._latest = _Latest(frame, edition, viewers)

        movers = () if halt else game.movers()
        has_secrets = len(public) < len(news.told)
        actor, tag = news.acted or (None, None)
        for member, viewer in viewers.items():
            seat, own = viewer.dealt_seat, None
            if viewer.seat in movers or member is actor or has_secrets:
                events = public
                if has_secrets:
                    events = tuple([event for event, to in news.told if to in ("all", seat)])
                legal = _legal(game, viewer) if viewer.seat in movers else ()
                own = OwnNews(events, legal, tag if member is actor else None)
            member.post(edition.line_for(member, viewer, own))

    def _results_for(self, member: Member) -> str:
        return self._unread.night_for(self._table if member.screen else member.key)

    def forget_sent(self) -> None:
        """The latest updates never went out, so no patch can build on them."""
        self._latest = None

    def update_for(self, member: Member) -> Update[Any, Any]:
        """The latest update as that member has it, but with no events."""
        assert self._latest, "a table publishes as soon as somebody is at it"
        game, edition = self._latest.frame.game, self._latest.edition
        viewer = self._latest.viewers[member]
        moving = viewer.seat in game.movers() and not edition.moment.halt
        legal = _legal(game, viewer) if moving else ()
        return edition.update_for(viewer, OwnNews((), legal))

    def _slow_fields(self, frame: Frame) -> SlowFields:
        presence, group, settings = frame.presence, frame.presence.group, frame.game.settings
        ledger = group.ledger if group else frame.ledger
        unagreed, seats = self._new_price.unagreed, range(len(presence.holders))
        return SlowFields(
            table=self._table,
            game=self._game,
            # The seed would give every card away.
            settings=settings if settings.seed is None else replace(settings, seed=None),
            players=tuple([_player(frame, seat, unagreed) for seat in seats]),
            watchers=tuple([member.name for member in presence.watchers()]),
            queue=tuple([member.name for member in presence.queue]),
            host=presence.host,
            advice=allows_advice(settings, presence),
            claims=presence.claims,
            house_name=frame.house_name,
            speaker=presence.speaker,
            last_hand=frame.last_hand or bool(group and group.tournament.state == "last_hand"),
            tournament=group and group.tournament,
            ledger=ledger if frame.game.stage == "over" else None,
        )


def _legal(game: AnyGame, viewer: Viewer) -> tuple[Action, ...]:
    """For a viewer whose seat is to move."""
    if viewer.dealt_seat is not None:
        return game.legal(viewer.dealt_seat)
    if viewer.seat is not None and viewer.plays_unseen:
        return game.legal_unseen(viewer.seat)
    return ()


def _viewer(member: Member, frame: Frame, results: str) -> Viewer:
    presence = frame.presence
    seat = dealt_seat = presence.places[member]
    plays_unseen = False
    if seat is not None and presence.people[seat].newcomer:
        dealt_seat = None
    elif seat is not None and is_hidden_from(member, seat, frame.dealt):
        dealt_seat, plays_unseen = None, True
    entry = presence.group.entries.get(member.key) if presence.group else None
    own_seat: OwnSeat | None = None
    if seat is None and member in presence.queue:
        own_seat = "queued"
    elif seat is None and member.key in seats_kept_for(presence.holders, frame.game):
        own_seat = "kept"
    if member.screen:
        own_seat = "screen"
    return Viewer(seat, dealt_seat, entry, own_seat, results, plays_unseen)


def _player(frame: Frame, seat: int, unagreed: Collection[str | None]) -> Player | None:
    settings, holder = frame.game.settings, frame.presence.holders[seat]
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
        away=seat in frame.presence.away or holder.gone,
        sitting_out=holder.sitting_out,
        prefers=holder.prefers,
        bank_s=time_bank.left_ms(holder, settings) // 1000,
        face=holder.face,
        gone=holder.gone,
        purchase=holder.purchase if frame.game.under_way and not frame.last_hand else None,
        new_price=holder.key in unagreed,
    )
