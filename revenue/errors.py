"""Every error that the product raises on purpose."""

import re
from os import PathLike
from typing import NamedTuple, TypeVar

from revenue.text import BOX, Message, Words, coordinate, in_use, printable, short_name

T = TypeVar("T")

_KEY = re.compile(
    r"\b(?:(?:tiles|lay)\.(?P<hex>[A-N][0-9]+)|companies\.(?P<company>[A-Z0-9]+)[\w.\[\]]*)$"
)


class RevenueError(Exception):
    """Base of all our errors."""


class _Explained(RevenueError):
    words: Words  # pass these on, not `message`, to keep the typed parts

    @property
    def message(self) -> str:
        return str(self.words)


class InputError(_Explained, ValueError):
    """Input that has no meaning. Commands exit with 2."""

    def __init__(self, message: Words, place: str = "") -> None:
        super().__init__(message, place)
        self.words = message
        self.place = place
        self.details: dict[str, object] = {}  # for the page, beside the message

    def __str__(self) -> str:
        place = self.place
        if in_use() == BOX and (key := _KEY.search(place)):
            # A key must be found in its file, and `companies.DR` would be taken for the box's DR.
            printed = coordinate(key["hex"]) if key["hex"] else short_name(key["company"])
            place += "" if printed == key["company"] else f" ({printed} in the box)"
        return inside(place, self.message)

    def inside(self, place: str) -> "InputError":
        """The same error, with `place` before its own."""
        placed = InputError(self.words, inside(place, self.place))
        placed.details = self.details
        return placed

    @property
    def subject(self) -> Message | None:
        """The hex or company that the place is a key of, as in `tiles.C8`."""
        if (key := _KEY.search(self.place)) is None:
            return None
        return Message("{:place}" if key["hex"] else "{:company}", key["hex"] or key["company"])


class IllegalAction(_Explained):
    """A well-formed move that breaks the numbered rule of docs/rules.md. Commands exit with 1."""

    violations: tuple["Violation", ...] = ()  # of a run

    def __init__(self, rule: str, message: Words, *parts: object) -> None:
        """With `parts`, `message` is the template of a `Message`."""
        if parts:
            message = Message(str(message), *parts)
        super().__init__(rule, message)
        self.rule = rule
        self.words = message

    def __str__(self) -> str:
        return f"{self.message} (rule {self.rule})"


class Violation(NamedTuple):
    """One broken route rule: a stable code, an explanation and the hexes to point at."""

    code: str
    message: str
    hexes: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class IllegalRun(RevenueError):
    """Routes that had to be legal, such as pins, and are not. Commands exit with 1."""

    def __init__(self, violations: tuple[Violation, ...]) -> None:
        super().__init__(violations)
        self.violations = violations

    def __str__(self) -> str:
        return "; ".join(map(str, self.violations))


class within:  # a class, as a generator would cost five times as much for each case of a file
    """Put `place`, such as a file's name, before the place of any InputError raised inside."""

    def __init__(self, place: str) -> None:
        self.place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, InputError):
            raise error.inside(self.place) from None


def inside(outer: str, inner: str) -> str:
    """One place within another. Either may be empty."""
    return f"{outer}: {inner}" if outer and inner else outer or inner


def quote(value: object) -> str:
    """Show a user's value in a message: short, on one line and harmless."""
    if isinstance(value, str):
        short = value if len(value) <= 40 else value[:37] + "..."
        return f"'{printable(short)}'"
    if isinstance(value, dict):
        return "an object"
    if type(value).__module__.startswith("revenue."):  # its text, cut short, would only puzzle
        return a_type(value)
    if isinstance(value, list | tuple):
        return "a list"
    if value is None:
        return "null"
    if isinstance(value, int) and abs(value) > 10**30:
        return "a huge number"
    return printable(str(value).lower() if isinstance(value, bool) else str(value)[:40])


def a_type(value: object) -> str:
    if value is None or isinstance(value, str | PathLike):
        return "None" if value is None else "text" if isinstance(value, str) else "a path"
    name = type(value).__name__
    return f"{'an' if name[0] in 'AEIOUaeiou' else 'a'} {name}"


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
