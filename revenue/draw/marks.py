"""Marks laid over the map: the numbered turns of a plan, and the shades of a heat map."""

from collections.abc import Iterable
from typing import NamedTuple

from revenue.board.hexes import HEXES
from revenue.draw import palette
from revenue.draw.geometry import middle, outline
from revenue.draw.svg import lines, plain, plate, tag, text, text_width

_HOT = "#b3124f"
_SIZE = 23
_ABOVE = -38j  # of the middle, where a plate hides the least track


class Mark(NamedTuple):
    hex: str
    label: str
    meaning: str  # in words, for a pointer that rests on it
    heat: float = 0  # from 0 to 1
    firm: bool = True  # if not, it is drawn hollow and dashed


def marked(picture: str, marks: Iterable[Mark], *, veil: bool = False) -> str:
    """A picture of the whole map with marks on it. `veil` pales every hex, so that heat shows."""
    marks = list(marks)
    hexes = "".join(outline(middle(hex_id)) for hex_id in HEXES) if veil else ""
    layer = tag("path", d=hexes, fill=palette.PAPER, fill_opacity=0.5) if veil else ""
    layer += "".join(map(_shade, marks)) + "".join(map(_plate, marks))
    overlay = tag("g", layer, pointer_events="none") if layer else ""
    return lines(picture.removesuffix("\n</svg>"), overlay, "</svg>")


def _colour(mark: Mark) -> str:
    """Without heat the mark may stand beside routes, and keeps clear of their colours."""
    return _HOT if mark.heat else palette.INK


def _shade(mark: Mark) -> str:
    return tag(
        "path",
        d=outline(middle(mark.hex)),
        fill=_HOT,
        fill_opacity=f"{0.6 * mark.heat:.2f}",
        stroke=_colour(mark),
        stroke_width=4 if mark.firm else 3,
        stroke_dasharray=None if mark.firm else "7 7",
    )


def _plate(mark: Mark) -> str:
    at, width = middle(mark.hex) + _ABOVE, text_width(mark.label, _SIZE, bold=True) + 16
    ground, ink = (_colour(mark), palette.PAPER) if mark.firm else (palette.PAPER, _colour(mark))
    shape = plate(at, max(width, 32), 32, fill=ground, stroke=ink, stroke_width=2)
    words = text(mark.label, at, _SIZE, fill=ink, font_weight="bold")
    content = tag("title", plain(mark.meaning)) + shape + words
    return tag("g", content, pointer_events="auto", data_over=mark.hex)
