"""A stock turn: float what it has founded, found what it can float, then buy what pays best."""

from collections.abc import Sequence
from math import ceil

from revenue.board.rules import CORPORATIONS
from revenue.bots.sensible.merging import FLOAT, partners
from revenue.bots.sensible.outlook import (
    Seat,
    earns,
    engines,
    equipped,
    is_safe,
    next_price,
    rounds_left,
)
from revenue.game import shares
from revenue.game.actions import POOL, TREASURY, Action, BuyShare, Exchange, Par, Pass, Sell
from revenue.game.market import PAR_CELLS
from revenue.game.presets import HOLDING_LIMIT


def trade(me: Seat, actions: Sequence[Action]) -> Action:
    for plan in (_float, _merge, _found, _invest, _swap):
        if action := plan(me, actions):
            return action
    sales = [action for action in actions if isinstance(action, Sell)]
    return Pass() if Pass() in actions else min(sales, key=lambda sale: _regret(me, sale))


def _float(me: Seat, actions: Sequence[Action]) -> Action | None:
    for name in me.corporations():
        if not me.state.corporations[name].floated:
            exchanges = _exchanges(actions, name)
            if exchanges:
                return min(exchanges, key=lambda exchange: earns(me.state.board, exchange.minor))
            if BuyShare(name, TREASURY) in actions:
                return BuyShare(name, TREASURY)
    return None


def _exchanges(actions: Sequence[Action], name: str) -> list[Exchange]:
    return [
        action
        for action in actions
        if isinstance(action, Exchange) and (action.corporation, action.source) == (name, TREASURY)
    ]


def _merge(me: Seat, actions: Sequence[Action]) -> Action | None:
    """Take a share for a minor that is about to lose its last train, while shares are to be had."""
    state = me.state
    if state.board.phase == "2":
        return None
    for name in sorted(state.corporations, key=lambda name: not me.runs(name)):
        for exchange in _exchanges(actions, name):
            trains = engines(state, exchange.minor)
            fits = len(trains) < state.train_room(name) or not me.runs(name)
            spent = {*trains} <= {"2"} or (me.runs(name) and state.board.phase == "4")
            if fits and spent and state.shares(me.number, name) < HOLDING_LIMIT:
                return exchange
    return None


def _found(me: Seat, actions: Sequence[Action]) -> Action | None:
    """At the highest price at which it can float alone; first it sells others' shares for that."""
    state = me.state
    unfounded = [name for name in CORPORATIONS if name not in state.corporations]
    if not unfounded or not _wants_another(me):
        return None
    if state.phase.late:
        needed, least = FLOAT, 100 if next_price(state) > 600 else 82
    else:
        joining = max((partners(me, minor) for minor in state.minors(me.number)), default=0)
        needed, least = FLOAT - 1 - min(joining, 2), 90 if state.board.phase == "2" else 70
    sales = _spare_sales(me, actions)
    funds = me.cash - _reserve(me)
    raised = sum(sale.shares * state.price(sale.corporation) for sale in sales)
    room = shares.certificate_room(state, me.number)
    price = max((price for price in PAR_CELLS if needed * price <= funds + raised), default=0)
    if price < least or room + sum(sale.shares for sale in sales) < needed - 1:
        return None
    if needed * price > funds or room < needed - 1:
        poorest = min(sales, key=lambda sale: _appeal(me, sale.corporation))
        to_pay = ceil((needed * price - funds) / state.price(poorest.corporation))
        enough = max(to_pay, needed - 1 - room)
        step: Action = Sell(poorest.corporation, min(enough, poorest.shares))
    else:
        step = Par(unfounded[me.whim(len(unfounded), "corporation")], price)
    return step if step in actions else None


