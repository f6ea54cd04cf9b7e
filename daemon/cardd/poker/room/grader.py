"""Has the coach grade people's stored hands, one at a time, and stores what it finds.

It works for somebody while they look at their progress or their drills, from their latest hand
back. It works for everybody once nothing has happened at any table for some minutes, and stops
when something does. So it takes nothing from a game unless a player asks it to.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Final

from twisted.python.failure import Failure

from cardd.clocks import Alarm, Ticket, TooSlow
from cardd.faults import log_fault
from cardd.poker.practice import grading
from cardd.poker.room.reviews import Reviews
from cardd.room.addon import RoomParts
from cardd.store.grades import Grading, OwnHand

#: How long the work goes on after an ask.
WANTED_S: Final = 5
QUIET_S: Final = 600


@dataclass
class _Wish:
    until_s: float = 0
    hands: deque[OwnHand] = field(default_factory=deque)


class Grader:
    def __init__(self, room: RoomParts, reviews: Reviews) -> None:
        self._reviews = reviews
        self._store, self._outbox, self._tables = room.services.store, room.outbox, room.tables
        self._think, self._seconds = room.services.coach, room.services.clock.seconds
        self._next = Alarm(room.services.clock, self._carry_on)
        self._watch = Alarm(room.services.clock, self._look_for_quiet)
        #: By the key of somebody who is looking. They take turns, from the first.
        self._wishes: dict[str, _Wish] = {}
        self._while_quiet = deque[OwnHand]()
        self._activity = self._present_activity()
        #: Hands that the coach had no time for. They wait until somebody asks afresh.
        self._too_slow = set[OwnHand]()
        self._is_busy = self._is_stopped = self._has_looked = False
        if not room.services.practice:
            self._watch.within(QUIET_S)

    def want(self, key: str, hands: Sequence[OwnHand]) -> int:
        """Sets about those of the hands that have no grade. Gives how many are still to come."""
        if key not in self._wishes or self._wishes[key].until_s < self._seconds():
            self._too_slow.difference_update(hands)
        wish = self._wishes.setdefault(key, _Wish())
        wish.until_s, wish.hands = self._seconds() + WANTED_S, deque(self._ungraded(hands))
        if wish.hands:
            self._next.within(0)
        return len(wish.hands)

    def stop(self) -> None:
        self._is_stopped = True
        self._next.cancel()
        self._watch.cancel()

    def _ungraded(self, hands: Sequence[OwnHand]) -> list[OwnHand]:
        return [hand for hand in hands if hand.cost is None and hand not in self._too_slow]

    def _present_activity(self) -> dict[str, int]:
        return {table.id: table.seq for table in self._tables}

    def _look_for_quiet(self) -> None:
        """The stored hands are gone through once in each quiet spell."""
        self._watch.within(QUIET_S)
        before, self._activity = self._activity, self._present_activity()
        if self._activity != before:
            self._has_looked = False
            self._while_quiet.clear()
        elif not self._has_looked:
            self._has_looked = True
            for person in self._store.people.all():
                if person.name and not person.bot:
                    hands = self._store.grades.latest_hands([person.id, *person.absorbed])
                    self._while_quiet += self._ungraded(hands)
            self._carry_on()

    def _take(self) -> OwnHand | None:
        for key, wish in list(self._wishes.items()):
            if wish.until_s < self._seconds():
                del self._wishes[key]
            elif wish.hands:
                self._wishes[key] = self._wishes.pop(key)
                return wish.hands.popleft()
        if self._while_quiet and self._present_activity() == self._activity:
            return self._while_quiet.popleft()
        return None

    def _carry_on(self) -> None:
        if self._is_busy or (hand := self._take()) is None:
            return
        self._is_busy = True
        played = next(self._store.rounds_among(hand.table, [hand.round]), None)
        if played is None:  # It has been pruned, or is damaged.
            self._keep(Grading(counts=False), hand)
            return
        seat = grading.seat_in(played, hand.person)
        if reviewed := self._reviews.kept((hand.table, hand.round, seat)):
            self._keep(grading.of_verdicts(reviewed.verdicts), hand)
            return
        ticket = Ticket("", self, (hand.table, hand.round), for_person=False)
        outcome = self._think(ticket, partial(grading.grade, played, hand.person))
        outcome.addCallbacks(partial(self._keep, hand=hand), partial(self._failed, hand=hand))

    def _keep(self, found: Grading, hand: OwnHand) -> None:
        if not self._is_stopped:
            self._store.grades.put_grading(hand, found)
            self._outbox.once_saved(partial(self._done_with, hand))

    def _failed(self, why: Failure, hand: OwnHand) -> None:
        if not isinstance(why.value, TooSlow):
            log_fault("grading a hand", why.value)
        self._too_slow.add(hand)
        self._done_with(hand)

    def _done_with(self, hand: OwnHand) -> None:
        """Somebody may have asked for it again while the coach had it."""
        self._is_busy = False
        for wish in self._wishes.values():
            if hand in wish.hands:
                wish.hands.remove(hand)
        if not self._is_stopped:
            self._next.within(0)
