"""Printing. Answers go to standard output, and everything else to standard error."""

import json
import sys
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from revenue.errors import IllegalRun, InputError, printable, within
from revenue.files import Decoder, failure, place_of, write_text
from revenue.reading import without_extras

if TYPE_CHECKING:
    from revenue.formats.inputs import Case, Source

OK, BROKEN_RULE, BAD_INPUT = 0, 1, 2


def say(text: str) -> None:
    try:
        _write(sys.stdout, text)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(failure("written", error), "standard output") from None


def say_json(data: object) -> None:
    """One line of JSON, in ASCII, so that it survives any terminal."""
    say(json.dumps(data))


def warn(warnings: Iterable[str], place: str = "") -> None:
    for warning in warnings:
        _write(sys.stderr, f"warning: {place}: {warning}" if place else f"warning: {warning}")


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


def save(path: str, text: str) -> None:
    """`-` is standard output."""
    if path == "-":
        say(text.rstrip("\n"))
    else:
        write_text(path, text)


def save_drawing(path: str, markup: str) -> None:
    refuse_data(path)
    save(path, markup)


def refuse_data(path: str) -> None:
    """A forgotten file name must not turn a game or a position, sound or not, into a drawing."""
    start = ""
    with suppress(InputError, OSError, ValueError):
        if path != "-" and Path(path).is_file():
            with Path(path).open("rb") as file:
                data = file.read(2**16)
            start = without_extras(Decoder(data).decode(data)).lstrip()
    if start.startswith(("{", "[")):
        cause = "holds a game or other data, and is left as it is; name another file"
        raise InputError(cause, place_of(path))


def answer_each(source: "Source", answer: "Callable[[Case], int]", *, as_json: bool) -> int:
    """Let `answer` print each case's answer, and return the worst exit code.

    In a case file an error takes the place of its case's answer, and the other cases go on.
    """
    if source.game is not None:
        warn(source.game.warnings(), source.name)
    if not source.is_case_file:
        return answer(source.only_case())
    worst = OK
    for case in source.cases:
        try:
            if isinstance(case.content, InputError):
                code = report(case, case.content, as_json)
            else:
                with within(case.place):
                    code = answer(case)
        except (InputError, IllegalRun) as error:
            code = report(case, error, as_json)
        worst = max(worst, code)
    return worst


def report(case: "Case", error: Exception, as_json: bool) -> int:
    """Tell of a case that failed, and give the exit code."""
    if as_json:
        say_json({"id": case.id, "error": str(error)})
    named = case.id is not None or isinstance(error, IllegalRun)
    _write(sys.stderr, f"error: {case.label}: {error}" if named else f"error: {error}")
    return BROKEN_RULE if isinstance(error, IllegalRun) else BAD_INPUT
