"""Appraises a decision in the best way that its variant allows, and turns that into advice."""

from collections.abc import Sequence
from random import Random

from cardd.games.computer import Choice, Prizes
from cardd.poker.players import dealt_out, reasons
from cardd.poker.players.appraisal import Appraisal
from cardd.poker.players.draw_expert import estimate as draw
from cardd.poker.players.holdem_expert import estimate as holdem
from cardd.poker.players.holdem_expert.variants import SOLVED
from cardd.poker.players.omaha_expert.player import OmahaExpert
from cardd.poker.players.situation import Situation
from cardproto.base import Action
from cardproto.games.poker import Settings, View


def can_appraise(view: View) -> bool:
    """Every bet can be. Of the discards, only those of five-card draw can."""
    return view.stage == "betting" or (view.stage == "drawing" and view.variant == "draw")


def appraise(
    settings: Settings, view: View, seat: int, legal: Sequence[Action], prizes: Prizes | None = None
) -> Appraisal:
    """It knows nobody's habits, and gives the same answer every time."""
    situation = Situation(settings, view, seat)
    if view.variant in SOLVED:
        estimate = holdem.estimate(situation, legal, prizes)
    elif view.variant == "draw":
        estimate = draw.estimate(situation, legal)
    elif situation.rules.omaha:
        estimate = OmahaExpert(settings, seat, "normal", Random(0)).estimate(view, legal, True)
    else:
        estimate = dealt_out.estimate(situation, legal)
    return Appraisal(situation, estimate, for_prizes=bool(prizes) and view.variant in SOLVED)


def advice(appraisal: Appraisal) -> Choice:
    sums = appraisal.situation.settings.written
    said = reasons.facts(appraisal), reasons.motive(appraisal, appraisal.lead)
    reason = " ".join(filter(None, (*said, reasons.own_mix(appraisal, sums))))
    return Choice(appraisal.lead, reason, wins=appraisal.wins)
