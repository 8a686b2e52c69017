import itertools
import re
from itertools import islice
from math import inf

import pytest
from msgspec.structs import replace

from revenue import Game, IllegalRun, InputError, Position, Route, Run, solve
from revenue.routes.checker import judge
from revenue.routes.checker.tracing import tracings
from revenue.routes.solver import backends
from tests.routes.track_builder import build
from tests.support import SUITES, suite


@pytest.mark.parametrize("name", ["real", "dense"])
def test_every_case_is_proved_by_numba_and_passes_the_checker(name):
    for case in suite(name):
        position = Position.from_dict(case["position"])
        result = solve(position)
        assert (result.revenue, result.optimal, result.backend) == (case["best"], True, "numba")
        printed = Run.from_json(result.run.to_json())
        assert judge(position, printed, result.company).revenue == case["best"], case["id"]


def test_the_run_does_not_depend_on_the_order_of_the_input():
    data = suite("dense")[9]["position"]
    mine = data["companies"]["BNR"]
    turned = data | {
        "tiles": dict(reversed(data["tiles"].items())),
        "companies": {"BNR": {key: value[::-1] for key, value in mine.items()}},
    }
    one, other = solve(Position.from_dict(data)), solve(Position.from_dict(turned))
    assert (one.run, one.nodes) == (other.run, other.nodes)


def test_a_board_with_more_than_128_edges_is_proved():
    position = Position.load(SUITES / "beyond-supply.json").what_if(trains="2")
    assert position.graph().number_of_edges() > 200
    result = solve(position, backend="numba")
    assert (result.revenue, result.optimal) == (600, True)


@pytest.mark.parametrize("backend", ["numba", "ortools"])
@pytest.mark.parametrize(
    ("trains", "tokens"), [("", ["C8"]), ("P", ["C8"]), ("3", []), ("3", ["D7"])]
)
def test_nothing_to_run_earns_a_proved_zero(trains, tokens, backend):
    result = solve(build("C8 C6", trains=trains, tokens=tokens), backend=backend)
    assert (result.revenue, result.optimal, result.run) == (0, True, Run())


def test_of_equal_runs_the_one_with_fewer_routes_wins():
    result = solve(build("C8 C6", trains="3,2,2", tokens=["C8"]))
    assert [route.stops for route in result.run.routes] == [("C6", "C8")]


def test_the_pullman_may_double_a_pinned_stop():
    position = build("C8 C6 C4", trains="2,P", tokens=["C8"])
    result = solve(position, pins="2: C8 C6")
    assert (result.revenue, result.optimal, result.run.pullman) == (70, True, ("C8",))


def test_a_pin_by_stops_takes_the_track_that_is_best_for_the_whole_run():
    position = Position.example("dense")
    pin = Route("8", stops=("A6", "C8", "D13", "E18", "E20", "G12", "J11", "K14"))
    ways = list(islice(tracings(position, "BNR", [pin], inf), 2000))
    totals = [solve(position, pins=way).revenue for way in ways]
    assert 1 < len(ways) < 2000
    assert totals[0] < max(totals)  # the track that pays the pin most is the wrong one
    result = solve(position, pins=[pin])
    assert (result.revenue, result.optimal) == (max(totals), True)
    hurried = solve(position, pins=[pin], time_limit=0)
    assert hurried.revenue <= max(totals) <= hurried.upper_bound


@pytest.mark.parametrize(
    "lie",
    [{"paths": (("5", ("C8", "K14")),)}, {"value": 980, "bound": 980}, {"value": 10, "bound": 10}],
)
def test_an_answer_that_the_checker_does_not_confirm_is_never_returned(monkeypatch, lie):
    search = backends.search
    monkeypatch.setattr(backends, "search", lambda *task: replace(search(*task), **lie))
    with pytest.raises(AssertionError, match="please report this position"):
        solve(Position.example("late"))


def test_pins_may_be_a_run_a_result_one_route_or_nothing():
    position = Position.example("late")
    best = solve(position)
    for pins in (best.run, best, best.run.routes[0], iter(best.run.routes), None, []):
        assert solve(position, pins=pins).run == best.run


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"position": Game.new(["A", "B"])}, "no company is named"),
        ({"position": "late.json"}, "pass Position.load(path)"),
        ({"position": {"phase": 2}}, "pass Position.from_dict(data)"),
        ({"company": ["DR"]}, "company"),
        ({"pins": 5}, "pins: expected Routes, a Run, or text"),
        ({"pins": {"5": "C8 C6"}}, "not a dict"),
        ({"pins": [("5", "C8")]}, "expected a Route, not a tuple"),
        ({"pins": itertools.repeat("5: Dortmund, Berlin")}, "pins"),
        ({"time_limit": "5"}, "must be 0 or more seconds"),
        ({"time_limit": float("nan")}, "must be 0 or more seconds"),
        ({"backend": None}, "unknown back end"),
    ],
)
def test_a_wrong_argument_is_told_what_to_pass(options, advice):
    with pytest.raises(InputError, match=re.escape(advice)):
        solve(**{"position": Position.example("late"), **options})


def test_pins_that_reach_the_best_run_without_pins_need_not_try_every_track(monkeypatch):
    def endless(*arguments):
        best = next(tracings(*arguments))
        yield from [best] * 100
        raise TimeoutError

    monkeypatch.setattr("revenue.routes.solver.pinning.tracings", endless)
    position = Position.example("dense")
    best = solve(position)
    result = solve(position, pins=best.run.routes[:1])
    assert (result.revenue, result.optimal) == (best.revenue, True)
    weak = solve(position, pins=[solve(position.what_if(trains="8", phase=2)).run.routes[0]])
    assert weak.revenue < weak.upper_bound == best.revenue


@pytest.mark.parametrize(
    ("pins", "code"),
    [
        (["5: C8 C6"], "train_not_owned"),
        (["2: C6 C4"], "no_token"),
        (["2: C8 C6"] * 2, "track_reused"),
    ],
)
def test_an_illegal_pin_names_its_violation(pins, code):
    with pytest.raises(IllegalRun) as refusal:
        solve(build("C8 C6 C4", trains="2,2", tokens=["C8"]), pins=pins)
    assert code in {violation.code for violation in refusal.value.violations}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"backend": "numbo"}, "did you mean numba"),
        ({"time_limit": -1}, "0 or more seconds"),
        ({"time_limit": float("nan")}, "0 or more seconds"),
        ({"company": "GSR"}, "not in this position"),
    ],
)
def test_bad_arguments_are_refused(options, words):
    with pytest.raises(InputError, match=words):
        solve(build("C8 C6", trains="2", tokens=["C8"]), **options)
