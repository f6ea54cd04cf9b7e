"""Writing each update of a tape as a patch on the one before, which halves it."""

from typing import Final

from cardproto.base import Wire
from cardproto.patches import difference, lasting, patched

#: The index is made from these, without applying any patch.
_ALWAYS: Final = ("type", "round")


class Patcher:
    """Follows the updates of a tape, in either direction. Each round begins with whole ones."""

    def __init__(self) -> None:
        self._round, self._table = -1, ""
        self._latest: dict[int, Wire] = {}

    def shortened(self, port: int, update: Wire) -> Wire:
        before = self._before(port, update)
        self._remember(port, update)
        if before is None:
            return update
        patch: Wire = difference(before, update)
        return {key: update[key] for key in _ALWAYS} | patch

    def restored(self, port: int, written: Wire) -> Wire:
        """Raises one of `MISFITS` if the patch does not fit."""
        before = self._before(port, written)
        update: Wire = written if before is None else patched(before, written)
        self._remember(port, update)
        return update

    def _before(self, port: int, update: Wire) -> Wire | None:
        table = update.get("table", self._table)
        if update["round"] > self._round or table != self._table:
            self._round, self._table = update["round"], table
            self._latest.clear()
        return self._latest.get(port)

    def _remember(self, port: int, update: Wire) -> None:
        self._latest[port] = lasting(update)
