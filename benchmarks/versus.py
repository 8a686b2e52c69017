"""The working tree against an earlier commit, timed in turns.

`python -m benchmarks.versus COMMIT` names the commit. The targets are for the default one.
"""

import io
import json
import os
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.figures import GAMES, PROGRAM, ROOT, SUITES, Figure, seconds_of, suite
from revenue import InputError, load_game

EARLIER = "8f317d4"
_GAME = GAMES / "74045.json"


@contextmanager
def earlier_tree(commit: str = EARLIER) -> Iterator[Path | None]:
    """A folder with that commit's package, or None if this checkout's history lacks it."""
    archive = ["git", "archive", "--format=zip", commit, "revenue", "maps"]
    packed = subprocess.run(archive, cwd=ROOT, capture_output=True, check=False)
    with TemporaryDirectory() as folder:
        if not packed.returncode:
            zipfile.ZipFile(io.BytesIO(packed.stdout)).extractall(folder)
        yield None if packed.returncode else Path(folder)


def measure(quick: bool, commit: str = EARLIER) -> list[Figure]:
    with earlier_tree(commit) as earlier:
        if earlier is None:
            return []
        figures = _whole_command(earlier, commit, 1 if quick else 11)  # also fills both caches
        for title, order, turns, target in _works(quick):
            (old, old_peak), (new, new_peak) = _in_turns(earlier, order, 1 if quick else turns)
            figures += [
                Figure(f"{title}, {commit}", old * 1000, "ms"),
                Figure(f"{title}, now", new * 1000, "ms"),
                Figure(f"{title}, faster", old / new, "times", None, _only_for(commit, target)),
            ]
            if old_peak:
                figures.append(Figure(f"{title}, peak memory", new_peak, "MB", at_most=old_peak))
    return figures


def _only_for(commit: str, target: float | None) -> float | None:
    return target if commit == EARLIER else None


def _works(quick: bool) -> Iterator[tuple[str, dict[str, Any], int, float | None]]:
    """Each piece of work: its title, its order for `contestant.py`, its turns and its target."""
    step = 10 if quick else 1
    for name, target in (("real", 4), ("dense", 1.5)):
        positions = [case["position"] for case in suite(name)[::step]]
        yield f"Reading and solving the {name} suite", {"positions": positions}, 9, target
    yield "The worst board", _board("worst"), 7, 2.5
    if not quick:
        yield "A tile on every hex", _board("beyond-supply"), 1, None
    if _GAME.exists():
        order = {"path": str(_GAME), "moments": _track_turns()[::step]}
        yield "`advise` on a real game's track turns", order, 3, 3


def _board(name: str) -> dict[str, Any]:
    return {"positions": [json.loads((SUITES / f"{name}.json").read_bytes())]}


def _track_turns() -> list[int]:
    """The id of the last action before each company's turn to lay track."""
    game = load_game(_GAME)
    moments, before = [], None
    for moment in sorted({action["id"] for action in json.loads(_GAME.read_bytes())["actions"]}):
        try:
            state = game.at(moment).state
        except InputError:  # the action was undone
            continue
        laying = state.operating if state.step == "track" else None
        if laying and laying != before:
            moments.append(moment)
        before = laying
    return moments


def settings(tree: Path) -> dict[str, Any]:
    """Arguments for `subprocess` that make a process use this tree's package."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return {"cwd": tree, "env": {**env, "PYTHONPATH": str(tree)}, "stdout": subprocess.PIPE}


def _in_turns(earlier: Path, order: dict[str, Any], turns: int) -> list[tuple[float, float]]:
    """Each side's median seconds and peak memory. A first turn, which loads, is not counted."""
    script = [sys.executable, "-P", str(Path(__file__).with_name("contestant.py"))]
    with ExitStack() as stack:
        sides = [
            stack.enter_context(subprocess.Popen(script, stdin=subprocess.PIPE, **settings(tree)))
            for tree in (earlier, ROOT)
        ]
        lines = [json.dumps(order) + "\n\n", *["\n"] * turns]
        old, new = zip(*[[_ask(side, line) for side in sides] for line in lines], strict=True)
    if old[-1][2] != new[-1][2]:
        raise AssertionError("the two sides give different revenues")
    return [(median(turn[0] for turn in side[1:]), side[-1][1]) for side in (old, new)]


def _ask(side: "subprocess.Popen[bytes]", line: str) -> Any:
    assert side.stdin and side.stdout
    side.stdin.write(line.encode())
    side.stdin.flush()
    return json.loads(side.stdout.readline())


def _whole_command(earlier: Path, commit: str, turns: int) -> list[Figure]:
    path = earlier / "position.json"
    fullest = max(suite("real"), key=lambda case: len(case["position"]["tiles"]))
    path.write_text(json.dumps(fullest["position"]), encoding="utf-8")
    solve = [*PROGRAM, "solve", str(path)]

    def seconds(command: list[str], tree: Path) -> float:
        return seconds_of(lambda: subprocess.run(command, check=True, **settings(tree)))

    runs = ((solve, earlier), (solve, ROOT), ([sys.executable, "-c", "import numba"], ROOT))
    times = [[seconds(*run) for run in runs] for _ in range(turns + 1)]
    old, new, numba = map(median, zip(*times[1:], strict=True))
    return [
        Figure('`python -c "import numba"`', numba * 1000, "ms"),
        Figure(f"The whole `18eu solve` over that, {commit}", old / numba, "times"),
        Figure("The whole `18eu solve` over that, now", new / numba, "times", at_most=0.6),
    ]


if __name__ == "__main__":
    from benchmarks.__main__ import markdown

    found = measure(False, *sys.argv[1:2])
    if not found:
        sys.exit("That commit is not in this checkout's history.")
    print(markdown(found))
