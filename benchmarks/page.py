"""How long after a click on a tile the new best run is on screen, in the served page."""

from statistics import median

from benchmarks.browser import NO_CHROMIUM, chromium, find_chromium
from benchmarks.editing import edit, in_game, on_board, served, visit
from benchmarks.figures import ROOT, Figure


def measure(quick: bool) -> list[Figure]:
    if find_chromium() is None:
        raise SystemExit(NO_CHROMIUM)
    settings = {
        "A tile on a board": (on_board(), 0),
        "A tile on a board, pressed for 80 ms": (on_board(), 80),
        "A tile laid in a game": (in_game(), 0),
        "A tile tried in a game": (in_game("calculator"), 0),
    }
    figures = []
    with served(ROOT) as link, chromium() as browser:
        for title, (setting, press) in settings.items():
            with visit(browser, link, setting) as page:
                times = [edit(page, lay, press)[0] for lay in setting.lays[: 1 if quick else 15]]
            figures += [
                Figure(f"{title}, median", median(times), "ms"),
                Figure(f"{title}, worst", max(times), "ms", at_most=150),
            ]
    return figures
