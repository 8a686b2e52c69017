"""Forecasts and trains in words."""

from collections.abc import Iterable
from typing import Any

from revenue.board.rules import longest_first
from revenue.bots.expert.forecast.playouts import Ruling
from revenue.game.actions import Action, a_train
from revenue.game.notation import action_text
from revenue.text import and_text

_AFTER = {
    "pass": "if you pass",
    "payout": "if you pay out",
    "half": "if you pay half",
    "withhold": "if you withhold",
}
_OVERRULED = " A forecast is rough, so the expert also goes by the next runs and by the usual play."


def forecast_text(ruling: Ruling[Any], instead: str = "") -> str:
    """`instead` names the other move, if its own text will not do."""
    _, chosen, _, other = ruling
    if ruling.move == ruling.other:
        return f" The forecast is a final worth of about {_rounded(chosen.worth)}."
    move = action_text(ruling.other) if isinstance(ruling.other, Action) else str(ruling.other)
    poorer = 2 * (other.worth - chosen.worth) - (other.rival - chosen.rival) >= 10
    return (
        f" Played to the end, that leaves you about {_rounded(chosen.worth)} and your best rival"
        f" {_rounded(chosen.rival)}, against {_rounded(other.worth)} and {_rounded(other.rival)}"
        f" {instead or _AFTER.get(move, f'after {move!r}')}."
    ) + (_OVERRULED if poorer else "")


def trains_text(trains: Iterable[str]) -> str:
    return and_text(map(a_train, longest_first(trains))) or "no train"


def _rounded(amount: int) -> str:
    return f"{(amount + 5) // 10 * 10:,}"
