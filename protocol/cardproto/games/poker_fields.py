"""Each setting of a poker table, with its bounds, its words and its default.

This is only the list. What follows from the settings, and which of them go together, is in
`poker_settings`.
"""

from typing import Annotated, Final, Literal, get_args

from msgspec import Meta

from cardproto import money, settings
from cardproto.hands.variants import VARIANTS

_FirstVariant = Literal["draw", "stud5", "stud7", "stud7_hilo", "holdem", "holdem_nl"]
Variant = Literal[
    _FirstVariant,
    "omaha_pl",
    "omaha_pl_hilo",
    "omaha_hilo",
    "short_deck",
    "razz",
    "deuce_triple",
    "deuce_single",
    "badugi",
]
Skill = Literal["random", "bonehead", "fair", "good", "expert"]

#: The dealer chooses from these by default. Stored games and tapes rest on how they are dealt, and
#: on their views having no `rules`.
FIRST_VARIANTS: Final[tuple[Variant, ...]] = get_args(_FirstVariant)
LEAST_CASH: Final = 100
MOST_CASH: Final = 1_000_000

_Blinds = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=10**9)], ...], Meta(min_length=2, max_length=3)
]
_Sum = Annotated[float, Meta(ge=0.001, le=MOST_CASH)]
_Percent = Annotated[float, Meta(ge=0.01, le=100)]


def _int(low: int, high: int, title: str, description: str) -> Meta:
    return Meta(ge=low, le=high, title=title, description=description)


class Fields(settings.Settings, frozen=True, kw_only=True):
    format: Annotated[
        Literal["cash", "tournament"],
        Meta(title="Format", description="A tournament has rising blinds, places and prizes."),
    ] = "cash"
    entrants: Annotated[
        Annotated[int, Meta(ge=2, le=200)] | None,
        Meta(title="Players", description="The most who can enter. Automatic is one table."),
    ] = None
    seats: Annotated[int, Meta(ge=2, le=10), settings.SEATS] = 6
    skill: Annotated[Skill, settings.SKILL] = "random"
    variant: Annotated[
        Literal[Variant, "dealers_choice", "rotation"],
        Meta(title="Variant", description="The kind of poker. A rotation changes it each orbit."),
    ] = "draw"
    choices: Annotated[
        tuple[Variant, ...],
        Meta(
            min_length=1,
            max_length=len(VARIANTS),
            title="Games",
            description="What the dealer may pick, or the rotation plays in turn.",
        ),
    ] = FIRST_VARIANTS
    stakes: Annotated[
        Literal["debt", "table"] | None,
        Meta(
            title="Stakes",
            description="Debt lets a player bet more than they have. Table stakes have all-ins "
            "and side pots. Automatic is debt for draw, and table for the rest.",
        ),
    ] = None
    starting_cash: Annotated[
        int, _int(LEAST_CASH, MOST_CASH, "Starting cash", "Each first stack.")
    ] = 1000
    buy_in: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_CASH)] | _Sum | None,
        Meta(
            title="Buy-in",
            description="The money that a first stack costs, as in 20 or 12.50 €. "
            "With none, the game is for play and nobody owes anything.",
            extra={"kind": "money"},
        ),
    ] = None
    currency: Annotated[
        money.Currency | None,
        Meta(
            title="Currency",
            description="A code, such as USD or EUR. Automatic is the one that the room last used.",
            extra={"kind": "currency"},
        ),
    ] = None
    money_stakes: Annotated[
        Annotated[tuple[_Sum, ...], Meta(min_length=2, max_length=3)] | None,
        Meta(
            title="Stakes in money",
            description="The blinds and any ante, as in 0.10/0.20. The table then shows money, "
            "and no chips. In a game without blinds, the second is the usual bet.",
            extra={"kind": "money"},
        ),
    ] = None
    hours: Annotated[
        float,
        Meta(ge=0.25, le=12, title="Hours", description="How long the levels are made to last."),
    ] = 3
    level_minutes: Annotated[
        int,
        _int(1, 120, "Level minutes", "The length of a level. A short night begins with less."),
    ] = 15
    levels: Annotated[
        Annotated[tuple[_Blinds, ...], Meta(min_length=1, max_length=60)] | None,
        Meta(
            title="Levels",
            description="Each level's blinds and any ante, as in 10/20 15/30 25/50/50.",
        ),
    ] = None
    payouts: Annotated[
        Annotated[tuple[_Percent, ...], Meta(min_length=1, max_length=50)] | None,
        Meta(title="Prizes", description="Percentages by place, as in 50 30 20."),
    ] = None
    late_levels: Annotated[
        int, _int(0, 30, "Late entry", "For how many levels players can still enter.")
    ] = 0
    rebuy_levels: Annotated[
        int,
        _int(0, 30, "Rebuy levels", "For how many levels a player who is out can buy in again."),
    ] = 0
    add_on: Annotated[
        int, _int(0, MOST_CASH, "Add-on", "Chips on sale for a buy-in, once rebuys have ended.")
    ] = 0
    break_every: Annotated[int, _int(0, 30, "Breaks", "Levels between breaks of five minutes.")] = 0
    ante: Annotated[
        int, _int(1, 100, "Ante", "Paid to be dealt in, where there are no blinds.")
    ] = 10
    min_bet: Annotated[
        int, _int(5, 50, "Small bet", "The smallest raise in draw, and the bring-in in stud.")
    ] = 10
    medium_bet: Annotated[
        int, _int(10, 100, "Medium bet", "The middle raise in draw, and the early limit in stud.")
    ] = 25
    max_bet: Annotated[
        int, _int(15, 200, "Large bet", "The largest raise in draw. The limit on late streets.")
    ] = 50
    small_blind: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_CASH)] | None,
        Meta(
            title="Small blind",
            description="Posted left of the button. Automatic is the small bet.",
        ),
    ] = None
    big_blind: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_CASH)] | None,
        Meta(
            title="Big blind",
            description="Also the least bet, and at a limit half the late one. "
            "Automatic is the medium bet.",
        ),
    ] = None
    big_blind_ante: Annotated[
        int, _int(0, MOST_CASH, "Big blind ante", "The big blind also posts this, for the table.")
    ] = 0
    straddle: Annotated[
        bool,
        Meta(
            title="Straddle",
            description="Whether the player after the big blind may post double, and act last.",
        ),
    ] = False
    run_twice: Annotated[
        bool,
        Meta(
            title="Run it twice",
            description="With everyone all in and agreed, the rest of the board is dealt twice.",
        ),
    ] = False
    rise_every: Annotated[
        int,
        _int(
            0, 100, "Stakes rise", "Hands between rises of the ante, blinds and bets. 0 is never."
        ),
    ] = 0
    max_raises: Annotated[int, _int(1, 10, "Raises", "The most in a round, after the bet.")] = 3
    check_raise: Annotated[
        bool, Meta(title="Check-raise", description="Whether a player may raise after checking.")
    ] = True
    rebuys: Annotated[
        bool, Meta(title="Rebuys", description="Whether players may top up, and buy in again.")
    ] = False
    approve_rebuys: Annotated[
        bool,
        Meta(title="Approve rebuys", description="Whether each top-up or rebuy needs the host."),
    ] = False
    stand_ins: Annotated[
        bool, Meta(title="Stand-ins", description="Whether a computer takes a leaver's seat.")
    ] = True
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
    bank_seconds: Annotated[
        int,
        _int(0, 600, "Time bank", "Seconds that each player has in a game, once a turn runs out."),
    ] = 0
