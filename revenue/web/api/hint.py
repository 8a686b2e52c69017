"""The expert's move in a game, with its reason."""

from typing import Any

from revenue.bots import hint
from revenue.game.actions import Lay, PlaceToken
from revenue.storage.reading import read_fields
from revenue.web import records
from revenue.web.turns import warnings_of


def answer(data: object) -> dict[str, Any]:
    fields = read_fields(data, "", ("game",), required=["game"])
    game = records.replayed(fields["game"], "game")
    found = hint(game)
    on_map = found.action.hex if isinstance(found.action, Lay | PlaceToken) else None
    return {**found.to_dict(), "hex": on_map, "warnings": warnings_of(game)}
