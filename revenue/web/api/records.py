"""Games travel as the text of their file. The server keeps none, but remembers a few replays."""

from collections import OrderedDict
from contextlib import nullcontext
from threading import Lock
from typing import Annotated, Any
from zlib import adler32, crc32

from revenue.errors import InputError, within
from revenue.formats import games
from revenue.game.game import Game
from revenue.storage.filekinds import parse_file
from revenue.text import in_use

_OPENING = 30  # moves; a saved game has no id, but its auction is like no other's
_REMEMBERED = 8
_recent: OrderedDict[tuple[str, str], Game] = OrderedDict()  # a log depends on the labels
_lock = Lock()


def replayed(value: object, place: str = "") -> Game:
    """A saved game or an 18xx.games export, as text or as parsed JSON."""
    with _lock:
        known = _recent.get((in_use(), value)) if isinstance(value, str) else None
    if isinstance(value, str) and known:
        _remember(value, known)
        return known.copy()
    with within(place) if place else nullcontext():
        game = games.read_game(parse_file(value) if isinstance(value, str) else value)
    if isinstance(value, str):
        _remember(value, game)
    return game


Replayed = Annotated[Game, replayed]


def shows_figures(game: Game) -> bool:
    """With the option `no_hints`, no best run is given away until the game is over."""
    return game.ruleset.hints or game.finished


def with_figures(game: Game) -> Game:
    if not shows_figures(game):
        raise InputError("hints are off in this game")
    return game


def about(game: Game, text: str) -> dict[str, Any]:
    """What tells this game from other games, and this `text` of it from its other versions."""
    # Once it is played on here, it is no longer the site's game, and must not stand in for it.
    played_on = any(last.move.site is None for last in game.history()[-1:])
    site_id = not played_on and game.origin and game.origin.id
    opening = (game.players, game.rules, *map(str, game.actions[:_OPENING]))
    if game.table is not None:  # which is the same from the first move on
        opening = (game.players, repr(game.table))
    return {
        "id": f"site {site_id}" if site_id else digest(repr(opening)),
        "version": digest(text),
        "moves": game.last_id,
        "latest": game.last_id,
        "players": game.players,
        "finished": game.finished,
        "round": game.round.name,
        "hints": shows_figures(game),
    }


def digest(text: str) -> str:
    data = text.encode(errors="replace")
    return f"{crc32(data):08x}{adler32(data):08x}"


def game_text(game: Game) -> str:
    text = game.to_json()
    _remember(text, game)
    return text


def _remember(text: str, game: Game) -> None:
    with _lock:
        _recent[in_use(), text] = game.copy()
        _recent.move_to_end((in_use(), text))
        while len(_recent) > _REMEMBERED:
            _recent.popitem(last=False)
