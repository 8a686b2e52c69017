"""The expert's move for whoever must decide."""

from dataclasses import replace

from revenue.bots.bot import safe_actions
from revenue.bots.expert.choice import Hint
from revenue.bots.expert.player import ExpertBot
from revenue.errors import InputError, expect
from revenue.game.actions import Bid, BuyTrain
from revenue.game.game import Game
from revenue.progress import part


def hint(game: Game, *, seed: int = 0) -> Hint:
    """What the expert would do now, and why. The move applies as it is, with nobody's consent."""
    if expect(game, Game, "game").finished:
        raise InputError("the game is over, so there is no move to hint at")
    if not game.ruleset.hints:
        raise InputError("hints are off in this game")
    with part("Weighing the moves"):
        found = ExpertBot(seed).think(game.copy(), safe_actions(game))
    if isinstance(found.action, Bid | BuyTrain):
        return replace(found, action=replace(found.action, up_to=None))
    return found
