"""The numba search on the 522 positions of real games."""

from statistics import mean, median

from benchmarks.figures import Figure, suite
from benchmarks.solving import positions_of, proved_right, timed


def measure(quick: bool) -> list[Figure]:
    cases = suite("real")[:: 10 if quick else 1]
    timings = timed(positions_of(cases))
    times = [timing.seconds * 1000 for timing in timings]
    return [
        proved_right("Positions proved, and equal to `best`", cases, timings),
        Figure("Mean", mean(times), "ms", at_most=0.5),
        Figure("Median", median(times), "ms"),
        Figure("Worst", max(times), "ms"),
    ]
