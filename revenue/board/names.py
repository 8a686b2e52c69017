"""Reads the game's words as people type them: hexes, tiles, trains, companies and tokens."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache

from revenue.board.hexes import HEXES, Token, centres_on
from revenue.board.labels import BOX_HEXES, FROM_BOX
from revenue.board.rules import COMPANIES, CORPORATIONS, PHASES, PRESETS, PULLMAN, SITE, TRAINS
from revenue.board.tiles import TILES, Laid
from revenue.errors import InputError, quote
from revenue.storage.reading import either, read_list, read_word, suggestion
from revenue.text import BOX, OURS, LabelSet, Message, Words, coordinate, in_use, using
from revenue.text.labels import BOX_NAMES

MAX_TRAINS = 12
TO_TYPE_PRINTED = "to type those, use --labels box"  # a part that a table replaces

# Each of these can mean only one corporation, and so is taken under any labels.
_ALIASES = {
    "SNCB": "BNR",
    "NS": "DR",
    "KBS": "RBSR",
    "KPEV": "RPR",
    "KKOB": "AIRS",
    "KKOEB": "AIRS",
}
_COORDINATE = re.compile(r"([A-Z])-?([0-9]{1,3})")  # the rulebook writes M-8
_MINOR, _TRAIN = re.compile(r"^(MINOR|M)?#?(?=[0-9])"), re.compile(r"-?(TRAIN|T)$")

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_LABEL = re.compile(r"([^()]{1,60})\(([A-Za-z][0-9]{1,2})\)")  # as we print it: Brussels (C8)
SIDE_NAMES = ("S", "SW", "NW", "N", "NE", "SE")


def _fold(text: str) -> str:
    if text.isascii():
        return "".join(text[:100].lower().split())
    letters = unicodedata.normalize("NFKD", text[:100].casefold())
    return "".join(c for c in letters if not unicodedata.combining(c) and not c.isspace())


@cache
def _hexes_by_spelling(labels: LabelSet) -> dict[str, str]:
    spellings = {hex_id.lower(): hex_id for hex_id in HEXES}
    if labels == BOX:
        typed = ((f"{at[0]}{dash}{at[1:]}", at) for at in FROM_BOX for dash in ("", "-"))
        spellings = {word.lower(): FROM_BOX[printed] for word, printed in typed}
    for place in HEXES.values():
        names = [place.name, *place.also] if place.name else []
        if place.kind == "port":
            city = HEXES[place.neighbours[place.centres[0].sides[0]] or place.id]
            forms = ("{} port", "{} (port)", "port {}", "port of {}")
            names = [form.format(name) for name in (city.name, *city.also) for form in forms]
        for name in names:
            spellings[_fold(name)] = spellings[_fold(name.translate(_UMLAUTS))] = place.id
    return spellings


def find_hex(word: str, labels: LabelSet = OURS) -> str | None:
    """The hex that a coordinate or a place name means, if any."""
    return word if labels == OURS and word in HEXES else _hexes_by_spelling(labels).get(_fold(word))


def read_hex(value: object, place: str = "", labels: LabelSet = OURS) -> str:
    word = read_word(value, place)
    hex_id = find_hex(word, labels)
    if hex_id is None and (label := _LABEL.fullmatch(word)):
        hex_id, said = read_hex(label[1], place, labels), read_hex(label[2], place, labels)
        if hex_id != said:
            with using(labels):
                fault = f"{label[1].strip()} is {coordinate(hex_id)}, not {coordinate(said)}"
            raise InputError(fault, place)
    if hex_id is not None:
        return hex_id
    typed = _COORDINATE.fullmatch(_fold(word).upper())
    if typed and labels == BOX:
        raise InputError(_not_in_the_box(typed[1], int(typed[2])), place)
    if typed:
        raise InputError(_not_ours(quote(word), typed[1], int(typed[2])), place)
    with using(labels):
        raise InputError(f"unknown hex {quote(word)}{_near_names(word, labels)}", place)


def _not_in_the_box(row: str, column: int) -> str:
    word = f"{row}{column}"
    near = [name for name in (f"{row}{column - 1}", f"{row}{column + 1}") if name in FROM_BOX]
    hint = f"did you mean {either(near)}?" if near else "its rows are A to V, its columns 1 to 14"
    if word in HEXES:
        printed = " ".join(filter(None, (HEXES[word].name, BOX_HEXES[word])))
        hint = f"as a coordinate of 18xx.games (without --labels box) it would be {printed}"
    return f"the box's map has no hex {word}; {hint}"


def _not_ours(word: str, letter: str, row: int) -> Words:
    if hex_id := FROM_BOX.get(f"{letter}{row}"):
        ours = ", ".join(filter(None, (HEXES[hex_id].name, f"our {hex_id}")))
        ways = "files always use ours" if in_use() == BOX else TO_TYPE_PRINTED
        template = "unknown hex {}; in the coordinates printed on the box it is {} ({})"
        return Message(template, word, ours, ways)
    near = [h.id for h in HEXES.values() if h.id[0] == letter and abs(h.row - row) <= 2]
    hint = f"did you mean {either(near)}?" if near else "the map runs from A6 to N17"
    return f"unknown hex {word}; {hint}"


def _near_names(word: str, labels: LabelSet) -> str:
    if (city := re.fullmatch(r"(.+)-[0-9]", word)) and (hex_id := find_hex(city[1], labels)):
        only = f"name only the hex, {coordinate(hex_id)}"
        return f"; {only}: the track tells which of its cities is meant"
    if _fold(word) == "port":
        return f"; say {either(h.name or h.id for h in HEXES.values() if h.kind == 'port')}"
    names = [name for h in HEXES.values() if h.name for name in (h.name, *h.also)]
    near = suggestion(word, names, listing=False)
    return near or f"; give a coordinate such as {coordinate('C8')}, or a name"


def _choose(word: str, key: str, choices: Iterable[str], what: str, place: str) -> str:
    if key not in choices:
        raise InputError(f"unknown {what} {quote(word)}{suggestion(key, choices)}", place)
    return key


def read_company(value: object, place: str = "", labels: LabelSet = OURS) -> str:
    word = read_word(value, place)
    key = _MINOR.sub("", _fold(word).upper())
    return _corporation(word, key, COMPANIES, "company", place, labels)


def read_corporation(value: object, place: str = "", labels: LabelSet = OURS) -> str:
    word = read_word(value, place)
    return _corporation(word, _fold(word).upper(), CORPORATIONS, "corporation", place, labels)


def _corporation(
    word: str, key: str, choices: tuple[str, ...], what: str, place: str, labels: LabelSet
) -> str:
    name = "GSR" if key == "DR" and labels == BOX else _ALIASES.get(key, key)
    if name not in choices:
        if labels == BOX:
            choices = tuple(BOX_NAMES.get(choice, choice) for choice in choices)
        near = suggestion(key, choices, listing=False) or suggestion(key, _ALIASES, listing=False)
        raise InputError(f"unknown {what} {quote(word)}{near or suggestion(key, choices)}", place)
    return name


def read_train(value: object, place: str = "") -> str:
    word = read_word(value, place)
    key = _TRAIN.sub("", _fold(word).upper())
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
    if (turn := _fold(rotation)) not in ("0", "1", "2", "3", "4", "5"):
        raise InputError(f"{quote(word)} needs a rotation from 0 to 5, as in {tile}/2", place)
    return Laid(tile, int(turn))


def read_city(value: object, place: str = "", labels: LabelSet = OURS) -> tuple[str, int | None]:
    """The hex of `HEX` or `HEX-i`, and the city's number if there is one."""
    word = read_word(value, place)
    numbered = re.fullmatch(r"(.{2,100}?) ?[-–—] ?([0-9]{1,3})", word)
    if numbered is None or find_hex(word, labels):
        return read_hex(word, place, labels), None
    return read_hex(numbered[1], place, labels), int(numbered[2])


