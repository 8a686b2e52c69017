"""What is written on a hex: its name, values, terrain, reservation and tile number."""

from functools import lru_cache
from typing import NamedTuple

from revenue.board.hexes import HEXES, Hex
from revenue.board.tiles import TILES, Laid
from revenue.draw import palette
from revenue.draw.geometry import spots
from revenue.draw.layout import Box, Room
from revenue.draw.svg import circle, pair, plate, tag, text, text_width

LINE_HEIGHT = 1.2


class Marks(NamedTuple):
    """What a run adds to a hex."""

    pullmans: int = 0
    bonuses: tuple[tuple[int, str], ...] = ()  # each with its route's colour


class Labels(NamedTuple):
    markup: str  # relative to the middle of the hex
    boxes: tuple[Box, ...]


@lru_cache(maxsize=4096)
def hex_labels(hex_id: str, laid: Laid | None, late: bool, marks: Marks) -> Labels:
    """The most important come first and get the best room; one that finds none is left out."""
    place, drawn = HEXES[hex_id], spots(hex_id, laid)
    room = Room(drawn)
    values = drawn[0].centre.values if drawn else (0, 0)
    parts = []
    if place.kind == "offboard":
        parts.append(_offboard_values(room, values, late))
    if place.name and place.kind != "port":
        parts.append(_name(room, place, place.name, laid))
    if place.kind != "offboard" and values[late]:
        parts.append(_value(room, values[late], sum(spot.point for spot in drawn)))
    if marks.pullmans:
        parts.append(_flag(room, f"P×{marks.pullmans + 1}", palette.PULLMAN, "pullman"))
    parts += [_flag(room, f"+{bonus}", colour, "bonus") for bonus, colour in marks.bonuses]
    if laid is None and place.terrain and (at := _take(room, 46, 16, 24j if drawn else 0j)):
        parts.append(terrain(at.middle, place.terrain))
    if laid is None and place.reserved_for and (at := _take(room, 34, 16, 30j * bool(place.name))):
        parts.append(reservation(at.middle, place.reserved_for))
    if letter := TILES[laid.tile].label if laid else place.label:
        parts.append(_note(room, letter, 13, -38 + 0j, font_weight="bold"))
    if laid:
        parts.append(_note(room, laid.tile, 8.5, 20 + 44j, opacity=0.6))
    return Labels("".join(parts), tuple(room.boxes))


def _take(room: Room, width: float, height: float, wish: complex) -> Box | None:
    found = room.find(width, height, wish)
    if found:
        room.boxes.append(found[1])
    return found[1] if found else None


def _name(room: Room, place: Hex, name: str, laid: Laid | None) -> str:
    bold = place.kind in ("city", "offboard")
    wish = -22j if place.kind == "town" and laid is None else -28j
    options = []
    for shrunk, size in enumerate((14.5, 13, 11.5, 10) if bold else (13.5, 12, 10.5)):
        if found := room.find(text_width(name, size, bold=bold), size * LINE_HEIGHT, wish):
            options.append((found[0] + 30 * shrunk, size, found[1]))
            if found[0] < 30:
                break
    _, size, box = min(options, key=lambda option: option[:2])
    room.boxes.append(box)
    # The fixed length keeps the name in its box whatever font the reader has.
    return text(
        name,
        box.middle,
        size,
        textLength=box.width,
        font_weight="bold" if bold else None,
        stroke=ground(place, laid),
        stroke_width=4,
        paint_order="stroke",
    )


def ground(place: Hex, laid: Laid | None) -> str:
    if laid is None and place.colour == "white" and place.terrain:
        return palette.TERRAIN_GROUND[place.terrain]
    return palette.GROUND[TILES[laid.tile].colour if laid else place.colour]


def _value(room: Room, value: int, stop: complex) -> str:
    box = _take(room, 19, 17, stop + 14 + 4j)
    if box is None:
        return ""
    disc = circle(box.middle, 10, fill=palette.PAPER, stroke=palette.INK, stroke_width=0.8)
    return disc + text(str(value), box.middle, 12, font_weight="bold")


def _offboard_values(room: Room, values: tuple[int, int], late: bool) -> str:
    """Both values, with the one that counts now in bold on white."""
    room.boxes.append(Box(0j, 54, 22))
    now, other = (13, -13) if late else (-13, 13)
    return (
        plate(0j, 54, 22, fill="#f3cdc7", stroke=palette.INK, stroke_width=0.8)
        + plate(now, 28, 22, fill=palette.PAPER, stroke=palette.INK, stroke_width=1.4)
        + text(str(values[late]), now, 15, font_weight="bold")
        + text(str(values[not late]), other, 11, fill="#6d4a45")
    )


def _flag(room: Room, words: str, colour: str, kind: str) -> str:
    box = _take(room, text_width(words, 11.5, bold=True) + 5, 15, 26j)
    return tag("g", flag(box.middle, words, colour), class_=kind) if box else ""


def flag(at: complex, words: str, colour: str) -> str:
    width = text_width(words, 11.5, bold=True) + 9
    back = plate(at, width, 17, fill=colour, stroke=palette.PAPER, stroke_width=1.5)
    return back + text(words, at, 11.5, font_weight="bold", fill=palette.PAPER)


def terrain(at: complex, cost: int) -> str:
    peaks = "l7-13 4 7 3-5 6 11z" if cost > 60 else "m3 0l7-10 7 10z"
    shape = tag("path", d=f"M{pair(at - 23 + 6j)}{peaks}", fill=palette.MOUNTAIN)
    return shape + text(str(cost), at + (11 if cost > 60 else 7), 12, fill="#65502f")


def reservation(at: complex, minor: str) -> str:
    back = plate(at, 34, 16, fill=palette.PAPER, stroke=palette.MINOR, stroke_dasharray="3 2")
    return back + text(f"M{minor}", at, 11, font_weight="bold")


def _note(room: Room, words: str, size: float, wish: complex, **style: str | float) -> str:
    box = _take(room, text_width(words, size, bold=True) + 1, size * LINE_HEIGHT, wish)
    return text(words, box.middle, size, **style) if box else ""
