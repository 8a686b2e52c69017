"""`plan`: checks the question, runs the search, and writes out what it found."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from math import inf
from time import perf_counter

from revenue.analysis.plan.found import Planning, Way
from revenue.analysis.plan.writing import Writer
from revenue.analysis.subject import Subject
from revenue.board.hexes import place_label
from revenue.board.names import read_hex
from revenue.board.position import Position
from revenue.board.rules import PULLMAN, company_label, trains_text
from revenue.board.whatifs import Trains
from revenue.building.builds import Build
from revenue.building.problem import Problem
from revenue.building.revenues import OutOfTime
from revenue.building.search.beam import USUAL_TURNS, Search, usual_work
from revenue.errors import InputError, quote
from revenue.game.game import Game
from revenue.game.turn import Turn
from revenue.progress import Progress, is_watched, report, watching
from revenue.routes.solve import best_run, seconds_allowed, warm_up
from revenue.text import OURS, LabelSet, capital

MOST_TURNS = 5
USUAL_TOP, MOST_TOP = 3, 20
MOST_PLACES = 5
_LONGEST = 60.0  # only a board far beyond the rules is slow enough to meet this
_GRACE = 1.0  # seconds for the board as it stands, however short the time limit


def plan(
    subject: Position | Game | Subject,
    company: str | None = None,
    *,
    turns: int | None = None,
    to: str | Iterable[str] = (),
    top: int = USUAL_TOP,
    trains: str | Iterable[str | int] | None = None,
    phase: str | int | None = None,
    first_turn: bool = False,
    time_limit: float | None = None,
    progress: Callable[[float, int], None] | None = None,
) -> Planning:
    """Find the tiles and tokens that earn the most over 1 to 5 turns, if rivals build nothing.

    `turns` is 3 unless the places `to`, which every plan must reach, take more. `trains` and
    `phase` are what-ifs. One and two turns are exact. More stop after a fixed amount of work, or
    go on until `time_limit` seconds or Ctrl-C. `progress(part done, best total)` is called often.
    """
    asked = Subject.of(subject, company, trains, phase)

    def tell(news: Progress) -> None:
        if progress and news.total:
            progress(news.done / news.total, news.reached)

    with watching(progress and tell):
        return plan_for(asked, first_turn, turns=turns, to=to, top=top, time_limit=time_limit)


def plan_for(
    subject: Subject,
    first_turn: bool = False,
    *,
    turns: int | None = None,
    to: str | Iterable[str] = (),
    top: int = USUAL_TOP,
    time_limit: float | None = None,
    longest: float = _LONGEST,
) -> Planning:
    """`plan`, which without a time limit takes at most `longest` seconds."""
    own = subject.turn(first_turn)
    trains = subject.with_likely_train().turn(first_turn).trains
    # The phase stays even if that train would start another, or a plan could lay tiles too early.
    given = subject if trains == own.trains else subject.trying(Trains(own.company, trains))
    turn = given.turn(first_turn)
    if turns is not None:
        read_count(turns, MOST_TURNS, "turns")
    read_count(top, MOST_TOP, "top")
    places, seconds = read_goals(to, "to"), seconds_allowed(time_limit)
    if turn.step == "over":
        raise InputError("the game is over, so there is no turn left to plan")
    if not turn.token:  # it has built all that it can in this turn
        turn = turn._replace(lays=1, token=True)
    warm_up()
    began = perf_counter()
    seconds = longest if time_limit is None else seconds
    patience = max(seconds, _GRACE)
    base = best_run(turn.position, turn.company, time_limit=patience)

    def searching(count: int) -> Search:
        work = usual_work(count) if time_limit is None else inf

        def watch(search: Search) -> None:
            part = max(search.work / work, (perf_counter() - began) / (seconds or 1))
            best = [search.total(entry.build, count) for entry in search.shortlist.entries]
            so_far = max(best, default=count * base.revenue)
            report("Best total so far:", int(100 * min(part, 1)), 100, so_far)

        problem, end = Problem.of(turn, count, places), began + seconds
        watcher = watch if is_watched() else None
        return Search(problem, top=top, work=work, by_degrees=True, deadline=end, watch=watcher)

    search, quickest, interrupted = searching(turns or USUAL_TURNS), None, False
    try:
        with suppress(OutOfTime):
            quickest = search.ways.find() if search.ways else None
        if quickest and turns is None and USUAL_TURNS <= quickest.turn < MOST_TURNS:
            search = searching(quickest.turn + 1)
        if base.optimal:
            search.run(
                [quickest.steps()] if quickest and quickest.turn < search.problem.turns else []
            )
    except KeyboardInterrupt:
        interrupted = True
    writer, builds = Writer(search.builder, base), [entry.build for entry in search.best()]
    plans = tuple(writer.plan(build, search.problem.turns) for build in builds)
    return Planning(
        position=turn.position,
        company=turn.company,
        turns=search.problem.turns,
        base=base.revenue,
        plans=plans,
        optimal=search.proved and bool(builds),
        way=_way(search, writer, [*builds, quickest] if quickest else builds),
        cash=turn.cash,
        assumptions=(*_assumptions(turn, search.problem, own), *_consents(turn, builds)),
        seconds=perf_counter() - began,
        interrupted=interrupted,
    )


def read_count(value: object, most: int, place: str) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not 1 <= value <= most:
        raise InputError(f"must be a whole number from 1 to {most}, not {quote(value)}", place)
    return value


def read_goals(value: object, place: str, labels: LabelSet = OURS) -> tuple[str, ...]:
    words = [value] if isinstance(value, str) or not isinstance(value, Iterable) else value
    places: dict[str, None] = {}
    for word in words:
        for part in word.split(",") if isinstance(word, str) else [word]:
            places[read_hex(part, place, labels)] = None
            if len(places) > MOST_PLACES:
                raise InputError(f"a plan can head for at most {MOST_PLACES} places", place)
    return tuple(places)


def _way(search: Search, writer: Writer, builds: list[Build]) -> Way | None:
    if search.ways is None:
        return None
    places, fewest = search.problem.places, search.ways.fewest_turns()
    if search.proved and not search.best():
        fewest = max(fewest, search.problem.turns + 1)
    if not search.builder.reaches(search.builder.blank, places):
        fewest = max(fewest, 1)
    at_least = None if fewest == inf else int(fewest)
    arrived = [d for build in builds for d in build.line() if search.builder.reaches(d, places)]
    if not arrived:
        obstacle = search.ways.obstacle()
        return Way(places=places, turns=None, at_least=at_least, obstacle=obstacle, plan=None)
    first = min(arrived, key=lambda build: build.turn)
    turns = first.turn + 1 if first.built else 0
    quickest = writer.plan(first, turns)
    return Way(places=places, turns=turns, at_least=at_least, obstacle=None, plan=quickest)


def _assumptions(turn: Turn, problem: Problem, own: Turn) -> Iterator[str]:
    """`own` is the turn without a train that the company has yet to buy."""
    yield "Rivals build nothing, and the phase and the trains stay as they are."
    label = capital(turn.label)
    if problem.saves:
        yield f"{label} pays for terrain from its {turn.cash} in cash and its half of each run."
    elif turn.cash is not None:
        yield f"{label} pays for terrain from today's {turn.cash} in cash alone."
    if problem.barred:
        hexes = ", ".join(map(place_label, sorted(problem.barred)))
        yield f"Hexes that are reserved for minors are left alone: {hexes}."
    if turn.trains != own.trains:
        yield (
            f"{label} has no train. Every turn is priced for the {trains_text(turn.trains)} "
            "that it is likely to buy."
        )
    elif not {*turn.trains} - {PULLMAN}:
        yield f"{label} has no train, so no track pays."


def _consents(turn: Turn, builds: list[Build]) -> Iterator[str]:
    """A preset may leave consent to the players (7.9), who must still ask for it."""
    for hex_id in sorted({hex_id for build in builds for hex_id, _ in build.tiles}):
        if minor := turn.kept_for_other(hex_id):
            kept = f"{place_label(hex_id)} is reserved for {company_label(minor)}"
            yield f"{kept}. These rules take it that its owner agrees to a tile there."
