"""The numba search on boards built to be hard: legal ones, and what-ifs beyond the rules."""

from statistics import median

from benchmarks.figures import SUITES, Figure
from benchmarks.solving import peak_memory, timed
from revenue.analysis.bench.generator import generate
from revenue.board.position import Position

# Phase and trains, on the whole tile supply joined up as tightly as the generator can.
_LEGAL = (("3", "3+3+3+3+P"), ("4", "4+4+4+P"), ("8", "8+8+P"))
_WHAT_IF = ("8", "8+8+6+P")


def measure(quick: bool) -> list[Figure]:
    count = 2 if quick else 30
    suites = {
        f"Tight boards, {trains}": [
            generate(seed, phase=phase, trains=trains.split("+"), polish=3) for seed in range(count)
        ]
        for phase, trains in (*_LEGAL, _WHAT_IF)
    }
    files = {"The worst legal board known": "worst", "A tile on every hex": "beyond-supply"}
    singles = [Position.load(SUITES / f"{name}.json") for name in files.values()]
    # One process for all, so that its peak memory covers every board.
    timings = timed([board for boards in suites.values() for board in boards] + singles)
    figures = []
    for number, name in enumerate(suites):
        own = timings[number * count : (number + 1) * count]
        times = [timing.seconds * 1000 for timing in own]
        figures += [
            Figure(f"{name}: proved, of {count}", sum(timing.optimal for timing in own)),
            Figure(f"{name}: median", median(times), "ms"),
            Figure(f"{name}: worst", max(times), "ms"),
        ]
    for name, timing in zip(files, timings[-len(files) :], strict=True):
        verdict = "proved" if timing.optimal else "given up"
        figures.append(Figure(f"{name}, {verdict}", timing.seconds * 1000, "ms"))
    return [*figures, *peak_memory(timings)]
