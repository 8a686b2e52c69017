"""The usual play in a stock round."""

from revenue.compiled.jit import kernel, stage
from revenue.forecasting.interface import FIRMS, MINORS, NOBODY, PASS, POOL, TREASURY, Firm, Ledger
from revenue.forecasting.kernels.founding import bring_to_float, found_another, merge_spent_minor
from revenue.forecasting.kernels.luck import DUMPING, happens, this_round
from revenue.forecasting.kernels.moves import (
    buy_share,
    end_stock_round,
    heir_of,
    keep_train_limit,
    note,
    seat_after,
    sell,
    sellable,
    solvent_count,
)
from revenue.forecasting.kernels.shares import best_share, can_dump, draw_tastes, merit, worst_share

_BURDEN = 300  # a bill for a train that is worth passing on


@stage
def stock_round(ledger: Ledger) -> None:
    """From the player in turn on. Whoever has passed goes on passing."""
    table, solvent = ledger.now.table, solvent_count(ledger)
    draw_tastes(ledger)
    while table.passes < solvent:
        player = ledger.now.players[table.seat]
        sold = player.sold
        acted = not player.done and _take_turn(ledger, table.seat)
        note(ledger, PASS, NOBODY, NOBODY, NOBODY, 0)
        if acted or table.has_sold or player.sold != sold:
            table.passes, table.last_to_act = 0, table.seat
        else:
            table.passes += 1
            player.done = 1
        table.seat, table.has_sold = seat_after(ledger, table.seat), 0
    end_stock_round(ledger)
    keep_train_limit(ledger)


@kernel
def _take_turn(ledger: Ledger, seat: int) -> bool:
    """Whether the player bought, founded or exchanged."""
    player, reserve, unfloated, young = ledger.now.players[seat], 0, NOBODY, False
    for index in range(MINORS, FIRMS):
        firm = ledger.now.firms[index]
        if firm.held[seat] > ledger.rules.holding_limit or _is_burden(firm):
            _get_out(ledger, seat, index)
        if firm.owner == seat and not firm.floated:
            unfloated = index
        elif firm.owner == seat and not firm.engines:
            reserve += firm.risk
        young = young or (firm.treasury > 0 and not firm.operated)
    while player.room < 0 and worst_share(ledger, seat, 0) != NOBODY:
        sell(ledger, seat, worst_share(ledger, seat, 0), 1)
    if unfloated != NOBODY:
        if bring_to_float(ledger, seat, unfloated):
            return True
    elif not player.settled and found_another(ledger, seat):
        return True
    player.settled = 1
    if young and merge_spent_minor(ledger, seat):
        return True
    return _invest(ledger, seat, player.cash - reserve)


@kernel
def _is_burden(firm: Firm) -> bool:
    return firm.forsaken > 0 or (firm.risk >= _BURDEN and firm.operated > 0)


@stage
def _get_out(ledger: Ledger, seat: int, index: int) -> None:
    """Sell what is over the limit, leave a burden to a rival, or escape being left with it."""
    firm = ledger.now.firms[index]
    held, shares = firm.held[seat], firm.held[seat] - ledger.rules.holding_limit
    if _is_burden(firm) and held >= 2 and can_dump(ledger, firm):
        chance = 100 if firm.forsaken else ledger.model.dumping if firm.engines else 90
        if firm.owner == seat and happens(ledger, DUMPING, this_round(ledger, index), chance):
            shares, firm.forsaken = held, 0
        elif heir_of(ledger, firm) == seat and not firm.engines:
            shares = held - 1
    shares = min(shares, sellable(ledger, seat, firm))
    if shares > 0:
        sell(ledger, seat, index, shares)


@kernel
def _invest(ledger: Ledger, seat: int, funds: int) -> bool:
    player = ledger.now.players[seat]
    best = best_share(ledger, seat, funds) if player.room > 0 else NOBODY
    if best == NOBODY:
        worst = worst_share(ledger, seat, player.bought)
        if worst == NOBODY or player.room < 0:
            return False
        best = best_share(ledger, seat, funds + ledger.now.firms[worst].price)
        least = merit(ledger, seat, worst) + ledger.model.swapping
        if best == NOBODY or merit(ledger, seat, best) <= least:
            return False
        sell(ledger, seat, worst, 1)
    firm = ledger.now.firms[best]
    from_treasury = firm.treasury > 0 and (firm.owner == seat or not firm.pool or not firm.floated)
    buy_share(ledger, seat, best, TREASURY if from_treasury else POOL)
    return True
