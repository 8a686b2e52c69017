"""Opens a game of any kind: our own saved game, or a download of 18xx.games."""

from revenue import filekinds
from revenue.errors import within
from revenue.filekinds import kind_of, parse_file
from revenue.files import StrPath, place_of, read_text
from revenue.formats.streams import link_text
from revenue.game.game import Game
from revenue.reading import read_number
from revenue.site.fetching import record_after
from revenue.site.importing import import_game
from revenue.site.links import is_link


def is_game(data: object) -> bool:
    """Whether parsed JSON is meant as a game, sound or not, and of whichever title."""
    return kind_of(data) in filekinds.GAMES


def is_export(data: object) -> bool:
    """Whether it is in the site's format, whoever wrote it."""
    return kind_of(data) in (filekinds.DOWNLOAD, filekinds.EXPORT)


def read_game(data: object, at: int | None = None, *, solve: bool = False) -> Game:
    """The game at its end, or just before the action with the id `at`.

    With `solve`, each run of a download gets its best revenue, as a saved game should have it.
    """
    if not is_game(data):
        raise filekinds.wrong_kind(data, filekinds.GAMES)
    if isinstance(data, dict) and is_export(data):
        if "at_action" in data:  # the bookmarklet's note of a link's ?action=
            data = record_after(data, read_number(data["at_action"], "at_action"))
        return import_game(data, at=at, solve=solve)
    if isinstance(data, dict) and kind_of(data) is filekinds.TABLE:
        game = Game.from_table(data)
    else:
        game = Game.from_dict(data)
    return game if at is None else game.at(at)


def load_game(path: StrPath) -> Game:
    """Open a saved game, a table, or an 18xx.games game by its download or its link.

    `save` never writes over a download.
    """
    with within(place_of(path)):
        text = link_text(str(path)) if is_link(str(path)) else read_text(path)
        data = parse_file(text)
        game = read_game(data)
    if kind_of(data) is filekinds.SAVED_GAME:
        game.remember(path, text)
    return game
