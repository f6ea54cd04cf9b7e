"""Updates in, scenes out: what a viewer is shown, told and offered, with no window or network."""

from importlib import import_module

from cardscene.words import AnyWords


def presenter(game: str) -> AnyWords:
    found: AnyWords = import_module(f"{__name__}.{game}.words").WORDS
    return found
