"""A tournament's players: their chips, their places and their prizes.

With a buy-in the pool is counted in cents, and only people pay into it and share it. Without one
it is counted in play dollars, and computers take their part.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from cardd.poker.night import prizes
from cardd.poker.night.night_record import Who, places
from cardd.poker.night.settlement import rounded_together
from cardproto.games.poker_settings import Settings
from cardproto.money import NO_MONEY, Cents, cents
from cardproto.night import LedgerRow, SplitBy


class Entrant(Struct, omit_defaults=True):
    who: Who
    chips: int
    #: The entry, and each rebuy and add-on.
    buys: int = 1
    added_on: bool = False
    #: Once they are out: in which hand of the tournament, and how they rank among all who went
    #: out in it. The greater rank places higher.
    out: tuple[int, int] | None = None
    #: The table and the seat at which that was.
    fell_at: tuple[int, int] | None = None
    agreed: SplitBy | None = None
    #: Whether they wait for the host's word on a rebuy or the add-on.
    asks: bool = False
    #: They have left, or are away and have been sat out, and so are not asked about a split.
    absent: bool = False
    #: The host has removed them, so they cannot come back or buy chips. Their entry stands.
    removed: bool = False
    #: The host who has called the entry off. It is `cancelled` as soon as they are in no hand.
    cancelled_by: str = ""
    cancelled: bool = False

    @property
    def has_vote(self) -> bool:
        """On a split. Whoever has none goes along with the rest, and gets their share."""
        return bool(self.who.key) and not (self.out or self.absent)

    @property
    def rank(self) -> tuple[int, ...]:
        return (0, *self.out) if self.out else (1, self.chips)


class Outcome(NamedTuple):
    place: int
    prize: int
    money: Cents


class Sum(NamedTuple):
    """A part of the pool, as the wire has it."""

    #: In whole units of the buy-in, or in play dollars.
    whole: int
    money: Cents


class Field(Struct):
    """An entrant is known by their place in the list."""

    entrants: list[Entrant] = []
    #: How the last players shared the prizes, if they did.
    split: SplitBy | None = None
    #: False if 0.2.0 began it. The pool then goes on in whole units, with the computers in it.
    to_the_cent: bool = False

    def number_of(self, key: str) -> int | None:
        return next((n for n in self.entered() if self.entrants[n].who.key == key), None)

    def entered(self) -> list[int]:
        """All but those whose entry has been cancelled."""
        return [n for n, each in enumerate(self.entrants) if not each.cancelled]

    def alive(self) -> list[int]:
        return [n for n, each in enumerate(self.entrants) if not each.out]

    def rank_those_out(self, moment: int) -> None:
        """Ranks those who went out in one hand, which in hand for hand is played at every table.

        Stacks are compared only within a table. So the largest stack to go out at each table
        shares a place with that of every other, and then the next largest (Poker TDA, RP-8A).
        The rank of somebody who has only just gone out is the stack that they began the hand with.
        """
        fallen = [
            (each, each.fell_at[0], each.out[1])
            for each in self.entrants
            if each.out and each.fell_at and each.out[0] == moment
        ]
        for entrant, table, rank in fallen:
            ahead = sum(1 for _, where, other in fallen if where == table and other > rank)
            entrant.out = (moment, -ahead)

    def in_pool(self, settings: Settings) -> list[int]:
        """Those who pay to enter, and can win a prize."""
        people_only = self.to_the_cent and settings.buy_in
        return [n for n in self.entered() if self.entrants[n].who.key or not people_only]

    def contenders(self, settings: Settings) -> list[int]:
        """Those of them who are still in."""
        return [n for n in self.in_pool(settings) if not self.entrants[n].out]

    def fee(self, settings: Settings) -> int:
        """What one entry adds to the pool."""
        if self.to_the_cent and settings.played_for:
            return cents(settings.entry_fee, settings.played_for)
        return int(settings.entry_fee)

    def sums(self, settings: Settings, parts: Sequence[int]) -> list[Sum]:
        """Parts of the pool, both in whole units and in cents."""
        if not (currency := settings.played_for):
            return [Sum(part, NO_MONEY) for part in parts]
        if not self.to_the_cent:
            return [Sum(part, cents(part, currency)) for part in parts]
        unit = cents(1, currency)
        wholes = rounded_together([Fraction(part, unit) for part in parts])
        return [Sum(whole, Cents(part)) for whole, part in zip(wholes, parts, strict=True)]

    def ladder(self, settings: Settings) -> list[int]:
        buys = [self.entrants[n].buys for n in self.in_pool(settings)]
        return prizes.ladder(self.fee(settings) * sum(buys), len(buys), settings.payouts)

    def shares(self, settings: Settings, by: SplitBy) -> dict[int, int]:
        """What each who is still in would get of the pool."""
        shares = dict.fromkeys(self.alive(), 0)
        if contenders := self.contenders(settings):
            left = self.ladder(settings)[: len(contenders)]
            stacks = [self.entrants[n].chips for n in contenders]
            parts = (prizes.by_icm if by == "icm" else prizes.by_chips)(left, stacks)
            shares.update(zip(contenders, parts, strict=True))
        return shares

    def outcomes(self, settings: Settings) -> list[Outcome]:
        """If it ended now."""
        ranks = places([each.rank for each in self.entrants])
        won = self.sums(settings, self._won(settings))
        return [Outcome(place, *prize) for place, prize in zip(ranks, won, strict=True)]

    def _won(self, settings: Settings) -> list[int]:
        """By entrant. Those who share a place share the prizes of the places they fill."""
        in_pool, ladder = self.in_pool(settings), self.ladder(settings)
        ranks = places([self.entrants[n].rank for n in in_pool])
        won = [0] * len(self.entrants)
        for place in {place for place in ranks if place <= len(ladder)}:
            tied = [n for n, other in zip(in_pool, ranks, strict=True) if other == place]
            each, odd = divmod(sum(ladder[place - 1 :][: len(tied)]), len(tied))
            for order, number in enumerate(tied):
                won[number] = each + 1 if order < odd else each
        if self.split:
            for number, share in self.shares(settings, self.split).items():
                won[number] = share
        return won

    def standings(self, settings: Settings, *, over: bool) -> Iterator[tuple[str, Who, LedgerRow]]:
        """Somebody who is still in stands as if the prizes were now split by chips."""
        ranks = places([each.rank for each in self.entrants])
        open_ = {} if over else self.shares(settings, "chips")
        won = [open_.get(n, part) for n, part in enumerate(self._won(settings))]
        fee, in_pool = self.fee(settings), set(self.in_pool(settings))
        fees = [each.buys * fee if n in in_pool else 0 for n, each in enumerate(self.entrants)]
        all_prizes, all_paid = self.sums(settings, won), self.sums(settings, fees)
        for number in sorted(self.entered(), key=ranks.__getitem__):
            entrant, prize, paid = self.entrants[number], all_prizes[number], all_paid[number]
            row = LedgerRow(
                name=entrant.who.name,
                player=entrant.who.kind,
                bought_in=paid.whole,
                stack=entrant.chips,
                net=prize.whole - paid.whole,
                place=ranks[number],
                prize=None if number in open_ else prize.whole,
                face=entrant.who.face,
                money=Cents(prize.money - paid.money),
                paid_money=paid.money,
            )
            yield str(number), entrant.who, row
