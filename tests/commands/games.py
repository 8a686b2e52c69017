"""Short games in which minor 2 builds from Brussels and no other minor does anything."""

import json
from functools import cache

from revenue import Game
from revenue.site.exporting import export_game

PLAYERS = ("P1", "P2", "P3", "P4")
FIRST_TURN = ("lay C8 201/2", "lay C6 4/0", "run best")  # earns 40
SECOND_TURN = ("lay C4 3/5", "run 2: Brussels, Antwerp")  # earns 40, where 50 was possible


def idle_until(game, company):
    """Unsold minors go free to their choosers, and companies pass, up to `company`'s track."""
    while (game.state.operating, game.state.step) != (company, "track"):
        choices = [text for text in map(str, game.legal_actions()) if text.startswith("choose")]
        game.apply(choices[0] if choices else "pass")
    return game


@cache
def _auctioned(players, **setup):
    game = Game.new(players, **setup)
    game.apply("bid 2 100")
    return idle_until(game, "2")


def opening(*moves, players=PLAYERS, options=(), **setup):
    """The first player has paid 100 for minor 2, which makes `moves` in its first turn."""
    game = _auctioned(tuple(players), options=tuple(options), **setup).copy()
    for move in moves:
        game.apply(move)
    return game


def with_missed_run(rules="standard", **setup):
    """The printed rules would refuse its last run."""
    game = idle_until(opening(*FIRST_TURN, rules=rules, **setup), "2")
    for move in SECOND_TURN:
        game.apply(move)
    return game


def exported(**setup):
    """`with_missed_run` as the site would have recorded it."""
    return export_game(with_missed_run(rules="18xx.games", **setup))


def site_runs(record):
    return [action for action in record["actions"] if action["type"] == "run_routes"]


def write(path, game):
    """A Game or an export, as a file."""
    path.write_text(game.to_json() if isinstance(game, Game) else json.dumps(game), "utf-8")
    return path
