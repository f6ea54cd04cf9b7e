"""Questions about a night's finished hands: their list, one hand again, a history, a review.

Hands are numbered from 1 within the asker's night. In a tournament those are the hands that the
asker was dealt, at any of its tables. Each answer holds only the cards that its reader saw.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import replace
from twisted.internet.defer import Deferred, succeed

from cardd.poker.history import past_hands
from cardd.poker.history.export import exported
from cardd.poker.night import stored
from cardd.poker.night.director import Director
from cardd.poker.room.hand_list import HandList
from cardd.poker.room.reviews import Reviews
from cardd.poker.tournament.organiser import Tournaments
from cardd.poker.tournament.phase import TournamentPhase
from cardd.poker.tournament.running import RunningTournament
from cardd.room.addon import RoomParts
from cardd.room.visitor import Visitor
from cardd.store.club import game_number_of
from cardd.store.history import Dealt, Round
from cardd.table.table import Table
from cardproto.base import Refused
from cardproto.notices import (
    Hands,
    History,
    Recalled,
    Reviewed,
)
from cardproto.requests import (
    AskHand,
    AskHands,
    AskHistory,
    AskReview,
)
from cardscene.poker import steps

HISTORY_PAGE: Final = 20
#: Stands in a round for the key of a reader who may not see its cards.
_ANOTHER_DEVICE: Final = "another device"
#: What reading a damaged hand may raise, or the round of a walkover, which has none.
_DAMAGE: Final = (msgspec.ValidationError, LookupError, ValueError, Refused)


class HandQuestions:
    def __init__(self, room: RoomParts, tournaments: Tournaments, reviews: Reviews) -> None:
        self._store, self._outbox, self._groups = room.services.store, room.outbox, room.groups
        self._tournaments = tournaments
        self._reviews = reviews
        self._hand_lists = WeakKeyDictionary[Table, dict[str, HandList]]()

    def history(self, visitor: Visitor, request: AskHistory) -> None:
        """A table's hands are paged by their rounds, and a tournament's by counting them."""
        table, after = visitor.own_table(), request.after
        self._outbox.flush()
        event, tournament = self._tournaments.of(table), None
        if event and (own := self._tournament_hands(visitor, event)):
            tournament = (
                (event.night, event.director) if isinstance(event, RunningTournament) else None
            )
            page = own[after : after + HISTORY_PAGE]
            found = [
                (hand.table, played)
                for hand in page
                for played in self._store.rounds_among(hand.table, [hand.round])
            ]
            last, more = after + len(page), len(own) > after + len(page)
        else:
            rounds = self._store.rounds_after(table.id, after, HISTORY_PAGE + 1)
            found = [(table.id, played) for played in rounds[:HISTORY_PAGE]]
            last, more = found[-1][1].round if found else after, len(rounds) > HISTORY_PAGE
        key = visitor.key
        found = [(id, self._as_read_by(visitor, played)) for id, played in found]

        def write_page() -> History:
            hands = []
            for id, played in found:
                seats = [seat for seat, held_by in enumerate(played.keys) if held_by == key]
                if played.result.record:
                    hands.append(exported(id, played, seats, request.format, tournament))
            return History(tuple(filter(None, hands)), last, more, request.id)

        # Each hand is played through again to be written, which is too slow for the reactor.
        visitor.later(write_page, visitor.send, request.id)

    def hands(self, visitor: Visitor, request: AskHands) -> Hands:
        dealt, lines = self.night(visitor), []
        for number in range(len(dealt) - request.skip, 0, -1)[: request.most]:
            with suppress(*_DAMAGE):
                hand = dealt[number - 1]
                played = self._round(visitor, hand.table, hand.round)
                lines.append(past_hands.summary(number, played, visitor.key))
        return Hands(tuple(lines), len(dealt), request.id)

    def hand(self, visitor: Visitor, request: AskHand) -> None:
        table, number = self._numbered(visitor, request.number)
        tables = self._groups.tables_with(visitor.own_table())
        faces = {
            each.name: each.face for table in tables for each in table.presence().holders if each
        }
        with _reading_a_hand():
            played = self._round(visitor, table, number)
        key, skip, most = visitor.key, request.skip, request.most
        night = visitor.own_table().game.settings

        def line() -> bytes:
            with _reading_a_hand():
                found = past_hands.recall(table, played, key, faces, skip, most)
            notice = Recalled(msgspec.to_builtins(tuple(found.updates)), request.id)
            return visitor.answer_line(
                notice, lambda: steps.of_updates(found.updates, found.moves, night)
            )

        if visitor.scenes and most is None:
            # The pictures of a whole long hand would hold up the room.
            visitor.later(line, visitor.post, request.id)
        else:
            visitor.post(line())

    def review(self, visitor: Visitor, request: AskReview) -> Deferred[Reviewed]:
        if request.hand:
            return self._reviews.taped(visitor, request, request.hand)
        table, number = self._numbered(visitor, request.number)
        try:
            record, seat = past_hands.read(self._round(visitor, table, number), visitor.key)
        except _DAMAGE:  # Or it is the round of a walkover.
            return succeed(Reviewed(request.number, (), id=request.id))
        return self._reviews.stored(visitor, request, record, seat, (table, number, seat))

    def first_title(self, visitor: Visitor) -> int:
        """The number that the table gave the night's first hand. One from a tape keeps its own."""
        with suppress(*_DAMAGE):
            played = self._round(visitor, *self._numbered(visitor, 1))
            return past_hands.read(played, visitor.key)[0].number
        return 1

    def _numbered(self, visitor: Visitor, number: int) -> tuple[str, int]:
        night = self.night(visitor)
        if not 1 <= number <= len(night):
            raise Refused(
                "not_now", f"There is no hand {number:,} among this night's {len(night):,}."
            )
        return night[number - 1].table, night[number - 1].round

    def night(self, visitor: Visitor) -> list[Dealt]:
        """An entrant's own hands at any table of the tournament, and else this table's."""
        table = visitor.own_table()
        if table.game_name != "poker":
            raise Refused("illegal", "Only poker has hands to look back at.")
        self._outbox.flush()
        event = self._tournaments.of(table)
        if isinstance(event, RunningTournament) and event.knows(visitor.key):
            return self._tournament_hands(visitor, event)
        hands = self._hand_list(table, 0, table.saved.first_round)
        hands.catch_up([table.id])
        return hands.at_table(table.id)

    def _tournament_hands(self, visitor: Visitor, event: TournamentPhase) -> list[Dealt]:
        """The visitor's own. While the next tournament takes its entries, those of the last."""
        if isinstance(event, RunningTournament):
            night, tables = event.night, event.ids
        elif (latest := self._store.club.latest(event.home.id)) and isinstance(
            director := stored.read(latest[1]), Director
        ):
            night, tables = latest[0], director.ids
        else:
            return []
        hands = self._hand_list(event.home, game_number_of(night), 1)
        hands.catch_up(tables)
        return hands.dealt_to(visitor.all_keys)

    def _hand_list(self, home: Table, game_number: int, first_round: int) -> HandList:
        """Each table keeps two at most: its tournament's, and its own for watchers."""
        kept, kind = self._hand_lists.setdefault(home, {}), "tournament" if game_number else "table"
        if kind not in kept or kept[kind].begins != (game_number, first_round):
            kept[kind] = HandList(self._store, home.id, game_number, first_round)
        return kept[kind]

    def _round(self, visitor: Visitor, table: str, number: int) -> Round:
        (played,) = self._store.rounds_among(table, [number])
        return self._as_read_by(visitor, played)

    def _as_read_by(self, visitor: Visitor, played: Round) -> Round:
        """The round with the visitor's key at just those seats whose cards it may be shown.

        Those are its person's, but until the night is over only if they were dealt to its lineage.
        """
        table = visitor.own_table()
        if isinstance(event := self._tournaments.of(table), RunningTournament):
            is_over = event.director.over
        else:
            is_over = not table.game.under_way or played.game_number < table.saved.game_number
        keys, own_keys = list(played.keys), visitor.all_keys
        for seat, key in enumerate(played.keys):
            if key in own_keys:
                may_see = is_over or played.lineages.get(seat, key) == visitor.lineage
                keys[seat] = visitor.key if may_see else _ANOTHER_DEVICE
        return replace(played, keys=tuple(keys))


@contextmanager
def _reading_a_hand() -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise Refused("damaged", "That hand cannot be read.") from None
