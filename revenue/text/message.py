"""A sentence that keeps its hexes and companies as data until somebody reads it."""

from collections.abc import Callable, Iterable
from string import Formatter
from typing import Any

from revenue.text.labels import LabelSet, coordinate, short_name, using

_Wording = Callable[[str], str]
_KINDS: dict[str, _Wording] = {"hex": coordinate, "short": short_name}


def part(kind: str) -> Callable[[_Wording], _Wording]:
    """Have a function word the parts of one kind, for those that take the map or the rules."""
    return lambda wording: _KINDS.setdefault(kind, wording)


class _Parts(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        wording = _KINDS.get(format_spec)
        return format(value, format_spec) if wording is None else wording(value)


class Message:
    """`Message("{:company} cannot reach {:place}", company, hex_id)`, with `str.format`'s syntax.

    A part is a `place` (`Paris (A10)`), a `hex` (`A10`), a `company` (`minor 3`), its `short` name
    (`3`) or another message. Any other, such as a player's name, is shown as it is. So users' text
    goes in a part, never in the template.
    """

    __slots__ = ("parts", "template")

    def __init__(self, template: str, *parts: object) -> None:
        self.template = template
        self.parts = parts

    def __str__(self) -> str:
        return _Parts().vformat(self.template, self.parts, {})

    def __repr__(self) -> str:
        return f"Message({', '.join(map(repr, (self.template, *self.parts)))})"


Words = str | Message


def joined(separator: str, parts: Iterable[object], kind: str = "") -> Message:
    """Like `separator.join`, but the parts stay typed."""
    parts = tuple(parts)
    return Message(separator.join([f"{{:{kind}}}"] * len(parts)), *parts)


def one_of(parts: Iterable[object], kind: str = "") -> Message:
    """`a, b or c`, with parts that stay typed."""
    *others, last = parts
    end = joined("", [last], kind)
    return Message("{} or {}", joined(", ", others, kind), end) if others else end


def worded(thing: object, labels: LabelSet) -> str:
    """A message, an error or a result as text in these labels."""
    with using(labels):
        return str(thing)


def and_text(words: Iterable[str]) -> str:
    """`a, b and c`."""
    listed = list(words)
    return " and ".join(filter(None, (", ".join(listed[:-1]), *listed[-1:])))


def capital(text: str) -> str:
    """To begin a sentence. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]
