"""The shape of an 18xx.games export, and its ids for tiles, cities, trains and shares."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct

from revenue.board.hexes import HEXES, Token
from revenue.board.rules import CORPORATIONS, TRAINS
from revenue.errors import InputError, quote
from revenue.game.queries import GameView, Train
from revenue.game.saved import ActionId, Number
from revenue.routes.run import MAX_ROUTES
from revenue.routes.typed import MAX_ROUTE_HEXES

TITLE = "18EU"
MAX_RECORD_ACTIONS = 50_000  # with chat, and all that was undone

Id = int | str

# A city without a tile is numbered by its place among the hexes that are printed alike.
_ALIKE = ("B17 C8 D3 D13 E18 G12 H19 J7 M16", "B19 D7 D19 E6 E20 F9 I18 J11")
_BARE_COPIES = {hex_id: copy for group in _ALIKE for copy, hex_id in enumerate(group.split())}


class SitePlayer(Struct):
    name: Id
    id: Id | None = None


class SiteSettings(Struct):
    optional_rules: list[str] | None = None
    auto_routing: Any = None
    pin: Any = None  # the older version of the site that the game is kept on


class SiteGame(Struct):
    players: list[SitePlayer]
    actions: list[Any]
    settings: SiteSettings | None = None
    id: Id | None = None
    # These play no part in the game, so no value of theirs keeps it from opening.
    mode: Any = None
    status: Any = None
    result: Any = None


class Envelope(Struct):
    """What is read of every action, undone or not."""

    type: str
    id: ActionId | None = None
    action_id: Number | None = None
    auto_actions: list[Any] | None = None


class SiteRoute(Struct):
    train: str
    connections: Annotated[list[list[str]], Meta(max_length=MAX_ROUTE_HEXES)] = []
    hexes: list[str] | None = None
    revenue: Number | None = None


class SiteMove(Struct):
    """The fields of all moves together; each type needs only some."""

    type: str
    entity: Id
    entity_type: str | None = None
    minor: Id | None = None
    price: Number | None = None
    corporation: str | None = None
    share_price: Any = None  # the cell of a `par`; on any other move it plays no part
    shares: Annotated[list[str], Meta(min_length=1, max_length=9)] | None = None
    percent: Number | None = None
    hex: str | None = None
    tile: str | None = None
    rotation: Number | None = None
    city: str | None = None
    routes: Annotated[list[SiteRoute], Meta(max_length=MAX_ROUTES)] | None = None
    kind: str | None = None
    train: str | None = None


# What a move may carry beyond what we need. It is kept, so that an export gives it back.
OPTIONAL_FIELDS = {
    "place_token": ("slot", "tokener"),
    "buy_train": ("variant",),
    "run_routes": ("routes", "extra_revenue", "subsidy"),
    "buy_shares": ("shares",),
    "end_game": ("entity", "entity_type"),
}


def read_piece(text: str, what: str) -> tuple[str, int]:
    """A name and a copy, as in `8-0`."""
    match = re.fullmatch(r"(\w{1,5})-([0-9]{1,6})", text)
    if match is None:
        raise InputError(f"{quote(text)} is not the id of a {what}")
    return match[1], int(match[2])


def read_site_train(text: str) -> Train:
    name, number = read_piece(text, "train")
    if name not in TRAINS:
        raise InputError(f"18EU has no train {quote(text)}")
    return Train(name, number)


def train_id(name: str, number: int | None) -> str:
    return f"{name}-{number}"


def read_shares(texts: list[str]) -> tuple[str, tuple[int, ...]]:
    """A corporation, and the numbers of the certificates named."""
    corporation = texts[0].partition("_")[0]
    for text in texts:
        if corporation not in CORPORATIONS or not re.fullmatch(f"{corporation}_[0-8]", text):
            raise InputError(f"{quote(text)} is not a share of the one corporation that is meant")
    return corporation, tuple(int(text[-1]) for text in texts)


def _tile_id(game: GameView, hex_id: str) -> str:
    laid = game.board.tiles.get(hex_id)
    if laid is not None:
        return f"{laid.tile}-{game.tile_copy(hex_id)}"
    return f"{hex_id}-{_BARE_COPIES.get(hex_id, 0)}"


def city_id(game: GameView, city: Token) -> str:
    return f"{_tile_id(game, city.hex)}-{city.city}"


def read_city(game: GameView, text: str) -> Token:
    tile, _, index = text.rpartition("-")
    name, tiles = tile.partition("-")[0], game.board.tiles
    for hex_id in (name,) if name in HEXES else (h for h in tiles if tiles[h].tile == name):
        # Our own earlier exports gave every city without a tile the number 0.
        bare = hex_id not in tiles and tile == f"{hex_id}-0"
        if (bare or _tile_id(game, hex_id) == tile) and index in ("0", "1", "2"):
            return Token(hex_id, int(index))
    raise InputError(f"the city {quote(text)} is not on the map")
