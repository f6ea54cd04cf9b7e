"""The devices file: one plan of ports for all games, and another for any game that wants one."""

import os
import re
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Final

import msgspec

from cardc import paths
from cardc.devices import keys, kinds
from cardc.devices.options import as_meant
from cardc.devices.pads import BUTTON_NAMES, button_named
from cardc.devices.plan import DEFAULT_PLAN, DevicePlan, PortPlan, fault
from cardc.devices.reading import CONTROLS
from cardc.devices.shortcuts import ShortcutsOf
from cardkit import files, toml
from cardproto import fields
from cardproto.base import Refused
from cardproto.games import GAMES
from cardproto.text import printable

VERSION: Final = 1


class _Mistake(Exception):
    """What is wrong, and the words that lead to its line: a table, its port number and a key."""

    def __init__(self, message: str, table: str = "", number: int = 0, key: str = "") -> None:
        super().__init__(message)
        self.table, self.number, self.key = table, number, key


class _Wiring(msgspec.Struct):
    device: str
    merge: tuple[int, ...] = ()


def default_path() -> Path:
    named = os.environ.get("CARDC_DEVICES")
    return Path(named).expanduser() if named else paths.config() / "devices.toml"


@dataclass
class Config:
    path: Path
    shortcuts: ShortcutsOf
    #: By game. None stands for all games.
    plans: dict[str | None, DevicePlan] = field(default_factory=dict)
    #: Why the file could not be used, if it could not.
    trouble: str = ""

    @classmethod
    def load(cls, path: Path, shortcuts: ShortcutsOf) -> "Config":
        text = ""
        names = (*CONTROLS, *dict.fromkeys(s.name for game in GAMES for s in shortcuts(game)))
        try:
            text = toml.read(path)
            return cls(path, shortcuts, _plans(toml.with_plain_keys(tomllib.loads(text)), names))
        except FileNotFoundError:
            return cls(path, shortcuts)
        except _Mistake as mistake:
            cause = f", line {_line_of(mistake, text)}: {mistake}"
        except Refused as refused:
            cause = f": {refused.message}"
        except tomllib.TOMLDecodeError as error:
            what, _, where = str(error).rpartition(" (at ")
            line = re.match(r"line (\d+)", where)
            cause = f", line {line[1] if line else len(text.splitlines())}: {what}."
        except RecursionError:
            cause = " is nested too deeply."
        except (OSError, ValueError) as error:
            cause = f" cannot be read: {getattr(error, 'strerror', None) or error}."
        trouble = printable(f"{path}{cause} The default controls are in use.")
        return cls(path, shortcuts, trouble=trouble)

    def plan(self, game: str | None) -> DevicePlan:
        return self.plans.get(game) or self.plans.get(None) or DEFAULT_PLAN

    def save(self, changes: dict[str | None, DevicePlan | None]) -> None:
        """Sets or drops plans, and keeps the rest. A broken file is put aside, never lost."""
        import tomlkit

        try:
            if Config.load(self.path, self.shortcuts).trouble:
                self._put_aside()
            known = self.path.exists()
            document = tomlkit.parse(toml.read(self.path) if known else "")
            _put(document, "version", VERSION)
            for game, plan in changes.items():
                ports = [_written(port) for port in plan] if plan else None
                if game is None:
                    _put(document, "port", ports)
                else:
                    _put(document, game, ports and {"port": ports})
            files.write_whole(self.path, tomlkit.dumps(document).encode())
        except OSError as error:
            raise Refused("unsaved", f"Could not save {self.path}: {error.strerror}.") from None
        saved = Config.load(self.path, self.shortcuts)
        self.plans, self.trouble = saved.plans, saved.trouble

    def _put_aside(self) -> None:
        name = f"{self.path.name}.broken"
        while self.path.with_name(name).exists():
            name += "~"
        files.write_whole(self.path.with_name(name), self.path.read_bytes())
        files.write_whole(self.path, b"")


def _put(document: Any, key: str, value: object) -> None:
    for spelling in [k for k in document if toml.plain_key(k) == key and (k != key or not value)]:
        del document[spelling]
    if value:
        document[key] = value


def _written(port: PortPlan) -> dict[str, Any]:
    wiring = {"device": port.device, "merge": port.merge}
    entries: dict[str, Any] = msgspec.to_builtins(wiring | port.options)
    return {key: value for key, value in entries.items() if value not in ((), {}, None)}


