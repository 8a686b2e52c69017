"""What a hex and a corporation are called: as on 18xx.games, or as in the box (docs/box.md)."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

LabelSet = Literal["18xx.games", "box"]
OURS: LabelSet = "18xx.games"
BOX: LabelSet = "box"

BOX_NAMES = {
    "BNR": "SNCB",
    "DR": "NS",
    "FS": "FS",
    "RBSR": "KBS",
    "RPR": "KPEV",
    "AIRS": "KKÖB",
    "SNCF": "SNCF",
    "GSR": "DR",
}

_IN_USE: ContextVar[LabelSet] = ContextVar("labels", default=OURS)


@contextmanager
def using(labels: LabelSet) -> Iterator[None]:
    """Hand `labels` to all that is worded inside."""
    earlier = _IN_USE.set(labels)
    try:
        yield
    finally:
        _IN_USE.reset(earlier)


def in_use() -> LabelSet:
    return _IN_USE.get()


def box_coordinate(hex_id: str) -> str:
    """The box gives a row a letter and a column a number, and 18xx.games does the opposite."""
    return f"{chr(ord('A') + int(hex_id[1:]) - 1)}{ord(hex_id[0]) - ord('A') + 1}"


def coordinate(place: str) -> str:
    """A hex such as `A10`, or a city such as `A10-1`, for a person to read."""
    if in_use() == OURS:
        return place
    hex_id, dash, city = place.partition("-")
    return box_coordinate(hex_id) + dash + city


def short_name(company: str) -> str:
    """A company as on its token, for a person to read."""
    return company if in_use() == OURS else BOX_NAMES.get(company, company)
