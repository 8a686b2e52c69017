"""Plots of each player's revenue, worth and chances over a game, without any users' text."""

import io
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from revenue.analysis.audit import Audit

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# By seat. Each colour has a shape too, for those who cannot tell the colours apart.
COLOURS = ("#1f6fb5", "#d9730d", "#1b8a5a", "#9a4fb5", "#c23b52", "#5b6470")
SIGNS = "●■▲◆▼✚"
_MARKERS = "os^DvP"
_FAINT = "#66717a"
_MOST_LABELS, _MOST_NARROW_LABELS = 22, 7


def revenue_plot(audit: Audit, narrow: bool) -> str:
    """An SVG element: what each player's companies ran in each round, and what they lost."""
    rounds = list(dict.fromkeys(run.round for run in audit.runs))
    ran, lost = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for run in audit.runs:
        ran[run.player, run.round] += run.ran
        lost[run.player, run.round] += run.lost
    figure = _figure(4.6, narrow)
    above, below = figure.subplots(2, sharex=True, height_ratios=(3, 1.1))
    _lines(above, [{player: ran[player, r] for player in audit.players} for r in rounds])
    stacked = [0] * len(rounds)
    for player, colour in zip(audit.players, COLOURS, strict=False):
        losses = [lost[player, r] for r in rounds]
        below.bar(range(len(rounds)), losses, 0.5, bottom=stacked, color=colour, edgecolor="white")
        stacked = [sum(pair) for pair in zip(stacked, losses, strict=True)]
    _scale(above, "Revenue", max(ran.values()), 6)
    _scale(below, "Lost", max(stacked), 3)
    _rounds(below, "Operating round", rounds, narrow)
    figure.align_ylabels()
    return _svg(figure)


def worths_plot(audit: Audit, narrow: bool) -> str:
    figure = _figure(3.8, narrow)
    axes = figure.subplots()
    _lines(axes, [each.worth for each in audit.worths])
    _scale(axes, "Worth", max(max(each.worth.values()) for each in audit.worths), 6)
    _rounds(axes, "After the round", [each.round for each in audit.worths], narrow)
    return _svg(figure)


def chances_plot(audit: Audit, narrow: bool) -> str:
    figure, chances = _figure(3.8, narrow), audit.chances or ()
    axes = figure.subplots()
    _lines(axes, [{name: 100 * p for name, p in each.wins.items()} for each in chances], "--")
    _scale(axes, "Estimated chance to win, in %", 100, 6)
    _rounds(axes, "At the start of the round", [each.round for each in chances], narrow)
    return _svg(figure)


def _figure(height: float, narrow: bool) -> "Figure":
    from matplotlib.figure import Figure

    return Figure(figsize=(4.4, 0.87 * height) if narrow else (10, height), layout="constrained")


def _lines(axes: "Axes", points: Sequence[Mapping[str, float]], style: str = "-") -> None:
    """Each point has a figure for each player, in seating order."""
    for player, colour, marker in zip(points[0], COLOURS, _MARKERS, strict=False):
        values = [point[player] for point in points]
        axes.plot(values, color=colour, marker=marker, lw=2, ls=style, clip_on=False)


def _scale(axes: "Axes", label: str, top: float, ticks: int) -> None:
    from matplotlib.ticker import MaxNLocator

    axes.set_ylabel(label, color=_FAINT)
    axes.set_ylim(0, max(top, 10) * 1.08)
    axes.yaxis.set_major_locator(MaxNLocator(ticks, integer=True, steps=(1, 2, 5, 10)))
    axes.set_axisbelow(True)
    axes.grid(axis="y", color="#e6e3da")
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(_FAINT)
    axes.tick_params(colors=_FAINT, length=0, pad=6)


def _rounds(axes: "Axes", label: str, rounds: Sequence[str], narrow: bool) -> None:
    names = [name.removeprefix("OR ").replace("final exchange", "exch.") for name in rounds]
    every = 1 + (len(names) - 1) // (_MOST_NARROW_LABELS if narrow else _MOST_LABELS)
    axes.set_xticks(range(len(names))[::every], names[::every])
    axes.set_xlabel(label, color=_FAINT)


def _svg(figure: "Figure") -> str:
    from matplotlib import rc_context

    text = io.StringIO()
    unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    with rc_context({"svg.hashsalt": "18eu"}):  # the same game gives the same bytes
        figure.savefig(text, format="svg", transparent=True, metadata=unsigned)
    return "<svg" + text.getvalue().partition("<svg")[2]
