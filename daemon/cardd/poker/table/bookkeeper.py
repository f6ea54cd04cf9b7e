"""Keeps a cash game's books in step with its table.

A seat's chips belong to whoever holds the seat. If it changes hands in mid-hand, what it wins or
loses in that hand still belongs to the person who was dealt it.
"""

from collections.abc import Collection
from contextlib import suppress

from cardd.games.game import AnyGame
from cardd.poker.night import stored
from cardd.poker.night.books import Books
from cardd.poker.night.night_record import Who
from cardd.poker.rules.game import Poker
from cardd.poker.table import night_store
from cardd.poker.table.accounts import who_is
from cardd.poker.table.closing import ledger_today
from cardd.store.club import night_id
from cardd.table.addon import Bookkeeper
from cardd.table.saved import Holder, Holders, SavedTable
from cardd.table.services import Services
from cardproto.base import Refused
from cardproto.games.poker import Settings
from cardproto.money import DOLLARS
from cardproto.notices import Ledger
from cardscene.night import ledgers
from cardscene.night.titles import game_title


class CashBookkeeper(Bookkeeper):
    def __init__(self, services: Services, table: str, saved: SavedTable, game: AnyGame) -> None:
        self._services, self._table = services, table
        self._id = night_id(table, saved.game_number)
        self._first_round = saved.first_round
        self._ranked = not saved.staged
        self._holders = saved.seats
        self._books: Books | None = None
        self._final: Ledger | None = None
        #: The seats that have been dealt the hand in play.
        self._dealt_in: Collection[int] = ()
        self._stand_ins = False
        if _is_cash(game) and (data := services.store.club.night(self._id)):
            # Books that cannot be read are begun again from the stacks.
            with suppress(Refused):
                self._books = found if isinstance(found := stored.read(data), Books) else None

    @property
    def last_round(self) -> bool:
        return bool(self._books and self._books.last_hand and not self._books.over)

    def ledger(self) -> Ledger | None:
        return ledger_today(self._services.store, self._id, self._books) if self._books else None

    def final_ledger(self) -> Ledger | None:
        if self._books and self._books.over and self._final is None:
            self._final = self.ledger()
        return self._final

    def look_again(self) -> None:
        self._final = None

    def parting_words(self, holder: Holder) -> str:
        return self._parting_words(who_is(holder))

    def _parting_words(self, who: Who) -> str:
        ledger = self.ledger()
        if not (self._books and ledger and ledger.currency):
            return ""
        owners = self._books.owners(len(self._holders))
        in_hand = any(each and each.key == who.key for each in (owners[n] for n in self._dealt_in))
        if not (ledger.hands or in_hand):
            return ""
        return ledgers.parting_words(ledger, who.name, in_hand=in_hand, stand_ins=self._stand_ins)

    def _tell_leavers(self, dealt: list[Who | None]) -> None:
        """Whoever left in mid-hand is told their sum, now that the hand is in it."""
        stayed = self._stayers()
        leavers = {who.key: who for who in dealt if who and who.key and who.key not in stayed}
        words = {key: self._parting_words(who) for key, who in leavers.items()}
        if news := {key: f"That hand is over. {each}" for key, each in words.items() if each}:
            self._services.tell_in_lobby(news)

    def _stayers(self) -> set[str]:
        return {each.key for each in self._holders if each and each.key and not each.gone}

    def left_with(self, holder: Holder) -> int | None:
        return self._books.left_with(who_is(holder)) if self._books else None

    def leader(self) -> int:
        return self._books.leader() if self._books else 0

    def game_began(self, number: int, first_round: int, game: AnyGame, *, ranked: bool) -> None:
        self.clear()
        self._first_round = first_round
        self._id, self._ranked = night_id(self._table, number), ranked
        if _is_cash(game):
            self._books = _blank(game.settings)

    def clear(self) -> None:
        self.close()
        self._books = self._final = None

    def close(self) -> None:
        self._end()
        if self._books:
            # Whoever went home early is not to be interrupted at some other table.
            night_store.post_results(self._services, self._id, self._books, self._stayers())

    def _end(self) -> None:
        if self._books and not self._books.over:
            self._books.over = True
            night_store.enter(
                self._services, self._id, self._books, self._first_round, ranked=self._ranked
            )

    def round_dealt(self, game: AnyGame, holders: Holders) -> None:
        assert isinstance(game, Poker)
        if self._books:
            # A hand that ended as soon as it was dealt has already changed the stacks.
            ended = game.outcome()
            self._books.seat(_whos(holders), ended.began if ended else game.stacks())
            self._keep()

    def round_ended(self, game: AnyGame) -> None:
        assert isinstance(game, Poker)
        if self._books and (hand := game.outcome()):
            owners = self._books.owners(len(hand.began))
            self._books.hand_ended(owners, hand)
            self._keep()
            self._dealt_in = ()
            self._tell_leavers([owners[seat] for seat in hand.dealt])

    def follow(self, game: AnyGame, holders: Holders) -> None:
        assert isinstance(game, Poker)
        self._holders, self._dealt_in = holders, tuple(game.dealt_in())
        self._stand_ins = game.settings.has_stand_ins
        if self._books is None and _is_cash(game):
            self._books = _blank(game.settings)
            self._books.seat(_whos(holders), game.stacks())
            self._books.carry_over(game.gains())
            self._keep()
        if (books := self._books) is None or books.over:
            return
        if game.stage == "over":
            self._end()
            return
        owners, dealt = _whos(holders), books.owners(len(holders))
        for seat in self._dealt_in:
            owners[seat] = dealt[seat]
        title_before, books.title = books.title, game_title(game.settings)
        if books.seat(owners, game.stacks()) or books.title != title_before:
            self._keep()

    def rekey(self, old: str, new: str) -> None:
        if self._books and not self._books.over and old in self._books.accounts:
            self._books.rekey(old, new)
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
        night_store.keep(self._services, self._id, self._books)


def _is_cash(game: AnyGame) -> bool:
    return not game.settings.directed and game.stage != "waiting"


def _blank(settings: Settings) -> Books:
    """What a chip is worth is written down once, as the game begins."""
    return Books(
        title=game_title(settings),
        first_stack=settings.starting_cash,
        buy_in=settings.buy_in,
        currency=settings.played_for or DOLLARS,
        shows_money=settings.shows_money,
    )


def _whos(holders: Holders) -> list[Who | None]:
    return [who_is(holder) if holder else None for holder in holders]
