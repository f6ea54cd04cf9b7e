"""The director of a tournament: a state machine that knows no table, client or clock.

It is told of each request, each hand's end and the time. It says who sits where with how many
chips, and which tables may deal. An input either raises `Refused`, having changed nothing, or adds
what is to be told to `news`. What people ask of it beyond that is in `steering`, `splits`,
`approvals` and `entries`.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Final, Self

from msgspec import Struct, field
from msgspec.structs import replace

from cardd.games.chance import Chance
from cardd.poker.night import levels
from cardd.poker.night.field import Entrant, Field
from cardd.poker.night.night_record import VERSION, NightRecord, Who
from cardd.poker.night.schedule import Schedule
from cardd.poker.night.seating import FIRST, Seating
from cardd.poker.rules.lineup import TournamentHand
from cardd.poker.rules.outcomes import HandOutcome
from cardproto.base import Refused
from cardproto.events import Announced, NewLevel, Placed
from cardproto.games.poker_settings import Settings
from cardproto.night import Cancellation, LedgerRow, Level
from cardproto.notices import Ledger
from cardproto.text import numbered
from cardscene.words import listed

#: How long the next hand waits, once somebody has offered to split the prizes.
SPLIT_MS: Final = 45_000
#: With so few left, all are told of each who goes out, and the graph begins.
FEW: Final = 10
#: The `out` of a cancelled entry, which ranks below that of anybody who has played.
_BEFORE_ALL: Final = (-1, 0)
#: An event, and the table that it is for, or None for all.
News = tuple[Announced | NewLevel | Placed, int | None]


class Director(Struct, tag="tournament", kw_only=True):
    version: int = VERSION
    title: str
    settings: Settings
    #: The host's key, and by number each table's id.
    host: str
    ids: list[str]
    players: Field
    seating: Seating
    schedule: Schedule
    #: Stored nights have it under its first name.
    night_record: NightRecord = field(default_factory=NightRecord, name="annals")
    #: How many began, for which the levels were made.
    began: int
    now_ms: int
    #: By table, the number there of the hand in play.
    in_play: dict[int, int] = {}
    #: Counts hands as they end. All those of one round of hand for hand count as one.
    moment: int = 0
    hand_for_hand: bool = False
    #: Those who are out, and whose place has yet to be told.
    untold: list[int] = []
    #: By entrant, the table of a hand that was dealt to them while rebuys were open. Whoever
    #: loses it may buy in again until that table deals once more.
    reprieved: dict[int, int] = {}
    #: Who has asked to talk about a split, and until when the next hand waits for that.
    split_asked_by: str = ""
    split_due_ms: int | None = None
    #: The levels, once the host has changed a setting from which they would be worked out.
    structure: list[Level] = []
    paused_by: str | None = None
    last_hand: bool = False
    over: bool = False
    news: list[News] = []

    @classmethod
    def begin(
        cls, title: str, settings: Settings, people: Sequence[Who], chance: Chance, now_ms: int
    ) -> Self:
        """The first of the people is the host."""
        settings, seating = settings.fitted_to_hours(), Seating(settings.seats)
        seating.draw(chance.shuffled(range(len(people))))
        seating.seed = chance.below(2**53)
        director = cls(
            title=title,
            settings=settings,
            host=people[0].key or "",
            ids=[],
            players=Field(
                [Entrant(who, settings.starting_cash) for who in people], to_the_cent=True
            ),
            seating=seating,
            schedule=Schedule(began_ms=now_ms),
            began=len(people),
            now_ms=now_ms,
            news=[(NewLevel(1), None)],
        )
        director._plot()
        return director

    # Requests

    def enter(self, who: Who) -> None:
        if not self.takes_entries:
            full = self.schedule.level < self.settings.late_levels and not self._ending
            why = "The tournament is full" if full else "Entries have closed"
            raise Refused("table_full", f"{why}, but you can watch.")
        self.players.entrants.append(Entrant(who, self.settings.starting_cash))
        table = self.seating.seat_at_random(len(self.players.entrants) - 1)
        self.tell(f"{who.name} enters the tournament{self._for_price(who)}.", table)

    def buy(self, number: int) -> None:
        """A rebuy for somebody who is out, and for anybody else the add-on."""
        entrant, chips = self.players.entrants[number], self.check_on_sale(number)
        entrant.asks = False
        if entrant.out:
            table = self.seating.seat_again(number, entrant.fell_at)
            self.tell(f"{entrant.who.name} buys in again{self._for_price(entrant.who)}.", table)
        else:
            entrant.added_on, table = True, (self.seating.where(number) or (FIRST,))[0]
            self.tell(f"{entrant.who.name} takes the add-on{self._for_price(entrant.who)}.", table)
        entrant.chips, entrant.buys, entrant.out = entrant.chips + chips, entrant.buys + 1, None
        self.untold = [other for other in self.untold if other != number]

    def _for_price(self, buyer: Who) -> str:
        """A computer pays nothing."""
        return f" for {self.settings.price}" if self.settings.price and buyer.key else ""

    def drop_split(self) -> None:
        self.split_asked_by, self.split_due_ms = "", None
        for entrant in self.players.entrants:
            entrant.agreed = None

    def strike_out_cancelled(self) -> None:
        """Takes out each entry that the host has called off, unless it is in a hand."""
        for number, entrant in enumerate(self.players.entrants):
            if entrant.cancelled or not entrant.cancelled_by:
                continue
            place, name = self.seating.where(number), entrant.who.name
            if place and place[0] in self.in_play:
                continue
            if self.players.alive() == [number]:
                entrant.cancelled_by = ""
                self.tell(f"{name} has won all the chips, so that entry cannot be cancelled.")
                continue
            if place:
                del self.seating.tables[place[0]].players[place[1]]
            entrant.cancelled, entrant.chips, entrant.out = True, 0, _BEFORE_ALL
            self.untold = [other for other in self.untold if other != number]
            for other in self.players.entrants:
                other.agreed = None  # It was for a larger pool.
            self.tell(
                f"{entrant.cancelled_by} has cancelled {name}'s entry. "
                f"{name} pays nothing and wins nothing, and the prizes are smaller."
            )

    def rekey(self, old: str, new: str) -> None:
        """An entrant has been merged into somebody who is not one."""
        for entrant in self.players.entrants:
            if entrant.who.key == new:  # It is a spare entry, which has been cancelled.
                entrant.removed = False
            elif entrant.who.key == old:
                entrant.who = replace(entrant.who, key=new, guest=False)
        self.host = new if self.host == old else self.host

    def rename(self, key: str, name: str) -> None:
        entrants = self.players.entrants
        others = {each.who.name.casefold() for each in entrants if each.who.key != key}
        for entrant in entrants:
            if entrant.who.key == key:
                was = entrant.who.name
                entrant.who = replace(entrant.who, name=numbered(name, others.__contains__))
                self.night_record.rename({was: entrant.who.name})

    def pause(self, by: str | None, now_ms: int) -> None:
        """With None, play goes on. If it was not paused, that ends a break."""
        if by is None and self.paused_by is None:
            self.schedule.end_break(now_ms)
            self.split_due_ms = self.split_due_ms and min(self.split_due_ms, now_ms + SPLIT_MS)
        self.paused_by = by

    def finish(self, by: str) -> None:
        if not self.last_hand:
            self.last_hand, self.paused_by = True, None
            self.tell(f"{by} ends the tournament with this hand. Places then go by chips.")

    # The tables and the time

    def dealt(self, table: int, hand: int, big_blind: int) -> None:
        self.in_play[table], self.seating.tables[table].big = hand, big_blind
        others = self.seating.tables.keys() - {table}
        self.reprieved = {n: where for n, where in self.reprieved.items() if where in others}
        if self.takes_rebuys:
            self.reprieved |= dict.fromkeys(self.seating.tables[table].players.values(), table)
        self._tell_places()

    def hand_ended(self, table: int, hand: HandOutcome | None) -> None:
        """Any but the hand that was dealt means that it was void."""
        if hand and hand.number == self.in_play[table]:
            self._settle(table, hand)
        del self.in_play[table]
        self.strike_out_cancelled()
        if not (self.hand_for_hand and self.in_play):
            self.moment += 1
            self._tell_places()
            # The very next hand to end may be one of the bubble's.
            self._review_bubble()

    def advance(self, now_ms: int, rested: Collection[int]) -> list[int]:
        """`rested` are the tables that could now deal. Returns those that are to."""
        self.now_ms = max(self.now_ms, now_ms)
        while not self.over and self.schedule.advance(self.settings, self.now_ms):
            if not self.last_hand and (len(self.players.alive()) > 1 or self._any_may_rebuy):
                self._tell_level()
        self._rebuy_computers(rested)
        for number, entrant in enumerate(self.players.entrants):
            if entrant.asks and not self.on_sale(number):
                entrant.asks = False
                self.tell(f"It is too late for the chips that {entrant.who.name} asked for.")
        if self.over or (not self.in_play and self._ends(rested)):
            return []
        while any(self._even_out(table) for table in rested if table in self.seating.tables):
            pass
        tables = [each for each in self.seating.tables if self.seating.can_play(each)]
        self._review_bubble()
        if self._splitting() or self.schedule.resting or self.last_hand:
            return []
        if self.hand_for_hand and (self.in_play or not set(tables) <= set(rested)):
            return []
        return [table for table in tables if table in rested]

    def end(self) -> None:
        """Whoever is still in is placed by chips. A hand in play is void."""
        self.over, self.paused_by, self.in_play = True, None, {}
        self.strike_out_cancelled()
        self._tell_places()

    def abandon(self) -> None:
        """It is closed unfinished. Somebody who played only computers has given up, and does not
        win by a lead in chips."""
        entrants = self.players.entrants
        people = [each for each in entrants if each.who.key and not each.cancelled]
        if len(people) == 1 and not people[0].out and len(self.players.alive()) > 1:
            people[0].out = (self.moment + 1, 0)
        self.end()

    # Questions

    @property
    def due_ms(self) -> int | None:
        """When `advance` next has something to do by itself."""
        times = self.schedule.due_ms(self.settings), self.split_due_ms
        return None if self.over else min(filter(None, times), default=None)

    @property
    def takes_entries(self) -> bool:
        early = self.schedule.level < self.settings.late_levels
        return early and not self._ending and len(self.players.entered()) < self.settings.field

    @property
    def takes_rebuys(self) -> bool:
        return self.schedule.level < self.settings.rebuy_levels and not self._ending

    @property
    def may_split(self) -> bool:
        return not self.why_no_split()

    def why_no_split(self) -> str:
        """The pool must stand still, and all who are left must be able to talk."""
        settings = self.settings
        if self._ending or len(self.players.alive()) < 2:
            return "There are no more hands to play for."
        if len(self.seating.tables) > 1:
            return "Not until the final table."
        # The add-on is sold in the level after the last one with rebuys.
        levels_on_sale = settings.rebuy_levels + 1 if settings.add_on else settings.rebuy_levels
        still_open, labels = [], []
        if self.schedule.level < levels_on_sale:
            still_open.append(f"Chips are on sale until level {levels_on_sale} ends.")
            labels += ["Rebuy levels"] if settings.rebuy_levels else []
            labels += ["Add-on"] if settings.add_on else []
        if self.takes_entries:
            still_open.append(f"Late entry is open until level {settings.late_levels} ends.")
            labels.append("Late entry")
        if still_open:
            return " ".join([*still_open, f"The host can set {listed(labels)} to 0, in Settings."])
        if any(map(self._may_rebuy, self.reprieved)):
            return "Somebody may still buy in again, until the next deal."
        return ""

    def on_sale(self, number: int) -> int:
        entrant, settings = self.players.entrants[number], self.settings
        if entrant.out:
            return settings.starting_cash if self._may_rebuy(number) else 0
        due = self.schedule.level == settings.rebuy_levels and not self._ending
        return settings.add_on if due and not (entrant.added_on or entrant.removed) else 0

    def check_on_sale(self, number: int) -> int:
        if chips := self.on_sale(number):
            return chips
        entrant = self.players.entrants[number]
        if entrant.out:
            why = "Rebuys have ended." if self.settings.rebuy_levels else "There are no rebuys."
        elif entrant.added_on:
            why = "You have had your add-on."
        else:
            why = "You can buy in again only when you are out of chips."
        raise Refused("illegal", why)

    def blinds(self, later: int = 0) -> Level:
        return levels.level(self.settings, self.began, self.schedule.level + later, self.structure)

    def coming_levels(self) -> list[Level]:
        """Those that are planned after the present one, and at least the next."""
        planned = self.structure or levels.plan(self.settings, self.began)
        count = max(1, len(planned) - self.schedule.level - 1)
        return [self.blinds(later) for later in range(1, count + 1)]

    def label(self, night: str, table: int) -> TournamentHand:
        """For the history of a hand that is dealt at that table now."""
        return TournamentHand(night, table + 1, self.schedule.level + 1, self.settings.entry_fee)

    def standings(self) -> Iterator[tuple[str, Who, LedgerRow]]:
        return self.players.standings(self.settings, over=self.over)

    def ledger(self, night: str) -> Ledger:
        blank = Ledger(
            night=night,
            title=self.title,
            format="tournament",
            over=self.over,
            first_stack=self.settings.starting_cash,
            buy_in=self.settings.buy_in,
            currency=self.settings.played_for,
            split=self.players.split,
            cancelled=tuple(
                Cancellation(each.who.name, each.cancelled_by)
                for each in self.players.entrants
                if each.cancelled
            ),
        )
        rows = {name: row for name, _, row in self.standings()}
        return self.night_record.ledger(blank, rows, self.version)

    @property
    def _ending(self) -> bool:
        return self.over or self.last_hand

    @property
    def _any_may_rebuy(self) -> bool:
        return any(map(self._may_rebuy, range(len(self.players.entrants))))

    def _may_rebuy(self, number: int) -> bool:
        entrant = self.players.entrants[number]
        if entrant.removed or entrant.cancelled_by:
            return False
        in_time = self.takes_rebuys or (number in self.reprieved and not self._ending)
        return bool(in_time and entrant.out and (entrant.who.key or self._has_people))

    @property
    def _has_people(self) -> bool:
        return any(each.who.key and not each.out for each in self.players.entrants)

    def _rebuy_computers(self, rested: Collection[int]) -> None:
        """Each does so once its table has seen it go out, as long as a person is still in."""
        if not (self.takes_rebuys or self.reprieved):
            return
        for number, entrant in enumerate(self.players.entrants):
            table = entrant.fell_at[0] if entrant.fell_at else FIRST
            has_been_seen = table in rested or table not in self.seating.tables
            if not entrant.who.key and has_been_seen and self._may_rebuy(number):
                self.buy(number)

    def _settle(self, table: int, hand: HandOutcome) -> None:
        seats, entrants = self.seating.tables[table].players, self.players.entrants
        numbers = {seat: seats[seat] for seat in hand.dealt}
        names = {seat: entrants[number].who.name for seat, number in numbers.items()}
        self.night_record.note(hand, {seat: str(number) for seat, number in numbers.items()}, names)
        # Computers among themselves would run through the levels while a person thinks.
        people = {n for n, each in enumerate(entrants) if each.who.key and not each.out}
        if not people or not people.isdisjoint(numbers.values()):
            self.schedule.count_hand(table)
        for seat, number in numbers.items():
            entrant = entrants[number]
            entrant.chips += hand.ended[seat] - hand.began[seat]
            entrant.agreed = None  # It was for the sums of the stacks as they were.
            if not entrant.chips:
                entrant.out, entrant.fell_at = (self.moment, hand.began[seat]), (table, seat)
                self.untold.append(number)
                del seats[seat]
        if hand.broke:
            self.players.rank_those_out(self.moment)
        self._plot()

    def _plot(self) -> None:
        if len(alive := self.players.alive()) <= FEW:
            self.night_record.plot({str(n): self.players.entrants[n].chips for n in alive})

    def _ends(self, rested: Collection[int]) -> bool:
        """The last player waits while rebuys are open, and a moment more for a last chance."""
        all_rested = set(self.seating.tables) <= set(rested)
        awaits_rebuy = self._any_may_rebuy and (self.takes_rebuys or not all_rested)
        if self.last_hand or (len(self.players.alive()) == 1 and not awaits_rebuy):
            self.end()
        return self.over

    def _even_out(self, table: int) -> bool:
        before = len(self.seating.tables)
        for number, goal in (moves := self.seating.even_out(table)):
            name = self.players.entrants[number].who.name
            own = f"You have been moved to table {goal + 1}."
            arrival = f"{name} has been moved here, to table {goal + 1}."
            self.news.append((Announced(f"{name} moves to table {goal + 1}.", name, own), table))
            self.news.append((Announced(arrival, name, own), goal))
        if before > len(self.seating.tables) == 1:
            self.tell("This is the final table.")
        return bool(moves) or before > len(self.seating.tables)

    def _review_bubble(self) -> None:
        if self.hand_for_hand and self.in_play:
            return
        bubble = len(self.seating.tables) > 1 and not (self.takes_entries or self.takes_rebuys)
        contenders = self.players.contenders(self.settings)
        bubble = bubble and len(contenders) == len(self.players.ladder(self.settings)) + 1
        if bubble and not self.hand_for_hand:
            self.tell("The next player out wins nothing, so the tables play hand for hand.")
        self.hand_for_hand = bubble

    def _splitting(self) -> bool:
        """Whether the next hand waits for an answer. Silence turns the offer down."""
        if self.in_play or not (self.split_asked_by or self.split_due_ms):
            return False
        if not self.may_split:
            self.drop_split()
            return False
        # A break is time to talk in, so the answers are not due before its end.
        break_end_ms = self.schedule.began_ms if self.schedule.resting else 0
        self.split_due_ms = self.split_due_ms or max(self.now_ms + SPLIT_MS, break_end_ms)
        if self.now_ms >= self.split_due_ms:
            voters = [each for each in self.players.entrants if each.has_vote]
            silent = [each.who.name for each in voters if not each.agreed]
            self.drop_split()
            self.tell("Not everybody agreed to split the prizes, so play goes on.")
            if 0 < len(silent) < len(voters):
                self.tell(
                    f"{listed(silent)} did not answer. "
                    "Somebody who has gone home is not waited for once the host removes them."
                )
        return self.split_due_ms is not None

    def _tell_level(self) -> None:
        level, settings = self.schedule.level, self.settings
        if self.schedule.resting:
            self.tell("There is a break after this hand.")
        else:
            self.news.append((NewLevel(level + 1), None))
        rested = settings.break_every and not level % settings.break_every and settings.paced(9)
        if level == settings.rebuy_levels and (self.schedule.resting or not rested):
            add_on = " The add-on is on sale." if settings.add_on else ""
            self.tell(f"Rebuys have ended.{add_on}")

    def _tell_places(self) -> None:
        """Whoever may still buy in again has no place yet."""
        untold = [number for number in self.untold if not self._may_rebuy(number)]
        self.untold = [number for number in self.untold if number not in untold]
        outcomes = self.players.outcomes(self.settings) if untold else []
        few = len(self.players.alive()) <= FEW
        for number in sorted(untold, key=lambda n: -outcomes[n].place):
            entrant = self.players.entrants[number]
            where = None if few or not entrant.fell_at else entrant.fell_at[0]
            self.news.append((Placed(entrant.who.name, *outcomes[number]), where))

    def tell(self, text: str, table: int | None = None) -> None:
        """To that table, or else to all."""
        self.news.append((Announced(text), table))
