"""Case files: JSON Lines of `{"id": ..., "position": ...}`, where a bad line spoils only itself."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from revenue.board.position import Position
from revenue.errors import InputError, printable, quote, within
from revenue.reading import parse_json, read_mapping, suggestion, without_extras

# A line that holds a case, or the wreck of one.
CASE_LINE = re.compile(r'^[^\S\n]*+\{[^\n]*?"\s?position\s?"[^\S\n]*+:', re.I | re.M)
_ID = re.compile(r'"id"\s*+:\s*+("(?:[^"\\]|\\.){0,200}"|-?[0-9]{1,30}(?=\s*+[,}]))')
GAME_KEYS = ("actions", "players", "title")  # a site export has an id too
_KEYS = ("id", "position", "run")
_LABEL = 300  # letters: room for a file's path


@dataclass(frozen=True, slots=True)
class Case:
    """One position to answer for. A bad line raises its error when `position` is asked for."""

    id: object
    place: str  # for messages: the file, and the line in a case file
    content: Position | InputError
    fields: Mapping[str, object] = field(default_factory=dict)  # all its keys, such as `run`

    @property
    def position(self) -> Position:
        if isinstance(self.content, InputError):
            raise self.content
        return self.content

    @property
    def label(self) -> str:
        """What a person calls the case."""
        if self.id is None:
            return self.place
        return printable((self.id if isinstance(self.id, str) else json.dumps(self.id))[:_LABEL])


def is_case(data: object) -> bool:
    keys = {key.strip().lower() for key in data} if isinstance(data, dict) else set()
    return "position" in keys or ("id" in keys and keys.isdisjoint(("phase", *GAME_KEYS)))


def read_case(data: object, place: str) -> Case:
    fields: dict[str, object] = {}
    try:
        with within(place):
            _collect(read_mapping(data, ""), fields)
            if fields.get("position") is None:
                others = suggestion("position", map(quote, islice(fields, 50)), listing=False)
                found = others.replace("did you mean", "is it misspelt as")
                raise InputError(f"the key 'position' is missing{found}")
            with within("position"):
                position = Position.from_dict(fields["position"])
    except InputError as error:
        return Case(fields.get("id"), place, error, fields)
    return Case(fields.get("id"), place, position, fields)


def _collect(data: Mapping[object, object], fields: dict[str, object]) -> None:
    for given, value in data.items():
        key = str(given).strip().lower()
        if key in _KEYS and key in fields:
            raise InputError(f"the key {quote(key)} is given twice")
        if key == "id":
            try:
                json.dumps(value, allow_nan=False)
            except ValueError:
                raise InputError("must be text or an ordinary number", "id") from None
        fields[key] = value


def read_case_lines(lines: Iterable[str], name: str) -> Iterator[Case]:
    comment_from = 0  # the line on which a /* comment */ that is still open began
    for number, line in enumerate(lines, 1):
        if comment_from:
            _, closed, line = line.partition("*/")
            if not closed:
                continue
            comment_from = 0
        text = line.strip()
        if text and not text.startswith("{"):
            with suppress(InputError):  # it is told when the line is read
                text = "" if text.startswith(("#", "//")) else without_extras(text).strip()
        if text.startswith("/*"):
            comment_from = number
        elif text:
            yield _read_line(line, number, name)
    if comment_from:
        place = f"{name}: line {comment_from}"
        yield Case(None, place, InputError("this comment is never closed", place))


def _read_line(line: str, number: int, name: str) -> Case:
    place = f"{name}: line {number}"
    try:
        data = parse_json(line.rstrip().removesuffix(","), number)
    except InputError as error:
        inner = error.place if error.place.startswith("line ") else f"line {number}: {error.place}"
        fault = InputError(error.message, f"{name}: {inner.removesuffix(': ')}")
        return Case(_salvaged_id(line), place, fault)
    return read_case(data, place)


def _salvaged_id(line: str) -> object:
    with suppress(ValueError):
        if match := _ID.search(line):
            return json.loads(match[1])
    return None
