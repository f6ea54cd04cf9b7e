"""Poker on the wire: settings, actions, events and the view, for every variant."""

from typing import Annotated, Literal

from msgspec import Meta

from cardproto import settings
from cardproto.base import Action, Event, Record
from cardproto.cards import Card
from cardproto.games import Spec

Variant = Literal["draw", "stud5", "stud7", "stud7_hilo", "holdem", "holdem_nl"]
Skill = Literal["random", "bonehead", "fair", "good", "expert"]

_SCALES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 50, 75, 100, 150, 200, 300, 500, 1000)


def _bet(low: int, high: int, title: str, description: str) -> Meta:
    return Meta(ge=low, le=high, title=title, description=description)


class Settings(settings.Settings, frozen=True, kw_only=True):
    seats: Annotated[int, Meta(ge=2, le=6), settings.SEATS] = 6
    skill: Annotated[Skill, settings.SKILL] = "random"
    variant: Annotated[
        Literal[Variant, "dealers_choice"], Meta(title="Variant", description="The kind of poker.")
    ] = "draw"
    stakes: Annotated[
        Literal["debt", "table"] | None,
        Meta(
            title="Stakes",
            description="Debt lets a player bet more than they have. Table stakes have all-ins "
            "and side pots. Automatic is debt for draw, and table for the rest.",
        ),
    ] = None
    starting_cash: Annotated[int, _bet(100, 10_000, "Starting cash", "Each first stack.")] = 1000
    ante: Annotated[int, _bet(1, 100, "Ante", "Paid to be dealt in, but for hold'em.")] = 10
    min_bet: Annotated[
        int, _bet(5, 50, "Small bet", "The smallest raise in draw. The small blind or bring-in.")
    ] = 10
    medium_bet: Annotated[
        int,
        _bet(10, 100, "Medium bet", "The middle raise in draw. The big blind and the early limit."),
    ] = 25
    max_bet: Annotated[
        int, _bet(15, 200, "Large bet", "The largest raise in draw. The limit on late streets.")
    ] = 50
    rise_every: Annotated[
        int,
        _bet(
            0, 100, "Stakes rise", "Hands between rises of the ante, blinds and bets. 0 is never."
        ),
    ] = 0
    max_raises: Annotated[int, _bet(1, 10, "Raises", "The most in a round, after the bet.")] = 3
    check_raise: Annotated[
        bool, Meta(title="Check-raise", description="Whether a player may raise after checking.")
    ] = True
    rebuys: Annotated[
        bool, Meta(title="Rebuys", description="Whether a player who is broke may buy in again.")
    ] = False
    reveal_all: Annotated[
        bool,
        Meta(
            title="Reveal all hands",
            description="Computer players' cards lie face up, with one person at the table.",
        ),
    ] = False
    show_skill: Annotated[
        bool, Meta(title="Show skill", description="A letter beside each computer player's name.")
    ] = False
    turn_seconds: settings.TurnSeconds = None

    @property
    def turn_limit_s(self) -> int | None:
        return self.turn_seconds

    def conflict(self) -> str | None:
        if not self.min_bet < self.medium_bet < self.max_bet:
            return '"min_bet" must be less than "medium_bet", and that less than "max_bet".'
        if self.variant == "holdem_nl" and self.stakes == "debt":
            return '"stakes" must be table for no-limit hold\'em.'
        return super().conflict()

    @property
    def shows_skill(self) -> bool:
        return self.show_skill

    @property
    def on_credit(self) -> bool:
        """Whether a player may bet into debt. A no-limit hand never allows it."""
        return self.stakes == "debt" or (self.stakes is None and self.variant == "draw")

    def scale(self, hand: int) -> int:
        """What the ante, the blinds and every bet are multiplied by in that hand."""
        rises = max(hand - 1, 0) // self.rise_every if self.rise_every else 0
        return _SCALES[min(rises, len(_SCALES) - 1)]


class Check(Action, frozen=True):
    """Stays in for nothing."""


class Fold(Action, frozen=True):
    """Gives up the hand. Offered only when facing a bet."""


class Call(Action, frozen=True):
    """Matches the bet, or goes all in for less. In stud, it also posts the bring-in."""


class Raise(Action, frozen=True):
    """Bets `by` on top of the call."""

    by: Annotated[int, Meta(ge=1, le=10**12)]


class Discard(Action, frozen=True):
    """Swaps these cards, in any order. None is standing pat."""

    cards: Annotated[tuple[Card, ...], Meta(max_length=5)]


