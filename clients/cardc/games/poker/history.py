"""Saves a table's hands, as this player saw them, in a file that other poker tools can read."""

from datetime import date
from typing import TYPE_CHECKING

from cardc import paths
from cardc.games.words import counted
from cardproto.files import write_whole
from cardproto.notices import Error, History, Notice
from cardproto.requests import AskHistory

if TYPE_CHECKING:
    from cardc.gui.sitting import Sitting


def save(sitting: "Sitting") -> None:
    """Fetches every page, and then writes them all or nothing."""
    hands: list[str] = []

    def answered(notice: Notice) -> None:
        if isinstance(notice, Error):
            sitting.app.toast(f"The hands were not saved. {notice.message}")
        elif isinstance(notice, History):
            hands.extend(notice.hands)
            if notice.more:
                sitting.link.ask(AskHistory(notice.last), answered)
            else:
                sitting.app.toast(_write(sitting.update.table, hands))

    sitting.link.ask(AskHistory(), answered)


def _write(table: str, hands: list[str]) -> str:
    """Gives a sentence on how it went."""
    if not hands:
        return "You have not finished a hand at this table yet."
    # The table's id comes from the wire, and must not be a path.
    tag = "".join(filter(str.isalnum, table))[:40]
    path = paths.data() / "hands" / f"{date.today()}-{tag}.phhs"
    text = "\n".join(f"[{number}]\n{hand.rstrip()}\n" for number, hand in enumerate(hands, start=1))
    try:
        write_whole(path, text.encode())
    except OSError as error:
        return f"Could not save {path}: {error.strerror}."
    return f"Saved {counted(len(hands), 'hand')} in {path}"
