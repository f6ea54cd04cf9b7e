"""A tournament's blinds, made to fit the evening."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import Final

from cardproto.games.poker_settings import MINUTES_A_HAND, Settings
from cardproto.hands import VARIANTS
from cardproto.night import Level

#: A tournament is about over once all its chips come to so many big blinds.
_LAST_BLINDS: Final = 25
_FIRST_BLINDS: Final = 100
_ANTES_FROM: Final = 4
_ROUND: Final = (10, 12, 16, 20, 24, 30, 40, 50, 60, 80)


def plan(settings: Settings, field: int) -> list[Level]:
    """The levels that the host gave, or else those that fit the hours."""
    return given(settings) or _fitted(settings, field)


def level(settings: Settings, field: int, number: int, planned: Sequence[Level] = ()) -> Level:
    """Counting from 0. Past the last that was given or planned, each is half as much again."""
    planned = planned or plan(settings, field)
    small, big, ante = planned[min(number, len(planned) - 1)]
    for _ in range(number - len(planned) + 1):
        # With every chip in one blind there is no need for more, however long it takes.
        if big < 10 * field * settings.starting_cash:
            big = _round(big * 1.5, above=big)
            small, ante = big // 2, big if ante else 0
    return small, big, ante


def given(settings: Settings) -> list[Level]:
    return [(each[0], each[1], sum(each[2:])) for each in settings.levels or ()]


@lru_cache(maxsize=64)
def _fitted(settings: Settings, field: int) -> list[Level]:
    stack = settings.starting_cash
    minutes = settings.rise_every * MINUTES_A_HAND or settings.level_minutes
    steps = max(1, round(settings.hours * 60 / minutes) - 1)
    # Where rebuys are open, about half of the field takes one.
    chips = field * (stack * (1.5 if settings.rebuy_levels else 1) + settings.add_on)
    first = _round(stack / _FIRST_BLINDS)
    last = max(first, chips / _LAST_BLINDS)
    antes = all(VARIANTS[game].betting == "no_limit" for game in settings.games)
    levels: list[Level] = []
    for step in range(steps + 1):
        big = _round(first * (last / first) ** (step / steps)) if step else first
        big = max(big, levels[-1][1]) if levels else big
        ante = big if antes and step + 1 >= _ANTES_FROM else 0
        levels.append((max(1, big // 2), big, ante))
    return levels


def _round(amount: float, above: int = 0) -> int:
    """The nearest even sum that players would think of."""
    below = 0
    for each in _ladder():
        if each >= amount and each > above:
            return below if below > above and amount * amount < below * each else each
        below = each
    raise AssertionError


def _ladder() -> Iterator[int]:
    yield from (2, 4, 6, 8)
    for power in count():
        yield from (each * 10**power for each in _ROUND)
