"""The usual play in an operating round: plain, and alike for everyone but for luck."""

from revenue.compiled.jit import kernel, stage
from revenue.forecasting.interface import (
    BANK,
    DIVIDEND,
    FIRMS,
    GAME_OVER,
    ISSUE,
    MINORS,
    NOBODY,
    PASS,
    POOL,
    PULLMAN,
    RUN,
    TRACK,
    TRAINS,
    TYPES,
    Firm,
    Ledger,
)
from revenue.forecasting.kernels.earning import (
    build,
    count_of,
    longest,
    one,
    revenue,
    revenue_with,
    shortest,
)
from revenue.forecasting.kernels.luck import (
    BUYING,
    POOLING,
    ROUNDING,
    SAVING,
    STRIPPING,
    draw,
    happens,
    this_round,
)
from revenue.forecasting.kernels.moves import (
    buy_train,
    discard,
    go_bankrupt,
    half_of,
    heir_of,
    issue,
    keep_train_limit,
    note,
    pay_minor,
    pay_out,
    sell,
    sellable,
    train_room,
)
from revenue.forecasting.kernels.shares import can_dump, is_safe

_SECOND_TRAIN = 250  # about what it adds to a run
_GLADLY_PAID = 150  # by a president, rather than take a train from another company of theirs
_PRIME = 5  # the operating rounds in which an owner of 2-trains does not rust them
_STRIPPING = 25  # percent. No bot does it, so no fit could find it, but people do


@kernel
def operate(ledger: Ledger, index: int, step: int) -> None:
    """A company's turn, from a step on."""
    table, firm = ledger.now.table, ledger.now.firms[index]
    if step == TRACK:
        build(ledger, index)
    if step <= RUN:
        # Runs come in tens. A draw rounds them, so that a small gain counts on average.
        up = draw(ledger, ROUNDING, this_round(ledger, index), 10) if firm.turns else 5
        table.revenue = (revenue(ledger, firm) + up) // 10 * 10
    if step <= DIVIDEND and index < MINORS:
        pay_minor(ledger, index, table.revenue)
    elif step <= DIVIDEND:
        pay_out(ledger, index, table.revenue, _dividend(ledger, index, table.revenue))
    if step <= TRAINS:
        _shop(ledger, index)
        note(ledger, PASS, index, NOBODY, NOBODY, 0)
    if step <= ISSUE and firm.owner != NOBODY:
        if firm.treasury and firm.operated:
            _raise_capital(ledger, index)
        note(ledger, PASS, index, NOBODY, NOBODY, 0)
    firm.operated = firm.floated


@kernel
def _dividend(ledger: Ledger, index: int, earned: int) -> int:
    """All of it, unless keeping some brings a permanent train within reach, and in good time."""
    table, rules, firm = ledger.now.table, ledger.rules, ledger.now.firms[index]
    if table.next_train < rules.permanent or not table.left:
        return earned
    kept = earned * (10 - firm.treasury) // 10
    lacking = rules.prices[table.next_train] - firm.cash - (earned - kept)
    if lacking <= 0:
        return earned
    if not is_safe(ledger, firm):
        saving = table.phase >= rules.late and lacking > firm.treasury * firm.price
    else:
        pays = lacking <= 2 * kept and lacking + 300 <= table.left * _SECOND_TRAIN
        saving = firm.engines == 1 and pays and happens(ledger, SAVING, index, ledger.model.saving)
        if not saving:
            return earned
    if lacking <= kept and (train_room(ledger, index) > 0 or firm.pullman):
        return half_of(earned) if 2 * lacking < kept else 0
    return half_of(earned) if saving else earned


