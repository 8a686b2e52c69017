"""A game that starts from a written table."""

from typing import Any

from revenue.game.game import Game
from revenue.reading import read_fields, read_mapping
from revenue.web.records import game_text

MAX_BYTES = 2**18


def answer(data: object) -> dict[str, Any]:
    table = read_mapping(read_fields(data, "", ["table"], required=["table"])["table"], "table")
    game = Game.from_table({str(key): value for key, value in table.items()})
    return {
        "game": game_text(game),
        "text": game.to_table(),
        "warnings": game.warnings(),
        "bank": game.table and game.table.bank,
    }
