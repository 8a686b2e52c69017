"""The routes about the page's subject: a game or a bare board, a place in it, and what-ifs."""

from collections.abc import Sequence
from time import perf_counter
from typing import TYPE_CHECKING, Annotated

from revenue import progress
from revenue.analysis import comparison
from revenue.analysis.subject import Subject
from revenue.board.names import read_company
from revenue.board.position import Position
from revenue.board.supply import tile_supply
from revenue.board.validation import doubts
from revenue.board.whatifs import WhatIf
from revenue.errors import InputError
from revenue.routes.checker import judge
from revenue.routes.run import Route, Run
from revenue.routes.solve import best_run
from revenue.storage.reading import read_list
from revenue.web.api.requests import MAX_SECONDS, Board, Json, Seconds
from revenue.web.api.runs import Pins, bare, run_as_shown

# The engine is imported late, so that a bare board's first best run does not wait for it.
if TYPE_CHECKING:
    from revenue.game.game import Game

MAX_WHAT_IFS = 500  # a line may be whole rounds of moves


def _read_game(value: object, place: str) -> "Game":
    from revenue.web.api.records import replayed

    return replayed(value, place)


def _read_what_ifs(value: object, place: str) -> list[WhatIf]:
    return [WhatIf.from_dict(item, place) for item in read_list(value, place, MAX_WHAT_IFS)]


SavedGame = Annotated["Game", _read_game]
WhatIfs = Annotated[Sequence[WhatIf], _read_what_ifs]
Place = int | None  # just before the move with this id
Company = Annotated[str, read_company]


def subject_of(
    position: Position | None,
    game: "Game | None",
    at: int | str | None,
    what_ifs: Sequence[WhatIf],
    company: str | None = None,
) -> Subject:
    """For a question whose answer gives figures away."""
    start = _start(position, game)
    if game is not None:
        from revenue.web.api.records import with_figures

        with_figures(game)
    return Subject(start, what_ifs, at=at, company=company)


def _start(position: Position | None, game: "Game | None") -> "Position | Game":
    starts = [start for start in (position, game) if start is not None]
    if len(starts) != 1:
        raise InputError("give either 'position' or 'game'")
    return starts[0]


def standing(
    position: Board | None = None,
    game: SavedGame | None = None,
    at: Place = None,
    what_ifs: WhatIfs = (),
) -> Json:
    """The subject as it stands, and what has become of each what-if."""
    subject = Subject(_start(position, game), what_ifs, at=at)
    answer = {
        "position": subject.position().to_dict(),
        "line": [tried.to_dict() for tried in subject.line],
        "legal": subject.is_legal,
        "moment": None,
        "about": None,
    }
    if game is None:
        return answer
    from revenue.web.api.play import within_game

    return answer | within_game(subject, game)


def best(
    position: Board | None = None,
    game: SavedGame | None = None,
    at: Place = None,
    what_ifs: WhatIfs = (),
    company: Company | None = None,
    pins: Pins = (),
    time_limit: Seconds = MAX_SECONDS,
) -> Json:
    """The best run with the pins that hold, and its clicks on 18xx.games."""
    subject = subject_of(position, game, at, what_ifs, company)
    board = subject.position()
    answer: Json = {"warnings": board.warnings(), "clicks": [], "labels": [], "auto_routing": None}
    if board.company is None:
        return answer | {"result": None, "view": bare(board), "lifted": [], "will_buy": None}
    likely = subject.with_likely_train()
    held, lifted = _holding(board, pins)
    result = best_run(likely.position(), pins=held, time_limit=time_limit)
    if subject.game is not None and not subject.game.finished:
        from revenue.analysis.briefing import auto_routing, site_clicks, train_labels

        clicks = site_clicks(likely, result)
        answer["clicks"] = [train.to_dict() for train in clicks]
        answer |= {"labels": train_labels(clicks), "auto_routing": auto_routing(subject.game)}
    return answer | {
        "result": result.to_dict(),
        "view": run_as_shown(result.position, result.run, result.company),
        "lifted": lifted,
        "will_buy": _will_buy(subject, likely),
    }


def _will_buy(subject: Subject, likely: Subject) -> list[str] | None:
    board = likely.position()
    return None if likely is subject else list(board.companies[board.asked()].trains)


def _holding(position: Position, pins: Sequence[Route]) -> tuple[tuple[Route, ...], list[Json]]:
    """The pins that can be run, each beside those before it, and why the others cannot."""
    held: tuple[Route, ...] = ()
    lifted = []
    for index, pin in enumerate(pins):
        faults = judge(position, Run((*held, pin)), position.asked()).violations
        if faults:
            lifted.append({"index": index, "reason": faults[0].message})
        else:
            held += (pin,)
    return held, lifted


def companies(
    position: Board | None = None,
    game: SavedGame | None = None,
    at: Place = None,
    what_ifs: WhatIfs = (),
    time_limit: Seconds = MAX_SECONDS,
) -> Json:
    """The best revenue of every company."""
    subject = subject_of(position, game, at, what_ifs)
    board = subject.position()
    deadline, count, found = perf_counter() + time_limit, len(board.companies), {}
    doubtful = {name for doubt in doubts(board) for name in doubt.companies}
    for done, name in enumerate(board.companies):
        progress.report("Finding each company's best run", done, count)
        share = max(deadline - perf_counter(), 0) / (count - done)
        asked = subject.about(name)
        likely = asked.with_likely_train()
        result = best_run(likely.position(), time_limit=share)
        found[name] = {
            "revenue": result.revenue,
            "optimal": result.optimal,
            "doubtful": name in doubtful,
            "will_buy": _will_buy(asked, likely),
        }
    return {"companies": found}


def compare(
    position: Board | None = None,
    game: SavedGame | None = None,
    at: Place = None,
    what_ifs: WhatIfs = (),
    time_limit: Seconds = MAX_SECONDS,
) -> Json:
    subject = subject_of(position, game, at, what_ifs)
    return comparison.compare(subject, time_limit=time_limit).to_dict()


def supply(position: Board) -> Json:
    return {"tiles": [stock._asdict() for stock in tile_supply(position)]}
