"""Reads a FILE argument: a position, a case file, a saved game or an 18xx.games export.

They are told apart by content. `-` is standard input and `example:NAME` a shipped position.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import TYPE_CHECKING

from revenue.board.names import read_company
from revenue.board.position import Position
from revenue.errors import InputError, within
from revenue.files import MAX_FILE_BYTES
from revenue.formats.cases import CASE_LINE, GAME_KEYS, Case, is_case, read_case, read_case_lines
from revenue.formats.streams import gather, lines_of, name_of, pieces_of
from revenue.reading import parse_json, without_extras
from revenue.routes.run import Run

if TYPE_CHECKING:
    from revenue.game.game import Game

__all__ = [
    "Case",
    "Source",
    "read_document",
    "read_game",
    "read_run",
    "read_source",
]


@dataclass(frozen=True, slots=True)
class Source:
    """What a FILE holds. A position or a game is one case, without an id."""

    name: str
    cases: Iterator[Case]  # read as they are asked for, once
    is_case_file: bool = False
    game: "Game | None" = None
    record: object = None  # the parsed JSON of that game, to its very end

    def only_case(self) -> Case:
        cases = list(islice(self.cases, 2))
        if len(cases) > 1:
            raise InputError("holds several cases, and one position is needed here", self.name)
        return cases[0]

    def played_run(self, action_id: int | None) -> Run | None:
        """The run that a game's action made, if the game was stopped just before that run."""
        if self.game is None or action_id is None:
            return None
        from revenue.formats import games as records

        with within(self.name):
            runs = records.read_game(self.record).runs()
        position = self.game.position()
        return next((r.run for r in runs if (r.action, r.position) == (action_id, position)), None)


def read_source(file: str, at: int | None = None) -> Source:
    """Open any FILE. `at` stops a game just before the action with that id."""
    name = name_of(file)
    with within(name):
        source = _recognise(pieces_of(file), name, at)
        if at is not None and source.game is None:
            raise InputError("--at needs a game, and this is none")
    return replace(source, cases=_placed(source.cases, name))


def read_game(file: str, at: int | None = None) -> "Game":
    source = read_source(file, at)
    if source.game is None:
        kind = "a case file" if source.is_case_file else "a position"
        raise InputError(f"is {kind}; give a saved game or an 18xx.games export", source.name)
    return source.game


def read_document(file: str) -> object:
    """The parsed JSON of a FILE."""
    with within(name_of(file)):
        return parse_json(gather(pieces_of(file)))


def read_run(file: str) -> tuple[Run, str | None]:
    """The run in a file, and its company if the file is a whole answer of `solve`."""
    data = read_document(file)
    with within(name_of(file)):
        if not isinstance(data, dict) or "run" not in data or "routes" in data:
            return Run.from_dict(data), None
        company = data.get("company")
        with within("run"):
            run = Run.from_dict(data["run"])
        return run, None if company is None else read_company(company, "company")


def _placed(cases: Iterator[Case], name: str) -> Iterator[Case]:
    with within(name):
        yield from cases


def _recognise(pieces: Iterator[str], name: str, at: int | None) -> Source:
    text = _head(pieces)
    if not _starts_with_case(text):
        text = gather(chain([text], pieces))
        try:
            data = parse_json(text)
        except InputError:
            # Not one document. It is a case file if any line, the first or not, looks the part.
            if not CASE_LINE.search(text) and not _first_line_is_case(text):
                raise
        else:
            return _from_document(data, name, at)
    return Source(name, read_case_lines(lines_of(chain([text], pieces)), name), True)


def _head(pieces: Iterator[str]) -> str:
    """Text up to the end of the first line with a brace, so that a pipe is answered promptly."""
    parts, size, opened = [], 0, False
    for piece in pieces:
        parts.append(piece)
        size += len(piece)
        rest = piece if opened else piece.partition("{")[2]
        opened = opened or "{" in piece
        if "\n" in rest or size > MAX_FILE_BYTES:
            break
    return "".join(parts)


def _starts_with_case(text: str) -> bool:
    match = CASE_LINE.search(text)
    if match is None or without_extras(text[: match.start()]).strip():
        return False
    return _first_line_is_case(text[match.start() :])


def _first_line_is_case(text: str) -> bool:
    with suppress(InputError):
        return is_case(parse_json(text.lstrip().partition("\n")[0]))
    return False


def _looks_like_game(data: dict[str, object]) -> bool:
    # A position with a stray title is still a position, and is told so.
    return "actions" in data or ("phase" not in data and not data.keys().isdisjoint(GAME_KEYS))


def _from_document(data: object, name: str, at: int | None) -> Source:
    if is_case(data):
        return Source(name, iter([read_case(data, name)]), True)
    if isinstance(data, dict) and _looks_like_game(data):
        from revenue.formats import games as records

        if records.is_game(data):
            game = records.read_game(data, at)
            return Source(name, iter([Case(None, name, game.position())]), game=game, record=data)
    if isinstance(data, dict) and "routes" in data and "phase" not in data:
        raise InputError("is a run, and a position is needed here")
    if isinstance(data, list) and any(map(is_case, data)):
        cases = (read_case(item, f"{name}: case {number}") for number, item in enumerate(data, 1))
        return Source(name, cases, True)
    return Source(name, iter([Case(None, name, Position.from_dict(data))]))
