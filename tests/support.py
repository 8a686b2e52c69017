"""Data and small helpers that tests of every package share."""

import json
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SUITES = ROOT / "benchmarks" / "positions"
GAMES = ROOT.parent / "shared" / "games"

needs_games = pytest.mark.needs_games  # conftest.py skips these, or fails them in CI


@cache
def suite(name):
    """The cases of `real`, `checks` or `dense`."""
    lines = (SUITES / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def run_program(*arguments, **options):
    """Run `18eu` in a process of its own. The `cli` fixture is quicker where that will do."""
    command = [sys.executable, "-m", "revenue", *map(str, arguments)]
    settings = {"capture_output": True, "encoding": "utf-8", "timeout": 180, **options}
    return subprocess.run(command, check=False, **settings)
