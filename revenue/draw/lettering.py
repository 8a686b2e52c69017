"""What is written on a hex: its name, values, terrain, reservation and tile number."""

from functools import lru_cache
from math import inf
from typing import NamedTuple

from revenue.board.hexes import HEXES, Hex
from revenue.board.tiles import TILES, Laid
from revenue.draw import palette
from revenue.draw.geometry import middle, spots
from revenue.draw.layout import Box, Room
from revenue.draw.svg import circle, pair, plate, tag, text, text_width

LINE_HEIGHT = 1.2


class Marks(NamedTuple):
    """What a run adds to a hex."""

    pullmans: int = 0
    bonuses: tuple[tuple[int, str], ...] = ()  # each with its route's colour
    busy: frozenset[int] = frozenset()  # sides by which routes leave a stop


class Lettering(NamedTuple):
    markup: str
    boxes: tuple[Box, ...]


@lru_cache(maxsize=4096)
def hex_labels(
    hex_id: str, laid: Laid | None, late: bool, reserved: str | None, marks: Marks
) -> Lettering:
    """The most important come first and get the best room; one that finds none is left out."""
    place, drawn = HEXES[hex_id], spots(hex_id, laid)
    room = Room(middle(hex_id), drawn, marks.busy)
    values = drawn[0].centre.values if drawn else (0, 0)
    parts = []
    if place.kind == "offboard":
        parts.append(_offboard_values(room, values, late))
    if place.name and place.kind == "track":
        parts.append(_pass_name(room, place.name, laid))
    elif place.name and place.kind != "port":
        parts.append(_name(room, place, place.name, laid))
    if values[late]:
        near = sum(spot.point for spot in drawn) + 14 + 4j
        if marks.pullmans:
            parts.append(_pullman(room, values[late], marks.pullmans, near))
        elif place.kind != "offboard":
            parts.append(_value(room, values[late], near))
    parts += [_flag(room, f"+{bonus}", colour) for bonus, colour in marks.bonuses]
    if laid is None and place.terrain and (at := room.take(46, 16, 24j if drawn else 0j)):
        parts.append(terrain(at.middle, place.terrain))
    if laid is None and reserved and (at := room.take(34, 16, 30j if place.name else 0j)):
        parts.append(reservation(at.middle, reserved))
    # Only Y tells a player anything: the other letters repeat the name.
    if (letter := TILES[laid.tile].label if laid else place.label) == "Y":
        parts.append(_note(room, letter, 13, -38 + 0j, font_weight="bold"))
    if laid:
        parts.append(_note(room, laid.tile, 8.5, 20 + 44j, fill_opacity=0.6))
    markup = tag("g", "".join(parts), fill=palette.INK) if any(parts) else ""
    return Lettering(markup, tuple(room.boxes))


def _name(room: Room, place: Hex, name: str, laid: Laid | None) -> str:
    bold = place.kind in ("city", "offboard")
    wish = -22j if place.kind == "town" and laid is None else -28j
    least, options = inf, []
    for shrunk, size in enumerate((14.5, 13, 11.5, 10) if bold else (13.5, 12, 10.5)):
        width, penalty = text_width(name, size, bold=bold), 30 * shrunk
        cost, box = room.find(width, size * LINE_HEIGHT, wish, least - penalty)
        if box:
            least = cost + penalty
            options.append((size, box))
    size, box = options[-1]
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


def _pass_name(room: Room, name: str, laid: Laid | None) -> str:
    """Semmering is no stop, so its name stands beside the printed track, and goes with it."""
    box = None if laid else room.take(text_width(name, 11), 11 * LINE_HEIGHT, 12 + 22j)
    return text(name, box.middle, 11, textLength=box.width) if box else ""


def ground(place: Hex, laid: Laid | None) -> str:
    if laid is None and place.colour == "white" and place.terrain:
        return palette.TERRAIN_GROUND[place.terrain]
    return palette.GROUND[TILES[laid.tile].colour if laid else place.colour]


def _value(room: Room, value: int, near: complex) -> str:
    box = room.take(19, 17, near)
    if box is None:
        return ""
    disc = circle(box.middle, 10, fill=palette.PAPER, stroke=palette.INK, stroke_width=0.8)
    return disc + text(str(value), box.middle, 12, font_weight="bold")


def _pullman(room: Room, value: int, pullmans: int, near: complex) -> str:
    """In place of the stop's value. It is narrow, as it must fit beside the largest cities."""
    box = room.take(16, 26, near) or Box(room.middle + near, 0, 0)
    return pullman_mark(box.middle, str(value), pullmans)


def pullman_mark(at: complex, value: str = "P", pullmans: int = 1) -> str:
    corner, edge = at - 11 - 15j, palette.PAPER
    back = tag("rect", x=corner.real, y=corner.imag, width=22, height=30, rx=6, stroke=edge)
    words = text(value, at - 6.8j, 11.5) + text(f"×{pullmans + 1}", at + 6.8j, 11.5)
    front = tag("g", words, fill=palette.PAPER, font_weight="bold")
    return tag("g", back + front, fill=palette.PULLMAN, class_="pullman")


def _offboard_values(room: Room, values: tuple[int, int], late: bool) -> str:
    """Both values, with the one that counts now in bold on white."""
    room.boxes.append(Box(room.middle, 54, 22))
    now, other = (room.middle + x for x in ((13, -13) if late else (-13, 13)))
    return (
        plate(
            room.middle,
            54,
            22,
            fill="#f3cdc7",
            stroke=palette.INK,
            stroke_width=0.8,
            class_="values",
        )
        + plate(now, 28, 22, fill=palette.PAPER, stroke=palette.INK, stroke_width=1.4)
        + text(str(values[late]), now, 15, font_weight="bold")
        + text(str(values[not late]), other, 11, fill="#6d4a45")
    )


def _flag(room: Room, words: str, colour: str) -> str:
    box = room.take(text_width(words, 11.5, bold=True) + 5, 15, 26j)
    return tag("g", flag(box.middle, words, colour), class_="bonus") if box else ""


def flag(at: complex, words: str, colour: str) -> str:
    width = text_width(words, 11.5, bold=True) + 9
    back = plate(at, width, 17, fill=colour, stroke=palette.PAPER, stroke_width=1.5)
    return back + text(words, at, 11.5, font_weight="bold", fill=palette.PAPER)


def terrain(at: complex, cost: int) -> str:
    peaks = "l7-13 4 7 3-5 6 11z" if cost > 60 else "m3 0l7-10 7 10z"
    shape = tag("path", d=f"M{pair(at - 23 + 6j)}{peaks}", fill=palette.MOUNTAIN)
    figure = text(str(cost), at + (11 if cost > 60 else 7), 12, fill="#65502f")
    return tag("g", shape + figure, class_="terrain")


def reservation(at: complex, minor: str) -> str:
    back = plate(at, 34, 16, fill=palette.PAPER, stroke=palette.MINOR, stroke_dasharray="3 2")
    return back + text(f"M{minor}", at, 11, font_weight="bold")


def _note(room: Room, words: str, size: float, wish: complex, **style: str | float) -> str:
    width = text_width(words, size, bold=True) + 1
    box = room.take(width, size * LINE_HEIGHT, wish, worst=100)  # not worth hiding track for
    return text(words, box.middle, size, **style) if box else ""
