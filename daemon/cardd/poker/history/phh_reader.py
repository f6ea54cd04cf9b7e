"""The fields of a PHH hand as the terms of our own rules."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Final

from msgspec import Meta, Struct, field

from cardd.poker.history import CODES
from cardd.poker.history.script import Amount, Script
from cardd.poker.history.text_files import broken
from cardd.poker.rules.terms import Terms
from cardproto import fields
from cardproto.base import Wire
from cardproto.hands import VARIANTS
from cardproto.text import tidy

_MOST_CHIPS: Final = 10**15
_VARIANT_OF: Final = {code: variant for variant, code in CODES.items()}
#: A hand with fractions is played in millionths, each of which can be split up to 20 ways.
_DECIMALS: Final = 10**6
_FINE_UNIT: Final = _DECIMALS * 2 * math.lcm(*range(1, 11))

# The same few people play hand after hand.
_tidy_name: Final = lru_cache(maxsize=256)(tidy)


class _Fields(Struct, kw_only=True):
    antes: list[Amount]
    blinds_or_straddles: list[Amount] | None = None
    bring_in: Amount | None = None
    small_bet: Amount | None = None
    big_bet: Amount | None = None
    min_bet: Amount | None = None
    bet_sizes: list[Amount] | None = field(name="_bet_sizes", default=None)
    debt: bool = field(name="_debt", default=False)
    full_blind: bool = field(name="_full_blind", default=False)
    ante_trimming_status: bool = False
    starting_stacks: Annotated[list[Amount], Meta(max_length=23)]
    actions: list[str]
    players: list[str] = []
    finishing_stacks: list[Amount] = []
    second_run: str = field(name="_second_run", default="")


def chips(amount: Amount, unit: int, name: str) -> int:
    if not 0 <= amount <= _MOST_CHIPS:
        raise broken(f"{name} must be from 0 to {_MOST_CHIPS:,}.")
    if isinstance(amount, int):
        return amount * unit
    return round(amount * _DECIMALS) * unit // _DECIMALS


def script(table: Wire) -> Script:
    table = {key.lower(): value for key, value in table.items()}
    for name in ("starting_stacks", "finishing_stacks"):
        # Our own field has the true stacks of a hand with debt.
        if f"_{name}" in table:
            table[name] = table[f"_{name}"]
    if "variant" not in table:
        raise broken('"variant" is missing.')
    code = str(table["variant"]).strip().upper()
    if code not in _VARIANT_OF:
        raise broken(
            f"The variant {fields.quoted(table['variant'])} is unsupported. "
            f"It must be {fields.one_of(_VARIANT_OF)}."
        )
    given = fields.convert(table, _Fields, "bad_history")
    unit = _FINE_UNIT if _has_fractions(given) else 1
    count = len(given.starting_stacks)
    names = [_tidy_name(name) for name in given.players[:count]]
    names += [""] * (count - len(names))
    return Script(
        terms=_terms(code, given, unit),
        actions=given.actions,
        names=[name or f"p{number}" for number, name in enumerate(names, start=1)],
        unit=unit,
        bottomless=[seat for seat, stack in enumerate(given.starting_stacks) if stack == math.inf],
        recorded=given.finishing_stacks,
        second_run=given.second_run,
    )


def _has_fractions(given: _Fields) -> bool:
    """Whether the hand was played for amounts that divide, rather than for whole chips."""
    amounts = [given.bring_in, given.small_bet, given.big_bet, given.min_bet, *given.antes]
    amounts += (given.blinds_or_straddles or []) + (given.bet_sizes or []) + given.starting_stacks
    return (
        any(isinstance(amount, float) and amount != math.inf for amount in amounts)
        or any("." in action.partition("#")[0] for action in given.actions if "." in action)
        # The Pluribus hands show only here that their chips could be halved.
        or any(stack % 1 > 0 for stack in given.finishing_stacks)
    )


def _terms(code: str, given: _Fields, unit: int) -> Terms:
    variant = _VARIANT_OF[code]
    rules, count = VARIANTS[variant], len(given.starting_stacks)
    stacks = tuple(
        chips(_MOST_CHIPS if stack == math.inf else stack, unit, '"starting_stacks"')
        for stack in given.starting_stacks
    )
    if count < 2 or not all(stacks):
        raise broken('"starting_stacks" must have two or more stacks, each above 0.')

    def size(name: str, amount: Amount | None) -> int:
        if found := chips(amount or 0, unit, f'"{name}"'):
            return found
        raise broken(f'A hand of {code} needs "{name}", above 0.')

    def forced(name: str, amounts: Sequence[Amount] | None) -> tuple[int, ...]:
        if amounts is None or len(amounts) != count:
            raise broken(f'"{name}" must have an amount for each of the {count} players.')
        late = name != "antes"
        paid = [
            -chips(-each, unit, name) if late and each < 0 else chips(each, unit, f'"{name}"')
            for each in amounts
        ]
        return tuple(paid if count > 2 else paid[::-1])

    if rules.betting == "fixed_limit":
        sizes = [size("small_bet", given.small_bet), size("big_bet", given.big_bet)]
    elif rules.any_amount:
        sizes = [size("min_bet", given.min_bet)]
    else:
        sizes = sorted(size("_bet_sizes", amount) for amount in given.bet_sizes or [0])
    bring_in = size("bring_in", given.bring_in) if rules.forced == "bring_in" else 0
    if bring_in >= sizes[0]:
        raise broken('"bring_in" must be less than "small_bet".')
    blinds = given.blinds_or_straddles if rules.forced == "blinds" else [0] * count
    return Terms(
        variant=variant,
        order=tuple(range(count)),
        stacks=stacks,
        antes=forced("antes", given.antes),
        blinds=forced("blinds_or_straddles", blinds),
        bring_in=bring_in,
        sizes=tuple(sizes),
        debt=given.debt and not rules.any_amount,
        dead_antes=not given.ante_trimming_status,
        full_blind=given.full_blind,
        half_bet_reopens=True,
        lenient=rules.betting != "three_sizes",
    )
