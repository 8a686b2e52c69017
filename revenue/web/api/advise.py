"""Advice, with the board that each option leads to."""

from typing import Any

from revenue.analysis.advise import HomeOption, MinorOption, advise
from revenue.storage.reading import read_fields
from revenue.web.fields import read_seconds
from revenue.web.turns import SUBJECT_KEYS, read_subject, warnings_of


def answer(data: object) -> dict[str, Any]:
    fields = read_fields(data, "", SUBJECT_KEYS)
    subject, company, first_turn = read_subject(fields)
    found = advise(subject, company, first_turn=first_turn, time_limit=read_seconds(fields))
    advice = found.to_dict()
    for entry, option in zip(advice["options"], found.options, strict=True):
        tokens = [option.token] if option.token else []
        built = found.position.what_if(company=found.company, tiles=option.tiles, tokens=tokens)
        entry["position"] = built.to_dict()
    starts: list[HomeOption | MinorOption] = [*found.homes, *found.minors]
    for entry, start in zip([*advice["homes"], *advice["minors"]], starts, strict=True):
        entry["plan"]["turns"][-1]["position"] = start.plan.turns[-1].position.to_dict()
    return advice | {"warnings": warnings_of(subject)}
