"""The rules for a whole run whose routes give every hex. Numbers cite docs/rules.md."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from revenue.board.hexes import HEXES, place_label
from revenue.board.position import Position
from revenue.board.rules import PULLMAN, company_label, working_pullmans
from revenue.errors import Violation
from revenue.routes.checker.walk import COUNTED, Border, border, stop_value, walk
from revenue.routes.run import Route, Run
from revenue.text import coordinate


@dataclass(frozen=True, slots=True)
class Verdict:
    run: Run  # with every hex and stop, and a price on each route that is sound in itself
    violations: tuple[Violation, ...]
    earns: int | None  # the true total, unless a rule other than the claim is broken
    best_track: bool = True  # False: the stops may fit a track that pays more than this one

    @property
    def legal(self) -> bool:
        return not self.violations

    @property
    def revenue(self) -> int | None:
        """What the run earns; None if it is illegal."""
        return self.earns if self.legal else None


def judge_hexes(position: Position, run: Run, company: str) -> Verdict:
    names = route_names(run.routes)
    faults = list(_train_faults(position, run.routes, company))
    routes = []
    for given, who in zip(run.routes, names, strict=True):
        route, own_faults = walk(position, company, given.train, given.hexes, who)
        routes.append(route)
        faults += own_faults
    faults += _reused_track(routes, names)
    faults += _pullman_faults(position, routes, run.pullman, company)
    earns = None
    if not faults:
        earns = sum([route.revenue or 0 for route in routes])
        earns += sum([stop_value(position, stop) for stop in run.pullman])
        if run.revenue not in (None, earns):
            claim = f"the run earns {earns}, not the {run.revenue} that is claimed"
            faults.append(Violation("wrong_claim", claim))
    priced = Run(tuple(routes), run.pullman, run.revenue)
    return Verdict(priced, tuple(dict.fromkeys(faults)) if faults else (), earns)


def route_names(routes: Sequence[Route]) -> list[str]:
    """What messages call each route."""
    trains = [route.train for route in routes]
    return [
        ("the Pullman" if train == PULLMAN else f"the {train}-train")
        + (f" of route {number}" if trains.count(train) > 1 else "")
        for number, train in enumerate(trains, 1)
    ]


def _train_faults(position: Position, routes: Sequence[Route], company: str) -> Iterator[Violation]:
    owned, label = position.companies[company].trains, company_label(company)
    used = [route.train for route in routes]
    for train in dict.fromkeys(used):
        if train == PULLMAN:
            fault = "a Pullman is no train and runs no route; it doubles a stop of a train"
        elif train in position.companies[company].rusted:
            fault = f"the {train}-train of {label} has rusted by phase {position.phase}"
        elif train not in owned:
            fault = f"{label} has no {train}-train; its trains: {', '.join(owned) or 'none'}"
        elif used.count(train) > owned.count(train):
            article = "an" if train == "8" else "a"
            fault = f"{used.count(train)} routes need {article} {train}-train, "
            fault += f"and {label} has only {owned.count(train)}"
        else:
            continue
        yield Violation("train_not_owned", fault)


def _reused_track(routes: Sequence[Route], names: Sequence[str]) -> Iterator[Violation]:
    """9.6, with one violation for each pair of routes that clash."""
    crossings = [(a, b) if a < b else (b, a) for route in routes for a, b in pairwise(route.hexes)]
    if len(set(crossings)) == len(crossings):
        return
    first_user: dict[Border, int] = {}
    clashes: dict[tuple[int, int], dict[Border, None]] = {}
    for user, route in enumerate(routes):
        for here, there in pairwise(route.hexes):
            crossed = border(here, there)
            if crossed in first_user:
                clashes.setdefault((first_user[crossed], user), {})[crossed] = None
            elif there in HEXES[here].neighbours:
                first_user[crossed] = user
    for (first, second), borders in clashes.items():
        where = ", ".join("-".join(map(coordinate, crossed)) for crossed in borders)
        if first == second:
            fault = f"{names[first]} crosses {where} twice"
        else:
            fault = f"{names[first]} and {names[second]} both cross {where}"
        hexes = tuple(dict.fromkeys(hex_id for crossed in borders for hex_id in crossed))
        yield Violation("track_reused", fault, hexes)


def _pullman_faults(
    position: Position, routes: Sequence[Route], doubled: tuple[str, ...], company: str
) -> Iterator[Violation]:
    """9.10. A Pullman that the run does not name is simply not used."""
    owned = working_pullmans(position.rules, position.companies[company].trains)
    if not owned and (doubled or any(route.train == PULLMAN for route in routes)):
        yield Violation("pullman", f"{company_label(company)} has no Pullman", doubled)
    elif len(doubled) > owned:
        fault = f"{len(doubled)} stops are doubled, and {company_label(company)} may double {owned}"
        yield Violation("pullman", fault, doubled)
    for stop in doubled:
        if HEXES[stop].kind not in COUNTED:
            cause = "is no city or off-board area"
        elif not any(stop in route.stops for route in routes if route.train != PULLMAN):
            cause = "is not a stop of any train"
        else:
            continue
        fault = f"the Pullman cannot double {place_label(stop)}, which {cause}"
        yield Violation("pullman", fault, (stop,))
