"""Reads the game's words as people type them: hexes, tiles, trains, companies and tokens."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache

from revenue.board.hexes import HEXES, Token, centres_on, place_label
from revenue.board.labels import ALIASES, printed_hint
from revenue.board.rules import COMPANIES, CORPORATIONS, PHASES, PRESETS, PULLMAN, SITE, TRAINS
from revenue.board.tiles import TILES, Laid
from revenue.errors import InputError, quote
from revenue.storage.reading import either, read_list, read_word, suggestion
from revenue.wording import verbatim

MAX_TRAINS = 12

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_LABEL = re.compile(r"([^()]{1,60})\(([A-Za-z][0-9]{1,2})\)")  # as we print it: Brussels (C8)
SIDE_NAMES = ("S", "SW", "NW", "N", "NE", "SE")


def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text[:100].casefold())
    return "".join(c for c in letters if not unicodedata.combining(c) and not c.isspace())


@cache
def _hexes_by_spelling() -> dict[str, str]:
    spellings = {hex_id.lower(): hex_id for hex_id in HEXES}
    for place in HEXES.values():
        names = [place.name, *place.also] if place.name else []
        if place.kind == "port":
            city = HEXES[place.neighbours[place.centres[0].sides[0]] or place.id]
            forms = ("{} port", "{} (port)", "port {}", "port of {}")
            names = [form.format(name) for name in (city.name, *city.also) for form in forms]
        for name in names:
            spellings[_fold(name)] = spellings[_fold(name.translate(_UMLAUTS))] = place.id
    return spellings


def find_hex(word: str) -> str | None:
    """The hex that a coordinate or a place name means, if any."""
    return word if word in HEXES else _hexes_by_spelling().get(_fold(word))


def read_hex(value: object, place: str = "") -> str:
    word = read_word(value, place)
    hex_id = find_hex(word)
    if hex_id is None and (label := _LABEL.fullmatch(word)):
        hex_id, said = read_hex(label[1], place), read_hex(label[2], place)
        if hex_id != said:
            raise InputError(f"{label[1].strip()} is {hex_id}, not {said}", place)
    if hex_id is None:
        raise InputError(f"unknown hex {quote(word)}{_near_hexes(word)}", place)
    return hex_id


def _near_hexes(word: str) -> str:
    if hint := printed_hint(word):
        return verbatim(hint)
    if coordinate := re.fullmatch(r"([A-Z])([0-9]{1,3})", _fold(word).upper()):
        column, row = ord(coordinate[1]) - ord("A"), int(coordinate[2])
        near = [h.id for h in HEXES.values() if h.column == column and abs(h.row - row) <= 2]
        hint = f"; did you mean {either(near)}?" if near else "; the map runs from A6 to N17"
        return verbatim(hint)  # under the box's labels, only a file's coordinate gets this far
    if (city := re.fullmatch(r"(.+)-[0-9]", word)) and (hex_id := find_hex(city[1])):
        return f"; name only the hex, {hex_id}: the track tells which of its cities is meant"
    if _fold(word) == "port":
        return f"; say {either(h.name or h.id for h in HEXES.values() if h.kind == 'port')}"
    names = [name for h in HEXES.values() if h.name for name in (h.name, *h.also)]
    return suggestion(word, names, listing=False) or "; give a coordinate such as C8, or a name"


def _choose(word: str, key: str, choices: Iterable[str], what: str, place: str) -> str:
    if key not in choices:
        raise InputError(f"unknown {what} {quote(word)}{suggestion(key, choices)}", place)
    return key


def read_company(value: object, place: str = "") -> str:
    word = read_word(value, place)
    key = re.sub(r"^(MINOR|M)?#?(?=[0-9])", "", _fold(word).upper())
    return _corporation(word, key, COMPANIES, "company", place)


def read_corporation(value: object, place: str = "") -> str:
    word = read_word(value, place)
    return _corporation(word, _fold(word).upper(), CORPORATIONS, "corporation", place)


def _corporation(word: str, key: str, choices: tuple[str, ...], what: str, place: str) -> str:
    name = ALIASES.get(key, key)
    if name not in choices:
        near = suggestion(key, choices, listing=False) or suggestion(key, ALIASES, listing=False)
        raise InputError(f"unknown {what} {quote(word)}{near or suggestion(key, choices)}", place)
    return name


def read_train(value: object, place: str = "") -> str:
    word = read_word(value, place)
    key = re.sub(r"-?(TRAIN|T)$", "", _fold(word).upper())
    if key.startswith("PU") and key != "PULLMAN":
        raise InputError(f"unknown train {quote(word)}; did you mean Pullman?", place)
    return _choose(word, PULLMAN if key == "PULLMAN" else key, TRAINS, "train", place)


def read_trains(value: object, place: str = "") -> tuple[str, ...]:
    """A list of trains, or text such as `8,8,P` or `6+5`."""
    if isinstance(value, str | int):
        text = read_word(value, place)
        words = re.split(r"(?i)(?! train\b)[ ,;+]+", text, maxsplit=MAX_TRAINS + 1)
        value = [word for word in words if word]
    items = read_list(value, place, MAX_TRAINS)
    return tuple(read_train(item, f"{place}[{i}]") for i, item in enumerate(items))


def read_phase(value: object, place: str = "") -> str:
    word = read_word(value, place)
    return _choose(word, _fold(word).removeprefix("phase"), PHASES, "phase", place)


def read_rules(value: object, place: str = "") -> str:
    word = read_word(value, place)
    key = _fold(word)
    return _choose(word, SITE if key == "18xx" else key, PRESETS, "rules", place)


def read_tile(value: object, place: str = "") -> str:
    word = read_word(value, place)
    return _choose(word, _fold(word).removeprefix("#"), TILES, "tile", place)


def read_laid(value: object, place: str = "") -> Laid:
    """`TILE/ROTATION`, such as `201/2`."""
    word = str(value) if isinstance(value, Laid) else read_word(value, place)
    name, _, rotation = word.partition("/")
    tile = read_tile(name, place)
    if _fold(rotation) not in tuple("012345"):
        raise InputError(f"{quote(word)} needs a rotation from 0 to 5, as in {tile}/2", place)
    return Laid(tile, int(_fold(rotation)))


def read_token(value: object, tiles: Mapping[str, Laid], place: str = "") -> Token:
    """`HEX`, or `HEX-i` where the hex, with `tiles` laid, has several cities."""
    word = f"{value.hex}-{value.city}" if isinstance(value, Token) else read_word(value, place)
    numbered = re.fullmatch(r"(.{1,100}?) ?[-–—] ?([0-9]{1,3})", word)
    hex_id = read_hex(numbered[1] if numbered else word, place)
    if HEXES[hex_id].kind != "city":
        raise InputError(f"{place_label(hex_id)} has no city to hold a token", place)
    cities = centres_on(hex_id, tiles.get(hex_id))
    if numbered and int(numbered[2]) < len(cities):
        return Token(hex_id, int(numbered[2]))
    if len(cities) == 1:
        if not numbered:
            return Token(hex_id)
        raise InputError(f"{place_label(hex_id)} has only one city; write {hex_id}", place)
    choices = either(
        f"{hex_id}-{index} (track to {' and '.join(SIDE_NAMES[side] for side in city.sides)})"
        for index, city in enumerate(cities)
    )
    raise InputError(f"{place_label(hex_id)} has {len(cities)} cities; say {choices}", place)


def token_text(token: Token, tiles: Mapping[str, Laid]) -> str:
    several = len(centres_on(token.hex, tiles.get(token.hex))) > 1
    return f"{token.hex}-{token.city}" if several else token.hex
