"""What a program sees of the package through a strict type checker."""

import re
import subprocess
import sys

from tests.support import ROOT

MISTAKES = """\
from revenue import Postion
from revenue import Game, Position, solve
solve(Position.example("late"), backend="nmba")
Game.new(["Ann", "Bo"]).bank.cash = 0
Position.example("late").tiles["C8"] = Position.example("late").tiles["C6"]
"""
# No public name has a type from these, and reading them would double the time.
SETTINGS = """\
[mypy-filelock.*,httpx.*,matplotlib.*,numpy.*,ortools.*,PIL.*,rich.*]
follow_imports = skip
follow_imports_for_stubs = true
[mypy]
strict = true
follow_imports = silent
"""


def test_the_manual_s_program_passes_strict_mypy_and_mistakes_do_not(tmp_path):
    manual = (ROOT / "docs/library.md").read_text("utf-8")
    typed = manual.partition("`mypy --strict`")[2].partition("\n## ")[0]
    sample = "".join(re.findall(r"^```python\n(.*?)^```", typed, re.S | re.M))
    assert "game.history()" in sample
    (tmp_path / "sample.py").write_text(sample, "utf-8")
    (tmp_path / "mistakes.py").write_text(MISTAKES)
    (tmp_path / "mypy.ini").write_text(SETTINGS)
    command = [sys.executable, "-m", "mypy", "--config-file", tmp_path / "mypy.ini"]
    command += ["--cache-dir", ROOT / ".mypy_cache" / "manual"]
    files = [tmp_path / "sample.py", tmp_path / "mistakes.py"]
    checked = subprocess.run([*command, *files], cwd=ROOT, capture_output=True, text=True)
    faulted = re.findall(r"(\w+)\.py:(\d+): error", checked.stdout)
    assert faulted == [("mistakes", line) for line in "1345"], checked.stdout + checked.stderr
