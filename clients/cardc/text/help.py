"""The answer to `help WORD`: a command, wherever it works, or else a page of the manual."""

from collections.abc import Mapping
from difflib import get_close_matches

from cardc.text import commands, usages
from cardproto import fields
from cardproto.base import Refused
from cardscene import manual


def topic_list() -> str:
    return f"Topics: {', '.join(topic.name for topic in manual.topics())}."


def about(word: str, here: Mapping[str, str]) -> list[str]:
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
        return [f"{page.title}.", *page.sentences]
    firsts = (usage.split()[0] for place in usages.by_place().values() for usage in place)
    close = get_close_matches(word[:40], {*pages, *filter(str.isalpha, firsts)}, 1)
    advice = f"Did you mean {close[0]}?" if close else "Type help, or help topics."
    raise Refused("unclear", f"There is no command or topic {fields.quoted(word)}. {advice}")


def _elsewhere(word: str) -> list[str]:
    return [
        f"{place}: {line}"
        for place, found in usages.by_place().items()
        for line in commands.explained(found, word)
    ]
