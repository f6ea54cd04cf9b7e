"""Updates in, scenes out: what a viewer is shown, told and offered, with no window or network.

Each game's package has a module `scene`, which offers `SCENE`.
"""

from functools import cache
from importlib import import_module

from cardscene.scene import AnyScene
from cardscene.words import AnyUpdate


@cache
def scene_kind(game: str) -> type[AnyScene]:
    found: type[AnyScene] = import_module(f"{__name__}.{game}.scene").SCENE
    return found


def scene_of(update: AnyUpdate, before: AnyUpdate | None = None) -> AnyScene:
    return scene_kind(update.game)(update, before)
