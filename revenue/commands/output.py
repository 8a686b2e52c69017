"""Printing. Answers go to standard output, and everything else to standard error."""

import json
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NoReturn, TextIO

import msgspec

from revenue.commands.shell import discard, is_closed_pipe
from revenue.errors import IllegalRun, InputError
from revenue.storage import filekinds, saving
from revenue.storage.files import failure
from revenue.text import printable

if TYPE_CHECKING:
    from revenue.formats.cases import Case

OK, BROKEN_RULE, BAD_INPUT = 0, 1, 2
_STDOUT = "standard output"


def say(text: str) -> None:
    """Text for a person to read."""
    try:
        _write(sys.stdout, text)
    except OSError as error:
        _fail(error)


def say_json(data: dict[str, Any], warnings: Sequence[str] = ()) -> None:
    """One line of JSON, in ASCII, so that it survives any terminal."""
    if warnings:
        data = data | {"warnings": list(warnings)}
    _print_data(_json_text(data) + "\n")


def _json_text(data: dict[str, Any]) -> str:
    """msgspec is several times as fast, but cannot escape what lies beyond ASCII."""
    try:
        text = msgspec.json.format(msgspec.json.encode(data), indent=0).decode("ascii")
    except UnicodeError:
        return json.dumps(data)
    return text.replace("\x7f", "\\u007f")


def say_document(text: str) -> None:
    """The text of a file, such as SVG or CSV: as it is, and in UTF-8 whatever the terminal's is."""
    _print_data("\n".join(map(printable, text.removesuffix("\n").split("\n"))) + "\n")


def _print_data(text: str) -> None:
    if sys.stdout is None:
        return
    try:
        if text.isascii() or not hasattr(sys.stdout, "buffer"):
            sys.stdout.write(text)
        else:
            sys.stdout.flush()
            sys.stdout.buffer.write(text.encode())
        sys.stdout.flush()
    except OSError as error:
        _fail(error)


def warn(warnings: Iterable[str], place: str = "") -> None:
    for warning in warnings:
        complain(f"warning: {place}: {warning}" if place else f"warning: {warning}")


def complain(text: str) -> None:
    """Write to standard error. If that fails there is nowhere to say so, and nothing changes."""
    try:
        _write(sys.stderr, text)
    except OSError:
        discard(sys.stderr)


@contextmanager
def after_saving() -> Iterator[None]:
    """Around the report of a change that is saved: exit code 2 would say that it was not made."""
    try:
        yield
    except InputError as error:
        if error.place != _STDOUT:
            raise
        warn([f"{error}; the file is saved all the same"])


def _fail(error: OSError) -> NoReturn:
    if is_closed_pipe(error):
        raise error
    discard(sys.stdout)
    raise InputError(failure("written", error), _STDOUT) from None


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:  # closed before the program began
        return
    text = "\n".join(map(printable, text.split("\n")))
    try:
        text.encode(stream.encoding or "utf-8")
    except UnicodeEncodeError:  # "Zurich" reads better than "Z?rich"
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    stream.write(text + "\n")
    stream.flush()


def save(path: str, text: str, kind: filekinds.Kind, *, force: bool = False) -> None:
    """Write a file under the rule of `revenue.storage.saving`. `-` is standard output."""
    if path == "-":
        say_document(text)
    else:
        saving.save(path, text, kind, overwrite=force)


def refuse_loss(path: str | None, kind: filekinds.Kind, *, force: bool = False) -> None:
    """Fail before any work is done if `save` would."""
    if path is not None and path != "-":
        saving.refuse_loss(path, kind, overwrite=force)


def save_drawing(path: str, markup: str, *, force: bool = False) -> None:
    save(path, markup, filekinds.MAP, force=force)


def report(case: "Case", error: Exception, as_json: bool) -> int:
    """Tell of a case that failed, and give the exit code."""
    if as_json:
        say_json({"id": case.id, "error": str(error)})
    named = case.label != case.place or isinstance(error, IllegalRun)
    complain(f"error: {case.label}: {error}" if named else f"error: {error}")
    return BROKEN_RULE if isinstance(error, IllegalRun) else BAD_INPUT
