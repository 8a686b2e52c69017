"""The bundle beside bare Pyodide and beside the served page, in Chromium on loopback."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.browser import NO_CHROMIUM, chromium, find_chromium
from benchmarks.editing import edits_in_turns, on_board, served, start_times, visit, wait_until_kept
from benchmarks.figures import ROOT, Figure
from benchmarks.hosting import hosting
from revenue.web.bundle.packages import untar
from revenue.web.bundle.pins import PYODIDE
from revenue.web.bundle.runtime import supplier
from revenue.web.bundle.writer import write_bundle

_BARE = {
    "index.html": b"""<!doctype html><script type="module">
      const worker = new Worker("worker.js", { type: "module" });
      window.timed = new Promise((done) => (worker.onmessage = () => done(performance.now())));
    </script>""",
    "worker.js": b"""import { loadPyodide } from "./pyodide.mjs";
      postMessage((await loadPyodide()).runPython("1"));""",
}


def measure(quick: bool) -> list[Figure]:
    if find_chromium() is None:
        raise SystemExit(NO_CHROMIUM)
    with TemporaryDirectory() as root, hosting(Path(root)) as host:
        size = write_bundle(Path(root, "club"), lambda step: None)
        _write_bare(Path(root, "bare"))
        with served(ROOT) as server, chromium() as browser:
            club = f"{host.link}club/"
            return [
                Figure("Size on disk", size / 1e6, "MB", at_most=18),
                *_starts(browser, f"{host.link}bare/", club, 1 if quick else 3),
                *_edits(browser, server, club, 2 if quick else 13),
            ]


def _write_bare(folder: Path) -> None:
    folder.mkdir()
    with supplier(lambda step: None) as supply:
        for name, content in (untar(supply.get(PYODIDE)) | _BARE).items():
            (folder / name).write_bytes(content)


def _starts(browser: Browser, bare: str, club: str, rounds: int) -> list[Figure]:
    turns, setting = [], on_board()
    for _ in range(rounds):
        with visit(browser, bare, setting) as page:
            times = [page.evaluate("window.timed")]
        with visit(browser, club, setting) as page:
            times += start_times(page)
            wait_until_kept(page)
            page.reload()
            turns.append([*times, start_times(page).answer])
    pyodide, drawn, first, again = map(median, zip(*turns, strict=True))
    return [
        Figure("Bare Pyodide starts", pyodide, "ms"),
        Figure("The map is drawn", drawn, "ms"),
        Figure("First answer, on a first visit", first, "ms"),
        Figure("First answer, on a later visit", again, "ms"),
        Figure("First answer on a first visit / bare Pyodide", first / pyodide, at_most=1.3),
    ]


def _edits(browser: Browser, server: str, club: str, count: int) -> list[Figure]:
    setting = on_board()
    with visit(browser, server, setting) as first, visit(browser, club, setting) as second:
        wait_until_kept(second)
        on_server, in_worker = edits_in_turns([first, second], setting.lays[:count])
    return [
        Figure("Edit to best run, served, median", on_server, "ms"),
        Figure("Edit to best run, bundle, median", in_worker, "ms"),
        Figure("Edit to best run, bundle / served", in_worker / on_server, at_most=2),
    ]
