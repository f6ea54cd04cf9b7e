"""What a spoken move comes to at a table: an intent, and the words in which it is read back."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from cardproto.base import Action, Refused
from cardproto.cards import card_name
from cardproto.offers import Intent
from cardproto.registry import load, parts_of
from cardscene.scene import AnyScene
from cardscene.spoken.phrase import Phrase
from cardscene.words import listed


class Spoken(NamedTuple):
    """How a game is played by voice."""

    phrases: Sequence[Phrase] = ()
    #: Given a scene, some moves that fit it. The recogniser is told to expect the like.
    examples: Callable[[Any], Sequence[str]] = lambda scene: ()
    #: What is wrong with a move that is on offer, but that the table would refuse.
    objection: Callable[[Any, Action], str] = lambda scene, action: ""


@cache
def spoken(game: str) -> Spoken:
    part = parts_of(game).spoken
    return load(part) if part else Spoken()


def intended(scene: AnyScene, command: str) -> tuple[Intent, str]:
    """Refused, with a sentence to speak, unless the move can be made just now."""
    verb, _, rest = command.partition(" ")
    try:
        if verb == "show":
            intent = scene.typed(verb, rest)
            return intent, f"Show {listed([card_name(card) for card in intent.value])}"
        return _move(scene, command)
    except Refused as refused:
        sentence = re.sub(r"\bType\b", "Say", re.sub(r"\btype\b", "say", refused.message))
        raise Refused(refused.code, sentence) from None


def _move(scene: AnyScene, command: str) -> tuple[Intent, str]:
    update, words = scene.update, scene.words
    if not (scene.playing and update.legal):
        raise Refused("not_now", "It is not your turn.")
    # What the terminal asks twice about is read back with its doubt instead.
    doubted = command in scene.offers and scene.offers[command].doubt
    action = scene.made(Intent(command)) if doubted else words.parse(command, update)
    if not isinstance(action, Action):
        raise Refused("unclear", f"That is no move in this game. {words.prompt(update)}")
    if (intent := scene.intent_for(action)) is None:
        raise Refused("illegal", f"You cannot {command} now. {words.prompt(update)}")
    if objection := spoken(update.game).objection(scene, action):
        raise Refused("illegal", objection)
    warning = f"{doubted.partition('. ')[0]}. " if doubted else ""
    return intent, warning + words.describe(action, update)
