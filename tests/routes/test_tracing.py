import random
from itertools import product
from math import inf

import pytest

from benchmarks.figures import SUITES
from revenue import IllegalRun, InputError, Position, Route, Run
from revenue.analysis.bench.generator import generate
from revenue.board.hexes import HEXES
from revenue.routes.checker import judge, layouts
from revenue.routes.checker.tracing import tracings, typed_route
from tests.routes.track_builder import build, codes, run_of, verdict_on
from tests.support import suite

# Brussels and Cologne are neighbours, and also joined through Antwerp and Utrecht.
TWO_WAYS = build("C8 D7 D5 C6 C8", "D7 E6 E8 F9", "D5 D3", "C8 B9 A10", trains="2,3", tokens="C8")
DIRECT, ROUND = ("C8", "D7"), ("C8", "C6", "D5", "D7")


def kind(hex_id):
    return HEXES[hex_id].kind


def named(hexes):
    """The ends, the cities and the off-board areas: the least that a player has to say."""
    return hexes[0], *(h for h in hexes[1:-1] if kind(h) not in ("track", "town")), hexes[-1]


def paths(verdict):
    return [route.hexes for route in verdict.run.routes]


@pytest.mark.parametrize("shorten", [named, lambda hexes: [h for h in hexes if kind(h) != "track"]])
def test_played_runs_by_their_stops(shorten):
    played = [case for case in suite("real") if "run" in case]
    assert played
    for case in played:
        position, run = Position.from_dict(case["position"]), Run.from_dict(case["run"])
        routes = tuple(Route(r.train, stops=tuple(shorten(r.hexes))) for r in run.routes)
        verdict = judge(position, Run(routes, run.pullman), position.company)
        assert case["revenue"] <= verdict.revenue <= case["best"], case["id"]
        claimed = Run(routes, run.pullman, case["revenue"])
        assert judge(position, claimed, position.company).revenue == case["revenue"]


def test_takes_the_way_that_pays_most():
    assert paths(verdict_on(TWO_WAYS, "2: C8 D7", by="stops")) == [ROUND]


def test_leaves_a_way_to_the_route_that_needs_it():
    verdict = verdict_on(TWO_WAYS, "3: C8 D7", "2: C8 D3", by="stops")
    assert paths(verdict) == [DIRECT, ("C8", "C6", "D5", "D3")]


def test_goes_around_a_route_that_gives_every_hex():
    run = Run((Route("2", stops=DIRECT), Route("3", hexes=("C8", "C6"), stops=("E6", "F9"))))
    assert paths(judge(TWO_WAYS, run, "BNR")) == [DIRECT, ("C8", "C6")]


def test_a_claim_singles_out_a_way_that_pays_less():
    assert paths(verdict_on(TWO_WAYS, "2: C8 D7", by="stops", claim=70)) == [DIRECT]
    wrong = verdict_on(TWO_WAYS, "2: C8 D7", by="stops", claim=80)
    assert (codes(wrong), wrong.earns) == ({"wrong_claim"}, 90)


def test_a_plain_hex_serves_as_a_waypoint():
    position = build("D7 E8 F9", "D7 D9 E10 F11 F9", trains="2", tokens="D7")
    assert paths(verdict_on(position, "2: D7 E8 F9", by="stops")) == [("D7", "E8", "F9")]


def test_finds_the_city_of_paris_that_holds_the_token():
    position = build("A10 B9 C8", "A10 B11 C10 C8", trains="2", tokens="A10-1")
    assert paths(verdict_on(position, "2: A10 C8", by="stops")) == [("A10", "B11", "C10", "C8")]


@pytest.mark.parametrize(
    ("routes", "expected"),
    [
        (["2: C8 D7 E6"], {"too_long"}),
        (["2: D7 E6"], {"no_token"}),
        (["2: C8"], {"too_few_stops"}),
        (["2: C8 K14"], {"no_track"}),
        (["3: C8 E6"], {"no_track"}),  # Cologne is left out
        (["2: C8 E6"], {"no_track", "too_long"}),
        (["2: C8 A10", "3: A10 C8 D7"], {"track_reused"}),
        (["3: C8 D7 C8"], {"stop_repeated"}),
        (["3: C8 A10 C6"], {"track_reused", "stop_repeated"}),
        (["2: C6 C8 B9"], {"ends_on_track"}),
        (["5: C8 D7"], {"train_not_owned"}),
    ],
)
def test_says_why_no_track_will_do(routes, expected):
    assert codes(verdict_on(TWO_WAYS, *routes, by="stops")) == expected


def test_routes_that_fit_together_are_not_blamed_for_a_third():
    position = TWO_WAYS.what_if(trains="2,3,4")
    verdict = verdict_on(position, "3: C8 D7", "4: C8 K14", "2: C8 D3", by="stops")
    assert codes(verdict) == {"no_track"}


