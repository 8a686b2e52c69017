"""The text behind a FILE argument, piece by piece, so that no file has to fit in memory."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import cast

from revenue.board.data import example_path, examples
from revenue.errors import InputError
from revenue.site.links import is_link, read_link
from revenue.storage.files import (
    MAX_FILE_BYTES,
    StrPath,
    decode,
    failure,
    is_wide,
    place_of,
    read_text,
)

STDIN = "-"
_EXAMPLE = "example:"
_PIECE_BYTES = 2**16


def name_of(file: StrPath) -> str:
    """What messages call a FILE."""
    return "standard input" if file == STDIN else place_of(file)


def is_example(file: str) -> bool:
    return file.lower().startswith(_EXAMPLE)


def pieces_of(file: str) -> Iterator[str]:
    """Text as soon as it arrives, whatever its encoding and line ends. Errors carry no place."""
    if file == STDIN and sys.stdin is None:
        raise InputError("is closed")
    if is_link(file):
        from revenue.site.fetching import fetch_text

        yield fetch_text(read_link(file))
        return
    path = example_path(file[len(_EXAMPLE) :]) if is_example(file) else Path(file)
    try:
        source = nullcontext(sys.stdin.buffer) if file == STDIN else path.open("rb", _PIECE_BYTES)
        with source as stream:
            yield from _decoded(cast(io.BufferedIOBase, stream))
    except InputError:
        raise
    except (OSError, ValueError) as error:
        hint = f"; did you mean {_EXAMPLE}{path.stem}?" if path.stem in examples() else ""
        raise InputError(failure("read", error) + hint) from None


def whole_text(file: StrPath) -> str:
    """All of a FILE. A file on the disk keeps its line ends, so that it can be written back."""
    if isinstance(file, str) and (file == STDIN or is_link(file) or is_example(file)):
        return gather(pieces_of(file))
    return read_text(file)


def _decoded(stream: io.BufferedIOBase) -> Iterator[str]:
    """Cases go line by line, so that a bad byte spoils only one. UTF-16 or -32 comes whole."""
    data = stream.read(4)
    if is_wide(data):
        data += stream.read(MAX_FILE_BYTES)
    while data:
        if not data.endswith(b"\n"):
            data += _rest_of_line(stream)
        spoilt = not data.isascii() or b"\0" in data
        lines = data.splitlines(keepends=True) if spoilt and b'"position"' in data else [data]
        text = "".join(map(decode, lines))
        yield text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
        data = stream.read1(_PIECE_BYTES)


def _rest_of_line(stream: io.BufferedIOBase) -> bytes:
    """Of a very long line only a part, which ends neither within a letter nor within CR LF."""
    parts = [stream.readline(_PIECE_BYTES)]
    while (parts[-1][-1:] == b"\r" or parts[-1][-1:] > b"\x7f") and len(parts) < _PIECE_BYTES:
        parts.append(stream.read(1))
    return b"".join(parts)


def gather(pieces: Iterable[str]) -> str:
    """All the text, or else just over the size limit of it; the rest stays in `pieces`."""
    gathered, size = [], 0
    for piece in pieces:
        gathered.append(piece)
        size += len(piece)
        if size > MAX_FILE_BYTES:
            break
    return "".join(gathered)


def lines_of(pieces: Iterable[str]) -> Iterator[str]:
    """Lines without their ends. One that is past the size limit is cut just beyond it."""
    return chain.from_iterable(_lines_by_piece(pieces))


def filled_lines(pieces: Iterable[str], number: int = 1) -> Iterator[list[tuple[int, str]]]:
    """The lines that are not blank, with their numbers, in lists that wait for no further piece."""
    for lines in _lines_by_piece(pieces):
        yield [(at, line) for at, line in enumerate(lines, number) if line and not line.isspace()]
        number += len(lines)


def _lines_by_piece(pieces: Iterable[str]) -> Iterator[list[str]]:
    parts: list[str] = []
    size = 0
    for piece in pieces:
        first, *others = piece.split("\n")
        if size <= MAX_FILE_BYTES:
            parts.append(first)
            size += len(first)
        if others:
            yield ["".join(parts), *others[:-1]]
            parts, size = [others[-1]], len(others[-1])
    yield ["".join(parts)]