def _plans(data: dict[str, Any], names: Sequence[str]) -> dict[str | None, DevicePlan]:
    if data.pop("version", VERSION) not in (VERSION, str(VERSION)):
        raise _Mistake(f"This release reads only version {VERSION}.", key="version")
    plans: dict[str | None, DevicePlan] = {None: _plan(data.pop("port", []), "port", names)}
    for game, table in data.items():
        if game not in GAMES:
            raise _Mistake(fields.unknown("table", game, ("port", *GAMES)), key=game)
        if not isinstance(table, dict) or set(table) - {"port"}:
            raise _Mistake(f"Head each of this game's ports [[{game}.port]].", key=game)
        plans[game] = _plan(table.get("port", []), f"{game}.port", names)
    return {game: plan for game, plan in plans.items() if plan}


def _plan(entries: object, table: str, names: Sequence[str]) -> DevicePlan:
    if not isinstance(entries, list):
        raise _Mistake(f"Head each port [[{table}]].", key=table)
    plan = []
    for number, entry in enumerate(entries, 1):
        try:
            plan.append(_port(entry, names))
        except Refused as refusal:
            named = re.search(r'"([^".\[…]+)', refusal.message)
            raise _Mistake(refusal.message, table, number, named[1] if named else "") from None
    if wrong := fault(tuple(plan)):
        raise _Mistake(wrong[1], table, wrong[0], "watch" if plan[wrong[0] - 1].watch else "merge")
    return tuple(plan)


def _port(entry: Any, names: Sequence[str]) -> PortPlan:
    wiring = fields.convert(as_meant(entry, _Wiring), _Wiring, "bad_port")
    device = wiring.device.strip().lower()
    options = {key: value for key, value in entry.items() if key not in ("device", "merge")}
    try:
        kind = kinds.find(device)
    except Refused as refusal:
        if refusal.code == "no_device":
            raise
        return PortPlan(device, options, wiring.merge)  # It alone will be switched off.
    for key, value in options.items():
        if key not in kind.Options.__struct_fields__:
            known = (*kind.Options.__struct_fields__, "merge")
            raise Refused("bad_port", fields.unknown(f"{device} setting", key, known))
        if device in kinds.BUILT_IN and key in ("keys", "buttons") and isinstance(value, dict):
            options[key] = _bindings(value, _keys if key == "keys" else _button, names)
    options = as_meant(options, kind.Options)
    fields.convert(options, kind.Options, "bad_port")
    return PortPlan(device, options, wiring.merge)


def _bindings(
    given: dict[str, Any], read: Callable[[str, str], str], names: Sequence[str]
) -> keys.Bindings:
    spelt = {name.replace("_", ""): name for name in names}
    bindings: keys.Bindings = {}
    for typed, own in given.items():
        if (name := spelt.get(re.sub("[ _]", "", typed))) is None:
            raise Refused("bad_port", fields.unknown("control", typed, names))
        if name in bindings:
            raise Refused("bad_port", f'"{typed}" is given twice.')
        listed = own if isinstance(own, list) else [own]
        if not all(isinstance(item, str) for item in listed):
            raise Refused("bad_port", f'"{typed}" must be a name in quotes, or a list of them.')
        bindings[name] = tuple(read(typed, item) for item in listed)
    return bindings


def _keys(control: str, combination: str) -> str:
    found = []
    for typed in keys.split(combination):
        if (key := keys.known(typed)) is None:
            raise Refused("bad_port", f'"{control}" names {fields.quoted(typed)}, which is no key.')
        found.append(key)
    return keys.join(found)


def _button(control: str, typed: str) -> str:
    if (button := button_named(typed)) is None:
        raise Refused("bad_port", fields.unknown("button", typed, (*BUTTON_NAMES, "button 12")))
    return button


def _line_of(mistake: _Mistake, text: str) -> int:
    """TOML readers keep no positions, so this looks for the port's heading and then the key."""
    lines = [toml.plain_key(line.partition("#")[0]) for line in text.split("\n")]
    bare = ["".join(line.split()) for line in lines]
    headings = [n for n, line in enumerate(bare) if line == f"[[{mistake.table}]]"]
    start = headings[mistake.number - 1] if 0 < mistake.number <= len(headings) else 0
    word = re.compile(rf"(?<!\w){re.escape(toml.plain_key(mistake.key))}(?!\w)")
    for n in range(start, len(lines)):
        if mistake.number and n > start and bare[n].startswith("[["):
            break
        if mistake.key and word.search(lines[n]):
            return n + 1
    return start + 1
