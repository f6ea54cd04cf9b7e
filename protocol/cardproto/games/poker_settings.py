"""What follows from a poker table's settings, which are listed in `poker_fields`.

That is the prices of a hand in each variant, which settings cannot go together, which of them a
form shows, and which may change in mid-game.
"""

from collections.abc import Callable
from typing import Annotated, Final, Self

from msgspec import Meta
from msgspec.structs import replace

from cardproto import money
from cardproto.base import Record, Refused
from cardproto.games.poker_fields import LEAST_CASH, MOST_CASH, Fields, Variant
from cardproto.hands.variants import VARIANTS, Rules
from cardproto.night import Level
from cardproto.notation import CHIPS, PLAY_DOLLARS, Notation, in_currency

MIXED: Final = ("dealers_choice", "rotation")
#: With fewer levels than this, a tournament's blinds would have to leap.
FEWEST_LEVELS: Final = 8
#: For planning a tournament whose levels are counted in hands.
MINUTES_A_HAND: Final = 2
#: What a host can change in a tournament that has begun.
STEERED: Final = (
    *("level_minutes", "rise_every", "levels", "break_every"),
    *("late_levels", "rebuy_levels", "add_on", "turn_seconds", "bank_seconds"),
)
_SCALES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 50, 75, 100, 150, 200, 300, 500, 1000)
_BLINDS = ("small_blind", "big_blind", "big_blind_ante", "straddle")
_BETS = ("ante", "min_bet", "medium_bet", "max_bet")
_TOURNAMENT = (
    *("entrants", "hours", "level_minutes", "levels", "payouts"),
    *("rebuy_levels", "late_levels", "add_on", "break_every"),
)


class Stakes(Record, frozen=True, omit_defaults=True):
    """The prices of one hand."""

    #: The three sizes of raise, or the early and late limits, or the least bet.
    sizes: Annotated[tuple[int, ...], Meta(min_length=1, max_length=3)]
    #: From each player or, in a game with blinds, from the big blind for all.
    ante: int = 0
    bring_in: int = 0
    small_blind: int = 0
    big_blind: int = 0