class Choose(Action, frozen=True):
    """The dealer picks the variant for this hand."""

    variant: Variant


Deed = Literal[
    "ante", "blind", "bring_in", "check", "fold", "call", "bet", "raise", "draw", "show", "muck"
]


class Move(Record, frozen=True, array_like=True):
    """One line of the hand so far."""

    #: Counts the hand's betting rounds from 0. A draw belongs to the round that follows it.
    street: int
    seat: int
    deed: Deed
    #: Chips paid; for a bet or raise, those on top of the call; for a draw, the number of cards.
    amount: int


class Seat(Record, frozen=True):
    cash: int
    #: In the order dealt. None is a card that this viewer may not see.
    cards: tuple[Card | None, ...] = ()
    #: `away` sits this hand out, and `out` is broke.
    status: Literal["empty", "in", "all_in", "folded", "away", "out"] = "empty"
    #: Chips put in during this betting round, and during the whole hand.
    bet: int = 0
    staked: int = 0
    #: How many cards it drew, once it has.
    drew: int | None = None
    rebuys: int = 0


class Pot(Record, frozen=True):
    """The main pot or a side pot, and the seats that can win it."""

    amount: int
    seats: tuple[int, ...]


class Shown(Record, frozen=True):
    """A hand at the showdown. `words` name its ranks, and the kicker if that decided."""

    seat: int
    label: str
    words: str
    best: tuple[Card, ...]
    #: In a high/low game, the low hand if there is one.
    low_words: str = ""
    low: tuple[Card, ...] = ()


class Share(Record, frozen=True):
    """What a seat took from one pot."""

    seat: int
    amount: int
    pot: int = 0
    half: Literal["whole", "high", "low"] = "whole"


class View(Record, frozen=True, kw_only=True):
    #: Counts from 1 in each game.
    hand: int
    #: While the dealer chooses, that of the hand before.
    variant: Variant
    #: What the ante and the bets of the settings are multiplied by.
    scale: int = 1
    stage: Annotated[
        Literal["waiting", "choosing", "betting", "drawing", "done"],
        Meta(extra={"otherwise": "betting"}),
    ]
    street: int
    dealer: int
    turn: int | None
    #: Includes this round's bets. It is 0 once paid.
    pot: int
    #: How the pot divides, when somebody is all in.
    pots: tuple[Pot, ...] = ()
    board: tuple[Card, ...] = ()
    #: The total bet of this round, and what the viewer must pay to stay in.
    bet: int
    owed: int
    #: The least and the most that the viewer may raise by, when any amount between is legal.
    raise_bounds: tuple[int, int] | None = None
    #: The kind of the viewer's hand, such as "two_pair".
    label: str | None
    #: The cards that the viewer threw away.
    discarded: tuple[Card, ...] = ()
    seats: tuple[Seat, ...]
    moves: tuple[Move, ...] = ()
    #: In the order of showing.
    shown: tuple[Shown, ...] = ()
    shares: tuple[Share, ...] = ()
    #: Once the hand is done, each seat's cash when it began.
    began: tuple[int, ...] = ()
    champion: int | None = None


class Dealt(Event, frozen=True):
    """Cards for a street have gone out. Street 0 begins a hand."""

    street: int


class Chose(Event, frozen=True):
    """The dealer picked the variant."""

    seat: int
    variant: Variant


class Moved(Event, frozen=True):
    """A seat did something that all can see. `amount` is as in the view's `moves`."""

    seat: int
    deed: Deed
    amount: int = 0
    all_in: bool = False


class Drew(Event, frozen=True):
    """The cards that a seat received in the draw. Only that seat is told."""

    cards: tuple[Card, ...]


class Returned(Event, frozen=True):
    """The part of a bet that nobody called went back."""

    seat: int
    amount: int


class Won(Event, frozen=True):
    """A seat's takings from all pots of the hand."""

    seat: int
    amount: int


class Broke(Event, frozen=True):
    """A seat cannot pay for another hand."""

    seat: int


class BoughtIn(Event, frozen=True):
    """A seat has a fresh stack."""

    seat: int
    amount: int


class Crowned(Event, frozen=True):
    """The last player left is champion."""

    seat: int


SPEC = Spec(
    title="Poker",
    settings=Settings,
    view=View,
    actions=(Check, Fold, Call, Raise, Discard, Choose),
    events=(Dealt, Chose, Moved, Drew, Returned, Won, Broke, BoughtIn, Crowned),
    skills=("bonehead", "fair", "good", "expert"),
    drop_in=True,
)
