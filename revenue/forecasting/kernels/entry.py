"""The entry point: plays the books from round to round until the game ends, and scores them."""

from revenue.compiled.jit import kernel, stage
from revenue.forecasting.interface import (
    AUCTION,
    BATCH,
    EXCHANGE,
    FIRMS,
    GAME_OVER,
    MINORS,
    NOBODY,
    NONE,
    STOCK,
    TRACK,
    TYPES,
    Books,
    Ledger,
)
from revenue.forecasting.kernels.earning import count_of, raise_values, read_survey, revenue
from revenue.forecasting.kernels.founding import final_exchange, give_home, sell_minors
from revenue.forecasting.kernels.luck import BOARD, DOUBT, SKILL, scrambled, spread
from revenue.forecasting.kernels.moves import keep_train_limit, line_up, seat_after
from revenue.forecasting.kernels.operating import operate
from revenue.forecasting.kernels.script import follow
from revenue.forecasting.kernels.shares import appraise, weigh_risk
from revenue.forecasting.kernels.stock import stock_round

_LONGEST = 40  # operating rounds; a game in which nobody earns would never end
_FULL_DOUBT = 4  # operating rounds from the end; nearer to it, less is in doubt


@kernel
def run(ledger: Ledger, count: int) -> int:
    appraised = ledger.appraised
    for index in range(FIRMS):
        read_survey(ledger, index)
        ledger.yields[index].soon = ledger.yields[index].final = 0
    ledger.founded = ledger.unsold_trains = ledger.luck = 0
    if ledger.script_length:
        _copy_books(ledger)
        follow(ledger)
    for place in range(count):
        number = ledger.first + place
        ledger.luck = scrambled(scrambled(ledger.seed) + number) | 1 << 32 if number else 0
        _begin(ledger)
        _play(ledger)
        _score(ledger, place)
        ledger.appraised = appraised
    return 0


@stage
def _copy_books(ledger: Ledger) -> None:
    now, start, model = ledger.now, ledger.start, ledger.model
    now.table = start.table
    ledger.board_luck = spread(ledger, BOARD, 0, model.board_luck)
    for seat in range(ledger.seats):
        now.players[seat] = start.players[seat]
        now.players[seat].skill = spread(ledger, SKILL, seat, model.skill)
    for index in range(FIRMS):
        now.firms[index] = start.firms[index]


@stage
def _begin(ledger: Ledger) -> None:
    _copy_books(ledger)
    now = ledger.now
    if ledger.priced_phase < ledger.rules.late <= now.table.phase:
        raise_values(ledger)
    _look_ahead(ledger)
    for index in range(MINORS, FIRMS):
        firm = now.firms[index]
        if index == now.table.homeless:
            give_home(ledger, index)
        elif firm.owner != NOBODY and ledger.appraised >> index & 1:
            weigh_risk(ledger, index)
        elif firm.owner != NOBODY and now.table.step == STOCK:
            appraise(ledger, index)
    if now.table.step >= TRACK:
        keep_train_limit(ledger)
    ledger.usual.kind = NONE


@stage
def _play(ledger: Ledger) -> None:
    table = ledger.now.table
    while table.step != GAME_OVER:
        if table.step == EXCHANGE:
            final_exchange(ledger)
            _open_stock_round(ledger)
            continue
        if table.step == AUCTION:
            sell_minors(ledger)
        elif table.step == STOCK:
            stock_round(ledger)
        else:
            _operating_round(ledger)
            if table.step == GAME_OVER or (table.clock & 1 and _set_ends_game(ledger)):
                return
            table.clock += 1
            if not table.clock & 1:
                table.step = EXCHANGE
                if table.first_five == NOBODY:
                    _open_stock_round(ledger)
                else:
                    table.seat = seat_after(ledger, table.first_five - 1)
                continue
        ledger.appraised = 0
        _look_ahead(ledger)
        line_up(ledger)
        table.step, table.operating = TRACK, NOBODY


