"""The routes that advise on a position or a game."""

from collections.abc import Sequence
from typing import Annotated

from revenue import bots
from revenue.analysis.advise import advising
from revenue.analysis.advise.text import rival_losses, share_remarks
from revenue.analysis.bench.heat import HeatKind, heat_marks, heat_of, read_heat_kind
from revenue.analysis.briefing import brief
from revenue.analysis.plan.found import Plan
from revenue.analysis.plan.planning import USUAL_TOP, plan_for, read_goals
from revenue.analysis.plan.text import proof_text, way_text
from revenue.analysis.subject import Subject
from revenue.draw.marks import marked
from revenue.draw.picture import board_svg
from revenue.game.actions import Lay, PlaceToken
from revenue.game.notation import action_text
from revenue.web.api.records import Replayed
from revenue.web.api.requests import MAX_SECONDS, Board, Json, Seconds
from revenue.web.api.subjects import Company, Place, WhatIfs, subject_of


def advise(
    position: Board | None = None,
    game: Replayed | None = None,
    at: Place = None,
    what_ifs: WhatIfs = (),
    company: Company | None = None,
    first_turn: bool = False,
    time_limit: Seconds = MAX_SECONDS,
) -> Json:
    """Advice, with the board that each option leads to."""
    subject = subject_of(position, game, at, what_ifs)
    found = advising.advise(subject, company, first_turn=first_turn, time_limit=time_limit)
    advice = found.to_dict()
    for entry, option in zip(advice["options"], found.options, strict=True):
        tokens = [option.token] if option.token else []
        built = found.position.what_if(company=found.company, tiles=option.tiles, tokens=tokens)
        entry["position"] = built.to_dict()
    for entry, offer in zip(advice["trains"], found.trains, strict=True):
        entry["for_rivals"] = rival_losses(offer)
    for entry, row in zip(advice["shares"], found.shares, strict=True):
        entry["remarks"] = share_remarks(row)
    plans = [*(home.plan for home in found.homes), *(minor.plan for minor in found.minors)]
    for entry, first_turns in zip([*advice["homes"], *advice["minors"]], plans, strict=True):
        entry["plan"] = _with_boards(first_turns)
    return advice | _warnings(subject)


def plan(
    position: Board | None = None,
    game: Replayed | None = None,
    at: Place = None,
    what_ifs: WhatIfs = (),
    company: Company | None = None,
    first_turn: bool = False,
    turns: int | None = None,
    to: Sequence[str] = (),
    top: int = USUAL_TOP,
    trains: Sequence[str] = (),
    time_limit: Seconds | None = None,
) -> Json:
    subject = subject_of(position, game, at, what_ifs)
    asked = Subject.of(subject, company, list(trains) or None)
    goals = read_goals(list(to), "to")
    found = plan_for(
        asked,
        first_turn,
        turns=turns,
        to=goals,
        top=top,
        time_limit=time_limit,
        longest=MAX_SECONDS,
    )
    plans = found.to_dict()
    plans.update(proof=proof_text(found), plans=list(map(_with_boards, found.plans)))
    if found.way is not None:
        plans["way"]["text"] = way_text(found.way, found)
        plans["way"]["plan"] = found.way.plan and _with_boards(found.way.plan)
    return plans | _warnings(subject)


def heat(
    kind: Annotated[HeatKind, lambda value, _: read_heat_kind(value)],
    position: Board | None = None,
    game: Replayed | None = None,
    at: Place = None,
    what_ifs: WhatIfs = (),
    company: Company | None = None,
    first_turn: bool = False,
    time_limit: Seconds = MAX_SECONDS,
) -> Json:
    subject = subject_of(position, game, at, what_ifs)
    found = heat_of(subject.about(company).turn(first_turn), kind, time_limit)
    picture = marked(board_svg(found.position, None, found.company), heat_marks(found), veil=True)
    return found.to_dict() | {"svg": picture} | _warnings(subject)


def hint(game: Replayed, at: Place = None, what_ifs: WhatIfs = ()) -> Json:
    subject = Subject(game, what_ifs, at=at)
    found = bots.hint(subject.game or game)
    on_map = found.action.hex if isinstance(found.action, Lay | PlaceToken) else None
    return found.to_dict() | {"text": action_text(found.action), "hex": on_map} | _warnings(subject)


def briefing(game: Replayed, time_limit: Seconds = MAX_SECONDS) -> Json:
    return brief(game, time_limit=time_limit).to_dict() | _warnings(Subject(game))


def _warnings(subject: Subject) -> Json:
    return {"warnings": subject.warnings()}


def _with_boards(found: Plan) -> Json:
    turns = [turn.to_dict() | {"position": turn.position.to_dict()} for turn in found.turns]
    return found.to_dict() | {"turns": turns}
