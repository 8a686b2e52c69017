"""What `plan` finds and what it costs, against single solves of an earlier commit."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

from benchmarks.figures import Figure, suite
from benchmarks.versus import EARLIER, earlier_tree, settings
from revenue import Position, plan

_MEMORY_SECONDS = 40

# For each position that it reads, the median time of a solve.
_SOLVING = """
import json, statistics, sys, revenue
for line in sys.stdin:
    position = revenue.Position.from_json(line)
    print(statistics.median(revenue.solve(position).seconds for _ in range(41)), flush=True)
"""
_LONG_PLAN = """
import sys, revenue
from revenue.analysis.bench.machine import peak_megabytes
revenue.plan(revenue.Position.from_json(sys.stdin.read()), turns=5, time_limit=float(sys.argv[1]))
print(peak_megabytes() or 0)
"""


def measure(quick: bool) -> list[Figure]:
    cases = suite("plans")[:: 8 if quick else 1]
    plan(Position.example("early"), turns=1)
    with earlier_tree() as tree:
        seconds, solves, found = _in_turns(cases, tree)
    totals = [each.plans[0].total for each in found]
    more = [total - case["known"] for total, case in zip(totals, cases, strict=True)]
    gained = sum(totals) - sum(case["idle"] for case in cases)
    greedy = sum(case["greedy"] - case["idle"] for case in cases)
    figures = [
        Figure("Three-turn plans below the known total", sum(m < 0 for m in more), at_most=0),
        Figure("Above it", sum(m > 0 for m in more)),
        Figure(f"Proved best, of {len(cases)}", sum(each.optimal for each in found)),
        Figure("Gain over that of the best move of each turn", gained / greedy, "times"),
        Figure("Median time", median(seconds), "s"),
        Figure("Worst time", max(seconds), "s"),
        Figure("Peak memory at five turns", _peak(cases[-1], quick), "MB", at_most=500),
    ]
    if solves:
        cost = median(time / solve for time, solve in zip(seconds, solves, strict=True))
        figures.append(Figure(f"Median cost in solves by {EARLIER}", cost, at_most=2000))
    return figures


def _in_turns(
    cases: list[dict[str, Any]], tree: Path | None
) -> tuple[list[float], list[float], list[Any]]:
    """For each case the time of its plan, that of the earlier commit's solve, and the plans."""
    seconds, solves, found = [], [], []
    command = [sys.executable, "-c", _SOLVING if tree else ""]
    with subprocess.Popen(command, stdin=subprocess.PIPE, **settings(tree or Path())) as earlier:
        assert earlier.stdin and earlier.stdout
        for case in cases:
            if tree:
                earlier.stdin.write(json.dumps(case["position"]).encode() + b"\n")
                earlier.stdin.flush()
                solves.append(float(earlier.stdout.readline()))
            position, start = Position.from_dict(case["position"]), perf_counter()
            found.append(plan(position))
            seconds.append(perf_counter() - start)
    return seconds, solves, found


def _peak(case: dict[str, Any], quick: bool) -> float:
    """Of a process of its own, which plans until it is well into the last and widest pass."""
    command = [sys.executable, "-c", _LONG_PLAN, str(0.2 if quick else _MEMORY_SECONDS)]
    text = json.dumps(case["position"])
    return float(
        subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    )
