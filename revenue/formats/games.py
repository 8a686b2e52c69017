"""Opens a game of any kind: a saved game, a table, or a record of 18xx.games."""

from typing import NamedTuple

from revenue.board.moments import At
from revenue.errors import within
from revenue.formats.streams import name_of, whole_text
from revenue.game.game import Game
from revenue.storage import filekinds
from revenue.storage.filekinds import Kind, kind_of, parse_file
from revenue.storage.files import StrPath
from revenue.storage.reading import read_number


class OpenedGame(NamedTuple):
    game: Game
    kind: Kind  # of its file


def read_game(data: object, at: At | None = None, *, solve: bool = False) -> Game:
    """The game in parsed JSON: at its end, or where `Game.at` would stand.

    With `solve`, each run of a download gets its best revenue, as a saved game should have it.
    """
    kind = kind_of(data)
    if kind not in filekinds.GAMES or not isinstance(data, dict):
        raise filekinds.wrong_kind(data, filekinds.GAMES)
    if kind in (filekinds.SAVED_GAME, filekinds.TABLE):
        game = Game.from_table(data) if kind is filekinds.TABLE else Game.from_dict(data)
        return game if at is None else game.at(at)
    from revenue.site.fetching import record_after
    from revenue.site.importing import import_game

    if "at_action" in data:  # the bookmarklet's note of a link's ?action=
        data = record_after(data, read_number(data["at_action"], "at_action"))
    return import_game(data, at=at, solve=solve)


def open_game(file: StrPath, at: At | None = None, *, solve: bool = False) -> OpenedGame:
    """`read_game` for a file or a link. Only a saved game may be saved over its own file."""
    with within(name_of(file)):
        text = whole_text(file)
        data = parse_file(text)
        game, kind = read_game(data, at, solve=solve), kind_of(data)
    if kind is filekinds.SAVED_GAME and at is None:
        game.remember(file, text)
    return OpenedGame(game, kind)


def load_game(path: StrPath) -> Game:
    """Open a saved game, a table, or an 18xx.games game by its download or its link."""
    return open_game(path).game
