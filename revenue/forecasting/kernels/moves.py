"""The game's moves, as far as they concern money. They trust their caller.

Every figure comes from the engine's tables, and a test plays whole games here and in the engine.
"""

from revenue.compiled.jit import kernel, stage
from revenue.forecasting.interface import (
    BANK,
    BUY_SHARE,
    BUY_TRAIN,
    DISCARD,
    FIRMS,
    FOUND,
    GAME_OVER,
    ISSUE_SHARES,
    MERGE,
    MINORS,
    NOBODY,
    NONE,
    PAY,
    POOL,
    PULLMAN,
    SELL,
    TREASURY,
    TYPES,
    Firm,
    Ledger,
)
from revenue.forecasting.kernels.earning import (
    count_of,
    one,
    raise_values,
    set_fleet,
    shortest,
    take_over_track,
)


@kernel
def note(ledger: Ledger, kind: int, firm: int, other: int, item: int, amount: int) -> None:
    """Keep the first move of a playout."""
    usual = ledger.usual
    if usual.kind == NONE:
        usual.kind, usual.firm, usual.other = kind, firm, other
        usual.item, usual.amount = item, amount


@kernel
def draw_on_bank(ledger: Ledger, amount: int) -> None:
    table = ledger.now.table
    table.bank -= amount
    if table.bank < 0:
        table.broken = 1


@kernel
def move_marker(ledger: Ledger, firm: Firm, cell: int) -> None:
    if cell != firm.cell:
        ledger.now.table.arrivals += 1
        firm.cell, firm.price = cell, ledger.rules.chart[cell].price
        firm.arrival = ledger.now.table.arrivals


@kernel
def drop_marker(ledger: Ledger, firm: Firm, rows: int) -> None:
    cell = firm.cell
    for _ in range(rows):
        cell = ledger.rules.chart[cell].down
    move_marker(ledger, firm, cell)


@kernel
def pay_minor(ledger: Ledger, index: int, revenue: int) -> None:
    minor = ledger.now.firms[index]
    minor.cash += revenue // 2
    ledger.now.players[minor.owner].cash += revenue // 2
    draw_on_bank(ledger, revenue)


@kernel
def half_of(revenue: int) -> int:
    """What shareholders get of a half payout (9.13)."""
    return revenue - revenue // 20 * 10


@kernel
def pay_out(ledger: Ledger, index: int, revenue: int, paid: int) -> None:
    note(ledger, PAY, index, NOBODY, revenue, paid)
    firm, each = ledger.now.firms[index], paid // 10
    firm.cash += revenue - paid + each * firm.treasury
    firm.dividends += each
    for seat in range(ledger.seats):
        ledger.now.players[seat].cash += each * firm.held[seat]
    draw_on_bank(ledger, revenue - each * firm.pool)
    if not paid:
        move_marker(ledger, firm, ledger.rules.chart[firm.cell].left)
    elif paid >= firm.price:
        move_marker(ledger, firm, ledger.rules.chart[firm.cell].right)


@kernel
def train_room(ledger: Ledger, index: int) -> int:
    rules, phase, firm = ledger.rules, ledger.now.table.phase, ledger.now.firms[index]
    limit = rules.minor_limit[phase] if index < MINORS else rules.corporation_limit[phase]
    return limit - firm.engines - firm.pullman * rules.pullman_in_limit


@stage
def discard(ledger: Ledger, index: int, train: int) -> None:
    note(ledger, DISCARD, index, NOBODY, train, 0)
    firm, table = ledger.now.firms[index], ledger.now.table
    if train == PULLMAN:
        firm.pullman -= 1
        table.pullmans += 1
    else:
        set_fleet(ledger, firm, firm.fleet - one(train))
        table.pool += one(train)


@kernel
def return_pullmans(ledger: Ledger, index: int) -> None:
    firm = ledger.now.firms[index]
    while firm.pullman > min(firm.engines, 1):
        discard(ledger, index, PULLMAN)


@stage
def keep_train_limit(ledger: Ledger) -> None:
    """Whoever is over the limit gives up the Pullman, and then the shortest trains."""
    for index in range(FIRMS):
        firm = ledger.now.firms[index]
        while firm.owner != NOBODY and train_room(ledger, index) < 0:
            first = firm.pullman and ledger.rules.pullman_in_limit
            discard(ledger, index, PULLMAN if first else shortest(firm.fleet))


@stage
def start_phase(ledger: Ledger, phase: int, buyer: int) -> None:
    table, rusted = ledger.now.table, ledger.rules.rusts[phase]
    table.phase = phase
    if phase == ledger.rules.late:
        table.first_five = buyer
        raise_values(ledger)
    if rusted != NOBODY:
        table.pool -= count_of(table.pool, rusted) * one(rusted)
        for index in range(FIRMS):
            firm = ledger.now.firms[index]
            if count_of(firm.fleet, rusted):
                set_fleet(ledger, firm, firm.fleet - count_of(firm.fleet, rusted) * one(rusted))
                return_pullmans(ledger, index)


