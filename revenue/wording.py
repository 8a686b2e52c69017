"""Lets text be shown in other words than it was written in, without touching the user's own.

All code writes our names and coordinates. Where a person reads the text, `shown` puts it into the
labels that they asked for (`revenue.board.labels`). A player may be called DR and a file A10.json,
so such text goes through `verbatim` first, which marks what must stay.
"""

from contextvars import ContextVar
from typing import Protocol

MARK = "\u2060"  # takes no room, so it does no harm where it is left in


class Wording(Protocol):
    def translated(self, text: str) -> str:
        """With every unmarked word in the other labels, and marked."""

    def marked(self, text: str) -> str:
        """With a mark before each word that `translated` would change."""

    def as_typed(self, text: str) -> str:
        """A piece of input as the person wrote it, marked."""


ACTIVE: ContextVar[Wording | None] = ContextVar("wording", default=None)


def verbatim(text: str) -> str:
    """A user's own text, such as a player's or a file's name, on its way into a message."""
    wording = ACTIVE.get()
    return text if wording is None else wording.marked(text)


def as_typed(text: str) -> str:
    wording = ACTIVE.get()
    return text if wording is None else wording.as_typed(text)


def translated(text: str) -> str:
    """For text that must be measured before it is shown. Showing it then changes nothing more."""
    wording = ACTIVE.get()
    return text if wording is None else wording.translated(text)


def shown(text: str) -> str:
    """Text as a person is to read it."""
    return unmarked(translated(text))


def unmarked(text: str) -> str:
    """For a file, which always has our labels."""
    return text if ACTIVE.get() is None else text.replace(MARK, "")


def unmarked_json(text: str) -> str:
    if ACTIVE.get() is None:
        return text
    return "\\\\".join(part.replace("\\u2060", "") for part in text.split("\\\\"))
