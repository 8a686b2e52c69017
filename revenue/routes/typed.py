"""Routes as players type them: `3: Rotterdam, Antwerp, Brussels` or `5:C8 C6 C4`."""

import re

from revenue.board.names import find_hex, read_hex, read_train
from revenue.errors import InputError, quote

MAX_ROUTE_HEXES = 300

# A dash before a digit is not one: it belongs to a token such as A10-1, which read_hex explains.
_SEPARATORS = re.compile(r"(?:[,;<>=+‐-―−←-⇿➔-➿⟵-⟿]|-(?![0-9]))+")
_LONGEST_NAME = 3  # words, as in "Frankfurt am Main"
_MAX_LETTERS = 40 * MAX_ROUTE_HEXES


def read_places(text: str, place: str = "") -> tuple[str, ...]:
    """Hexes or names, set apart by commas, dashes, arrows or just spaces."""
    if len(text) > _MAX_LETTERS:
        raise InputError(f"is longer than the limit of {_MAX_LETTERS} letters", place)
    names = [name for part in _SEPARATORS.split(text) for name in _names(part.split())]
    if len(names) > MAX_ROUTE_HEXES:
        raise InputError(f"has more than the limit of {MAX_ROUTE_HEXES} hexes", place)
    return tuple(read_hex(name, place) for name in names)


def _names(words: list[str]) -> list[str]:
    names: list[str] = []
    while words:
        # The longest name first: "Amsterdam port" is one stop.
        sizes = range(min(len(words), _LONGEST_NAME), 0, -1)
        size = next((size for size in sizes if find_hex(" ".join(words[:size]))), 0)
        name, words = " ".join(words[: size or 1]), words[size or 1 :]
        if names and not size and (name.startswith("(") or _nearly_port(name)):
            names[-1] += f" {name}"
        else:
            names.append(name)
    return names


def _nearly_port(word: str) -> bool:
    return len(set(word.lower()) ^ set("port")) <= 1


def read_typed_route(text: str, place: str = "") -> tuple[str, tuple[str, ...]]:
    """The train and the places of `TRAIN: PLACES`."""
    train, colon, places = text.partition(":")
    if not colon:
        example = "as in '3: Rotterdam, Antwerp, Brussels'"
        raise InputError(f"{quote(text)} must start with its train, {example}", place)
    return read_train(train, place), read_places(places, place)


def has_names(text: str) -> bool:
    """Whether `TRAIN: PLACES` calls a place by name. A coordinate has only one letter."""
    return re.search(r"[^\W\d]{2}", text.partition(":")[2]) is not None
