"""The settings of a poker table, and what follows from them for each variant."""

from typing import Annotated, Final, Literal, Self, get_args

from msgspec import Meta
from msgspec.structs import replace

from cardproto import settings
from cardproto.base import Record, Wire
from cardproto.hands.variants import VARIANTS, Rules

_FirstVariant = Literal["draw", "stud5", "stud7", "stud7_hilo", "holdem", "holdem_nl"]
Variant = Literal[
    _FirstVariant,
    "omaha_pl",
    "omaha_hilo",
    "short_deck",
    "razz",
    "deuce_triple",
    "deuce_single",
    "badugi",
]
Skill = Literal["random", "bonehead", "fair", "good", "expert"]

#: Those that clients of revision 1 know.
FIRST_VARIANTS: Final[tuple[Variant, ...]] = get_args(_FirstVariant)
MIXED: Final = ("dealers_choice", "rotation")
MOST_CASH: Final = 1_000_000
_SCALES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 50, 75, 100, 150, 200, 300, 500, 1000)
_BLINDS = ("small_blind", "big_blind", "big_blind_ante", "straddle")
_SINCE_REVISION_2 = (*_BLINDS, "choices", "run_twice", "time_bank")


def _bet(low: int, high: int, title: str, description: str) -> Meta:
    return Meta(ge=low, le=high, title=title, description=description)


class Stakes(Record, frozen=True, omit_defaults=True):
    """The prices of one hand."""

    #: The three sizes of raise, or the early and late limits, or the least bet.
    sizes: Annotated[tuple[int, ...], Meta(min_length=1, max_length=3)]
    #: From each player or, in a game with blinds, from the big blind for all.
    ante: int = 0
    bring_in: int = 0
    small_blind: int = 0
    big_blind: int = 0