def stakes_at(level: Level, rules: Rules) -> Stakes:
    """A tournament's prices. Where there are no blinds, the big one is the early bet."""
    small, big, ante = level
    if rules.forced == "blinds":
        return Stakes((big,) if rules.any_amount else (big, 2 * big), ante, 0, small, big)
    big = max(2, big)
    if rules.forced == "bring_in":
        return Stakes((big, 2 * big), max(1, big // 5), max(1, big // 4))
    return Stakes((big // 2, big, 2 * big), max(1, big // 4))


class Settings(Fields, frozen=True, kw_only=True):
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
        usual = self.stakes is None and self.variant == "draw" and not self.directed
        return self.stakes == "debt" or usual

    @property
    def directed(self) -> bool:
        return self.format == "tournament"

    @property
    def has_stand_ins(self) -> bool:
        return self.stand_ins and not self.directed

    @property
    def field(self) -> int:
        """The most who can enter a tournament."""
        return self.entrants or self.seats

    @property
    def entry_fee(self) -> int | float:
        return self.buy_in or self.starting_cash

    @property
    def minutes_a_level(self) -> int:
        """An estimate, where the levels are counted in hands."""
        return self.rise_every * MINUTES_A_HAND or self.level_minutes

    @property
    def planned_levels(self) -> float:
        """How many levels a tournament is expected to last."""
        return len(self.levels) if self.levels else self.hours * 60 / self.minutes_a_level

    def fitted_to_hours(self) -> Self:
        """The settings that a tournament begins with. If `hours` has room for too few levels they
        are made shorter, and the breaks stay about as far apart as they were."""
        if not self.directed or self.levels:
            return self
        minutes = self.hours * 60 / FEWEST_LEVELS
        if self.rise_every:
            key, wanted, most = "rise_every", self.rise_every, int(minutes / MINUTES_A_HAND)
        else:
            key, wanted, most = "level_minutes", self.level_minutes, int(minutes)
        if wanted <= (most := max(1, most)):
            return self
        break_every = min(30, round(self.break_every * wanted / most))
        return replace(self, **{key: most}, break_every=break_every)

    @property
    def played_for(self) -> str | None:
        return (self.currency or money.DOLLARS) if self.buy_in else None

    @property
    def price(self) -> str:
        if not (self.buy_in and (currency := self.played_for)):
            return ""
        return in_currency(currency).written(money.cents(self.buy_in, currency))

    @property
    def shows_money(self) -> bool:
        """Whether each chip is a cent, and is written as one."""
        return bool(self.money_stakes and self.buy_in) and not self.directed

    @property
    def notation(self) -> Notation:
        """How this table's chips are written."""
        if not (currency := self.played_for):
            return PLAY_DOLLARS
        return in_currency(currency) if self.shows_money else CHIPS

    def written(self, chips: int) -> str:
        return self.notation.written(chips)

    def completed(self, usual_currency: Callable[[], str]) -> Self:
        """A buy-in is given its currency, and stakes in money are turned into chips."""
        if not self.buy_in:
            return self
        currency = self.currency or usual_currency()
        done = replace(self, currency=currency)
        if conflict := done._unsound_money():
            raise Refused("bad_setting", conflict)
        if not (self.money_stakes and self.shows_money):
            return done
        small, big, *ante = (money.cents(each, currency) for each in self.money_stakes)
        stack = money.cents(self.buy_in, currency)
        return replace(
            done, starting_cash=stack, small_blind=small, big_blind=big, big_blind_ante=sum(ante)
        )

    def scale(self, hand: int) -> int:
        """What the ante, the blinds and every bet are multiplied by in that hand."""
        rises = max(hand - 1, 0) // self.rise_every if self.rise_every and not self.directed else 0
        return _SCALES[min(rises, len(_SCALES) - 1)]

    def stakes_in(self, rules: Rules, scale: int = 1) -> Stakes:
        if self.shows_money and rules.forced != "blinds":
            return stakes_at((0, self.blinds[1] * scale, 0), rules)
        small, medium, large = self.min_bet * scale, self.medium_bet * scale, self.max_bet * scale
        if rules.forced == "antes":
            return Stakes((small, medium, large), self.ante * scale)
        if rules.forced == "bring_in":
            return Stakes((medium, large), self.ante * scale, small)
        small, big = (blind * scale for blind in self.blinds)
        sizes = (big,) if rules.any_amount else (big, 2 * big if self.big_blind else large)
        return Stakes(sizes, self.big_blind_ante * scale, 0, small, big)

    def _unsound_tournament(self) -> str | None:
        if self.stakes == "debt":
            return '"stakes" must be table in a tournament.'
        if self.add_on and not self.rebuy_levels:
            return '"add_on" is sold when rebuys end, so it needs "rebuy_levels".'
        if self.payouts and abs(sum(self.payouts) - 100) > 0.11:
            return f'"payouts" add up to {sum(self.payouts):g}, and must add up to 100.'
        if self.payouts and sorted(self.payouts, reverse=True) != [*self.payouts]:
            return '"payouts" must not give a lower place more than a higher one.'
        for number, (small, big, *_) in enumerate(self.levels or (), start=1):
            if not 0 < small <= big:
                return f'In level {number} of "levels", the small blind must be from 1 to the big.'
        return None

    def _unsound_money(self) -> str | None:
        stakes = () if self.directed else self.money_stakes or ()
        if stakes and not self.buy_in:
            return '"money_stakes" needs a "buy_in", which is what each first stack holds.'
        if stakes and self.buy_in and not (stakes[0] <= stakes[1] and max(stakes) <= self.buy_in):
            return '"money_stakes" must have the small blind first, and be within the "buy_in".'
        if not (self.buy_in and (currency := self.currency)):
            return None
        if currency not in money.currencies():
            return '"currency" must be the code of a currency, such as USD or EUR.'
        written = in_currency(currency).written
        for key, sums in (("buy_in", (self.buy_in,)), ("money_stakes", stakes)):
            if not all(money.is_exact(each, currency) for each in sums):
                return f'"{key}" must be in steps of {written(1)}.'
        if stakes and not LEAST_CASH <= money.cents(self.buy_in, currency) <= MOST_CASH:
            bounds = f"{written(LEAST_CASH)} to {written(MOST_CASH)}"
            return f'"buy_in" must be from {bounds} at a table with "money_stakes".'
        return None

    def conflict(self) -> str | None:
        if unsound := self._unsound_money():
            return unsound
        if self.directed and (unsound := self._unsound_tournament()):
            return unsound
        games = [VARIANTS[game] for game in self.games]
        if self.seats > (most := max(rules.most_seats for rules in games)):
            whom = "None of those games seats" if games[1:] else f"{games[0].title} seats no"
            return f'{whom} more than {most}, so "seats" cannot be {self.seats}.'
        if self.stakes == "debt" and self.variant not in MIXED and games[0].any_amount:
            return f'"stakes" must be table for {games[0].title.lower()}.'
        priced = () if self.directed else games
        return next(filter(None, map(self._unsound, priced)), None) or super().conflict()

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
            ("approve_rebuys",): bool(self.rebuy_levels) if self.directed else self.rebuys,
            ("currency",): bool(self.buy_in),
            ("money_stakes",): bool(self.buy_in or self.money_stakes) and not self.directed,
            ("starting_cash", *_BLINDS[:3], *_BETS): not self.shows_money,
        }
        if self.directed:
            prices = (*_BETS, *_BLINDS)
            uses[(*prices, "stakes", "rebuys", "stand_ins", "reveal_all")] = False
            uses[("hours",)] = not self.levels
            uses[("level_minutes",)] = not self.rise_every
            uses[("add_on",)] = bool(self.rebuy_levels)
        else:
            uses[_TOURNAMENT] = False
        return {key for keys, used in uses.items() if not used for key in keys}

    def wording(self) -> dict[str, tuple[str, str]]:
        forced, words = {VARIANTS[game].forced for game in self.games}, {}
        if forced == {"bring_in"}:
            words = {
                "min_bet": ("Bring-in", "What the worst card showing must put in."),
                "medium_bet": ("Small bet", "The limit in the first two rounds."),
                "max_bet": ("Big bet", "The limit in the later rounds."),
            }
        elif forced == {"antes"}:
            words = {
                "min_bet": ("Small raise", "The least of the three amounts."),
                "medium_bet": ("Medium raise", "The middle one of the three amounts."),
                "max_bet": ("Large raise", "The most of the three amounts."),
            }
        elif forced == {"blinds"}:
            words = {"max_bet": ("Big bet", "The limit in the last two rounds.")}
        if self.buy_in:
            words["starting_cash"] = ("Starting chips", "What a buy-in brings.")
            in_chips = "In chips. For blinds such as 0.10/0.20, use Stakes in money."
            words["small_blind"] = ("Small blind", in_chips)
            words["big_blind"] = ("Big blind", in_chips)
        if self.directed:
            words["seats"] = ("Seats a table", "More players than this sit at several tables.")
            words["starting_cash"] = ("Starting chips", "Each player's first stack.")
            words["buy_in"] = ("Buy-in", "The money that an entry costs. None is for play.")
            words["rise_every"] = ("Hands a level", "Levels are counted in hands. Off times them.")
        return words

    def leading(self) -> tuple[str, ...]:
        first = ("format", "variant", "choices", "entrants", "seats", "starting_cash", "buy_in")
        return (*first, "currency", "money_stakes", *_TOURNAMENT[1:], *_BLINDS[:3], *_BETS)

    def amended_to(self, new: Self) -> Self:
        """Automatic stakes stay what they were when the game began, whatever the variant."""
        if self.buy_in and self.currency is None:
            new = replace(new, currency=None)  # A game that 0.2.0 began goes on without one.
        if new.stakes is None and new.format == self.format and new.on_credit != self.on_credit:
            new = replace(new, stakes="debt" if self.on_credit else "table")
            if new.conflict():
                title = VARIANTS[new.games[0]].title.lower()
                raise Refused(
                    "not_now",
                    f"Bets may run into debt in this game, and never in {title}. "
                    "Restart to change to it.",
                )
        return super().amended_to(new)

    def fixed_in_play(self, new: Self) -> list[str]:
        if self.directed:
            return [key for key in super().fixed_in_play(new) if key not in STEERED]
        fixed = ("format", "seats", "starting_cash", "skill", "seed", "reveal_all")
        changed = [key for key in fixed if getattr(self, key) != getattr(new, key)]
        # What a chip is worth must not change under debts that have been run up.
        if self.buy_in != new.buy_in:
            changed.insert(0, "buy_in")
        elif self.played_for != new.played_for:
            changed.insert(0, "currency")
        elif self.shows_money != new.shows_money:
            changed.insert(0, "money_stakes")
        if self.on_credit != new.on_credit:
            changed.append("stakes")
        return changed

    @property
    def turn_limit_s(self) -> int | None:
        return self.turn_seconds

    @property
    def bank_s(self) -> int:
        return self.bank_seconds

    @property
    def shows_skill(self) -> bool:
        return self.show_skill
