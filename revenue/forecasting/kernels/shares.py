"""How the usual player judges a share."""

from revenue.compiled.jit import kernel, stage
from revenue.forecasting.interface import FIRMS, MINORS, NOBODY, TYPES, Firm, Ledger
from revenue.forecasting.kernels.earning import count_of, longest, one, revenue, revenue_with
from revenue.forecasting.kernels.luck import TASTE, spread, this_round
from revenue.forecasting.kernels.moves import heir_of, sellable, train_room


@kernel
def is_safe(ledger: Ledger, firm: Firm) -> bool:
    """Whether it has a train that never rusts."""
    return firm.fleet >= one(ledger.rules.permanent)


@kernel
def can_dump(ledger: Ledger, firm: Firm) -> bool:
    """Whether its president can sell enough to leave it to another player."""
    kept = firm.held[firm.owner] - sellable(ledger, firm.owner, firm)
    return kept < firm.held[heir_of(ledger, firm)]


@kernel
def _is_doomed(ledger: Ledger, firm: Firm) -> bool:
    """Whether its best train is likely to rust in the next set."""
    table = ledger.now.table
    coming = table.next_train
    if coming == table.phase and coming < TYPES - 1 and count_of(table.depot, coming) <= 2:
        coming += 1
    return coming > table.phase and ledger.rules.rusts[coming] >= longest(firm.fleet)


@stage
def weigh_risk(ledger: Ledger, index: int) -> None:
    firm, rules = ledger.now.firms[index], ledger.rules
    firm.risk = 0
    if not firm.engines or _is_doomed(ledger, firm):
        firm.risk = max(0, rules.prices[ledger.now.table.next_train] - firm.cash)


@stage
def appraise(ledger: Ledger, index: int) -> None:
    """By the dividends and the price of its next two turns."""
    firm, chart, new = ledger.now.firms[index], ledger.rules.chart, ledger.now.table.next_train
    weigh_risk(ledger, index)
    first = second = revenue(ledger, firm)
    if not firm.engines or (
        firm.cash >= ledger.rules.prices[new] and train_room(ledger, index) > 0
    ):
        second = revenue_with(ledger, firm, firm.fleet + one(new))
    elif firm.risk:
        second = 0
    cell = firm.cell
    for turn in range(2):
        paid = second if turn else first
        if not paid:
            cell = chart[cell].left
        elif paid >= chart[cell].price:
            cell = chart[cell].right
    firm.appeal = (first + second) // 10 + chart[cell].price - firm.price


@kernel
def draw_tastes(ledger: Ledger) -> None:
    """By how much each player misjudges each corporation, in this stock round."""
    for seat in range(ledger.seats):
        for key in range(seat * FIRMS + MINORS, (seat + 1) * FIRMS):
            ledger.tastes[key] = spread(ledger, TASTE, this_round(ledger, key), ledger.model.taste)


@kernel
def merit(ledger: Ledger, seat: int, index: int) -> int:
    return ledger.now.firms[index].appeal + ledger.tastes[seat * FIRMS + index]


@kernel
def may_buy(ledger: Ledger, seat: int, index: int) -> bool:
    """Whether a share is to be had, will earn, and will not land the buyer with a bill."""
    firm = ledger.now.firms[index]
    held = firm.held[seat]
    if not (firm.treasury or firm.pool) or held >= ledger.rules.holding_limit:
        return False
    if ledger.now.players[seat].sold >> index & 1 or firm.appeal <= 0:
        return False
    if firm.owner == seat:
        return True
    if not firm.floated and firm.treasury > ledger.rules.unsold_at_float + 1:
        return False
    if firm.forsaken:
        return not held
    return not firm.risk or not held or (firm.engines > 0 and held < firm.held[firm.owner])


@kernel
def best_share(ledger: Ledger, seat: int, funds: int) -> int:
    """While cash binds, the best return on the price; at the certificate limit, the best share."""
    player, best, most = ledger.now.players[seat], NOBODY, -(1 << 30)
    rich = funds > 120 * max(player.room, 1)
    for index in range(MINORS, FIRMS):
        firm = ledger.now.firms[index]
        # The price of a treasury share stays with the buyer's own corporation.
        own = firm.owner == seat and firm.treasury > 0
        means = max(funds, player.cash) if own else funds
        if firm.price <= means and may_buy(ledger, seat, index):
            worth = merit(ledger, seat, index) + (12 if own else 0)
            if firm.treasury + firm.pool <= 2:
                worth += 6  # it will be gone by the next turn
            if not rich:
                worth = worth * 100 // firm.price
            if worth > most:
                best, most = index, worth
    return best


@stage
def worst_share(ledger: Ledger, seat: int, kept: int) -> int:
    """Of the others' corporations that can be sold. `kept` has a bit for any to keep."""
    worst, least = NOBODY, 1 << 30
    for index in range(MINORS, FIRMS):
        firm = ledger.now.firms[index]
        if firm.owner != seat and not kept >> index & 1 and sellable(ledger, seat, firm):
            worth = merit(ledger, seat, index)
            if worth < least:
                worst, least = index, worth
    return worst
