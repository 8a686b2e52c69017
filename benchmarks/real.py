"""The numba search on the 522 positions of real games."""

from statistics import mean, median

from benchmarks.figures import Figure, suite
from benchmarks.solving import positions_of, proved_right, timed


def measure(quick: bool) -> list[Figure]:
    cases = suite("real")[:: 10 if quick else 1]
    timings = timed(positions_of(cases))
    times = [timing.seconds * 1000 for timing in timings]
    rails, ours = zip(
        *(
            (case["rails_seconds"], timing.seconds)
            for case, timing in zip(cases, timings, strict=True)
            if "rails_seconds" in case
        ),
        strict=True,
    )
    return [
        proved_right("Positions proved, and equal to `best`", cases, timings),
        Figure("Mean", mean(times), "ms", at_most=0.5),
        Figure("Median", median(times), "ms"),
        Figure("Worst", max(times), "ms"),
        Figure(
            f"Faster than Rails on {len(rails)} positions, in total "
            "(a ratio to times recorded elsewhere)",
            sum(rails) / sum(ours),
            "times",
            at_least=10,
        ),
    ]