@kernel
def _shop(ledger: Ledger, index: int) -> None:
    table, firm, rules = ledger.now.table, ledger.now.firms[index], ledger.rules
    while index >= MINORS and not firm.engines:
        _buy_as_forced(ledger, index)
        if firm.owner == NOBODY or table.step == GAME_OVER:
            return
    if not table.left or not firm.cash:
        return
    while firm.cash >= rules.prices[table.next_train] and _wants_new_train(ledger, index):
        if not train_room(ledger, index):
            discard(ledger, index, PULLMAN)
        _buy_listed(ledger, index, table.next_train, BANK)
    if train_room(ledger, index) > 0:
        train = longest(table.pool)
        useful = train >= rules.permanent or (not firm.engines and train >= table.phase - 1)
        if train >= 0 and useful and firm.cash >= rules.prices[train]:
            _buy_listed(ledger, index, train, POOL)
        elif table.left > 1 and firm.cash:
            _trade(ledger, index)
    if firm.cash >= rules.prices[PULLMAN] and table.pullmans and table.phase and not firm.pullman:
        fits = not rules.pullman_in_limit or train_room(ledger, index) > 0
        lasts = is_safe(ledger, firm) or (
            longest(firm.fleet) > 0 and table.next_train <= rules.late
        )
        if fits and lasts:
            buy_train(ledger, index, PULLMAN, BANK, rules.prices[PULLMAN])


@stage
def _buy_listed(ledger: Ledger, index: int, train: int, source: int) -> None:
    phase = ledger.now.table.phase
    buy_train(ledger, index, train, source, ledger.rules.prices[train])
    if ledger.now.table.phase != phase:
        keep_train_limit(ledger)


@kernel
def _wants_new_train(ledger: Ledger, index: int) -> bool:
    table, firm, rules = ledger.now.table, ledger.now.firms[index], ledger.rules
    train, room = table.next_train, train_room(ledger, index)
    if train >= rules.permanent:
        if room <= 0 and not (firm.pullman and rules.pullman_in_limit):
            return False
    elif room <= 0 or count_of(firm.fleet, train) > 1 or _rusts_too_soon(ledger, firm):
        return False
    return happens(ledger, BUYING, this_round(ledger, index), ledger.model.buying[train])


@kernel
def _rusts_too_soon(ledger: Ledger, buyer: Firm) -> bool:
    table, owned = ledger.now.table, 0
    if table.clock >= _PRIME or table.next_train == table.phase:
        return False
    for index in range(FIRMS):
        if ledger.now.firms[index].owner == buyer.owner:
            owned += count_of(ledger.now.firms[index].fleet, 0)
    return ledger.rules.rusts[table.next_train] == 0 and owned > 1


@kernel
def _trade(ledger: Ledger, index: int) -> None:
    table, firm = ledger.now.table, ledger.now.firms[index]
    if index >= MINORS and table.next_train >= ledger.rules.permanent and not is_safe(ledger, firm):
        if table.clock & 1 and happens(ledger, STRIPPING, firm.owner, _STRIPPING):
            _strip_sister(ledger, index)
    elif table.phase < TYPES - 1 and happens(ledger, POOLING, firm.owner, ledger.model.pooling):
        _help_sister(ledger, index)


@stage
def _help_sister(ledger: Ledger, index: int) -> None:
    """Take her oldest train, for a price that leaves her the room and the cash for a new one."""
    firm, rules, new = ledger.now.firms[index], ledger.rules, ledger.now.table.next_train
    for other in range(0 if index < MINORS and new < rules.permanent else MINORS, FIRMS):
        sister = ledger.now.firms[other]
        if sister.owner != firm.owner or other == index or sister.engines < 1 + (other >= MINORS):
            continue
        train, price = shortest(sister.fleet), max(1, rules.prices[new] - sister.cash)
        stuck = price > 1 or train_room(ledger, other) <= 0
        if train >= min(new, rules.permanent) or not stuck or price > firm.cash:
            continue
        gain = revenue_with(ledger, firm, firm.fleet + one(train)) - revenue(ledger, firm)
        if sister.engines > 1 or gain >= revenue(ledger, sister):
            buy_train(ledger, index, train, other, price)
            return


