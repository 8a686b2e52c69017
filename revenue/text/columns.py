"""Rows of results in aligned columns or as CSV, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from revenue.text.escaping import printable

Row = Mapping[str, object]

# A spreadsheet may also take the full-width signs for the start of a formula.
_FORMULA = re.compile(r'[\s"\u200b-\u200f\u2060\ufeff]*[-=+@＝＋－＠]')


def csv_line(cells: Iterable[object]) -> str:
    """One line of CSV, with its line end. Text that could be a formula gets a leading quote."""
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(_csv_cell, cells))
    return line.getvalue()


def csv_text(rows: Iterable[Row], columns: Sequence[str]) -> str:
    """A header and the rows. A missing or None cell is empty."""
    return csv_line(columns) + "".join(csv_line(map(row.get, columns)) for row in rows)


def _csv_cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if value is None or isinstance(value, int | float):
        return value
    # Where the list separator is a semicolon, a spreadsheet starts a new cell after one.
    parts = printable(str(value)).split(";")
    return ";".join(f"'{p}" if _FORMULA.match(p) else p for p in parts)


def columns_text(rows: Iterable[Row], columns: Sequence[str], left: int = 1) -> str:
    """Aligned plain text under a header: the first `left` columns to the left, others right."""
    return aligned([columns, *([row.get(c) for c in columns] for row in rows)], left)


def aligned(sheet: Iterable[Sequence[object]], left: int = 1) -> str:
    """The same for rows of cells, of which the first is the header."""
    lines = [[_text(cell) for cell in row] for row in sheet]
    widths = [max(map(_width, cells)) for cells in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])

    def padded(cell: str, index: int) -> str:
        room = " " * (widths[index] - _width(cell))
        return cell + room if index < left else room + cell

    return "\n".join("  ".join(map(padded, line, range(len(line)))).rstrip() for line in lines)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else printable(str(value))


def _width(text: str) -> int:
    """In terminal columns: accents take none, and East Asian letters and joined emoji two."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # slow to import, and the page, which prints no columns, lacks it

    return wcswidth(text)
