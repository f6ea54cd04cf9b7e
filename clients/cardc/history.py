"""Saves a table's hands, as this player saw them, in a file that other poker tools can read."""

from collections.abc import Callable
from datetime import date

from msgspec.structs import replace

from cardc import paths
from cardc.link.link import Link
from cardkit.files import write_whole
from cardproto.notices import Error, History, Notice
from cardproto.requests import AskHistory
from cardscene.words import counted

LIMIT_BYTES = 64 * 2**20


def save(link: Link, tell: Callable[[str], object], *, for_tracker: bool = False) -> None:
    """Fetches every page, writes them all or nothing, and tells once how it went."""
    hands: list[str] = []
    # The table's id comes from the wire, and must not be a path. The seat is in the name because
    # two windows at one table have seen different cards.
    table, seat = (link.update.table, link.update.seat or 0) if link.update else ("", 0)
    name = f"{''.join(filter(str.isalnum, table))[:40]}-seat{seat + 1}"

    first = AskHistory(format="pokerstars") if for_tracker else AskHistory()

    def answered(notice: Notice) -> None:
        if isinstance(notice, Error):
            tell(f"The hands were not saved. {notice.message}")
        elif isinstance(notice, History):
            hands.extend(notice.hands)
            if sum(map(len, hands)) > LIMIT_BYTES:
                tell(f"The hands were not saved: they pass the limit of {LIMIT_BYTES >> 20} MiB.")
            elif notice.more:
                link.ask(replace(first, after=notice.last), answered)
            else:
                tell(_write(name, hands, for_tracker))

    link.ask(first, answered)


def _write(name: str, hands: list[str], for_tracker: bool) -> str:
    if not hands:
        return "You have not finished a hand at this table yet."
    path = paths.data() / "hands" / f"{date.today()}-{name}.phhs"
    text = "\n".join(f"[{number}]\n{hand.rstrip()}\n" for number, hand in enumerate(hands, start=1))
    if for_tracker:
        path, text = path.with_suffix(".txt"), "".join(f"{hand.rstrip()}\n\n\n" for hand in hands)
    try:
        write_whole(path, text.encode())
    except OSError as error:
        return f"Could not save {path}: {error.strerror}."
    return f"Saved {counted(len(hands), 'hand')} in {path}"
