"""The expert's move in a game, with its reason."""

from typing import Any

from revenue.bots import hint
from revenue.game.actions import Lay, PlaceToken
from revenue.game.notation import action_text
from revenue.storage.reading import read_fields
from revenue.web import records
from revenue.web.turns import warnings_of


def answer(data: object) -> dict[str, Any]:
    fields = read_fields(data, "", ("game",), required=["game"])
    game = records.replayed(fields["game"], "game")
    found = hint(game)
    on_map = found.action.hex if isinstance(found.action, Lay | PlaceToken) else None
    shown = {"text": action_text(found.action), "hex": on_map}
    return {**found.to_dict(), **shown, "warnings": warnings_of(game)}
