"""The folder in which a batch keeps its games, so that it can be resumed."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from revenue.errors import InputError, within
from revenue.simulation.record import GameRecord
from revenue.storage.files import StrPath, failure, place_of, read_text, write_file
from revenue.text import printable

JOURNAL = "results.jsonl"
_VERSION = 1

Settings = dict[str, str | bool | list[str]]


class _Header(msgspec.Struct):
    version: int
    settings: Settings


class Folder:
    """`SEED.json` for each game, and a journal: a line of settings, then a line for each game."""

    def __init__(self, path: Path, settings: Settings) -> None:
        self.path, self.journal = path, path / JOURNAL
        self._records: dict[int, GameRecord] = {}
        if self.journal.exists():
            with within(place_of(self.journal)):
                self._read(settings)
        else:
            header = {"version": _VERSION, "settings": settings}
            write_file(self.journal, json.dumps(header) + "\n")

    def record(self, seed: int) -> GameRecord | None:
        """A game's record, unless it is still to be played or its file is missing or cut short."""
        if seed not in self._records:
            return None
        try:
            msgspec.json.decode(read_text(self._game(seed)), type=msgspec.Raw)
        except (InputError, msgspec.DecodeError):
            return None
        return self._records[seed]

    def keep(self, record: GameRecord, saved: str) -> None:
        """The game goes first: a kill between the two writes only means playing it again.

        A file that says anything else stays, as someone may have played on in it.
        """
        path = self._game(record.seed)
        with within(place_of(path)):
            there = read_text(path) if path.exists() else ""
        if saved.startswith(there.replace("\r\n", "\n")):
            write_file(path, saved)
        elif record.seed not in self._records:
            raise InputError("is no game of this batch, and is left as it is", place_of(path))
        if self._records.get(record.seed) != record:
            try:
                with self.journal.open("ab") as file:
                    file.write(json.dumps(record.to_dict()).encode() + b"\n")
            except OSError as error:
                raise InputError(failure("written", error), place_of(self.journal)) from None

    def _game(self, seed: int) -> Path:
        return self.path / f"{seed}.json"

    def _read(self, settings: Settings) -> None:
        try:
            with self.journal.open("rb") as file:
                _check_header(file.readline(), settings)
                whole = file.tell()
                for number, line in enumerate(file, 2):
                    if line.endswith(b"\n"):
                        whole += len(line)
                        self._read_record(line, number)
                torn = whole < file.tell()
            if torn:  # by a kill or a full disk
                with self.journal.open("r+b") as file:
                    file.truncate(whole)
        except OSError as error:
            raise InputError(failure("used", error)) from None

    def _read_record(self, line: bytes, number: int) -> None:
        if not line.strip():
            return
        try:
            record = msgspec.json.decode(line, type=GameRecord)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            cause = f"is damaged ({printable(str(error))}); delete it to play its game again"
            raise InputError(cause, f"line {number}") from None
        self._records[record.seed] = record


def _check_header(line: bytes, settings: Settings) -> None:
    try:
        header = msgspec.json.decode(line, type=_Header)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        header = None
    if header is None or not line.endswith(b"\n"):
        raise InputError("was not written by simulate; choose another folder")
    if header.version != _VERSION:
        raise InputError(f"has version {header.version}; this program reads version {_VERSION}")
    if header.settings.get("rotate") != settings.get("rotate"):
        how = "with" if header.settings.get("rotate") else "without"
        raise InputError(
            f"holds a batch {how} rotating seats; resume it so, or choose another folder"
        )
    for key, value in settings.items():
        if header.settings.get(key) != value:
            there, here = (printable(json.dumps(v)) for v in (header.settings.get(key), value))
            raise InputError(f"holds a batch with {key} {there}, not {here}; choose another folder")


@contextmanager
def opened(path: StrPath, settings: Settings) -> Iterator[Folder]:
    """Make the folder if need be, and keep other batches out of it meanwhile."""
    from filelock import FileLock, Timeout

    lock = FileLock(Path(path) / ".lock", timeout=0, thread_local=False)
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError("is in use by another batch", place_of(path)) from None
    except (OSError, ValueError) as error:
        raise InputError(failure("used as a folder", error), place_of(path)) from None
    try:
        yield Folder(Path(path), settings)
    finally:
        lock.release()
