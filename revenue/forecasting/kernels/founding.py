"""The usual play with minors and new corporations: the auction, founding and exchanges."""

from revenue.compiled.jit import kernel, stage
from revenue.forecasting.interface import FIRMS, MINORS, NOBODY, POOL, TREASURY, TYPES, Ledger
from revenue.forecasting.kernels.earning import (
    links,
    longest,
    one,
    revenue,
    set_fleet,
    take_free_city,
)
from revenue.forecasting.kernels.luck import (
    BIDDER,
    FOUNDING,
    LOT,
    MERGING,
    PRICE,
    draw,
    happens,
    spread,
    this_round,
)
from revenue.forecasting.kernels.moves import (
    buy_share,
    close,
    exchange,
    found,
    keep_train_limit,
    seat_after,
    sell,
    sellable,
    train_room,
)
from revenue.forecasting.kernels.shares import appraise, is_safe, worst_share


@stage
def sell_minors(ledger: Ledger) -> None:
    """The players' cash is spread over the minors that are left, and the richer get more."""
    table, firms, unsold = ledger.now.table, ledger.now.firms, 0
    for minor in range(MINORS):
        unsold += firms[minor].owner == NOBODY
    minor = table.lot if table.lot != NOBODY else draw(ledger, LOT, 0, MINORS)
    while unsold:
        firm = firms[minor]
        if firm.owner == NOBODY:
            cash = 0
            for seat in range(ledger.seats):
                cash += ledger.now.players[seat].cash
            price = cash * (90 + spread(ledger, PRICE, minor, 20)) // (500 * unsold) * 5
            price = min(price, 2 * firm.promise)  # nobody pays more than it earns back
            buyer = _bidder(ledger, minor, table.bid + 1 if table.leader != NOBODY else 0)
            if table.leader != NOBODY and (buyer == NOBODY or price <= table.bid):
                buyer, price = table.leader, table.bid
            player = ledger.now.players[buyer]
            table.bank += min(price, player.cash)
            player.cash -= min(price, player.cash)
            player.room -= ledger.rules.minors_are_certificates
            firm.owner, firm.floated = buyer, 1
            set_fleet(ledger, firm, one(0))
            table.leader, table.out = NOBODY, 0
            unsold -= 1
        minor = minor + 1 if minor + 1 < MINORS else 0


@kernel
def _bidder(ledger: Ledger, minor: int, least: int) -> int:
    out, best, most = ledger.now.table.out if least else 0, NOBODY, -1
    for seat in range(ledger.seats):
        cash = ledger.now.players[seat].cash
        keenness = (cash + 5) * (50 + draw(ledger, BIDDER, minor * 8 + seat, 100))
        if cash >= least and not out >> seat & 1 and keenness > most:
            best, most = seat, keenness
    return best


@kernel
def _minors_of(ledger: Ledger, seat: int) -> int:
    owned = 0
    for minor in range(MINORS):
        if ledger.now.firms[minor].owner == seat:
            owned |= 1 << minor
    return owned


@stage
def _best_home(ledger: Ledger, seat: int) -> tuple[int, int]:
    """The player's minor that most of their others could join, and how many minors that makes."""
    owned, best, size, most = _minors_of(ledger, seat), NOBODY, 0, -1
    for home in range(MINORS):
        if owned >> home & 1:
            group = 1
            for other in range(MINORS):
                if other != home and owned >> other & 1:
                    group += links(ledger, other) >> home & 1
            worth = 100 * min(group, 3) + ledger.surveys[home].cities
            if worth > most:
                best, size, most = home, min(group, 3), worth
    return best, size


@stage
def give_home(ledger: Ledger, index: int) -> None:
    firm, home = ledger.now.firms[index], NOBODY
    if ledger.now.table.phase < ledger.rules.late:
        home, _ = _best_home(ledger, firm.owner)
    if home == NOBODY:
        take_free_city(ledger, firm)
    else:
        exchange(ledger, home, index, TREASURY)
    appraise(ledger, index)


