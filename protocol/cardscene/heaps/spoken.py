"""The moves of Heaps as they are said."""

from typing import Final

from cardscene.heaps.scene import HeapsScene
from cardscene.spoken.common import I_WILL
from cardscene.spoken.moves import Spoken
from cardscene.spoken.numbers import COUNT, DIGIT, ORDINAL, number
from cardscene.spoken.phrase import Phrase

_HEAP: Final = "(?:heap|pile|row)"


def _take(count: str | None, heap: str) -> str:
    return f"take {number(count) if count else 'all'} from {number(heap)}"


_PHRASES: Final = (
    Phrase(
        f"{I_WILL}(?:(?:take(?: away)?|remove|pick(?: up)?) )?"
        f"(?:(?P<count>{COUNT})|all(?: of them| the)?|everything)"
        f"(?: match(?:es)?)? (?:from|off|out of) "
        f"(?P<heap>(?:{_HEAP} )?(?:number )?{DIGIT}|(?:the )?{ORDINAL}(?: {_HEAP})?)",
        _take,
    ),
)


def _examples(scene: HeapsScene) -> list[str]:
    return ["Take 3 from heap 2", "Take all from heap 1"] if scene.playing else []


SPOKEN: Final = Spoken(_PHRASES, _examples)
