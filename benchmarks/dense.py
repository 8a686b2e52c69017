"""The numba search on the dense suite: 30 boards far fuller than real play."""

import time
from statistics import median
from typing import Any

from benchmarks.figures import Figure, suite
from benchmarks.solving import peak_memory, positions_of, proved_right, timed
from revenue.analysis.bench.generator import generate
from revenue.board.position import Position
from revenue.routes.checker import judge
from revenue.routes.solve import best_run

CROWDED = 95  # tiles
LIMIT = 0.2  # seconds


def measure(quick: bool) -> list[Figure]:
    cases = suite("dense")[: 10 if quick else None]
    timings = timed(positions_of(cases))
    lighter, crowded = [], []
    for case, timing in zip(cases, timings, strict=True):
        if len(case["position"]["tiles"]) < CROWDED:
            lighter.append(timing.seconds * 1000)
        else:
            crowded.append(timing.seconds * 1000)
    hardest = max(zip(cases, timings, strict=True), key=lambda pair: pair[1].seconds)[0]
    return [
        proved_right("Boards proved, and equal to `best`", cases, timings),
        Figure(f"Under {CROWDED} tiles: median", median(lighter), "ms", at_most=5),
        Figure(f"Under {CROWDED} tiles: worst", max(lighter), "ms", at_most=100),
        Figure(f"From {CROWDED} tiles: median", median(crowded), "ms", at_most=500),
        Figure(f"From {CROWDED} tiles: worst", max(crowded), "ms", at_most=5000),
        *peak_memory(timings),
        *_time_limit(hardest),
    ]


def _time_limit(hardest: dict[str, Any]) -> list[Figure]:
    """The suite's hardest board may be proved within the limit, so a harder one is tried too.

    A bound is held against the best revenue known for the board.
    """
    tightest = generate(1, trains=("8", "8", "8", "8", "P"), polish=3)
    boards = {
        "the suite's hardest board": (Position.from_dict(hardest["position"]), hardest["best"]),
        "a tighter board with four 8-trains": (tightest, best_run(tightest, time_limit=5).revenue),
    }
    figures, honest = [], 0
    for name, (position, best) in boards.items():
        start = time.perf_counter()
        result = best_run(position, time_limit=LIMIT)
        seconds = time.perf_counter() - start
        figures.append(Figure(f"Limit of {LIMIT} s on {name}", seconds, "s", at_most=2 * LIMIT))
        legal = judge(position, result.run, result.company).legal
        honest += legal and result.upper_bound >= best
    return [*figures, Figure("Of those, legal with a true bound", honest, at_least=len(boards))]
