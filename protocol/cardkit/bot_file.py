"""Loads a player's bot from its file, which defines `act(update)` or one subclass of `Bot`."""

import sys
from collections.abc import Callable
from inspect import isabstract
from pathlib import Path
from types import ModuleType
from typing import Any, Final, NamedTuple

from cardkit.files import read_text
from cardproto.base import Refused, Wire
from cardproto.framing import read_notice
from cardproto.player import Bot

_FILE_BYTES: Final = 16 * 2**20


class Script(NamedTuple):
    """A loaded bot of either form. Both functions take an update in its wire form."""

    act: Callable[[Wire], object]
    see: Callable[[Wire], object] | None
    #: The file's `GAME`, if it names the one that it plays.
    game: str | None


def load(path: Path) -> Script:
    """Runs a bot's file. Raises `Refused` if it holds no bot, and whatever the file raises."""
    try:
        source = read_text(path, _FILE_BYTES)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Refused("bad_bot", f"{path} cannot be read: {cause}.") from None
    module = sys.modules["__bot__"] = ModuleType("__bot__")
    module.__file__ = str(path)
    sys.path.insert(0, str(path.resolve().parent))
    exec(compile(source, path, "exec"), vars(module))

    names = vars(module)
    game = str(names["GAME"]).lower() if "GAME" in names else None
    if callable(names.get("act")):
        return Script(names["act"], names.get("see"), game)
    bot = _only_class(module, path)()
    watches = type(bot).see is not Bot.see
    return Script(_typed(bot.act), _typed(bot.see) if watches else None, game)


def _only_class(module: ModuleType, path: Path) -> type[Bot[Any, Any]]:
    kinds = {
        kind
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Bot) and not isabstract(kind)
    }
    leaves = [kind for kind in kinds if kinds.isdisjoint(kind.__subclasses__())]
    if len(leaves) != 1:
        raise Refused(
            "bad_bot",
            f"{path} must define act(update), or one subclass of cardproto.player.Bot with an act "
            f"method. It has no act function, and {len(leaves) or 'no'} such classes.",
        )
    return leaves[0]


def _typed(method: Callable[[Any], object]) -> Callable[[Wire], object]:
    return lambda update: method(read_notice(update))
