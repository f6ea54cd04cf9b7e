"""Keeps a cash game's books in step with its table.

Chips are their seat's holder's, but those in a hand stay with whoever was dealt it.
"""

from contextlib import suppress

from cardd.games.game import AnyGame, Reckoning
from cardd.poker.night import stored
from cardd.poker.night.books import Books
from cardd.poker.night.night_record import Who
from cardd.store.club import night_id
from cardd.table import nights
from cardd.table.saved import Holder, Holders, SavedTable, who_is
from cardd.table.services import Services
from cardproto.base import Refused
from cardproto.games.poker import Settings
from cardproto.notices import Ledger
from cardscene.night.titles import game_title


class Bookkeeper:
    def __init__(self, services: Services, table: str, saved: SavedTable, game: AnyGame) -> None:
        self._services, self._table = services, table
        self._id = night_id(table, saved.game_number)
        self._first_round = saved.first_round
        self._ranked = not saved.staged
        self._books: Books | None = None
        self._final: Ledger | None = None
        if _is_cash(game) and (data := services.store.club.night(self._id)):
            # Books that cannot be read are begun again from the stacks.
            with suppress(Refused):
                self._books = found if isinstance(found := stored.read(data), Books) else None

    @property
    def last_hand(self) -> bool:
        return bool(self._books and self._books.last_hand and not self._books.over)

    def ledger(self) -> Ledger | None:
        return self._books.ledger(self._id) if self._books else None

    def final_ledger(self) -> Ledger | None:
        if self._books and self._books.over and self._final is None:
            self._final = self.ledger()
        return self._final

    def left_with(self, holder: Holder) -> int | None:
        return self._books.left_with(who_is(holder)) if self._books else None

    def leader(self) -> int:
        return self._books.leader() if self._books else 0

    def begin(self, game_number: int, first_round: int, game: AnyGame, *, ranked: bool) -> None:
        self.clear()
        self._first_round = first_round
        self._id, self._ranked = night_id(self._table, game_number), ranked
        if _is_cash(game):
            self._books = _blank(game.settings)

    def clear(self) -> None:
        self.close()
        self._books = self._final = None

    def close(self) -> None:
        if self._books and not self._books.over:
            self._books.over = True
            nights.enter(
                self._services, self._id, self._books, self._first_round, ranked=self._ranked
            )

    def dealt(self, game: AnyGame, holders: Holders, ended: Reckoning | None) -> None:
        """`ended` is for a hand that was over as soon as it was dealt."""
        if self._books:
            self._books.seat(_whos(holders), ended.began if ended else game.stacks())
            self._keep()

    def hand_ended(self, hand: Reckoning | None) -> None:
        if self._books and hand:
            self._books.hand_ended(self._books.owners(len(hand.began)), hand)
            self._keep()

    def follow(self, game: AnyGame, holders: Holders) -> None:
        if self._books is None and _is_cash(game):
            self._books = _blank(game.settings)
            self._books.seat(_whos(holders), game.stacks())
            self._books.carry_over(game.gains())
            self._keep()
        if (books := self._books) is None or books.over:
            return
        if game.stage == "over":
            self.close()
            return
        owners, dealt = _whos(holders), books.owners(len(holders))
        for seat in game.dealt_in():
            owners[seat] = dealt[seat]
        settings = game.settings
        terms, books.title, books.buy_in = (books.title, books.buy_in), *_terms(settings)
        if books.seat(owners, game.stacks()) or terms != _terms(settings):
            self._keep()

    def rekey(self, holder: Holder, key: str) -> None:
        if self._books and not self._books.over:
            self._books.rekey(who_is(holder), key)
            self._keep()

    def call_last_hand(self) -> None:
        assert self._books
        self._books.last_hand = True
        self._keep()

    def correct(self, seat: int, stack: int, by: str) -> None:
        assert self._books
        self._books.correct(seat, stack, by)
        self._keep()

    def _keep(self) -> None:
        assert self._books
        nights.keep(self._services, self._id, self._books)


def _is_cash(game: AnyGame) -> bool:
    poker = isinstance(game.settings, Settings)
    return poker and not game.settings.directed and game.stage != "waiting"


def _terms(settings: Settings) -> tuple[str, int | None]:
    return game_title(settings), settings.buy_in


def _blank(settings: Settings) -> Books:
    title, buy_in = _terms(settings)
    return Books(title=title, first_stack=settings.starting_cash, buy_in=buy_in)


def _whos(holders: Holders) -> list[Who | None]:
    return [who_is(holder) if holder else None for holder in holders]
