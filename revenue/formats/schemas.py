"""JSON Schemas of the files in their clean form. The readers forgive more."""

from collections.abc import Callable, Iterable
from typing import Any

from revenue.board.hexes import HEXES
from revenue.board.names import MAX_TRAINS
from revenue.board.position import MAX_TOKENS
from revenue.board.rules import COMPANIES, DEFAULT_RULES, PHASES, PRESETS, TRAINS
from revenue.board.tiles import TILES
from revenue.routes.run import MAX_ROUTES
from revenue.routes.typed import MAX_ROUTE_HEXES
from revenue.storage.reading import MAX_NUMBER

Schema = dict[str, Any]

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_HEX = {"$ref": "#/$defs/hex"}


def _object(properties: Schema, *required: str) -> Schema:
    closed = {"type": "object", "properties": properties, "additionalProperties": False}
    return closed | ({"required": list(required)} if required else {})


def _document(title: str, properties: Schema, required: str) -> Schema:
    body = _object({"$schema": {"type": "string"}, **properties}, required)
    hexes = {"hex": _pattern(_any_of(HEXES))}
    return {"$schema": _DIALECT, "title": title, **body, "$defs": hexes}


def _list(items: Schema, limit: int) -> Schema:
    return {"type": "array", "items": items, "maxItems": limit}


def _any_of(words: Iterable[str]) -> str:
    return f"({'|'.join(words)})"


def _pattern(pattern: str) -> Schema:
    return {"type": "string", "pattern": f"^{pattern}$"}


def _names(names: Iterable[str]) -> Schema:
    """One of `names`; a number may stand for its digits."""
    return {"enum": [*names, *(int(name) for name in names if name.isdigit())]}


def _told(description: str, schema: Schema) -> Schema:
    return {"description": description, **schema}


def _position() -> Schema:
    cities = _any_of(place.id for place in HEXES.values() if place.kind == "city")
    token = _told("HEX, or HEX-i in a hex of several cities.", _pattern(f"{cities}(-[0-2])?"))
    trains = _told("P is the Pullman.", _list(_names(TRAINS), MAX_TRAINS))
    company = _object({"trains": trains, "tokens": _list(token, MAX_TOKENS)})
    laid = _told("TILE/ROTATION.", _pattern(f"{_any_of(TILES)}/[0-5]"))
    properties = {
        "phase": _names(PHASES),
        "tiles": {"type": "object", "propertyNames": _HEX, "additionalProperties": laid},
        "companies": {
            "type": "object",
            "propertyNames": {"enum": list(COMPANIES)},
            "additionalProperties": company,
        },
        "company": _told("Whose run is asked for.", {"enum": [*_names(COMPANIES)["enum"], None]}),
        "rules": {"enum": list(PRESETS), "default": DEFAULT_RULES},
    }
    return _document("18EU position", properties, "phase")


def _run() -> Schema:
    amount = {"type": "integer", "minimum": 0, "maximum": MAX_NUMBER}
    place = _told("A hex, or the name of a place.", {"type": "string", "minLength": 2})
    fields = {
        "train": _names(PHASES),
        "hexes": _told("Every hex in order, plain track too.", _list(_HEX, MAX_ROUTE_HEXES)),
        "stops": _told("Counts only where there are no hexes.", _list(place, MAX_ROUTE_HEXES)),
        "revenue": _told("With the bonus, without the Pullman. Ignored as input.", amount),
        "bonus": _told("Red-to-red. Ignored as input.", amount),
    }
    route = _object(fields, "train") | {"anyOf": [{"required": [k]} for k in ("hexes", "stops")]}
    doubled = {"anyOf": [place, _list(place, MAX_ROUTES), {"type": "null"}]}
    properties = {
        "routes": _list(route, MAX_ROUTES),
        "pullman": _told("The doubled stop; a list for two Pullmans.", doubled),
        "revenue": _told("The total that the player claims.", amount),
    }
    return _document("18EU run", properties, "routes")


def _game() -> Schema:
    from msgspec.json import schema

    from revenue.game.saved import SavedGame

    return {"$schema": _DIALECT, "title": "18EU saved game", **schema(SavedGame)}


SCHEMAS: dict[str, Callable[[], Schema]] = {"position": _position, "run": _run, "game": _game}
