"""Updates in, scenes out: what a viewer is shown, told and offered, with no window or network.

Each game's scene is found through `cardproto.registry`.
"""

from functools import cache

from cardproto.registry import load, parts_of
from cardscene.scene import AnyScene
from cardscene.words import AnyUpdate


@cache
def scene_kind(game: str) -> type[AnyScene]:
    found: type[AnyScene] = load(parts_of(game).scene)
    return found


def scene_of(update: AnyUpdate, before: AnyUpdate | None = None) -> AnyScene:
    return scene_kind(update.game)(update, before)
