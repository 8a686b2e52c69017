"""What a program passed to a public function, where it is not what the function takes."""

from os import PathLike
from typing import TypeVar

from revenue.errors import InputError, a_type

__all__ = ["a_type", "expect"]

T = TypeVar("T")

# By the names of the types, since this module lies below them all.
_WAYS = {
    ("Position", "Result"): "result.position",
    ("Position", "path"): "Position.load(path)",
    ("Position", "dict"): "Position.from_dict(data)",
    ("Run", "Result"): "result.run",
    ("Run", "Report"): "report.run",
    ("Run", "Route"): "Run((route,))",
    ("Run", "path"): "Run.load(path)",
    ("Run", "dict"): "Run.from_dict(data)",
    ("Game", "path"): "load_game(path)",
    ("Game", "dict"): "Game.from_dict(data)",
}


def expect(value: object, kind: type[T], place: str) -> T:
    """`value`, if it is a `kind`. Otherwise an InputError says what to pass as `place`."""
    if isinstance(value, kind):
        return value
    given = "path" if isinstance(value, str | PathLike) else type(value).__name__
    way = _WAYS.get((kind.__name__, given))
    wanted = "Position or a Game" if kind.__name__ == "Position" else kind.__name__
    advice = f"; pass {way}" if way else ""
    raise InputError(f"expected a {wanted}, not {a_type(value)}{advice}", place)
