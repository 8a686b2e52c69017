"""Which part of the expert answers at each step of the game."""

from collections.abc import Callable, Sequence

from revenue.bots.bot import best_run_action
from revenue.bots.expert import auction, building, founding, stock, tokens, treasury
from revenue.bots.expert.choice import Hint
from revenue.game.actions import Action
from revenue.game.game import Game


def _run(game: Game, actions: Sequence[Action], seed: int) -> Hint:
    return Hint(best_run_action(game), f"The best run earns {game.best().revenue}.")


DECISIONS: dict[str, Callable[[Game, Sequence[Action], int], Hint]] = {
    "auction": auction.bid,
    "shares": stock.trade,
    "home": founding.home,
    "replace": tokens.token,
    "exchange": stock.final_exchange,
    "track": building.lay,
    "token": tokens.token,
    "run": _run,
    "dividend": treasury.dividend,
    "pullman": treasury.pullman,
    "train": treasury.trains,
    "issue": treasury.issue,
    "discard": treasury.discard,
}
