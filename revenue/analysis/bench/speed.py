"""How fast is the solver? Timings by back end, and the file that keeps them for comparison."""

import hashlib
import statistics
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, NamedTuple

import msgspec

from revenue.analysis.bench.machine import peak_megabytes
from revenue.board.position import Position
from revenue.errors import InputError
from revenue.routes.solve import Backend, best_run
from revenue.text import printable

_REPEAT_WITHIN = 0.3  # seconds; a longer search is steady enough the first time

_Seconds = Annotated[float, msgspec.Meta(ge=1e-9, le=1e9)]
_Count = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]


class Timing(NamedTuple):
    revenue: int
    upper_bound: int
    seconds: float
    nodes: int
    peak_mb: float | None  # of the whole process, so far

    @property
    def optimal(self) -> bool:
        return self.revenue >= self.upper_bound


class BackendTimes(msgspec.Struct, frozen=True):
    """One back end on all positions. `nodes` is the signature of the search."""

    backend: str
    positions: _Count
    proved: _Count
    median_seconds: _Seconds
    worst_seconds: _Seconds
    total_seconds: _Seconds
    worst: str  # the position that took longest
    nodes: _Count
    peak_mb: float | None


class SpeedReport(msgspec.Struct, frozen=True):
    format: Literal["18eu-bench"]
    version: Literal[1]
    machine: str
    suite: str  # a digest of the positions: reports compare only if theirs are equal
    backends: list[BackendTimes]


class Speedup(NamedTuple):
    """A back end now against earlier. Times are ratios: above 1 is faster now."""

    backend: str
    median_speedup: float
    worst_speedup: float
    total_speedup: float
    earlier_nodes: int
    same_signature: bool | None  # None if a time limit cut either count short


def time_solve(position: Position, backend: Backend, time_limit: float, repeats: int = 3) -> Timing:
    """The quickest of a few solves on one thread, since other work only adds time."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < _REPEAT_WITHIN:
        result = best_run(position, backend=backend, time_limit=time_limit)
        times.append(result.seconds)
    return Timing(result.revenue, result.upper_bound, min(times), result.nodes, peak_megabytes())


def backend_times(backend: str, labels: Sequence[str], timings: Sequence[Timing]) -> BackendTimes:
    seconds = [timing.seconds for timing in timings]
    return BackendTimes(
        backend,
        len(timings),
        sum(timing.optimal for timing in timings),
        statistics.median(seconds),
        max(seconds),
        sum(seconds),
        labels[seconds.index(max(seconds))],
        sum(timing.nodes for timing in timings),
        max((round(timing.peak_mb, 1) for timing in timings if timing.peak_mb), default=None),
    )


def contradict(timings: Iterable[Timing]) -> bool:
    """Whether one back end found more on a position than another proved possible."""
    revenues, bounds = zip(*((t.revenue, t.upper_bound) for t in timings), strict=True)
    return bool(max(revenues) > min(bounds))


def suite_digest(positions: Iterable[Position]) -> str:
    text = "\n".join(sorted(position.to_json() for position in positions))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def read_report(data: object) -> SpeedReport:
    try:
        return msgspec.convert(data, SpeedReport)
    except (msgspec.ValidationError, UnicodeError) as error:
        cause = printable(str(error))[:200]
        raise InputError(f"is not a result saved by `18eu bench --save`: {cause}") from None


def changes(now: SpeedReport, earlier: SpeedReport) -> list[Speedup]:
    """One for each back end that both reports hold."""
    before = {summary.backend: summary for summary in earlier.backends}
    return [_change(s, before[s.backend]) for s in now.backends if s.backend in before]


def _change(now: BackendTimes, then: BackendTimes) -> Speedup:
    complete = now.proved == now.positions and then.proved == then.positions
    return Speedup(
        now.backend,
        then.median_seconds / now.median_seconds,
        then.worst_seconds / now.worst_seconds,
        then.total_seconds / now.total_seconds,
        then.nodes,
        now.nodes == then.nodes if complete else None,
    )
