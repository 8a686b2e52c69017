"""The last rounds of a game, scored."""

from typing import Any

from revenue.analysis.finish import finish
from revenue.analysis.finish.score import ending_text, other_ending_text, winner_text
from revenue.storage.reading import read_fields, read_number
from revenue.web.fields import read_seconds
from revenue.web.records import replayed, with_figures


def answer(data: object) -> dict[str, Any]:
    fields = read_fields(data, "", ["game", "at", "time_limit"], required=["game"])
    game = with_figures(replayed(fields["game"], "game"))
    if "at" in fields:
        game = game.at(read_number(fields["at"], "at"))
    score = finish(game, time_limit=read_seconds(fields))
    return score.to_dict() | {
        "winner": winner_text(score),
        "ending": ending_text(score),
        "other": other_ending_text(score),
    }
