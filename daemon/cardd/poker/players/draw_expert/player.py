"""Chooses the expert's moves.

Each move's chance is that of a safe strategy, multiplied by exp(trust * value / a slice of the
pot). With no trust that is the safe strategy, and with full trust it is nearly always the move
that is best against the rivals' habits, mixed only where it makes no odds.
"""

from collections import defaultdict, deque
from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import Final

import numpy as np

from cardd.games.computer import Choice, Computer
from cardd.poker.players.arrays import Floats
from cardd.poker.players.draw_expert.buckets import COUNTS, discards, grade_of
from cardd.poker.players.draw_expert.evidence import observe
from cardd.poker.players.draw_expert.lookahead import Lookahead
from cardd.poker.players.draw_expert.odds import odds
from cardd.poker.players.draw_expert.opponent_model import Learner
from cardd.poker.players.draw_expert.prior import prior
from cardd.poker.players.draw_expert.solved import is_solved, solved_chances
from cardd.poker.players.draw_expert.spots import FOLD, SMALL, STAY, HandSoFar
from cardd.poker.players.move_values import NOISE, Option
from cardproto.base import Action
from cardproto.cards import Card
from cardproto.games.poker import Discard, Fold, Raise, Settings, View
from cardproto.hands import strength
from cardproto.odds import cards_of
from cardproto.requests import Style

#: At full trust, the share of the pot that makes a move e times likelier.
_SLICE: Final = 0.008
#: The hands after which a rival's habits are half trusted.
_HANDS_OF_DOUBT: Final = 40
#: The least trust where nothing has been solved: the prior is the best guide.
_TRUST_UNSOLVED: Final = 0.3
#: How much of a chip each style thinks it gets back, for the pleasure of putting it in.
_REBATE: Final[dict[Style, float]] = {"tight": -0.15, "normal": 0.0, "loose": 0.15}
#: A move with less chance than this is not made at all.
_FAINTEST: Final = 0.02
#: Each hand's result counts for this much of the next one's.
_FADE: Final = 0.998


