"""The player who weighs its hand against the betting so far, and against the price of a call."""

from collections.abc import Sequence
from random import Random

from cardd.games.computer import Choice
from cardd.poker.players.player import Player, must_stay, raising, swapping
from cardd.poker.players.ranges import equity_against
from cardd.poker.players.tendencies import Tendencies
from cardd.poker.players.worth import draw_worth
from cardproto import hands
from cardproto.base import Action
from cardproto.cards import Card
from cardproto.games.poker import Call, Fold, Settings, View, draws_left, rules_of
from cardproto.hands.drawing import usual_discard
from cardproto.hands.ranking import ranks_of
from cardproto.odds import rivals_of
from cardproto.requests import Style


class Good(Player):
    #: About how many hands it pictures for one decision, outside draw.
    effort = 400

    def __init__(self, settings: Settings, seat: int, style: Style, rng: Random) -> None:
        super().__init__(settings, seat, style, rng)
        self.tendencies = Tendencies(settings)

    def review(self, view: View) -> None:
        self.tendencies.learn(view)

    def forget(self, seat: int) -> None:
        self.tendencies.forget(seat)

    def chases(self, cards: Sequence[Card], four_card_label: str) -> bool:
        return four_card_label == "baby_straight_flush" and ranks_of(hands.strength(cards))[0] < 11

    def bet(self, view: View, legal: Sequence[Action]) -> Choice:
        stayers = self._likely_to_stay(view)
        share = self._equity(view, stayers)
        felt = share + self.optimism / len(stayers) ** 0.5
        held = self.holding(view)
        edge = self._edge(view, felt, stayers)
        if edge > 0 and (action := raising(view, legal, min(2, int(edge / 0.1)))):
            return Choice(action, f"{held} looks ahead to me, so I make them pay.")
        if bluff := self.bluff(view, legal, share):
            return bluff
        if choice := must_stay(legal):
            return choice
        price = self._price(view, stayers)
        if felt >= price:
            return Choice(Call(), f"{held} feels worth the price to me.")
        return Choice(Fold(), f"{held} feels too weak to me at this price.")

    def draw_low(self, view: View) -> Choice:
        """At the last draw, it weighs standing pat against breaking the hand."""
        cards, usual = self.cards(view), super().draw_low(view)
        if draws_left(view, self.seat) > 1:
            return usual
        ranges = {rival: self.tendencies.picks(view)[rival] for rival in rivals_of(view, self.seat)}
        options = dict.fromkeys([(), *(usual_discard(rules_of(view), cards, n) for n in (1, 2))])
        seed = self.rng.random()

        def share(thrown: tuple[Card, ...]) -> float:
            return equity_against(view, self.seat, ranges, Random(seed), self.effort, thrown)

        return swapping(cards, max(options, key=share))

    def bluff(self, view: View, legal: Sequence[Action], share: float) -> Choice | None:
        return None

    def _likely_to_stay(self, view: View) -> list[int]:
        """Those who have paid up, and as many of the rest as usually would."""
        rivals = rivals_of(view, self.seat)
        paid = [n for n in rivals if view.seats[n].bet == view.bet or not view.seats[n].cash]
        rest = sorted((n for n in rivals if n not in paid), key=self.tendencies.folding)
        callers = round(sum(1 - self.tendencies.folding(n) for n in rest))
        return paid + rest[: max(callers, not paid)]

    def _equity(self, view: View, stayers: list[int]) -> float:
        picks = self.tendencies.picks(view)
        if view.variant != "draw":
            ranges = {rival: picks[rival] for rival in stayers}
            return equity_against(view, self.seat, ranges, self.rng, self.effort)
        chance, count = draw_worth(view, self.seat), sum(picks[rival] for rival in stayers)
        if view.seats[self.seat].drew is not None:
            return float(chance**count)
        # Before the draw, some of a weak hand's chance is that of becoming a strong one.
        lucky = 0.17 if view.label in ("baby_flush", "outside_straight") else 0.3 * chance**1.5
        lucky = lucky if chance < 0.785 else 0
        return float(
            lucky * 0.9**count + (1 - lucky) * ((chance - 0.9 * lucky) / (1 - lucky)) ** count
        )

    def _edge(self, view: View, share: float, stayers: list[int]) -> float:
        """How far the hand is above the least that is worth a raise."""
        choosy = sum(map(self.tendencies.folding, stayers)) / len(stayers)
        # Those who can fold call a raise only with their better hands.
        margin = 0.05 + 0.2 * choosy + (0.05 if view.owed else 0)
        return (share * (len(stayers) + 1) - 1) / 2 - margin

    def _price(self, view: View, stayers: list[int]) -> float:
        """The share of the pot that a call needs, with what later streets are likely to cost."""
        reach = view.seats[self.seat].staked + view.owed
        pot = view.owed + sum(min(player.staked, reach) for player in view.seats)
        pot += sum(max(0, reach - view.seats[rival].staked) for rival in stayers)
        variant = hands.VARIANTS[view.variant]
        streets_left = len(variant.streets) - 1 - view.street
        if view.owed == view.seats[self.seat].cash:
            streets_left = 0
        keen = max(map(self.tendencies.raising, stayers))
        sizes = (view.stakes or self.settings.stakes_in(variant, view.scale)).sizes
        late_bet = sizes[-1] * (2 if variant.any_amount else 1)
        later = keen * (streets_left + keen) * late_bet * 1.5
        if not streets_left and variant.any_amount:
            later = 0
        return (view.owed + later) / (pot + later * (len(stayers) + 1))
