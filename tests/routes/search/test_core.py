"""The core's assumptions, and what its interface promises."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from math import inf

import pytest

from revenue import Company, InputError, Position, Token, solve
from revenue.board.hexes import HEXES
from revenue.board.names import MAX_TRAINS
from revenue.board.rules import COMPANIES, PHASES, PRESETS, red_to_red_bonus
from revenue.board.tiles import TILES
from revenue.routes.solver.search import interface, workspace
from revenue.routes.solver.search.encoding import question
from revenue.routes.solver.search.interface import UNIT
from revenue.routes.solver.search.kernels.prices import CREDIT, SCALE, TOP_PRICE
from tests.support import SUITES, suite


def test_the_data_is_as_the_search_assumes():
    assert len(HEXES) <= interface.MOST_HEXES
    assert len(COMPANIES) < 32
    assert MAX_TRAINS <= interface.MOST_TRAINS
    assert max(map(int, PHASES)) <= interface.LONGEST_TRAIN
    for place in (*HEXES.values(), *TILES.values()):
        assert len(place.centres) <= interface.MOST_CENTRES
        assert len({(centre.kind, centre.values, centre.slots) for centre in place.centres}) <= 1
        assert all(value % UNIT == 0 for centre in place.centres for value in centre.values)
    assert all(len(t.centres[0].sides) <= 4 for t in TILES.values() if t.centres[0].kind == "track")
    # The richest route that can be imagined must fit 16 bits, with what negative tolls add.
    values = dict.fromkeys(("track", "town", "port", "city", "offboard"), 0)
    for centre in (c for place in (*HEXES.values(), *TILES.values()) for c in place.centres):
        values[centre.kind] = max(values[centre.kind], *centre.values)
    towns = sum(values[place.kind] for place in HEXES.values() if place.kind in ("town", "port"))
    stops = (interface.LONGEST_TRAIN + MAX_TRAINS) * max(values.values())
    richest = (towns + stops + red_to_red_bonus("standard", "8", 8)) // UNIT
    assert richest * SCALE + CREDIT + 2 * TOP_PRICE < 2**15
    # An arc names its child in 32 bits, and a diagram passes its limit by at most one level.
    assert workspace.ALLOWANCE.nodes + workspace.ALLOWANCE.level << interface.CODE_BITS < 2**31
    for rules in PRESETS:
        for phase in PHASES:
            each, most = (red_to_red_bonus(rules, phase, tokens) for tokens in (1, 255))
            assert each % UNIT == 0
            assert most in [each * tokens for tokens in (*range(8), 255)]
            assert all(red_to_red_bonus(rules, phase, n) == min(each * n, most) for n in range(9))


def outcomes(cases):
    results = [solve(Position.from_dict(case["position"]), backend="numba") for case in cases]
    assert [(r.revenue, r.optimal) for r in results] == [(case["best"], True) for case in cases]
    return [(result.run, result.nodes) for result in results]


def test_pauses_and_further_blocks_of_memory_change_nothing(monkeypatch):
    hardest = {"position": json.loads((SUITES / "hardest.json").read_bytes()), "best": 1460}
    cases = [*suite("dense"), *suite("real"), hardest]
    usual, added = outcomes(cases), []
    add = workspace.Workspace._add_block
    monkeypatch.setattr(workspace.Workspace, "_add_block", lambda self: added.append(add(self)))
    monkeypatch.setattr(workspace, "STEP", 1)
    monkeypatch.setattr(workspace, "BLOCK", 64)
    monkeypatch.setattr(workspace, "FIRST_BLOCK", interface.RESERVED + 12_000)
    monkeypatch.setattr(workspace, "_idle", [])
    assert outcomes(cases) == usual
    assert len(added) > 30


@pytest.mark.parametrize("tries", [0, 3])
def test_the_diagram_finds_what_listing_routes_does(monkeypatch, tries):
    usual = outcomes(suite("real"))
    monkeypatch.setattr(workspace, "ALLOWANCE", workspace.Allowance(tries=tries))
    assert outcomes(suite("real")) != usual


def test_threads_search_side_by_side():
    cases = suite("dense")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(outcomes, [cases] * 4)) == [outcomes(cases)] * 4


def test_the_worst_board():
    result = solve(Position.load(SUITES / "worst.json"), backend="numba")
    assert (result.revenue, result.optimal) == (1430, True)
    assert result.nodes < 2_000_000


def test_sweeps_of_any_width_leave_a_true_bound(monkeypatch):
    position, results = Position.load(SUITES / "hardest.json"), []
    for sweep_bytes in (10**3, 10**4, 10**5, 10**6):
        monkeypatch.setattr(workspace, "ALLOWANCE", workspace.Allowance(sweep_bytes=sweep_bytes))
        results.append(solve(position, backend="numba"))
    assert all(result.revenue <= 1460 <= result.upper_bound for result in results)
    assert (results[0].optimal, results[-1].optimal) == (False, True)


def test_a_system_without_more_memory_gets_an_unproved_run(monkeypatch):
    def refuse(size):
        raise OSError("Cannot allocate memory")

    monkeypatch.setattr(workspace, "FIRST_BLOCK", interface.RESERVED + 12_000)
    monkeypatch.setattr(workspace, "_idle", [workspace.Workspace()])
    monkeypatch.setattr(workspace, "_Block", refuse)
    result = solve(Position.load(SUITES / "worst.json"), backend="numba")
    assert 0 < result.revenue < 1430 < result.upper_bound


@pytest.mark.skipif(not os.environ.get("NUMBA_BOUNDSCHECK"), reason="test_compiled.py runs it")
def test_the_bounds_checks_notice_a_change_that_is_not_there():
    space = workspace.Workspace()
    space.submit(interface.REVENUE, b"", 0, question("standard", "2", "1", ("2",), 0, changes=1))
    with pytest.raises(IndexError):
        space.finish(inf)


@pytest.mark.parametrize(
    ("company", "place"),
    [
        (Company(("8",), (Token("C8", 200),)), "tokens"),
        (Company(("8",), (Token("Z9"),)), "tokens"),
        (Company(("40",), (Token("C8"),)), "trains"),
        (Company(("2",) * 13, (Token("C8"),)), "trains"),
    ],
)
def test_a_position_that_was_never_validated_does_not_reach_the_core(company, place):
    with pytest.raises(InputError, match=f"^{place}: "):
        solve(Position("8", {}, {"BNR": company}, "BNR"))