class DrawExpert(Computer[Settings, View]):
    slow = True

    def __init__(self, settings: Settings, seat: int, style: Style, rng: Random) -> None:
        super().__init__(settings, seat, style, rng)
        # Finished hands and changed seats wait here, so that all the work is done in `choose`.
        self._news: deque[View | int] = deque()
        self._learners: defaultdict[int, Learner] = defaultdict(Learner)
        self._won = self._won_squared = 0.0

    def review(self, view: View) -> None:
        if view.variant == "draw" and view.moves and view.seats[self.seat].cards:
            self._news.append(view)

    def forget(self, seat: int) -> None:
        self._news.append(seat)

    def choose(self, view: View, legal: Sequence[Action], clock_ms: int) -> Choice:
        self._catch_up()
        options, played, _ = self.weigh(view, legal)
        return Choice(self.rng.choices(options, played)[0].action)

    def weigh(
        self, view: View, legal: Sequence[Action], made: Action | None = None
    ) -> tuple[list[Option], list[float], Lookahead]:
        """Each move, with the one that was `made` last if it is another; how often the expert
        makes each; and what valued them. What is sound is what it does, or what is safe."""
        story, cards = HandSoFar(self.settings, view), cards_of(view, self.seat)
        habits = {seat: self._learners[seat].habits for seat in story.live if seat != self.seat}
        lookahead = Lookahead(story, self.seat, cards, habits)
        trust = self.trust(list(habits))
        safe = solved_chances(story, view, self.seat, cards) if is_solved(story) else None
        if safe is None or self.style != "normal":
            trust = max(trust, _TRUST_UNSOLVED)
        if safe is None:
            safe = self._by_prior(story, view, cards)
        actions: dict[int, Action]
        if view.stage == "drawing":
            actions = {count: Discard(discards(cards, count)) for count in range(COUNTS)}
            values = lookahead.draws() if trust or made else np.zeros(COUNTS)
        else:
            actions = _options(legal)
            safe = _within(safe, max(actions))
            values = lookahead.moves() + self._rebate(story) if trust or made else np.zeros(5)
        moves = list(actions)
        pot = story.at_stake(self.seat)
        lean = np.exp(trust * (values[moves] - values[moves].max()) / (_SLICE * pot))
        # A move that the safe strategy never makes is open too, but only once there is some trust.
        weights = (safe[moves] + trust * min(trust, 0.1) + 1e-9) * lean
        played = _chances(weights, _FAINTEST)
        chances = ((played + _chances(safe[moves] + 1e-9, NOISE)) / 2).tolist()
        chips = (values * story.unit).tolist()
        options = [*map(Option, actions.values(), chances, map(chips.__getitem__, moves))]
        if isinstance(made, Discard):
            usual = options[len(made.cards)]
            if _kept(cards, made) == _kept(cards, usual.action):
                options[len(made.cards)] = usual._replace(action=made)
            else:
                options.append(Option(made, 0, lookahead.draw(made.cards) * story.unit))
        elif made == Fold() and made not in legal:
            options.append(Option(Fold(), 0, chips[FOLD]))
        return options, played.tolist(), lookahead

    def trust(self, rivals: Sequence[int]) -> float:
        """From 0 to 1. It grows with the hands seen, and falls away in a long run of losses."""
        hands = min(self._learners[seat].hands for seat in rivals)
        deviations = self._won / sqrt(self._won_squared + 1)
        paying = min(max(1 + deviations / 2, 0), 1)
        return (hands / (hands + _HANDS_OF_DOUBT) * paying) ** 2

    def _catch_up(self) -> None:
        while self._news:
            news = self._news.popleft()
            if isinstance(news, int):
                self._learners.pop(news, None)
            else:
                self._learn(news)
        # One rival at a time keeps every decision quick.
        learner = max(self._learners.values(), key=lambda learner: learner.due, default=None)
        if learner and learner.due >= 1:
            learner.study()

    def _learn(self, view: View) -> None:
        story = HandSoFar(self.settings, view)
        grades = {shown.seat: grade_of(strength(shown.best)) for shown in view.shown}
        for seat, part in story.parts.items():
            if seat != self.seat:
                self._learners[seat].see(observe(part, grades.get(seat)))
        taken = sum(share.amount for share in view.shares if share.seat == self.seat)
        won = (taken - view.seats[self.seat].staked) / story.unit
        self._won = _FADE * self._won + won
        self._won_squared = _FADE**2 * self._won_squared + won**2

    def _by_prior(self, story: HandSoFar, view: View, cards: list[Card]) -> Floats:
        if view.stage == "drawing":
            return prior().draws[:, odds().bucket_of(cards)]
        hand = grade_of(strength(cards)) if story.street else odds().bucket_of(cards)
        spot = story.spot(self.seat)
        return prior().moves(story.street, spot, story.may_raise(self.seat))[:, hand]

    def _rebate(self, story: HandSoFar) -> Floats:
        owed = story.spot(self.seat).owed
        return _REBATE[self.style] * np.array([0, owed, *(owed + size for size in story.sizes)])


def _chances(weights: Floats, least: float) -> Floats:
    kept: Floats = weights * (weights >= least * weights.sum())
    return kept / float(kept.sum())


def _kept(cards: list[Card], discard: Action) -> tuple[list[str], bool]:
    """All that matters of the cards that a discard leaves."""
    kept = [card for card in cards if card not in getattr(discard, "cards", ())]
    return sorted(card[0] for card in kept), len({card[1] for card in kept}) == 1


def _options(legal: Sequence[Action]) -> dict[int, Action]:
    """The legal actions, by move. A short stack's all-in stands for the next size up."""
    raises = [action for action in legal if isinstance(action, Raise)]
    options: dict[int, Action] = dict(enumerate(raises, start=SMALL))
    for action in legal:
        if not isinstance(action, Raise):
            options[FOLD if isinstance(action, Fold) else STAY] = action
    return options


def _within(chances: Floats, boldest: int) -> Floats:
    """A wish to raise more than is allowed goes to the boldest move that is."""
    return np.array([*chances[:boldest], chances[boldest:].sum()])