@stage
def buy_train(ledger: Ledger, index: int, train: int, source: int, price: int) -> None:
    """The president pays what the company cannot."""
    note(ledger, BUY_TRAIN, index, source, train, price)
    firm, table = ledger.now.firms[index], ledger.now.table
    ledger.now.players[firm.owner].cash -= max(0, price - firm.cash)
    firm.cash = max(0, firm.cash - price)
    if source >= 0:
        seller = ledger.now.firms[source]
        seller.cash += price
        set_fleet(ledger, seller, seller.fleet - one(train))
        return_pullmans(ledger, source)
    else:
        table.bank += price
    if train == PULLMAN:
        firm.pullman += 1
        table.pullmans -= 1
        return
    set_fleet(ledger, firm, firm.fleet + one(train))
    if source == POOL:
        table.pool -= one(train)
    elif source == BANK:
        if train < TYPES - 1:
            table.depot -= one(train)
            table.next_train = shortest(table.depot)
        if train > table.phase:
            start_phase(ledger, train, firm.owner)


@kernel
def issue(ledger: Ledger, index: int, shares: int) -> None:
    """A negative number redeems."""
    note(ledger, ISSUE_SHARES, index, NOBODY, NOBODY, shares)
    firm = ledger.now.firms[index]
    firm.cash += shares * firm.price
    draw_on_bank(ledger, shares * firm.price)
    firm.treasury -= shares
    firm.pool += shares
    drop_marker(ledger, firm, shares)


@kernel
def heir_of(ledger: Ledger, firm: Firm) -> int:
    """The largest holder beside the president; among equals, the next clockwise (5.9)."""
    heir, seat = NOBODY, firm.owner
    for _ in range(ledger.seats - 1):
        seat = seat + 1 if seat + 1 < ledger.seats else 0
        if heir == NOBODY or firm.held[seat] > firm.held[heir]:
            heir = seat
    return heir


@kernel
def appoint(ledger: Ledger, firm: Firm, seat: int) -> None:
    """The president's two shares are one certificate."""
    ledger.now.players[firm.owner].room -= 1
    ledger.now.players[seat].room += 1
    firm.owner = seat


@kernel
def hand_over(ledger: Ledger, seat: int, firm: Firm, source: int) -> None:
    if source == TREASURY:
        firm.treasury -= 1
    else:
        firm.pool -= 1
    firm.held[seat] += 1
    ledger.now.players[seat].room -= 1
    if firm.held[seat] > firm.held[firm.owner]:
        appoint(ledger, firm, seat)
    if not firm.floated and firm.treasury <= ledger.rules.unsold_at_float:
        firm.floated = 1
        if ledger.now.table.phase >= ledger.rules.late:
            firm.cash += firm.treasury * firm.price
            draw_on_bank(ledger, firm.treasury * firm.price)
            firm.pool += firm.treasury
            firm.treasury = 0


@kernel
def buy_share(ledger: Ledger, seat: int, index: int, source: int) -> None:
    note(ledger, BUY_SHARE, index, source, seat, 1)
    firm, player = ledger.now.firms[index], ledger.now.players[seat]
    player.cash -= firm.price
    player.bought |= 1 << index
    if source == TREASURY:
        firm.cash += firm.price
    else:
        ledger.now.table.bank += firm.price
    hand_over(ledger, seat, firm, source)


@kernel
def sellable(ledger: Ledger, seat: int, firm: Firm) -> int:
    """The largest block that the rules allow."""
    if not firm.held[seat] or not firm.operated:
        return 0
    kept = 2 if firm.owner == seat and firm.held[heir_of(ledger, firm)] < 2 else 0
    return max(0, min(firm.held[seat] - kept, ledger.rules.pool_limit - firm.pool))


@stage
def sell(ledger: Ledger, seat: int, index: int, shares: int) -> None:
    note(ledger, SELL, index, NOBODY, seat, shares)
    firm, player = ledger.now.firms[index], ledger.now.players[seat]
    player.cash += shares * firm.price
    draw_on_bank(ledger, shares * firm.price)
    player.room += shares
    player.sold |= 1 << index
    firm.held[seat] -= shares
    firm.pool += shares
    if firm.owner == seat and firm.held[heir_of(ledger, firm)] > firm.held[seat]:
        appoint(ledger, firm, heir_of(ledger, firm))
    drop_marker(ledger, firm, shares)


