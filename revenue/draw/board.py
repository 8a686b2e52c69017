"""The layers of the board: ground, track, stops with their tokens, and labels."""

from collections.abc import Collection, Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from revenue.board.hexes import HEXES
from revenue.board.position import Position
from revenue.board.rules import PHASES
from revenue.board.tiles import Laid
from revenue.draw import palette
from revenue.draw.geometry import SIDES, SLOT, Spot, middle, outline, spots
from revenue.draw.lettering import Lettering, Marks, ground, hex_labels
from revenue.draw.svg import circle, lines, pair, tag, text
from revenue.text import LabelSet, in_use, short_name

_ANCHOR = "m0-4v11m-3.5-8h7m-9.5 3a6 5 0 0 0 12 0m-6-6a1.7 1.7 0 1 1 .1 0"
_UNMARKED = Marks()


class _Held(NamedTuple):
    city: int
    slot: int
    company: str
    own: bool


def ground_layer(position: Position, hexes: Collection[str]) -> str:
    printed, borders = _printed_ground(tuple(hexes))
    tiles = (_tile_ground(each, position.tiles[each]) for each in hexes if each in position.tiles)
    return lines(printed, *tiles, borders)


@cache
def _printed_ground(hexes: tuple[str, ...]) -> tuple[str, str]:
    """The colours, and the borders."""
    outlines: dict[str, str] = {}
    for hex_id in hexes:
        colour = ground(HEXES[hex_id], None)
        outlines[colour] = outlines.get(colour, "") + outline(middle(hex_id))
    colours = "".join(tag("path", d=path, fill=colour) for colour, path in outlines.items())
    pen = {"stroke": palette.BORDER, "stroke_width": "1.2", "stroke_opacity": "0.4"}
    return tag("g", colours), tag("path", d="".join(outlines.values()), fill="none", **pen)


@cache
def _tile_ground(hex_id: str, laid: Laid) -> str:
    return tag("path", d=outline(middle(hex_id)), fill=ground(HEXES[hex_id], laid))


def track_layer(position: Position, hexes: Iterable[str]) -> str:
    return lines(*(_track(hex_id, position.tiles.get(hex_id)) for hex_id in hexes))


@cache
def _track(hex_id: str, laid: Laid | None) -> str:
    """A hex's track, or the arrows where track ends in an off-board area."""
    at, rails, arrows = middle(hex_id), "", ""
    for spot in spots(hex_id, laid):
        if spot.is_terminus:
            for edge in (SIDES[side] for side in spot.centre.sides):
                across = edge * 0.13j
                corners = (at + edge + across, at + edge - across, at + edge * 0.5)
                arrows += f"M{' '.join(map(pair, corners))}z"
        else:
            rails += "".join(f"M{pair(at + c.start)}{c.step()}" for c in spot.track())
    track = tag("path", d=rails, fill="none", stroke=palette.INK, stroke_width=6, class_="track")
    return lines(rails and track, arrows and tag("path", d=arrows, fill=palette.INK))


def stop_layer(position: Position, hexes: Iterable[str], company: str | None) -> str:
    tokens: dict[str, tuple[_Held, ...]] = {}
    for (hex_id, city), names in position.holders().items():
        held = (_Held(city, slot, name, name == company) for slot, name in enumerate(names))
        tokens[hex_id] = (*tokens.get(hex_id, ()), *held)
    labels, tiles = in_use(), position.tiles
    return lines(*(_stops(each, tiles.get(each), tokens.get(each, ()), labels) for each in hexes))


@lru_cache(maxsize=4096)
def _stops(hex_id: str, laid: Laid | None, tokens: tuple[_Held, ...], labels: LabelSet) -> str:
    """`labels` are those in use, on which a token's letters and colour depend."""
    at, drawn = middle(hex_id), spots(hex_id, laid)
    parts = [_stop(at, spot) for spot in drawn]
    parts += [
        token(at + drawn[city].slots[slot], name, own=own)
        for city, slot, name, own in tokens
        if city in range(len(drawn)) and slot < len(drawn[city].slots)
    ]
    return tag("g", "".join(parts), class_="pieces") if any(parts) else ""


def stop_shape(at: complex, spot: Spot, colour: str, margin: float) -> str:
    """A city's or a town's silhouette, `margin` wider all round."""
    if not spot.slots:
        return circle(at + spot.point, 7 + margin, fill=colour)
    if len(spot.slots) == 1:
        return circle(at + spot.point, SLOT + margin, fill=colour)
    path = f"M{' '.join(pair(at + slot) for slot in spot.slots)}z"
    return tag("path", d=path, fill=colour, stroke=colour, stroke_width=2 * (SLOT + margin))


def _stop(at: complex, spot: Spot) -> str:
    if spot.centre.kind == "town":
        return circle(at + spot.point, 7.5, fill=palette.INK, stroke=palette.PAPER, stroke_width=2)
    if spot.centre.kind == "port":
        anchor = f"M{pair(at)}{_ANCHOR}"
        return circle(at, 11, fill=palette.INK) + tag(
            "path", d=anchor, fill="none", stroke=palette.PAPER, stroke_width=1.5
        )
    if spot.centre.kind != "city":
        return ""
    slots = "".join(circle(at + slot, SLOT - 0.5, fill=palette.PAPER) for slot in spot.slots)
    return stop_shape(at, spot, palette.INK, 1.2) + slots


def token(at: complex, company: str, *, own: bool = False) -> str:
    """The company that runs has solid tokens on its map; a ring would hide among the routes."""
    colour = palette.company_colour(company)
    name = short_name(company)
    letters = len(name)
    size = {1: 16, 2: 14, 3: 11}.get(letters, 10)
    disc = (
        circle(at, SLOT - 1, fill=colour)
        if own
        else circle(at, SLOT - 2.2, fill=palette.PAPER, stroke=colour, stroke_width=2.6)
    )
    length = 23 if letters > 2 else None
    ink = palette.ink_on(colour) if own else palette.ink_of(colour)
    return disc + text(name, at, size, font_weight="bold", fill=ink, textLength=length)


def labels_on(position: Position, hex_id: str, marks: Mapping[str, Marks]) -> Lettering:
    place = HEXES[hex_id]
    late = place.kind == "offboard" and PHASES[position.phase].late
    minor = place.reserved_for
    # A reservation ends with its minor. A board without any company is the printed map.
    reserved = minor if minor in position.companies or not position.companies else None
    laid = position.tiles.get(hex_id)
    return hex_labels(hex_id, laid, late, reserved, marks.get(hex_id, _UNMARKED))


def label_layer(position: Position, marks: Mapping[str, Marks]) -> str:
    return lines(*(labels_on(position, hex_id, marks).markup for hex_id in HEXES))
