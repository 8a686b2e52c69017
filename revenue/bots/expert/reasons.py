"""A forecast's figures in words."""

from typing import Any

from revenue.bots.expert.forecast import Ruling

_OVERRULED = " A forecast is rough, so the expert also goes by the next runs and by the usual play."


def forecast_text(ruling: Ruling[Any], instead: str = "") -> str:
    """`instead` names the other move, if its own text will not do."""
    _, chosen, _, other = ruling
    if ruling.move == ruling.other:
        return f" The forecast is a final worth of about {_rounded(chosen.worth)}."
    poorer = 2 * chosen.worth - chosen.rival < 2 * other.worth - other.rival
    return (
        f" Played to the end, that leaves you about {_rounded(chosen.worth)} and your best rival"
        f" {_rounded(chosen.rival)}, against {_rounded(other.worth)} and {_rounded(other.rival)}"
        f" {instead or f'after {str(ruling.other)!r}'}."
    ) + _OVERRULED * poorer


def _rounded(amount: int) -> str:
    return f"{(amount + 5) // 10 * 10:,}"
