"""Takes in its stride what only a later release knows, so that the wire can grow.

A choice that is not known gives way to its field's default, or to the `otherwise` that its type
names, or else takes with it the item of a list that holds it. So does a setting that is out of
bounds. Whatever else is wrong is left to be refused.
"""

from contextlib import suppress
from functools import cache
from typing import Any

from msgspec import inspect as types

from cardproto.fields import fits
from cardproto.settings import Settings


class _Unknown(Exception):
    pass


def tolerated(data: object, kind: Any) -> object:
    with suppress(_Unknown):
        return _known(data, _info(kind))
    return data


_info = cache(types.type_info)


def _known(data: Any, kind: types.Type) -> Any:
    match kind, data:
        case types.Metadata(inner, extra={"otherwise": otherwise}), _:
            with suppress(_Unknown):
                return _known(data, inner)
            return otherwise
        case types.Metadata(inner), _:
            return _known(data, inner)
        case types.UnionType((only, types.NoneType()) | (types.NoneType(), only)), _ if data:
            return _known(data, only)
        case types.UnionType(options), dict() if tagged := _tagged(options):
            for option in tagged:
                if data.get(option.tag_field) == option.tag:
                    return _known(data, option)
            raise _Unknown
        case types.LiteralType(values), str() if data not in values:
            raise _Unknown
        case types.CollectionType(item), list():
            kept = []
            for each in data:
                with suppress(_Unknown):
                    kept.append(_known(each, item))
            return kept
        case types.StructType(cls=cls), dict() if Settings in getattr(cls, "__mro__", ()):
            return {key: value for key, value in data.items() if fits({key: value}, cls)}
        case types.StructType(fields=fields, array_like=True), list():
            return [_known(part, field.type) for part, field in zip(data, fields, strict=False)]
        case types.StructType(fields=fields), dict():
            return _fields(data, fields)
    return data


def _tagged(options: tuple[types.Type, ...]) -> list[types.StructType]:
    """The records in a union that are told apart by a tag, such as the blocks of a report."""
    return [each for each in options if isinstance(each, types.StructType) and each.tag_field]


def _fields(data: dict[str, Any], fields: tuple[types.Field, ...]) -> dict[str, Any]:
    known = dict(data)
    for field in fields:
        if field.encode_name in data:
            try:
                known[field.encode_name] = _known(data[field.encode_name], field.type)
            except _Unknown:
                if field.required:
                    raise
                del known[field.encode_name]
    return known
