"""Heaps: Nim in which whoever takes the last match loses. Nothing in it is secret."""

from collections.abc import Sequence
from functools import reduce
from operator import xor
from typing import Self

from msgspec.structs import replace

from cardd.games.game import Game, Lineup, Now, Result, Stage, Told, require
from cardproto.base import Action, Refused
from cardproto.games.heaps import HEAPS, MOST_MATCHES, Laid, Settings, Take, Took, View, Won


def winnable(heaps: Sequence[int]) -> bool:
    """Whether the mover can force a win.

    By Bouton's theorem that is so unless the heaps' binary digits pair off. Once only single
    matches are left, the rule turns round: they must be even in number.
    """
    unpaired = reduce(xor, heaps) != 0
    return unpaired if max(heaps) > 1 else not unpaired


def takes(heaps: Sequence[int]) -> tuple[Take, ...]:
    return tuple(
        Take(heap, count) for heap, size in enumerate(heaps) for count in range(1, size + 1)
    )


def after(heaps: Sequence[int], take: Take) -> tuple[int, ...]:
    return tuple(
        size - take.count if heap == take.heap else size for heap, size in enumerate(heaps)
    )


class Heaps(Game[Settings, View, View]):
    def blank(self) -> View:
        return View()

    def start(self, lineup: Lineup, now: Now) -> list[Told]:
        people = [seat for seat in lineup.seated if seat not in lineup.computers]
        if len(people) == 1:
            first = people[0]
        else:
            first = lineup.opener if self.state.first is None else 1 - self.state.first
        while True:
            heaps = tuple(1 + now.chance.below(MOST_MATCHES) for _ in range(HEAPS))
            if winnable(heaps) or not lineup.computers:
                break
        self.state = View(heaps=heaps, start=heaps, first=first, turn=first, wins=self.state.wins)
        return [Told(Laid(heaps, first), "all")]

    def act(self, seat: int, action: Action, now: Now) -> list[Told]:
        view = self.state
        if seat != view.turn:
            raise Refused("not_your_turn", "It is not your turn.")
        assert isinstance(action, Take)
        size = view.heaps[action.heap]
        if not size:
            raise Refused("illegal", "That heap is empty. Take from another.")
        if action.count > size:
            raise Refused("illegal", f"That heap holds only {size}.")
        if action.count < 1:
            raise Refused("illegal", "Take at least one match.")
        took, other = Took(seat, action.heap, action.count), 1 - seat
        self.state = view = replace(view, heaps=after(view.heaps, action), last=took, turn=other)
        if any(view.heaps):
            return [Told(took, "all")]
        first, second = view.wins
        wins = (first + 1, second) if other == 0 else (first, second + 1)
        self.state = replace(view, turn=None, winner=other, wins=wins)
        return [Told(took, "all"), Told(Won(other), "all")]

    @property
    def stage(self) -> Stage:
        if self.state.winner is not None:
            return "over"
        return "waiting" if self.state.turn is None else "playing"

    def movers(self) -> Sequence[int]:
        return () if self.state.turn is None else (self.state.turn,)

    def legal(self, seat: int) -> tuple[Action, ...]:
        return takes(self.state.heaps) if seat == self.state.turn else ()

    def default(self, seat: int) -> Action:
        heaps = self.state.heaps
        return Take(heaps.index(max(heaps)), 1)

    def view(self, seat: int | None) -> View:
        return self.state

    def result(self) -> Result:
        view = self.state
        tallies = tuple({"games": 1, "games_won": int(seat == view.winner)} for seat in (0, 1))
        return Result(view.wins, tallies)

    @classmethod
    def resume(
        cls, settings: Settings, view: View, seat: int, now: Now, later: View | None = None
    ) -> Self:
        grew = any(map(int.__gt__, view.heaps, view.start))
        require(all(view.start) and not grew, "those heaps cannot come from that start")
        ended = not any(view.heaps)
        fits = (view.turn is None) == ended == (view.winner is not None)
        require(fits, "the turn and the winner do not fit the heaps")
        return cls.standing_at(settings, view)
