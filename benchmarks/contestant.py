"""One side of `versus`: does a piece of work for each line that it reads, and prints its time.

It is run as a script, `contestant.py WORK STEP`, with any commit's tree on the path, so of the
package it uses only released names. It takes every STEP-th of the inputs that lie beside it.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import revenue

_INPUTS = Path(__file__).with_name("positions")
_SOLVE = (sys.executable, "-m", "revenue", "solve", "--json")

# A work gets ready, and then gives the seconds and the answers of one turn after another.
Turns = Iterator[tuple[float, object]]
_READY = 0.0, None


def _clock() -> float:
    """CPU time, with that of child processes. On Windows that clock is too coarse."""
    if sys.platform == "win32":
        return time.perf_counter()
    return time.process_time() + os.times().children_user + os.times().children_system


def _timed(work: Callable[[], object]) -> tuple[float, object]:
    start = _clock()
    answers = work()
    return _clock() - start, answers


def _share_a_core() -> None:
    """Both sides run on the same one, since cores can differ in speed."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def _repeated(work: Callable[[], object]) -> Turns:
    _share_a_core()
    while True:
        yield _timed(work)


def _lines(name: str, step: int) -> list[str]:
    return (_INPUTS / name).read_text(encoding="utf-8").splitlines()[::step]


def _positions(name: str, step: int) -> list[Any]:
    """Those of a suite, or the one of a file."""
    return [data.get("position", data) for data in map(json.loads, _lines(name, step))]


def solving(name: str, step: int) -> Turns:
    positions = _positions(name, step)

    def work() -> object:
        results = (revenue.solve(revenue.Position.from_dict(data)) for data in positions)
        return [(result.revenue, result.optimal) for result in results]

    return _repeated(work)


def case_file(step: int) -> Turns:
    cases = islice(cycle(map(json.loads, _lines("real.jsonl", 1))), 5000 // step)
    lines = (json.dumps({**case, "id": str(number)}) for number, case in enumerate(cases))
    with TemporaryDirectory() as folder:
        path, answers = Path(folder, "cases.jsonl"), Path(folder, "answers.jsonl")
        path.write_text("\n".join(lines), encoding="utf-8")
        _solve(_INPUTS / "hardest.json", answers)
        yield _READY
        while True:
            seconds, _ = _timed(partial(_solve, path, answers))
            yield seconds, [json.loads(x)["revenue"] for x in answers.read_bytes().splitlines()]


def compiling(step: int) -> Turns:
    with TemporaryDirectory() as folder:
        path, answer = Path(folder, "position.json"), Path(folder, "answer.json")
        path.write_text(revenue.Position.example("late").to_json(), encoding="utf-8")
        _solve(path, answer)  # so that Python's own bytecode is there
        yield _READY
        while True:
            cache = {"NUMBA_CACHE_DIR": str(Path(folder, str(time.time_ns())))}
            yield _timed(partial(_solve, path, answer, **cache))


def _solve(path: Path, output: Path, **settings: str) -> None:
    with output.open("wb") as file:
        subprocess.run([*_SOLVE, path], check=True, stdout=file, env=os.environ | settings)


def loading(step: int) -> Turns:
    text = (_INPUTS / "saved-game.json").read_text(encoding="utf-8")
    return _repeated(lambda: revenue.Game.from_json(text).last_id)


def planning(step: int) -> Turns:
    positions = [revenue.Position.from_dict(data) for data in _positions("plans.jsonl", step)]
    revenue.plan(revenue.Position.example("early"), turns=1)
    _share_a_core()
    yield _READY
    while True:
        yield median(_timed(partial(revenue.plan, each, turns=3))[0] for each in positions), None


WORKS: dict[str, Callable[[int], Turns]] = {
    "real": partial(solving, "real.jsonl"),
    "cases": case_file,
    "hardest": partial(solving, "hardest.json"),
    "dense": partial(solving, "dense.jsonl"),
    "loading": loading,
    "plan": planning,
    "compiling": compiling,
}


def peak_megabytes() -> float:
    """Only Linux tells it apart from the peak of the process that started this one."""
    status = Path("/proc/self/status")
    lines = status.read_text(encoding="utf-8").splitlines() if status.exists() else []
    return sum(int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM"))


def main(work: str, step: str) -> None:
    turns = WORKS[work](int(step))
    next(turns)  # a first turn loads, and is not counted
    print(flush=True)
    for _, (seconds, answers) in zip(sys.stdin, turns, strict=False):
        turn = {"seconds": seconds, "peak": peak_megabytes(), "answers": answers}
        print(json.dumps(turn), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
