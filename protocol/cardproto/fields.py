"""Says in words what a typed field allows, so that errors, forms and docs all agree."""

import difflib
import re
from collections.abc import Iterable
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect as types

from cardproto.base import Refused
from cardproto.text import printable

T = TypeVar("T")

_MOST_NAMED = 36


def quoted(value: object) -> str:
    """Somebody's value, short and safe enough to repeat in a sentence."""
    text = printable(str(value))
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def one_of(choices: Iterable[object]) -> str:
    """A list that is too long to read is cut short."""
    *others, last = map(str, choices)
    if len(others) > _MOST_NAMED:
        others, last = others[:_MOST_NAMED], f"one of {len(others) + 1 - _MOST_NAMED} more"
    return f"{', '.join(others)} or {last}" if others else last


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """The sentence for a name that is not among `known`, with the nearest one that is."""
    names = list(known)
    near = difflib.get_close_matches(str(name)[:40].lower(), names, n=1, cutoff=0.65)
    hint = f" Did you mean {near[0]}?" if near else ""
    return f"There is no {kind} {quoted(name)}.{hint} Choose from {one_of(names)}."


def allowed(kind: types.Type) -> str:
    """What a value of this type may be: "a whole number from 1 to 100"."""
    match kind:
        case types.Metadata(types.StrType(pattern=str()), {"description": str(description)}):
            return description
        case types.Metadata(inner):
            return allowed(inner)
        case types.UnionType(options):
            return " or ".join(dict.fromkeys(map(allowed, options)))
        case types.LiteralType(values):
            return one_of(values)
        case types.IntType(ge=int(low), le=int(high)):
            return f"a whole number from {low:,} to {high:,}" if low < high else f"{low:,}"
        case types.FloatType(ge=least, le=top) if least is not None and top is not None:
            return f"a number from {least:,.10g} to {top:,.10g}"
        case types.CollectionType(min_length=int(few), max_length=int(most)) if few > 1:
            return f"a list of {few} to {most} items"
        case types.StrType(max_length=int(most)):
            return f"text of up to {most:,} characters"
        case types.CollectionType(max_length=int(most)):
            return f"a list of up to {most} items"
        case types.TupleType(items):
            return f"a list of {len(items)} items"
        case types.CollectionType():
            return "a list"
    return _PLAIN.get(type(kind), "an object")


_PLAIN: dict[type, str] = {
    types.BoolType: "true or false",
    types.IntType: "a whole number",
    types.FloatType: "a number",
    types.StrType: "text",
    types.NoneType: "null",
}


def convert(data: object, kind: type[T], code: str) -> T:
    """`data` as a checked `kind`, or a refusal that names the field and what it allows."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise Refused(code, _explain(str(error), kind)) from None


def fits(data: object, kind: Any) -> bool:
    try:
        msgspec.convert(data, kind)
    except msgspec.ValidationError:
        return False
    return True


def convert_tagged(data: object, kinds: dict[str, type[T]], tag: str, code: str) -> T:
    """`data` as the one of `kinds` that its `tag` field names."""
    if not isinstance(data, dict) or tag not in data:
        raise Refused(code, f'Send a JSON object whose "{tag}" is {one_of(kinds)}.')
    name = data[tag]
    if not isinstance(name, str):
        raise Refused(code, f'"{tag}" must be {one_of(kinds)}.')
    if name not in kinds:
        raise Refused(code, unknown(f'"{tag}" called', name, kinds))
    return convert(data, kinds[name], code)


def by_tag(kinds: Iterable[type[T]]) -> dict[str, type[T]]:
    return {cast(Any, kind).__struct_config__.tag: kind for kind in kinds}


def _explain(complaint: str, root: type) -> str:
    cause, found, path = complaint.rpartition(" - at `$")
    if not found:
        cause, path = complaint, ""
    path = path.rstrip("`")
    missing = re.fullmatch(r"Object missing required field `(\w+)`", cause)
    if missing:
        path += f".{missing[1]}"
    kind = _follow(types.type_info(root), path)
    name = path.lstrip(".")
    if kind is None or not name:
        return f"{printable(complaint)[:200]}."
    return f'"{name}" {"is missing: it " if missing else ""}must be {allowed(kind)}.'


def _follow(kind: types.Type, path: str) -> types.Type | None:
    """The type at a path such as `.cards[2]`."""
    step = re.match(r"\.(\w+)|\[(\d+)\]", path)
    if step is None:
        return None if path else kind
    rest = path[step.end() :]
    match kind:
        case types.Metadata(inner):
            return _follow(inner, path)
        case types.UnionType(options):
            return next(filter(None, (_follow(option, path) for option in options)), None)
        case types.StructType(fields=fields) if step[1]:
            return next((_follow(f.type, rest) for f in fields if f.encode_name == step[1]), None)
        case types.CollectionType(item) if step[2]:
            return _follow(item, rest)
        case types.TupleType(items) if step[2]:
            return _follow(items[int(step[2])], rest)
    return None
