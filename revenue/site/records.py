"""Reads either kind of game file: our own saved game, or an export of 18xx.games."""

from revenue.game import saved
from revenue.game.game import Game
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
