"""A forecast's figures in words."""

from typing import Any

from revenue.bots.expert.forecast import Ruling


def forecast_text(ruling: Ruling[Any], instead: str = "") -> str:
    """`instead` names the other move, if its own text will not do."""
    _, chosen, _, other = ruling
    if ruling.move == ruling.other:
        return f" The forecast is a final worth of about {_rounded(chosen.worth)}."
    close = sum(other.scores) > sum(chosen.scores)
    return (
        f" Played to the end, that leaves you about {_rounded(chosen.worth)} and your best rival"
        f" {_rounded(chosen.rival)}, against {_rounded(other.worth)} and {_rounded(other.rival)}"
        f" {instead or f'after {str(ruling.other)!r}'}."
    ) + " That is too close to depart from the usual move." * close


def _rounded(amount: int) -> str:
    return f"{(amount + 5) // 10 * 10:,}"
