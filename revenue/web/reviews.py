"""Looking back at a game's runs, and ahead at what to build."""

from itertools import groupby
from time import monotonic
from typing import Any

from revenue.analysis.advise import advise
from revenue.analysis.audit import Audit, audit_run
from revenue.errors import InputError
from revenue.reading import read_fields
from revenue.web.fields import read_flag, read_position, read_seconds
from revenue.web.records import read_game


def review(data: object) -> dict[str, Any]:
    fields = read_fields(data, "", ("game", "time_limit"), ["game"])
    game = read_game(fields["game"])
    deadline = monotonic() + read_seconds(fields)
    runs = tuple(audit_run(run, max(deadline - monotonic(), 0)) for run in game.runs())
    audit = Audit(game.players, runs)
    steps = []
    for action, moves in groupby(game.history(), key=lambda played: played.move.id):
        played = list(moves)  # the site's automatic actions share their parent's id
        log = [line for move in played for line in move.after.log]
        steps.append({"action": action, "round": played[0].before.round_name, "log": log})
    return {
        **audit.to_dict(),
        "runs": [{**run.to_dict(), "position": run.position.to_dict()} for run in runs],
        "summary": audit.summary(),
        "steps": steps,
    }


def advice(data: object) -> dict[str, Any]:
    fields = read_fields(data, "", ("position", "game", "first_turn", "time_limit"))
    if ("position" in fields) == ("game" in fields):
        raise InputError("give either 'position' or 'game'")
    subject = read_game(fields["game"]) if "game" in fields else read_position(fields)
    first_turn = read_flag(fields.get("first_turn", False), "first_turn")
    found = advise(subject, first_turn=first_turn, time_limit=read_seconds(fields))
    answer = found.to_dict()
    for entry, option in zip(answer["options"], found.options, strict=True):
        tokens = [option.token] if option.token else []
        built = found.position.what_if(company=found.company, tiles=option.tiles, tokens=tokens)
        entry["position"] = built.to_dict()
    return answer
