"""Every run of a game beside the best, and the steps to go through it by."""

from itertools import groupby
from time import monotonic
from typing import Any

from revenue.analysis.audit import Audit, audit_run
from revenue.progress import report
from revenue.storage.reading import read_fields
from revenue.web.fields import read_seconds
from revenue.web.records import replayed, shows_figures

_NO_HINTS = "Hints are off, so the runs are compared with the best only once the game is over."


def answer(data: object) -> dict[str, Any]:
    fields = read_fields(data, "", ("game", "time_limit"), ["game"])
    game = replayed(fields["game"], "game")
    deadline = monotonic() + read_seconds(fields)
    records, runs = game.runs() if shows_figures(game) else (), []
    for done, record in enumerate(records):
        report("Comparing every run with the best", done, len(records))
        runs.append(audit_run(record, max(deadline - monotonic(), 0)))
    audit = Audit(game.players, tuple(runs))
    steps = []
    for action, moves in groupby(game.history(), key=lambda played: played.id):
        played = list(moves)  # the site's automatic actions share their parent's id
        log = [line for move in played for line in move.log]
        steps.append({"action": action, "round": played[0].round.name, "log": log})
    return {
        **audit.to_dict(),
        "runs": [{**run.to_dict(), "position": run.position.to_dict()} for run in runs],
        "warnings": list(dict.fromkeys([*game.warnings(), *audit.warnings])),
        "summary": audit.summary() if shows_figures(game) else _NO_HINTS,
        "steps": steps,
    }
