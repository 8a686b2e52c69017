"""What `plan` finds and what it costs."""

import json
import subprocess
import sys
from statistics import median
from time import perf_counter
from typing import Any

from benchmarks.figures import Figure, suite
from revenue import Position, plan

_MEMORY_SECONDS = 40

_LONG_PLAN = """
import sys, revenue
from revenue.analysis.bench.machine import peak_megabytes
revenue.plan(revenue.Position.from_json(sys.stdin.read()), turns=5, time_limit=float(sys.argv[1]))
print(peak_megabytes() or 0)
"""


def measure(quick: bool) -> list[Figure]:
    cases = suite("plans")[:: 8 if quick else 1]
    plan(Position.example("early"), turns=1)
    seconds, found = [], []
    for case in cases:
        position, start = Position.from_dict(case["position"]), perf_counter()
        found.append(plan(position))
        seconds.append(perf_counter() - start)
    totals = [each.plans[0].total for each in found]
    more = [total - case["known"] for total, case in zip(totals, cases, strict=True)]
    gained = sum(totals) - sum(case["idle"] for case in cases)
    greedy = sum(case["greedy"] - case["idle"] for case in cases)
    return [
        Figure("Three-turn plans below the known total", sum(m < 0 for m in more), at_most=0),
        Figure("Above it", sum(m > 0 for m in more)),
        Figure(f"Proved best, of {len(cases)}", sum(each.optimal for each in found)),
        Figure("Gain over that of the best move of each turn", gained / greedy, "times"),
        Figure("Median time", median(seconds), "s"),
        Figure("Worst time", max(seconds), "s"),
        Figure("Peak memory at five turns", _peak(cases[-1], quick), "MB", at_most=500),
    ]


def _peak(case: dict[str, Any], quick: bool) -> float:
    """Of a process of its own, which plans until it is well into the last and widest pass."""
    command = [sys.executable, "-c", _LONG_PLAN, str(0.2 if quick else _MEMORY_SECONDS)]
    text = json.dumps(case["position"])
    return float(
        subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    )
