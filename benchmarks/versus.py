"""The working tree against an earlier commit, timed in turns.

`python -m benchmarks.versus [COMMIT] [--only WORK]...`. The targets are for the default commit.
"""

import io
import json
import os
import subprocess
import sys
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import click

from benchmarks import editing
from benchmarks.browser import chromium, find_chromium
from benchmarks.figures import ROOT, Figure

EARLIER = "907d12a"


class Contest(NamedTuple):
    title: str
    turns: int
    target: float  # times faster
    most_megabytes: float | None = None


# By the name of the work in `contestant.py`, or in `_IN_BROWSER`.
CONTESTS = {
    "real": Contest("Reading and solving the real suite", 9, 2, 100),
    "cases": Contest("`18eu solve --json` on 5,000 cases", 3, 2.5),
    "hardest": Contest("Reading and solving `hardest.json`", 15, 2.5, 100),
    "dense": Contest("Reading and solving the dense suite", 15, 1, 100),
    "loading": Contest("Loading a saved game of 800 actions", 9, 1.7),
    "plan": Contest("A three-turn `plan`, median", 3, 1.5),
    "served": Contest("From an edit to the best run, served", 15, 2),
    "bundled": Contest("From an edit to the best run, in the bundle", 15, 2),
    "served-game": Contest("From a tile in a game to the best run, served", 15, 2),
    "bundled-game": Contest("From a tile in a game to the best run, in the bundle", 15, 2),
    "compiling": Contest("The first `18eu solve`, which compiles", 3, 1.3),
}
_IN_BROWSER = {
    "served": (editing.served, editing.on_board),
    "bundled": (editing.bundled, editing.on_board),
    "served-game": (editing.served, editing.in_game),
    "bundled-game": (editing.bundled, editing.in_game),
}


def measure(quick: bool, commit: str = EARLIER, only: Sequence[str] = ()) -> list[Figure]:
    works = [work for work in only or CONTESTS if work not in _IN_BROWSER or find_chromium()]
    figures = []
    with earlier_tree(commit) as earlier:
        if earlier is None:
            return []
        for work in works:
            title, turns, target, most_megabytes = CONTESTS[work]
            (old, _), (new, peak) = _in_turns(earlier, work, quick, 1 if quick else turns)
            at_least = target if commit == EARLIER else None
            figures += [
                Figure(f"{title}, {commit}", old * 1000, "ms"),
                Figure(f"{title}, now", new * 1000, "ms"),
                Figure(f"{title}, faster", old / new, "times", at_least=at_least),
            ]
            if peak and most_megabytes:
                figures.append(Figure(f"{title}, peak memory", peak, "MB", most_megabytes))
    return figures


@contextmanager
def earlier_tree(commit: str) -> Iterator[Path | None]:
    """A folder with that commit's code, or None if this checkout's history lacks it."""
    archive = ["git", "archive", "--format=zip", commit]
    packed = subprocess.run(archive, cwd=ROOT, capture_output=True, check=False)
    with TemporaryDirectory() as folder:
        if not packed.returncode:
            zipfile.ZipFile(io.BytesIO(packed.stdout)).extractall(folder)
        yield None if packed.returncode else Path(folder)


def _in_turns(earlier: Path, work: str, quick: bool, turns: int) -> list[tuple[float, float]]:
    """Each side's median seconds, and its peak memory."""
    if work in _IN_BROWSER:
        return [(milliseconds / 1000, 0) for milliseconds in _edits(earlier, work, turns)]
    script = Path(__file__).with_name("contestant.py")
    command = [sys.executable, "-P", str(script), work, str(10 if quick else 1)]
    with ExitStack() as stack:
        sides = [stack.enter_context(_start(command, tree)) for tree in (earlier, ROOT)]
        old, new = zip(*[[_ask(side) for side in sides] for _ in range(turns)], strict=True)
    if old[-1]["answers"] != new[-1]["answers"]:
        raise AssertionError(f"the two sides give different answers to `{work}`")
    return [(median(turn["seconds"] for turn in side), side[-1]["peak"]) for side in (old, new)]


def _edits(earlier: Path, work: str, turns: int) -> list[float]:
    host, prepare = _IN_BROWSER[work]
    setting = prepare()
    with ExitStack() as stack:
        links = [stack.enter_context(host(tree)) for tree in (earlier, ROOT)]
        browser = stack.enter_context(chromium())
        pages = [stack.enter_context(editing.visit(browser, link, setting)) for link in links]
        if host is editing.bundled:
            for page in pages:
                editing.wait_until_kept(page)
        return editing.edits_in_turns(pages, setting.lays[: turns + 1])


def _start(command: list[str], tree: Path) -> "subprocess.Popen[str]":
    """A process that uses this tree's package, once it is ready for its first turn."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    env["PYTHONPATH"] = str(tree)
    pipe = subprocess.PIPE
    side = subprocess.Popen(command, cwd=tree, env=env, stdin=pipe, stdout=pipe, text=True)
    assert side.stdout
    side.stdout.readline()
    return side


def _ask(side: "subprocess.Popen[str]") -> Any:
    assert side.stdin and side.stdout
    print(file=side.stdin, flush=True)
    return json.loads(side.stdout.readline())


@click.command()
@click.argument("commit", default=EARLIER)
@click.option("--only", multiple=True, type=click.Choice(list(CONTESTS)), help="Time this work.")
def main(commit: str, only: tuple[str, ...]) -> None:
    """Time the working tree and COMMIT in turns."""
    from benchmarks.__main__ import markdown

    figures = measure(False, commit, only)
    if not figures:
        sys.exit("That commit is not in this checkout's history, or Chromium is missing.")
    click.echo(markdown(figures))


if __name__ == "__main__":
    main()
