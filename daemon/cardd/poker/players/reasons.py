"""An appraisal in a player's words: the hand and its chances, and why a move is right."""

from typing import Final

from cardd.poker.players.appraisal import NO_CHANCE, Appraisal
from cardd.poker.players.move_values import DRAWS, Sums, in_words
from cardd.poker.players.situation import Situation
from cardproto import hands
from cardproto.base import Action
from cardproto.games.poker import Call, Check, Discard, Fold, Raise, draws_left
from cardproto.hands import nicknames, outs
from cardproto.odds import cards_of, stock_of

#: A chance within this of the price is called close.
_CLOSE: Final = 0.04
#: A hand that wins this much more than its even share is bet for value.
_AHEAD: Final = 1.04
FOR_VALUE: Final = "A {} is for value: worse hands can call."


def capitalised(words: str) -> str:
    return words[0].upper() + words[1:]


def mix(appraisal: Appraisal, sums: Sums) -> str:
    """How often a sound player makes each move, to go with a grade. Empty if it is not solved."""
    if not appraisal.estimate.solved:
        return ""
    if len(appraisal.mix) > 1:
        return f"Sound play is {_shares(appraisal, sums)}."
    situation = appraisal.situation
    return (
        f"Sound play is always to {in_words(appraisal.lead, situation.view, situation.seat, sums)}."
    )


def own_mix(appraisal: Appraisal, sums: Sums) -> str:
    """The same for Ask, as the expert's own way. Empty where it has only one move.

    Whether another move is unsound is known only once that move has been valued, which is too slow
    to do for them all. So only a grade speaks of sound play.
    """
    if not appraisal.estimate.solved or len(appraisal.mix) == 1:
        return ""
    return f"I mix my play: {_shares(appraisal, sums)}."


def _shares(appraisal: Appraisal, sums: Sums) -> str:
    view, seat = appraisal.situation.view, appraisal.situation.seat
    return ", ".join(
        f"{share:.0%} {in_words(move, view, seat, sums)}" for move, share in appraisal.mix.items()
    )


def facts(appraisal: Appraisal) -> str:
    """The hand, its chance to win, and the price."""
    situation, estimate = appraisal.situation, appraisal.estimate
    held, count = _holding(situation), len(situation.contenders)
    wins = f"wins {'about' if estimate.sure else 'roughly'} {appraisal.wins:.0%}"
    if situation.rules.high_low:
        wins += " of the pot"
    against = "a single rival" if situation.contenders[0] in situation.waiting else "this betting"
    if count > 1:
        against = f"{count} rivals"
    said = f"{capitalised(held)} {wins} against {estimate.against or against}"
    if situation.waiting and not situation.wagers:
        return f"{said}, with {len(situation.waiting)} still to act."
    if situation.view.owed:
        return f"{said}, and a call needs {situation.price:.0%}."
    return f"{said}."


def motive(appraisal: Appraisal, move: Action) -> str:
    """Why a sound player makes the move."""
    situation = appraisal.situation
    if isinstance(move, Discard):
        return _for_a_discard(situation, move)
    coming_in = not situation.view.street and not situation.wagers and situation.view.owed
    if Fold() in appraisal.mix and len(appraisal.mix) > 1:
        if coming_in:
            return f"It is on the edge of the hands worth playing {_position(situation)}."
        if move in (Call(), Fold()):
            return "It is close between folding and playing on."
    if coming_in and move == Call() and _may_bet(appraisal):
        return f"It is worth playing {_position(situation)}, with a call or with a raise."
    if coming_in:
        return _for_coming_in(situation, move)
    if isinstance(move, Raise):
        return _for_a_bet(appraisal)
    if move == Check():
        return _for_a_check(appraisal)
    return _for_a_fold(appraisal) if move == Fold() else _for_a_call(appraisal)


def objection(appraisal: Appraisal, made: Action) -> str:
    """Why a poor move is worse than the advised one. It never calls the choice close."""
    lead, edge = appraisal.lead, appraisal.wins - appraisal.situation.price
    if Fold() in appraisal.mix and len(appraisal.mix) > 1:
        if isinstance(made, Raise):
            return "It is not strong enough to raise."
        return "It is a hand to fold or to raise with, and not to call."
    if appraisal.situation.wagers and lead == Fold() and edge < 0:
        if isinstance(made, Raise):
            return "It is too weak even to call, and a raise risks more."
        return "The price is too high."
    if appraisal.situation.wagers and lead == Call() and abs(edge) <= _CLOSE:
        if isinstance(made, Raise):
            return "It is not strong enough to raise."
        if edge > 0:
            return "The price is right."
    return motive(appraisal, lead)


def _holding(situation: Situation) -> str:
    view, cards = situation.view, tuple(cards_of(situation.view, situation.seat))
    draws = draws_left(view, situation.seat)
    return nicknames.holding(situation.rules, cards, view.board, draws, _draw(situation))


