"""Plans over several turns, with the board after each turn."""

from typing import Any

from revenue.analysis.plan import Plan
from revenue.analysis.plan.planning import USUAL_TOP, plan_turn, read_goals
from revenue.analysis.plan.text import proof_text, way_text
from revenue.game.turn import Turn
from revenue.storage.reading import read_fields, read_list, read_number
from revenue.web.fields import MAX_SECONDS, read_seconds
from revenue.web.turns import SUBJECT_KEYS, read_subject, warnings_of

_MOST_WORDS = 20


def answer(data: object) -> dict[str, Any]:
    fields = read_fields(data, "", (*SUBJECT_KEYS, "turns", "to", "top", "trains"))
    subject, company, first_turn = read_subject(fields)
    trains = [str(t) for t in read_list(fields.get("trains", []), "trains", _MOST_WORDS)] or None
    found = plan_turn(
        Turn.what_if(subject, company, first_turn, trains, None),
        turns=read_number(fields["turns"], "turns") if "turns" in fields else None,
        to=read_goals(read_list(fields.get("to", []), "to", _MOST_WORDS), "to"),
        top=read_number(fields.get("top", USUAL_TOP), "top"),
        time_limit=read_seconds(fields) if "time_limit" in fields else None,
        longest=MAX_SECONDS,
    )
    plans = found.to_dict()
    plans.update(proof=proof_text(found), plans=list(map(_shown, found.plans)))
    if found.way is not None:
        plans["way"]["text"] = way_text(found.way, found)
        plans["way"]["plan"] = found.way.plan and _shown(found.way.plan)
    return plans | {"warnings": warnings_of(subject)}


def _shown(plan: Plan) -> dict[str, Any]:
    turns = [turn.to_dict() | {"position": turn.position.to_dict()} for turn in plan.turns]
    return plan.to_dict() | {"turns": turns}
