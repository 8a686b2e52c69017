"""A bot that plays by rules of thumb and exact revenues."""

from collections.abc import Callable, Sequence

from revenue.bots.bot import Bot, best_run_action
from revenue.bots.sensible import auction, building, finance, merging, stock, trains
from revenue.bots.sensible.outlook import Seat
from revenue.game.actions import Action, BuyTrain, Lay
from revenue.game.game import Game

_STEPS: dict[str, Callable[[Seat, Sequence[Action]], Action]] = {
    "auction": auction.bid,
    "shares": stock.trade,
    "home": merging.home,
    "replace": building.token,
    "exchange": merging.final_exchange,
    "track": building.lay,
    "token": building.token,
    "dividend": finance.dividend,
    "pullman": trains.keep_pullman,
    "train": trains.buy,
    "issue": finance.issue,
    "discard": trains.discard,
}


class SensibleBot(Bot):
    """The seed gives it tastes among minors and settles its ties, so that games differ."""

    def choose(self, game: Game, actions: Sequence[Action]) -> Action:
        if game.step == "run":
            return best_run_action(game)
        if len(actions) == 1:
            return actions[0]
        return _STEPS[game.step](Seat(game, game.seat_of(game.actor), self.seed), actions)

    def agrees(self, game: Game, seat: int, action: Action) -> bool:
        me = Seat(game, seat, self.seed)
        if isinstance(action, BuyTrain):
            return trains.would_sell(me, action)
        if isinstance(action, Lay):
            return building.would_allow(me, action)
        return super().agrees(game, seat, action)
