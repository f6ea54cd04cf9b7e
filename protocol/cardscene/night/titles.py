"""What a poker table plays and for what, from its settings alone."""

from typing import Final

from cardproto import money
from cardproto.games.poker import Settings
from cardproto.games.poker_settings import stakes_at
from cardproto.hands import VARIANTS
from cardproto.night import Level
from cardproto.notation import in_currency
from cardscene.settings import sum_of_money
from cardscene.words import counted

_MIXED: Final = {"dealers_choice": "Dealer's choice", "rotation": "Mixed games"}


def game_title(settings: Settings) -> str:
    title = _MIXED.get(settings.variant) or VARIANTS[settings.variant].title
    return f"{title} tournament" if settings.directed else title


def stakes_title(settings: Settings, level: Level | None = None) -> str:
    """Such as "Blinds $5/$10". A mixed game is priced by its first variant."""
    rules = VARIANTS[settings.games[0]]
    stakes = stakes_at(level, rules) if level else settings.stakes_in(rules)
    written = settings.written
    if not stakes.big_blind:
        bets = f"{written(stakes.sizes[0])}–{written(stakes.sizes[-1])}"
        return f"Ante {written(stakes.ante)}, bets {bets}"
    ante = f", ante {written(stakes.ante)}" if stakes.ante else ""
    return f"Blinds {written(stakes.small_blind)}/{written(stakes.big_blind)}{ante}"


def listed_stakes(settings: Settings) -> str:
    """For the table's row in the lobby, which names any money that it costs to sit down."""
    if settings.directed:  # Its blinds come from its levels.
        return terms_title(settings)
    if not settings.buy_in:
        return stakes_title(settings)
    stakes = stakes_title(settings)
    if settings.shows_money and not settings.currency:  # The table has yet to be opened.
        stakes = f"Stakes {'/'.join(map(sum_of_money, settings.money_stakes or ()))}"
    elif settings.shows_money:
        stakes = stakes_title(settings.completed(money.local_currency))
    return f"Buy-in {entry_fee(settings)} · {stakes}"


def entry_fee(settings: Settings) -> str:
    """A table that has yet to be opened may not know its currency, and then shows no sign."""
    if not settings.buy_in:
        return settings.written(settings.starting_cash)
    if not (currency := settings.currency):
        return sum_of_money(settings.buy_in)
    return in_currency(currency).written(money.cents(settings.buy_in, currency))


def computers_rule(settings: Settings) -> str:
    """What everybody at a table for money must know before the first hand."""
    if not settings.buy_in:
        return ""
    if settings.directed:
        return "Computers pay no buy-in and take no prize"
    return "What computers win or lose is shared among the people, by hands dealt"


def schedule_terms(settings: Settings) -> list[str]:
    """How fast a tournament goes. A break that would come after its planned end is not told."""
    if settings.rise_every:
        count, unit = settings.rise_every, "hand"
    else:
        count, unit = settings.level_minutes, "minute"

    def every(levels: int) -> str:
        return f"every {counted(levels * count, unit).removeprefix('1 ')}"

    terms = [f"{'Blinds' if settings.has_blinds else 'Stakes'} rise {every(1)}"]
    if 0 < settings.break_every < settings.planned_levels and settings.pace != "instant":
        terms.append(f"A break {every(settings.break_every)}")
    if settings.rebuy_levels:
        terms.append(f"Rebuys for {counted(settings.rebuy_levels * count, unit)}")
    return terms


def terms_title(settings: Settings) -> str:
    """What a player would ask before sitting down."""
    stack = settings.written(settings.starting_cash)
    if not settings.directed:
        each = f"{stack} chips each" if settings.buy_in else f"{stack} each"
        return (
            listed_stakes(settings)
            if settings.shows_money
            else f"{listed_stakes(settings)} · {each}"
        )
    hours, minutes = settings.hours, round(settings.hours * 60)
    length = f"about {hours:g} hours" if hours > 1 else f"about {minutes} minutes"
    cost = f"buy-in {entry_fee(settings)}" if settings.buy_in else "just for fun"
    parts = [f"Up to {settings.field} players", cost]
    if not settings.levels:
        parts.append(length)
    return " · ".join(parts)
