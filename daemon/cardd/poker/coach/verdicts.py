"""A grade for each decision, and a few sentences on why.

All that it says comes from the decision's appraisal, which is also what Ask gives.
"""

from typing import Final

import msgspec

from cardd.poker.coach import decisions, plain_reckoning
from cardd.poker.coach.decisions import Decision
from cardd.poker.players import advice, reasons
from cardd.poker.players.appraisal import Appraisal
from cardd.poker.players.move_values import Sums, in_words
from cardd.poker.players.reasons import capitalised
from cardd.poker.players.situation import Situation
from cardd.poker.rules.hand import Hand
from cardproto.base import Action
from cardproto.cards import card_name
from cardproto.games.poker import Call, Check, Discard, Fold, Raise, View, rules_of
from cardproto.notation import PLAY_DOLLARS, Notation
from cardproto.notices import Reviewed
from cardproto.odds import cards_of
from cardproto.review import KINDS, Grade, Verdict
from cardscene.words import listed

#: The least loss for each grade, in big blinds.
GRADES: Final[dict[Grade, float]] = {"blunder": 3.0, "mistake": 0.6, "inaccuracy": 0.1}
#: The values are less exact in a large pot, so a loss of less than this share of it is none.
_TRIFLE: Final = 0.015
#: A move of a sound kind is good unless its size may lose this share of the pot.
_SLIGHT: Final = 0.04
#: In a tournament, prizes may make it right to fold to a bet of this share of one's stack.
_RISKY: Final = 0.25
_SIZES: Final = {
    "betting_too_much": "So large a bet drives out worse hands, and risks more than it needs to.",
    "betting_too_little": "So small a bet gives the others too good a price.",
}


def review(
    found: list[Decision],
    hand: Hand,
    seat: int,
    chips_count: bool = True,
    notation: Notation = PLAY_DOLLARS,
) -> Reviewed:
    verdicts = [verdict(each, notation.written, chips_count) for each in found]
    net = hand.stacks[seat] - hand.terms.stacks[seat]
    return Reviewed(0, tuple(verdicts), net, decisions.all_in_luck(hand, seat))


def verdict(
    decision: Decision, sums: Sums = PLAY_DOLLARS.written, chips_count: bool = True
) -> Verdict:
    """Chips do not count as they stand in a tournament, so there the grades are rough."""
    settings, view, seat, legal, action = decision
    if not advice.can_appraise(view):
        why = "The coach cannot judge a draw in this game."
        return _unjudged(Situation(settings, view, seat), action, sums, why)
    return verdict_on(advice.appraise(settings, view, seat, legal), action, sums, chips_count)


def _unjudged(situation: Situation, action: Action, sums: Sums, why: str) -> Verdict:
    view, seat = situation.view, situation.seat
    made = in_words(action, view, seat, sums)
    return Verdict(
        move=len(view.moves),
        street="The draw"
        if view.stage == "drawing"
        else situation.rules.streets[view.street].title,
        cards=tuple(cards_of(view, seat)),
        board=view.board,
        action=msgspec.to_builtins(action),
        best=msgspec.to_builtins(action),
        made=made,
        better=made,
        lost=0,
        lost_bb=0,
        grade="unjudged",
        sure=False,
        why=why,
    )


