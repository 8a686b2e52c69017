"""A run item by item, and as the text that a player reads out at the table."""

from collections import Counter
from dataclasses import dataclass
from textwrap import wrap
from typing import Any

from msgspec import to_builtins

from revenue.board.hexes import place_name
from revenue.board.phases import rusted_by
from revenue.board.position import Position
from revenue.board.rules import MINORS, PULLMAN, half_dividend, working_pullmans
from revenue.routes.checker.walk import stop_value
from revenue.routes.run import Run
from revenue.text import coordinate

_WIDTH = 79
_LABEL_WIDTH = 10


@dataclass(frozen=True, slots=True)
class Stop:
    hex: str
    name: str
    value: int


@dataclass(frozen=True, slots=True)
class RouteItems:
    train: str
    hexes: tuple[str, ...]
    stops: tuple[Stop, ...]
    bonus: int
    revenue: int  # the stops and the bonus


@dataclass(frozen=True, slots=True)
class Items:
    """Where each part of a run's revenue comes from, and how it can be paid out."""

    company: str
    routes: tuple[RouteItems, ...]
    pullman: tuple[Stop, ...]  # the doubled stops
    idle: tuple[str, ...]  # trains, and Pullmans, that earn nothing
    total: int

    @property
    def dividend(self) -> dict[str, int]:
        """A minor's split (9.12), or what a corporation pays in full and in half (9.13, 9.14)."""
        if self.company in MINORS:
            return {"owner": self.total // 2, "kept": self.total // 2}
        paid = half_dividend(self.total)
        return {"full": self.total // 10, "half": paid // 10, "kept": self.total - paid}

    def to_dict(self) -> dict[str, Any]:
        return {**to_builtins(self), "dividend": self.dividend}


def itemise(position: Position, run: Run, company: str) -> Items:
    """The items of a legal run that the checker or the solver has priced."""

    def priced(hexes: tuple[str, ...]) -> tuple[Stop, ...]:
        return tuple(Stop(h, place_name(h), stop_value(position, h)) for h in hexes)

    routes = tuple(
        RouteItems(r.train, r.hexes, priced(r.stops), r.bonus or 0, r.revenue or 0)
        for r in run.routes
    )
    doubled = priced(run.pullman)
    trains = position.companies[company].trains
    idle = Counter(train for train in trains if train != PULLMAN)
    idle.subtract(route.train for route in routes)
    idle[PULLMAN] = working_pullmans(position.rules, trains) - len(doubled)
    total = sum(route.revenue for route in routes) + sum(stop.value for stop in doubled)
    return Items(company, routes, doubled, tuple(idle.elements()), total)


def rust_remark(position: Position, company: str) -> str:
    """To follow a figure that leaves rusted trains out, or counts them because it was asked to."""
    own = position.companies[company]
    if own.rusted:
        return f", without the rusted {'+'.join(own.rusted)}"
    if asked := [train for train in own.trains if train in rusted_by(position.phase)]:
        return f", as a what-if: with the rusted {'+'.join(asked)}"
    return ""


def explain_items(items: Items, remark: str = "", *, dividend: bool = True) -> str:
    """A line or so for each train, then the Pullman, the total with `remark`, and the dividend."""
    rows = []
    for route in items.routes:
        parts = [f"{stop.name} {stop.value}" for stop in route.stops]
        if route.bonus:
            parts.append(f"red-to-red bonus {route.bonus}")
        # Lines break only between stops.
        terms = [part.replace(" ", "\xa0") for part in parts]
        rows.append((f"{route.train}-train", " +\xa0".join(terms) + f" =\xa0{route.revenue}"))
        if len(route.hexes) > len(route.stops):
            rows.append(("", f"track: {' '.join(map(coordinate, route.hexes))}"))
    rows += [(f"{train}-train", "does not run") for train in items.idle if train != PULLMAN]
    rows += [("Pullman", f"{stop.name} again = {stop.value}") for stop in items.pullman]
    rows += [("Pullman", "is not used")] * items.idle.count(PULLMAN)
    if not rows:
        rows.append(("Trains", "none"))
    rows.append(("Total", f"{items.total}, {remark}" if remark else str(items.total)))
    if items.total and dividend:
        rows.append(("Dividend", _dividend(items)))
    return "\n".join(line for label, text in rows for line in _row(label, text))


def _dividend(items: Items) -> str:
    if items.company in MINORS:
        wording = "{owner} to the owner, {kept} to the minor"
    else:
        wording = "{full} a share in full; {half} a share in half, keeping {kept}"
    return wording.format(**items.dividend)


def _row(label: str, text: str) -> list[str]:
    start = f"  {label:<{_LABEL_WIDTH}}"
    lines = wrap(
        text,
        _WIDTH,
        initial_indent=start,
        subsequent_indent=" " * (len(start) + 2),
        break_on_hyphens=False,
    )
    return [line.replace("\xa0", " ") for line in lines]
