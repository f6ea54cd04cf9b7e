"""Weighs one decision, in the best way that its variant allows."""

from random import Random
from typing import Final, NamedTuple

from cardd.poker.coach.decisions import Decision
from cardd.poker.players.draw_expert import DrawExpert
from cardd.poker.players.good import Good
from cardd.poker.players.holdem_expert import holdings, player, reasons, spots
from cardd.poker.players.holdem_expert.plans import Outlook
from cardd.poker.players.holdem_expert.range_tracker import RangeTracker
from cardd.poker.players.holdem_expert.variants import SOLVED
from cardd.poker.players.move_values import Option
from cardproto.games.poker import Call, Check, Discard, Fold, Raise, rules_of
from cardproto.odds import cards_of, pot_odds, rivals_of

#: Where the chance to win is only sampled against guessed ranges, it may be out by this much.
_ROUGH: Final = 0.08
_EFFORT: Final = 3000


class Weighing(NamedTuple):
    #: Empty if nothing can honestly be said. Otherwise the move that was made is among them.
    options: list[Option]
    holding: str
    #: The chance to win a showdown, against whom, and the share of the pot that a call needs.
    wins: float
    against: str
    price: float
    sure: bool
    #: Whether the options' chances are those of a worked-out strategy.
    mixed: bool = True


def weigh(decision: Decision) -> Weighing:
    variant = decision.view.variant
    return (_holdem if variant in SOLVED else _draw if variant == "draw" else _by_price)(decision)


def _holdem(decision: Decision) -> Weighing:
    settings, view, seat, legal, action = decision
    reading = RangeTracker.of(spots.story_of(settings, view), seat, Outlook())
    spot, holding = reading.spot, holdings.number_of(cards_of(view, seat))
    made = spot.bet + action.by if isinstance(action, Raise) else spot.stay
    made = spots.FOLD if action == Fold() else made
    options = player.options(spot, strategy := reading.weighing(made), holding, legal)
    place = strategy.moves.index(made)
    options[place] = options[place]._replace(action=action)
    held, against = reasons.holding_words(reading, holding), reasons.against(reading, holding)
    # On the flop, one round of betting stands for the two that are to come.
    sure = len(spot.live) == 2 and (spot.street != 1 or spot.stay >= spot.most)
    wins = reasons.chance(reading, holding)
    return Weighing(options, held, wins, against, reasons.price(spot), sure)


def _draw(decision: Decision) -> Weighing:
    settings, view, seat, legal, action = decision
    expert = DrawExpert(settings, seat, "normal", Random(0))
    options, _, wins = expert.weigh(view, legal, action)
    held, sure = (
        Good(settings, seat, "normal", Random(0)).holding(view),
        not rivals_of(view, seat)[1:],
    )
    return Weighing(options, held, wins, "this betting", pot_odds(view, seat), sure)


def _by_price(decision: Decision) -> Weighing:
    """Only whether to fold can be judged, and only where it is not close."""
    settings, view, seat, legal, action = decision
    judge = Good(settings, seat, "normal", Random(0))
    judge.effort, options = _EFFORT, []
    wins, price = (0.0, 0.0) if isinstance(action, Discard) else judge.outlook(view)
    odds = pot_odds(view, seat)
    # Before the last round, staying in costs more than the call.
    price = price if view.street + 1 < len(rules_of(view).streets) else odds
    if isinstance(action, Fold | Call) and (Fold() in legal or Check() in legal):
        edge = max(0, abs(wins - price) - _ROUGH) * (1 if wins > price else -1)
        stay = Option(
            Check() if Check() in legal else Call(), edge >= 0, edge * (view.pot + view.owed)
        )
        options = [Option(Fold(), edge <= 0, 0), stay]
    return Weighing(options, judge.holding(view), wins, "this betting", odds, False, mixed=False)
