"""Lays tiles on the page with real clicks, and times them. It works any commit's page alike."""

import json
import os
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page

from benchmarks.figures import PROGRAM, SUITES
from benchmarks.hosting import hosting
from revenue import Game, Position, solve
from revenue.board.tiles import TILES
from revenue.game.actions import Lay
from revenue.web.api.atlas import possible_lays

LAPTOP: dict[str, Any] = {"viewport": {"width": 1366, "height": 800}}
PHONE: dict[str, Any] = {"viewport": {"width": 390, "height": 780}, "is_mobile": True}

# From the click to the end of the frame that paints the engine's map of the new board. A sketch is
# the board without its run, and an outdated panel is that of the board before.
_TIME_NEXT_CLICK = """() => {
  window.timed = new Promise((done) => addEventListener("click", ({ timeStamp }) => {
    new MutationObserver((_, watcher) => {
      if (document.querySelector(".sketch, .outdated")) return;
      watcher.disconnect();
      const caption = document.querySelector(".caption").textContent;
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => done([performance.now() - timeStamp, caption]);
      requestAnimationFrame(() => port2.postMessage(0));
    }).observe(document.querySelector(".pane > svg > g"), { childList: true, subtree: true });
  }, { once: true, capture: true }));
}"""

# When the map and a best run are first there, counted from the start of the navigation.
_WATCH_START = """
  const when = (test) => new Promise((done) => new MutationObserver((_, watcher) => {
    if (!test()) return;
    watcher.disconnect();
    done(performance.now());
  }).observe(document, { childList: true, subtree: true, characterData: true }));
  window.started = Promise.all([
    when(() => document.querySelector("[data-hex]")),
    when(() => document.querySelector("#map .route")),
  ]);
"""

_BRING_INTO_VIEW = """(node) => {
  node.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = node.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""

_SETTLED = """async () => {
  do await new Promise((go) => setTimeout(go, 100));
  while (document.querySelector("body[aria-busy=true], #shield:not([hidden])"));
}"""

_LATE_TURN = 642  # of the saved game; every tile leads straight to the run


class Setting(NamedTuple):
    stored: dict[str, object]  # as release 907d12a keeps it, which every later one reads
    lays: Sequence[Lay]  # none comes twice, since the page remembers its answers


class Start(NamedTuple):
    map: float  # milliseconds
    answer: float


@contextmanager
def served(tree: Path) -> Iterator[str]:
    """The link of that tree's `18eu serve`."""
    command = [*PROGRAM, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **_within(tree)) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


@contextmanager
def bundled(tree: Path) -> Iterator[str]:
    """The link of that tree's `18eu bundle`, on a plain file server."""
    with TemporaryDirectory() as root, hosting(Path(root)) as host:
        command = [*PROGRAM, "bundle", str(Path(root, "club"))]
        subprocess.run(command, check=True, capture_output=True, **_within(tree))
        yield f"{host.link}club/"


def _within(tree: Path) -> dict[str, Any]:
    return {"cwd": tree, "env": os.environ | {"PYTHONPATH": str(tree)}}


def on_board() -> Setting:
    """The example `late`, with other tiles of the same colour on the hexes of its best run."""
    position = Position.example("late")
    passed = (hex_id for route in solve(position).run.routes for hex_id in route.hexes)
    by_hex = [
        [
            Lay(hex_id, other)
            for other in possible_lays(hex_id)
            if other != laid and TILES[other.tile].colour == TILES[laid.tile].colour
        ]
        for hex_id in dict.fromkeys(passed)
        if (laid := position.tiles.get(hex_id))
    ]
    lays = [lay for each in zip_longest(*by_hex) for lay in each if lay]
    return Setting({"board": {"position": position.to_dict()}}, lays)


def in_game(view: str = "play") -> Setting:
    """A late turn of a long game, with its legal tiles. In the `calculator` they are what-ifs."""
    game = saved_game(_LATE_TURN - 1)
    lays = [move for move in Game.from_json(game).legal_actions() if isinstance(move, Lay)]
    return Setting({"game": {"game": game}, "page": {"mode": view}}, lays)


def saved_game(actions: int) -> str:
    """The start of a long game, in a version of the file that 907d12a reads."""
    data = json.loads((SUITES / "saved-game.json").read_text(encoding="utf-8"))
    return json.dumps({**data, "actions": data["actions"][:actions]})


@contextmanager
def visit(
    browser: Browser, link: str, setting: Setting, screen: dict[str, Any] = LAPTOP
) -> Iterator[Page]:
    """A first visit."""
    stored = {f"18eu.1.{name}": json.dumps(value) for name, value in setting.stored.items()}
    with browser.new_context(**screen) as context:
        context.set_default_timeout(120_000)
        context.add_init_script(f"localStorage.length || Object.assign(localStorage, {stored});")
        context.add_init_script(_WATCH_START)
        page = context.new_page()
        page.goto(link)
        yield page


def start_times(page: Page) -> Start:
    return Start(*page.evaluate("window.started"))


def wait_until_kept(page: Page) -> None:
    """A bundle stores itself for use offline, and takes the processor for that."""
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")


def settle(page: Page) -> None:
    page.evaluate(_SETTLED)


def edit(page: Page, lay: Lay, press: int = 0) -> tuple[float, str]:
    """Lay a tile and take it back. It gives the milliseconds, and the caption of the map.

    The page asks its engine as soon as the pointer is on the tile. That gains it next to nothing
    here, unless the button is held for `press` milliseconds, as people hold it.
    """
    settle(page)
    page.locator("#zoom-all").dispatch_event("click")
    page.locator(f"[data-hex={lay.hex}]").click()
    tile = page.get_by_label(f"Tile {lay.laid}", exact=True)
    settle(page)
    if not tile.count():
        page.locator(f".tabs .{TILES[lay.laid.tile].colour}").click()
    page.mouse.move(0, 0)
    middle = tile.evaluate(_BRING_INTO_VIEW)
    settle(page)
    page.evaluate(_TIME_NEXT_CLICK)
    page.mouse.click(*middle, delay=press)
    milliseconds, caption = page.evaluate("window.timed")
    settle(page)
    page.keyboard.press("Escape")
    page.keyboard.press("Control+z")
    settle(page)
    page.keyboard.press("Escape")
    return milliseconds, caption


def edits_in_turns(pages: Sequence[Page], lays: Sequence[Lay]) -> list[float]:
    """Each page's median. The first tile only warms them up."""
    turns = [[edit(page, lay) for page in pages] for lay in lays]
    for lay, turn in zip(lays, turns, strict=True):
        if len({caption for _, caption in turn}) > 1:
            raise AssertionError(f"the pages show different runs after {lay}: {turn}")
    return [median(time for time, _ in side) for side in zip(*turns[1:], strict=True)]
