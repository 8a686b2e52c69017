"""A bot without judgement: a baseline, and a way to reach the odd corners of the rules."""

from collections.abc import Sequence
from dataclasses import replace

from revenue.bots.bot import Bot, best_run_action
from revenue.bots.chance import draw
from revenue.game.actions import Action, BuyTrain, End
from revenue.game.game import Game


class RandomBot(Bot):
    """Picks a kind of action, then one of that kind. It bids the least, and runs the best run."""

    def choose(self, game: Game, actions: Sequence[Action]) -> Action:
        if game.step == "run":
            return best_run_action(game)
        key = self.seed, game.last_id, len(actions)
        kinds = list(dict.fromkeys(map(type, actions)))
        kind = kinds[draw(len(kinds), "kind", *key)]
        alike = [action for action in actions if type(action) is kind]
        action = alike[draw(len(alike), "action", *key)]
        if isinstance(action, BuyTrain) and action.price and action.up_to:
            extra = draw(action.up_to - action.price + 1, "price", *key)
            return replace(action, price=action.price + extra, up_to=None)
        return action

    def agrees(self, game: Game, seat: int, action: Action) -> bool:
        return (
            isinstance(action, End) or draw(2, "agree", self.seed, game.last_id, str(action)) == 0
        )
