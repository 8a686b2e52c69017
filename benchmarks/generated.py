"""The numba search on 100 generated boards, half of them with the whole supply laid."""

from statistics import median

from benchmarks.figures import Figure
from benchmarks.solving import generated_boards, peak_memory, timed

GOAL = 100  # ms for any legal board, in the long run


def measure(quick: bool) -> list[Figure]:
    timings = timed(generated_boards(6 if quick else 100))
    times = [timing.seconds * 1000 for timing in timings]
    return [
        Figure("Boards proved", sum(timing.optimal for timing in timings), at_least=len(timings)),
        Figure("Median", median(times), "ms"),
        Figure("Worst", max(times), "ms"),
        Figure(f"Boards within {GOAL} ms", sum(time <= GOAL for time in times)),
        *peak_memory(timings),
    ]
