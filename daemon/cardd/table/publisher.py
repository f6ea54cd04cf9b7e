"""Makes each viewer's update: the one way by which anything about a game leaves its table.

An update is spliced from parts, so that little is encoded twice: what seldom changes, what all
viewers share this time, the seat's view since the last input, and the viewer's own news and moves.
"""

from collections.abc import Collection
from functools import cache
from math import inf
from typing import Final, NamedTuple

import msgspec
from msgspec.structs import replace

from cardd.games.game import AnyGame, Told
from cardd.table.attendance import Roll
from cardd.table.effects import Acted, News
from cardd.table.patching import Patching
from cardd.table.saved import Holder
from cardproto.base import Action, Event, Record, Wire
from cardproto.events import TABLE_EVENTS
from cardproto.night import Tournament
from cardproto.notices import Halt, Ledger, Phase, Player
from cardproto.requests import Tag
from cardproto.settings import Settings

UPDATE_START: Final = b'{"type":"update",'
#: The most updates whose news is kept back while the disk is in trouble.
MAX_HELD: Final = 200

_encode = msgspec.json.Encoder().encode


class Frame(NamedTuple):
    """One state of a table, the game and the seating together, from which an update is made."""

    game: AnyGame
    round: int
    roll: Roll
    #: Another object whenever the game has changed.
    mark: object
    ready: Collection[int] = ()
    last_hand: bool = False
    ledger: Ledger | None = None


class _Lasting(Record, frozen=True, omit_defaults=True):
    table: str
    game: str
    settings: Wire
    players: tuple[Player | None, ...]
    watchers: list[str]
    host: int | None
    advice: bool
    claims: tuple[str, ...] = ()
    last_hand: bool = False
    tournament: Tournament | None = None
    ledger: Ledger | None = None


class _Shared(Record, frozen=True):
    seq: int
    phase: Phase
    round: int
    clock_ms: int
    due_ms: int | None
    halt: Halt | None


class _Own(Record, frozen=True, omit_defaults=True):
    events: list[Event]
    legal: tuple[Action, ...]
    acted: Tag = None


@cache
def _seated(seat: int | None) -> bytes:
    return b',"seat":%b,"view":' % _encode(seat)


def allows_advice(settings: Settings, roll: Roll) -> bool:
    return roll.company == 1 if settings.advice is None else settings.advice


