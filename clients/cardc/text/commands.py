"""Typed commands: a word or two, and whatever follows."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cardproto import fields
from cardproto.base import Refused
from cardproto.games import GAMES


class Command(NamedTuple):
    #: The command's words in lower case, then what it takes: "join NUMBER".
    usage: str
    about: str
    run: Callable[[str], object]

    @property
    def words(self) -> list[str]:
        return [word for word in self.usage.split() if word.islower()]


def obey(commands: Iterable[Command], line: str) -> bool:
    """Runs the command that the line begins with, if there is one."""
    for command in commands:
        count = len(command.words)
        parts = line.split(maxsplit=count)
        takes_more = count < len(command.usage.split())
        if [part.lower() for part in parts[:count]] == command.words and (
            takes_more or len(parts) == count
        ):
            command.run("".join(parts[count:]).strip())
            return True
    return False


def game_named(text: str) -> str:
    if text.lower() not in GAMES:
        raise Refused("unknown_game", fields.unknown("game", text, GAMES))
    return text.lower()


def numbered(text: str, count: int, what: str) -> int:
    """The index of something that the player knows by its number, counted from 1."""
    if not (text.isdecimal() and len(text) < 6 and 1 <= int(text) <= count):
        choice = f"Give its number, from 1 to {count}." if count else "There is none."
        raise Refused("unclear", f"Which {what}? {choice}")
    return int(text) - 1
