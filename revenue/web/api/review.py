"""The routes about a whole game: its audit, and the score of its last rounds."""

from itertools import groupby

from revenue.analysis.audit import accounts_alone, audit
from revenue.analysis.audit.accounts import SOURCES
from revenue.analysis.finish.playing import finish
from revenue.analysis.finish.score import ending_text, other_ending_text, winner_text
from revenue.game.log import log_lines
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
    found = audit(game, in_all=time_limit) if shows_figures(game) else accounts_alone(game)
    steps = []
    for action, moves in groupby(game.history(), key=lambda played: played.id):
        played = list(moves)  # the site's automatic actions share their parent's id
        log = log_lines((e for move in played for e in move.after.latest_events), game.players)
        steps.append({"action": action, "round": played[0].round.name, "log": log})
    return {
        **found.to_dict(),
        "runs": [{**run.to_dict(), "position": run.position.to_dict()} for run in found.runs],
        "warnings": list(dict.fromkeys([*game.warnings(), *found.warnings])),
        "summary": found.summary() if shows_figures(game) else _NO_HINTS,
        "steps": steps,
        "sources": SOURCES,
    }
