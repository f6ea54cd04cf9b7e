"""What a view says about one seat's decision: who is against it, and what can still happen."""

from collections.abc import Collection
from functools import cached_property
from typing import Final

from cardproto.games.poker import Settings, View, rules_of
from cardproto.odds import CHOSEN, pot_odds, rivals_of, undecided

#: On credit, a stack never runs out.
_BOTTOMLESS: Final = 10**15


class Situation:
    def __init__(self, settings: Settings, view: View, seat: int) -> None:
        self.settings, self.view, self.seat = settings, view, seat
        self.rules = rules_of(view)
        self.stakes = view.stakes or settings.stakes_in(self.rules, view.scale)
        #: Where there are no blinds, the medium bet or the early limit stands for one.
        self.big_blind = self.stakes.big_blind or self.stakes.sizes[len(self.stakes.sizes) // 3]
        self.rivals = rivals_of(view, seat)
        #: The share of the pot that a call needs.
        self.price = pot_odds(view, seat)
        self.last_street = view.street + 1 == len(self.rules.streets) and view.stage != "drawing"

    def behind(self, seat: int) -> int:
        """What that seat has left to bet."""
        if self.settings.on_credit and not self.rules.any_amount:
            return _BOTTOMLESS
        return self.view.seats[seat].cash

    @cached_property
    def pot_after_call(self) -> int:
        """As much of it as the seat can win."""
        reach = self.view.seats[self.seat].staked + self.view.owed
        return self.view.owed + sum(min(other.staked, reach) for other in self.view.seats)

    @cached_property
    def pot_if_all_call(self) -> int:
        """As much of it as the seat can win, if those who are yet to act call too."""
        return self.pot_if_called_by(self.yet_to_act)

    def pot_if_called_by(self, rivals: Collection[int]) -> int:
        view, own = self.view, self.view.seats[self.seat].bet + self.view.owed
        owing = (min(own - view.seats[n].bet, self.behind(n)) for n in rivals)
        return self.pot_after_call + sum(max(0, each) for each in owing)

    @cached_property
    def wagers(self) -> int:
        """The bets and raises made by choice in this round."""
        moves = self.view.moves
        return sum(m.street == self.view.street and m.deed in ("bet", "raise") for m in moves)

    @cached_property
    def yet_to_act(self) -> list[int]:
        """The rivals who will have a turn in this round if the seat only checks or calls."""
        view = self.view
        acted = {m.seat for m in view.moves if m.street == view.street and m.deed in CHOSEN}
        brought_in = {m.seat for m in view.moves if m.deed == "bring_in" and not view.street}
        return [
            rival
            for rival in self.rivals
            if self.behind(rival)
            and (rival not in acted | brought_in or view.seats[rival].bet < view.bet)
        ]

    @cached_property
    def waiting(self) -> list[int]:
        """The rivals who have yet to say whether they play this hand at all."""
        return [rival for rival in undecided(self.view, self.seat) if self.behind(rival)]

    @cached_property
    def contenders(self) -> list[int]:
        """Those who have chosen to play, or else the one who has most in."""
        chosen = [rival for rival in self.rivals if rival not in self.waiting]
        return chosen or [max(self.rivals, key=lambda rival: self.view.seats[rival].staked)]

    @property
    def is_crowded(self) -> bool:
        """Whether two or more rivals have chosen to play."""
        return len(self.contenders) > 1

    @cached_property
    def is_last_call(self) -> bool:
        """Whether the seat has no later round to bet in after a call. Others may still act."""
        all_in = self.behind(self.seat) <= self.view.owed or not any(map(self.behind, self.rivals))
        return bool(self.view.owed) and (self.last_street or all_in)

    @cached_property
    def call_ends_betting(self) -> bool:
        return self.is_last_call and not self.yet_to_act

    @cached_property
    def lateness(self) -> float:
        """In later rounds: 1 if it acts after every contender, and -1 if before them all."""
        if self.rules.forced != "blinds":
            return 0
        count, first = len(self.view.seats), self.view.dealer + 1
        before = [(n - first) % count < (self.seat - first) % count for n in self.contenders]
        return 2 * sum(before) / len(before) - 1
