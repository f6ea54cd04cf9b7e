"""The one wire of every game that is written with the kit.

Such a game's file is in the room alone. So its view describes itself: where the cards lie, how the
seats stand, and what the viewer may do. A client draws any of them from this and nothing else.

In any text, "{2}" stands for the player in seat 2. Each client puts in a name, or "you".
"""

from typing import Annotated, Any, Final, Literal, Self, get_args

from msgspec import Meta
from msgspec.structs import astuple

from cardproto import settings
from cardproto.base import Action, Count, Event, Record, SeatNumber, Wire
from cardproto.cards import DECK, Card

MOST_SEATS: Final = 8

Skill = Literal["easy", "good", "expert"]
SKILLS: Final = get_args(Skill)
Layout = Literal["fan", "row", "pile", "trick"]
Rank = Annotated[str, Meta(pattern="^[2-9TJQKA]$", max_length=1, description='a rank such as "Q"')]
Suit = Literal["c", "d", "h", "s"]
Number = Annotated[int, Meta(ge=-(10**6), le=10**6)]

#: A set of cards is written as the sum of their bits.
CARD_BIT: Final = {card: 1 << place for place, card in enumerate(DECK)}


class Settings(settings.Settings, frozen=True, kw_only=True):
    """Each game has house rules besides these, which the room checks and puts in its forms."""

    seats: Annotated[int, Meta(ge=2, le=MOST_SEATS), settings.SEATS] = 4
    skill: Annotated[Skill, settings.SKILL] = "good"
    turn_seconds: settings.TurnSeconds = None

    @property
    def turn_limit_s(self) -> int | None:
        return self.turn_seconds

    @classmethod
    def parse(cls, data: Wire) -> Self:
        """A client does not know the house rules. It passes them over, and may send them to the
        room as they were typed."""
        if cls is Settings:
            return super().parse({key: data[key] for key in data.keys() & cls.__struct_fields__})
        typed = {
            each.key: each.read(data[each.key])
            for each in settings.describe(cls)
            if each.key not in Settings.__struct_fields__ and isinstance(data.get(each.key), str)
        }
        return super().parse(data | typed)


class Move(Action, frozen=True, tag=False, omit_defaults=True):
    """Any move of any such game: what is done, and those of the other parts that it needs."""

    do: Annotated[str, Meta(max_length=40)]
    card: Card | None = None
    cards: Annotated[tuple[Card, ...], Meta(max_length=52)] | None = None
    rank: Rank | None = None
    suit: Suit | None = None
    tricks: Number | None = None
    number: Number | None = None
    player: SeatNumber | None = None

    def parts(self) -> dict[str, Any]:
        """Those that are given, by name."""
        values = astuple(self)
        if values[2:] == ONLY_A_CARD and self.card:
            return {"card": self.card}
        named = zip(PARTS, values[1:], strict=True)
        return {name: value for name, value in named if value is not None}


PARTS: Final = Move.__struct_fields__[1:]
#: The other parts of the commonest move. Play-outs take a short way for it.
ONLY_A_CARD: Final = (None,) * (len(PARTS) - 1)
#: Asks the room to make the seat's first legal move. It is for a player who cannot see the cards.
ANY_MOVE: Final = Move("any_move")


class Choices(Record, frozen=True, omit_defaults=True):
    """A kind of move that is open. It takes one value from each list that is not empty, except that
    it takes from `least` to `most` of the `cards`."""

    do: str
    label: str
    #: What to tell the player who has the choice.
    prompt: str = ""
    #: The id of the zone that holds the cards, or that is pressed to make the move.
    zone: str = ""
    card: tuple[Card, ...] = ()
    cards: tuple[Card, ...] = ()
    least: int = 1
    most: int = 1
    rank: tuple[Rank, ...] = ()
    suit: tuple[Suit, ...] = ()
    tricks: tuple[Number, ...] = ()
    number: tuple[Number, ...] = ()
    player: tuple[SeatNumber, ...] = ()
    #: Why the zone's other cards, or a number that is left out, cannot be chosen.
    why_not: str = ""
    #: Tricks or numbers that a rule forbids just now, which are shown beside those on offer.
    barred: tuple[Number, ...] = ()

    def parts(self) -> dict[str, tuple[Any, ...]]:
        """The lists that are not empty, by name."""
        return {name: values for name in PARTS if (values := getattr(self, name))}


class ZonePlan(Record, frozen=True):
    """What never changes about a place where cards lie."""

    #: Its name in the rules, and for a seat's zone the seat: "trick", "hand_2".
    id: str
    #: None for one that is not drawn.
    layout: Layout | None
    seat: SeatNumber | None = None
    label: str = ""


