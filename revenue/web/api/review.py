"""The routes about a whole game: its audit, and the score of its last rounds."""

from itertools import groupby
from time import monotonic

from revenue.analysis.audit import Audit, audit_run
from revenue.analysis.finish import finish
from revenue.analysis.finish.score import ending_text, other_ending_text, winner_text
from revenue.game.log import log_lines
from revenue.progress import report
from revenue.web.api.records import Replayed, shows_figures
from revenue.web.api.requests import MAX_SECONDS, Json, Seconds
from revenue.web.api.subjects import WhatIfs, subject_of

_NO_HINTS = "Hints are off, so the runs are compared with the best only once the game is over."


def score(
    game: Replayed,
    at: int | str | None = None,
    what_ifs: WhatIfs = (),
    time_limit: Seconds = MAX_SECONDS,
) -> Json:
    found = finish(subject_of(None, game, at, what_ifs).game or game, time_limit=time_limit)
    return found.to_dict() | {
        "winner": winner_text(found),
        "ending": ending_text(found),
        "other": other_ending_text(found),
        "warnings": game.warnings(),
    }


def review(game: Replayed, time_limit: Seconds = MAX_SECONDS) -> Json:
    """Every run beside the best, and the steps to go through the game by."""
    deadline = monotonic() + time_limit
    records, runs = game.runs() if shows_figures(game) else (), []
    for done, record in enumerate(records):
        report("Comparing every run with the best", done, len(records))
        runs.append(audit_run(record, max(deadline - monotonic(), 0)))
    audit = Audit(game.players, tuple(runs))
    steps = []
    for action, moves in groupby(game.history(), key=lambda played: played.id):
        played = list(moves)  # the site's automatic actions share their parent's id
        log = log_lines((e for move in played for e in move.after.latest_events), game.players)
        steps.append({"action": action, "round": played[0].round.name, "log": log})
    return {
        **audit.to_dict(),
        "runs": [{**run.to_dict(), "position": run.position.to_dict()} for run in runs],
        "warnings": list(dict.fromkeys([*game.warnings(), *audit.warnings])),
        "summary": audit.summary() if shows_figures(game) else _NO_HINTS,
        "steps": steps,
    }
