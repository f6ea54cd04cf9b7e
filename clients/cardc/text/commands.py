"""Typed commands: a word or two, and whatever follows.

A command's usage, such as "join NUMBER", is both what help shows and what a line is matched with.
Its words in lower case must begin the line, and the rest of the line is handed on as text.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from cardc.link import game_files
from cardproto import fields
from cardproto.base import Refused
from cardproto.games import GAME_NAME, GAMES, spec
from cardproto.registry import KIT_GAMES
from cardscene.night.presets import PRESETS

GUESSES = {
    "?": "help",
    "exit": "quit",
    "n": "ready",
    "next": "ready",
    "ask": "hint",
    "level": "clock",
    "prizes": "clock",
    "end the night": "finish",
    "end the tournament": "finish",
    "end the game": "finish",
}

#: Carries out a command, given the rest of its line.
Run = Callable[[str], object]


class Command(NamedTuple):
    #: The command's words in lower case, then what it takes: "join NUMBER".
    usage: str
    about: str
    run: Run
    #: Whether help lists it here. One that does not apply still answers, by saying why not.
    applies: bool = True

    @property
    def words(self) -> list[str]:
        return [word for word in self.usage.split() if word.islower()]


def described(abouts: Mapping[str, str], runs: Mapping[str, Run]) -> list[Command]:
    """The commands that `runs` carries out, each with its words from `abouts`."""
    return [Command(usage, abouts[usage], run) for usage, run in runs.items()]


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


def meant(line: str, *, in_room: bool) -> str:
    """The command that a newcomer's first guess stands for."""
    word = by_short_name(line).lower()
    if word in GAMES or word in KIT_GAMES or word in PRESETS:
        return f"{'open' if in_room else 'play'} {word}"
    return f"join {word}" if in_room and word.isdecimal() else GUESSES.get(word, line)


def explained(usages: Mapping[str, str], word: str = "") -> list[str]:
    """A line for each usage, or for each that has a form beginning with the word."""
    return [
        f"{usage}: {about}."
        for usage, about in usages.items()
        if not word or any(f"{form} ".startswith(f"{word} ") for form in usage.split(", "))
    ]


def by_short_name(text: str) -> str:
    """The text, with the name to type in the place of any game's title that begins it."""
    titles = {spec(game).title: game for game in (*GAMES, *KIT_GAMES)}
    titles |= {preset.title: name for name, preset in PRESETS.items()}
    for title in sorted(titles, key=len, reverse=True):
        if f"{text.lower()} ".startswith(f"{title.lower()} "):
            return titles[title] + text[len(title) :]
    return text


def game_named(text: str, *, in_room: bool) -> str:
    """A room that has been joined may have any game, and says for itself which it lacks."""
    if not text:
        raise Refused("unclear", f"Which game? Add one of {game_list()}.")
    if not in_room:
        return game_files.game_named(text)
    if not re.fullmatch(GAME_NAME, text.lower()):
        raise Refused("unknown_game", fields.unknown("game", text, (*GAMES, *KIT_GAMES)))
    return text.lower()


def game_list() -> str:
    return ", ".join((*GAMES, *KIT_GAMES))


def split_pairs(text: str) -> list[str]:
    """A value runs up to the next KEY=, so that it may have spaces, as in "buy_in=5 €"."""
    found: list[str] = []
    for word in text.split():
        if found and "=" in found[-1] and "=" not in word:
            found[-1] += f" {word}"
        else:
            found.append(word)
    return found


def pairs(text: str) -> dict[str, str]:
    """By key, the text of each value in a line such as "ante=5 pace=fast". The room reads them."""
    values = {}
    for pair in split_pairs(text):
        key, equals, value = pair.partition("=")
        if not equals:
            raise Refused("bad_setting", f"Write {fields.quoted(pair)} as KEY=VALUE.")
        values[key.lower().replace("-", "_")] = value.strip()
    return values


def numbered(text: str, count: int, what: str) -> int:
    """The index of something that the player knows by its number, counted from 1."""
    if not (text.isdecimal() and len(text) < 6 and 1 <= int(text) <= count):
        choice = f"Give its number, from 1 to {count}." if count else "There is none."
        raise Refused("unclear", f"Which {what}? {choice}")
    return int(text) - 1
