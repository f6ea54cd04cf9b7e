"""What a poker table plays and for what, from its settings alone."""

from typing import Final

from cardproto.games.poker import Settings
from cardproto.games.poker_settings import stakes_at
from cardproto.hands import VARIANTS
from cardproto.night import Level
from cardscene.sums import money

_MIXED: Final = {"dealers_choice": "Dealer's choice", "rotation": "Mixed games"}


def game_title(settings: Settings) -> str:
    title = _MIXED.get(settings.variant) or VARIANTS[settings.variant].title
    return f"{title} tournament" if settings.directed else title


def stakes_title(settings: Settings, level: Level | None = None) -> str:
    """Such as "Blinds $5/$10". A mixed game is priced by its first variant."""
    rules = VARIANTS[settings.games[0]]
    stakes = stakes_at(level, rules) if level else settings.stakes_in(rules)
    if not stakes.big_blind:
        return f"Ante {money(stakes.ante)}, bets {money(stakes.sizes[0])}–{money(stakes.sizes[-1])}"
    ante = f", ante {money(stakes.ante)}" if stakes.ante else ""
    return f"Blinds {money(stakes.small_blind)}/{money(stakes.big_blind)}{ante}"


def terms_title(settings: Settings) -> str:
    """What a player would ask before sitting down."""
    if not settings.directed:
        return f"{stakes_title(settings)} · {money(settings.starting_cash)} each"
    hours, minutes = settings.hours, round(settings.hours * 60)
    length = f"about {hours:g} hours" if hours > 1 else f"about {minutes} minutes"
    parts = [f"Up to {settings.field} players", f"buy-in {money(settings.entry_fee)}"]
    if not settings.levels:
        parts.append(length)
    return " · ".join(parts)
