"""A second opinion on a move, from nothing but the chance to win, the price and the size of a bet.

Among three or more players an expert's values are weak. They rest on a cut-down round of betting,
and on rivals who believe each bet as a solver would, so they make much of bluffs and traps. There
the coach finds fault with a move only if this reckoning does too, and is otherwise silent.
"""

from typing import Final

from cardd.poker.players.appraisal import LARGEST_USUAL, NO_CHANCE, Appraisal
from cardproto.base import Action
from cardproto.games.poker import Call, Fold, Raise

#: The chance to win may be out by this much, since the rivals' ranges are a guess.
_DOUBT: Final = 0.04
#: Later bets can make up for a chance that is short by this share of the price.
_WON_LATER: Final = 0.2
#: A chance that is this far from the price tells against a move, whatever is still to come.
_CLEAR: Final = 0.1
#: A hand is well ahead with so many times an even share of the pot.
_WELL_AHEAD: Final = 1.5
#: Against two or more rivals, a hand that wins so often is plainly worth a bet, and a raise.
_WORTH_A_BET: Final = 0.6
_WORTH_A_RAISE: Final = 0.7
#: In pots, the least bet of a usual size.
_SMALLEST_USUAL: Final = 0.25
#: A bluff within this ratio of one that the expert makes has been valued.
_NEAR: Final = 1.5


def finds_fault(appraisal: Appraisal, made: Action) -> bool:
    """Whether the figures alone show the move to be worse than the advised one."""
    situation, lead = appraisal.situation, appraisal.lead
    if made == Fold():
        margin = _DOUBT if situation.call_ends_betting else _CLEAR
        has_the_price = appraisal.estimate.unbeaten or appraisal.wins > situation.price + margin
        return has_the_price and not is_bluff(appraisal, lead)
    if lead == Fold():
        return _lacks_the_price(appraisal)
    if isinstance(made, Raise):
        is_behind = _best_chance(appraisal) * (len(situation.contenders) + 1) < 1
        return is_huge_bluff(appraisal, made) and is_behind and not isinstance(lead, Raise)
    return isinstance(lead, Raise) and _misses_value(appraisal)


def is_for_value(appraisal: Appraisal, made: Action) -> bool:
    """Whether it is a bet of a usual size, after the first round, with much the best hand."""
    view = appraisal.situation.view
    if not isinstance(made, Raise) or not view.street:
        return False
    is_usual = _SMALLEST_USUAL <= _pots(appraisal, made) <= LARGEST_USUAL
    return is_usual and appraisal.wins >= (_WORTH_A_RAISE if view.owed else _WORTH_A_BET)


def is_bluff(appraisal: Appraisal, move: Action) -> bool:
    """Whether it is a bet with less than an even share of the pot."""
    return isinstance(move, Raise) and not appraisal.estimate.unbeaten and _shares(appraisal) < 1


def is_huge_bluff(appraisal: Appraisal, move: Action) -> bool:
    is_huge = isinstance(move, Raise) and _pots(appraisal, move) > LARGEST_USUAL
    return is_huge and is_bluff(appraisal, move)


def forbids_praise(appraisal: Appraisal, made: Action) -> bool:
    """Whether the figures tell against a move in which the expert finds no fault."""
    situation = appraisal.situation
    edge = appraisal.wins - situation.price
    if made == Call():
        # The first to come in is told no price.
        is_priced = situation.wagers or not situation.waiting
        may_be_paid_later = made in appraisal.mix and not situation.is_crowded
        return bool(is_priced) and edge < -_CLEAR and not may_be_paid_later
    if not situation.is_crowded:
        return False
    if isinstance(made, Raise) and is_bluff(appraisal, made):
        pots, sound = _pots(appraisal, made), appraisal.sound_bet_near(made)
        is_valued = sound is not None and 1 / _NEAR <= pots / _pots(appraisal, sound) <= _NEAR
        return pots > LARGEST_USUAL or not is_valued
    return made == Fold() and edge > _CLEAR and not situation.waiting


def _lacks_the_price(appraisal: Appraisal) -> bool:
    """The chance is against all the contenders, so the price is for a pot that they all call.

    That is the best that can happen, since those who are still to act may as well fold or raise.
    So a chance that is far below the price as it stands is at fault unless it clearly has
    that one.
    """
    situation = appraisal.situation
    price = situation.view.owed / situation.pot_if_called_by(situation.contenders)
    if _best_chance(appraisal) < min(price + _DOUBT, situation.price - _CLEAR):
        return True
    if situation.is_last_call:
        return appraisal.wins < NO_CHANCE or _best_chance(appraisal) < price - _DOUBT
    return _best_chance(appraisal) < price - max(_DOUBT, _WON_LATER * price)


def _best_chance(appraisal: Appraisal) -> float:
    """People play more hands than a solver does, so a hand has the benefit of that doubt."""
    looser = appraisal.estimate.wins_if_looser
    return max(appraisal.wins, looser()) if looser else appraisal.wins


def _misses_value(appraisal: Appraisal) -> bool:
    """After the first round, a check or a call may be a trap unless it ends the hand."""
    situation = appraisal.situation
    if not situation.view.street:
        return _shares(appraisal) >= _WELL_AHEAD
    return situation.last_street and not situation.yet_to_act and appraisal.far_ahead


def _shares(appraisal: Appraisal) -> float:
    """The chance to win, in even shares of the pot."""
    return appraisal.wins * (len(appraisal.situation.contenders) + 1)


def _pots(appraisal: Appraisal, bet: Raise) -> float:
    """Its size, leaving out what nobody can call."""
    situation, view = appraisal.situation, appraisal.situation.view
    most = max(view.seats[n].bet + situation.behind(n) for n in situation.rivals) - view.bet
    return max(1, min(bet.by, most)) / situation.pot_after_call
