"""Short games to start the page's tests from."""

import json
from functools import cache
from pathlib import Path

from revenue import Game

MARKUP = "<b>x</b>"
SAMPLES = Path(__file__).with_name("samples")
TWO_TRAINS = json.dumps(
    {
        "phase": "3",
        "tiles": {"C8": "201/2", "C6": "4/0", "C4": "3/5", "B7": "3/5"},
        "companies": {"BNR": {"trains": ["3", "2"], "tokens": ["C8"]}},
        "company": "BNR",
    }
)


def sample(name):
    return Game.load(SAMPLES / f"{name}.json")


def after_auction(players=("Ann", MARKUP), options=(), **settings):
    """Each player takes the lowest minor for 10 in turn, so the second one owns minor 2."""
    return _auctioned(tuple(players), options=tuple(options), **settings).copy()


@cache
def _auctioned(players, **settings):
    game = Game.new(players, **settings)
    for minor in range(1, 16):
        game.apply(f"choose {minor}")
        while game.state.auction.price > 10:
            game.apply("pass")
        game.apply("bid 10")
    return game


def before_first_run(**settings):
    """Minor 2 is to run, and can earn 40 between Brussels and Antwerp."""
    game = after_auction(**settings)
    while game.state.operating != "2":
        game.apply("pass")
    game.apply("lay C8 201/2")
    game.apply("lay C6 4/0")
    return game


def with_missed_run():
    game = before_first_run(rules="standard")
    game.apply("run none")
    game.apply("pass")
    return game


@cache
def _opening_table():
    return after_auction(["Ann", "Bo", "Cy"]).to_table()


def three_at_a_table():
    """As `after_auction`, without its hundreds of moves."""
    return Game.from_table(_opening_table())


def before_trade():
    """Ann's minor 1 could buy the train of Bo's minor 2."""
    game = three_at_a_table()
    game.apply("set minor 1: cash 50 agreed")
    game.apply("pass")
    assert (game.operating, game.step) == ("1", "train")
    return game
