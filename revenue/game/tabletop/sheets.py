"""Turns a table that was saved from a spreadsheet, or pasted from a chat, into plain lines."""

import csv
import re

from revenue.errors import InputError
from revenue.game.tabletop.phrases import CURRENCY, QUOTED

MAX_TEXT = 100_000
MAX_LINE = 4_000

_INVISIBLE = re.compile("[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CURLY = re.compile(rf'({QUOTED})|[“”„«»]([^"“”„«»]*)[”“»«]')
# Every table has a round, so that line shows what parts the cells.
_SEPARATOR = re.compile(r'(?i)[,;\t]*"?round\b[^,;\t#]*([,;\t])')
_ONE_CELL = re.compile(r'"(?:[^"]|"")*"')
_BELONGS_TO_LAST_CELL = re.compile(rf"[0-9#{CURRENCY}]")


def plain_lines(text: str) -> list[str]:
    if len(text) > MAX_TEXT:
        raise InputError(f"is longer than the limit of {MAX_TEXT:,} letters for a table")
    lines = _INVISIBLE.sub("", text).splitlines()
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise InputError(f"is longer than the limit of {MAX_LINE:,} letters", f"line {number}")
    separator = next((found[1] for found in map(_SEPARATOR.match, lines) if found), None)
    return [_CURLY.sub(_straight, _of_row(line, separator)) for line in lines]


def _straight(found: re.Match[str]) -> str:
    return found[1] or f'"{found[2].strip()}"'


def _of_row(line: str, separator: str | None) -> str:
    if re.fullmatch("sep=.", line):  # Excel's note of the separator
        return ""
    if separator is None and not _ONE_CELL.fullmatch(line):
        return line
    row = next(csv.reader([line], delimiter=separator or ","), [])
    cells = [cell for cell in row if cell.strip()]
    if not cells:
        return ""
    first, *others = cells
    if not row[0].strip():  # it goes on from the row above
        first = f" {first}"
    elif others and not re.search(r"^\s|[:=/]", first) and ":" not in others[0]:
        first += ":"
    for cell in others:
        follows = first.endswith((":", "player")) or _BELONGS_TO_LAST_CELL.match(cell)
        first += f" {cell}" if follows else f", {cell}"
    return first
