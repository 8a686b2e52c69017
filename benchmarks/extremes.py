"""The numba search on boards built to be hard: legal ones, and what-ifs beyond the rules."""

from statistics import median

from benchmarks.figures import SUITES, Figure, suite
from benchmarks.solving import peak_memory, positions_of, timed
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
    worst = Position.load(SUITES / "worst.json")
    # One process for these, so that its peak memory covers them all.
    tight = [board for boards in suites.values() for board in boards]
    timings = timed([*tight, *positions_of(suite("dense")), worst])
    dense = median(timing.seconds for timing in timings[len(tight) : -1])
    beyond = timed([Position.load(SUITES / "beyond-supply.json")])
    figures = []
    for number, name in enumerate(suites):
        own = timings[number * count : (number + 1) * count]
        times = [timing.seconds * 1000 for timing in own]
        figures += [
            Figure(f"{name}: proved, of {count}", sum(timing.optimal for timing in own)),
            Figure(f"{name}: median", median(times), "ms"),
            Figure(f"{name}: worst", max(times), "ms"),
        ]
    for name, run in (("The worst legal board known", timings), ("A tile on every hex", beyond)):
        verdict = "proved" if run[-1].optimal else "given up"
        figures += [Figure(f"{name}, {verdict}", run[-1].seconds * 1000, "ms"), *peak_memory(run)]
    ratio = timings[-1].seconds / dense
    return [*figures, Figure("The worst legal board, to the dense suite's median", ratio, "times")]
