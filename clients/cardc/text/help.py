"""The answer to `help WORD`: a command, wherever it works, or else a page of the manual."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from msgspec.structs import replace

from cardc.text import commands, usages
from cardproto import fields
from cardproto.base import Refused
from cardscene import manual
from cardscene.sheets import help as help_sheets
from cardscene.sheets.sentences import sentences
from cardscene.words import AnyUpdate


def topic_list() -> str:
    return f"Topics: {', '.join(topic.name for topic in manual.topics())}."


def at_table(moves: Iterable[str], groups: Mapping[str, list[commands.Command]]) -> list[str]:
    """A table has many commands, so they are only named, on a line for each group."""
    named = {"Moves": list(moves)}
    for title, group in groups.items():
        named[title] = [command.usage for command in group if command.applies]
    return [
        *(f"{title}: {', '.join(group)}." for title, group in named.items() if group),
        "Type menu for a list to choose from, help and a command for more, help topics, or quit.",
    ]


def about(word: str, here: Mapping[str, str], at: AnyUpdate | None = None) -> list[str]:
    """`here` has the commands that can be typed just now. They come before all others."""
    word = word.lower()
    pages = {topic.name: topic for topic in manual.topics()}
    if word in ("topic", "topics"):
        return [topic_list()]
    meant = commands.GUESSES.get(word, word)
    if lines := commands.explained(here, meant) or _elsewhere(meant):
        if word in pages:
            lines.append(f"For the manual's page {pages[word].title}, type help topic {word}.")
        return lines
    if page := pages.get(word.removeprefix("topic ")):
        return sentences(replace(help_sheets.report(page.name, at=at), offers=()))
    firsts = (usage.split()[0] for place in usages.by_place().values() for usage in place)
    close = get_close_matches(word[:40], {*pages, *filter(str.isalpha, firsts)}, 1)
    advice = f"Did you mean {close[0]}?" if close else "Type help, or help topics."
    raise Refused("unclear", f"There is no command or topic {fields.quoted(word)}. {advice}")


def unknown(line: str) -> Refused:
    """The answer to a line that nothing here understands."""
    word = line.split()[0].lower()
    if _elsewhere(word):
        why = f"{fields.quoted(line)} does not work here. Type help {word} to hear more."
    else:
        why = f"I do not know {fields.quoted(line)}. Type help for the commands."
    return Refused("unclear", why)


def _elsewhere(word: str) -> list[str]:
    return [
        f"{place}: {line}"
        for place, found in usages.by_place().items()
        for line in commands.explained(found, word)
    ]
