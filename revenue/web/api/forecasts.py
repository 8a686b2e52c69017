"""The routes whose answers are estimates: who is winning, who was, and where it was lost."""

from dataclasses import asdict

from revenue.analysis import forecast as forecasts
from revenue.analysis.audit import audit
from revenue.analysis.audit.chances import chances_by_round
from revenue.web.api.records import Replayed, with_figures
from revenue.web.api.requests import MAX_SECONDS, Json
from revenue.web.api.subjects import Place, WhatIfs, subject_of


def forecast(game: Replayed, at: Place = None, what_ifs: WhatIfs = ()) -> Json:
    found = forecasts.forecast(subject_of(None, game, at, what_ifs))
    players = [asdict(each) | {"chance": forecasts.percent(each.wins)} for each in found.players]
    return found.to_dict() | {"players": players}


def chances(game: Replayed) -> Json:
    return {"chances": [asdict(each) for each in chances_by_round(with_figures(game))]}


def decisions(game: Replayed) -> Json:
    found = audit(with_figures(game), decisions=True, in_all=MAX_SECONDS).decisions or ()
    told = [{"move_text": each.move_text, "better_text": each.better_text} for each in found]
    return {"decisions": [each.to_dict() | text for each, text in zip(found, told, strict=True)]}