def verdict_on(
    appraisal: Appraisal,
    action: Action,
    sums: Sums = PLAY_DOLLARS.written,
    chips_count: bool = True,
) -> Verdict:
    situation, lead, facts = appraisal.situation, appraisal.lead, reasons.facts(appraisal)
    unjudged = _unjudged(situation, action, sums, facts)
    grade, lost = graded(appraisal, action)
    made, better = unjudged.made, in_words(lead, situation.view, situation.seat, sums)
    if isinstance(lead, Discard) and lead.cards:
        better = f"throw the {listed([card_name(card) for card in lead.cards])}"
    if lost and not chips_count and _may_be_for_prizes(situation, action):
        why = f"{facts} With prizes at stake a fold may still be right, so it is not judged."
        return msgspec.structs.replace(unjudged, why=why)
    sure, mix = appraisal.estimate.sure and chips_count, reasons.mix(appraisal, sums)
    if grade == "unjudged":
        if situation.is_crowded:
            why = _why_silent_in_a_crowd(appraisal, action)
        elif _shuns_a_doubtful_bluff(appraisal, action):
            why = f"The coach would {better} as a bluff, but that pays only against some rivals."
        elif appraisal.bets_for_value(action) and not appraisal.makes_such(action):
            why = f"Whether {_doing(better)} earns more depends on the rivals, so it is not judged."
            why = f"{reasons.motive(appraisal, action)} {why}"
        else:
            why = f"The coach would {better}, but cannot tell how {_doing(made)} compares."
        return msgspec.structs.replace(unjudged, why=f"{facts} {why}")
    if grade == "good":
        why = f"{facts} {_why_good(appraisal, action, made, better)}"
        is_doubtful = plain_reckoning.is_bluff(appraisal, lead) or not appraisal.makes_such(action)
        if len(appraisal.mix) == 1 or (situation.is_crowded and is_doubtful):
            mix = ""
        return msgspec.structs.replace(unjudged, grade=grade, sure=sure, why=why, mix=mix)
    kind, cost = _kind(appraisal, action), max(1, round(lost))
    worth = f"{capitalised(_doing(better))} is worth about {sums(cost)} more"
    has_future = kind == "calling_too_wide" and not situation.is_last_call
    worth += ", allowing for later bets." if has_future else "."
    return msgspec.structs.replace(
        unjudged,
        best=msgspec.to_builtins(lead),
        better=better,
        lost=cost,
        lost_bb=round(lost / situation.big_blind, 2),
        grade=grade,
        sure=sure and not appraisal.estimate.is_guess(action),
        why=f"{facts} {_why_poor(appraisal, action, kind)} {worth}",
        mix=mix,
        kind=kind,
        habit=_habit(kind, situation.view),
    )


def graded(appraisal: Appraisal, made: Action) -> tuple[Grade, float]:
    """With the chips that the move loses, which are 0 unless the grade is a poor one."""
    grade, lost = _by_the_expert(appraisal, made)
    if isinstance(made, Discard):
        return grade, lost
    if appraisal.situation.is_crowded:
        if plain_reckoning.is_for_value(appraisal, made):
            return "good", 0
        if lost and not plain_reckoning.finds_fault(appraisal, made):
            return "unjudged", 0
    elif lost and _shuns_a_doubtful_bluff(appraisal, made):
        return "unjudged", 0
    if grade == "good" and plain_reckoning.forbids_praise(appraisal, made):
        return "unjudged", 0
    return grade, lost


def _shuns_a_doubtful_bluff(appraisal: Appraisal, made: Action) -> bool:
    """A huge bluff pays only against a rival who believes it, so nobody is bound to make it.

    Any bluff is as doubtful once a crowd has played a later round, since little is then known of
    what the last rival holds.
    """
    view, lead = appraisal.situation.view, appraisal.lead
    is_meek = made == Check() or (made == Fold() and appraisal.ruled_out != Fold())
    if not view.street or not is_meek:
        return False
    if len({move.seat for move in view.moves if move.street}) > 2:
        return plain_reckoning.is_bluff(appraisal, lead)
    return plain_reckoning.is_huge_bluff(appraisal, lead)


def _by_the_expert(appraisal: Appraisal, made: Action) -> tuple[Grade, float]:
    """A move is charged the least that it may cost. If that is nothing, but it may as well be
    poor, the coach cannot tell."""
    situation, (least, likely) = appraisal.situation, appraisal.cost(made)
    if (grade := grade_of(least, situation)) != "good":
        return grade, least
    if appraisal.plainly_wrong(made):
        lost = max(least, 1)
        return _by_blinds(lost, situation) or "inaccuracy", lost
    slight = appraisal.makes_such(made) and likely < _SLIGHT * situation.pot_after_call
    harmless = slight or grade_of(likely, situation) == "good"
    return "good" if harmless and not appraisal.stays_in_wrongly(made) else "unjudged", 0


