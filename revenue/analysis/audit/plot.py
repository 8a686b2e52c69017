"""A plot of each player's revenue over a game. It holds none of the users' text."""

import io
from collections import Counter

from revenue.analysis.audit import Audit

# By seat. Each colour has a shape too, for those who cannot tell the colours apart.
COLOURS = ("#1f6fb5", "#d9730d", "#1b8a5a", "#9a4fb5", "#c23b52", "#5b6470")
SIGNS = "●■▲◆▼✚"
_MARKERS = "os^DvP"
_FAINT = "#66717a"
_MOST_LABELS, _MOST_NARROW_LABELS = 20, 8


def revenue_plot(audit: Audit, *, narrow: bool = False) -> str:
    """An SVG element: what each player's companies ran in each round, and what they lost."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    rounds = list(dict.fromkeys(run.round for run in audit.runs))
    ran, lost = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for run in audit.runs:
        ran[run.player, run.round] += run.ran
        lost[run.player, run.round] += run.lost
    figure = Figure(figsize=(4.4, 4) if narrow else (10, 4.6), layout="constrained")
    above, below = figure.subplots(2, sharex=True, height_ratios=(3, 1.1))
    places, stacked = range(len(rounds)), [0] * len(rounds)
    for player, colour, marker in zip(audit.players, COLOURS, _MARKERS, strict=False):
        above.plot(places, [ran[player, r] for r in rounds], color=colour, marker=marker, lw=2)
        losses = [lost[player, r] for r in rounds]
        below.bar(places, losses, 0.5, bottom=stacked, color=colour, edgecolor="white")
        stacked = [sum(pair) for pair in zip(stacked, losses, strict=True)]
    every = 1 + (len(rounds) - 1) // (_MOST_NARROW_LABELS if narrow else _MOST_LABELS)
    below.set_xticks(places[::every], [name.removeprefix("OR ") for name in rounds[::every]])
    below.set_xlabel("Operating round", color=_FAINT)
    tops = max(ran.values()), max(stacked)
    for axes, label, top, ticks in zip(
        (above, below), ("Revenue", "Lost"), tops, (6, 3), strict=True
    ):
        axes.set_ylabel(label, color=_FAINT)
        axes.set_ylim(0, max(top, 10) * 1.08)
        axes.yaxis.set_major_locator(MaxNLocator(ticks, integer=True, steps=(1, 2, 5, 10)))
        axes.set_axisbelow(True)
        axes.grid(axis="y", color="#e6e3da")
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.spines["bottom"].set_color(_FAINT)
        axes.tick_params(colors=_FAINT, length=0, pad=6)
    figure.align_ylabels()
    text = io.StringIO()
    unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    with rc_context({"svg.hashsalt": "18eu"}):  # the same game gives the same bytes
        figure.savefig(text, format="svg", transparent=True, metadata=unsigned)
    return "<svg" + text.getvalue().partition("<svg")[2]
