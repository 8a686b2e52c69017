"""A batch's summary as a picture."""

import io
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from revenue.errors import InputError
from revenue.simulation.estimates import Estimate
from revenue.storage import filekinds, saving
from revenue.storage.files import StrPath, place_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from revenue.simulation.summary import Summary

_FORMATS = ("png", "svg", "pdf")
_BLUE, _ORANGE = "#3b6ea5", "#e0913d"


def plot_format(path: StrPath) -> str:
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in _FORMATS:
        raise InputError("a plot's name must end in .png, .svg or .pdf", place_of(path))
    return kind


def save_plot(summary: "Summary", path: StrPath, overwrite: bool) -> None:
    from matplotlib.figure import Figure

    kind, picture = plot_format(path), io.BytesIO()
    figure = Figure(figsize=(11, 7), layout="constrained")
    axes = figure.subplot_mosaic("WFE;MMM")
    means = ", ".join(f"{n.value:.0f} {unit}" for unit, n in summary.length.items())
    figure.suptitle(f"Games: {summary.finished}. Mean length: {means}. Lines: 95% confidence.")
    _bars(axes["W"], "Wins (%)", {name: seat.wins for name, seat in summary.seats.items()}, 100)
    _bars(axes["F"], "Final worth", {name: seat.worth for name, seat in summary.seats.items()})
    phases = {f"in phase {name}": part for name, part in summary.phases.items()}
    _bars(axes["E"], "Endings (%)", {**summary.endings, **phases}, 100)
    _minors(axes["M"], summary)
    for panel in axes.values():
        panel.spines[["top", "right"]].set_visible(False)
    figure.savefig(picture, format=kind, dpi=110, metadata={"Title": filekinds.PLOT_TITLE})
    saving.save(path, picture.getvalue(), filekinds.PLOT, overwrite=overwrite)


def _bars(axes: "Axes", title: str, estimates: Mapping[str, Estimate], scale: int = 1) -> None:
    values = [scale * estimate.value for estimate in estimates.values()]
    axes.barh(range(len(values)), values, xerr=_errors(estimates.values(), scale), color=_BLUE)
    axes.set_yticks(range(len(values)), list(estimates), parse_math=False)
    axes.invert_yaxis()
    axes.set_xlim(left=0)
    axes.set_title(title)


def _minors(axes: "Axes", summary: "Summary") -> None:
    for label, shift, colour in (("price", -0.2, _ORANGE), ("worth", 0.2, _BLUE)):
        estimates = [getattr(minor, label) for minor in summary.minors.values()]
        places = [int(minor) + shift for minor in summary.minors]
        values = [estimate.value for estimate in estimates]
        axes.bar(places, values, 0.4, yerr=_errors(estimates, 1), color=colour, label=label)
    axes.set_xticks([int(minor) for minor in summary.minors])
    axes.set_ylim(bottom=0)
    axes.set_title("Each minor's worth against its price")
    axes.legend(frameon=False, ncols=2, loc="lower right", bbox_to_anchor=(1, 1))


def _errors(estimates: Iterable[Estimate], scale: int) -> list[list[float]]:
    """How far each interval reaches below its value, and above."""
    spans = [
        (0.0, 0.0) if low is None or high is None else (value - low, high - value)
        for value, low, high in estimates
    ]
    return [[scale * length for length in side] for side in zip(*spans, strict=True)]
