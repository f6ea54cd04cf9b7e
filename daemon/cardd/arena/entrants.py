"""Who may enter, and how each is asked for a move."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any, Final, NamedTuple, get_args

from cardd.arena.scoring import scoring
from cardd.games import make_computer
from cardd.games.computer import Computer
from cardkit.bot_guard import GuardedBot
from cardproto import fields
from cardproto.base import Refused
from cardproto.games import spec
from cardproto.requests import Style
from cardproto.settings import Settings

STYLES: Final[dict[str, Style]] = {style: style for style in get_args(Style)}
#: After so many stalls a bot is asked no more in its batch, or a run could take days.
_MOST_STALLS: Final = 3

Contestant = Computer[Any, Any] | GuardedBot


class Entrant(NamedTuple):
    #: As it was typed.
    name: str
    #: A skill or a yardstick, or None for a bot, whose name is its file.
    skill: str | None
    style: Style = "normal"

    @classmethod
    def named(cls, game: str, name: str) -> "Entrant":
        known = (*spec(game).skills, *scoring(game).yardsticks)
        skill, _, style = name.lower().partition(":")
        if skill in known:
            if style and style not in STYLES:
                raise Refused("bad_player", fields.unknown("style", style, STYLES))
            return cls(name, skill, STYLES[style or "normal"])
        if name.lower().endswith(".py") or Path(name).is_file():
            return cls(name, None)
        sentence = fields.unknown("player", skill, known)
        raise Refused("bad_player", f"{sentence.removesuffix('.')}, or name a bot's file.")

    def seated(
        self,
        game: str,
        settings: Settings,
        seat: int,
        seed: int,
        think_s: float,
        complain: Callable[[str], None],
    ) -> Contestant:
        if self.skill is None:
            return GuardedBot(Path(self.name), complain, think_s, seed, _MOST_STALLS)
        if yardstick := scoring(game).yardsticks.get(self.skill):
            return yardstick(settings, seat, self.style, Random(seed))
        return make_computer(game, settings, seat, self.skill, self.style, Random(seed))
