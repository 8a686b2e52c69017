"""The layers of the board: ground, track, stops with their tokens, and labels."""

from collections.abc import Iterable, Mapping
from functools import cache

from revenue.board.hexes import HEXES, Token
from revenue.board.position import Position
from revenue.board.rules import PHASES
from revenue.board.tiles import Laid
from revenue.draw import palette
from revenue.draw.geometry import SIDES, SLOT, Spot, middle, outline, spots
from revenue.draw.lettering import Lettering, Marks, ground, hex_labels
from revenue.draw.svg import circle, moved, pair, tag, text
from revenue.text import short_name

_ANCHOR = "m0-4v11m-3.5-8h7m-9.5 3a6 5 0 0 0 12 0m-6-6a1.7 1.7 0 1 1 .1 0"


def ground_layer(position: Position, hexes: Iterable[str]) -> str:
    outlines: dict[str, str] = {}
    for hex_id in hexes:
        colour = ground(HEXES[hex_id], position.tiles.get(hex_id))
        outlines[colour] = outlines.get(colour, "") + outline(middle(hex_id))
    shapes = "".join(tag("path", d=path, fill=colour) for colour, path in outlines.items())
    return tag("g", shapes, stroke=palette.BORDER, stroke_width=1.2, stroke_opacity=0.4)


def track_layer(position: Position, hexes: Iterable[str]) -> str:
    pieces = [_track(hex_id, position.tiles.get(hex_id)) for hex_id in hexes]
    rails, arrows = ("".join(part) for part in zip(*pieces, strict=True))
    track = tag("path", d=rails, fill="none", stroke=palette.INK, stroke_width=6, class_="track")
    return track + tag("path", d=arrows, fill=palette.INK)


@cache
def _track(hex_id: str, laid: Laid | None) -> tuple[str, str]:
    """Path data of a hex's track, and of the arrows where track ends in an off-board area."""
    at, rails, arrows = middle(hex_id), "", ""
    for spot in spots(hex_id, laid):
        if spot.is_terminus:
            for edge in (SIDES[side] for side in spot.centre.sides):
                across = edge * 0.13j
                corners = (at + edge + across, at + edge - across, at + edge * 0.5)
                arrows += f"M{' '.join(map(pair, corners))}z"
        else:
            rails += "".join(f"M{pair(at + c.start)}{c.step()}" for c in spot.track())
    return rails, arrows


def stop_layer(position: Position, hexes: Iterable[str], company: str | None) -> str:
    holders, parts = position.holders(), []
    for hex_id in hexes:
        at = middle(hex_id)
        for index, spot in enumerate(spots(hex_id, position.tiles.get(hex_id))):
            parts.append(_stop(at, spot))
            for slot, name in zip(spot.slots, holders.get(Token(hex_id, index), ()), strict=False):
                parts.append(token(at + slot, name, own=name == company))
    return tag("g", "".join(parts), class_="pieces")


def stop_shape(at: complex, spot: Spot, colour: str, margin: float) -> str:
    """A city's or a town's silhouette, `margin` wider all round."""
    if not spot.slots:
        return circle(at + spot.point, 7 + margin, fill=colour)
    if len(spot.slots) == 1:
        return circle(at + spot.point, SLOT + margin, fill=colour)
    path = f"M{' '.join(pair(at + slot) for slot in spot.slots)}z"
    return tag("path", d=path, fill=colour, stroke=colour, stroke_width=2 * (SLOT + margin))


@cache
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
    late = PHASES[position.phase].late and HEXES[hex_id].kind == "offboard"
    minor = HEXES[hex_id].reserved_for
    # A reservation ends with its minor. A board without any company is the printed map.
    reserved = minor if minor in position.companies or not position.companies else None
    return hex_labels(
        hex_id, position.tiles.get(hex_id), late, reserved, marks.get(hex_id, Marks())
    )


def label_layer(position: Position, marks: Mapping[str, Marks]) -> str:
    parts = (moved(labels_on(position, hex_id, marks).markup, middle(hex_id)) for hex_id in HEXES)
    return tag("g", "".join(parts), fill=palette.INK)
