"""A tournament's players: their chips, their places and their prizes."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from cardd.poker.night import prizes
from cardd.poker.night.night_record import Who, places
from cardproto.games.poker_settings import Settings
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

    @property
    def rank(self) -> tuple[int, ...]:
        return (0, *self.out) if self.out else (1, self.chips)


class Outcome(NamedTuple):
    place: int
    prize: int


class Field(Struct):
    """An entrant is known by their place in the list."""

    entrants: list[Entrant] = []
    #: How the last players shared the prizes, if they did.
    split: SplitBy | None = None

    def number_of(self, key: str) -> int | None:
        return next((n for n, each in enumerate(self.entrants) if each.who.key == key), None)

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

    def ladder(self, settings: Settings) -> list[int]:
        pool = settings.entry_fee * sum(each.buys for each in self.entrants)
        return prizes.ladder(pool, len(self.entrants), settings.payouts)

    def shares(self, settings: Settings, by: SplitBy) -> dict[int, int]:
        """What each who is still in would get."""
        alive = self.alive()
        left, stacks = self.ladder(settings)[: len(alive)], [self.entrants[n].chips for n in alive]
        shares = (prizes.by_icm if by == "icm" else prizes.by_chips)(left, stacks)
        return dict(zip(alive, shares, strict=True))

    def outcomes(self, settings: Settings) -> list[Outcome]:
        """If it ended now. Those who share a place share the prizes of the places they fill."""
        ranks, ladder = places([each.rank for each in self.entrants]), self.ladder(settings)
        won = [0] * len(ranks)
        for place in {place for place in ranks if place <= len(ladder)}:
            tied = [n for n, other in enumerate(ranks) if other == place]
            each, odd = divmod(sum(ladder[place - 1 :][: len(tied)]), len(tied))
            for order, number in enumerate(tied):
                won[number] = each + 1 if order < odd else each
        if self.split:
            for number, share in self.shares(settings, self.split).items():
                won[number] = share
        return [*map(Outcome, ranks, won)]

    def standings(self, settings: Settings, *, over: bool) -> Iterator[tuple[str, Who, LedgerRow]]:
        outcomes = self.outcomes(settings)
        open_ = {} if over else self.shares(settings, "chips")
        for number in sorted(range(len(outcomes)), key=lambda n: outcomes[n].place):
            entrant, (place, prize) = self.entrants[number], outcomes[number]
            who, paid = entrant.who, entrant.buys * settings.entry_fee
            sums = paid, entrant.chips, open_.get(number, prize) - paid
            settled = None if number in open_ else prize
            yield (
                str(number),
                who,
                LedgerRow(who.name, who.kind, *sums, place, settled, face=who.face),
            )
