"""The rules of each game, as deterministic state machines. Each module offers `RULES`."""

from importlib import import_module

from cardd.games.game import AnyGame


def rules(game: str) -> type[AnyGame]:
    found: type[AnyGame] = import_module(f"{__name__}.{game}").RULES
    return found
