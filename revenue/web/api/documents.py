"""Files that a player opens: the one given to `serve`, and those dropped on the page."""

from collections.abc import Mapping
from pathlib import Path
from secrets import token_hex
from threading import RLock
from typing import Any

from revenue.board.position import Position
from revenue.errors import InputError, RevenueError, within
from revenue.formats.inputs import open_text
from revenue.game.game import Game
from revenue.storage.files import place_of, read_text
from revenue.web.api.records import about, digest, game_text


class Conflict(RevenueError):
    """The game in the server's file is not the one that a request wants to go on with."""


class NotYours(RevenueError):
    """A device has asked for what only another one may do."""


def describe(content: Position | Game) -> dict[str, Any]:
    if isinstance(content, Position):
        return {"position": content.to_dict(), "game": None}
    text = game_text(content)
    return {"position": content.position().to_dict(), "game": text, "about": about(content, text)}


def describe_record(game: Game, record: Mapping[str, Any], after: int | None) -> dict[str, Any]:
    """With what only the site's record tells: its latest action, which may be an undo, and the
    place `at` which a link to the action `after` stands."""
    answer = describe(game)
    ids = (action.get("id") for action in record.get("actions", ()) if isinstance(action, dict))
    answer["about"]["latest"] = max([game.last_id, *(n for n in ids if isinstance(n, int))])
    later = [] if after is None else [move.id for move in game.history() if move.id > after]
    return answer | {"at": min(later, default=None)}


class Opened:
    """The FILE of `serve`, where it is only read. With a `path`, a later version there is seen."""

    key: str | None = None  # that the link must keep

    def __init__(self, name: str, content: Position | Game, path: Path | None = None) -> None:
        self.name, self._content, self._path = name, content, path
        self._lock = RLock()
        self._text: str | None = None
        self._serving = token_hex(4)

    def describe(self, known: object = None, device: str | None = None) -> dict[str, Any] | None:
        """None if the file is as it was when it had the `stamp` that is `known`."""
        with self._lock:
            try:
                self._refresh()
                state = self._text or self._content.to_json()
                error = None
            except InputError as fault:
                state = error = str(fault)
            traits = self._traits(device)
            stamp = digest(f"{state}{traits}")
            if stamp == known:
                return None
            missing = {"position": None, "game": None, "error": error}
            content = describe(self._content) if error is None else missing
            return {"name": self.name, "serving": self._serving, "stamp": stamp} | traits | content

    def _traits(self, device: str | None) -> dict[str, Any]:
        return {"writable": False}

    def _refresh(self) -> None:
        if self._path is not None:
            with within(place_of(self._path.name)):
                text = read_text(self._path)
                if text != self._text:
                    self._take(text)
                    self._text = text

    def _take(self, text: str) -> None:
        self._content = open_text(text).content()