class Contents(Record, frozen=True):
    """What a viewer knows of the cards in one zone."""

    count: Count = 0
    #: All of them, if the viewer sees the zone. The top of a pile comes last.
    cards: tuple[Card, ...] = ()
    #: The places in `cards` before which a new group begins, such as a meld.
    gaps: tuple[Count, ...] = ()
    #: In a trick, the seat that played each card.
    by: tuple[SeatNumber | None, ...] = ()
    #: Of a hidden zone, the cards that the viewer saw go in and that must still be there, sorted.
    known: tuple[Card, ...] = ()
    #: A set of cards, none of which is among the rest.
    lacks: Count = 0
    #: Sets of cards, of each of which at least one is among the rest.
    holds: tuple[Count, ...] = ()
    #: Whether a zone that began hidden has been turned up for everybody.
    revealed: bool = False
    #: If any of the groups has a name, that of each in turn. Loose cards have an empty one.
    groups: tuple[str, ...] = ()


class Own(Record, frozen=True):
    """The part of a view that is one seat's alone."""

    #: The cards in the seat's hand.
    hand: tuple[Card, ...] = ()
    #: By id, the zones that the seat knows better than a watcher does.
    zones: dict[str, Contents] = {}  # noqa: RUF012
    choices: tuple[Choices, ...] = ()
    note: str = ""
    #: The cards that have come to its hand since the deal and since its last move.
    new: tuple[Card, ...] = ()


class About(Record, frozen=True):
    """What never changes about the game at a table."""

    #: The fewest and the most players.
    players: tuple[Count, Count] = (2, MOST_SEATS)
    #: How to play, in a sentence or two.
    rule: str = ""
    zones: tuple[ZonePlan, ...] = ()
    #: The seats that play as partners, if any do.
    teams: tuple[tuple[SeatNumber, ...], ...] = ()
    lowest_wins: bool = False
    #: By key, the values of the game's own settings.
    house_rules: Wire = {}  # noqa: RUF012
    #: Those of them that are not the usual ones, in words.
    unusual: str = ""


class Made(Record, frozen=True, array_like=True):
    """A seat and its move, without any cards that were not shown."""

    seat: SeatNumber
    move: Move


class View(Record, frozen=True, kw_only=True):
    about: About
    stage: Literal["waiting", "playing", "between", "over"] = "waiting"
    #: The number of the deal in this game, from 1.
    deal: Count = 0
    dealer: SeatNumber = 0
    #: The seats that are to move. There are none during a pause.
    movers: tuple[SeatNumber, ...] = ()
    #: One for each of `about.zones`, as a watcher knows it.
    zones: tuple[Contents, ...] = ()
    own: Own = Own()
    #: By seat, the totals so far and a few words on how each stands in this deal.
    scores: tuple[int, ...] = ()
    notes: tuple[str, ...] = ()
    #: The seats that play no cards in this deal.
    out: tuple[SeatNumber, ...] = ()
    #: For each finished deal, the points by seat.
    sheet: tuple[tuple[int, ...], ...] = ()
    winners: tuple[SeatNumber, ...] = ()
    #: Labels and values that stay in sight, such as the trumps.
    figures: tuple[tuple[str, str], ...] = ()
    #: During a pause, the rules' own name for what follows it.
    pause: str = ""
    #: The card that stands out during a pause, such as the one that wins a trick.
    lit: Card | None = None
    #: The card that would take the trick on the table, if no better one came.
    leading: Card | None = None
    last_trick: Contents = Contents()
    #: The card that won it.
    last_lit: Card | None = None
    #: The latest sentences that everybody was told. After a deal, they tell how it ended.
    news: tuple[str, ...] = ()
    #: Why the last deal was taken back, until the next one begins.
    trouble: str = ""
    #: The moves of this deal.
    history: tuple[Made, ...] = ()
    #: The rules' own variables, all of which are public.
    facts: Wire = {}  # noqa: RUF012

    def contents(self) -> list[tuple[ZonePlan, Contents]]:
        """Every zone, as this viewer knows it."""
        pairs = zip(self.about.zones, self.zones, strict=False)
        return [(plan, self.own.zones.get(plan.id, watched)) for plan, watched in pairs]


class Dealt(Event, frozen=True):
    """A deal has begun."""

    deal: Count
    dealer: SeatNumber


class Happened(Event, frozen=True, omit_defaults=True):
    """A sentence about the game."""

    text: str
    #: It takes the place of the sentence before it, and names cards that the others did not see.
    instead: bool = False


class Scored(Event, frozen=True):
    """A deal has ended, with these points by seat. There are `winners` if the game is over.

    If the host has ended the game, there are no `points`.
    """

    points: tuple[int, ...]
    winners: tuple[SeatNumber, ...] = ()


EVENTS: Final = (Dealt, Happened, Scored)
