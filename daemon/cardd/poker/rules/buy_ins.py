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
    """With no `amount`, it is a fresh stack."""
    check(state, settings, seat, amount)
    if state.stage == "playing" and seat in state.order:
        raise Refused("not_now", "You can top up only between hands.")
    if amount is not None:
        state.restack(seat, state.cash[seat] + amount)
        return amount
    # A debt is paid out of the new stack, and a deep one takes more than one.
    count = -((state.cash[seat] - state.price(settings)) // settings.starting_cash)
    state.rebuys[seat] += count
    state.cash[seat] += count * settings.starting_cash
    return count * settings.starting_cash


def check(state: State, settings: Settings, seat: int, amount: int | None) -> None:
    """Refuses what the seat may not buy. A hand in play has not yet changed the stacks."""
    if state.stage in ("waiting", "over"):
        raise Refused("illegal", "No game is going on to buy into.")
    if not settings.rebuys:
        raise Refused("illegal", "This table does not allow rebuys.")
    if amount is None:
        if not state.broke(settings, seat):
            raise Refused("illegal", "You can buy in again only when you are broke.")
        return
    least, most = bounds(state, settings, seat)
    if not most:
        raise Refused("illegal", "You have the most chips that anybody may top up to.")
    if not least <= amount <= most:
        raise Refused("illegal", f"You can add from {least:,} to {most:,}.")


def bounds(state: State, settings: Settings, seat: int) -> tuple[int, int]:
    """The least and the most of a top-up. What is staked in a hand in play may yet be lost."""
    stacks = [cash if n in state.seated else 0 for n, cash in enumerate(state.cash)]
    staked = state.hand.staked[seat] if state.stage == "playing" and state.hand else 0
    most = top_up(settings, stacks, seat) + staked
    return max(1, state.price(settings) - state.cash[seat]), most
