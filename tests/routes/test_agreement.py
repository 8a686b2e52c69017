"""Brute force, numba and CP-SAT must agree on random small boards."""

import random
from collections import Counter
from functools import cache
from math import prod
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from revenue import Position, Route, solve
from revenue.analysis.bench.generator import generate
from revenue.board.hexes import HEXES
from revenue.routes.checker import judge
from revenue.routes.solve import count_routes
from revenue.routes.solver.search import workspace
from tests.routes.brute_force import all_routes, best_revenue

SEEDS = range(240)
MAX_COMBINATIONS = 150_000  # what brute force gets through in a moment
# Where the awkward rules are: Paris and London, Hamburg, between those, Rome, Berlin, Vienna.
CENTRES = ("A10", "B9", "G2", "F3", "D5", "D7", "C6", "F21", "J5", "K14", "J3", "I6", "K4")


class Trial(NamedTuple):
    position: Position
    routes: list
    pins: list
    best: int


def random_board(dice):
    phase = dice.choice("23345568888")
    trains = dice.choices("234568", k=dice.choice([1, 2, 2, 2, 3, 3, 4]))
    return generate(
        dice.randrange(10**9),
        dice.randint(4, 26),
        phase=phase,
        trains=trains + ["P"] * dice.choice([0, 1, 1, 2]),
        tokens=dice.randint(1, 5),
        rivals=dice.choice([0, 0, 2, 5, 12]),
        upgraded=dice.choice([0, 0.4, 1]),
        polish=dice.choice([1, 3]),
        around=dice.choice(CENTRES),
        rules=dice.choice(("standard", "18xx.games", "rulebook")),
    )


@cache
def trial(seed):
    dice = random.Random(seed)
    while True:
        position = random_board(dice)
        graph = position.graph()
        if graph.number_of_edges() - sum(degree > 0 for _, degree in graph.degree) > 5:
            continue  # too many loops to list the routes quickly
        trains = [train for train in position.companies["BNR"].trains if train != "P"]
        routes = all_routes(position, "BNR", int(max(trains)))
        choices = [[way for way in routes if way.length <= int(train)] for train in trains]
        if routes and prod(len(ways) + 1 for ways in choices) <= MAX_COMBINATIONS:
            break
    pins = []
    for train, ways in zip(trains, choices, strict=True):
        free = [w for w in ways if all(w.borders.isdisjoint(pin.borders) for _, pin in pins)]
        if free and dice.random() < 0.15:
            pins.append((train, dice.choice(free)))
    return Trial(position, routes, pins, best_revenue(position, "BNR", routes, pins))


def solved(seed, backend):
    position, _, pins, best = trial(seed)
    pinned = [Route(train, way.hexes) for train, way in pins]
    result = solve(position, pins=pinned, backend=backend, time_limit=None)
    story = f"seed {seed}, pins {pinned}, position {position.to_json()}"
    assert (result.revenue, result.upper_bound, result.backend) == (best, best, backend), story
    assert judge(position, result.run, "BNR").revenue == best, story
    assert {(r.train, r.hexes) for r in pinned} <= {(r.train, r.hexes) for r in result.run.routes}
    return result


def features(result):
    """The awkward rules that a best run makes use of."""
    position, routes = result.position, result.run.routes
    full = {
        city.hex
        for city, holders in position.holders().items()
        if "BNR" not in holders and len(holders) == position.centres(city.hex)[city.city].slots
    }
    plain = [[h for h in route.hexes if HEXES[h].kind == "track"] for route in routes]
    tests = {
        "junction twice by one route": any(len(set(hexes)) < len(hexes) for hexes in plain),
        "junction shared": sum(len(set(hexes)) for hexes in plain) > len(set().union(*plain)),
        "red to red": any(route.bonus for route in routes),
        "red to red on the site": position.rules != "standard" and any(r.bonus for r in routes),
        "through Hamburg": any("G2" in route.hexes[1:-1] for route in routes),
        "two trains in Paris": sum("A10" in route.hexes for route in routes) > 1,
        "ends at a blocked city": any(full & set(route.hexes) for route in routes),
        "port": any(HEXES[h].kind == "port" for route in routes for h in route.hexes),
        "two Pullmans": len(result.run.pullman) == 2,
        "idle train": len(routes) < sum(t != "P" for t in position.companies["BNR"].trains),
    }
    return [name for name, used in tests.items() if used]


@pytest.mark.parametrize("way", ["listing", "diagram", "ortools"])
def test_a_back_end_agrees_with_brute_force_on_boards_that_use_every_rule(way, monkeypatch):
    backend = "ortools" if way == "ortools" else "numba"
    if way == "diagram":
        monkeypatch.setattr(workspace, "ALLOWANCE", workspace.Allowance(tries=0))
    seen = Counter(name for seed in SEEDS for name in features(solved(seed, backend)))
    assert len(seen) == 10, seen
    assert min(seen.values()) >= 2, seen
    assert sum(bool(trial(seed).pins) for seed in SEEDS) >= 30


@settings(max_examples=settings().max_examples // 10)
@given(st.integers(min_value=len(SEEDS)))
def test_all_three_agree_on_any_seed(seed):
    assert solved(seed, "numba").revenue == solved(seed, "ortools").revenue


def test_route_counts_equal_those_of_brute_force():
    for seed in SEEDS:
        position, routes, _, _ = trial(seed)
        for train in {*position.companies["BNR"].trains} - {"P"}:
            count = sum(way.length <= int(train) for way in routes)
            assert count_routes(position, "BNR", train) == (count, True), (seed, train)


@pytest.mark.parametrize("name", ["early", "middle", "late"])
def test_route_counts_on_the_examples(name):
    position = Position.example(name)
    routes = all_routes(position, position.company, 8)
    for train in "234568":
        count = sum(way.length <= int(train) for way in routes)
        assert count_routes(position, position.company, train) == (count, True), train