class Publisher:
    def __init__(self, table: str, game: str, seq: int) -> None:
        self._table = table
        self._game = game
        #: Of the latest update.
        self.seq = seq
        #: What the next update will tell. None while there is no call for one.
        self.news: News | None = None
        self._last: Frame | None = None
        #: By whether it is for revision 1.
        self._lasting: dict[bool, bytes] = {}
        self._views: dict[int | None, bytes] = {}
        self._patching = Patching()
        #: The news of updates that have not yet been saved and sent, and who was there for it.
        self._unsaved: list[tuple[News, Roll]] = []
        self._held: list[tuple[News, Roll]] = []

    def announce(self, told: list[Told], acted: Acted | None = None) -> None:
        before = self.news
        self.news = News(before.told + told, acted or before.acted) if before else News(told, acted)

    def take_back(self) -> None:
        self.news = None

    def forget_game(self) -> None:
        """What is still untold of a game would make no sense beside the view of the next."""

        def of_table(news: News) -> News:
            return News([t for t in news.told if isinstance(t.event, TABLE_EVENTS)], news.acted)

        self.news = self.news and of_table(self.news)
        self._unsaved = [(of_table(news), roll) for news, roll in self._unsaved]
        self._held = [(of_table(news), roll) for news, roll in self._held]

    def publish(self, frame: Frame, halt: Halt | None, now_ms: int, due_ms: float) -> None:
        self.seq += 1
        news, self.news = self.news or News([]), None
        if not halt or halt.reason != "disk":
            self._unsaved.append((news, frame.roll))
        else:
            if any(news) and len(self._held) < MAX_HELD:
                self._held.append((news, frame.roll))
            news = News([])
        game, roll, last, self._last = frame.game, frame.roll, self._last, frame
        described = None
        if not last or last.roll is not roll or last.ready != frame.ready:
            firsts = {member.revision == 1 for member in roll.places}
            described = {first: self._describe(frame, first) for first in firsts}
            self._lasting = {
                first: b"%b%b," % (UPDATE_START, _encode(each)[1:-1])
                for first, each in described.items()
            }
        if not last or last.mark is not frame.mark:
            self._views = {}
        phase: Phase = "paused" if halt else game.stage
        due = None if due_ms == inf else max(now_ms, int(due_ms))
        shared = _Shared(self.seq, phase, frame.round, now_ms, due, halt)
        self._patching.move_on(game, roll, described, shared)
        self._send(game, roll, news, _encode(shared)[1:-1], () if halt else game.movers())

    def mark_saved(self) -> None:
        self._unsaved.clear()

    def hold_unsaved(self) -> None:
        self._held, self._unsaved = self._unsaved + self._held, []
        self._patching = Patching()  # Those updates never went out.

    def take_held(self, roll: Roll) -> list[News]:
        """Less what was for one seat's eyes, if somebody else has that seat by now."""

        def keys(of: Roll) -> dict[object, str | None]:
            return {seat: holder.key for seat, holder in of.people.items()}

        held, self._held, now = self._held, [], keys(roll)
        return [
            News([t for t in told if now.get(t.audience) == keys(then).get(t.audience)], acted)
            for (told, acted), then in held
        ]

    def _send(
        self, game: AnyGame, roll: Roll, news: News, shared: bytes, movers: Collection[int]
    ) -> None:
        told, views, patch_for = news.told, self._views, self._patching.patch_for
        actor, tag = news.acted or (None, None)
        public = [event for event, audience in told if audience == "all"]
        plain = b',"events":%b,"legal":[]}\n' % _encode(public)
        special = {*movers, *[audience for _, audience in told]}
        for member, seat in roll.places.items():
            viewer, end = None if seat is None or roll.people[seat].newcomer else seat, plain
            if seat in special or member is actor:
                own = _Own(
                    [event for event, audience in told if audience in ("all", viewer)],
                    game.legal(viewer) if viewer is not None and viewer in movers else (),
                    tag if member is actor else None,
                )
                end = b",%b\n" % _encode(own)[1:]
            entry = roll.floor and roll.floor.entries.get(member.key)
            if member.patches and viewer == seat and (patch := patch_for(member, seat, entry)):
                member.post(patch + end)
                continue
            if viewer != seat and seat is not None:
                view = _encode(game.view_on_arrival(seat))
            elif not (view := views.get(viewer, b"")):
                view = views[viewer] = _encode(game.view(viewer))
            lasting = self._lasting[member.revision == 1]
            if entry:
                lasting = b'%b"entry":%b,' % (lasting, _encode(entry))
            member.post(b"".join((lasting, shared, _seated(seat), view, end)))

    def _describe(self, frame: Frame, revision_1: bool) -> _Lasting:
        roll, floor, settings = frame.roll, frame.roll.floor, frame.game.settings

        def player(seat: int, holder: Holder) -> Player:
            if holder.key:
                ready, away = seat in frame.ready, seat in roll.away or holder.gone
                left_s = max(0, settings.bank_s + -holder.spent_ms // 1000)
                plain = Player(holder.name, holder.kind, ready, away, holder.sitting_out)
                return replace(
                    plain, prefers=holder.prefers, bank_s=left_s, face=holder.face, gone=holder.gone
                )
            skill = holder.skill if settings.shows_skill or not holder.secret else None
            ready = frame.game.stage != "playing"
            return Player(
                holder.name,
                "ai",
                ready,
                voice=holder.voice,
                skill=skill,
                style=holder.style,
                face=holder.face,
                gone=holder.gone,
            )

        told = replace(settings, seed=None)  # It would give every card away.
        return _Lasting(
            self._table,
            self._game,
            told.for_revision_1() if revision_1 else told.to_wire(),
            tuple(player(seat, each) if each else None for seat, each in enumerate(roll.holders)),
            [member.name for member in roll.watchers()],
            roll.host,
            allows_advice(settings, roll),
            roll.claims(),
            frame.last_hand or bool(floor and floor.tournament.state == "last_hand"),
            floor and floor.tournament,
            None if frame.game.stage != "over" else floor.ledger if floor else frame.ledger,
        )