def city_text(value: object, place: str = "", labels: LabelSet = OURS) -> str:
    """A typed city as a file has it, before the tile that lies there is known."""
    hex_id, city = read_city(value, place, labels)
    return hex_id if city is None else f"{hex_id}-{city}"


def read_token(value: object, tiles: Mapping[str, Laid], place: str = "") -> Token:
    """`HEX`, or `HEX-i` where the hex, with `tiles` laid, has several cities."""
    word = f"{value.hex}-{value.city}" if isinstance(value, Token) else value
    hex_id, number = read_city(word, place)
    if HEXES[hex_id].kind != "city":
        raise InputError(Message("{:place} has no city to hold a token", hex_id), place)
    cities = centres_on(hex_id, tiles.get(hex_id))
    if number is not None and number < len(cities):
        return Token(hex_id, number)
    if len(cities) == 1:
        if number is None:
            return Token(hex_id)
        raise InputError(Message("{0:place} has only one city; write {0:hex}", hex_id), place)
    choices = either(
        f"{{0:hex}}-{index} (track to {' and '.join(SIDE_NAMES[side] for side in city.sides)})"
        for index, city in enumerate(cities)
    )
    raise InputError(
        Message("{0:place} has {1} cities; say " + choices, hex_id, len(cities)), place
    )


def token_text(token: Token, tiles: Mapping[str, Laid]) -> str:
    several = len(centres_on(token.hex, tiles.get(token.hex))) > 1
    return f"{token.hex}-{token.city}" if several else token.hex
