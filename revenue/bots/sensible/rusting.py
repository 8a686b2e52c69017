"""Whether a train would rust before its buyer has run it."""

from revenue.board.phases import RUSTS_IN
from revenue.board.rules import MINORS, PHASES
from revenue.bots.sensible.outlook import deciding, engines, turn
from revenue.building.earnings import earns
from revenue.game import depot
from revenue.game.actions import BANK, BuyTrain
from revenue.game.game import Game


def rusts_first(game: Game, purchase: BuyTrain) -> bool:
    """Supposing that everyone who operates before the buyer's next run buys what they can."""
    if purchase.train not in RUSTS_IN:
        return False
    fatal, buyer = RUSTS_IN[purchase.train], deciding(game)
    coming = [
        name
        for name in PHASES
        if game.bank.next_train <= name < fatal
        for _ in range(game.bank.new_trains[name] or 0)
    ] + [fatal]
    if purchase.source == BANK:
        coming.pop(0)
    if game.round.number == 2:
        del coming[: _for_newcomers(game, purchase.train)]
    if not coming:
        return True
    rusted: set[str | None] = set()
    for name in _until_next_run(game):
        cash, room = game.company(name).cash, game.company(name).train_room
        owned = sum(train not in rusted for train in engines(game, name))
        if name == buyer:
            cash, room, owned = cash - (purchase.price or 0), room - 1, owned + 1
        else:
            cash += earns(game.board, name) // (2 if name in MINORS else 1)
        if name == purchase.source:
            cash, room, owned = cash + (purchase.price or 0), room + 1, owned - 1
        forced = not owned and name not in MINORS
        while room > 0 and (forced or cash >= depot.list_price(coming[0])):
            bought = PHASES[coming.pop(0)]
            cash, room, forced = cash - bought.price, room - 1, False
            rusted.add(bought.rusts)
            if not coming:
                return True
    return False


def _for_newcomers(game: Game, train: str) -> int:
    """The trains that go first to corporations founded in the stock round between."""
    founded = min(len(game.bank.unfounded), len(game.seats))
    if founded and train == "2" and deciding(game) in MINORS:
        return 2 * founded - 1  # it may join one, and run after the others have bought two each
    return min(founded, 1)


def _until_next_run(game: Game) -> list[str]:
    """The buyer, whose turn goes on, and then every other company that operates."""
    order = game.operating_order
    ahead = order[: order.index(deciding(game))]
    return list(dict.fromkeys((deciding(game), *turn(game).waiting, *ahead)))
