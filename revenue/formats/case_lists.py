"""A JSON list of cases, parsed a few cases at a time, so that it need not fit in memory.

The text is cut where a case seems to begin. Only if one really does can the list be closed there.
"""

import re
from collections.abc import Iterator
from itertools import chain

from revenue.errors import InputError, inside
from revenue.formats.cases import CASE_LINE, Case, in_batches, read_case, read_case_lines
from revenue.storage.filekinds import parse_file
from revenue.storage.files import MAX_FILE_BYTES
from revenue.storage.reading import MAX_VALUES, parse_json, read_list, without_extras

_START = re.compile(r'\s*+\[\s*+(\{\s*+(?=("[^"]*+"))).*?"\s?position\s?"\s*+:', re.I | re.S)
_LOOKED_AT = 10_000  # letters
_AT_ONCE = 2**14  # letters
_MORE = "more cases"  # stands for the rest of the list


def opening_of_case(head: str) -> str | None:
    """If a list of cases begins so: the text of its first case, up to the end of the first key."""
    found = _START.match(without_extras(head[:_LOOKED_AT]))
    return found[1] + found[2] if found else None


def read_case_list(pieces: Iterator[str], opening: str, name: str) -> Iterator[Case]:
    text, wanted, fault = "", _AT_ONCE, None
    count, line, column = 0, 1, 1  # the cases before `text`, and where it begins
    while len(text) <= MAX_FILE_BYTES and (piece := next(pieces, None)) is not None:
        text += piece
        if len(text) < wanted or (cut := text.rfind(opening)) <= text.find(opening):
            continue
        wanted = len(text) * 5 // 4  # so that a mistake is not met again with every piece
        try:
            *items, last = _items(parse_json(f'{text[:cut]}"{_MORE}"]', line, column))
        except InputError as error:
            fault = fault or error
            continue
        if last == _MORE:  # or else the cut is in a comment after the list
            yield from numbered_cases(items, name, count)
            lines = text.count("\n", 0, cut)
            column = cut - 1 + (-text.rfind("\n", 0, cut) if lines else column)
            count, line = count + len(items), line + lines
            text, wanted, fault = "[" + text[cut:], _AT_ONCE, None
    try:
        items = _items(parse_file(text, line, column))
    except InputError as error:
        if CASE_LINE.search(text):  # then a bad line need spoil only itself
            yield from read_case_lines(chain([text[1:] if count else text], pieces), name, line)
            return
        # A mistake can let so much text pile up that a limit hides it.
        told = fault if fault and len(text) > MAX_FILE_BYTES // 4 else error
        told.place = re.sub(r"(?<=^\[)\d+", lambda index: str(int(index[0]) + count), told.place)
        raise told from None
    yield from numbered_cases(items, name, count)


def _items(data: object) -> list[object]:
    return read_list(data, "", MAX_VALUES)


def numbered_cases(items: list[object], name: str, before: int = 0) -> Iterator[Case]:
    for batch in in_batches(list(enumerate(items, before + 1))):
        yield from [read_case(item, inside(name, f"case {number}")) for number, item in batch]