@stage
def found(ledger: Ledger, seat: int, index: int, cell: int) -> None:
    """It has no home yet."""
    firm, player, rules = ledger.now.firms[index], ledger.now.players[seat], ledger.rules
    firm.cell = NOBODY
    move_marker(ledger, firm, cell)
    note(ledger, FOUND, index, cell, seat, firm.price)
    firm.owner, firm.cash = seat, 2 * firm.price - rules.token_fee
    firm.held[seat], firm.treasury, firm.pool = 2, 8, 0
    firm.floated = firm.operated = 0
    firm.members, firm.survey, firm.spare_tokens = 1 << index, NOBODY, rules.tokens
    firm.promise = rules.tokens * ledger.model.city_to_come
    player.cash -= 2 * firm.price
    player.room -= 1
    ledger.now.table.bank += rules.token_fee


@stage
def close(ledger: Ledger, index: int) -> None:
    """Cash goes to the bank, and trains to the pool."""
    firm, table = ledger.now.firms[index], ledger.now.table
    table.bank += firm.cash
    table.pool += firm.fleet
    table.pullmans += firm.pullman
    if index < MINORS:
        ledger.now.players[firm.owner].room += ledger.rules.minors_are_certificates
    firm.owner = NOBODY
    firm.fleet = firm.engines = firm.pullman = firm.cash = firm.price = 0
    firm.treasury = firm.pool = firm.floated = firm.operated = 0
    for seat in range(ledger.seats):
        firm.held[seat] = 0


@stage
def exchange(ledger: Ledger, minor: int, index: int, source: int) -> None:
    """Only for a treasury share does the corporation get what the minor has (12.5)."""
    note(ledger, MERGE, index, source, minor, 0)
    firm, given = ledger.now.firms[index], ledger.now.firms[minor]
    seat = given.owner
    if source == TREASURY:
        take_over_track(ledger, firm, minor)
        set_fleet(ledger, firm, firm.fleet + given.fleet)
        firm.cash += given.cash
        firm.pullman += given.pullman
        given.fleet = given.cash = given.pullman = 0
        return_pullmans(ledger, index)
    close(ledger, minor)
    if source != NOBODY:
        hand_over(ledger, seat, firm, source)


@stage
def go_bankrupt(ledger: Ledger, seat: int, index: int) -> None:
    """For the corporation `index`, after every sale that was possible (11.3 to 11.7)."""
    player = ledger.now.players[seat]
    for other in range(FIRMS):
        firm = ledger.now.firms[other]
        firm.pool += firm.held[seat]
        firm.held[seat] = 0
        if firm.owner == seat and firm.held[heir_of(ledger, firm)] >= 2:
            appoint(ledger, firm, heir_of(ledger, firm))
        elif firm.owner == seat:
            for holder in range(ledger.seats):
                ledger.now.players[holder].room += firm.held[holder]
            close(ledger, other)
    if ledger.now.firms[index].owner == NOBODY:
        ledger.now.table.bank += player.cash
    else:
        ledger.now.firms[index].cash += player.cash
    player.cash, player.bankrupt = 0, 1
    if solvent_count(ledger) < 2:
        ledger.now.table.step = GAME_OVER


@kernel
def solvent_count(ledger: Ledger) -> int:
    count = 0
    for seat in range(ledger.seats):
        count += 1 - ledger.now.players[seat].bankrupt
    return count


@kernel
def seat_after(ledger: Ledger, seat: int) -> int:
    """The next player who is still in the game."""
    while True:
        seat = seat + 1 if seat + 1 < ledger.seats else 0
        if not ledger.now.players[seat].bankrupt:
            return seat


@stage
def end_stock_round(ledger: Ledger) -> None:
    """Corporations that the players own entirely go up, in price order (5.2)."""
    table = ledger.now.table
    if table.last_to_act != NOBODY:
        table.priority = seat_after(ledger, table.last_to_act)
    line_up(ledger)
    for place in range(table.waiting_count - 1, -1, -1):
        firm = ledger.now.firms[table.waiting[place]]
        if table.waiting[place] >= MINORS and not firm.treasury and not firm.pool:
            move_marker(ledger, firm, ledger.rules.chart[firm.cell].up)


@kernel
def standing(ledger: Ledger, firm: Firm) -> int:
    """The higher operates first (4.3)."""
    return (firm.price << 32) + (ledger.rules.chart[firm.cell].column << 24) - firm.arrival


@stage
def line_up(ledger: Ledger) -> None:
    """The order of an operating round (6.1)."""
    table, firms, count = ledger.now.table, ledger.now.firms, 0
    for index in range(MINORS, FIRMS):
        if firms[index].floated:
            place, own = count, standing(ledger, firms[index])
            while place and standing(ledger, firms[table.waiting[place - 1]]) > own:
                table.waiting[place] = table.waiting[place - 1]
                place -= 1
            table.waiting[place] = index
            count += 1
    for index in range(MINORS - 1, -1, -1):
        if firms[index].owner != NOBODY:
            table.waiting[count] = index
            count += 1
    table.waiting_count = count
