"""Reads a request by the signature of the function that answers it.

A parameter is a plain type, a `Sequence`, a `NamedTuple`, or `Annotated` with its reader.
"""

from collections.abc import Callable, Sequence
from inspect import signature
from types import UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin

from revenue.board.position import Position
from revenue.errors import InputError, quote, within
from revenue.storage.files import MAX_FILE_BYTES
from revenue.storage.reading import at, read_fields, read_list, read_number, read_word

MAX_SECONDS = 10.0
MAX_ENTRIES = 100
MAX_POSITION_BYTES = 2**18

Json = dict[str, Any]


class Endpoint(NamedTuple):
    answer: Callable[..., Json]
    max_bytes: int = MAX_FILE_BYTES
    takes_file: bool = False  # it gets the bytes themselves, and tells their kind


def call_with(function: Callable[..., Any], data: object, place: str = "") -> Any:
    declared = signature(function).parameters
    required = [name for name, each in declared.items() if each.default is each.empty]
    fields = read_fields(data, place, declared, required)
    return function(
        **{key: _read(declared[key].annotation, fields[key], at(place, key)) for key in fields}
    )


def _read(kind: Any, value: object, place: str) -> object:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return parts[1](value, place)
    if origin in (Union, UnionType):
        return None if value is None else _read(parts[0], value, place)
    if origin is Sequence:
        return [_read(parts[0], item, place) for item in read_list(value, place, MAX_ENTRIES)]
    if kind in _PLAIN:
        return _PLAIN[kind](value, place)
    return call_with(kind, value, place)


def placed(read: Callable[[Any], object]) -> Callable[[object, str], object]:
    """A reader whose errors name the key of the request."""

    def reader(value: object, place: str) -> object:
        with within(place):
            return read(value)

    return reader


def _read_flag(value: object, place: str) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"expected true or false, not {quote(value)}", place)
    return value


def _read_seconds(value: object, place: str) -> float:
    """The time that a request may search for: what it asks, up to the server's limit."""
    if isinstance(value, bool) or not isinstance(value, int | float) or not value >= 0:
        raise InputError(f"expected a number of seconds, not {quote(value)}", place)
    return min(value, MAX_SECONDS)


_PLAIN: dict[type, Callable[[object, str], object]] = {
    bool: _read_flag,
    int: read_number,
    str: read_word,
}

Seconds = Annotated[float, _read_seconds]
Board = Annotated[Position, placed(Position.from_dict)]
