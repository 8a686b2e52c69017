"""The page's icon as a PNG, since a phone's home screen takes no SVG."""

import struct
import zlib
from math import hypot

_Colour = tuple[float, ...]
_GROUND, _TILE, _TRACK = (32, 48, 60), (249, 223, 109), (214, 17, 107)
_RING, _CITY = (35, 38, 43), (255, 255, 255)
_WIDTH = 160  # in the units of page/icon.svg; a phone may cut the margin off
_COS = 3**0.5 / 2


def icon_png(size: int) -> bytes:
    pixel = _WIDTH / size
    places = [(index + 0.5) * pixel - _WIDTH / 2 for index in range(size)]
    rows = (b"\0" + bytes(round(v) for x in places for v in _colour(x, y, pixel)) for y in places)
    header = struct.pack(">IIBBBBB", size, size, 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(b"".join(rows)), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def _colour(x: float, y: float, pixel: float) -> _Colour:
    """Each shape is laid over the last. A point's distance from its edge smooths that edge."""
    tile = max(abs(y), abs(x) * _COS + abs(y) / 2) - 52
    track = max(tile, abs(x / 2 + y * _COS) - 8)
    radius = hypot(x, y)
    shapes = ((_TILE, tile), (_TRACK, track), (_RING, radius - 23.5), (_CITY, radius - 16.5))
    colour: _Colour = _GROUND
    for paint, distance in shapes:
        cover = 0.5 - distance / pixel
        if cover >= 1:
            colour = paint
        elif cover > 0:
            colour = tuple(a + (b - a) * cover for a, b in zip(colour, paint, strict=True))
    return colour
