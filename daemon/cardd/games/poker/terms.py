"""All that is agreed before a hand is dealt."""

from collections.abc import Sequence

from cardproto.base import Record
from cardproto.games.poker import Settings, Variant
from cardproto.hands import VARIANTS


class Terms(Record, frozen=True, kw_only=True):
    variant: Variant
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


def house_terms(
    settings: Settings, variant: Variant, hand: int, order: Sequence[int], stacks: Sequence[int]
) -> Terms:
    rules = VARIANTS[variant]
    scale = settings.scale(hand)
    sizes = (settings.min_bet * scale, settings.medium_bet * scale, settings.max_bet * scale)
    antes, blinds = [0] * len(stacks), [0] * len(stacks)
    if rules.forced == "blinds":
        # Heads-up, the dealer posts the small blind.
        small, big = order[:2] if len(order) > 2 else order[::-1]
        blinds[small], blinds[big] = sizes[:2]
    else:
        for seat in order:
            antes[seat] = settings.ante * scale
    limited = rules.betting != "no_limit"
    return Terms(
        variant=variant,
        order=tuple(order),
        stacks=tuple(stacks),
        antes=tuple(antes),
        blinds=tuple(blinds),
        bring_in=sizes[0] if rules.forced == "bring_in" else 0,
        sizes=sizes if rules.betting == "three_sizes" else sizes[1:] if limited else sizes[1:2],
        max_raises=settings.max_raises if limited else None,
        check_raise=settings.check_raise,
        debt=settings.on_credit and limited,
    )
