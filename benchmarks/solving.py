"""Timed solves, for the benchmarks of the solver."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from benchmarks.figures import Figure
from revenue.analysis.bench.generator import FULL, hard_board
from revenue.analysis.bench.speed import Timing, time_solve
from revenue.batch import run_batch
from revenue.board.position import Position
from revenue.routes.solve import Backend

CAP = 30.0  # seconds for one search


def positions_of(cases: Sequence[dict[str, Any]]) -> list[Position]:
    return [Position.from_dict(case["position"]) for case in cases]


def generated_boards(count: int) -> list[Position]:
    """Every second board takes the whole supply; the others have from 30 to 99 tiles."""
    return [hard_board(1000 + n, FULL if n % 2 else 30 + n * 13 % 70) for n in range(count)]


def timed(
    positions: Sequence[Position], backend: Backend = "numba", cap: float = CAP
) -> list[Timing]:
    """Solve each position once, in one new process, so that its peak memory is the solver's."""
    solve = partial(time_solve, backend=backend, time_limit=cap, repeats=1)
    return [outcome.result() for outcome in run_batch(solve, positions, jobs=1, isolate=True)]


def proved_right(name: str, cases: Sequence[dict[str, Any]], timings: Sequence[Timing]) -> Figure:
    pairs = zip(cases, timings, strict=True)
    right = sum(timing.optimal and timing.revenue == case["best"] for case, timing in pairs)
    return Figure(name, right, at_least=len(cases))


def peak_memory(timings: Sequence[Timing]) -> list[Figure]:
    """Nothing on a system that does not tell."""
    peak = timings[-1].peak_mb
    return [Figure("Peak memory of the process", peak, "MB", at_most=500)] if peak else []
