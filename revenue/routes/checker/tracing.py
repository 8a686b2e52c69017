"""Runs that name only their stops: finds the track for them, or says why there is none."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf

from revenue.board.hexes import HEXES, place_label
from revenue.board.position import Position
from revenue.board.rules import PULLMAN
from revenue.errors import IllegalRun, InputError, Violation
from revenue.routes.checker.layouts import Complete, Layout, Tracer
from revenue.routes.checker.verdict import Verdict, judge_hexes, route_names
from revenue.routes.checker.walk import border, follow, stops_among
from revenue.routes.run import Route, Run, tidy_route
from revenue.routes.typed import has_names, in_site_form, read_typed_route, split_route


class _Typed(Route):
    """Neighbouring stops: every hex of the route if that is legal, and otherwise only stops."""

    __slots__ = ()


def typed_route(position: Position, text: str, place: str = "") -> Route:
    """Read `TRAIN: PLACES`. Coordinates that track joins directly are taken as every hex."""
    train, places = read_typed_route(text, place)
    words = split_route(text)[1]
    route = Route(train, stops=places, every_stop=in_site_form(words))
    if train == PULLMAN and len(places) == 1:
        return _Typed(train, hexes=places)
    if places == stops_among(places) and has_names(words):
        return route
    return as_listed(position, route)


def given_route(position: Position, route: object, place: str) -> Route:
    """A Route or its text, as a program passed it."""
    return (
        typed_route(position, route, place) if isinstance(route, str) else tidy_route(route, place)
    )


def as_listed(position: Position, route: Route) -> Route:
    """A route whose `stops` are a plain list of coordinates, which may as well be every hex."""
    places = route.stops
    if route.hexes or follow(position, places, "")[1]:
        return route
    kind = _Typed if places == stops_among(places) else Route
    return kind(route.train, hexes=places, every_stop=route.every_stop)


def trace(position: Position, run: Run, company: str) -> Verdict:
    """Judge a run on the best-paying track that makes all of it legal."""
    # The site writes a Pullman as a train with one stop: `P: A10`.
    doubled = [r for r in run.routes if isinstance(r, _Typed) and r.train == PULLMAN]
    doubled = [route for route in doubled if len(route.hexes) == 1]
    run = Run(
        tuple(route for route in run.routes if route not in doubled),
        (*run.pullman, *(route.hexes[0] for route in doubled)),
        run.revenue,
    )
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
    """The most literal reading of the run that is legal. If none is, the run as it is given."""
    choices = [_readings(tracer, route) for route in run.routes]
    tried: dict[tuple[Route, ...], Verdict] = {}
    for routes in _literal_first(choices):
        if routes not in tried:
            reading = replace(run, routes=routes)
            tried[routes] = verdict = _trace(tracer, reading)
            if verdict.earns is not None:
                return reading, verdict
    return run, tried.get(run.routes) or _trace(tracer, run)


def _readings(tracer: Tracer, route: Route) -> list[Route]:
    """The ways to read a route: as every hex, as every stop, and as stops with towns left out.

    Of the first two, one that is illegal by itself is dropped.
    """
    typed = isinstance(route, _Typed)
    if route.hexes and not typed:
        return [route]
    places = route.hexes or route.stops
    literal = [route] if typed else []
    if route.every_stop or any(HEXES[stop].kind == "town" for stop in places[1:-1]):
        literal.append(Complete(route.train, stops=places))
    sound = [reading for reading in literal if _is_legal_alone(tracer, reading)]
    return [*sound, Route(route.train, stops=places)]


def _is_legal_alone(tracer: Tracer, route: Route) -> bool:
    layout = _any_layout(tracer, [route])
    if layout is None:
        return False
    return judge_hexes(tracer.position, Run(layout.routes), tracer.company).legal


def _literal_first(choices: list[list[Route]]) -> Iterator[tuple[Route, ...]]:
    """Each route's first reading; then one route, and at last all of them, read more loosely."""
    first = tuple(readings[0] for readings in choices)
    yield first
    for step in (1, 2):
        looser = tuple(readings[min(step, len(readings) - 1)] for readings in choices)
        for number, reading in enumerate(looser):
            yield (*first[:number], reading, *first[number + 1 :])
        yield looser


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
