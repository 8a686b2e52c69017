"""Following the moves of a game that was played, to test the ledger and to fit it."""

from revenue.compiled.jit import stage
from revenue.forecasting import interface
from revenue.forecasting.interface import MINORS, PULLMAN, Ledger
from revenue.forecasting.kernels.earning import build, revenue, take_free_city
from revenue.forecasting.kernels.moves import (
    buy_share,
    buy_train,
    close,
    discard,
    end_stock_round,
    exchange,
    found,
    go_bankrupt,
    issue,
    pay_minor,
    pay_out,
    sell,
)


@stage
def follow(ledger: Ledger) -> None:
    for place in range(ledger.script_length):
        note = ledger.script[place]
        kind, index, firm = note.kind, note.firm, ledger.now.firms[note.firm]
        if kind == interface.PAY:
            build(ledger, index)
            ledger.expected[place] = revenue(ledger, firm)
            if index < MINORS:
                pay_minor(ledger, index, note.item)
            else:
                pay_out(ledger, index, note.item, note.amount)
        elif kind == interface.BUY_TRAIN:
            buy_train(ledger, index, note.item, note.other, note.amount)
        elif kind == interface.DISCARD and (note.item != PULLMAN or firm.pullman):
            discard(ledger, index, note.item)
        elif kind == interface.ISSUE_SHARES:
            issue(ledger, index, note.amount)
        elif kind == interface.BUY_SHARE:
            buy_share(ledger, note.item, index, note.other)
        elif kind == interface.SELL:
            sell(ledger, note.item, index, note.amount)
        elif kind == interface.FOUND:
            found(ledger, note.item, index, note.other)
        elif kind == interface.MERGE:
            exchange(ledger, note.item, index, note.other)
        elif kind == interface.HOME:
            take_free_city(ledger, firm)
        elif kind == interface.CLOSE:
            close(ledger, index)
        elif kind == interface.BANKRUPT:
            go_bankrupt(ledger, note.item, index)
        elif kind == interface.END_STOCK_ROUND:
            end_stock_round(ledger)
