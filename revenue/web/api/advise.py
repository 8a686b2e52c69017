"""What to build, with the board that each option leads to."""

from typing import Any

from revenue.analysis.advise import advise
from revenue.errors import InputError
from revenue.reading import read_fields
from revenue.web.fields import read_flag, read_position, read_seconds
from revenue.web.records import replayed


def answer(data: object) -> dict[str, Any]:
    fields = read_fields(data, "", ("position", "game", "first_turn", "time_limit"))
    if ("position" in fields) == ("game" in fields):
        raise InputError("give either 'position' or 'game'")
    subject = replayed(fields["game"], "game") if "game" in fields else read_position(fields)
    first_turn = read_flag(fields.get("first_turn", False), "first_turn")
    found = advise(subject, first_turn=first_turn, time_limit=read_seconds(fields))
    advice = found.to_dict()
    for entry, option in zip(advice["options"], found.options, strict=True):
        tokens = [option.token] if option.token else []
        built = found.position.what_if(company=found.company, tiles=option.tiles, tokens=tokens)
        entry["position"] = built.to_dict()
    return advice
