"""The bundle beside bare Pyodide and beside the served page, in Chromium on loopback."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from benchmarks.browser import NO_CHROMIUM, chromium, find_chromium, serving
from benchmarks.figures import SUITES, Figure, suite
from benchmarks.hosting import hosting
from revenue import Game, Position, make_bot, play_out, solve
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

# When the map and the best run are first there, counted from the start of the navigation.
_WATCH = """
  localStorage["18eu.1.board"] ??= BOARD;
  const when = (test) => new Promise((done) => new MutationObserver((_, watcher) => {
    if (!test()) return;
    watcher.disconnect();
    done(performance.now());
  }).observe(document, { childList: true, subtree: true, characterData: true }));
  window.drawn = when(() => document.querySelector("[data-hex]"));
  window.timed = when(() => document.querySelector("#panel .total")?.textContent === "970");
"""

# From the tap on another tile to the end of the frame that shows the new best run.
_EDIT = """async () => {
  const until = async (selector) => {
    while (!document.querySelector(selector)) await new Promise((go) => setTimeout(go));
    return document.querySelector(selector);
  };
  (await until(".tabs button")).click();
  const tile = await until(".tile[aria-pressed=false]");
  await new Promise((go) => setTimeout(go, 200));
  const start = performance.now();
  tile.click();
  await Promise.resolve();  // the page draws, and is busy
  await until("body[aria-busy=false]");
  await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
  return performance.now() - start;
}"""

_WORK = """async (requests) => {
  const main = document.querySelector("script[type=module]").src;
  const { send } = await import(new URL("transport.js", main));
  for (const [route, body] of requests) {
    const { status, data } = await send(route, body);
    if (status !== 200) throw new Error(data.error);
  }
  return (await import(new URL("pool.js", main))).peakMemory;
}"""


def measure(quick: bool) -> list[Figure]:
    if find_chromium() is None:
        raise SystemExit(NO_CHROMIUM)
    with TemporaryDirectory() as root, hosting(Path(root)) as host:
        size = write_bundle(Path(root, "club"), lambda step: None)
        _write_bare(Path(root, "bare"))
        with serving() as listener, chromium() as browser:
            served, club = listener.links()[0], f"{host.link}club/"
            return [
                Figure("Size on disk", size / 1e6, "MB", at_most=18),
                *_starts(browser, f"{host.link}bare/", club, 1 if quick else 3),
                *_edits(browser, served, club, quick),
                *_memory(browser, served, club, quick),
            ]


def _write_bare(folder: Path) -> None:
    folder.mkdir()
    with supplier(lambda step: None) as supply:
        for name, content in (untar(supply.get(PYODIDE)) | _BARE).items():
            (folder / name).write_bytes(content)


@contextmanager
def _visit(browser: Browser, link: str) -> Iterator[Page]:
    """A first visit, with the example `late` on the board."""
    board = json.dumps({"position": Position.example("late").to_dict()})
    with browser.new_context(viewport={"width": 1366, "height": 800}) as context:
        context.add_init_script(_WATCH.replace("BOARD", json.dumps(board)))
        page = context.new_page()
        page.goto(link)
        page.evaluate("window.timed")
        yield page


def _starts(browser: Browser, bare: str, club: str, rounds: int) -> list[Figure]:
    turns = []
    for _ in range(rounds):
        with _visit(browser, bare) as page:
            times = [page.evaluate("window.timed")]
        with _visit(browser, club) as page:
            times += page.evaluate("Promise.all([window.drawn, window.timed])")
            page.locator("#offline[data-standing=saved]").wait_for(state="attached")
            page.reload()
            turns.append([*times, page.evaluate("window.timed")])
    pyodide, drawn, first, again = map(median, zip(*turns, strict=True))
    return [
        Figure("Bare Pyodide starts", pyodide, "ms"),
        Figure("The map is drawn", drawn, "ms"),
        Figure("First answer, on a first visit", first, "ms"),
        Figure("First answer, on a later visit", again, "ms"),
        Figure("First answer on a first visit / bare Pyodide", first / pyodide, at_most=1.3),
    ]


def _edits(browser: Browser, served: str, club: str, quick: bool) -> list[Figure]:
    position = Position.example("late")
    on_routes = (hex_id for route in solve(position).run.routes for hex_id in route.hexes)
    hexes = [hex_id for hex_id in dict.fromkeys(on_routes) if hex_id in position.tiles]
    with _visit(browser, served) as first, _visit(browser, club) as second:
        second.locator("#offline[data-standing=saved]").wait_for(state="attached")
        turns = [(_edit(first, each), _edit(second, each)) for each in hexes[: 2 if quick else 12]]
    on_server, in_worker = map(median, zip(*turns, strict=True))
    return [
        Figure("Edit to best run, served, median", on_server, "ms"),
        Figure("Edit to best run, bundle, median", in_worker, "ms"),
        Figure("Edit to best run, bundle / served", in_worker / on_server, at_most=2),
    ]


def _edit(page: Page, hex_id: str) -> float:
    """Lay another tile on a hex of the best run, and take it back."""
    page.locator(f"[data-hex={hex_id}]").click()
    milliseconds: float = page.evaluate(_EDIT)
    page.keyboard.press("Escape")
    page.keyboard.press("Control+z")
    page.locator("body[aria-busy=false]").wait_for()
    return milliseconds


def _memory(browser: Browser, served: str, club: str, quick: bool) -> list[Figure]:
    """After hard boards, advice, a plan, a heat map, a hint and the review of a whole game."""
    game = Game.new(["A", "B", "C", "D"])
    play_out(game, [make_bot("sensible", seed) for seed in range(4)])
    boards = [case["position"] for case in suite("dense")[: 2 if quick else None]]
    boards.append(Position.load(SUITES / "worst.json").to_dict())
    requests = [("solve", {"position": board}) for board in boards]
    late = {"position": Position.example("late").to_dict()}
    requests += [("advise", late), ("plan", late), ("heat", {**late, "kind": "track"})]
    halfway = {"game": game.at(game.last_id // 2).to_json()}
    requests += [("hint", halfway), ("review", {"game": game.to_json()})]
    with _visit(browser, served):
        without = _peak_of_tabs(browser)
    with _visit(browser, club) as page:
        heap = page.evaluate(_WORK, [list(request) for request in requests])
        peak = _peak_of_tabs(browser)
    figures = [Figure("Peak memory of the worker's Python", heap / 1e6, "MB", at_most=300)]
    if peak:
        worker = (peak - without) / 1e6
        figures += [
            Figure("Peak memory of the tab, with Chromium's own code", peak / 1e6, "MB"),
            Figure("Peak memory of the tab, less the served page's", worker, "MB", at_most=300),
        ]
    return figures


def _peak_of_tabs(browser: Browser) -> int:
    """Resident bytes, with Chromium's own code. Only Linux keeps the figure."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    files = (Path(f"/proc/{each['id']}/status") for each in processes if each["type"] == "renderer")
    found = (re.search(r"VmHWM:\s*(\d+)", file.read_text()) for file in files if file.exists())
    return max((int(match[1]) * 1024 for match in found if match), default=0)
