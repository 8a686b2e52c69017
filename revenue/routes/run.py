"""A run: one route for each train that runs, and the stop that a Pullman doubles."""

import json
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

from msgspec import Struct

from revenue.board.frozen import like_dataclass
from revenue.board.hexes import HEXES
from revenue.board.names import read_hex, read_train
from revenue.errors import InputError, expect, within
from revenue.routes.typed import MAX_ROUTE_HEXES, in_site_form, read_places
from revenue.storage import filekinds
from revenue.storage.files import StrPath, place_of, read_text
from revenue.storage.reading import read_fields, read_list, read_number

MAX_ROUTES = 24


@dataclass(frozen=True, slots=True)
class Route:
    """One train's route. Without `hexes` it names only stops, and the checker finds the track."""

    train: str
    hexes: tuple[str, ...] = ()
    stops: tuple[str, ...] = ()
    revenue: int | None = None  # with the bonus, without the Pullman; never trusted as input
    bonus: int | None = None
    # Its stops were written as 18xx.games writes them, so no town is meant to be left out.
    every_stop: bool = field(default=False, kw_only=True, repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {"train": self.train}
        if self.hexes:
            data["hexes"] = list(self.hexes)
        if self.stops or not self.hexes:
            data["stops"] = list(self.stops)
        if self.revenue is not None:
            data["revenue"] = self.revenue
        if self.bonus is not None:
            data["bonus"] = self.bonus
        return data


@like_dataclass
class Run(Struct, frozen=True):
    """What a company does with its trains in one turn."""

    routes: tuple[Route, ...] = ()
    pullman: tuple[str, ...] = ()  # the hex of each doubled stop
    revenue: int | None = None  # the total that a player claims

    @classmethod
    def load(cls, path: StrPath) -> Self:
        with within(place_of(path)):
            return cls.from_json(read_text(path))

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """A run, or the run in an answer that `18eu solve --json` printed."""
        data, place = filekinds.run_in(filekinds.parse_file(text))
        with within(place):
            return cls.from_dict(data)

    @classmethod
    def from_dict(cls, data: object) -> Self:
        fields = read_fields(data, "", ("routes", "pullman", "revenue", "$schema"), ["routes"])
        routes = read_list(fields["routes"], "routes", MAX_ROUTES)
        return cls(
            tuple(_read_route(route, f"routes[{index}]") for index, route in enumerate(routes)),
            _read_pullman(fields.get("pullman", [])),
            _read_amount(fields.get("revenue"), "revenue"),
        )

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = {"routes": [route.to_dict() for route in self.routes]}
        if self.pullman:
            data["pullman"] = self.pullman[0] if len(self.pullman) == 1 else list(self.pullman)
        if self.revenue is not None:
            data["revenue"] = self.revenue
        return data

    def to_json(self) -> str:
        return json.dumps(self.to_dict())


def tidy_run(run: Run) -> Run:
    """A Run that a program built, read as a file's would be: names become hexes, slips errors."""
    read_list(run.routes, "routes", MAX_ROUTES)
    routes = (tidy_route(route, f"routes[{index}]") for index, route in enumerate(run.routes))
    return Run(
        tuple(routes), _read_pullman(run.pullman or ()), _read_amount(run.revenue, "revenue")
    )


def tidy_route(given: object, place: str) -> Route:
    route = expect(given, Route, place)
    read = _read_route({"train": route.train, "hexes": route.hexes, "stops": route.stops}, place)
    every_stop = route.every_stop or read.every_stop
    return replace(
        route, train=read.train, hexes=read.hexes, stops=read.stops, every_stop=every_stop
    )


def _read_pullman(value: object) -> tuple[str, ...]:
    if isinstance(value, str):
        value = [value] if value.strip() else []
    return tuple(read_hex(stop, "pullman") for stop in read_list(value, "pullman", MAX_ROUTES))


def _read_route(data: object, place: str) -> Route:
    fields = read_fields(data, place, ("train", "hexes", "stops", "revenue", "bonus"), ["train"])
    if "hexes" not in fields and "stops" not in fields:
        raise InputError("a route needs 'hexes' or 'stops'", place)
    train = read_train(fields["train"], f"{place}.train")
    hexes = _read_path(fields.get("hexes", []), f"{place}.hexes")
    stops: tuple[str, ...] = ()
    with suppress(InputError) if hexes else nullcontext():  # beside hexes, they count for nothing
        stops = _read_path(fields.get("stops", []), f"{place}.stops")
    return Route(
        train,
        hexes,
        stops,
        _read_amount(fields.get("revenue"), f"{place}.revenue"),
        _read_amount(fields.get("bonus"), f"{place}.bonus"),
        every_stop=isinstance(text := fields.get("stops"), str) and in_site_form(text),
    )


def _read_path(value: object, place: str) -> tuple[str, ...]:
    if isinstance(value, str):
        return read_places(value, place)
    items = read_list(value, place, MAX_ROUTE_HEXES)
    return tuple([
        item if type(item) is str and item in HEXES else read_hex(item, f"{place}[{index}]")
        for index, item in enumerate(items)
    ])  # fmt: skip


def _read_amount(value: object, place: str) -> int | None:
    return None if value is None else read_number(value, place)
