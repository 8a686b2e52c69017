"""Whether a train would rust before its buyer has run it."""

from revenue.board.rules import CORPORATIONS, MINORS, PHASES
from revenue.bots.sensible.outlook import earns, engines
from revenue.game import depot
from revenue.game.actions import BANK, BuyTrain
from revenue.game.state import State

_RUSTED_BY = {phase.rusts: name for name, phase in PHASES.items() if phase.rusts}


def rusts_first(state: State, purchase: BuyTrain) -> bool:
    """Supposing that everyone who operates before the buyer's next run buys what they can."""
    if purchase.train not in _RUSTED_BY:
        return False
    fatal, buyer = _RUSTED_BY[purchase.train], state.operating
    coming = [
        name
        for name in PHASES
        if depot.next_new(state) <= name < fatal
        for _ in range(depot.left_new(state, name) or 0)
    ] + [fatal]
    if purchase.source == BANK:
        coming.pop(0)
    if state.operating_number == 2 and len(state.corporations) < len(CORPORATIONS):
        coming.pop(0)  # to a corporation founded in the stock round between
    if not coming:
        return True
    rusted: set[str | None] = set()
    for name in _until_next_run(state):
        cash, room = state.cash[name], state.train_room(name)
        owned = sum(train not in rusted for train in engines(state, name))
        if name == buyer:
            cash, room, owned = cash - (purchase.price or 0), room - 1, owned + 1
        else:
            cash += earns(state.board, name) // (2 if name in MINORS else 1)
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


def _until_next_run(state: State) -> list[str]:
    """The buyer, whose turn goes on, and then every other company that operates."""
    floated = (name for name in state.by_price() if state.corporations[name].floated)
    order = [*state.minors(), *floated]
    ahead = order[: order.index(state.operating)]
    return list(dict.fromkeys((state.operating, *state.waiting, *ahead)))
