"""The expert's move in a game, with its reason."""

from typing import Any

from revenue.reading import read_fields
from revenue.web import records


def answer(data: object) -> dict[str, Any]:
    from revenue.bots import hint

    fields = read_fields(data, "", ("game",), required=["game"])
    return dict(hint(records.read_game(fields["game"])).to_dict())
