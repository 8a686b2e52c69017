"""A small position for the commands' tests: Lille, Brussels, Antwerp and Rotterdam in a line."""

import json

from revenue import Game

POSITION = {
    "phase": "3",
    "tiles": {"C8": "201/2", "C6": "4/0", "C4": "3/5", "B7": "3/5"},
    "companies": {
        "BNR": {"trains": ["3"], "tokens": ["C8"]},
        "7": {"trains": ["2"], "tokens": ["J5-1"]},
        "8": {"trains": [], "tokens": ["M16"]},
    },
    "company": "BNR",
}
BEST = 60
RUN = {"routes": [{"train": "3", "hexes": ["C4", "C6", "C8"]}]}  # earns 50


def position(**changes):
    return json.dumps(POSITION | changes)


def case(name, **fields):
    return json.dumps({"id": name, "position": POSITION} | fields, ensure_ascii=False)


def short_game():
    """Minor 1 has just run from Paris to Lille for 50, though London was in reach."""
    game = Game.new(players=["A", "B", "C"], rules="standard")
    while game.position().company is None:
        legal = [str(action) for action in game.legal_actions()]
        game.apply("pass" if "pass" in legal else legal[0].partition(" (")[0])
    for action in ("lay B9 8/1", "lay B7 58/0", "run 2: Paris, Lille"):
        game.apply(action)
    return game
