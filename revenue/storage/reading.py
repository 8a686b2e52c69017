"""JSON as people type it, and typed access to it with errors that name the place."""

import gc
import json
import re
from collections.abc import Collection, Iterable, Mapping
from os import PathLike

import msgspec

from revenue.errors import InputError, a_type, quote
from revenue.storage.files import check_size, decode
from revenue.text import printable

MAX_NESTING = 32
# Within the size limit, these bound the time and memory of reading. The longest game that the
# engine takes, an export of 50,000 actions, has some 750,000 values.
MAX_VALUES = 1_000_000
MAX_COMMENTS = 100_000
MAX_NUMBER = 10**9

# Both patterns first skip a stretch of what is to be left alone, whole strings included. A string
# or comment left open matches to its end: a failed match would be retried, in quadratic time.
_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
# A Markdown fence, pasted along from a chat, counts as a comment.
_PLAIN = r'[^"/#`\xa0\ufeff]'
_COMMENT = re.compile(
    rf'(?:{_PLAIN}*+"[^"\\\n]*+"|{_STRING}|{_PLAIN}++){{1,999}}'
    r"|((?:(?:(?://|#)[^\n]*+|```[^\n{\[]*+)\s*+){1,999}|/\*(?s:.*?)(\*/|\Z)|[\xa0\ufeff]++)"
)
_COMMA_AT_END = re.compile(r",\s*+[\]}]")
_TRAILING_COMMA = re.compile(
    rf'(?:{_STRING}|[^",\[{{]++|[\[{{](?:\s*+,)?|,(?!\s*+[\]}}])){{1,999}}|(,)'
)
_WHOLE_NUMBER = re.compile(r"\s*[0-9]{1,10}(\.0{1,2})?\s*")
_NO_MARKS = bytes(set(range(256)) - set(b",[{"))
_BLANKS = b" " * 10 + b"\n" + b" " * 245  # for `bytes.translate`: all but line ends become spaces


class NotJson(InputError):
    pass


class _Repeats(dict[str, object]):
    """An object in which `key` stood twice. The parser cannot know where; a later walk can."""

    key: str


def parse_json(text: str | bytes, line: int = 1, column: int = 1) -> object:
    """Parse JSON that may hold comments and trailing commas. A repeated key is refused.

    `line` and `column` are where the text begins in its file.
    """
    text = read_json_text(text)
    check_size(len(text))
    _check_count(text, ",[{", MAX_VALUES, "values")
    try:
        return _parse_strictly(text)
    except json.JSONDecodeError:
        plain = without_extras(text.replace("\r\n", "\n").replace("\r", "\n"))
    if not plain.strip():
        raise InputError("is empty")
    try:
        return _parse_strictly(plain)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        if cause == "Extra data":
            cause = "more text follows its end"
        elif plain[error.pos : error.pos + 1] in tuple("'“”„‘’"):
            cause = 'text needs straight double quotes (")'
        column = error.colno + (column - 1 if error.lineno == 1 else 0)
        place = f"line {error.lineno + line - 1}, column {column}"
        raise NotJson(f"not valid JSON: {cause[0].lower()}{cause[1:]}", place) from None


def read_json_text(text: object) -> str:
    """What a program passed as JSON: text, or the bytes of a file in any common encoding."""
    if isinstance(text, str):
        return text
    if isinstance(text, bytes | bytearray | memoryview):
        return decode(bytes(text))
    way = "load" if isinstance(text, PathLike) else "from_dict" if isinstance(text, dict) else ""
    advice = f"; pass it to {way} instead" if way else ""
    raise InputError(f"expected JSON as text or bytes, not {a_type(text)}{advice}")


def without_extras(text: str) -> str:
    """Blank out comments and trailing commas; every other character keeps its line and column."""
    _check_count(text, ("//", "/*", "#", "```"), MAX_COMMENTS, "comments")
    _check_count(text, "\xa0\ufeff", MAX_VALUES, "no-break spaces")
    plain = _COMMENT.sub(_blank, text)
    return _TRAILING_COMMA.sub(_blank, plain) if _COMMA_AT_END.search(plain) else plain


def before_open_comment(plain: str) -> str:
    """What `without_extras` gave, up to a /* comment that is not closed."""
    if "*" not in plain:
        return plain
    return plain[: next((m.start() for m in _COMMENT.finditer(plain) if m[1]), None)]


def _check_count(text: str, marks: Iterable[str], limit: int, what: str) -> None:
    """Marks inside strings count too: telling them apart would cost what the limit is to save."""
    if len(text) > limit and sum(map(text.count, marks)) > limit:
        raise InputError(f"holds more than the limit of {limit:,} {what}")


def _blank(match: re.Match[str]) -> str:
    extra = match[1]
    if extra is None or (extra.startswith("/*") and not match[2]):
        return match[0]
    return extra.encode("ascii", "replace").translate(_BLANKS).decode()


