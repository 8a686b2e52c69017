"""Writes a moment of a game into a ledger's books."""

from typing import Any

from revenue.board.rules import MINORS, PHASES, PULLMAN
from revenue.forecasting import interface
from revenue.forecasting.interface import FIRMS, NOBODY
from revenue.forecasting.tables import FIRM_NUMBERS, TRAIN_NUMBERS, cell_number, fleet_number
from revenue.game.presets import TOKEN_FEE
from revenue.game.queries import GameView
from revenue.game.views import CorporationView

_OPERATING_STEPS = {
    "track": interface.TRACK,
    "token": interface.RUN,
    "run": interface.RUN,
    "dividend": interface.DIVIDEND,
    "pullman": interface.TRAINS,
    "train": interface.TRAINS,
    "issue": interface.ISSUE,
}


def write_books(books: Any, game: GameView) -> None:
    """`books` are blank."""
    order = game.operating_order
    _write_firms(books, game, order)
    for player in game.seats:
        entry = books.players[player.seat]
        entry.cash, entry.bankrupt = player.cash, player.bankrupt
        entry.room = player.certificate_limit - player.certificates
    _write_bank(books.table, game)
    _write_turn(books, game, order)


def _write_firms(books: Any, game: GameView, order: tuple[str, ...]) -> None:
    firms = books.firms
    for index in range(FIRMS):
        firms[index].owner = NOBODY
    for name, company in game.companies.items():
        firm, trains = firms[FIRM_NUMBERS[name]], company.trains
        firm.owner, firm.cash, firm.floated = game.seat_of(name), company.cash, True
        firm.fleet, firm.pullman = fleet_number(trains), trains.count(PULLMAN)
        if isinstance(company, CorporationView):
            firm.treasury, firm.pool = company.treasury_shares, company.pool_shares
            firm.cell, firm.price = cell_number(company.cell), company.price
            firm.floated, firm.operated = company.floated, company.operated
            firm.arrival = order.index(name) if name in order else FIRMS
            firm.spare_tokens = company.spare_tokens
            firm.held[: len(game.players)] = company.holdings
    books.table.arrivals, books.table.homeless = FIRMS, NOBODY
    if game.step == "home" and not game.finished:
        index = books.table.homeless = FIRM_NUMBERS[str(game.actor)]
        if not game.ruleset.fee_before_home:
            firms[index].cash -= TOKEN_FEE
            books.table.bank = TOKEN_FEE


def _write_bank(table: Any, game: GameView) -> None:
    bank = game.bank
    new, pool, first = bank.new_trains, bank.pool_trains, bank.next_train
    left = {train: 1 if new[train] is None else new[train] or 0 for train in PHASES}
    table.depot = sum([fleet_number(train) * left[train] for train in PHASES if train >= first])
    table.pool, table.pullmans = fleet_number(pool), (new[PULLMAN] or 0) + pool.count(PULLMAN)
    table.phase, table.next_train = TRAIN_NUMBERS[game.phase], TRAIN_NUMBERS[first]
    table.bank += bank.cash
    table.broken = bank.broken


def _write_turn(books: Any, game: GameView, order: tuple[str, ...]) -> None:
    table, now, turn, step = books.table, game.round, game.turn, game.step_after_discards
    table.clock = 2 * (now.set_number - 1) + max(now.number - 1, 0)
    table.priority = game.priority.seat
    table.first_five = table.operating = table.last_to_act = table.lot = table.leader = NOBODY
    if PHASES[game.phase].late and order and order[0] in MINORS:
        table.first_five = table.priority if game.first_five is None else game.first_five
    solvent = [seat for seat in range(len(game.players)) if not books.players[seat].bankrupt]
    waiting: tuple[str, ...] = ()
    if turn is None:
        table.step = interface.GAME_OVER
    elif lot := turn.auction:
        table.step, table.out = interface.AUCTION, sum(1 << player.seat for player in lot.out)
        table.lot = FIRM_NUMBERS.get(lot.minor or "", NOBODY)
        if lot.leader is not None:
            table.leader, table.bid = lot.leader.seat, lot.high_bid
    elif now.kind == "operating":
        table.step, waiting = _OPERATING_STEPS.get(step, interface.TURN_OVER), turn.waiting
        table.operating, table.revenue = FIRM_NUMBERS.get(game.operating, NOBODY), turn.revenue
    elif now.kind == "stock" and game.passes >= len(solvent):  # only discards are left
        table.step, waiting = interface.TURN_OVER, order
    else:
        table.step = interface.STOCK if now.kind == "stock" else interface.EXCHANGE
        table.seat, table.passes = game.seat_in_turn, game.passes
        if step in ("shares", "exchange"):
            table.has_sold = game.has_sold_in_turn
        else:
            table.seat = next((seat for seat in solvent if seat > table.seat), solvent[0])
        if game.last_to_act is not None:
            table.last_to_act = game.last_to_act
        for seat, name in game.sold_in_round:
            books.players[seat].sold |= 1 << FIRM_NUMBERS[name]
    table.waiting[: len(waiting)] = [FIRM_NUMBERS[name] for name in reversed(waiting)]
    table.waiting_count = len(waiting)
