"""All that is agreed before a hand is dealt."""

from collections.abc import Collection, Sequence

from cardd.poker.rules.positions import Positions
from cardproto.base import Record
from cardproto.games.poker import Settings, Stakes
from cardproto.games.poker_fields import FIRST_VARIANTS
from cardproto.hands import VARIANTS


class Terms(Record, frozen=True, kw_only=True):
    variant: str
    #: The seats that are dealt in, from the dealer's left round to the dealer.
    order: tuple[int, ...]
    #: These three are by seat. A negative blind is a late post, which does not move the action.
    stacks: tuple[int, ...]
    antes: tuple[int, ...]
    blinds: tuple[int, ...]
    bring_in: int = 0
    #: The three sizes of raise, or the early and late limits, or the least no-limit bet.
    sizes: tuple[int, ...]
    #: After the first bet of a round. None is no cap.
    max_raises: int | None = None
    check_raise: bool = True
    debt: bool = False
    #: Antes all go to the main pot, as when the big blind pays them for everyone.
    dead_antes: bool = False
    #: Allows what other card rooms do: a fold with no bet standing, a raise after a short opening
    #: all-in, and a raise cut down to what the others have left.
    lenient: bool = False
    #: Each seat has its own places in the deck, where there is room for that.
    reserved: bool = True
    #: A big blind that is all in for less must still be called in full.
    full_blind: bool = False
    #: At a fixed limit, an all-in of half a bet lets those who have acted raise again. In the
    #: hands of 0.1.0 and 0.2.0 it took a whole bet.
    half_bet_reopens: bool = False
    #: As shown. None in a hand of the first release, and in one from a written history.
    stakes: Stakes | None = None
    button: int | None = None


def house_terms(
    settings: Settings,
    variant: str,
    stakes: Stakes,
    places: Positions,
    stacks: Sequence[int],
    straddlers: Collection[int] = (),
) -> Terms:
    rules, order = VARIANTS[variant], places.order
    debt = settings.on_credit and not rules.any_amount
    antes, blinds = [0] * len(stacks), [0] * len(stacks)
    if rules.forced == "blinds":
        big, after = stakes.big_blind, order[(order.index(places.big) + 1) % len(order)]
        for seat in set(places.missed).intersection(order):
            blinds[seat] = -big
        if settings.straddle and after in straddlers and after != places.small:
            blinds[after] = 2 * big if debt or stacks[after] > 2 * big else blinds[after]
        blinds[places.small] = stakes.small_blind if places.small in order else 0
        blinds[places.big] = big
        # Whoever cannot pay both posts the blind first.
        spare = stakes.ante if debt else max(0, stacks[places.big] - big)
        antes[places.big] = min(stakes.ante, spare)
    else:
        for seat in order:
            antes[seat] = stakes.ante
    return Terms(
        variant=variant,
        order=order,
        stacks=tuple(stacks),
        antes=tuple(antes),
        blinds=tuple(blinds),
        bring_in=stakes.bring_in,
        sizes=stakes.sizes,
        max_raises=None if rules.any_amount else settings.max_raises,
        check_raise=settings.check_raise,
        debt=debt,
        dead_antes=rules.forced == "blinds" and any(antes),
        reserved=variant in FIRST_VARIANTS and len(stacks) <= 6,
        full_blind=True,
        half_bet_reopens=True,
        stakes=stakes,
        button=places.button,
    )
