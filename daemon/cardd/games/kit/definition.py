"""A game's class, checked, with all that the room makes from it."""

import inspect
import re
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta

from cardd.kit import CardGame, Mistake, Setting, TrickGame
from cardproto import kit
from cardproto.base import Wire, snake_case
from cardproto.games import GAME_NAME, Spec, kit_spec, title_of
from cardproto.settings import SEATS


class Source(NamedTuple):
    """Where a game comes from. A worker process finds the game again by this."""

    #: "module:Class" for a game that is installed, or else the path of its file.
    place: str
    #: Of the file's text. A built-in game has none, and its saved games outlive its changes.
    digest: int | None = None


class Definition:
    def __init__(self, kind: type[CardGame], source: Source) -> None:
        self.kind, self.source = kind, source
        self.name = snake_case(kind.__name__)
        self.title = title_of(self.name)
        self.settings: dict[str, Setting[Any]] = kind._settings
        self._check()

    @property
    def file(self) -> Path:
        return Path(inspect.getfile(self.kind))

    @cached_property
    def spec(self) -> Spec:
        kind, (fewest, most) = self.kind, self.kind.players
        seats = Annotated[int, Meta(ge=fewest, le=most), SEATS]
        fields = [("seats", seats, kind.usual_players or fewest)]
        fields += [(key, each.annotation(), each.default) for key, each in self.settings.items()]
        settings: Any = msgspec.defstruct(
            "Settings",
            fields,
            bases=(kit.Settings,),
            frozen=True,
            kw_only=True,
        )
        rule = self.rule({key: each.default for key, each in self.settings.items()})
        manual = inspect.cleandoc(kind.__doc__ or rule)
        for key, each in self.settings.items():
            if type(each.default) is int:  # The manual puts each table's own number here.
                manual = manual.replace(f"{{{key}}}", f"{each.default}<!-- {key} -->")
        if issubclass(kind, TrickGame):
            manual += "\n\nIt is played in [tricks](tricks.md)."
        return kit_spec(self.title, settings, kind.tagline or rule, manual)

    def rule(self, house_rules: Wire) -> str:
        """With each setting's value where the rule has its name, as in "First to {target}."."""
        rule = self.kind.rule
        for key, value in house_rules.items():
            rule = rule.replace(f"{{{key}}}", str(value))
        return rule

    def _check(self) -> None:
        kind = self.kind
        if not re.fullmatch(GAME_NAME, self.name):
            raise Mistake("A game's class is named in up to 30 plain letters, such as GoFish.")
        match kind.players:
            case (int(fewest), int(most)) if 2 <= fewest <= most <= kit.MOST_SEATS:
                if not fewest <= (kind.usual_players or fewest) <= most:
                    raise Mistake("usual_players must lie between the two numbers of players.")
            case _:
                raise Mistake(
                    f"players is the fewest and the most, from 2 to {kit.MOST_SEATS}, "
                    "as in: players = 4, 4"
                )
        if kind.partners and (fewest != most or most % 2 or most < 4):
            raise Mistake("A game with partners has one even number of players, such as 4, 4.")
        for key in self.settings.keys() & set(dir(kit.Settings)):
            raise Mistake(f"Every table has a setting called {key}. Give yours another name.")
        if "__init__" in vars(kind):
            raise Mistake("A game has no __init__. Set its variables in start or deal.")
