"""Wherever the search is stopped, it has a legal run and a true bound."""

import itertools
import signal

import pytest

from revenue import Position, solve
from revenue.routes.checker import judge
from revenue.routes.solve import best_run, count_routes
from revenue.routes.solver import backends
from revenue.routes.solver.search import workspace
from revenue.routes.solver.search.workspace import Allowance
from tests.support import suite

HARD = suite("dense")[9]
SMALL = suite("dense")[4]


def assert_honest(result, case):
    # `solve` has had the checker confirm the run and its revenue.
    assert 0 < result.revenue <= case["best"] <= result.upper_bound
    assert result.optimal == (result.revenue == result.upper_bound)


def test_the_clock_running_out_at_any_step(monkeypatch):
    position = Position.from_dict(HARD["position"])
    monkeypatch.setattr(workspace, "STEP", 500)
    results = []
    for looks in range(1000):
        clock = itertools.chain(itertools.repeat(0.0, looks), itertools.repeat(float("inf")))
        monkeypatch.setattr(workspace, "perf_counter", clock.__next__)
        results.append(solve(position, backend="numba"))
        assert_honest(results[-1], HARD)
        if results[-1].optimal:
            break
    assert results[0].nodes == 0  # stopped before a single route was listed
    assert results[-1].optimal
    assert len({result.upper_bound for result in results}) > 3


def test_a_stopped_run_is_paid_in_full(monkeypatch):
    # The narrowest sweeps may put the Pullman on a lesser stop, or overlook a bonus.
    monkeypatch.setattr(workspace, "ALLOWANCE", Allowance(sweep_bytes=1_000))
    for case in suite("dense"):
        position = Position.from_dict(case["position"])
        result = solve(position, backend="numba")
        assert_honest(result, case)
        assert judge(position, result.run, result.company).revenue == result.revenue


def test_a_run_that_had_no_time_is_still_a_fair_one():
    cases = [*suite("dense"), *suite("real")]
    results = [solve(Position.from_dict(case["position"]), time_limit=0) for case in cases]
    for result, case in zip(results, cases, strict=True):
        assert 0.5 * case["best"] <= result.revenue <= case["best"] <= result.upper_bound


def test_a_time_limit_of_nothing():
    result = solve(Position.from_dict(HARD["position"]), time_limit=0)
    assert_honest(result, HARD)
    assert not result.optimal


@pytest.mark.parametrize("steps", [0, 2, 6])
def test_ctrl_c_returns_the_best_so_far(steps, monkeypatch):
    position, looks = Position.from_dict(HARD["position"]), itertools.count()

    def clock():
        if next(looks) == steps:
            signal.raise_signal(signal.SIGINT)
        return 0.0

    monkeypatch.setattr(workspace, "STEP", 500)
    monkeypatch.setattr(workspace, "perf_counter", clock)
    result = solve(position)
    assert_honest(result, HARD)
    assert (result.interrupted, result.optimal, result.backend) == (True, False, "numba")
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    looks = itertools.count()
    with pytest.raises(KeyboardInterrupt):
        best_run(position)


@pytest.mark.parametrize(
    ("module", "budget", "value"),
    [
        (backends, "WORK_BUDGET", 10),
        *[
            (workspace, "ALLOWANCE", Allowance(tries=0, **{limit: 10}))
            for limit in ("arcs", "level", "nodes")
        ],
    ],
)
def test_auto_hands_over_when_a_budget_is_met(module, budget, value, monkeypatch):
    monkeypatch.setattr(module, budget, value)
    result = solve(Position.from_dict(SMALL["position"]))
    assert (result.revenue, result.optimal, result.backend) == (SMALL["best"], True, "ortools")


def test_without_cpsat_the_answer_stays_unproved_with_its_bound(monkeypatch):
    monkeypatch.setattr(backends, "WORK_BUDGET", 10)
    monkeypatch.setattr(backends, "HAS_CPSAT", False)
    result = solve(Position.from_dict(HARD["position"]))
    assert_honest(result, HARD)
    assert (result.optimal, result.backend) == (False, "numba")


def test_numba_alone_admits_when_memory_runs_out(monkeypatch):
    monkeypatch.setattr(workspace, "ALLOWANCE", Allowance(sweep_bytes=500))
    result = solve(Position.from_dict(HARD["position"]), backend="numba")
    assert_honest(result, HARD)
    assert (result.optimal, result.backend) == (False, "numba")


def test_a_count_that_is_cut_short_says_so():
    assert count_routes(Position.from_dict(HARD["position"]), "BNR", "8", 0) == (0, False)
