"""The checker's speed, and the cost of reading a case file ten times the usual size."""

import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

from benchmarks.figures import SUITES, Figure, seconds_of, suite
from revenue import Position, Route, Run, solve
from revenue.board.hexes import HEXES
from revenue.formats.inputs import read_source
from revenue.routes.checker import judge


def measure(quick: bool) -> list[Figure]:
    return [_every_hex(), _only_stops(quick), *_case_files(quick)]


def _every_hex() -> Figure:
    played = [
        (Position.from_dict(case["position"]), Run.from_dict(case["run"]))
        for case in suite("real")
        if "run" in case
    ]
    seconds = seconds_of(lambda: [judge(where, run, where.asked()) for where, run in played], 5)
    routes = sum(len(run.routes) for _, run in played)
    return Figure("Judging a played route, mean", seconds / routes * 1e6, "µs")


def _only_stops(quick: bool) -> Figure:
    times = []
    for case in suite("dense")[: 2 if quick else None]:
        position = Position.from_dict(case["position"])
        run = Run(tuple(map(_without_towns, solve(position).run.routes)))
        times.append(seconds_of(partial(judge, position, run, position.asked())))
    return Figure("Tracing a dense board's best run, towns left out, worst", max(times) * 1e3, "ms")


def _without_towns(route: Route) -> Route:
    first, *middle, last = route.stops
    kept = (stop for stop in middle if HEXES[stop].kind != "town")
    return Route(route.train, stops=(first, *kept, last))


def _case_files(quick: bool) -> list[Figure]:
    lines = (SUITES / "real.jsonl").read_bytes().splitlines(keepends=True)[: 60 if quick else None]
    with tempfile.TemporaryDirectory() as folder:
        usual, tenfold = Path(folder, "usual.jsonl"), Path(folder, "tenfold.jsonl")
        usual.write_bytes(b"".join(lines))
        tenfold.write_bytes(b"".join(lines * 10))
        time = seconds_of(partial(_read, tenfold)) / seconds_of(partial(_read, usual), 3)
        memory = _peak_bytes(tenfold) / _peak_bytes(usual)
    return [
        Figure("Reading ten times the cases: time", time, "×", at_most=15),
        Figure("Reading ten times the cases: peak memory", memory, "×", at_most=2),
    ]


def _read(path: Path) -> int:
    return sum(len(case.position.tiles) for case in read_source(str(path)).cases)


def _peak_bytes(path: Path) -> int:
    tracemalloc.start()
    try:
        _read(path)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
