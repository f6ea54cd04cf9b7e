"""Speed on the wire: settings, actions, events and the view."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from cardproto import settings
from cardproto.base import Action, Count, Event, Record
from cardproto.cards import DECK, RANK_OF, Card
from cardproto.games import Spec

STACKS: Final = 5
#: The cards that each player has to be rid of, and those in each side pile at the deal.
STACKED: Final = 15
SIDE: Final = 11

#: For each card, the cards that are one rank away. Ace and king are neighbours.
NEIGHBOURS: Final = {
    card: frozenset(other for other in DECK if (RANK_OF[card] - RANK_OF[other]) % 13 in (1, 12))
    for card in DECK
}

Skill = Literal["easy", "fair", "good", "expert"]
Pile = Annotated[int, Meta(ge=0, le=1)]
Stack = Annotated[int, Meta(ge=0, le=STACKS - 1)]
Seat = Annotated[int, Meta(ge=0, le=1)]
Size = Annotated[int, Meta(ge=0, le=len(DECK))]
Cards = Annotated[tuple[Card, ...], Meta(max_length=len(DECK))]

#: Why a countdown runs: the round is beginning, nobody can play, or nobody has moved for long.
Countdown = Literal["start", "stuck", "idle"]
#: How a round ended: a player went out, no card could ever be played again, or a win was claimed.
Ending = Literal["out", "dead", "claimed"]


def fits(card: Card | None, top: Card | None) -> bool:
    return top is not None and card in NEIGHBOURS[top]


class Settings(settings.Settings, frozen=True, kw_only=True):
    skill: Annotated[Skill, settings.SKILL] = "fair"
    best_of: Annotated[
        Literal[1, 3, 5], Meta(title="Best of", description="The most rounds in a match.")
    ] = 1
    stall_seconds: Annotated[
        int,
        Meta(
            ge=1,
            le=120,
            title="Stall clock",
            description="Seconds without a move before new cards are flipped anyway.",
        ),
    ] = 15
    lag_cap_ms: Annotated[
        int,
        Meta(
            ge=0,
            le=250,
            title="Lag cap",
            description="The most network delay, in milliseconds, that a race makes up for.",
        ),
    ] = 150
    fumble_ms: Annotated[
        Annotated[int, Meta(ge=0, le=2000)] | None,
        Meta(
            title="Fumble",
            description="Milliseconds lost by trying a card that fits neither pile. "
            "Automatic is 500.",
        ),
    ] = None

    @property
    def fumble_for_ms(self) -> int:
        """A wrong press never reaches the daemon, so it is for clients to keep to this."""
        usual = 0 if self.pace == "instant" else 500
        return usual if self.fumble_ms is None else self.fumble_ms

    @property
    def countdown_ms(self) -> int:
        return self.paced(3000)


class Play(Action, frozen=True):
    """Moves a top card to a centre pile. `on` is the card that the player expects to cover."""

    card: Card
    pile: Pile
    on: Card


class Fill(Action, frozen=True):
    """Moves the top card of a stack of two or more into the empty `stack`."""

    card: Card
    stack: Stack


class Hand(Record, frozen=True):
    """One player's side of the table."""

    #: By stack: the face-up card, or None for a gap, and the number of cards.
    tops: Annotated[tuple[Card | None, ...], Meta(min_length=STACKS, max_length=STACKS)]
    sizes: Annotated[tuple[Size, ...], Meta(min_length=STACKS, max_length=STACKS)]
    #: The cards left in the side pile.
    side: Size = 0
    #: Rounds won in this match.
    wins: Count = 0
    #: How often in this round it answered an opening, how long that took in all, and at best.
    reactions: Count = 0
    reacting_ms: Count = 0
    quickest_ms: Count | None = None

    @property
    def left(self) -> int:
        return sum(self.sizes)

    @property
    def mean_reaction_ms(self) -> int | None:
        return round(self.reacting_ms / self.reactions) if self.reactions else None


class Outcome(Record, frozen=True):
    """The end of a round. `winner` is None in a draw."""

    winner: Seat | None
    ending: Ending
    time_ms: Count


class View(Record, frozen=True, kw_only=True):
    """The same for everyone. Times are on the play clock."""

    #: Counts from 1 in each match, and is 0 before the first deal.
    round: Count
    #: The top cards of the centre piles.
    piles: tuple[Card | None, Card | None]
    #: The whole of each centre pile, from the bottom up.
    centre: tuple[Cards, Cards]
    seats: tuple[Hand, Hand]
    #: The cards of a shuffled centre that are still in the side piles, in deck order.
    shuffled: Cards = ()
    countdown: Countdown | None = None
    #: When the countdown ends in a flip or, with none running, when one starts for want of a move.
    due_ms: Count | None = None
    flips: Count = 0
    #: When the first cards were flipped.
    began_ms: Count | None = None
    outcome: Outcome | None = None
    #: Whether the match has ended, and who won it unless it was drawn.
    over: bool = False
    champion: Seat | None = None


class Dealt(Event, frozen=True):
    """A round has been dealt."""

    round: int


class Counting(Event, frozen=True):
    """A countdown has begun."""

    why: Countdown


class Cancelled(Event, frozen=True):
    """A move has stopped the countdown."""


class Shuffled(Event, frozen=True):
    """The centre has become two new side piles."""


class Flipped(Event, frozen=True):
    """Each seat's side pile turned a card onto the centre pile of the same number, if it could."""

    cards: tuple[Card | None, Card | None]


class Played(Event, frozen=True):
    """A card went from `stack` to a centre pile, and `up` turned up beneath it."""

    seat: Seat
    card: Card
    stack: Stack
    pile: Pile
    up: Card | None


class Filled(Event, frozen=True):
    """A card went from `source` into the gap at `stack`, and `up` turned up beneath it."""

    seat: Seat
    card: Card
    source: Stack
    stack: Stack
    up: Card


class Finished(Event, frozen=True):
    """The round has ended. The view's `outcome` says how."""

    winner: Seat | None


SPEC = Spec(
    title="Speed",
    settings=Settings,
    view=View,
    actions=(Play, Fill),
    events=(Dealt, Counting, Cancelled, Shuffled, Flipped, Played, Filled, Finished),
    skills=("easy", "fair", "good", "expert"),
    real_time=True,
    waits_for_all=True,
)
