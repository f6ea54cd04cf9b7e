"""The games that a room keeps ready: those saved by name, and the one that its group played last.

They are stored in the room, so they are the same from every client, and no solo game changes them.
The last game is noted by itself, whenever two or more people play at the main table. So are
the settings with which friends last played each game, at any table.
"""

from collections.abc import Callable
from typing import Final

import msgspec
from msgspec.structs import replace

from cardd.faults import log
from cardd.room.main_table import MainTable
from cardd.room.visitor import Visitor
from cardd.store.database import Store
from cardd.table.table import Table
from cardproto.base import Record, Refused, Wire
from cardproto.fields import quoted
from cardproto.games import hosted_spec, spec
from cardproto.notices import HouseGame
from cardproto.text import tidy
from cardscene import scene_kind
from cardscene.sheets.house_games import BEFORE

MOST_HOUSE_GAMES: Final = 12
_SETTING: Final = "house_games"
_LAST_OF_EACH: Final = "last_of_each_game"


class _Saved(Record, frozen=True):
    """It is stored as JSON, so its field names must stay as they are."""

    #: Empty for the game that was played last.
    name: str
    game: str
    settings: Wire
    #: The key of whoever saved it.
    saved_by: str = ""


class HouseGames:
    def __init__(self, store: Store, main: MainTable, changed: Callable[[], None]) -> None:
        self._store, self._main, self._changed = store, main, changed
        #: By name in folded case.
        self._games = {each.name.casefold(): each for each in _read(store.setting(_SETTING))}
        #: By game, how friends last played it.
        self._last_of_each = {each.game: each for each in _read(store.setting(_LAST_OF_EACH))}
        #: By the id of each open table, its settings when they were last looked at.
        self._seen: dict[str, object] = {}

    def listed(self) -> tuple[HouseGame, ...]:
        """The one that was played last comes first, and goes by its name if it has one."""
        games = {name: each for name, each in self._games.items() if _can_be_played(each)}
        last, named = games.get(""), [each for each in games.values() if each.name]
        same = (e for e in named if last and (e.game, e.settings) == (last.game, last.settings))
        played = [each for each in same if each.name != BEFORE]
        if last and not played:
            played = [last]
        ordered = [*played, *(each for each in named if each not in played)]
        return tuple(HouseGame(each.name, each.game, each.settings) for each in ordered)

    def last_settings(self) -> dict[str, Wire]:
        """By game, the settings with which friends last played it."""
        playable = filter(_can_be_played, self._last_of_each.values())
        return {each.game: each.settings for each in playable}

    def names_for(self, visitor: Visitor) -> list[str]:
        """Those that the visitor may replace or forget."""
        return [e.name for e in self._games.values() if e.name and _may_change(visitor, e)]

    def save(self, visitor: Visitor, name: str) -> str:
        """Like `forget`, it returns a sentence that says what was done."""
        if not (name := tidy(name)):
            raise Refused("bad_message", '"name" must hold something printable.')
        if before := self._games.get(name.casefold()):
            _check_may_change(visitor, before)
        elif sum(bool(each) for each in self._games) >= MOST_HOUSE_GAMES:
            raise Refused(
                "illegal", f"The room keeps {MOST_HOUSE_GAMES} house games. Forget one first."
            )
        self._put(replace(_played_at(visitor.own_table()), name=name, saved_by=visitor.key))
        visitor.own_table().name_game(name)
        return f"{name} is now a house game."

    def forget(self, visitor: Visitor, name: str) -> str:
        found = self._games.get(tidy(name).casefold())
        if found is None or not found.name:
            raise Refused("illegal", f"No house game is called {quoted(name)}.")
        _check_may_change(visitor, found)
        del self._games[found.name.casefold()]
        self._write()
        return f"{found.name} is no longer a house game."

    def table_changed(self, id: str, table: Table | None) -> None:
        """`table` is None once it has closed."""
        if table is None:
            self._seen.pop(id, None)
        elif table.game.under_way and self._seen.get(id) is not table.game.next_settings:
            people = [each for each in table.presence().here() if each.kind == "person"]
            if len(people) > 1:
                self._seen[id] = table.game.next_settings
                self._note_settings(_played_at(table))
                if self._main.find() is table and self._games.get("") != _played_at(table):
                    self._note_as_last(table)

    def table_set_up(self, table: Table) -> None:
        """Names a table after the house game that it has been set up for. A game that is under
        way keeps its name through a change of settings."""
        if table.closed or table.game.stage == "playing":
            return
        name = self._name_of(_played_at(table))
        if name or not table.game.under_way:
            table.name_game(name)

    def _note_settings(self, played: _Saved) -> None:
        if self._last_of_each.get(played.game) != played:
            self._last_of_each[played.game] = played
            stored = msgspec.json.encode(list(self._last_of_each.values()))
            self._store.put_setting(_LAST_OF_EACH, stored)

    def _note_as_last(self, table: Table) -> None:
        """A nightcap must not make the room forget the evening's main game."""
        last, played = self._games.get(""), _played_at(table)
        last = last if last and _can_be_played(last) else None
        is_another = last and (last.game, _title(last)) != (played.game, _title(played))
        if last and is_another and not self._name_of(last):
            self._games[BEFORE.casefold()] = replace(last, name=BEFORE)
        self._put(played)

    def _name_of(self, game: _Saved) -> str:
        named = (each for each in self._games.values() if each.name not in ("", BEFORE))
        same = (each for each in named if (each.game, each.settings) == (game.game, game.settings))
        return next((each.name for each in same), "")

    def _put(self, game: _Saved) -> None:
        self._games[game.name.casefold()] = game
        self._write()

    def _write(self) -> None:
        self._store.put_setting(_SETTING, msgspec.json.encode(list(self._games.values())))
        self._changed()


def _played_at(table: Table) -> _Saved:
    """It will wait for friends, and never deal the same cards again."""
    settings = replace(table.game.next_settings, seed=None, fill=False).to_wire()
    # Lists and tuples must compare alike before and after the room has been stopped.
    return _Saved("", table.game_name, msgspec.json.decode(msgspec.json.encode(settings)))


def _title(game: _Saved) -> str:
    settings = spec(game.game).settings.parse(game.settings)
    return scene_kind(game.game).words.billing(settings)[0]


def _can_be_played(game: _Saved) -> bool:
    """One whose file has gone, or no longer has its settings, is kept for when it is back."""
    try:
        hosted_spec(game.game).settings.parse(game.settings)
    except Refused:
        return False
    return True


def _may_change(visitor: Visitor, game: _Saved) -> bool:
    return visitor.is_owner or game.saved_by in visitor.all_keys


def _check_may_change(visitor: Visitor, game: _Saved) -> None:
    if not _may_change(visitor, game):
        raise Refused("not_host", f"Somebody else saved {quoted(game.name)}, and it is theirs.")


def _read(stored: bytes | None) -> list[_Saved]:
    """A spoilt list must not keep the room from opening."""
    try:
        games = msgspec.json.decode(stored or b"[]", type=list[_Saved])
    except msgspec.DecodeError as error:
        log.warning("the room's house games cannot be read: %s", error)
        return []
    return games