def grade_of(lost: float, situation: Situation) -> Grade:
    if lost < _TRIFLE * situation.pot_after_call:
        return "good"
    return _by_blinds(lost, situation) or "good"


def _by_blinds(lost: float, situation: Situation) -> Grade | None:
    in_blinds = lost / situation.big_blind
    return next((name for name, least in GRADES.items() if in_blinds >= least), None)


def _may_be_for_prizes(situation: Situation, made: Action) -> bool:
    return made == Fold() and situation.view.owed >= _RISKY * situation.behind(situation.seat)


def _why_good(appraisal: Appraisal, action: Action, made: str, better: str) -> str:
    is_second_choice = action == Check() and isinstance(appraisal.lead, Raise)
    if action in appraisal.mix and not is_second_choice:
        return reasons.motive(appraisal, action)
    if appraisal.situation.is_crowded and plain_reckoning.is_for_value(appraisal, action):
        return reasons.FOR_VALUE.format("raise" if appraisal.situation.view.bet else "bet")
    if isinstance(action, Raise) and isinstance(appraisal.lead, Raise):
        return reasons.motive(appraisal, action)
    return f"The coach would {better}, but {_doing(made)} is about as good."


def _why_poor(appraisal: Appraisal, action: Action, kind: str) -> str:
    """It must not tell against a bet that is in the mix, since that is printed beside it."""
    sound = _sound_sizes(appraisal)
    if isinstance(action, Raise) and sound:
        bets = "raises" if appraisal.situation.view.bet else "bets"
        if kind == "too_loose":
            return f"The coach {bets} with it only some of the time, and then another amount."
        if min(sound) < action.by < max(sound):
            return f"The coach {bets} either less or more than that."
    return _SIZES.get(kind) or reasons.objection(appraisal, action)


def _sound_sizes(appraisal: Appraisal) -> list[int]:
    return [move.by for move in appraisal.mix if isinstance(move, Raise)]


def _why_silent_in_a_crowd(appraisal: Appraisal, action: Action) -> str:
    if any(plain_reckoning.is_bluff(appraisal, move) for move in (action, appraisal.lead)):
        return "The coach cannot tell how often a bet would make several rivals fold."
    if (action, appraisal.lead) == (Call(), Fold()) and appraisal.situation.yet_to_act:
        return "The coach would fold, but a call may pay if loose rivals come in too."
    return "Against several rivals the best move depends on how they play, so it is not judged."


def _doing(move: str) -> str:
    verb, space, rest = move.partition(" ")
    return {"bet": "bett", "raise": "rais"}.get(verb, verb) + "ing" + space + rest


def _kind(appraisal: Appraisal, action: Action) -> str:
    """It follows from the lead, which is the move that the verdict names as better."""
    match action, appraisal.lead:
        case Discard(), _:
            return "wrong_draw"
        case Fold(), _:
            return "folding_too_much"
        case Call(), Fold():
            return "calling_too_wide"
        case Raise(made), Raise(better):
            return "betting_too_much" if made > better else "betting_too_little"
        case Raise(), Fold():
            return "too_loose"
        case Raise(made), _:
            sound = _sound_sizes(appraisal)
            is_too_large = made > max(sound) if sound else appraisal.far_ahead
            return "betting_too_much" if is_too_large else "too_loose"
    return "too_passive"


def _habit(kind: str, view: View) -> str:
    rules, when = rules_of(view), "after" if view.street else "before"
    if rules.board_size:
        return f"{KINDS[kind]} {when} the flop"
    if rules.draws and kind != "wrong_draw":
        return f"{KINDS[kind]} {when} the draw"
    return KINDS[kind]