@stage
def found_another(ledger: Ledger, seat: int) -> bool:
    """At the highest price at which the player can float it alone."""
    table, rules, player = ledger.now.table, ledger.rules, ledger.now.players[seat]
    index, owned = NOBODY, 0
    for other in range(MINORS, FIRMS):
        owned += ledger.now.firms[other].owner == seat
        if ledger.now.firms[other].owner == NOBODY:
            index = other
    late = table.phase >= rules.late
    case = 0 if table.clock <= 2 else (4 if late else 1) + min(owned, 2)
    key = this_round(ledger, seat * 8 + owned)
    if index == NOBODY or table.left < 3:
        return False
    if not happens(ledger, FOUNDING, key, ledger.model.founding[case]):
        return False
    means, room, minors = player.cash, player.room, 0
    for other in range(MINORS, FIRMS):
        firm = ledger.now.firms[other]
        if firm.owner != seat:
            means += sellable(ledger, seat, firm) * firm.price
            room += sellable(ledger, seat, firm)
        elif late and not is_safe(ledger, firm):  # the player will have to help it to a train
            own_means = firm.cash + firm.treasury * firm.price + revenue(ledger, firm)
            means -= max(0, rules.prices[TYPES - 1] - own_means)
    if not late:
        _, minors = _best_home(ledger, seat)
    shares = 10 - rules.unsold_at_float - minors
    if not (late or minors) or room < shares - 1:
        return False
    for choice in range(1 if late else len(rules.pars)):
        price = rules.chart[rules.pars[choice]].price
        if shares * price <= means:
            _make_way(ledger, seat, shares * price, shares - 1)
            found(ledger, seat, index, rules.pars[choice])
            give_home(ledger, index)
            return True
    return False


@stage
def _make_way(ledger: Ledger, seat: int, cash: int, room: int) -> None:
    """Sell the worst shares of the others' corporations, to have so much cash and room."""
    player = ledger.now.players[seat]
    while player.cash < cash or player.room < room:
        worst = worst_share(ledger, seat, 0)
        if worst == NOBODY:
            return
        firm = ledger.now.firms[worst]
        needed = max(-((player.cash - cash) // firm.price), room - player.room)
        sell(ledger, seat, worst, min(needed, sellable(ledger, seat, firm)))


@stage
def bring_to_float(ledger: Ledger, seat: int, index: int) -> bool:
    """One step toward it: with the connected minor that earns least, or else with cash."""
    firm, player, weakest = ledger.now.firms[index], ledger.now.players[seat], NOBODY
    for minor in range(MINORS):
        given = ledger.now.firms[minor]
        if given.owner != seat or not links(ledger, minor) & firm.members:
            continue
        if weakest == NOBODY or given.rate < ledger.now.firms[weakest].rate:
            weakest = minor
    if weakest != NOBODY:
        exchange(ledger, weakest, index, TREASURY)
    else:
        needed = firm.treasury - ledger.rules.unsold_at_float
        _make_way(ledger, seat, needed * firm.price, needed)
        if player.cash < firm.price or player.room < 1:
            return False
        buy_share(ledger, seat, index, TREASURY)
    if not ledger.appraised >> index & 1:
        appraise(ledger, index)
    return True


@stage
def merge_spent_minor(ledger: Ledger, seat: int) -> bool:
    """Take a share for a minor that has only 2-trains left, while shares are to be had."""
    for minor in range(MINORS if ledger.now.table.phase else 0):
        given = ledger.now.firms[minor]
        if given.owner != seat or longest(given.fleet) > 0:
            continue
        if not happens(ledger, MERGING, this_round(ledger, minor), ledger.model.merging):
            continue
        for index in range(MINORS, FIRMS):
            firm = ledger.now.firms[index]
            if not firm.treasury or firm.operated or not links(ledger, minor) & firm.members:
                continue
            fits = firm.owner != seat or given.engines < train_room(ledger, index)
            if fits and firm.held[seat] < ledger.rules.holding_limit:
                exchange(ledger, minor, index, TREASURY)
                return True
    return False


@stage
def final_exchange(ledger: Ledger) -> None:
    """Going round, each owner takes the best share that a minor of theirs can get."""
    table, idle = ledger.now.table, 0
    while idle < ledger.seats:
        idle = 0 if _give_up_minor(ledger, table.seat) else idle + 1
        table.seat = seat_after(ledger, table.seat)
    table.first_five = NOBODY
    keep_train_limit(ledger)


@kernel
def _give_up_minor(ledger: Ledger, seat: int) -> bool:
    chosen, taker, most = NOBODY, NOBODY, 0
    for minor in range(MINORS):
        given = ledger.now.firms[minor]
        if given.owner != seat:
            continue
        if chosen == NOBODY:
            chosen = minor
        assets, linked = given.cash + 100 * max(0, longest(given.fleet)), links(ledger, minor)
        for index in range(MINORS, FIRMS):
            firm = ledger.now.firms[index]
            if (firm.treasury or firm.pool) and linked & firm.members:
                worth = firm.price + (assets * (firm.held[seat] + 1) // 10 if firm.treasury else 0)
                if worth > most:
                    chosen, taker, most = minor, index, worth
    if taker != NOBODY:
        exchange(ledger, chosen, taker, TREASURY if ledger.now.firms[taker].treasury else POOL)
    elif chosen != NOBODY:
        close(ledger, chosen)
    return chosen != NOBODY