@kernel
def _operating_round(ledger: Ledger) -> None:
    table = ledger.now.table
    index, step = table.operating, table.step
    while table.step != GAME_OVER:
        if index != NOBODY and ledger.now.firms[index].owner != NOBODY:
            operate(ledger, index, step)
        if not table.waiting_count:
            return
        table.waiting_count -= 1
        index, step = table.waiting[table.waiting_count], TRACK


@kernel
def _set_ends_game(ledger: Ledger) -> bool:
    table, first = ledger.now.table, ledger.start.table.clock
    if table.clock == first | 1:
        for index in range(MINORS, FIRMS):
            firm = ledger.now.firms[index]
            ledger.yields[index].soon += firm.dividends + firm.price
            ledger.founded += firm.owner != NOBODY
        for train in range(TYPES - 1):
            ledger.unsold_trains += count_of(table.depot, train)
    return table.broken > 0 or table.clock - first >= _LONGEST


@stage
def _open_stock_round(ledger: Ledger) -> None:
    table = ledger.now.table
    table.step, table.seat = STOCK, seat_after(ledger, table.priority - 1)
    table.passes, table.has_sold, table.last_to_act = 0, 0, NOBODY
    _look_ahead(ledger)
    for seat in range(ledger.seats):
        player = ledger.now.players[seat]
        player.sold = player.bought = player.settled = player.done = 0
    for index in range(MINORS, FIRMS):
        ledger.now.firms[index].forsaken = 0
        if ledger.now.firms[index].owner != NOBODY:
            appraise(ledger, index)


@stage
def _look_ahead(ledger: Ledger) -> None:
    """How many more rounds the players expect, from what the bank has and what is paid out."""
    table, paid = ledger.now.table, 0
    for index in range(MINORS, FIRMS):
        paid += revenue(ledger, ledger.now.firms[index])
    rounds = 0 if table.broken else table.bank // max(ledger.model.drain, paid)
    table.left = (table.clock + rounds | 1) - table.clock


@kernel
def _worth(books: Books, seat: int) -> int:
    worth = books.players[seat].cash
    for index in range(MINORS, FIRMS):
        worth += books.firms[index].held[seat] * books.firms[index].price
    return worth


@kernel
def _bell(ledger: Ledger, key: int) -> int:
    """About normal, with a standard deviation of 100."""
    total = 0
    for part in range(3):
        total += spread(ledger, DOUBT, 3 * key + part, 100)
    return total


@stage
def _score(ledger: Ledger, place: int) -> None:
    model, phase, now = ledger.model, ledger.priced_phase, ledger.now
    gain = rival = best = 0
    for seat in range(ledger.seats):
        worth = ledger.worths[seat * BATCH + place] = _worth(now, seat)
        gain += worth - _worth(ledger.start, seat)
        if seat != ledger.me:
            rival = max(rival, worth)
    ledger.leads[place] = ledger.worths[ledger.me * BATCH + place] - rival
    gain //= ledger.seats
    rounds = min(now.table.clock - ledger.start.table.clock, _FULL_DOUBT)
    shared = 100 * (model.bias[phase] - 100) + _bell(ledger, 7) * model.shared_doubt[phase]
    for seat in range(ledger.seats):
        worth = ledger.worths[seat * BATCH + place]
        error = gain * (shared + _bell(ledger, seat) * model.own_doubt[phase]) // 10_000
        error += (worth - _worth(ledger.start, seat) - gain) * (model.trust[phase] - 100) // 100
        if not ledger.start.players[seat].bankrupt:
            worth = max(0, worth + error * rounds // _FULL_DOUBT)
        ledger.worths[seat * BATCH + place], best = worth, max(best, worth)
    ledger.winners[place] = 0
    for seat in range(ledger.seats):
        if ledger.worths[seat * BATCH + place] == best:
            ledger.winners[place] |= 1 << seat
    ledger.rounds[place] = now.table.clock - ledger.start.table.clock
    for index in range(MINORS, FIRMS):
        ledger.yields[index].final += now.firms[index].dividends + now.firms[index].price
