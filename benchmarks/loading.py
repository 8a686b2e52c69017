"""How long a saved game takes to load, and whether that grows linearly with its length."""

import json
from random import Random
from statistics import median

from benchmarks.figures import GAMES, Figure, seconds_of
from benchmarks.random_games import new_game, random_action
from revenue.board.rules import PRESETS
from revenue.board.switches import STANDARD
from revenue.formats.games import read_game
from revenue.game.actions import Pass, RunTrains
from revenue.game.game import Game
from revenue.routes.run import Run

_LENGTH = 800


def _played(rules: str) -> Game:
    """The first random game that lasts long enough, cut to length."""
    seed = 4
    while True:
        game, random = new_game(seed, rules), Random(seed)
        while not game.finished and game.last_id < _LENGTH:
            game.apply(random_action(game.legal_actions(), random))
        if game.last_id == _LENGTH:
            return game
        seed += 1


def _dawdled(length: int) -> Game:
    """A game that goes on for ever, since nobody earns anything."""
    game = new_game(4, STANDARD)
    while game.last_id < length:
        legal = game.legal_actions()
        # A short auction, so that a long game has the same mix of actions as a short one.
        idle = [] if game.state.auction else [Pass(), RunTrains(Run())]
        game.apply(next((action for action in legal if action in idle), legal[0]))
    return game


def _load_seconds(game: Game, repeats: int) -> float:
    text = game.to_json()
    return seconds_of(lambda: Game.from_json(text), repeats)


def measure(quick: bool) -> list[Figure]:
    repeats = 3 if quick else 9
    figures = [
        Figure(
            f"Loading {_LENGTH} actions, {game.rules} rules",
            _load_seconds(game, repeats),
            "s",
            at_most=0.2,
        )
        for game in map(_played, PRESETS)
    ]
    short, long = _dawdled(_LENGTH), _dawdled(10 * _LENGTH)
    # In turns, so that both suffer alike from whatever else the machine does.
    ratio = median(_load_seconds(long, 1) / _load_seconds(short, 5) for _ in range(repeats))
    figures.append(Figure("Loading ten times the actions", ratio, "times", at_most=15))
    if (path := GAMES / "74045.json").exists():
        text = path.read_text(encoding="utf-8")
        seconds = seconds_of(lambda: read_game(json.loads(text)), repeats)
        figures.append(Figure("Replaying a whole 18xx.games export", seconds, "s", at_most=0.2))
    return figures
