"""Means and shares with 95% confidence intervals."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

_Z = 1.96
_FEW = (12.706, 4.303, 3.182, 2.776, 2.571)  # Student's t for 1 to 5 degrees of freedom


class Estimate(NamedTuple):
    """A value and its 95% confidence interval. One game gives a mean no interval: both are None."""

    value: float
    low: float | None
    high: float | None


def mean(values: Sequence[float]) -> Estimate:
    """With Student's interval."""
    centre, freedom = fmean(values), len(values) - 1
    if not freedom:
        return Estimate(centre, None, None)
    t = _FEW[freedom - 1] if freedom <= len(_FEW) else _Z + 2.37 / freedom + 3.3 / freedom**2
    margin = t * stdev(values) / sqrt(len(values))
    return Estimate(centre, centre - margin, centre + margin)


def share(hits: float, tries: int) -> Estimate:
    """With Wilson's interval, which stays honest near 0 and 1."""
    part, spread = hits / tries, _Z**2 / tries
    centre = (part + spread / 2) / (1 + spread)
    margin = sqrt(spread * (part * (1 - part) + spread / 4)) / (1 + spread)
    return Estimate(part, min(part, max(0, centre - margin)), max(part, min(1, centre + margin)))
