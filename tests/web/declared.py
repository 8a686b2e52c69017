"""Holds an answer to its declaration in revenue/web/api/answers.py."""

from collections.abc import Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin

from revenue.text import Message
from tools.page_types import fields_of

_PLAIN = {str: str, Message: str, int: int, float: int | float, bool: bool, NoneType: NoneType}
_fields_of = cache(fields_of)


def faults(value, kind, place):
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        each = [faults(value, part, place) for part in parts]
        return each[0] if all(each) else []
    if origin is Literal:
        fits, inner = value in parts, []
    elif kind is object or kind in _PLAIN:
        fits, inner = isinstance(value, _PLAIN.get(kind, object)), []
    elif origin in (list, tuple):
        fits = isinstance(value, list)
        inner = fits and [(item, parts[0], f"{place}[]") for item in value]
    elif origin in (dict, Mapping):
        fits = isinstance(value, dict)
        inner = fits and [(item, parts[1], f"{place}.*") for item in value.values()]
    else:
        fits = isinstance(value, dict)
        inner = fits and [
            (value.get(key, ...), part, f"{place}.{key}")
            for key, (part, optional) in _fields_of(kind).items()
            if key in value or not optional
        ]
    if not fits:
        return [f"{place} is {'missing' if value is ... else repr(value)[:40]}"]
    return [fault for item in inner for fault in faults(*item)]
