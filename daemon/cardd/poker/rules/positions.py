"""Where the button and the blinds are, and who may come in.

The big blind moves on one player every hand. The small blind and the button follow in its tracks,
and are dead where the player has gone. So nobody ever pays twice running, or gets out of paying.
"""

from collections.abc import Collection, Sequence

from cardproto.base import Record


class Positions(Record, frozen=True):
    #: The seats that are dealt in, from the button's left.
    order: tuple[int, ...]
    button: int
    small: int
    big: int
    #: The seats that the big blind has passed over since they last paid it.
    missed: tuple[int, ...] = ()


def from_left_of(seat: int, seats: Collection[int]) -> tuple[int, ...]:
    return tuple(sorted(seats, key=lambda other: (other <= seat, other)))


def at_button(button: int, players: Collection[int], missed: tuple[int, ...] = ()) -> Positions:
    """Heads-up, the button posts the small blind."""
    order = from_left_of(button, players)
    small, big = order[:2] if len(order) > 2 else order[::-1]
    return Positions(order, button, small, big, missed)


def after(
    last: Positions, players: Sequence[int], seats: int, waiting: Collection[int]
) -> Positions:
    """The next hand of a cash game.

    `players` want cards, and `waiting` would rather not post a missed blind to get them.
    """
    big = from_left_of(last.big, players)[0]
    around = from_left_of(last.big, range(seats))
    missed = tuple(sorted({*last.missed, *around[: around.index(big)]} - {big}))
    # Nobody comes in from the button to the big blind.
    onward = (last.small, *from_left_of(last.small, range(seats)))
    barred = onward[: onward.index(big, 1)]
    dealt = [
        seat
        for seat in players
        if seat in last.order or not (seat in barred or (seat in missed and seat in waiting))
    ]
    if len(dealt) < 2 or big not in dealt:
        # There is no game to wait for, so it begins afresh.
        return at_button(from_left_of(big, players)[-3 if len(players) > 2 else 0], players)
    return _moved_on(last, dealt, big, missed)


def after_in_tournament(last: Positions, players: Sequence[int], seats: int) -> Positions:
    """The next hand of a tournament, by the Poker TDA's rule 10A.

    Nobody chooses a seat there, so a newcomer owes no blind, and is dealt in anywhere but between
    the button and the small blind.
    """
    big = from_left_of(last.big, players)[0]
    # The button moves to the last small blind, and the small blind to the last big one.
    onward = from_left_of(last.small, range(seats))
    between = onward[: onward.index(last.big)]
    dealt = [seat for seat in players if seat in last.order or seat not in between]
    if len(dealt) < 3 or big not in dealt:
        # Too few are left to fill the three positions, so the button goes to a newcomer.
        dealt = list(players)
    return _moved_on(last, dealt, big, ())


def _moved_on(
    last: Positions, dealt: Sequence[int], big: int, missed: tuple[int, ...]
) -> Positions:
    """Places the button and the small blind, once it is known who is dealt in."""
    if len(dealt) == 2:
        return at_button(from_left_of(big, dealt)[0], dealt, missed)
    button, first = last.small, last.big if last.big in dealt else big
    if button == big or from_left_of(button, dealt)[0] != first:
        button = from_left_of(last.big, set(dealt) - {last.big})[-1]
    return Positions(from_left_of(button, dealt), button, last.big, big, missed)