@stage
def _strip_sister(ledger: Ledger, index: int) -> None:
    """Take the only train of a corporation that can be left to a rival in the next stock round."""
    firm = ledger.now.firms[index]
    for other in range(MINORS, FIRMS):
        sister = ledger.now.firms[other]
        if sister.owner != firm.owner or sister.engines != 1 or not is_safe(ledger, sister):
            continue
        seat, heir = ledger.now.table.priority, heir_of(ledger, sister)
        while seat != heir and seat != firm.owner:
            seat = seat + 1 if seat + 1 < ledger.seats else 0
        if seat != heir and can_dump(ledger, sister):
            buy_train(ledger, index, longest(sister.fleet), other, 1)
            return


@stage
def _buy_as_forced(ledger: Ledger, index: int) -> None:
    table, firm, prices = ledger.now.table, ledger.now.firms[index], ledger.rules.prices
    train, source, seat = table.next_train, BANK, firm.owner
    if firm.cash < prices[train] and shortest(table.pool) < train:
        train, source = shortest(table.pool), POOL
    player, lacking = ledger.now.players[seat], prices[train] - firm.cash
    if lacking > min(_GLADLY_PAID, player.cash) and _take_spare(ledger, index, 2):
        return
    if lacking > player.cash:
        means = player.cash
        for other in range(MINORS, FIRMS):
            means += _sellable_in_need(ledger, index, other) * ledger.now.firms[other].price
        if lacking > means and _take_spare(ledger, index, 1):
            return
        _sell_in_need(ledger, index, lacking)
    if lacking <= player.cash:
        _buy_listed(ledger, index, train, source)
    else:
        go_bankrupt(ledger, seat, index)


@stage
def _take_spare(ledger: Ledger, index: int, least: int) -> bool:
    """A train of one of the president's minors, or of a corporation that has `least` or more.

    A corporation gets all the buyer's cash for it, toward the train that it will need in turn.
    """
    firm = ledger.now.firms[index]
    for other in range(FIRMS):
        sister = ledger.now.firms[other]
        if sister.owner == firm.owner and sister.engines >= (1 if other < MINORS else least):
            price = 1 if other < MINORS else max(1, firm.cash)
            if price <= firm.cash + ledger.now.players[firm.owner].cash:
                buy_train(ledger, index, shortest(sister.fleet), other, price)
                return True
    return False


@stage
def _sellable_in_need(ledger: Ledger, index: int, other: int) -> int:
    """The president of `index` must stay so (10.10)."""
    seat, firm = ledger.now.firms[index].owner, ledger.now.firms[other]
    most = sellable(ledger, seat, firm)
    return min(most, firm.held[seat] - firm.held[heir_of(ledger, firm)]) if other == index else most


@kernel
def _sell_in_need(ledger: Ledger, index: int, needed: int) -> None:
    """Shares of the others' corporations go first."""
    seat = ledger.now.firms[index].owner
    player, sold = ledger.now.players[seat], 0
    for own in range(2):
        for other in range(MINORS, FIRMS):
            firm = ledger.now.firms[other]
            if player.cash >= needed or sold >> other & 1 or (firm.owner == seat and not own):
                continue
            most = _sellable_in_need(ledger, index, other)
            if most > 0:
                sell(ledger, seat, other, min(most, -((player.cash - needed) // firm.price)))
                sold |= 1 << other


@kernel
def _raise_capital(ledger: Ledger, index: int) -> None:
    """Issue what the next turn's permanent train needs."""
    table, firm, rules = ledger.now.table, ledger.now.firms[index], ledger.rules
    most, train = min(firm.treasury, rules.pool_limit - firm.pool), table.next_train
    if train < TYPES - 1 and count_of(table.depot, train) <= 3:
        train += 1  # the others will have taken these
    if most <= 0 or train < rules.permanent or table.left < 2:
        return
    needed = -((firm.cash - rules.prices[train]) // firm.price)
    if needed > 0 and not is_safe(ledger, firm):
        issue(ledger, index, min(most, needed))
    elif 0 < needed <= most and (firm.engines == 1 or shortest(firm.fleet) < rules.permanent):
        issue(ledger, index, needed)
