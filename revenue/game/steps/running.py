"""Running trains (9.1 to 9.11). The checker prices every run; the game asks the solver."""

from collections.abc import Iterator
from dataclasses import replace

from revenue.board import reach
from revenue.errors import IllegalAction, Violation
from revenue.game import events
from revenue.game.actions import Action, RunFor, RunTrains
from revenue.game.move import Move
from revenue.game.state import State
from revenue.game.steps.step import Step, any_of, go_to
from revenue.routes.checker import Verdict, judge
from revenue.routes.run import Route, Run
from revenue.text import Message

MAX_STATED = 5000  # far above what any board allows

_RULES = {
    "track_reused": "9.6",
    "stop_repeated": "9.5",
    "blocked": "9.4",
    "no_token": "9.2",
    "too_long": "9.3",
    "pullman": "9.10",
    "wrong_claim": "9.11",
}


def has_paying_route(state: State) -> bool:
    """Whether a token is joined to a stop other than a port. The site never forgets a yes."""
    name = state.operating
    if name in state.with_route:
        return True
    found = any(kind != "port" for kind in reach.nearest_stops(state.board, name))
    if found and state.rules.idle_waits:
        state.with_route |= {name}
    return found


def _waits(state: State) -> bool:
    name = state.operating
    if not state.trains[name]:
        return False
    if state.rules.idle_waits and has_paying_route(state):
        return True
    return any_of(reach.nearest_stops(state.board, name))


def lacks_route(state: State) -> bool:
    """Whether a company that is still building has trains, and would not be asked to run them."""
    building = state.step in ("track", "token")
    return building and bool(state.trains[state.operating]) and not _waits(state.copy())


def last_run(state: State) -> Run | None:
    """The operating company's previous run, if it is still legal."""
    run = state.last_runs.get(state.operating)
    return run if run and judge(state.board, run, state.operating).legal else None


def _choices(state: State) -> Iterator[Action]:
    if state.rules.offers_best:
        yield RunTrains()
    if state.rules.must_run_best and not state.rules.keeps_score:
        return
    if run := last_run(state):
        yield RunTrains(run)
    yield RunTrains(Run())


def _judge(state: State, run: Run) -> Verdict:
    if not all(route.hexes for route in run.routes):
        from revenue.routes.checker.tracing import as_listed

        run = replace(run, routes=tuple(as_listed(state.board, route) for route in run.routes))
    return judge(state.board, run, state.operating)


def _refusal(violations: tuple[Violation, ...]) -> IllegalAction:
    error = IllegalAction(_RULES.get(violations[0].code, "9.1"), "; ".join(map(str, violations)))
    error.violations = violations
    return error


def _play_total(state: State, move: Move, total: RunFor) -> None:
    company, paid = state.operating, total.revenue
    if not total.agreed and not state.rules.keeps_score:
        raise IllegalAction("18.2", f"write '{RunFor(paid, True)}' if all players agree to it")
    if paid % 10 or paid > MAX_STATED:
        raise IllegalAction("18.2", f"a run earns a multiple of 10 up to {MAX_STATED}, not {paid}")
    known = move.best if state.rules.hints else None
    if move.best is not None and paid > move.best and move.proved:
        best = "the best run" if known is None else f"the best run of {known}"
        move.remarks += (f"{paid} is more than {best}; a tile may not have been entered",)
    move.run = Run(revenue=paid)
    state.revenue, state.step = paid, "dividend"
    state.record(events.TrainsRun(company, move.run, paid, known, stated=True))


def _play(state: State, move: Move) -> None:
    if isinstance(move.action, RunFor):
        _play_total(state, move, move.action)
        return
    assert isinstance(move.action, RunTrains) and move.action.run is not None
    verdict = _judge(state, move.action.run)
    run, earns, faults = verdict.run, verdict.revenue, verdict.violations
    paid = earns if move.recorded is None else move.recorded
    # Even the site, which pays what is stated, looks at whose trains they are.
    if paid is None or (faults and any(fault.code == "train_not_owned" for fault in faults)):
        raise _refusal(faults)
    agreed = move.action.agreed
    bound = state.rules.must_run_best and not agreed and not state.rules.keeps_score
    if bound and move.best is not None and paid < move.best:
        best = f"the best run earns {move.best}" if state.rules.hints else "there is a better one"
        must = Message("{:company} must run for the most that it can earn", state.operating)
        way = "Add 'agreed' if the table lets it stand"
        raise IllegalAction("9.11", "{}; this run earns {}, and {}. {}", must, paid, best, way)
    if faults:
        move.remarks += (f"{paid} was paid for an illegal run: {_refusal(faults)}",)
    elif paid != earns:
        move.remarks += (f"{paid} was paid for a run that earns {earns}",)
    bare = Run(tuple([Route(route.train, route.hexes) for route in run.routes]), run.pullman)
    move.action, move.earns = RunTrains(bare, agreed), earns
    move.run = Run(run.routes, run.pullman, earns)
    if bare.routes:
        state.last_runs = {**state.last_runs, state.operating: bare}
    state.revenue, state.step = paid, "dividend"
    known = move.best if state.rules.hints else None
    state.record(events.TrainsRun(state.operating, move.run, paid, known))


STEP = Step(
    "6.2", "run its trains", (RunTrains, RunFor), _waits, _choices, _play, go_to("dividend")
)
