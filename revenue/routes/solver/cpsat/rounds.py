"""Solve the model, forbid the detached rings in its answers, and repeat until there are none."""

import math
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait

from msgspec.structs import replace
from ortools.sat.python import cp_model

from revenue.progress import checkpoint
from revenue.routes.solver.cpsat.greedy import greedy_run
from revenue.routes.solver.cpsat.model import RunModel
from revenue.routes.solver.cpsat.trails import Trail, ceiling, untangle, worth
from revenue.routes.solver.cpsat.usable import Ring, UsableTrack, usable_track
from revenue.routes.solver.task import Found, Task

_UNBOUNDED = 10**9
_SCOUTING = 0.03  # in CP-SAT's count of work, which unlike seconds gives the same run every time


def search(task: Task, deadline: float, hint: Found | None = None) -> Found:
    """The best run, or by `deadline` (of `time.perf_counter`) or Ctrl-C the best so far."""
    start = hint or Found((), task.pullmans * task.pinned_top, _UNBOUNDED)
    rounds = _Rounds(task, deadline, replace(start, nodes=0, interrupted=False))
    try:
        rounds.run()
    except KeyboardInterrupt:
        track = usable_track(task)
        bound = min(rounds.best.bound, ceiling(task, track))
        return _at_least_greedy(task, track, replace(rounds.best, bound=bound, interrupted=True))
    return _at_least_greedy(task, rounds.track, rounds.best)


def _at_least_greedy(task: Task, track: UsableTrack, best: Found) -> Found:
    """A search that is stopped early may have no run yet, or a poor one."""
    return best if best.value >= best.bound else _better(task, best, greedy_run(task, track))


def _better(task: Task, best: Found, trails: list[Trail]) -> Found:
    if (value := worth(task, trails)) <= best.value:
        return best
    return replace(best, paths=tuple((trail.train, trail.hexes) for trail in trails), value=value)


class _Rounds(cp_model.CpSolverSolutionCallback):
    """`best` is at every moment a legal run with a true bound."""

    def __init__(self, task: Task, deadline: float, best: Found) -> None:
        super().__init__()
        self.task = task
        self.deadline = deadline
        self.best = best
        self.rings: list[Ring] = []  # seen in this round's answers

    def run(self) -> None:
        self.track: UsableTrack = usable_track(self.task)
        self._bound(ceiling(self.task, self.track))
        self.model = RunModel(self.task, self.track)
        for train in self.task.trains:
            if self._over():
                return
            self.model.add_train(train)
        self.model.finish()
        if not self._over():
            self._solve(scout=True)
        if not self._over():
            self.rings += self.track.likely_rings(self.deadline)
        while not self._over():
            self._forbid(dict.fromkeys(self.rings))
            self.rings = []
            if self._over() or not self._solve():
                return

    def _over(self) -> bool:
        checkpoint()
        return self.best.value >= self.best.bound or time.perf_counter() >= self.deadline

    def _bound(self, bound: int) -> None:
        # The model speaks only of runs that beat the best so far.
        self.best = replace(self.best, bound=max(self.best.value, min(self.best.bound, bound)))

    def _forbid(self, rings: Iterable[Ring]) -> None:
        for ring in rings:
            if self._over():
                return
            for train in self.model.trains:
                train.forbid(ring)

    def _solve(self, scout: bool = False) -> bool:
        """One round; False if it was cut short."""
        self.model.must_beat(self.best)
        solver = _solver(self.deadline - time.perf_counter(), scout)
        solver.best_bound_callback = self._on_bound
        status = _solve_interruptibly(solver, self.model.model, self)
        self.best = replace(self.best, nodes=self.best.nodes + solver.num_branches)
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"CP-SAT refuses the model: {solver.solution_info()}")
        if status == cp_model.INFEASIBLE:
            self._bound(self.best.value)
        elif status != cp_model.UNKNOWN:  # then the solver's bound may be a meaningless 0
            self._on_bound(solver.best_objective_bound)
        return status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)

    def _on_bound(self, units: float) -> None:
        if math.isfinite(units):
            self._bound(round(units) * self.model.unit)

    def on_solution_callback(self) -> None:
        """Without its rings, any answer is a legal run."""
        trails = []
        for train in self.model.trains:
            links = [link for link, used in train.uses.items() if self.boolean_value(used)]
            trail, rings = untangle(self.track, train.train, links)
            trails += [trail] if trail else []
            self.rings += rings
        self.best = _better(self.task, self.best, trails)


def _solver(seconds: float, scout: bool) -> cp_model.CpSolver:
    """A scout looks briefly for any good run, so that a short time limit gets one."""
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1  # with more, which of several equal runs wins would vary
    parameters.max_time_in_seconds = max(seconds, 0.0)
    parameters.catch_sigint_signal = False  # its handler would replace Python's
    # Proofs rest on the linear relaxation. Presolve, probing, generic cuts and the hunt for
    # symmetry cost more than they save.
    parameters.linearization_level = 0 if scout else 2
    parameters.cp_model_presolve = False
    parameters.cp_model_probing_level = 0
    parameters.cut_level = 0
    parameters.symmetry_level = 0
    if scout:
        parameters.max_deterministic_time = _SCOUTING
    return solver


def _solve_interruptibly(
    solver: cp_model.CpSolver, model: cp_model.CpModel, callback: _Rounds
) -> "cp_model.CpSolverStatus":
    """Python sees Ctrl-C only between its own steps, so the solver runs on another thread."""
    with ThreadPoolExecutor(1) as pool:
        try:
            solving = pool.submit(solver.solve, model, callback)
            while not solving.done():
                wait([solving], 0.1)
                checkpoint()
        finally:
            solver.parameters.max_time_in_seconds = 0  # in case it has not begun yet
            solver.stop_search()
        return solving.result()