def _parse_strictly(text: str) -> object:
    try:
        value, marks = msgspec.json.decode(text), _count_marks(text.encode())
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return _parse_with_care(text)
    # A repeated key leaves fewer values than the text has marks.
    if marks == _count_values(value):
        return value
    # So does a mark in a string. Written out, the values have it again, escaped or not.
    if "\\u00" not in text and marks == _count_marks(msgspec.json.encode(value)):
        return value
    return _parse_with_care(text)


def _count_marks(text: bytes) -> int:
    """Each value in a list or an object comes after a comma or an opening bracket."""
    return len(text.translate(None, _NO_MARKS)) - text.count(b"[]")


def _count_values(value: object) -> int:
    """Those in its lists and objects. On the way, too deep a nesting is refused."""
    level, count = [value], 0
    for _ in range(MAX_NESTING + 1):
        level = gc.get_referents(*level)
        if not level:
            return count
        count += len(level)
    raise _too_deep()


def _too_deep() -> InputError:
    return InputError(f"is nested deeper than the limit of {MAX_NESTING} levels")


def _parse_with_care(text: str) -> object:
    """With the standard parser, which is slower, but shows every key and places a mistake."""
    repeats: list[_Repeats] = []

    def build(pairs: list[tuple[str, object]]) -> dict[str, object]:
        built = dict(pairs)
        if len(built) < len(pairs):
            built = _Repeats(built)
            # Popping leaves a key without an entry exactly when it comes a second time.
            unseen = dict.fromkeys(built, True)
            built.key = next(key for key, _ in pairs if not unseen.pop(key, False))
            repeats.append(built)
        return built

    try:
        value, marked = json.loads(text), json.loads(text, object_pairs_hook=build)
    except json.JSONDecodeError:
        raise
    except RecursionError:
        raise _too_deep() from None
    except ValueError:
        raise InputError("holds a number with thousands of digits") from None
    _count_values(value)
    if repeats:
        _refuse_repeat(marked, "")
    return value


def _refuse_repeat(value: object, place: str) -> None:
    if isinstance(value, _Repeats):
        raise InputError(f"the key {quote(value.key)} is given twice", place)
    if isinstance(value, dict):
        for key, item in value.items():
            _refuse_repeat(item, at(place, key))
    elif isinstance(value, list):
        for index, item in enumerate(value):
            _refuse_repeat(item, f"{place}[{index}]")


def at(place: str, key: object) -> str:
    """The place of `key` inside `place`, as in `companies.BNR.trains`."""
    name = printable(str(key).strip()[:40])
    return f"{place}.{name}" if place else name


def suggestion(
    word: str, choices: Iterable[str], *, listing: bool = True, asking: str = "did you mean"
) -> str:
    """The end of a message about an unknown word: the near misses, or else the choices."""
    from difflib import get_close_matches

    by_fold = {choice.casefold(): choice for choice in choices}
    near = get_close_matches(word.casefold()[:60], by_fold, n=3, cutoff=0.6)
    if near:
        return f"; {asking} {either(by_fold[name] for name in near)}?"
    return f"; choose from {', '.join(by_fold.values())}" if listing else ""


def either(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def read_mapping(value: object, place: str) -> Mapping[object, object]:
    if type(value) is not dict and not isinstance(value, Mapping):
        raise InputError(f"expected an object in {{braces}}, not {quote(value)}", place)
    return value


def read_fields(
    value: object, place: str, known: Collection[str], required: Collection[str] = ()
) -> dict[str, object]:
    """An object's fields by lower-case key, without those that are null. No unknown keys."""
    fields: dict[str, object] = {}
    for key, item in read_mapping(value, place).items():
        if type(key) is not str or key not in known:
            given, key = key, str(key).strip().lower()
            if key not in known:
                raise InputError(f"unknown key {quote(given)}{suggestion(key, known)}", place)
        if key in fields:
            raise InputError(f"the key {quote(key)} is given twice", place)
        fields[key] = item
    for key in required:
        if fields.get(key) is None:
            raise InputError(f"the key {quote(key)} is missing", place)
    if None not in fields.values():
        return fields
    return {key: item for key, item in fields.items() if item is not None}


def read_list(value: object, place: str, limit: int) -> list[object]:
    if not isinstance(value, list | tuple):
        raise InputError(f"expected a list in [brackets], not {quote(value)}", place)
    if len(value) > limit:
        raise InputError(f"{len(value)} entries are more than the limit of {limit}", place)
    return list(value)


def read_word(value: object, place: str) -> str:
    """Text without stray spaces. A whole number stands for its digits."""
    if isinstance(value, str):
        return " ".join(value.split())
    if isinstance(value, int | float) and not isinstance(value, bool):
        return str(read_number(value, place))
    advice = "; pass its .name" if isinstance(getattr(value, "name", None), str) else ""
    raise InputError(f"expected text, not {quote(value)}{advice}", place)


def read_number(value: object, place: str) -> int:
    """A whole number from 0 up, also where it is written as text."""
    if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value):
        value = float(value)
    if (
        isinstance(value, int | float)
        and not isinstance(value, bool)
        and 0 <= value <= MAX_NUMBER
        and value == int(value)
    ):
        return int(value)
    raise InputError(f"expected a whole number from 0 to {MAX_NUMBER}, not {quote(value)}", place)
