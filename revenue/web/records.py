"""Games travel as the text of their file. The server keeps none, but remembers a few replays."""

from collections import OrderedDict
from threading import Lock

from revenue.errors import InputError, within
from revenue.formats import games as records
from revenue.game.game import Game
from revenue.reading import parse_json

_REMEMBERED = 8
_recent: OrderedDict[str, Game] = OrderedDict()
_lock = Lock()


def read_game(value: object) -> Game:
    """A saved game or an 18xx.games export, as text or as parsed JSON."""
    with _lock:
        known = _recent.get(value) if isinstance(value, str) else None
    if isinstance(value, str) and known:
        _remember(value, known)
        return known.copy()
    with within("game"):
        data = parse_json(value) if isinstance(value, str) else value
        if not records.is_game(data):
            raise InputError("expected a saved game or an 18xx.games export")
        game = records.read_game(data)
    if isinstance(value, str):
        _remember(value, game)
    return game


def game_text(game: Game) -> str:
    text = game.to_json()
    _remember(text, game)
    return text


def _remember(text: str, game: Game) -> None:
    with _lock:
        _recent[text] = game.copy()
        while len(_recent) > _REMEMBERED:
            _recent.popitem(last=False)
