"""Runs that name only their stops: finds the track for them, or says why there is none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf

from revenue.board.hexes import HEXES, place_label
from revenue.board.position import Position
from revenue.errors import IllegalRun, InputError, Violation
from revenue.routes.checker.layouts import Layout, Tracer
from revenue.routes.checker.verdict import Verdict, judge_hexes, route_names
from revenue.routes.checker.walk import border, follow, stops_among
from revenue.routes.run import Route, Run
from revenue.routes.typed import has_names, read_typed_route


class _Typed(Route):
    """Neighbouring stops: every hex of the route if that is legal, and otherwise only stops."""

    __slots__ = ()


def typed_route(position: Position, text: str, place: str = "") -> Route:
    """Read `TRAIN: PLACES`. Coordinates that track joins directly are taken as every hex."""
    train, places = read_typed_route(text, place)
    only_stops = places == stops_among(places)
    if follow(position, places, "")[1] or (only_stops and has_names(text)):
        return Route(train, stops=places)
    return (_Typed if only_stops else Route)(train, hexes=places)


def trace(position: Position, run: Run, company: str) -> Verdict:
    """Judge a run on the best-paying track that makes all of it legal."""
    return _first_sound_reading(Tracer(position, company), run)[1]


def tracings(
    position: Position, company: str, routes: Sequence[Route], deadline: float
) -> Iterator[tuple[Route, ...]]:
    """Every legal way to lay the routes on track, priced; the best-paying one comes first.

    Raises IllegalRun if there is none. After the first, raises TimeoutError once
    `time.perf_counter()` passes `deadline`, or at the end if some ways could not be listed.
    """
    run, best = _first_sound_reading(Tracer(position, company, deadline), Run(tuple(routes)))
    if not best.legal:
        raise IllegalRun(best.violations)
    yield best.run.routes
    if all(route.hexes for route in run.routes):
        return
    tracer = Tracer(position, company, deadline)
    tracer.work_left, tracer.grace = inf, 0
    for layout in tracer.layouts(run.routes):
        priced = judge_hexes(position, Run(layout.routes), company).run.routes
        if priced != best.run.routes:
            yield priced
    if not tracer.complete:
        raise TimeoutError


def _first_sound_reading(tracer: Tracer, run: Run) -> tuple[Run, Verdict]:
    """The run as it is given; if that is illegal, with one or all typed routes as mere stops."""
    verdict = _trace(tracer, run)
    if verdict.earns is not None:
        return run, verdict
    typed = [number for number, route in enumerate(run.routes) if isinstance(route, _Typed)]
    for loose in [[number] for number in typed] + [typed] * (len(typed) > 1):
        routes = tuple(
            Route(route.train, stops=route.hexes) if number in loose else route
            for number, route in enumerate(run.routes)
        )
        reading = replace(run, routes=routes)
        other = _trace(tracer, reading)
        if other.earns is not None:
            return reading, other
    return run, verdict


def _trace(tracer: Tracer, run: Run) -> Verdict:
    best = tracer.best(run.routes)
    if best is None:
        decided = tracer.complete
        verdict = _nearest_miss(tracer, run)
        if not decided and not verdict.legal:  # another track may be legal, or pay the claim
            raise _too_many_ways()
        return replace(verdict, best_track=decided)
    verdict = _judged(tracer, run, best)
    if run.revenue is None or verdict.earns in (None, run.revenue):
        return verdict
    # A claim is part of the run: it may single out a track that pays less than the best.
    wanted = best.value + run.revenue - (verdict.earns or 0)
    if 0 <= wanted < best.value and wanted % 10 == 0:
        for layout in tracer.layouts(run.routes, wanted, wanted):
            return _judged(tracer, run, layout)
    if not tracer.complete:
        raise _too_many_ways()
    return verdict


def _judged(tracer: Tracer, run: Run, layout: Layout) -> Verdict:
    verdict = judge_hexes(tracer.position, replace(run, routes=layout.routes), tracer.company)
    return replace(verdict, best_track=tracer.complete)


def _too_many_ways() -> InputError:
    cause = "the track joins these stops in too many ways to try them all"
    return InputError(f"{cause}; name the towns too, or give every hex", "routes")


def _nearest_miss(tracer: Tracer, run: Run) -> Verdict:
    """No track fits all routes. Lay those that fit together, and the others as well as may be."""
    fitting = {number: route for number, route in enumerate(run.routes) if route.hexes}
    laid = dict(fitting)
    for number, route in enumerate(run.routes):
        if number not in fitting and (layout := _any_layout(tracer, [*fitting.values(), route])):
            fitting[number] = route
            laid = dict(zip(fitting, layout.routes, strict=True))
    unnamed: list[Violation] = []
    for number, who in enumerate(route_names(run.routes)):
        if number not in laid:
            route = run.routes[number]
            taken = {border(*step) for other in laid.values() for step in pairwise(other.hexes)}
            alone = _any_layout(tracer, [route])
            hexes = alone.routes[0].hexes if alone else tracer.track.sketch(route.stops, taken)
            laid[number] = Route(route.train, hexes)
            unnamed += _unnamed_stops(route.stops, hexes, who)
    routes = tuple(laid[number] for number in sorted(laid))
    verdict = judge_hexes(tracer.position, replace(run, routes=routes), tracer.company)
    if not unnamed:
        return verdict
    others = [fault for fault in verdict.violations if fault.code != "wrong_claim"]
    return Verdict(verdict.run, (*unnamed, *others), None)


def _any_layout(tracer: Tracer, routes: Sequence[Route]) -> Layout | None:
    return next(tracer.layouts(routes), None)


def _unnamed_stops(named: Sequence[str], hexes: Sequence[str], who: str) -> Iterator[Violation]:
    passed = dict.fromkeys(stop for stop in stops_among(hexes) if stop not in named)
    missing = tuple(stop for stop in passed if HEXES[stop].kind != "town")
    if missing:
        where = ", ".join(map(place_label, missing))
        fault = f"{who} finds no track between its stops but through {where}"
        yield Violation("no_track", f"{fault}; only towns may be left out", missing)
