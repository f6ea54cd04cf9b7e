"""What the expert at five-card draw makes of one decision, before it knows anybody's habits."""

from collections.abc import Sequence
from random import Random

from cardd.poker.players.draw_expert.buckets import COUNTS
from cardd.poker.players.draw_expert.player import DrawExpert
from cardd.poker.players.move_values import Cost, Estimate
from cardd.poker.players.situation import Situation
from cardproto.base import Action
from cardproto.games.poker import Discard


def estimate(situation: Situation, legal: Sequence[Action]) -> Estimate:
    view = situation.view
    expert = DrawExpert(situation.settings, situation.seat, "normal", Random(0))
    options, _, lookahead = expert.weigh(view, legal)
    advised = max(options, key=lambda option: option.chance).action
    counts = [len(advised.cards)] if isinstance(advised, Discard) else range(COUNTS)
    wins = lookahead.chance(situation.contenders, counts)

    def cost(better: Action, made: Action) -> Cost:
        weighed = expert.weigh(view, legal, made)[0]
        own = next(each for each in weighed if each.action == made)
        if view.stage == "drawing":
            # Another discard that keeps the same ranks may have taken the better one's place.
            place = [each.action for each in options].index(better)
            loss = 0 if own.chance else weighed[place].value - own.value
        else:
            loss = next(each.value for each in weighed if each.action == better) - own.value
        return Cost(loss, loss)

    return Estimate(options, cost, wins, wins > 0.999, sure=len(situation.rivals) == 1, solved=True)
