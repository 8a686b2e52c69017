"""How long after a tap on a tile the new best run is on screen, on a real late position."""

import statistics

from playwright.sync_api import Page

from benchmarks.browser import NO_CHROMIUM, chromium, find_chromium, serving
from benchmarks.figures import Figure
from revenue import Position, solve
from revenue.web.api.documents import Opened

# From the click, through the server and the new map, to the end of the frame that paints it.
_TIME_NEXT_EDIT = """() => {
  window.timed = new Promise((resolve) => {
    addEventListener("click", ({ timeStamp }) => {
      const watcher = new MutationObserver(() => {
        if (document.querySelector(".sketch")) return;  // the board without its run
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
      watcher.observe(document.querySelector(".pane > svg > g"), { childList: true });
    }, { once: true, capture: true });
  });
}"""


def measure(quick: bool) -> list[Figure]:
    if find_chromium() is None:
        raise SystemExit(NO_CHROMIUM)
    position = Position.example("late")
    on_routes = (hex_id for route in solve(position).run.routes for hex_id in route.hexes)
    hexes = [hex_id for hex_id in dict.fromkeys(on_routes) if hex_id in position.tiles]
    with serving(Opened("late", position)) as listener, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 800})
        page.goto(listener.links()[0])
        times = [_edit(page, hex_id) for hex_id in hexes[: 5 if quick else None]]
    return [
        Figure("Edit to best run on screen, median", statistics.median(times), "ms", at_most=150),
        Figure("Edit to best run on screen, worst", max(times), "ms", at_most=150),
    ]


def _edit(page: Page, hex_id: str) -> float:
    """Lay another tile on a hex of the best run, and take it back."""
    page.locator(f"[data-hex={hex_id}]").click()
    tile = page.locator(".tile[aria-pressed=false]").first
    page.locator(".tabs button").first.click()
    page.locator("#shield").wait_for(state="hidden")
    page.evaluate(_TIME_NEXT_EDIT)
    tile.click()
    milliseconds: float = page.evaluate("window.timed")
    page.keyboard.press("Control+z")
    page.keyboard.press("Escape")
    page.locator("body[aria-busy=false]").wait_for()
    return milliseconds
