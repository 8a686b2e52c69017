"""Reads the tiles and the companies of a position.

Most files spell everything as we write it, and a table of those spellings reads them at once.
Whatever the tables lack is read word by word, which also finds and names any mistake.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from msgspec import Struct

from revenue.board import names, validation
from revenue.board.frozen import FrozenDict, like_dataclass
from revenue.board.hexes import HEXES, Token, centres_on
from revenue.board.memo import Memo
from revenue.board.phases import rusted_by
from revenue.board.rotations import read_lay
from revenue.board.rules import COMPANIES, TRAINS
from revenue.board.tiles import LAID, TILES, Laid
from revenue.errors import InputError
from revenue.storage.reading import at, read_fields, read_list, read_mapping
from revenue.text import Message

MAX_TOKENS = 40


@like_dataclass
class Company(Struct, frozen=True, cache_hash=True, repr_omit_defaults=True):
    """What a company has on a board."""

    trains: tuple[str, ...] = ()  # those that run
    tokens: tuple[Token, ...] = ()
    listed: tuple[str, ...] = ()  # in a file, if some have rusted

    @property
    def rusted(self) -> tuple[str, ...]:
        """The trains that a file still lists, and that do not run."""
        return tuple(train for train in self.listed if train not in self.trains)

    def as_listed_in(self, phase: str) -> "Company":
        """The company of a file that lists these trains in that phase."""
        listed, gone = self.listed or self.trains, rusted_by(phase)
        if gone.isdisjoint(listed):
            return Company(listed, self.tokens)
        return Company(tuple(train for train in listed if train not in gone), self.tokens, listed)


def read_tiles(
    value: object, place: str, under: Mapping[str, Laid] | None = None
) -> FrozenDict[str, Laid]:
    """Tiles to lay on those `under` them may also be named by where their track leads."""
    if type(value) is dict:
        spelt = _lays_by_hex()
        try:
            return FrozenDict({key: spelt[key][item] for key, item in value.items()})
        except (KeyError, TypeError):
            pass
    tiles = {}
    for key, item in read_mapping(value, place).items():
        hex_id = names.read_hex(key, place)
        if hex_id in tiles:
            raise InputError(Message("{:place} is given twice", hex_id), place)
        where = f"{place}.{hex_id}"
        if under is None:
            tiles[hex_id] = names.read_laid(item, where)
        else:
            tiles[hex_id] = read_lay(hex_id, item, under.get(hex_id), where)
        validation.refuse_misfit(hex_id, tiles[hex_id], where)
    return FrozenDict(tiles)


@cache
def _lays_by_hex() -> dict[str, dict[str, Laid]]:
    """For each hex, the text of every tile and rotation that is no misfit there."""
    alike = {(site.kind, site.label): site.id for site in HEXES.values()}
    lays = {}
    for sort, hex_id in alike.items():
        fitting = {tile for tile in TILES if not validation.misfit(hex_id, tile)}
        lays[sort] = {text: laid for text, laid in LAID.items() if laid.tile in fitting}
    return {site.id: lays[site.kind, site.label] for site in HEXES.values()}


def read_companies(
    value: object, tiles: Mapping[str, Laid], phase: str
) -> FrozenDict[str, Company]:
    if type(value) is dict:
        try:
            return _as_we_write_them(value, _readings_with(phase, *map(tiles.get, _SPLIT)))
        except (KeyError, TypeError, ValueError):
            pass
    companies: dict[str, Company] = {}
    for key, item in read_mapping(value, "companies").items():
        name = names.read_company(key, "companies")
        if name in companies:
            raise InputError(Message("{:company} is given twice", name), "companies")
        companies[name] = _read_company(item, name, tiles).as_listed_in(phase)
    return FrozenDict({name: companies[name] for name in COMPANIES if name in companies})


# Only the printed hexes with several cities take a tile with several.
_SPLIT = tuple(site.id for site in HEXES.values() if len(site.centres) > 1)
_Readings = Memo[tuple[str, ...], Company]  # by its trains, `_THEN` and its tokens
_THEN = ["then"]
_TRAINS = {train: train for train in TRAINS}


def _as_we_write_them(value: dict[Any, Any], readings: _Readings) -> FrozenDict[str, Company]:
    """Fails at any other spelling. Only lists can be joined to a list."""
    companies = {}
    for name in COMPANIES:
        if name in value and len(item := value[name]) == 2:
            companies[name] = readings[tuple(item["trains"] + _THEN + item["tokens"])]
    if len(companies) < len(value):
        raise KeyError
    return FrozenDict(companies)


@lru_cache(maxsize=1024)
def _readings_with(phase: str, *on_split: Laid | None) -> _Readings:
    return _readings(phase, *map(len, map(centres_on, _SPLIT, on_split)))


@cache
def _readings(phase: str, *cities_on_split: int) -> _Readings:
    """Companies are shared between positions, since a minor is much the same in any."""
    cities = {site.id: Token(site.id) for site in HEXES.values() if site.kind == "city"}
    for hex_id, count in zip(_SPLIT, cities_on_split, strict=True):
        if count > 1:
            del cities[hex_id]
            cities |= {f"{hex_id}-{index}": Token(hex_id, index) for index in range(count)}

    def read(words: tuple[str, ...]) -> Company:
        middle = words.index(_THEN[0])
        trains, tokens = words[:middle], words[middle + 1 :]
        if len(trains) > names.MAX_TRAINS or len(tokens) > MAX_TOKENS:
            raise ValueError
        listed = tuple(_TRAINS[train] for train in trains)
        return Company(listed, tuple(cities[token] for token in tokens)).as_listed_in(phase)

    return Memo(read, 256)


def _read_company(item: object, name: str, tiles: Mapping[str, Laid]) -> Company:
    place = at("companies", name)
    fields = read_fields(item, place, ("trains", "tokens"))
    given = fields.get("tokens", [])
    if isinstance(given, str):
        given = [word for word in given.split(",", MAX_TOKENS) if word.strip()]
    tokens = tuple(
        names.read_token(token, tiles, f"{place}.tokens[{index}]")
        for index, token in enumerate(read_list(given, f"{place}.tokens", MAX_TOKENS))
    )
    return Company(names.read_trains(fields.get("trains", []), f"{place}.trains"), tokens)
