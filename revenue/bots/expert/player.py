"""The expert as a bot.

Its parts are imported when it first thinks, since most games and commands have no need of them.
"""

from collections.abc import Sequence

from revenue.bots.bot import Bot
from revenue.bots.expert.choice import Hint
from revenue.game.actions import Action, BuyTrain, Lay
from revenue.game.game import Game


class ExpertBot(Bot):
    """The seed gives it slight tastes among minors and settles its ties, so that games differ."""

    def choose(self, game: Game, actions: Sequence[Action]) -> Action:
        if len(actions) == 1 and game.step != "run":
            return actions[0]
        return self.think(game, actions).action

    def think(self, game: Game, actions: Sequence[Action]) -> Hint:
        from revenue.bots.expert.decisions import DECISIONS

        return DECISIONS[game.step](game, actions, self.seed)

    def agrees(self, game: Game, seat: int, action: Action) -> bool:
        from revenue.bots.expert.building import would_allow
        from revenue.bots.expert.treasury import would_sell

        if isinstance(action, BuyTrain):
            return would_sell(game, seat, action, self.seed)
        if isinstance(action, Lay):
            return would_allow(game, seat, action)
        return super().agrees(game, seat, action)
