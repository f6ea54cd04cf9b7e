"""All that a game of poker remembers from one input to the next."""

from collections.abc import Iterable

from msgspec import Struct

from cardd.games.game import Stage
from cardd.poker.rules.hand import Hand
from cardd.poker.rules.lineup import TournamentHand
from cardd.poker.rules.positions import Positions
from cardproto.base import Wire
from cardproto.cards import Card
from cardproto.games.poker import Settings, Stakes
from cardproto.games.poker_settings import stakes_at
from cardproto.hands import VARIANTS
from cardproto.night import Level


class State(Struct, kw_only=True):
    stage: Stage = "waiting"
    #: The number of the hand, from 1.
    number: int = 0
    variant: str
    dealer: int = 0
    #: By seat. While a seat is in a hand, the hand keeps its stack.
    cash: list[int]
    rebuys: list[int]
    seated: tuple[int, ...] = ()
    computers: tuple[int, ...] = ()
    #: The seats that have been given a stack in this game.
    bought: list[int] = []
    #: The seats in this hand, from the dealer's left.
    order: tuple[int, ...] = ()
    #: With `reveal_all`, the one person, and the seats whose cards lie open to them.
    peeker: int | None = None
    exposed: tuple[int, ...] = ()
    #: None until the dealer has chosen.
    hand: Hand | None = None
    deck: list[Card] = []
    champion: int | None = None
    #: The game ended between hands, so the last hand's result has already been taken.
    walkover: bool = False
    #: Of the latest hand.
    positions: Positions | None = None
    #: By standing wish, the seats that have it.
    wishes: dict[str, tuple[int, ...]] = {}
    #: In a rotation, how many more hands its variant has.
    orbit: int = 0
    #: The settings that hold once this hand is done.
    amended: Wire | None = None
    #: By seat, chips that were added to a stack or taken from it, other than by a rebuy.
    added: dict[int, int] = {}
    #: In a tournament, the blinds of the latest hand.
    level: Level | None = None
    #: What the history of that hand is to say of its tournament.
    tournament: TournamentHand | None = None
    #: Whether all-ins are run out in time, and when the next step of one is due.
    paced: bool = False
    due_ms: int | None = None
    #: A state that the first release saved plays its next hand by that release's rules, for its
    #: journal may already hold that hand.
    first_release: bool = True
    #: For the same reason, a state that 0.1.0 or 0.2.0 saved plays its next hand without two of
    #: the Poker TDA's rules: who is dealt in at a new seat, and that half a bet reopens a round.
    tda_rules: bool = False

    def adopt_current_rules(self) -> None:
        """Call this only when the state is about to be saved afresh, with an empty journal."""
        self.first_release, self.tda_rules = False, True

    def stakes(self, settings: Settings) -> Stakes:
        rules = VARIANTS[self.variant]
        if self.level:
            return stakes_at(self.level, rules)
        return settings.stakes_in(rules, settings.scale(self.number))

    def restack(self, seat: int, stack: int) -> None:
        if seat in self.bought:
            self.added[seat] = self.added.get(seat, 0) + stack - self.cash[seat]
        self.cash[seat], self.bought = stack, sorted({seat, *self.bought})

    def standing(self, settings: Settings, seat: int) -> int:
        """Cash, less all that was bought after the first stack."""
        if settings.directed:
            return self.cash[seat]
        return (
            self.cash[seat] - self.rebuys[seat] * settings.starting_cash - self.added.get(seat, 0)
        )

    def funded(self, settings: Settings, seats: Iterable[int]) -> list[int]:
        """Those of the seats that are not broke. One that is in a hand is not broke yet."""
        price, playing = self.price(settings), self.order if self.stage == "playing" else ()
        return [n for n in seats if self.cash[n] >= price or n in playing or n not in self.bought]

    def broke(self, settings: Settings, seat: int) -> bool:
        return not self.funded(settings, (seat,))

    def price(self, settings: Settings) -> int:
        """The least cash with which a seat is dealt into the next hand."""
        if not settings.on_credit:
            return 1
        return min(settings.ante * settings.scale(self.number + 1), settings.starting_cash)

    @property
    def turn(self) -> int | None:
        if self.stage != "playing":
            return None
        if (hand := self.hand) is None:
            return self.order[-1]
        return hand.queue[0] if hand.queue and hand.phase != "showing" else None


def fresh(settings: Settings, cash: int) -> State:
    return State(
        variant=settings.games[0],
        cash=[cash] * settings.seats,
        rebuys=[0] * settings.seats,
        first_release=False,
        tda_rules=True,
    )
