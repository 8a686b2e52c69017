"""The CP-SAT back end beside the numba search, one thread each, capped at 30 s a board."""

from statistics import geometric_mean, mean, median

from benchmarks.figures import Figure, suite
from benchmarks.solving import CAP, generated_boards, positions_of, proved_right, timed
from revenue.analysis.bench.speed import contradict


def measure(quick: bool) -> list[Figure]:
    return [*_real(quick), *_dense(quick), *_generated(quick)]


def _real(quick: bool) -> list[Figure]:
    cases = suite("real")[:: 20 if quick else 1]
    timings = timed(positions_of(cases), "ortools")
    return [
        proved_right("Real positions: proved, and equal to `best`", cases, timings),
        Figure("Real positions: mean", mean(t.seconds for t in timings) * 1000, "ms"),
    ]


def _dense(quick: bool) -> list[Figure]:
    boards = positions_of(suite("dense")[: 5 if quick else None])
    pairs = list(zip(timed(boards), timed(boards, "ortools"), strict=True))
    seconds = [min(cpsat.seconds, CAP) for _, cpsat in pairs]
    ratio = geometric_mean(s / numba.seconds for s, (numba, _) in zip(seconds, pairs, strict=True))
    return [
        Figure(f"Dense suite: proved, of {len(boards)}", sum(cpsat.optimal for _, cpsat in pairs)),
        Figure("Dense suite: median", median(seconds), "s"),
        Figure("Dense suite: worst", max(seconds), "s"),
        Figure("Dense suite: contradictions", sum(map(contradict, pairs)), at_most=0),
        Figure("Dense suite: numba is faster, geometric mean", ratio, "times", at_least=100),
    ]


def _generated(quick: bool) -> list[Figure]:
    """A sample of the boards of the `generated` benchmark, full ones among them."""
    boards = generated_boards(1 if quick else 100)[::9]
    pairs = list(zip(timed(boards), timed(boards, "ortools"), strict=True))
    confirmed = sum(cpsat.optimal and cpsat.revenue == numba.revenue for numba, cpsat in pairs)
    return [
        Figure(f"Generated boards: confirmed, of {len(boards)}", confirmed, at_least=1),
        Figure("Generated boards: contradictions", sum(map(contradict, pairs)), at_most=0),
    ]
