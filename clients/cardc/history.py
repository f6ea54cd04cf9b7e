"""Saves a table's hands, as this player saw them, in a file that other poker tools can read."""

from collections.abc import Callable
from datetime import date

from cardc import paths
from cardc.games.words import counted
from cardc.link.link import Link
from cardproto.files import write_whole
from cardproto.notices import Error, History, Notice
from cardproto.requests import AskHistory


def save(link: Link, tell: Callable[[str], object]) -> None:
    """Fetches every page, writes them all or nothing, and tells once how it went."""
    hands: list[str] = []
    table = link.update.table if link.update else ""

    def answered(notice: Notice) -> None:
        if isinstance(notice, Error):
            tell(f"The hands were not saved. {notice.message}")
        elif isinstance(notice, History):
            hands.extend(notice.hands)
            if notice.more:
                link.ask(AskHistory(notice.last), answered)
            else:
                tell(_write(table, hands))

    link.ask(AskHistory(), answered)


def _write(table: str, hands: list[str]) -> str:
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
