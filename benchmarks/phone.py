"""The bundle on a phone's screen and a processor four times slower, beside that of 907d12a.

Chromium's own throttle does not reach a worker, where Python runs. So the whole browser is stopped
for three quarters of every few milliseconds, which takes Linux, as do the figures of memory.
"""

import os
import re
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, Page

from benchmarks.browser import NO_CHROMIUM, chromium, find_chromium
from benchmarks.editing import (
    PHONE,
    bundled,
    edit,
    on_board,
    saved_game,
    start_times,
    visit,
    wait_until_kept,
)
from benchmarks.figures import ROOT, SUITES, Figure, suite
from benchmarks.versus import EARLIER, earlier_tree
from revenue import Position

_SLOWER = 4
_SLICE = 0.002  # seconds

_SPIN_IN_WORKER = """() => {
  const start = performance.now();
  let sum = 0;
  for (let turn = 1; turn < 1e8; turn++) sum = (sum * 31 + turn) & 0xffff;
  self.sum = sum; // so that the loop is not optimised away
  return performance.now() - start;
}"""

_WORK = """async (requests) => {
  const main = document.querySelector("script[type=module]").src;
  const { send } = await import(new URL("transport.js", main));
  for (const [route, body] of requests) {
    const { status, data } = await send(route, body);
    if (status !== 200) throw new Error(data.error);
  }
}"""


class Met(NamedTuple):
    first: float
    again: float
    edit: float
    memory: float
    most_memory: float
    slowdown: float


_TITLES = (
    ("First answer, on a first visit", "ms"),
    ("First answer, on a later visit", "ms"),
    ("From an edit to the best run, median", "ms"),
    ("Peak memory of the tab by then", "MB"),
    ("Peak memory of the tab after hard work", "MB"),
)


def measure(quick: bool) -> list[Figure]:
    if find_chromium() is None:
        raise SystemExit(NO_CHROMIUM)
    with earlier_tree(EARLIER) as earlier:
        if earlier is None or sys.platform != "linux":
            return []
        with bundled(earlier) as old_link, bundled(ROOT) as new_link:
            links = (old_link, new_link)
            turns = [[_meet(link, quick) for link in links] for _ in range(1 if quick else 3)]
    old, new = (Met(*map(median, zip(*side, strict=True))) for side in zip(*turns, strict=True))
    figures = [Figure("A loop in the worker is slower", new.slowdown, "times", at_least=3.5)]
    for (title, unit), before, now in zip(_TITLES, old, new, strict=False):
        figures += [
            Figure(f"{title}, {EARLIER}", before, unit),
            Figure(f"{title}, now", now, unit, at_most=before),
        ]
    return figures


def _meet(link: str, quick: bool) -> Met:
    """In a new browser, so that no compiled code and no memory is left from the other side."""
    setting = on_board()
    with (
        chromium() as browser,
        _throttled(browser) as release,
        visit(browser, link, setting, PHONE) as page,
    ):
        first = start_times(page).answer
        wait_until_kept(page)
        times = [edit(page, lay)[0] for lay in setting.lays[: 1 if quick else 7]]
        slow = _spin(page)
        release.set()
        slowdown = slow / _spin(page)
        memory = _peak_of_tab(browser)
        _work_hard(page, quick)
        most_memory = _peak_of_tab(browser)
        page.goto("about:blank")
        with _throttled(browser):
            page.goto(link)
            again = start_times(page).answer
    return Met(first, again, median(times), memory, most_memory, slowdown)


@contextmanager
def _throttled(browser: Browser) -> Iterator[threading.Event]:
    """Until the event is set. Playwright gives the browser's processes a group of their own."""
    [process], over = _processes(browser, "browser"), threading.Event()
    group = os.getpgid(process)
    assert group != os.getpgrp()

    def throttle() -> None:
        while not over.is_set():
            began = time.perf_counter()
            time.sleep(_SLICE)
            os.killpg(group, signal.SIGSTOP)
            time.sleep((time.perf_counter() - began) * (_SLOWER - 1))
            os.killpg(group, signal.SIGCONT)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield over
    finally:
        over.set()
        thread.join()


def _spin(page: Page) -> float:
    times: list[float] = [page.workers[0].evaluate(_SPIN_IN_WORKER) for _ in range(3)]
    return median(times)


def _work_hard(page: Page, quick: bool) -> None:
    """Hard boards, advice, a plan, a heat map, a hint and the review of a long game."""
    boards = [case["position"] for case in suite("dense")[: 2 if quick else None]]
    boards.append(Position.load(SUITES / "worst.json").to_dict())
    requests = [["solve", {"position": board}] for board in boards]
    late = {"position": Position.example("late").to_dict()}
    requests += [["advise", late], ["plan", late], ["heat", {**late, "kind": "track"}]]
    requests += [["hint", {"game": saved_game(400)}], ["review", {"game": saved_game(800)}]]
    page.evaluate(_WORK, requests)


def _processes(browser: Browser, kind: str) -> list[int]:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return [each["id"] for each in processes if each["type"] == kind]


def _peak_of_tab(browser: Browser) -> float:
    """Resident megabytes, with Chromium's own code."""
    files = (Path(f"/proc/{process}/status") for process in _processes(browser, "renderer"))
    found = (re.search(r"VmHWM:\s*(\d+)", file.read_text()) for file in files if file.exists())
    return max(int(match[1]) for match in found if match) * 1024 / 1e6
