"""Chips that come to a seat in a cash game. Each function returns how many."""

from cardd.poker.rules.state import State
from cardproto.base import Refused
from cardproto.games.poker import Settings, top_up


def sit_down(state: State, settings: Settings, seat: int, amount: int | None) -> int:
    """A newcomer has a first stack, unless they bring what they left with."""
    stack = settings.starting_cash if amount is None else amount
    state.cash[seat], state.rebuys[seat] = stack, 0
    state.added[seat] = stack - settings.starting_cash
    state.bought = sorted({seat, *state.bought})
    state.seated = tuple(sorted({seat, *state.seated}))
    return stack


def rebuy(state: State, settings: Settings, seat: int, amount: int | None) -> int:
    if not settings.rebuys:
        raise Refused("illegal", "This table does not allow rebuys.")
    if amount is not None:
        return _top_up(state, settings, seat, amount)
    if not state.broke(settings, seat):
        raise Refused("illegal", "You can buy in again only when you are broke.")
    # A debt is paid out of the new stack, and a deep one takes more than one.
    count = -((state.cash[seat] - state.price(settings)) // settings.starting_cash)
    state.rebuys[seat] += count
    state.cash[seat] += count * settings.starting_cash
    return count * settings.starting_cash


def _top_up(state: State, settings: Settings, seat: int, amount: int) -> int:
    if state.stage == "playing" and seat in state.order:
        raise Refused("not_now", "You can top up only between hands.")
    stacks = [cash if n in state.seated else 0 for n, cash in enumerate(state.cash)]
    least, most = state.price(settings) - state.cash[seat], top_up(settings, stacks, seat)
    if not most:
        raise Refused("illegal", "You have the most chips that anybody may top up to.")
    if not least <= amount <= most:
        raise Refused("illegal", f"You can add from {max(1, least):,} to {most:,}.")
    state.restack(seat, state.cash[seat] + amount)
    return amount
