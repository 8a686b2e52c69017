"""Small games for the tests of keeping score."""

from revenue import Game
from revenue.board.rules import MINORS

MIDDLE = """
round: OR 3.1
priority: Bo
player Ann: cash 300, BNR 40%, FS 10%
player Bo: cash 200, BNR 20%, FS 40%
player Cy: cash 100, BNR 10%
BNR: price 100 row 3, cash 400, trains 3 2, tokens Brussels, pool 10%, treasury 20%
FS: price 82 row 4, cash 150, trains 3 2, tokens Venice, treasury 50%
pool trains: 2 2 2 2 2 2 2 2 2 2 2 2 2
tiles: C8 201/1, B7 4/2
"""


def opening(*options):
    """The first operating round, after an auction in which each minor went for nothing."""
    game = Game.new(["Ann", "Bo", "Cy"], options=options)
    for minor in MINORS:
        game.apply(f"choose {minor}")
        while minor not in game.companies:
            game.apply("pass")
    return game
