"""The time bank: seconds that each player has for a whole game, to spend when a turn runs out.

When a turn runs out, all that is left in the bank is added to it. If the player then moves, they
get back what they did not use. A game whose settings have no `bank_s` has an empty bank.
"""

from typing import Final

from cardd.table.saved import Holder
from cardd.table.seats import Seats
from cardd.table.timing import Timing
from cardproto.events import Announced
from cardproto.settings import Settings

#: Less than this is not worth adding to a turn.
_LEAST_MS: Final = 1000


def left_ms(holder: Holder, settings: Settings) -> int:
    return max(0, 1000 * settings.bank_s - holder.spent_ms)


def draw(seat: int, seats: Seats, timing: Timing, settings: Settings) -> Announced | None:
    """Lengthens a turn that has run out, if that can be done, and returns what to tell everyone."""
    holder = seats[seat]
    bank_ms = left_ms(holder, settings)
    if bank_ms < _LEAST_MS or holder.sitting_out or not timing.extend(seat, bank_ms):
        return None
    seats.spend(seat, bank_ms)
    return Announced(f"{holder.name} has {bank_ms // 1000} s more, from the time bank.")
