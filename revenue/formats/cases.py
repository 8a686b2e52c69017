"""Case files: JSON Lines of `{"id": ..., "position": ...}`, where a bad line spoils only itself."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from msgspec import Struct

from revenue.board.frozen import like_dataclass
from revenue.board.names import read_company, read_phase, read_rules
from revenue.board.position import Position
from revenue.errors import InputError, inside, quote, within
from revenue.formats.streams import filled_lines
from revenue.storage.reading import (
    NotJson,
    before_open_comment,
    parse_json,
    read_mapping,
    suggestion,
    without_extras,
)
from revenue.text import printable

T = TypeVar("T")

# A line that holds a case, or the wreck of one.
CASE_LINE = re.compile(r'^[^\S\n]*+\{[^\n]*?"\s?position\s?"[^\S\n]*+:', re.I | re.M)
_EXTRAS = ("//", "*", "#", "`", "\xa0", "\ufeff")  # without one, a line has nothing to blank out
_TOKEN = re.compile(r'(?P<id>"\s?id\s?"\s*+:\s*+)|"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.I)
_KEYS = ("id", "position", "run")
_BESIDE = {"rules": read_rules, "phase": read_phase, "company": read_company}
_BATCH = 16  # cases
_SALVAGE = 100_000  # tokens searched for a bad line's id, and letters of that id
_LABEL = 300  # letters: room for a file's path


@like_dataclass
class Case(Struct, frozen=True):
    """One position to answer for. A bad line raises its error when `position` is asked for."""

    id: object
    place: str  # for messages: the file, and the line in a case file
    content: Position | InputError
    fields: Mapping[str, object] = {}  # all its keys, such as `run`

    @property
    def position(self) -> Position:
        if isinstance(self.content, InputError):
            raise self.content
        return self.content

    @property
    def label(self) -> str:
        """What a person calls the case."""
        if self.id in (None, ""):
            return self.place
        text = self.id if isinstance(self.id, str) else json.dumps(self.id)
        return printable(text[:_LABEL])


def read_case(data: object, place: str) -> Case:
    fields: dict[str, object] = {}
    try:
        _collect(read_mapping(data, ""), fields)
        if fields.get("position") is None:
            keys = map(quote, islice(fields, 50))
            found = suggestion("position", keys, listing=False, asking="is it misspelt as")
            raise InputError(f"the key 'position' is missing{found}")
        with within("position"):
            position = Position.from_dict(fields["position"])
        _refuse_misplaced(fields, position)
    except InputError as error:
        return Case(fields.get("id"), place, error.inside(place), fields)
    return Case(fields.get("id"), place, position, fields)


def _refuse_misplaced(fields: Mapping[str, object], position: Position) -> None:
    """Other keys are the user's notes, but one that asks another question is not passed over."""
    for key, read in _BESIDE.items():
        if key not in fields:
            continue
        try:
            given = read(fields[key], key)
        except InputError:
            continue
        if given != getattr(position, key):
            raise InputError("has no effect here; move it into 'position', or remove it", key)


def _collect(data: Mapping[object, object], fields: dict[str, object]) -> None:
    for given, value in data.items():
        key = str(given).strip().lower()
        if key in fields and key in _KEYS:
            raise InputError(f"the key {quote(key)} is given twice")
        if key == "id" and not isinstance(value, str | int):
            try:
                json.dumps(value, allow_nan=False)
            except ValueError:
                raise InputError("must be text or an ordinary number", "id") from None
        fields[key] = value


def in_batches(items: list[T]) -> Iterator[list[T]]:
    """Each step is taken for several cases in turn, while the processor has its code at hand."""
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))


def read_case_lines(pieces: Iterable[str], name: str, first_line: int = 1) -> Iterator[Case]:
    comment_from = 0  # the line on which a /* comment */ that is still open began
    for lines in filled_lines(pieces, first_line):
        kept = []
        for number, line in lines:
            if comment_from:
                _, closed, line = line.partition("*/")
                if not closed:
                    continue
                comment_from = 0
            if line.lstrip().startswith(("#", "//")):
                continue
            if any(map(line.__contains__, _EXTRAS)):
                with suppress(InputError):  # it is told when the line is read
                    plain = without_extras(line)
                    line = before_open_comment(plain)
                    comment_from = number if line != plain else 0
            if line.strip():
                kept.append((number, line))
        for batch in in_batches(kept):
            parsed = [(_parse_line(line, number, name), number) for number, line in batch]
            yield from [
                data if isinstance(data, Case) else read_case(data, inside(name, f"line {number}"))
                for data, number in parsed
            ]
    if comment_from:
        place = inside(name, f"line {comment_from}")
        yield Case(None, place, InputError("this comment is never closed", place))


def _parse_line(line: str, number: int, name: str) -> object:
    """Its JSON, or else a Case that holds the error."""
    try:
        return parse_json(line.rstrip().removesuffix(","), number)
    except InputError as error:
        inner = error.place if isinstance(error, NotJson) else f"line {number}: {error.place}"
        fault = InputError(error.message, inside(name, inner.removesuffix(": ")))
        return Case(_salvaged_id(line), inside(name, f"line {number}"), fault)


def _salvaged_id(line: str) -> object:
    """The case's own id, and not one that stands deeper in the line, as far as it can be read."""
    depth = 0
    for token in islice(_TOKEN.finditer(line), _SALVAGE):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if token["id"] and depth <= 1:
            with suppress(ValueError, RecursionError, InputError):
                rest = line[token.end() : token.end() + _SALVAGE]
                _, end = json.JSONDecoder().raw_decode(rest)
                value = parse_json(rest[:end])
                json.dumps(value, allow_nan=False)
                if isinstance(value, str) or rest[end:].lstrip().startswith((",", "}")):
                    return value  # a number at the line's end may have been cut short
            break
    return None
