"""SVG text. It uses no ids and no CSS, so any number of pictures can share one strict page."""

from html import escape

from revenue.storage.filekinds import MAP_MARK
from revenue.text import printable

FONT = "Helvetica,Arial,'Liberation Sans',sans-serif"

# Widths in ems, near enough to Helvetica's. Other letters count as 0.56, and East Asian ones as 1.
_WIDTHS = {
    **dict.fromkeys("ijl'", 0.23),
    **dict.fromkeys(" ftI.,:·", 0.28),
    **dict.fromkeys("r-()", 0.34),
    **dict.fromkeys("cksvxyzJ", 0.5),
    **dict.fromkeys("ABEFKPSTVXYZ", 0.66),
    **dict.fromkeys("CDGHNOQRUw", 0.73),
    **dict.fromkeys("mM", 0.85),
    **dict.fromkeys("W@%", 0.95),
}


def number(value: float) -> str:
    return f"{round(value, 1) + 0:g}"


def pair(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"


def tag(name: str, content: str = "", /, **attributes: str | float | None) -> str:
    """An element around `content`, which is markup. Underscores in attributes become dashes."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="'
        f'{escape(value) if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def plain(words: str) -> str:
    """Anyone's text as markup that shows just that text, in the labels that are in use."""
    return escape(printable(words))


def text(words: str, middle: complex, size: float, **attributes: str | float | None) -> str:
    """One line of text, centred in height on `middle`."""
    baseline = middle.imag + size * 0.35
    if attributes.get("textLength"):
        attributes["lengthAdjust"] = "spacingAndGlyphs"
    return tag("text", plain(words), x=middle.real, y=baseline, font_size=size, **attributes)


def text_width(words: str, size: float, *, bold: bool = False) -> float:
    ems = sum(_WIDTHS.get(letter, 0.56 if letter < "\u2e80" else 1) for letter in words)
    return ems * size * (1.07 if bold else 1)


def circle(middle: complex, radius: float, **attributes: str | float | None) -> str:
    return tag("circle", cx=middle.real, cy=middle.imag, r=radius, **attributes)


def plate(middle: complex, width: float, height: float, **attributes: str | float | None) -> str:
    """A box with round ends."""
    x, y = middle.real - width / 2, middle.imag - height / 2
    return tag("rect", x=x, y=y, width=width, height=height, rx=height / 2, **attributes)


def lines(*elements: str) -> str:
    """Each child of a picture has a line of its own, so the page redraws only those that change."""
    return "\n".join(filter(None, elements))


def document(content: str, corner: complex, size: complex, label: str) -> str:
    return tag(
        "svg",
        f"\n{content}\n",
        xmlns="http://www.w3.org/2000/svg",
        class_=MAP_MARK,
        viewBox=f"{pair(corner)} {pair(size)}",
        role="img",
        aria_label=printable(label),
        font_family=FONT,
        text_anchor="middle",
        stroke_linejoin="round",
    )
