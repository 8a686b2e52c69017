import _thread
import json
import math
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from revenue import Position, Route, Run, solve
from revenue.analysis.bench.generator import generate
from revenue.routes.checker import judge
from revenue.routes.solver.cpsat import rounds
from revenue.routes.solver.cpsat.model import TrainModel
from revenue.routes.solver.cpsat.rounds import search
from revenue.routes.solver.task import Task
from tests.support import SUITES, run_program, suite


def dense(index):
    """A task on a board of the dense suite, without its Pullman, and the best it can earn."""
    position = Position.from_dict(suite("dense")[index]["position"])
    trains = tuple(t for t in position.companies[position.company].trains if t != "P")
    best = solve(position.what_if(trains=trains), backend="numba").revenue
    return Task(position, position.company, trains, 0), best


def assert_honest(task, found, best):
    run = Run(tuple(Route(train, hexes) for train, hexes in found.paths))
    assert judge(task.position, run, task.company).revenue == found.value
    assert 0 < found.value <= best <= found.bound < 10_000


def test_every_real_position():
    for case in suite("real"):
        result = solve(Position.from_dict(case["position"]), backend="ortools")
        assert (result.revenue, result.optimal) == (case["best"], True), case["id"]
        assert result.backend == "ortools"


@pytest.mark.parametrize("index", [0, 1, 2, 4, 6, 23])
def test_dense_boards(index):
    case = suite("dense")[index]
    result = solve(Position.from_dict(case["position"]), backend="ortools", time_limit=None)
    assert (result.revenue, result.optimal) == (case["best"], True)


def test_rings_found_only_in_answers_are_forbidden_in_later_rounds(monkeypatch):
    monkeypatch.setattr(
        "revenue.routes.solver.cpsat.usable.UsableTrack.likely_rings", lambda *_: []
    )
    forbidden, forbid = [], TrainModel.forbid
    monkeypatch.setattr(TrainModel, "forbid", lambda *both: forbidden.append(forbid(*both)))
    position = generate(3, 22, trains=["3", "2"], around="D5")
    assert solve(position, backend="ortools").revenue == solve(position).revenue
    assert forbidden


@pytest.mark.parametrize("seconds", [-1, 0.02, 0.15, 0.4])
def test_a_deadline_in_any_stage_leaves_a_legal_run_and_a_true_bound(seconds):
    task, best = dense(18)
    found = search(task, time.perf_counter() + seconds)
    assert_honest(task, found, best)
    assert found.value < found.bound
    assert not found.interrupted


@pytest.mark.parametrize("stage", ["usable_track", "ceiling", "untangle"])
def test_ctrl_c_in_any_stage_leaves_a_legal_run_and_a_true_bound(stage, monkeypatch):
    task, best = dense(18)
    original = getattr(rounds, stage)

    def interrupting(*arguments):
        monkeypatch.setattr(rounds, stage, original)
        _thread.interrupt_main()
        return original(*arguments)

    monkeypatch.setattr(rounds, stage, interrupting)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        found = search(task, math.inf)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert found.interrupted
    assert_honest(task, found, best)


def test_with_no_time_at_all_there_is_a_run_wherever_one_exists():
    for case in suite("real")[::5] + suite("dense")[::5]:
        result = solve(Position.from_dict(case["position"]), backend="ortools", time_limit=0)
        assert result.revenue <= case["best"] <= result.upper_bound
        assert bool(result.run.routes) == bool(case["best"]), case["id"]


def test_a_hint_is_kept_unless_it_is_beaten():
    task, best = dense(2)
    weak = replace(search(replace(task, trains=task.trains[1:]), math.inf), bound=5000)
    assert search(task, 0, weak).value >= weak.value
    better = search(task, math.inf, weak)
    assert weak.value < better.value == better.bound == best
    assert search(task, 0, replace(better, bound=5000)).paths == better.paths
    proved = search(task, math.inf, replace(better, bound=5000))
    assert (proved.paths, proved.bound) == (better.paths, best)


def test_the_run_is_the_same_on_any_thread():
    task, _ = dense(2)
    with ThreadPoolExecutor(2) as pool:
        others = list(pool.map(search, [task] * 2, [math.inf] * 2))
    assert others == [search(task, math.inf)] * 2


def test_the_run_is_the_same_in_every_process():
    cases = (SUITES / "dense.jsonl").read_text(encoding="utf-8").splitlines()[2]
    runs = [
        json.loads(
            run_program(
                *("solve", "-", "--backend", "ortools", "--json"),
                input=cases,
                env={**os.environ, "PYTHONHASHSEED": seed},
            ).stdout
        )
        for seed in "12"
    ]
    assert (runs[0]["run"], runs[0]["nodes"]) == (runs[1]["run"], runs[1]["nodes"])
