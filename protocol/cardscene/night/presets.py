"""Whole tables that can be opened with one press."""

from typing import Final, NamedTuple

from cardproto.base import Wire
from cardproto.cards import Card


class Preset(NamedTuple):
    title: str
    about: str
    settings: Wire
    #: Laid over `settings` in a room that friends can join.
    shared: Wire
    emblem: tuple[Card, ...]


#: The settings that a player likes the same in any game, and that a preset leaves alone.
_TASTES: Final = ("skill", "pace", "advice", "show_skill", "turn_seconds")
_FRIENDS: Final[Wire] = {"stand_ins": False, "bank_seconds": 60}
_BLINDS: Final[Wire] = {"small_blind": 5, "big_blind": 10}

PRESETS: Final = {
    "draw": Preset(
        "Five-card draw",
        "The kitchen-table game. The last one with chips is champion.",
        {},
        _FRIENDS,
        ("9s", "Ts", "Js", "Qs", "Ks"),
    ),
    "cash": Preset(
        "Cash game",
        "No-limit hold'em for play chips, or for money if you set a buy-in.",
        {"variant": "holdem_nl", **_BLINDS, "rebuys": True, "straddle": True, "run_twice": True},
        {"seats": 9, **_FRIENDS},
        ("Ah", "As"),
    ),
    "omaha": Preset(
        "Omaha",
        "A pot-limit cash game. Play exactly two of your four cards.",
        {"variant": "omaha_pl", **_BLINDS, "rebuys": True, "straddle": True, "run_twice": True},
        {"seats": 9, **_FRIENDS},
        ("As", "Ks", "Ad", "Kd"),
    ),
    "friendly": Preset(
        "Friendly tournament",
        "A short game of no-limit hold'em at one table, down to one winner.",
        {
            "format": "tournament",
            "variant": "holdem_nl",
            "starting_cash": 10_000,
            "hours": 0.5,
            "level_minutes": 3,
        },
        {"seats": 8, "bank_seconds": 60},
        ("Qh", "Qs"),
    ),
    "tournament": Preset(
        "Tournament",
        "No-limit hold'em with rising blinds, played down to one winner.",
        {
            "format": "tournament",
            "variant": "holdem_nl",
            "starting_cash": 10_000,
            "entrants": 18,
            "hours": 0.75,
            "level_minutes": 4,
        },
        {
            "seats": 9,
            "entrants": 27,
            "buy_in": 20,
            "hours": 3,
            "level_minutes": 15,
            "late_levels": 4,
            "break_every": 4,
            "bank_seconds": 60,
        },
        ("Kc", "Kd", "Kh"),
    ),
    "choice": Preset(
        "Dealer's choice",
        "Whoever deals picks the game: hold'em, Omaha, stud or draw.",
        {
            "variant": "dealers_choice",
            **_BLINDS,
            "rebuys": True,
            "ante": 2,
            "min_bet": 5,
            "medium_bet": 10,
            "max_bet": 20,
            "choices": ("holdem_nl", "omaha_pl", "omaha_hilo", "stud7", "draw", "deuce_triple"),
        },
        {"seats": 8, **_FRIENDS},
        ("2c", "7d", "Jh", "As"),
    ),
}


def tastes(settings: Wire) -> Wire:
    return {key: settings[key] for key in _TASTES if key in settings}


def settings_of(name: str, before: Wire, *, shared: bool) -> Wire:
    """A preset's settings, with the player's own pace, skill and the like kept from `before`."""
    preset = PRESETS[name]
    return tastes(before) | preset.settings | (preset.shared if shared else {})