def _draw(situation: Situation) -> outs.Draw | None:
    view, cards = situation.view, tuple(cards_of(situation.view, situation.seat))
    return outs.draw_of(situation.rules, cards, view.board, stock_of(view))


def _is_ahead(appraisal: Appraisal) -> bool:
    return appraisal.wins * (len(appraisal.situation.contenders) + 1) > _AHEAD


def _may_bet(appraisal: Appraisal) -> bool:
    return any(isinstance(move, Raise) for move in appraisal.mix)


def _is_drawing(situation: Situation) -> bool:
    return _draw(situation) is not None or draws_left(situation.view, situation.seat) > 0


def _position(situation: Situation) -> str:
    view, behind = situation.view, len(situation.waiting)
    if situation.rules.forced != "blinds":
        return "against the cards that are showing"
    if situation.seat == view.dealer:
        return "on the button"
    if view.seats[situation.seat].bet:
        return "from the blinds"
    return f"from {'early' if behind > 4 else 'middle' if behind > 3 else 'late'} position"


def _for_coming_in(situation: Situation, move: Action) -> str:
    if isinstance(move, Raise):
        return f"It is strong enough to raise {_position(situation)}."
    if move == Fold():
        return f"It is too weak to play {_position(situation)}."
    return f"It is worth a cheap look {_position(situation)}, but not a raise."


def _for_a_bet(appraisal: Appraisal) -> str:
    situation = appraisal.situation
    bet = "raise" if situation.view.bet else "bet"
    if appraisal.estimate.unbeaten and not _is_ahead(appraisal):
        return f"At worst it splits the pot, so a {bet} risks nothing."
    draw = _draw(situation)
    if draw and (draw.is_all or not _is_ahead(appraisal)):
        return f"A {bet} is a semi-bluff: better hands may fold, and it has outs if they call."
    if _is_ahead(appraisal):
        return FOR_VALUE.format(bet)
    if not all(map(situation.behind, situation.contenders)):
        return f"A {bet} may drive out others, but must still beat whoever is all in."
    if appraisal.wins * (len(situation.contenders) + 1) > 0.6 and not situation.last_street:
        return f"A {bet} may take the pot now, and it has a fair chance if called."
    return f"A {bet} is a bluff: it pays when better hands fold."


def _for_a_check(appraisal: Appraisal) -> str:
    situation = appraisal.situation
    showdown = situation.last_street and not situation.yet_to_act
    if appraisal.wins > (0.6 if situation.is_crowded else 0.8) and not showdown:
        return f"A check lets worse hands bet{'' if situation.last_street else ', or catch up'}."
    if _is_drawing(situation):
        return "A check may get a free card."
    if _may_bet(appraisal):
        return (
            f"It can be played with a check or with a {'raise' if situation.view.bet else 'bet'}."
        )
    if appraisal.wins * (len(situation.contenders) + 1) > 0.6:
        return "A check keeps the pot small: too few worse hands would call a bet."
    return "It is too weak to bet for value, and checking is free."


def _for_a_call(appraisal: Appraisal) -> str:
    situation = appraisal.situation
    edge = appraisal.wins - situation.price
    if appraisal.estimate.unbeaten and appraisal.wins < 0.9:
        return "At worst it splits the pot."
    if appraisal.wins > 0.75 and not situation.is_last_call:
        return "A call keeps worse hands in."
    if edge > (_CLOSE if situation.call_ends_betting else 0):
        return "The price is right."
    if situation.call_ends_betting or (situation.last_street and edge > -_CLOSE):
        return "The price is close, and a call keeps a bluffer honest."
    if situation.is_last_call:
        return "The price is fair if those still to act fold."
    return "The price is high, but there is more to be won later if it improves."


def _for_a_fold(appraisal: Appraisal) -> str:
    situation = appraisal.situation
    edge = appraisal.wins - situation.price
    if edge < -_CLOSE or appraisal.wins < NO_CHANCE:
        return "The price is too high."
    if appraisal.for_prizes and edge > 0:
        return "With prizes at stake, the chips that it risks count for more than those it wins."
    if situation.call_ends_betting or edge < 0:
        return "The price is close."
    if situation.yet_to_act:
        return "The price looks fair, but those still to act may call or raise."
    place = "out of position " if situation.lateness < 0 else ""
    return f"The price looks fair, but {place}it would often have to give up to later bets."


def _for_a_discard(situation: Situation, move: Discard) -> str:
    cards, count = cards_of(situation.view, situation.seat), len(move.cards)
    if count == 1 and (four := hands.four_card_hand(cards)):
        why = f"go for the {hands.label_name(four[0]).lower()}"
    elif count != len(hands.book_discard(cards)):
        why = "it hides what you hold"
    elif hands.label(cards) == "runt":
        why = "keep the two highest cards"
    else:
        why = f"keep the {hands.words(cards)}"
    return f"{DRAWS[count]}: {why}."
