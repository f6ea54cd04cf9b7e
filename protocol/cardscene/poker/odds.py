"""The player's chances, worked out from their own view alone.

Those are against random cards. At a turn to bet, the room's expert knows better, for it reads the
betting. Its figure, which is also that of Ask and of the coach, is then given in their place.
"""

from collections.abc import Sequence
from functools import lru_cache, partial
from random import Random
from typing import Final

from msgspec.structs import replace

from cardproto import hands
from cardproto.cards import Card
from cardproto.games.poker import Seat, View, rules_of
from cardproto.notation import Notation
from cardproto.odds import cards_seen, draw_odds, pot_odds, rivals_of, undecided
from cardproto.odds import equity as sampled_share
from cardscene.poker import facts
from cardscene.poker.facts import PokerUpdate
from cardscene.words import listed

#: Within about three points, nineteen times in twenty.
SAMPLES: Final = 1000
#: Few enough to deal within one frame.
_BATCH: Final = 25


def final_hands(view: View, seat: int, marked: Sequence[Card]) -> dict[str, float]:
    """The exact chance of each hand after that discard, the best first. Empty after the draw."""
    if not (facts.before_draw(view, seat) and rules_of(view).plain):
        return {}
    return _final_hands(facts.known(view, seat), tuple(marked), tuple(cards_seen(view)))


@lru_cache(maxsize=32)
def _final_hands(
    held: tuple[Card, ...], marked: tuple[Card, ...], seen: tuple[Card, ...]
) -> dict[str, float]:
    return dict(reversed(draw_odds(held, marked, seen).items()))


class Equity:
    """The mean share of the pot, after the marked discard or else the usual one.

    It is sampled a batch at a time, so that no frame waits for all of it.
    """

    def __init__(self, view: View, seat: int, marked: frozenset[Card]) -> None:
        # Only plain high hands are quick to rank, so other games sample in smaller batches.
        self._batch = _BATCH if rules_of(view).plain else _BATCH // 5
        thrown = sorted(marked) or None
        self._sample = partial(sampled_share, view, seat, Random(0), self._batch, thrown)
        self._shares: list[float] = []

    @property
    def done(self) -> bool:
        return len(self._shares) * self._batch >= SAMPLES

    def refine(self) -> float:
        """One batch more, if any is left. Gives the mean so far."""
        if not self.done:
            self._shares.append(self._sample())
        return sum(self._shares) / len(self._shares)

    def finish(self) -> float:
        while not self.done:
            self.refine()
        return self.refine()


_equity: Final = lru_cache(maxsize=32)(Equity)


def equity(view: View, seat: int, marked: Sequence[Card]) -> Equity:
    """The bets are left out of the view, so that it is sampled again only when cards change."""
    seats = tuple(Seat(0, each.cards, each.status, drew=each.drew) for each in view.seats)
    bare = replace(view, seats=seats, moves=(), pots=(), turn=None, raise_bounds=None)
    if not rules_of(view).draws:
        bare = replace(bare, street=0)
    return _equity(replace(bare, pot=0, bet=0, owed=0), seat, frozenset(marked))


def percent(chance: float) -> str:
    """A tiny chance gets more decimals, so that it does not read as 0%."""
    return f"{chance:.0%}" if chance == 1 else f"{chance:.{1 if chance >= 0.001 else 3}%}"


def can_read_the_betting(update: PokerUpdate) -> bool:
    """Whether the expert can be asked for the chance to win."""
    betting = update.phase == "playing" and update.view.stage == "betting"
    return betting and update.advice and bool(update.legal) and not update.unseen


def against(view: View, seat: int) -> str:
    """Whom the expert's chance is against."""
    nobody_is_in = len(undecided(view, seat)) == len(rivals_of(view, seat))
    return "a single rival" if nobody_is_in else "this betting"


def still_to_act(view: View, seat: int) -> int:
    """How many have yet to speak in an unraised pot. While any have, the price settles nothing."""
    raised = any(move.deed in ("bet", "raise") for move in view.moves)
    return 0 if raised else len(undecided(view, seat))


def chance(view: View, seat: int, marked: Sequence[Card], wins: float | None) -> str:
    """`wins` is the expert's, which is for its own discard."""
    if wins is not None and not marked:
        return f"Against {against(view, seat)} you win about {wins:.0%}."
    return f"Against random cards you win about {equity(view, seat, marked).finish():.0%}."


def price(view: View, seat: int, notation: Notation) -> str:
    if not view.owed:
        return "There is nothing to call."
    if waiting := still_to_act(view, seat):
        return f"With {waiting} still to act, the price does not say whether to play."
    return f"A call of {notation.written(view.owed)} needs {pot_odds(view, seat):.0%} to pay."


def spoken(
    view: View, seat: int, marked: Sequence[Card], notation: Notation, wins: float | None = None
) -> str:
    chances = final_hands(view, seat, marked).items()
    draws = [f"{hands.label_name(label).lower()} {percent(p)}" for label, p in reversed(chances)]
    after = f"After drawing {len(marked)}: {listed(draws)}. " if marked and draws else ""
    return f"{after}{chance(view, seat, marked, wins)} {price(view, seat, notation)}"
