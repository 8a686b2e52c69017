"""Every error that the product raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple


class RevenueError(Exception):
    """Base of all our errors."""


class InputError(RevenueError, ValueError):
    """Input that has no meaning. Commands exit with 2."""

    def __init__(self, message: str, place: str = "") -> None:
        super().__init__(message, place)
        self.message = message
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class IllegalAction(RevenueError):
    """A well-formed move that breaks the numbered rule of docs/rules.md. Commands exit with 1."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(rule, message)
        self.rule = rule
        self.message = message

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


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put `place`, such as a file's name, before the place of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        inner = f"{place}: {error.place}" if error.place else place
        raise InputError(error.message, inner) from None


def printable(text: str) -> str:
    """Escape control characters, so that a user's text cannot drive a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quote(value: object) -> str:
    """Show a user's value in a message: short, on one line and harmless."""
    if isinstance(value, str):
        return "'" + printable(value if len(value) <= 40 else value[:37] + "...") + "'"
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list | tuple):
        return "a list"
    if value is None:
        return "null"
    if isinstance(value, int) and abs(value) > 10**30:
        return "a huge number"
    return printable(str(value).lower() if isinstance(value, bool) else str(value)[:40])
