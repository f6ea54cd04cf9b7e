"""Poker on the wire: actions, events and the view, for every variant."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from cardproto.base import Action, Event, Record
from cardproto.cards import Card
from cardproto.games import Spec
from cardproto.games.poker_fields import Skill as Skill
from cardproto.games.poker_fields import Variant as Variant
from cardproto.games.poker_settings import Settings as Settings
from cardproto.games.poker_settings import Stakes as Stakes
from cardproto.hands.variants import VARIANTS, Rules
from cardproto.night import Level

#: Any variant's name, for a later room may deal one that `Variant` lacks.
Named = Annotated[str, Meta(max_length=40)]
Board = Annotated[tuple[Card, ...], Meta(max_length=8)]


class Check(Action, frozen=True):
    """Stays in for nothing."""


class Fold(Action, frozen=True):
    """Gives up the hand. It is listed only when facing a bet, though accepted at any turn."""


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

    variant: Named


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
    #: How many cards it took at the latest draw, once it has.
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
    #: 1 for what was won on the second board.
    run: int = 0


class View(Record, frozen=True, kw_only=True):
    #: Counts from 1 in each game.
    hand: int
    #: While the dealer chooses, that of the hand before.
    variant: Named
    #: What it is, unless it is one of the six that are described in no view.
    rules: Rules | None = None
    #: The prices of the hand, once it is dealt.
    stakes: Stakes | None = None
    #: By seat, what each was to post: less than 0 for a missed big blind, more for a straddle.
    blinds: tuple[int, ...] = ()
    #: In a tournament, the level at which the hand was dealt. Its stakes follow from that.
    level: Level | None = None
    #: What the ante and the bets of the settings are multiplied by.
    scale: int = 1
    stage: Annotated[
        Literal["waiting", "choosing", "betting", "drawing", "done"],
        Meta(extra={"otherwise": "betting"}),
    ]
    street: int
    #: The button. It is dead if that seat is not in the hand.
    dealer: int
    #: Nobody's, while an all-in is run out.
    turn: int | None
    #: Includes this round's bets. It is 0 once paid.
    pot: int
    #: How the pot divides, when somebody is all in.
    pots: tuple[Pot, ...] = ()
    #: In stud, the last card lies here if the deck has too few for everybody.
    board: Board = ()
    #: The whole second board of a hand that was run twice.
    second_board: Board = ()
    #: While an all-in is run out: by seat, each live hand's share of the main pot, in percent.
    chances: tuple[Annotated[int, Meta(ge=0, le=100)] | None, ...] = ()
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
    #: The same hands on the second board.
    second_shown: tuple[Shown, ...] = ()
    shares: tuple[Share, ...] = ()
    #: Once the hand is done, each seat's cash when it began.
    began: tuple[int, ...] = ()
    champion: int | None = None


def rules_of(view: View) -> Rules:
    return view.rules or VARIANTS[view.variant]


def top_up(settings: Settings, stacks: Sequence[int], seat: int) -> int:
    """The most that the seat may buy: up to a first stack, or to the biggest one."""
    return max(settings.starting_cash, *stacks) - stacks[seat]


def draws_left(view: View, seat: int) -> int:
    """How many draws the seat has yet to make in this hand."""
    if not rules_of(view).draws:
        return 0
    due = view.stage == "drawing" and view.seats[seat].drew is None
    later = sum(1 for street in rules_of(view).streets[view.street + 1 :] if street.draw)
    return later + 1 if due else later


class Dealt(Event, frozen=True):
    """Cards for a street have gone out. Street 0 begins a hand."""

    street: int


class Chose(Event, frozen=True):
    """The dealer picked the variant."""

    seat: int
    variant: Named


class Moved(Event, frozen=True):
    """A seat did something that all can see. `amount` is as in the view's `moves`."""

    seat: int
    deed: Deed
    amount: int = 0
    all_in: bool = False
    #: For a bet or raise, the total bet that it makes.
    to: int = 0


class Drew(Event, frozen=True):
    """The cards that a seat received in the draw. Only that seat is told."""

    cards: tuple[Card, ...]


class RanAgain(Event, frozen=True):
    """The rest of the board was dealt a second time. These are the new cards."""

    cards: Board


class Revealed(Event, frozen=True):
    """After the hand, a seat turned up cards that it need not have."""

    seat: int
    cards: Board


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


class Rose(Event, frozen=True):
    """The stakes have gone up, as `rise_every` has it."""


class Crowned(Event, frozen=True):
    """The last player left is champion."""

    seat: int


SPEC = Spec(
    title="Poker",
    settings=Settings,
    view=View,
    actions=(Check, Fold, Call, Raise, Discard, Choose),
    events=(
        *(Dealt, Chose, Moved, Drew, RanAgain, Revealed, Returned),
        *(Won, Broke, BoughtIn, Rose, Crowned),
    ),
    skills=("bonehead", "fair", "good", "expert"),
    drop_in=True,
)
