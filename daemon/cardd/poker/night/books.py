"""The books of a cash game, by person.

Only finished hands change a net, and each hand's add up to 0, so the night's always do. Whatever
else changes a stack was bought or taken away, and needs no record of its own.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Final

from msgspec import Struct, field
from msgspec.structs import replace

from cardd.poker.night.night_record import VERSION, NightRecord, Who, places
from cardd.poker.night.settlement import money_won
from cardd.poker.rules.outcomes import HandOutcome
from cardproto.money import DOLLARS, NO_MONEY, Cents, cents
from cardproto.night import Correction, LedgerRow
from cardproto.notices import Ledger

#: Stands for the players of whom no account is left.
EARLIER: Final = Who("Earlier", "computer")
#: Beyond this many, accounts that have left are folded into that one.
MOST_ACCOUNTS: Final = 200
_MOST_CORRECTIONS: Final = 100


class Account(Struct, omit_defaults=True):
    who: Who
    net: int = 0
    seat: int | None = None
    #: The chips at that seat, and those that they have left with.
    stack: int = 0
    pocket: int = 0
    played: bool = False
    #: How many hands they were dealt.
    hands: int = 0
    #: While they are broke: in which hand they went out, and with what they began it.
    out: tuple[int, int] | None = None

    @property
    def bought_in(self) -> int:
        return self.stack + self.pocket - self.net

    @property
    def rank(self) -> tuple[int, ...]:
        """Whoever is out has lost what they bought, and a debt does not place them lower."""
        return (-self.bought_in, 0, *self.out) if self.out else (self.net, 1)


def account_of(who: Who) -> str:
    """A guest has nothing but a name to come back under."""
    return who.identity or f"{'guest' if who.key else 'computer'} {who.name.casefold()}"


class Books(Struct, tag="cash", kw_only=True):
    version: int = VERSION
    title: str
    first_stack: int
    buy_in: int | float | None
    currency: str = DOLLARS
    shows_money: bool = False
    accounts: dict[str, Account] = {}
    corrections: list[Correction] = []
    #: Stored nights have it under its first name.
    night_record: NightRecord = field(default_factory=NightRecord, name="annals")
    last_hand: bool = False
    over: bool = False

    def seat(self, owners: Sequence[Who | None], stacks: Sequence[int]) -> bool:
        """Takes note of whose each seat's chips are. True if anything is new."""
        now = {account_of(who): (seat, who) for seat, who in enumerate(owners) if who}
        changed = False
        for name, account in self.accounts.items():
            if account.seat is not None and now.get(name, (None,))[0] != account.seat:
                account.pocket += account.stack
                account.seat, account.stack, changed = None, 0, True
        for name, (seat, who) in now.items():
            account = self.accounts.get(name) or self.accounts.setdefault(name, Account(who))
            if (account.seat, account.stack, account.who) != (seat, stacks[seat], who):
                if account.who.name != who.name:
                    self.night_record.rename({account.who.name: who.name})
                if account.seat is None and account.played:
                    account.pocket -= min(account.pocket, stacks[seat])
                elif account.seat is not None and stacks[seat] > account.stack:
                    account.out = None
                account.seat, account.stack, account.who, changed = seat, stacks[seat], who, True
        if changed:
            self._tidy()
        return changed

    def owners(self, seats: int) -> list[Who | None]:
        by_seat = {each.seat: each.who for each in self.accounts.values()}
        return [by_seat.get(seat) for seat in range(seats)]

    def carry_over(self, nets: Sequence[int]) -> None:
        """For a game that began without books. `nets` are by seat."""
        for account in self.accounts.values():
            account.net, account.played = nets[account.seat or 0], True
        if rest := -sum(account.net for account in self.accounts.values()):
            self._earlier(rest, max(rest, 0))

    def hand_ended(self, owners: Sequence[Who | None], hand: HandOutcome) -> None:
        owners = [who or (EARLIER if n in hand.dealt else None) for n, who in enumerate(owners)]
        # Somebody who was not dealt in may have bought chips since the hand began.
        now = {each.seat: each.stack for each in self.accounts.values()}
        stacks = [was if n in hand.dealt else now.get(n, was) for n, was in enumerate(hand.began)]
        self.seat(owners, stacks)
        dealt = {seat: who for seat in hand.dealt if (who := owners[seat])}
        accounts = {seat: account_of(who) for seat, who in dealt.items()}
        if not self.night_record.points:
            self.night_record.plot(dict.fromkeys(accounts.values(), 0))
        self.night_record.note(hand, accounts, {seat: who.name for seat, who in dealt.items()})
        for seat, name in accounts.items():
            account, net = self.accounts[name], hand.ended[seat] - hand.began[seat]
            account.net, account.stack = account.net + net, account.stack + net
            account.played, account.hands = True, account.hands + 1
            account.out = (
                (self.night_record.hands, hand.began[seat]) if seat in hand.broke else None
            )
        self.night_record.plot(
            {name: each.net for name, each in self.accounts.items() if each.played}
        )

    def correct(self, seat: int, stack: int, by: str) -> None:
        account = next(each for each in self.accounts.values() if each.seat == seat)
        note = Correction(account.who.name, by, self.night_record.hands, account.stack, stack)
        self.corrections = [*self.corrections[1 - _MOST_CORRECTIONS :], note]

    def rekey(self, old: str, key: str) -> None:
        """One person's account becomes part of another's. No more than one of them has a seat."""
        account = self.accounts.pop(old)
        account.who = replace(account.who, key=key)
        if other := self.accounts.get(key):
            account, other = (account, other) if other.seat is None else (other, account)
            self.night_record.rename({other.who.name: account.who.name})
            account.net += other.net
            account.hands += other.hands
            account.pocket += other.pocket + other.stack
            account.played = account.played or other.played
        self.accounts[key] = account
        for by_account in (
            self.night_record.luck,
            *(chips for _, chips in self.night_record.points),
        ):
            if old in by_account:
                by_account[key] = by_account.get(key, 0) + by_account.pop(old)

    def left_with(self, who: Who) -> int | None:
        """None for somebody who has not played tonight."""
        account = self.accounts.get(account_of(who))
        return account.pocket + account.stack if account and account.played else None

    def leader(self) -> int:
        """The seat of the best who still has one."""
        seated = (each for each in self.accounts.values() if each.seat is not None)
        return max(seated, key=lambda each: (each.played, each.rank)).seat or 0

    def standings(self) -> Iterator[tuple[str, Who, LedgerRow]]:
        """By place. Somebody who was never dealt in has no row once the night is over, and a
        computer that has only kept a seat warm never has."""
        listed = [
            (name, each)
            for name, each in self.accounts.items()
            if each.played or (each.who.key and not self.over)
        ]
        listed.sort(key=lambda pair: pair[1].rank, reverse=True)
        ranks = places([each.rank for _, each in listed])
        won = self._money_won(dict(listed))
        for (name, each), place in zip(listed, ranks, strict=True):
            who, sums = each.who, (each.bought_in, each.stack + each.pocket, each.net)
            money = won.get(name, NO_MONEY)
            yield name, who, LedgerRow(who.name, who.kind, *sums, place, face=who.face, money=money)

    def _money_won(self, accounts: dict[str, Account]) -> dict[str, Cents]:
        """By account, for the people who have played."""
        if not self.buy_in:
            return {}
        people = {name: each for name, each in accounts.items() if each.who.key and each.played}
        nets = [each.net for each in people.values()]
        # Books that were begun in mid-game have not counted the hands before that.
        hands = [max(1, each.hands) for each in people.values()]
        cents_a_chip = Fraction(cents(self.buy_in, self.currency), self.first_stack)
        return dict(zip(people, money_won(nets, hands, cents_a_chip), strict=True))

    def ledger(self, night: str) -> Ledger:
        blank = Ledger(
            night=night,
            title=self.title,
            over=self.over,
            first_stack=self.first_stack,
            buy_in=self.buy_in,
            currency=self.currency if self.buy_in else None,
            shows_money=self.shows_money,
            corrections=tuple(self.corrections),
        )
        rows = {name: row for name, _, row in self.standings()}
        return self.night_record.ledger(blank, rows, self.version)

    def _tidy(self) -> None:
        gone = [(name, each) for name, each in self.accounts.items() if each.seat is None]
        for name, account in sorted(gone, key=lambda pair: pair[1].who.identity is not None):
            if not account.played:
                del self.accounts[name]
            elif len(self.accounts) > MOST_ACCOUNTS and account.who != EARLIER:
                del self.accounts[name]
                self.night_record.luck.pop(name, None)
                self._earlier(account.net, account.pocket)

    def _earlier(self, net: int, pocket: int) -> None:
        account = self.accounts.setdefault(account_of(EARLIER), Account(EARLIER, played=True))
        account.net += net
        account.pocket += pocket
