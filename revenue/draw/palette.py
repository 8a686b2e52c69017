"""Colours and line patterns."""

from typing import NamedTuple

from revenue.text import BOX, in_use

INK = "#23262b"
FAINT = "#66717a"
PAPER = "#fff"
SEA = "#e3edf1"
BORDER = "#4a4434"
MOUNTAIN = "#8a6f4d"
PULLMAN = "#4b1d78"

GROUND = {
    "white": "#f6f2e3",
    "yellow": "#f9df6d",
    "green": "#97cd88",
    "brown": "#d3a87c",
    "gray": "#c3c8cd",
    "red": "#e58a7f",
    "blue": "#a5cfea",
}
TERRAIN_GROUND = {60: "#ece4cc", 120: "#dfd3b5"}

MINOR = "#3a3f47"
CORPORATIONS = {
    "BNR": "#9a6a00",
    "DR": "#d2500a",
    "FS": "#13793b",
    "RBSR": "#1273b8",
    "RPR": "#1f2f6e",
    "AIRS": "#8a2f8f",
    "SNCF": "#c01f2f",
    "GSR": "#5c4433",
}

BOX_CORPORATIONS = {
    "BNR": "#ddaa00",
    "DR": "#ffdd00",
    "FS": "#00aa00",
    "RBSR": "#c0e0ff",
    "RPR": "#2255ff",
    "AIRS": "#ffff00",
    "SNCF": "#ff0000",
    "GSR": "#000000",
}
_LIGHT = {BOX_CORPORATIONS[name] for name in ("BNR", "DR", "FS", "RBSR", "AIRS")}


class Line(NamedTuple):
    """How one train's route looks. The white pattern on it tells routes apart without colour."""

    colour: str
    dashes: str | None


LINES = (
    Line("#d6116b", None),
    Line("#1553d8", "0.1 9"),
    Line("#00756f", "9 10"),
    Line("#c94a00", "12 8 0.1 8"),
    Line("#6b2fc4", "200 0.1"),
    Line("#55601a", "0.1 7 0.1 18"),
)


def line_of(route: int) -> Line:
    return LINES[route % len(LINES)]


def company_colour(company: str) -> str:
    return (BOX_CORPORATIONS if in_use() == BOX else CORPORATIONS).get(company, MINOR)


def ink_on(colour: str) -> str:
    """For letters on a company's colour."""
    return INK if colour in _LIGHT else PAPER


def ink_of(colour: str) -> str:
    """For letters in a company's colour, unless that is too light to read on white."""
    return INK if colour in _LIGHT else colour
