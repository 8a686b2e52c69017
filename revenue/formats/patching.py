"""Changes a position in its file's own text, so that its comments, layout and spellings stay."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from revenue.board import names
from revenue.board.position import Position
from revenue.errors import InputError
from revenue.storage.filekinds import position_in
from revenue.storage.reading import without_extras

Keys = tuple[str, ...]  # from the position down, as in ("companies", "DR", "trains")

_SPACE = re.compile(r"[\s,:]*")
_UP_TO_COMMA = re.compile(r"((?:\s|(?://|#)[^\r\n]*+|/\*.*?\*/)*+),", re.S)
_DECODER = json.JSONDecoder()


class _Member(NamedTuple):
    """A key of an object and its value, by their places in the text."""

    key: str
    start: int
    value: int
    end: int


def patched(text: str, new: Position) -> str:
    """The text of a position or of one case, with only those values changed that must."""
    old = Position.from_json(text)
    for keys, value in _changes((), old.to_dict(), new.to_dict()):
        text = _set(text, keys, value)
    if Position.from_dict(position_in(text)) != new:
        raise InputError("is laid out in a way that cannot be changed in place")
    return text


def _changes(
    keys: Keys, old: Mapping[str, object], new: Mapping[str, object]
) -> Iterator[tuple[Keys, object]]:
    """Each value that differs; None where it has gone."""
    for key in {**old, **new}:
        before, after = old.get(key), new.get(key)
        if isinstance(before, dict) and isinstance(after, dict):
            yield from _changes((*keys, key), before, after)
        elif before != after:
            yield (*keys, key), after


def _set(text: str, keys: Keys, value: object) -> str:
    plain = without_extras(text.replace("\r", "\n"))  # every letter keeps its place
    brace = plain.index("{")
    case = (m.value for m in _members(plain, brace) if m.key.strip().lower() == "position")
    brace = next(case, brace)
    for depth, key in enumerate(keys):
        members = _members(plain, brace)
        found = next((m for m in members if _meaning(keys[:depth], m.key) == key), None)
        if found is not None and depth + 1 < len(keys) and plain[found.value] == "{":
            brace = found.value
            continue
        if found is not None and value is None:
            return _without(text, plain, members, found)
        for inner in reversed(keys[depth + 1 :]):
            value = {inner: value}
        if found is not None:
            return text[: found.value] + json.dumps(value) + text[found.end :]
        return _with(text, plain, brace, members, f"{json.dumps(key)}: {json.dumps(value)}")
    return text


def _meaning(keys: Keys, key: str) -> str:
    """Our spelling of a key that was typed, such as `C8` for `Brussels`."""
    if keys == ("tiles",):
        return names.read_hex(key)
    return names.read_company(key) if keys == ("companies",) else key.strip().lower()


def _members(plain: str, brace: int) -> list[_Member]:
    members: list[_Member] = []
    start = _skip(plain, brace + 1)
    while plain[start] != "}":
        key, after = _DECODER.raw_decode(plain, start)
        value = _skip(plain, after)
        members.append(_Member(key, start, value, _DECODER.raw_decode(plain, value)[1]))
        start = _skip(plain, members[-1].end)
    return members


def _skip(plain: str, place: int) -> int:
    found = _SPACE.match(plain, place)
    return found.end() if found else place


def _with(text: str, plain: str, brace: int, members: list[_Member], entry: str) -> str:
    """Add an entry after the last one: on a line of its own if that one has one."""
    if not members:
        return text[: brace + 1] + entry + text[brace + 1 :]
    last = members[-1]
    indent = plain[plain.rfind("\n", 0, last.start) + 1 : last.start]
    rest = re.match(r"([ \t]*,)?([ \t]*(?:(?://|#)[^\r\n]*)?)(\r\n?|\n)", text[last.end :])
    if indent.strip() or rest is None:
        return f"{text[: last.end]}, {entry}{text[last.end :]}"
    comma, comment, line_end = rest.groups("")
    added = f",{comment}{line_end}{indent}{entry}{comma}{line_end}"
    return text[: last.end] + added + text[last.end + rest.end() :]


def _without(text: str, plain: str, members: list[_Member], gone: _Member) -> str:
    """Take out an entry, and the comma after it or else the one before. Comments stay."""
    head, tail = text[: gone.start], text[gone.end :]
    if following := _UP_TO_COMMA.match(tail):
        tail = (following[1] + tail[following.end() :]).lstrip(" \t")
    elif len(members) > 1:
        comma = plain.index(",", members[-2].end)
        head = head[:comma] + (head[comma + 1 :] if head[comma + 1 :].strip(" ") else "")
    if re.search(r"[\r\n][ \t]*\Z", head) and (line_end := re.match(r"\r\n?|\n", tail)):
        return head.rstrip(" \t") + tail[line_end.end() :]  # it had the line to itself
    return head + tail
