"""Reads the tiles and the companies of a position.

Most files spell everything as we write it, and a table of those spellings reads them at once.
Whatever the tables lack is read word by word, which also finds and names any mistake.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from revenue.board import names, validation
from revenue.board.frozen import FrozenDict
from revenue.board.hexes import HEXES, Token, centres_on
from revenue.board.phases import rusted_by
from revenue.board.rotations import read_lay
from revenue.board.rules import COMPANIES, TRAINS
from revenue.board.tiles import TILES, Laid
from revenue.errors import InputError
from revenue.storage.reading import at, read_fields, read_list, read_mapping
from revenue.text import Message

MAX_TOKENS = 40


@dataclass(frozen=True, slots=True)
class Company:
    trains: tuple[str, ...] = ()  # those that run
    tokens: tuple[Token, ...] = ()
    listed: tuple[str, ...] = field(default=(), repr=False)  # in a file, if some have rusted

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
    lays = {
        sort: {
            f"{tile}/{rotation}": Laid(tile, rotation)
            for tile in TILES
            if not validation.misfit(hex_id, tile)
            for rotation in range(6)
        }
        for sort, hex_id in alike.items()
    }
    return {site.id: lays[site.kind, site.label] for site in HEXES.values()}


def read_companies(
    value: object, tiles: Mapping[str, Laid], phase: str
) -> FrozenDict[str, Company]:
    companies: dict[str, Company] = {}
    cities = _cities_by_text(tiles)
    for key, item in read_mapping(value, "companies").items():
        name = _COMPANIES.get(key) or names.read_company(key, "companies")
        if name in companies:
            raise InputError(Message("{:company} is given twice", name), "companies")
        companies[name] = _as_we_write_it(item, cities) or _read_company(item, name, tiles)
    gone = rusted_by(phase)
    for name, company in companies.items() if gone else ():
        if not gone.isdisjoint(company.trains):
            companies[name] = company.as_listed_in(phase)
    return FrozenDict({name: companies[name] for name in COMPANIES if name in companies})


_COMPANIES: dict[object, str] = {name: name for name in COMPANIES}
_TRAIN = {train: train for train in TRAINS}.__getitem__
# Only the printed hexes with several cities take a tile with several.
_SPLIT = tuple(site.id for site in HEXES.values() if len(site.centres) > 1)
_LONE_CITIES = {
    site.id: Token(site.id)
    for site in HEXES.values()
    if site.kind == "city" and site.id not in _SPLIT
}


def _cities_by_text(tiles: Mapping[str, Laid]) -> dict[str, Token]:
    cities = _LONE_CITIES.copy()
    for hex_id in _SPLIT:
        cities.update(_cities_on(hex_id, tiles.get(hex_id)))
    return cities


@cache
def _cities_on(hex_id: str, laid: Laid | None) -> dict[str, Token]:
    cities = (Token(hex_id, index) for index in range(len(centres_on(hex_id, laid))))
    return {names.token_text(city, {hex_id: laid} if laid else {}): city for city in cities}


def _as_we_write_it(item: Any, cities: dict[str, Token]) -> Company | None:
    if type(item) is not dict or len(item) != 2:
        return None
    try:
        trains, tokens = item["trains"], item["tokens"]
        if type(trains) is not list or type(tokens) is not list:
            return None
        if len(tokens) == 1 and len(trains) < 3:
            return _with_one_token(cities[tokens[0]], *trains)
        if len(trains) <= names.MAX_TRAINS and len(tokens) <= MAX_TOKENS:
            return Company(tuple(map(_TRAIN, trains)), tuple(map(cities.__getitem__, tokens)))
    except (KeyError, TypeError):
        pass
    return None


@cache
def _with_one_token(city: Token, *trains: str) -> Company:
    """Shared, since a position has up to fifteen minors and they differ in so little."""
    return Company(tuple(map(_TRAIN, trains)), (city,))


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
