"""The move of a player who builds, buys and sells nothing that the rules do not force."""

from revenue.board.rules import PULLMAN
from revenue.building.earnings import earns
from revenue.game import actions as a
from revenue.game.presets import HOLDING_LIMIT
from revenue.game.queries import GameView

_OPTIONAL = ("track", "token", "issue", "pullman", "replace")


def idle_move(game: GameView) -> a.Action:
    """For any step but the run."""
    if game.step in _OPTIONAL:  # spares listing every tile
        return a.Pass()
    if game.step == "dividend":
        return a.Dividend("payout")
    legal = game.legal_actions()
    if game.step == "exchange":
        return max(legal, key=lambda action: _share_gained(game, action))
    if a.Pass() in legal:
        return a.Pass()
    if game.step == "discard":
        discards = (action for action in legal if isinstance(action, a.Discard))
        return max(discards, key=lambda discard: _left_to_earn(game, discard))
    return min(legal, key=lambda action: _reluctance(game, action))


def _share_gained(game: GameView, action: a.Action) -> int:
    """Minors must go in the final exchange. Each goes for the dearest share that it can get."""
    if isinstance(action, a.Exchange) and action.source is not None:
        return game.corporation(action.corporation).price
    return 0 if isinstance(action, a.Pass) else 1


def _left_to_earn(game: GameView, discard: a.Discard) -> tuple[int, int]:
    """Of equal choices, the shortest train goes."""
    company = discard.company or str(game.actor)
    kept = list(game.board.companies[company].trains)
    kept.remove(discard.train)
    length = 0 if discard.train == PULLMAN else int(discard.train)
    return earns(game.board.with_trains(company, tuple(kept)), company), -length


def _reluctance(game: GameView, action: a.Action) -> tuple[int, ...]:
    """Orders forced moves: the one that changes least comes first."""
    match action:
        case a.Choose():
            return (0,)
        case a.BuyTrain(source=a.BANK | a.POOL, price=int(price)):
            return 0, price
        case a.Sell(name, shares):
            seller = game.player(game.seat_of(game.actor))
            within_limit = seller.shares[name] <= HOLDING_LIMIT
            # For a train, no listed block is larger than needed, and a smaller one may not do.
            size = -shares if game.step == "train" else shares
            price = game.corporation(name).price
            return 1, within_limit, name in seller.presidencies, price, size
        case a.BuyTrain(agreed=agreed):
            # Another company's train is the last way out, and needs a seller who is willing.
            return (4 if agreed else 2,)
        case a.PlaceToken(hex_id):
            return 3, -max(map(game.board.value, game.board.centres(hex_id)))
        case _:
            return (3,)
