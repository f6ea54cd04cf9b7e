"""Writing an update as its difference from the one before, which halves a tape.

A patch is an object that holds what has changed: by key for an object, and by index for a list.
Anything else stands for itself, and `{"=": x}` stands for an object that is no patch.
"""

from typing import Any, Final

from cardproto.base import Wire

#: These belong to one update alone, so they are always written whole.
_FLEETING: Final = ("events", "legal", "acted")
#: The index is made from these, without applying any patch.
_ALWAYS: Final = ("type", "round")
_NESTED = (dict, list, tuple)

MISFITS: Final = (LookupError, TypeError, AttributeError)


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
        self._latest[port] = {key: part for key, part in update.items() if key not in _FLEETING}


def difference(old: Any, new: Any) -> Any:
    if isinstance(new, dict):
        fits = isinstance(old, dict) and old.keys() <= new.keys()
        return _changes(old, new) if fits else {"=": new} if isinstance(old, _NESTED) else new
    lists = isinstance(old, list | tuple) and isinstance(new, list | tuple)
    # A list of plain values, such as a hand of cards, is shorter and clearer whole.
    if lists and 0 < len(old) <= len(new) and any(isinstance(item, _NESTED) for item in new):
        return _changes(_by_index(old), _by_index(new))
    return new


def patched(old: Any, patch: Any) -> Any:
    if not (isinstance(patch, dict) and isinstance(old, _NESTED)):
        return patch
    if "=" in patch:
        return patch["="]
    if isinstance(old, dict):
        return old | {key: patched(old.get(key), part) for key, part in patch.items()}
    items = patched(_by_index(old), patch)
    return [items[str(index)] for index in range(len(items))]


def _changes(old: Wire, new: Wire) -> Wire:
    changed = (key for key, part in new.items() if key not in old or old[key] != part)
    return {key: difference(old.get(key), new[key]) for key in changed}


def _by_index(items: Any) -> Wire:
    return {str(index): item for index, item in enumerate(items)}
