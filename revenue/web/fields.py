"""Reads the fields that several kinds of request share."""

from collections.abc import Mapping

from revenue.board.position import Position
from revenue.errors import InputError, quote, within

MAX_SECONDS = 10.0


def read_position(fields: Mapping[str, object]) -> Position:
    with within("position"):
        return Position.from_dict(fields["position"])


def read_seconds(fields: Mapping[str, object]) -> float:
    """The time that a request may search for: what it asks, up to the server's limit."""
    asked = fields.get("time_limit", MAX_SECONDS)
    if isinstance(asked, bool) or not isinstance(asked, int | float) or not asked >= 0:
        raise InputError(f"expected a number of seconds, not {quote(asked)}", "time_limit")
    return min(asked, MAX_SECONDS)


def read_flag(value: object, place: str) -> bool:
    if not isinstance(value, bool):
        raise InputError(f"expected true or false, not {quote(value)}", place)
    return value
