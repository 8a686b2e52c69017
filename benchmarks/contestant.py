"""One side of `versus`: does a piece of work for each line that it reads, and prints its CPU time.

It is run as a script, with any commit's package on the path, so it uses only released names.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import revenue

# The work is on one thread, so its CPU time leaves out only what other programs take. On Windows
# that clock is too coarse.
_CLOCK = time.perf_counter if sys.platform == "win32" else time.process_time


def solving(positions: list[Any]) -> Callable[[], object]:
    def work() -> object:
        results = (revenue.solve(revenue.Position.from_dict(data)) for data in positions)
        return [(result.revenue, result.optimal) for result in results]

    return work


def advising(path: str, moments: list[int]) -> Callable[[], object]:
    game = revenue.load_game(path)
    turns = [game.at(moment) for moment in moments]
    return lambda: [revenue.advise(turn).base for turn in turns]


def peak_megabytes() -> float:
    """Only Linux tells it apart from the peak of the process that started this one."""
    status = Path("/proc/self/status")
    lines = status.read_text(encoding="utf-8").splitlines() if status.exists() else []
    return sum(int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM"))


def main() -> None:
    if sys.platform == "linux":  # both sides on the same core, since cores can differ in speed
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    order = json.loads(sys.stdin.readline())
    work = solving(order["positions"]) if "positions" in order else advising(**order)
    for _ in sys.stdin:
        start = _CLOCK()
        answers = work()
        print(json.dumps([_CLOCK() - start, peak_megabytes(), answers]), flush=True)


if __name__ == "__main__":
    main()
