"""The moves of Poker Patience as they are said. A column may go by its radio name."""

import re
from typing import Final

from cardproto.base import Action
from cardproto.games.patience import Place
from cardscene.patience.names import cell_name
from cardscene.patience.scene import PatienceScene
from cardscene.spoken.common import I_WILL
from cardscene.spoken.moves import Spoken
from cardscene.spoken.numbers import DIGIT, number
from cardscene.spoken.phrase import Phrase

_COLUMNS: Final = {
    "a": "alpha|ay|eh|a",
    "b": "bravo|bee|be|b",
    "c": "charlie|see|sea|c",
    "d": "delta|dee|d",
    "e": "echo|ee|e",
    "f": "foxtrot|eff|f",
}
_LETTER: Final = f"(?:{'|'.join(_COLUMNS.values())})"
_CELL: Final = f"(?:(?:column )?{_LETTER} (?:row )?{DIGIT}|before)"
_PLACE: Final = (
    f"{I_WILL}(?:(?:place|put|play|lay)(?: it| the card| this| that)? )?(?:(?:at|on|in|into) )?"
)


def _cell(said: str) -> str:
    squeezed = said.replace(" ", "").replace("before", "b4")
    found = re.fullmatch(f"(?:column)?({_LETTER})(?:row)?({DIGIT})", squeezed)
    assert found
    return f"{_column(found[1])}{number(found[2])}"


def _column(said: str) -> str:
    named = (letter for letter, names in _COLUMNS.items() if said in names.split("|"))
    return next(named, None) or chr(ord("a") + number(said) - 1)


_PHRASES: Final = (
    Phrase(f"{_PLACE}(?P<said>{_CELL})", _cell),
    Phrase(
        f"{_PLACE}row (?P<row>{DIGIT}) column (?P<column>{_LETTER}|{DIGIT})",
        lambda row, column: f"{_column(column)}{number(row)}",
    ),
    Phrase(f"{_PLACE}the (?:middle|centre|center)", "c3"),
    Phrase(
        f"{I_WILL}(?:swap|switch|exchange) (?P<one>{_CELL}) (?:and |with |for )?(?P<other>{_CELL})",
        lambda one, other: f"swap {_cell(one)} {_cell(other)}",
    ),
    Phrase(f"{I_WILL}(?:finish|finished)(?: (?:this|the) part)?|(?:im )?done", "finish"),
)


def _examples(scene: PatienceScene) -> list[str]:
    if not scene.playing:
        return []
    if scene.update.view.part > 1:
        return ["Swap A1 and E5", "Swap B2 with D4", "Swap C3 and F1", "Finish"]
    return ["A1", "B2", "C3", "Place it at D4", "E5"]


def _objection(scene: PatienceScene, action: Action) -> str:
    view = scene.update.view
    if isinstance(action, Place) and action not in scene.update.legal:
        cell = cell_name((action.row, action.column))
        why = "is taken" if view.grid[action.row][action.column] else "touches no card"
        return f"{cell} {why}. {scene.words.prompt(scene.update)}"
    return ""


SPOKEN: Final = Spoken(_PHRASES, _examples, _objection)
