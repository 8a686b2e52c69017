from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from revenue import Position, Route, Run
from revenue.board.hexes import HEXES
from revenue.board.rules import TRAINS
from revenue.routes.checker import judge
from tests.routes.track_builder import build, codes, verdict_on
from tests.support import suite

# London, Lille, Brussels (ours), Cologne (a rival's), Dortmund; and branches from Brussels.
POSITION = build(
    "A6 B7 C8 D7 E6",
    "C8 C6 C4 D3 D1",
    "C8 C10 B11 A10",
    "A6 A8",
    trains="2,3,P",
    tokens="C8",
    rivals=["D7"],
)


def test_every_verdict_of_the_suite():
    cases = suite("checks")
    assert len(cases) == 350
    for case in cases:
        position = Position.from_dict(case["position"])
        verdict = judge(position, Run.from_dict(case["run"]), position.company)
        assert verdict.revenue == case["revenue"], case["id"]
        assert verdict.legal == ("violation" not in case), case["id"]
        assert verdict.legal or case["violation"] in codes(verdict), case["id"]


def test_played_runs_are_priced_as_recorded():
    played = [case for case in suite("real") if "run" in case]
    assert len(played) == 307
    for case in played:
        position = Position.from_dict(case["position"])
        verdict = judge(position, Run.from_dict(case["run"]), position.company)
        assert verdict.revenue == case["revenue"], case["id"]


@pytest.mark.parametrize(
    ("routes", "expected"),
    [
        (["4: B7 C8"], {"train_not_owned"}),
        (["2: B7 C8", "2: C8 C6"], {"train_not_owned"}),
        (["P: B7 C8"], {"train_not_owned"}),
        (["2: C8 C4"], {"no_track"}),
        (["2: C8 D9"], {"no_track", "ends_on_track", "too_few_stops"}),
        (["3: C8 D7 D5"], {"no_track", "blocked"}),
        (["2: C8"], {"too_few_stops"}),
        (["2:"], {"too_few_stops", "no_token"}),
        (["2: B7 C8 C10"], {"ends_on_track"}),
        (["2: C10 C8 B7"], {"ends_on_track"}),
        (["2: B7 C8", "3: A6 B7 C8"], {"track_reused"}),
        (["3: C8 C6 C8"], {"track_reused", "stop_repeated"}),
        (["3: C8 D7 E6"], {"blocked"}),
        (["3: C8 B7 A6 A8"], {"blocked", "ends_on_track"}),
        (["2: D7 E6"], {"no_token"}),
        (["2: A6 B7 C8 D7"], {"too_long"}),
        (["2: A6 B7 C8 D7 E6", "5: C6 C4"], {"too_long", "blocked", "no_token", "train_not_owned"}),
    ],
)
def test_names_each_violation_and_no_other(routes, expected):
    verdict = verdict_on(POSITION, *routes)
    assert codes(verdict) == expected
    assert (verdict.legal, verdict.revenue, verdict.earns) == (False, None, None)


def test_violations_point_at_their_hexes():
    verdict = verdict_on(POSITION, "2: C8 D7", "3: C8 D7 E6")
    assert {v.code: v.hexes for v in verdict.violations} == {
        "blocked": ("D7",),
        "track_reused": ("C8", "D7"),
    }
    assert "the 2-train and the 3-train both cross C8-D7" in str(verdict.violations[1])


def test_fills_in_stops_and_prices_and_trusts_none():
    given = Route("2", ("A10", "B11", "C10", "C8"), stops=("D7",), revenue=999, bonus=50)
    verdict = judge(POSITION, Run((given,)), "BNR")
    assert verdict.run.routes == (Route("2", ("A10", "B11", "C10", "C8"), ("A10", "C8"), 90, 0),)


def test_no_routes_is_a_legal_run():
    assert verdict_on(POSITION).revenue == 0


def test_a_pullman_counts_only_where_it_is_named():
    assert verdict_on(POSITION, "2: A6 B7 C8").revenue == 130
    assert verdict_on(POSITION, "2: A6 B7 C8", pullman="C8").revenue == 180
    assert verdict_on(POSITION, "2: A6 B7 C8", pullman="A6").revenue == 200


@pytest.mark.parametrize(
    ("trains", "rules", "doubled", "revenue"),
    [
        ("2", "standard", "A6", None),
        ("2,P", "18xx.games", "A6 C8", None),
        ("2,P,P", "standard", "A6 C8", None),
        ("2,P,P", "18xx.games", "A6 C8", 250),
        ("2,P,P", "18xx.games", "A6 A6", 270),
    ],
)
def test_only_the_site_lets_two_pullmans_work(trains, rules, doubled, revenue):
    verdict = verdict_on(
        POSITION.what_if(trains=trains, rules=rules), "2: A6 B7 C8", pullman=doubled
    )
    assert verdict.revenue == revenue
    assert codes(verdict) == (set() if revenue else {"pullman"})


@pytest.mark.parametrize("claim", [0, 120, 140])
def test_a_wrong_claim_still_tells_the_true_total(claim):
    verdict = verdict_on(POSITION, "2: A6 B7 C8", claim=claim)
    assert (codes(verdict), verdict.revenue, verdict.earns) == ({"wrong_claim"}, None, 130)


def test_the_claim_of_an_illegal_run_cannot_be_judged():
    assert codes(verdict_on(POSITION, "2: D7 E6", claim=10)) == {"no_token"}


def test_a_city_with_a_free_slot_or_an_own_token_can_be_passed():
    line = {"trains": "3", "tokens": "C8", "values": {"D7": 30}}
    assert verdict_on(build("C8 D7 E6", rivals=["D7"], **line), "3: C8 D7 E6").legal
    assert not verdict_on(build("C8 D7 E6", rivals=["D7", "D7"], **line), "3: C8 D7 E6").legal
    shared = build("C8 D7 E6", rivals=["D7"], **line).what_if(tokens=["D7"])
    assert verdict_on(shared, "3: C8 D7 E6").legal


def test_the_cities_of_paris_are_apart():
    position = build("B7 B9 A10 B11 B13", trains="3", tokens="A10-1")
    assert verdict_on(position, "3: A10 B11 B13").revenue == 50
    [fault] = verdict_on(position, "3: A10 B9 B7").violations
    assert fault.code == "no_token" and "in another of its cities" in fault.message
    assert codes(verdict_on(position, "3: B7 B9 A10 B11 B13")) == {"no_track"}


def test_a_route_may_cross_a_junction_twice():
    line = "D7 E8 E10 F11 F9 E8 E6"
    position = build(line, trains="3", tokens="D7")
    assert verdict_on(position, f"3: {line}").revenue == 80


PLACES = st.lists(st.sampled_from([*POSITION.tiles, "A6", "A10", "D1", "D5", "E20", "K14"]))
ROUTES = st.builds(Route, st.sampled_from(TRAINS), PLACES.map(tuple)) | st.builds(
    Route, st.sampled_from(TRAINS), stops=PLACES.map(tuple)
)


@given(st.lists(ROUTES, max_size=4), st.lists(st.sampled_from(list(HEXES)), max_size=2))
def test_any_run_gets_a_verdict_that_holds_for_the_track_shown(routes, doubled):
    verdict = judge(POSITION, Run(tuple(routes), tuple(doubled)), "BNR")
    assert verdict.legal == (verdict.earns is not None)
    again = judge(POSITION, replace(verdict.run, revenue=verdict.earns), "BNR")
    assert codes(again) <= codes(verdict)
