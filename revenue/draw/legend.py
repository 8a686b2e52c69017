"""What stands around the board: coordinates, the title, the key and the run's legend."""

from functools import cache
from textwrap import wrap

from revenue.board.hexes import HEXES, place_name
from revenue.board.labels import BOX_HEXES
from revenue.board.position import Position
from revenue.board.rules import company_label
from revenue.draw import palette
from revenue.draw.board import token
from revenue.draw.geometry import middle
from revenue.draw.lettering import flag, pullman_mark, reservation, terrain
from revenue.draw.routes import sample, train_names
from revenue.draw.svg import tag, text, text_width
from revenue.routes.checker.walk import stop_value
from revenue.routes.run import Route, Run
from revenue.text import BOX, LabelSet

CORNER = -96 - 30j
SIZE = 1362 + 1256j

_LEFT, _BOTTOM = CORNER.real + 36, (CORNER + SIZE).imag
_ROW, _LINE, _LINE_LETTERS = 38, 24, 108


@cache
def coordinates(labels: LabelSet) -> str:
    far = CORNER + SIZE
    columns, rows = {}, {}
    for hex_id in HEXES:
        printed = BOX_HEXES[hex_id]
        column, row = (printed[1:], printed[0]) if labels == BOX else (hex_id[0], hex_id[1:])
        columns[column], rows[row] = middle(hex_id).real, middle(hex_id).imag
    edges = (CORNER + 16 + 16j, far - 16 - 16j)
    marks = [text(name, complex(x, e.imag), 15) for name, x in columns.items() for e in edges]
    marks += [text(name, complex(e.real, y), 15) for name, y in rows.items() for e in edges]
    return tag("g", "".join(marks), fill=palette.FAINT, class_="coordinates margin")


def title(position: Position) -> str:
    return tag(
        "g",
        text("18EU", 1215 + 45j, 50, font_weight="bold", letter_spacing=2)
        + text(f"Phase {position.phase} · {position.rules} rules", 1215 + 92j, 17),
        text_anchor="end",
        fill=palette.FAINT,
        class_="margin",
    )


@cache
def key(company: str | None, labels: LabelSet) -> str:
    """The signs, in the empty corner of the map. `labels` are those in use."""
    x, y, step = 960, 1032, 32
    signs = [
        (terrain(complex(x, y), 60), "cost of the first tile"),
        (reservation(complex(x, y + step), "2"), "reserved for that minor"),
        (pullman_mark(complex(x, y + 2 * step)), "stop that the Pullman doubles"),
        (flag(complex(x, y + 3 * step), "+20", palette.line_of(0).colour), "red-to-red bonus"),
    ]
    if company:
        own = token(complex(x, y + 4 * step), company, own=True)
        signs.append((own, f"token of {company_label(company)}"))
    words = (text(w, complex(x + 34, y + i * step), 15) for i, (_, w) in enumerate(signs))
    meanings = tag("g", "".join(words), text_anchor="start", fill=palette.FAINT, class_="margin")
    return tag("g", "".join(sign for sign, _ in signs) + meanings, class_="key")


def run_legend(position: Position, run: Run | None, heading: str) -> tuple[str, float]:
    """The lines under the map, and their height."""
    y, parts = _BOTTOM + 8, []
    for line in wrap(heading, 100, max_lines=8):
        y += 30
        size = min(23, (SIZE.real - 100) / text_width(line, 1, bold=True))
        parts.append(_words(line, _LEFT, y, size, font_weight="bold"))
    run = run or Run()
    for index, (route, name) in enumerate(zip(run.routes, train_names(run), strict=True)):
        y += _ROW
        parts.append(sample(complex(_LEFT + 54, y), index, name))
        parts.append(_row(f"{route.train}-train", route.revenue, y))
        for number, line in enumerate(wrap(_itinerary(route), _LINE_LETTERS)):
            y += _LINE if number else 0
            parts.append(_words(line, _LEFT + 290, y, 17))
    for hex_id in run.pullman:
        y += _ROW
        parts.append(pullman_mark(complex(_LEFT + 54, y)))
        parts.append(_row("Pullman", stop_value(position, hex_id), y))
        parts.append(_words(f"{place_name(hex_id)} counts again", _LEFT + 290, y, 17))
    return tag("g", "".join(parts), fill=palette.INK), y + 34 - _BOTTOM if parts else 0


def _itinerary(route: Route) -> str:
    names = " – ".join(map(place_name, route.stops))
    return f"{names}, with a red-to-red bonus of {route.bonus}" if route.bonus else names


def _row(name: str, revenue: int | None, y: float) -> str:
    amount = "" if revenue is None else str(revenue)
    return _words(name, _LEFT + 128, y, 18) + text(
        amount, complex(_LEFT + 262, y), 19, font_weight="bold", text_anchor="end"
    )


def _words(words: str, x: float, y: float, size: float, font_weight: str | None = None) -> str:
    return text(words, complex(x, y), size, text_anchor="start", font_weight=font_weight)
