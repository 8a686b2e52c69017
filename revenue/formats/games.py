"""Reads either kind of game file: our own saved game, or an export of 18xx.games."""

from revenue.errors import within
from revenue.files import StrPath, place_of, read_text
from revenue.game import saved
from revenue.game.game import Game
from revenue.reading import parse_json
from revenue.site.importing import import_game


def is_game(data: object) -> bool:
    """Whether parsed JSON is meant as a game, sound or not, and of whichever title."""
    return saved.is_saved(data) or is_export(data)


def is_export(data: object) -> bool:
    marked = isinstance(data, dict) and ("title" in data or "actions" in data)
    return marked and not saved.is_saved(data)


def read_game(data: object, at: int | None = None) -> Game:
    """The game at its end, or just before the action with the id `at`. Nothing is solved."""
    if is_export(data):
        return import_game(data, at=at)
    game = Game.from_dict(data)
    return game if at is None else game.at(at)


def load_game(path: StrPath) -> Game:
    """Open a saved game, or an export of 18xx.games. `save` never writes over an export."""
    with within(place_of(path)):
        text = read_text(path)
        data = parse_json(text)
        game = read_game(data)
    if not is_export(data):
        game.remember(path, text)
    return game
