"""What a player in a stock round wants to know of each corporation. All of it is exact."""

from revenue.analysis.advise import spending
from revenue.analysis.advise.options import ShareOption
from revenue.board.rules import paid_out
from revenue.building.trains import Depot, Fleet
from revenue.game import depot, trials
from revenue.game.actions import BuyShare
from revenue.game.queries import GameView
from revenue.game.turn import Turn
from revenue.progress import part
from revenue.routes.variations import Pricer, Variation


def share_options(game: GameView, deadline: float) -> list[ShareOption]:
    """In the order of prices. "You" is the player in turn."""
    names, found = sorted(game.corporations, key=lambda n: game.corporation(n).rank), []
    purchases = [move for move in game.legal_actions() if isinstance(move, BuyShare)]
    for done, name in enumerate(names):
        with part("Pricing each corporation", done, len(names)):
            moves = [move for move in purchases if move.corporation == name]
            found.append(_option(game, name, moves, deadline))
    return found


def _option(game: GameView, name: str, purchases: list[BuyShare], deadline: float) -> ShareOption:
    corporation, you = game.corporation(name), game.seat_in_turn
    turn, president = Turn.of(game, name), corporation.president.name
    pricer = Pricer(turn.position, name, deadline)
    best = pricer.result(Variation()) if corporation.tokens else None  # it may have no home yet
    revenue = best.revenue if best else 0
    next_train = Depot(turn).next_to_own(Fleet.of(turn))
    needed = depot.list_price(next_train) if next_train else 0
    heir = trials.heir(game, name)
    if_bought = trials.heir(game, name, buyer=you) if heir != you else heir
    return ShareOption(
        corporation=name,
        president=president,
        price=corporation.price,
        held=corporation.holdings[you],
        floated=corporation.floated,
        trains=corporation.trains,
        revenue=revenue,
        optimal=best is None or best.optimal,
        per_share=paid_out("payout", revenue) // 10,
        rusting=tuple(spending.rusting(turn, pricer, Variation())) if best else (),
        cash=corporation.cash,
        next_train=next_train,
        lacking=max(0, needed - corporation.cash),
        treasury_shares=corporation.treasury_shares,
        pool_shares=corporation.pool_shares,
        heir=None if heir is None else game.players[heir],
        could_leave_it=president if heir == you else None,
        could_leave_it_if_you_buy=president if if_bought == you else None,
        actions=tuple(map(str, purchases)),
    )
