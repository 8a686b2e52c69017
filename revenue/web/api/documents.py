"""Files that a player opens: the one given to `serve`, and those dropped on the page."""

from pathlib import Path
from secrets import token_hex
from threading import RLock
from typing import Any

from revenue.board.position import Position
from revenue.errors import InputError, RevenueError, within
from revenue.formats.inputs import open_text
from revenue.game.game import Game
from revenue.storage import filekinds, saving
from revenue.storage.files import place_of, read_text
from revenue.web.api.records import about, digest, game_text, replayed


class Conflict(RevenueError):
    """The game in the server's file is not the one that a request wants to go on with."""


def describe(content: Position | Game) -> dict[str, Any]:
    if isinstance(content, Position):
        return {"position": content.to_dict(), "game": None}
    text = game_text(content)
    return {"position": content.position().to_dict(), "game": text, "about": about(content, text)}


def describe_after(game: Game, action: int | None) -> dict[str, Any]:
    """With the place `at` which a link to one of the site's actions stands."""
    later = [] if action is None else [move.id for move in game.history() if move.id > action]
    return describe(game) | {"at": min(later, default=None)}


class Opened:
    """The FILE of `serve`, where it is only read. With a `path`, a later version there is seen."""

    def __init__(self, name: str, content: Position | Game, path: Path | None = None) -> None:
        self.name, self._content, self._path = name, content, path
        self._lock = RLock()
        self._text: str | None = None
        self._serving = token_hex(4)

    def describe(self, known: object = None) -> dict[str, Any] | None:
        """None if the file is as it was when it had the `stamp` that is `known`."""
        with self._lock:
            try:
                self._refresh()
                state = self._text or self._content.to_json()
                error = None
            except InputError as fault:
                state = error = str(fault)
            traits = self._traits()
            stamp = digest(f"{state}{traits}")
            if stamp == known:
                return None
            missing = {"position": None, "game": None, "error": error}
            content = describe(self._content) if error is None else missing
            return {"name": self.name, "serving": self._serving, "stamp": stamp} | traits | content

    def _traits(self) -> dict[str, Any]:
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


class ServedGame(Opened):
    """A saved game that gets every move. Other pages and programs may play in it too.

    Its bots are kept here, so that every device knows them, and only for as long as the file holds
    the game in which they were seated.
    """

    _path: Path
    _content: Game

    def __init__(self, path: Path) -> None:
        self.bots: list[str | None] | None = None  # None until a page has seated any
        with within(place_of(path.name)):
            super().__init__(path.name, replayed(read_text(path)), path)

    def save(self, before: Game, after: Game) -> None:
        with self._lock:
            self._refresh()
            if self._content != before:
                raise Conflict(f"{place_of(self.name)} has other moves by now; nothing was saved")
            text = after.to_json() + "\n"
            try:
                saving.save(self._path, text, filekinds.SAVED_GAME, seen=self._text)
            except InputError as error:  # its folder is no business of whoever has the link
                raise InputError(error.message, place_of(self.name)) from None
            self._text, self._content = text, after.copy()

    def seat(self, game: Game, bots: list[str | None], *, only_first: bool = False) -> None:
        """Seat the bots of `game`, if the file still holds that game."""
        with self._lock:
            self._refresh()
            if only_first and self.bots is not None:
                return
            if _is_same_game(game, self._content):
                self.bots = bots
            elif only_first:
                self.bots = []
            else:
                raise Conflict(f"{place_of(self.name)} holds another game by now")

    def _traits(self) -> dict[str, Any]:
        return {"writable": True, "bots": self.bots}

    def _take(self, text: str) -> None:
        game = replayed(text)
        if self.bots and not _is_same_game(self._content, game):
            self.bots = []
        self._content = game


def _is_same_game(old: Game, new: Game) -> bool:
    """Whether `new` is `old` after more moves, or after some were undone.

    Where that is in doubt it is not, as a bot must never move for a person.
    """
    if (old.players, old.rules, old.options) != (new.players, new.rules, new.options):
        return False
    before, after = old.actions, new.actions
    undone = len(before) < 2 * len(after) and before[: len(after)] == after
    return undone or after[: len(before)] == before
