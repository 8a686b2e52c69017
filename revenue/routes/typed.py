"""Routes as players type them: `3: Rotterdam, Antwerp, Brussels` or `5:C8 C6 C4`."""

import re

from revenue.board.names import find_hex, read_hex, read_train
from revenue.errors import InputError, quote

MAX_ROUTE_HEXES = 300

_SEPARATORS = re.compile(r"[,;<>=\-‐-―−←-⇿➔-➿⟵-⟿]+")
_LONGEST_NAME = 3  # words, as in "Frankfurt am Main"


def read_places(text: str, place: str = "") -> tuple[str, ...]:
    """Hexes or names, set apart by commas, dashes, arrows or just spaces."""
    hexes: list[str] = []
    for part in _SEPARATORS.split(text):
        words = part.split()
        while words:
            # The longest name first: "Amsterdam port" is one stop.
            sizes = range(min(len(words), _LONGEST_NAME), 0, -1)
            size = next((size for size in sizes if find_hex(" ".join(words[:size]))), 1)
            hexes.append(read_hex(" ".join(words[:size]), place))
            del words[:size]
            if len(hexes) > MAX_ROUTE_HEXES:
                raise InputError(f"has more than the limit of {MAX_ROUTE_HEXES} hexes", place)
    return tuple(hexes)


def read_typed_route(text: str, place: str = "") -> tuple[str, tuple[str, ...]]:
    """The train and the places of `TRAIN: PLACES`."""
    train, colon, places = text.partition(":")
    if not colon:
        example = "as in '3: Rotterdam, Antwerp, Brussels'"
        raise InputError(f"{quote(text)} must start with its train, {example}", place)
    return read_train(train, place), read_places(places, place)