def _wants_another(me: Seat) -> bool:
    state, own = me.state, me.corporations()
    if not state.phase.late and not state.minors(me.number):
        return False
    if rounds_left(state) < 3 or not all(state.corporations[name].floated for name in own):
        return False
    fair_share = ceil(len(CORPORATIONS) / len(state.names))
    return len(own) < ((fair_share + 1) // 2 if state.board.phase == "2" else fair_share)


def _spare_sales(me: Seat, actions: Sequence[Action]) -> list[Sell]:
    """The largest block of each corporation that another player runs."""
    blocks = {
        action.corporation: action
        for action in actions
        if isinstance(action, Sell) and not me.runs(action.corporation)
    }
    return list(blocks.values())


def _reserve(me: Seat) -> int:
    """What the bot will have to put toward forced purchases."""
    state = me.state
    trainless = (name for name in me.corporations() if not engines(state, name))
    return sum(max(0, next_price(state) - state.cash[name]) for name in trainless)


def _appeal(me: Seat, name: str) -> int:
    """What a share should bring in the next set, in dividends and price."""
    state = me.state
    dividend, price = earns(equipped(state, name), name) // 10, state.price(name)
    rise = price // 10 if 10 * dividend >= price else 0
    if not engines(state, name):
        return dividend  # it misses a round, and its price falls before it rises
    funded = is_safe(state, name) or state.cash[name] >= next_price(state)
    return (2 if funded or not state.phase.late else 1) * (dividend + rise)


def _invest(me: Seat, actions: Sequence[Action]) -> Action | None:
    state = me.state
    funds = me.cash - _reserve(me)
    # With more cash than room for certificates, the price of a share does not matter.
    rich = funds > 120 * shares.certificate_room(state, me.number)

    def worth(purchase: BuyShare) -> int:
        name = purchase.corporation
        funds_own = me.runs(name) and purchase.source == TREASURY
        return (_appeal(me, name) + 10 * funds_own) * 100 // (100 if rich else state.price(name))

    purchases = [
        action
        for action in actions
        if isinstance(action, BuyShare)
        and (
            state.price(action.corporation) <= funds
            or (me.runs(action.corporation) and action.source == TREASURY)
        )
        and _is_sound(me, action.corporation)
    ]
    return max(purchases, key=worth, default=None)


def _is_sound(me: Seat, name: str) -> bool:
    """Whether another share would earn, and not land the bot with a corporation in need."""
    state = me.state
    if not state.corporations[name].floated and state.shares(TREASURY, name) > FLOAT + 1:
        return False
    if me.runs(name) or is_safe(state, name) or state.cash[name] >= next_price(state):
        return _appeal(me, name) > 0
    held = state.shares(me.number, name)
    takes_over = held >= state.shares(state.presidents[name], name)
    return _appeal(me, name) > 0 and not takes_over and (not held or bool(engines(state, name)))


def _swap(me: Seat, actions: Sequence[Action]) -> Action | None:
    """At the certificate limit, sell a poor share to make room for a much better one."""
    state = me.state
    sales = [Sell(sale.corporation) for sale in _spare_sales(me, actions)]
    if shares.certificate_room(state, me.number) or state.sold_in_turn or not sales:
        return None
    sale = min(sales, key=lambda sale: _appeal(me, sale.corporation))
    better = (
        name
        for name in state.corporations
        if state.shares(TREASURY, name) + state.shares(POOL, name)
        and state.shares(me.number, name) < HOLDING_LIMIT
        and (me.number, name) not in state.sold_in_round
        and state.price(name) <= me.cash - _reserve(me)
        and _is_sound(me, name)
        and _appeal(me, name) > _appeal(me, sale.corporation) + 40
    )
    return sale if any(better) and sale in actions else None


def _regret(me: Seat, sale: Sell) -> tuple[bool, int]:
    """For a forced sale: a share over 60% must go anyway; otherwise the fewest and poorest."""
    over = me.state.shares(me.number, sale.corporation) > HOLDING_LIMIT
    return not over, sale.shares * (_appeal(me, sale.corporation) + 1)
