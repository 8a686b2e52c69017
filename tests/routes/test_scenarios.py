"""Situations that players meet, under every preset, for the solver and the checker alike."""

from functools import partial

import pytest

from revenue import solve
from revenue.board.rules import PRESETS, STANDARD
from tests.routes.track_builder import build, codes, verdict_on


@pytest.fixture(params=PRESETS)
def board(request):
    return partial(build, rules=request.param)


def lines(result):
    """Each route's stops, whichever way round it is run."""
    return sorted(min(route.stops, route.stops[::-1]) for route in result.run.routes)


def test_the_pullman_repeats_the_best_city(board):
    position = board("D7 C6 C8", "D7 E6", trains="3,P", tokens="C8", values={"D7": 30, "C8": 40})
    position = position.what_if(tiles={"E6": "57/0"})  # in sight, but not joined
    result = solve(position)
    assert (result.revenue, result.run.pullman) == (120, ("C8",))
    assert codes(verdict_on(position, "3: D7 C6 C8", pullman="C6")) == {"pullman"}
    assert codes(verdict_on(position, "3: D7 C6 C8", pullman="E6")) == {"pullman"}
    assert codes(verdict_on(position, pullman="C8")) == {"pullman"}
    assert not verdict_on(position, "P: D7 C6 C8").legal


def test_the_pullman_changes_which_route_is_best(board):
    position = board(
        "C8 D7 E6",
        "A10 B11 C12 D13",
        trains="3",
        tokens="D7,D13",
        values={"C8": 40, "D7": 30, "E6": 30, "D13": 30},
        tiles={"A10": "580/3"},
    )
    assert solve(position).revenue == 100
    result = solve(position.what_if(trains="3,P"))
    assert (result.revenue, lines(result)) == (150, [("A10", "D13")])


def test_ports_and_towns_pay_without_using_up_length(board):
    position = board("D1 D3 E4 F3 G2", trains="2", tokens="D3", phase="2", company="12")
    position = position.what_if(tiles={"D3": "202/3"})
    assert solve(position).revenue == 80
    assert verdict_on(position, "2: D1 D3 G2", by="stops").revenue == 80


LONDON_TO_HAMBURG = "A6 B7 C8 D7 D5 E4 F3 G2"


@pytest.mark.parametrize(("phase", "bonus", "site_bonus"), [("5", 40, 40), ("4", 20, 10)])
def test_the_red_to_red_bonus_counts_own_tokens(board, phase, bonus, site_bonus):
    position = board(LONDON_TO_HAMBURG, trains="4", tokens="C8,D7", phase=phase)
    expected = site_bonus if position.rules != STANDARD else bonus
    [route] = verdict_on(position, f"4: {LONDON_TO_HAMBURG}").run.routes
    assert route.bonus == expected
    [best] = solve(position).run.routes
    assert (best.bonus, best.revenue) == (expected, route.revenue)


def test_hamburg_on_the_way_counts_toward_length_and_earns_no_bonus(board):
    line = f"{LONDON_TO_HAMBURG} G4 F5 E6"
    position = board(line, trains="5,4", tokens="C8,D7")
    verdict = verdict_on(position, f"5: {line}")
    assert verdict.legal and verdict.run.routes[0].bonus == 0
    assert codes(verdict_on(position, f"4: {line}")) == {"too_long"}


def test_the_best_single_route_is_not_part_of_the_best_run(board):
    values = {"C8": 40, "D7": 30, "E6": 30, "F9": 20}
    position = board(
        "C8 D7 E6 F7 F9", trains="3,3", tokens="D7", values=values, tiles={"E6": "15/4"}
    )
    assert solve(position.what_if(trains="3")).revenue == 100
    result = solve(position)
    assert (result.revenue, lines(result)) == (150, [("C8", "D7"), ("D7", "E6", "F9")])


@pytest.mark.parametrize(
    ("loop", "spurs", "value"),
    [
        ("A10 B9 B11 A10", ("B9 B7", "B11 B13"), 40),
        ("J5 K4 J3 I4 I6 J5", (), 30),
        ("K14 K12 L13 L15 K16 K14", (), 30),
    ],
)
def test_no_route_visits_two_cities_of_one_hex(board, loop, spurs, value):
    city = loop.split()[0]
    semmering = {"K16": "80/3"} if "K16" in loop else {}
    both = f"{city}-0,{city}-1"
    position = board(loop, *spurs, trains="3,3", tokens=both, tiles=semmering)
    assert codes(verdict_on(position, f"3: {loop}")) == {"stop_repeated"}
    result = solve(position)
    assert [route.stops.count(city) for route in result.run.routes] == [1, 1]
    assert result.revenue >= 2 * (value + 10)
