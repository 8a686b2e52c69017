"""Whose turn it is in a game, what the best run earns, and what to click on 18xx.games."""

from typing import Any

from revenue.analysis.briefing import brief, train_labels
from revenue.storage.reading import read_fields
from revenue.web.fields import read_seconds
from revenue.web.records import replayed
from revenue.web.turns import warnings_of


def answer(data: object) -> dict[str, Any]:
    fields = read_fields(data, "", ("game", "time_limit"), ["game"])
    game = replayed(fields["game"], "game")
    briefing = brief(game, time_limit=read_seconds(fields))
    more = {"labels": train_labels(briefing.clicks), "warnings": warnings_of(game)}
    return briefing.to_dict() | more
