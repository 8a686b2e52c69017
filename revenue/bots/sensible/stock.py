"""A stock turn: float what it has founded, found what it can float, then buy what pays best."""

from collections.abc import Sequence
from math import ceil

from revenue.board.rules import CORPORATIONS
from revenue.bots.sensible.merging import partners
from revenue.bots.sensible.outlook import (
    Seat,
    engines,
    equipped,
    is_late,
    is_safe,
    next_price,
    rounds_left,
)
from revenue.building.earnings import earns
from revenue.game.actions import TREASURY, Action, BuyShare, Exchange, Par, Pass, Sell
from revenue.game.market import PAR_CELLS
from revenue.game.presets import FLOAT, HOLDING_LIMIT


def trade(me: Seat, actions: Sequence[Action]) -> Action:
    for plan in (_float, _merge, _found, _invest, _swap):
        if action := plan(me, actions):
            return action
    sales = [action for action in actions if isinstance(action, Sell)]
    return Pass() if Pass() in actions else min(sales, key=lambda sale: _regret(me, sale))


def _float(me: Seat, actions: Sequence[Action]) -> Action | None:
    for name in me.corporations():
        if not me.game.corporation(name).floated:
            exchanges = _exchanges(actions, name)
            if exchanges:
                return min(exchanges, key=lambda exchange: earns(me.game.board, exchange.minor))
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
    game = me.game
    if game.phase == "2":
        return None
    for name in sorted(game.corporations, key=lambda name: not me.runs(name)):
        for exchange in _exchanges(actions, name):
            trains = engines(game, exchange.minor)
            fits = len(trains) < game.company(name).train_room or not me.runs(name)
            spent = {*trains} <= {"2"} or (me.runs(name) and game.phase == "4")
            if fits and spent and me.shares(name) < HOLDING_LIMIT:
                return exchange
    return None


def _found(me: Seat, actions: Sequence[Action]) -> Action | None:
    """At the highest price at which it can float alone; first it sells others' shares for that."""
    game = me.game
    unfounded = [name for name in CORPORATIONS if name not in game.corporations]
    if not unfounded or not _wants_another(me):
        return None
    if is_late(game):
        needed, least = FLOAT, 100 if next_price(game) > 600 else 82
    else:
        joining = max((partners(me, minor) for minor in me.player.minors), default=0)
        needed, least = FLOAT - 1 - min(joining, 2), 90 if game.phase == "2" else 70
    sales = _spare_sales(me, actions)
    funds = me.cash - _reserve(me)
    raised = sum(sale.shares * game.corporation(sale.corporation).price for sale in sales)
    room = me.certificate_room
    price = max((price for price in PAR_CELLS if needed * price <= funds + raised), default=0)
    if price < least or room + sum(sale.shares for sale in sales) < needed - 1:
        return None
    if needed * price > funds or room < needed - 1:
        poorest = min(sales, key=lambda sale: _appeal(me, sale.corporation))
        to_pay = ceil((needed * price - funds) / game.corporation(poorest.corporation).price)
        enough = max(to_pay, needed - 1 - room)
        step: Action = Sell(poorest.corporation, min(enough, poorest.shares))
    else:
        step = Par(unfounded[me.whim(len(unfounded), "corporation")], price)
    return step if step in actions else None


def _wants_another(me: Seat) -> bool:
    game, own = me.game, me.corporations()
    if not is_late(game) and not me.player.minors:
        return False
    if rounds_left(game) < 3 or not all(game.corporation(name).floated for name in own):
        return False
    fair_share = ceil(len(CORPORATIONS) / len(game.players))
    return len(own) < ((fair_share + 1) // 2 if game.phase == "2" else fair_share)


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
    game = me.game
    trainless = (name for name in me.corporations() if not engines(game, name))
    return sum(max(0, next_price(game) - game.company(name).cash) for name in trainless)


def _appeal(me: Seat, name: str) -> int:
    """What a share should bring in the next set, in dividends and price."""
    game = me.game
    dividend, price = earns(equipped(game, name), name) // 10, game.corporation(name).price
    rise = price // 10 if 10 * dividend >= price else 0
    if not engines(game, name):
        return dividend  # it misses a round, and its price falls before it rises
    funded = is_safe(game, name) or game.company(name).cash >= next_price(game)
    return (2 if funded or not is_late(game) else 1) * (dividend + rise)


def _invest(me: Seat, actions: Sequence[Action]) -> Action | None:
    game = me.game
    funds = me.cash - _reserve(me)
    # With more cash than room for certificates, the price of a share does not matter.
    rich = funds > 120 * me.certificate_room

    def worth(purchase: BuyShare) -> int:
        name = purchase.corporation
        funds_own = me.runs(name) and purchase.source == TREASURY
        return (
            (_appeal(me, name) + 10 * funds_own)
            * 100
            // (100 if rich else game.corporation(name).price)
        )

    purchases = [
        action
        for action in actions
        if isinstance(action, BuyShare)
        and (
            game.corporation(action.corporation).price <= funds
            or (me.runs(action.corporation) and action.source == TREASURY)
        )
        and _is_sound(me, action.corporation)
    ]
    return max(purchases, key=worth, default=None)


def _is_sound(me: Seat, name: str) -> bool:
    """Whether another share would earn, and not land the bot with a corporation in need."""
    game = me.game
    if not game.corporation(name).floated and game.corporation(name).treasury_shares > FLOAT + 1:
        return False
    if me.runs(name) or is_safe(game, name) or game.company(name).cash >= next_price(game):
        return _appeal(me, name) > 0
    held = me.shares(name)
    takes_over = held >= max(game.corporation(name).holdings)
    return _appeal(me, name) > 0 and not takes_over and (not held or bool(engines(game, name)))


def _swap(me: Seat, actions: Sequence[Action]) -> Action | None:
    """At the certificate limit, sell a poor share to make room for a much better one."""
    game = me.game
    sales = [Sell(sale.corporation) for sale in _spare_sales(me, actions)]
    if me.certificate_room or game.has_sold_in_turn or not sales:
        return None
    sale = min(sales, key=lambda sale: _appeal(me, sale.corporation))
    better = (
        name
        for name in game.corporations
        if game.corporation(name).treasury_shares + game.corporation(name).pool_shares
        and me.shares(name) < HOLDING_LIMIT
        and (me.number, name) not in game.sold_in_round
        and game.corporation(name).price <= me.cash - _reserve(me)
        and _is_sound(me, name)
        and _appeal(me, name) > _appeal(me, sale.corporation) + 40
    )
    return sale if any(better) and sale in actions else None


def _regret(me: Seat, sale: Sell) -> tuple[bool, int]:
    """For a forced sale: a share over 60% must go anyway; otherwise the fewest and poorest."""
    over = me.shares(sale.corporation) > HOLDING_LIMIT
    return not over, sale.shares * (_appeal(me, sale.corporation) + 1)
