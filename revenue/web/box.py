"""What the page needs for people who play with the box: its labels and its price chart."""

from typing import Any

from revenue.board.labels import BOX_HEXES
from revenue.board.rules import PRESETS
from revenue.draw.palette import BOX_CORPORATIONS, ink_of, ink_on
from revenue.game import market, presets
from revenue.text.labels import BOX_NAMES


def box_facts() -> dict[str, Any]:
    corporations = {
        name: {"name": BOX_NAMES[name], "colour": colour}
        | {"ink_on": ink_on(colour), "ink_of": ink_of(colour)}
        for name, colour in BOX_CORPORATIONS.items()
    }
    charts = {name: market.chart(presets.ruleset(name, ())) for name in PRESETS}
    return {"corporations": corporations, "hexes": BOX_HEXES, "charts": charts}
