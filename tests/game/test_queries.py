import ast

from revenue import Game
from revenue.game.actions import Bid
from tests.support import ROOT

ABOVE_THE_GAME = "site formats building forecast analysis bots simulation web commands"


def test_nothing_above_the_game_reads_its_state():
    """The import contracts cannot see an attribute."""
    readers = [
        f"{path}:{node.lineno}"
        for package in ABOVE_THE_GAME.split()
        for path in (ROOT / "revenue" / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Attribute) and node.attr in ("state", "_state")
    ]
    assert readers == []


def test_a_trial_shows_what_the_move_does_and_leaves_the_game_alone():
    game = Game.new("Ann,Bob")
    trial = game.after(Bid("1", 750))
    assert (trial.player("Ann").cash, game.player("Ann").cash, game.actions) == (0, 750, [])
    game.apply("bid 1 750")
    assert game.history()[-1].after == trial