class Settings(settings.Settings, frozen=True, kw_only=True):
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
    starting_cash: Annotated[int, _bet(100, MOST_CASH, "Starting cash", "Each first stack.")] = 1000
    ante: Annotated[
        int, _bet(1, 100, "Ante", "Paid to be dealt in, where there are no blinds.")
    ] = 10
    min_bet: Annotated[
        int, _bet(5, 50, "Small bet", "The smallest raise in draw, and the bring-in in stud.")
    ] = 10
    medium_bet: Annotated[
        int, _bet(10, 100, "Medium bet", "The middle raise in draw, and the early limit in stud.")
    ] = 25
    max_bet: Annotated[
        int, _bet(15, 200, "Large bet", "The largest raise in draw. The limit on late streets.")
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
        int, _bet(0, MOST_CASH, "Big blind ante", "The big blind also posts this, for the table.")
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
    time_bank: Annotated[
        int,
        _bet(0, 600, "Time bank", "Seconds that each player has in a game, once a turn runs out."),
    ] = 0

    @property
    def games(self) -> tuple[Variant, ...]:
        """The variants that may be dealt."""
        if self.variant == "dealers_choice" or self.variant == "rotation":
            return tuple(dict.fromkeys(self.choices))
        return (self.variant,)

    @property
    def blinds(self) -> tuple[int, int]:
        return self.small_blind or self.min_bet, self.big_blind or self.medium_bet

    @property
    def has_blinds(self) -> bool:
        return any(VARIANTS[game].forced == "blinds" for game in self.games)

    @property
    def on_credit(self) -> bool:
        """Whether a player may bet into debt. Only a hand with limits ever allows it."""
        return self.stakes == "debt" or (self.stakes is None and self.variant == "draw")

    def scale(self, hand: int) -> int:
        """What the ante, the blinds and every bet are multiplied by in that hand."""
        rises = max(hand - 1, 0) // self.rise_every if self.rise_every else 0
        return _SCALES[min(rises, len(_SCALES) - 1)]

    def stakes_in(self, rules: Rules, scale: int = 1) -> Stakes:
        small, medium, large = self.min_bet * scale, self.medium_bet * scale, self.max_bet * scale
        if rules.forced == "antes":
            return Stakes((small, medium, large), self.ante * scale)
        if rules.forced == "bring_in":
            return Stakes((medium, large), self.ante * scale, small)
        small, big = (blind * scale for blind in self.blinds)
        sizes = (big,) if rules.any_amount else (big, 2 * big if self.big_blind else large)
        return Stakes(sizes, self.big_blind_ante * scale, 0, small, big)

    def conflict(self) -> str | None:
        games = [VARIANTS[game] for game in self.games]
        if self.seats > (most := max(rules.most_seats for rules in games)):
            whom = "None of those games seats" if games[1:] else f"{games[0].title} seats no"
            return f'{whom} more than {most}, so "seats" cannot be {self.seats}.'
        if self.stakes == "debt" and self.variant not in MIXED and games[0].any_amount:
            return f'"stakes" must be table for {games[0].title.lower()}.'
        return next(filter(None, map(self._unsound, games)), None) or super().conflict()

    def _unsound(self, rules: Rules) -> str | None:
        if rules.forced == "antes" and not self.min_bet < self.medium_bet < self.max_bet:
            return '"min_bet" must be less than "medium_bet", and that less than "max_bet".'
        if rules.forced == "bring_in" and self.min_bet >= self.medium_bet:
            return 'The bring-in, "min_bet", must be less than the early limit, "medium_bet".'
        stakes = self.stakes_in(rules)
        if stakes.small_blind > stakes.big_blind:
            small, big = self.blinds
            return f'"small_blind" is {small:,}, and must be no more than "big_blind", {big:,}.'
        if rules.betting == "fixed_limit" and stakes.sizes[0] > stakes.sizes[1]:
            return 'The early limit, "medium_bet", must be no more than the late one, "max_bet".'
        return None

    def unused(self) -> set[str]:
        games = [VARIANTS[game] for game in self.games]
        limits = any(not rules.any_amount for rules in games)
        antes = any(rules.forced != "blinds" for rules in games)
        uses = {
            ("choices",): self.variant in MIXED,
            ("ante",): antes,
            # An automatic blind follows its bet, so one that has been changed stays in sight.
            ("min_bet",): antes or (not self.small_blind and self.min_bet != 10),
            ("medium_bet",): antes or (not self.big_blind and self.medium_bet != 25),
            ("max_bet",): antes or (limits and not self.big_blind),
            _BLINDS: self.has_blinds,
            ("run_twice",): any(rules.board_size for rules in games),
            ("stakes", "max_raises"): limits,
        }
        return {key for keys, used in uses.items() if not used for key in keys}

    def fixed_in_play(self, new: Self) -> list[str]:
        fixed = ("seats", "starting_cash", "skill", "seed", "reveal_all")
        changed = [key for key in fixed if getattr(self, key) != getattr(new, key)]
        return changed + ["stakes"] * (self.on_credit != new.on_credit)

    @property
    def turn_limit_s(self) -> int | None:
        return self.turn_seconds

    @property
    def bank_s(self) -> int:
        return self.time_bank

    @property
    def shows_skill(self) -> bool:
        return self.show_skill

    @property
    def revision(self) -> int:
        """A client of revision 1 works out every price from three bets, within their bounds."""
        old = self._as_three_bets()
        games = [VARIANTS[game] for game in self.games]
        drawable = (
            self.seats <= 6
            and self.starting_cash <= 10_000
            and self.variant in (*FIRST_VARIANTS, "dealers_choice")
            and (self.variant not in MIXED or self.games == FIRST_VARIANTS)
            and not (self.run_twice and any(rules.board_size for rules in games))
            and all(old.stakes_in(rules) == self.stakes_in(rules) for rules in games)
        )
        return 1 if drawable else 2

    def for_revision_1(self) -> Wire:
        wire = self._as_three_bets().to_wire()
        return {key: value for key, value in wire.items() if key not in _SINCE_REVISION_2}

    def _as_three_bets(self) -> Self:
        plain = replace(self, small_blind=None, big_blind=None)
        if self.variant not in ("holdem", "holdem_nl") or plain == self:
            return plain
        small, big = self.blinds
        large = 2 * big if self.big_blind else self.max_bet
        bets = {
            "min_bet": (5, small, 50),
            "medium_bet": (10, big, 100),
            "max_bet": (15, large, 200),
        }
        return replace(plain, **{key: sorted(within)[1] for key, within in bets.items()})
