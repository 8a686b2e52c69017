"""Files that a player opens: the one given to `serve`, and those dropped on the page."""

from pathlib import Path
from threading import Lock
from typing import Any

from revenue.board.position import Position
from revenue.errors import InputError, RevenueError, within
from revenue.files import place_of, read_text
from revenue.formats import games as records
from revenue.game import storage
from revenue.game.game import Game
from revenue.web.records import game_text, read_game


class Conflict(RevenueError):
    """The game in the server's file is not the one that a request wants to go on with."""


class Opened:
    """The FILE of `serve`, where it is only read."""

    def __init__(self, name: str, content: Position | Game) -> None:
        self.name = name
        self._content = content

    def describe(self) -> dict[str, Any]:
        return {"name": self.name, "writable": False, **_describe(self._content)}


class SavedGame(Opened):
    """A saved game that gets every move. Other pages and programs may play in it too."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, Lock()
        self._text: str | None = None
        super().__init__(path.name, self._read())

    def describe(self) -> dict[str, Any]:
        with self._lock:
            return {"name": self.name, "writable": True, **_describe(self._read())}

    def save(self, before: Game, after: Game) -> None:
        with self._lock:
            if self._read() != before:
                raise Conflict(
                    f"{place_of(self._path.name)} has other moves by now; nothing was saved"
                )
            text = after.to_json() + "\n"
            storage.write(self._path, text, self._text)
            self._text, self._game = text, after.copy()

    def _read(self) -> Game:
        with within(place_of(self._path.name)):
            text = read_text(self._path)
            if text != self._text:
                self._game, self._text = read_game(text), text
        return self._game


def recognise(data: object) -> dict[str, Any]:
    if records.is_game(data):
        return _describe(records.read_game(data))
    if isinstance(data, dict) and "position" in data:  # a case, or what `status --json` prints
        with within("position"):
            return _describe(Position.from_dict(data["position"]))
    if isinstance(data, list):
        raise InputError("expected one position, a saved game or an 18xx.games export")
    return _describe(Position.from_dict(data))


def _describe(content: Position | Game) -> dict[str, Any]:
    if isinstance(content, Position):
        return {"position": content.to_dict(), "game": None}
    return {"position": content.position().to_dict(), "game": game_text(content)}
