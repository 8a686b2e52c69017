"""Routes as players type them: `3: Rotterdam, Antwerp, Brussels` or `5:C8 C6 C4`."""

import re

from revenue.board.hexes import HEXES
from revenue.board.names import find_hex, read_hex, read_train
from revenue.errors import InputError, quote
from revenue.text import OURS, LabelSet

MAX_ROUTE_HEXES = 300

# A dash before a digit is not one: it belongs to a token such as A10-1, which read_hex explains.
_SEPARATORS = re.compile(r"(?:[,;<>=+‐-―−←-⇿➔-➿⟵-⟿]|-(?![0-9]))+")
# 18xx.games writes every stop, and then any bonus: `G2-J5-K4-L5-N5 + R2R(20)`.
_SITE_FORM = re.compile(r"[a-z][0-9]+(?:[-‐-―−][a-z][0-9]+)+", re.I)
_SITE_BONUS = re.compile(r"\+? ?R2R ?\( ?[0-9]+ ?\)$", re.I)
_SITE_LOG = re.compile(r"\bruns an? (\w+) train for [^:]{1,12}:", re.I)
_LONGEST_NAME = 3  # words, as in "Frankfurt am Main"
_MAX_LETTERS = 40 * MAX_ROUTE_HEXES


def read_places(text: str, place: str = "", labels: LabelSet = OURS) -> tuple[str, ...]:
    """Hexes or names, set apart by commas, dashes, arrows or just spaces."""
    if len(text) > _MAX_LETTERS:
        raise InputError(f"is longer than the limit of {_MAX_LETTERS} letters", place)
    parts = _SEPARATORS.split(_without_bonus(text))
    names = [name for part in parts for name in _names(part.split(), labels)]
    if len(names) > MAX_ROUTE_HEXES:
        raise InputError(f"has more than the limit of {MAX_ROUTE_HEXES} hexes", place)
    return tuple(read_hex(name, place, labels) for name in names)


def in_site_form(text: str) -> bool:
    """Whether the places are written as 18xx.games writes a route, which leaves no stop out."""
    return _SITE_FORM.fullmatch(_without_bonus(text)) is not None


def _without_bonus(text: str) -> str:
    return _SITE_BONUS.sub("", " ".join(text.split())).strip()


def _names(words: list[str], labels: LabelSet) -> list[str]:
    names: list[str] = []
    while words:
        # The longest name first: "Amsterdam port" is one stop.
        sizes = range(min(len(words), _LONGEST_NAME), 0, -1)
        size = next((size for size in sizes if find_hex(" ".join(words[:size]), labels)), 0)
        name, words = " ".join(words[: size or 1]), words[size or 1 :]
        if names and not size and (name.startswith("(") or _nearly_port(name)):
            names[-1] += f" {name}"
        else:
            names.append(name)
    return names


def _nearly_port(word: str) -> bool:
    return len(set(word.lower()) ^ set("port")) <= 1


def read_typed_route(
    text: str, place: str = "", labels: LabelSet = OURS
) -> tuple[str, tuple[str, ...]]:
    """The train and the places of `TRAIN: PLACES`."""
    train, places = split_route(text, place)
    return read_train(train, place), read_places(places, place, labels)


def route_text(text: str, labels: LabelSet, place: str = "") -> str:
    """A typed route in our labels, and in its own form, which says if stops may be left out."""
    train, places = read_typed_route(text, place, labels)
    written = split_route(text)[1]
    if has_names(written) and not in_site_form(written):
        places = tuple(HEXES[hex_id].name or hex_id for hex_id in places)
    return f"{train}: {('-' if in_site_form(written) else ', ').join(places)}"


def split_route(text: str, place: str = "") -> tuple[str, str]:
    """The words for the train and for the places, also of a line of the site's log."""
    if logged := _SITE_LOG.search(text):
        return logged[1], text[logged.end() :]
    train, colon, places = text.partition(":")
    if not colon:
        example = "as in '3: Rotterdam, Antwerp, Brussels'"
        raise InputError(f"{quote(text)} must start with its train, {example}", place)
    return train, places


def has_names(text: str) -> bool:
    """Whether a list calls a place by name. A coordinate has only one letter."""
    return re.search(r"[^\W\d]{2}", text) is not None