def test_names_the_blocked_city_whether_it_was_named_or_not():
    position = build("C8 D7 E6", trains="3", tokens="C8", rivals=["D7"])
    assert codes(verdict_on(position, "3: C8 D7 E6", by="stops")) == {"blocked"}
    assert codes(verdict_on(position, "3: C8 E6", by="stops")) == {"blocked", "no_track"}


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["2-train: c8 - d7"], [DIRECT]),
        (["2: Bruxelles → Amsterdam"], [("C8", "C6", "D5", "D3")]),
        (["2: C8 D7", "3: C8 D7 E6"], [ROUND, ("C8", "D7", "E6")]),
    ],
)
def test_typed_places_are_every_hex_if_that_is_legal_and_otherwise_stops(texts, expected):
    routes = tuple(typed_route(TWO_WAYS, text) for text in texts)
    verdict = judge(TWO_WAYS, Run(routes), "BNR")
    assert verdict.legal and paths(verdict) == expected
    assert list(tracings(TWO_WAYS, "BNR", routes, inf)) == [verdict.run.routes]


def test_typed_names_are_stops_even_where_they_are_neighbours():
    run = Run((typed_route(TWO_WAYS, "2: Brussels - Köln"),))
    assert paths(judge(TWO_WAYS, run, "BNR")) == [ROUND]


def test_tracings_yield_the_best_first_and_heed_the_deadline_after_it():
    routes = run_of("2: C8 D7", by="stops").routes
    assert [r.revenue for (r,) in tracings(TWO_WAYS, "BNR", routes, inf)] == [90, 70]
    late = tracings(TWO_WAYS, "BNR", routes, deadline=0)
    assert next(late)[0].hexes == ROUND
    with pytest.raises(TimeoutError):
        next(late)
    with pytest.raises(IllegalRun, match="no_token"):
        next(tracings(TWO_WAYS, "BNR", run_of("2: D7 E6", by="stops").routes, inf))


def test_admits_when_it_could_not_try_every_way(monkeypatch):
    monkeypatch.setattr(layouts, "MAX_LEG_STEPS", 2)
    verdict = verdict_on(TWO_WAYS, "2: C8 D7", by="stops")
    assert verdict.legal and not verdict.best_track
    with pytest.raises(InputError, match="too many ways"):
        verdict_on(TWO_WAYS, "2: C8 D7", by="stops", claim=90)
    monkeypatch.setattr(layouts, "MAX_WORK", 0)
    with pytest.raises(InputError, match="too many ways"):
        verdict_on(TWO_WAYS, "2: C8 D7", "3: C8 D3", "3: C8 D7", by="stops")


def trails(graph, node, counted, hexes=(), used=frozenset()):
    """Every trail from `node` with at most `counted` cities and off-board areas."""
    hexes = (*hexes, node[0])
    counted -= kind(node[0]) in ("city", "offboard")
    if counted >= 0 and len(hexes) <= 9:
        yield hexes
        for step in graph[node]:
            if (edge := frozenset((node, step))) not in used:
                yield from trails(graph, step, counted, hexes, used | {edge})


@pytest.mark.parametrize("seed", range(8))
def test_agrees_with_trying_every_trail(seed):
    position = generate(seed, 14, trains=["3", "3"], upgraded=1.0)
    company, graph, dice = position.company, position.graph(), random.Random(seed)
    by_names = {}
    for hexes in {hexes for node in graph for hexes in trails(graph, node, 3)}:
        if judge(position, Run((Route("3", hexes),)), company).legal:
            by_names.setdefault(named(hexes), []).append(Route("3", hexes))
    ranked = sorted(by_names, key=lambda stops: (-len(by_names[stops]), stops))[:30]
    assert ranked
    for _ in range(6):
        pair = dice.choices(ranked, k=2)
        verdicts = (judge(position, Run(two), company) for two in product(*map(by_names.get, pair)))
        expected = {verdict.run.routes for verdict in verdicts if verdict.legal}
        try:
            found = list(tracings(position, company, [Route("3", stops=s) for s in pair], inf))
        except IllegalRun:
            found = []
        assert len(set(found)) == len(found)
        assert {two for two in found if all(len(r.hexes) <= 9 for r in two)} == expected
        totals = [sum(route.revenue for route in two) for two in found]
        assert totals[:1] == sorted(totals)[-1:]


def far_too_many_ways():
    position = Position.load(SUITES / "beyond-supply.json")
    texts = (
        "8: London, Paris, Cologne, Frankfurt, Dresden, Turin, Genoa, Rome",
        "8: Utrecht, Dortmund, Berlin, Prague, Trieste, Strasbourg, Paris, Frankfurt, Munich, I18",
    )
    return position, tuple(typed_route(position, text) for text in texts)


def test_a_claim_is_not_condemned_on_a_track_that_was_only_sketched(monkeypatch):
    monkeypatch.setattr(layouts, "MAX_WORK", 0)
    assert verdict_on(TWO_WAYS, "2: C8 D7", by="stops").revenue == 70
    with pytest.raises(InputError, match="too many ways"):
        verdict_on(TWO_WAYS, "2: C8 D7", by="stops", claim=90)


def test_the_search_for_a_first_track_ends_soon_after_the_deadline():
    position, routes = far_too_many_ways()
    tracer = layouts.Tracer(position, position.company, deadline=0)
    assert tracer.best(routes) is None and not tracer.complete
    assert tracer.work_left > 0.9 * layouts.MAX_WORK
