"""Opens what a user gives: a position, a case file, a saved game or an 18xx.games download.

They are told apart by content. `-` is standard input and `example:NAME` a shipped position.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import TYPE_CHECKING

from msgspec import Struct

from revenue.board.frozen import like_dataclass
from revenue.board.moments import At
from revenue.board.names import read_company
from revenue.board.position import Position
from revenue.errors import InputError, within
from revenue.formats.case_lists import numbered_cases, opening_of_case, read_case_list
from revenue.formats.cases import CASE_LINE, Case, read_case, read_case_lines
from revenue.formats.streams import gather, name_of, pieces_of, whole_text
from revenue.routes.run import Run
from revenue.storage import filekinds
from revenue.storage.filekinds import kind_of, parse_file
from revenue.storage.files import MAX_FILE_BYTES
from revenue.storage.reading import parse_json, without_extras

if TYPE_CHECKING:
    from revenue.game.game import Game


@like_dataclass
class Source(Struct, frozen=True):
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

    def content(self) -> "Game | Position":
        """The game, or else the one position."""
        return self.only_case().position if self.game is None else self.game

    def played_run(self, at: At | None) -> Run | None:
        """The run that a game's action made, if the game was stopped just before that run."""
        if self.game is None or not isinstance(at, int) or self.game.step != "run":
            return None
        from revenue.formats.games import read_game

        with within(self.name):
            runs = read_game(self.record).runs()
        position = self.game.position()
        return next((r.run for r in runs if r.action >= at and r.position == position), None)


def read_source(file: str, at: At | None = None) -> Source:
    """Open any FILE. `at` stops a game, as `Game.at` does."""
    name = name_of(file)
    with within(name):
        source = _recognise(pieces_of(file), name, at)
        if at is not None and source.game is None:
            raise InputError("--at needs a game, and this is none")
    return replace(source, cases=_placed(source.cases, name))


def open_text(text: str) -> Source:
    """Open the text of a file, such as one that was dropped on the page, just as a FILE is."""
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return _recognise(iter([lines]), "", None)


def read_document(file: str) -> object:
    """The parsed JSON of a FILE."""
    with within(name_of(file)):
        return parse_file(whole_text(file))


def read_run(file: str) -> tuple[Run, str | None]:
    """The run in a file, and its company if the file is a whole answer of `solve`."""
    data = read_document(file)
    with within(name_of(file)):
        held, place = filekinds.run_in(data)
        company = data.get("company") if place and isinstance(data, dict) else None
        with within(place):
            run = Run.from_dict(held)
        return run, None if company is None else read_company(company, "company")


def _placed(cases: Iterator[Case], name: str) -> Iterator[Case]:
    with within(name):
        yield from cases


def _recognise(pieces: Iterator[str], name: str, at: At | None) -> Source:
    text = _head(pieces)
    if opening := opening_of_case(text):
        return Source(name, read_case_list(chain([text], pieces), opening, name), True)
    if not _starts_with_case(text.lstrip()):
        text = gather(chain([text], pieces))
        try:
            data = parse_file(text)
        except InputError:
            # Not one document. It is a case file if any line, the first or not, looks the part.
            has_case = CASE_LINE.search(text.lstrip()) or _first_line_is_case(text)
            if not has_case or filekinds.foreign_kind(text):
                raise
        else:
            return _from_document(data, name, at)
    return Source(name, read_case_lines(chain([text], pieces), name), True)


def _head(pieces: Iterator[str]) -> str:
    """The pieces up to the first that closes a brace, so that a pipe is answered promptly."""
    parts, size = [], 0
    for piece in pieces:
        parts.append(piece)
        size += len(piece)
        if "}" in piece or size > MAX_FILE_BYTES:
            break
    return "".join(parts)


def _starts_with_case(text: str) -> bool:
    match = CASE_LINE.search(text)
    if match is None or without_extras(text[: match.start()]).strip():
        return False
    return _first_line_is_case(text[match.start() :])


def _first_line_is_case(text: str) -> bool:
    with suppress(InputError):
        return kind_of(parse_json(text.lstrip().partition("\n")[0])) is filekinds.CASE
    return False


def _from_document(data: object, name: str, at: At | None) -> Source:
    kind = kind_of(data)
    if kind is filekinds.CASE and isinstance(data, list):
        return Source(name, numbered_cases(data, name), True)
    if kind is filekinds.CASE:
        return Source(name, iter([read_case(data, name)]), True)
    if kind in filekinds.GAMES:
        from revenue.formats.games import read_game

        game = read_game(data, at)
        return Source(name, iter([Case(None, name, game.position())]), game=game, record=data)
    if kind not in (filekinds.POSITION, filekinds.OTHER_JSON):
        raise filekinds.wrong_kind(data, [filekinds.POSITION, filekinds.GAME])
    return Source(name, iter([Case(None, name, Position.from_dict(data))]))
