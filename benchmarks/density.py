"""Time against the number of tiles, for each back end. A full run redraws docs/density.svg."""

import io
from collections.abc import Sequence
from statistics import median

import matplotlib as mpl
from matplotlib.figure import Figure as Canvas

from benchmarks.figures import ROOT, Figure
from benchmarks.solving import timed
from revenue.analysis.bench.generator import FULL, hard_board
from revenue.analysis.bench.speed import Timing
from revenue.routes.solve import Backend
from revenue.storage.files import write_file

PLOT = ROOT / "docs" / "density.svg"
CAP = 10.0  # seconds for one search
BACKENDS: dict[Backend, tuple[str, str, str]] = {
    "numba": ("numba", "#0072b2", "o"),
    "ortools": ("CP-SAT", "#d55e00", "s"),
}


def measure(quick: bool) -> list[Figure]:
    sizes = (10, 25, 40) if quick else (10, 25, 40, 55, 70, 85, FULL)
    seeds = range(3)
    boards = [hard_board(2001 + len(seeds) * size + seed, size) for size in sizes for seed in seeds]
    tiles = [len(board.tiles) for board in boards]
    timings = {backend: timed(boards, backend, CAP) for backend in BACKENDS}
    picture = draw(tiles, timings, len(seeds))
    if not quick:
        write_file(PLOT, picture)
    return [
        Figure(f"{BACKENDS[backend][0]}: median at {size:.0f} tiles", time, "ms")
        for backend, found in timings.items()
        for size, time in zip(
            _medians(tiles, len(seeds)), _medians(_times(found), len(seeds)), strict=True
        )
    ]


def _times(timings: list[Timing]) -> list[float]:
    return [min(timing.seconds, CAP) * 1000 for timing in timings]


def _medians(values: Sequence[float], group: int) -> list[float]:
    return [median(values[start : start + group]) for start in range(0, len(values), group)]


def draw(tiles: list[int], timings: dict[Backend, list[Timing]], group: int) -> str:
    """A mark for each board, hollow if it was not proved, and a line through the medians."""
    canvas = Canvas(figsize=(7.5, 4.2), layout="constrained")
    axes = canvas.add_subplot(yscale="log", xlabel="Tiles on the map", ylabel="Time to prove (ms)")
    for backend, found in timings.items():
        label, colour, marker = BACKENDS[backend]
        fills = [colour if timing.optimal else "white" for timing in found]
        axes.plot(_medians(tiles, group), _medians(_times(found), group), color=colour, zorder=1)
        axes.scatter(tiles, _times(found), 24, fills, marker=marker, edgecolors=colour, label=label)
    axes.axhline(CAP * 1000, color="grey", linestyle=":", label=f"cut off at {CAP:g} s", zorder=0)
    axes.set_title("Two long trains on generated phase 8 boards", loc="left")
    axes.yaxis.set_major_formatter("{x:,g}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)
    axes.legend(frameon=False, loc="lower right")
    picture = io.StringIO()
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "18eu"}):
        canvas.savefig(picture, format="svg", metadata={"Date": None})
    return picture.getvalue()
