"""What msgspec says of a value that does not fit, in words for someone who edited a file."""

import re
from collections.abc import Iterable

from msgspec import ValidationError

from revenue.errors import InputError
from revenue.storage.reading import suggestion
from revenue.text import printable

_KINDS = {
    "int": "a whole number",
    "float": "a number with a fraction",
    "str": "text",
    "bool": "true or false",
    "array": "a list in [brackets]",
    "object": "an object in {braces}",
    "null": "null",
}
_BOUNDS = {">=": "at least", "<=": "at most"}


def in_plain_words(error: ValidationError, keys: Iterable[str]) -> InputError:
    """msgspec tells the cause and the place only as text. `keys` are the outermost object's."""
    cause, _, path = str(error).partition(" - at `$")
    unknown = not path and re.fullmatch(r"(?s)Object contains unknown field `(.*)`", cause)
    hint = suggestion(unknown[1], keys, listing=False) if unknown else ""
    return InputError(printable(_cause(cause)[:200]) + hint, printable(path[:100].strip(".`")))


def _cause(cause: str) -> str:
    """A message of an unforeseen form is passed on as it is."""
    if found := re.fullmatch(r"Expected `([a-z |]+)`, got `(\w+)`", cause):
        wanted = " or ".join(_KINDS.get(kind, kind) for kind in found[1].split(" | "))
        return f"expected {wanted}, not {_KINDS.get(found[2], found[2])}"
    if found := re.fullmatch(r"Expected `int` ([<>]=) (\S+)", cause):
        return f"must be {_BOUNDS[found[1]]} {found[2]}"
    if found := re.fullmatch(r"Expected `array` of length ([<>]=) (\d+)", cause):
        return f"must have {_BOUNDS[found[1]]} {found[2]} entries"
    if found := re.fullmatch(r"Object missing required field `(.*)`", cause):
        return f"'{found[1]}' is missing"
    cause = cause.removeprefix("Object contains ").replace("Invalid enum value", "cannot be")
    return (cause[0].lower() + cause[1:]).replace("`", "'")
