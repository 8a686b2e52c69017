"""Whole commands, from the start of Python to the exit."""

import json
import os
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.figures import PROGRAM, Figure, command_seconds, suite


def measure(quick: bool) -> list[Figure]:
    repeats = 1 if quick else 7
    with TemporaryDirectory() as name:
        folder = Path(name)
        position = folder / "position.json"
        fullest = max(suite("real"), key=lambda case: len(case["position"]["tiles"]))
        position.write_text(json.dumps(fullest["position"]), encoding="utf-8")
        solve = [*PROGRAM, "solve", str(position)]
        command_seconds(solve)  # fills the usual cache
        # In turns, so that both suffer alike from whatever else the machine does.
        baseline = [sys.executable, "-c", "import numba"]
        turns = [(command_seconds(solve), command_seconds(baseline)) for _ in range(repeats)]
        ours, numba = map(median, zip(*turns, strict=True))
        figures = [
            Figure("`18eu solve` on a real position", ours, "s"),
            Figure('`python -c "import numba"`', numba, "s"),
            Figure("The first over the second", ours / numba, "times", at_most=0.6),
            Figure("`18eu --help`", command_seconds([*PROGRAM, "--help"], repeats), "s", 0.2),
            *_case_files(folder, quick),
        ]
        if not quick:
            empty_cache = {**os.environ, "NUMBA_CACHE_DIR": str(folder / "cache")}
            first = command_seconds(solve, env=empty_cache)
            figures.append(Figure("The first `18eu solve`, compiling", first, "s", at_most=20))
    return figures


def _case_files(folder: Path, quick: bool) -> list[Figure]:
    lines = [json.dumps(case) + "\n" for case in suite("real")[:: 10 if quick else 1]]
    seconds = []
    for copies in (1, 10):
        path = folder / f"cases-{copies}.jsonl"
        path.write_text("".join(lines * copies), encoding="utf-8")
        seconds.append(command_seconds([*PROGRAM, "solve", path, "--json"], 1 if quick else 3))
    usual, tenfold = seconds
    return [
        Figure(f"A case file of {len(lines):,} positions", usual, "s"),
        Figure(f"A case file of {10 * len(lines):,} positions", tenfold, "s"),
        Figure("The larger over the smaller", tenfold / usual, "times", at_most=10),
        Figure("Each further position", (tenfold - usual) / (9 * len(lines)) * 1000, "ms"),
    ]
