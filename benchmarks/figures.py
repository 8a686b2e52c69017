"""A measured figure, and the helpers that benchmarks share."""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
SUITES = ROOT / "benchmarks" / "positions"
GAMES = ROOT.parent / "shared" / "games"  # real 18xx.games records, not part of the project
PROGRAM = (sys.executable, "-m", "revenue")


@dataclass(frozen=True, slots=True)
class Figure:
    """`Figure("Mean time", 0.3, "ms", at_most=0.5)`. The target is optional."""

    name: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def target(self) -> str:
        limits = (("at least", self.at_least), ("at most", self.at_most))
        return ", ".join(f"{word} {self.show(n)}" for word, n in limits if n is not None)

    @property
    def met(self) -> bool | None:
        """None where there is no target."""
        if self.at_most is None and self.at_least is None:
            return None
        low_enough = self.at_most is None or self.value <= self.at_most
        return low_enough and (self.at_least is None or self.value >= self.at_least)

    def show(self, number: float) -> str:
        digits = f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"
        return f"{digits} {self.unit}".rstrip()


def suite(name: str) -> list[dict[str, Any]]:
    """The cases of `real`, `checks` or `dense`."""
    lines = (SUITES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def seconds_of(work: Callable[[], object], repeats: int = 1) -> float:
    """The median wall time of a call."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def command_seconds(
    command: Sequence[str | Path], repeats: int = 1, env: Mapping[str, str] | None = None
) -> float:
    """The median wall time of a whole process, such as `[*PROGRAM, "--help"]`. It must succeed."""
    return seconds_of(
        lambda: subprocess.run(command, check=True, capture_output=True, cwd=ROOT, env=env), repeats
    )
