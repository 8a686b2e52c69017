"""A forced purchase that a corporation cannot pay for (10.8 to 10.10)."""

from collections.abc import Iterator
from itertools import count

from revenue.board.rules import MINORS
from revenue.errors import IllegalAction
from revenue.game import depot, shares
from revenue.game.actions import Action, Bankrupt, Sell, share_count
from revenue.game.move import Move
from revenue.game.state import State
from revenue.game.steps import running, turns
from revenue.text import Message


def must_buy(state: State) -> bool:
    if state.operating in MINORS or state.trains[state.operating]:
        return False
    return not state.rules.forced_only_with_route or running.has_paying_route(state)


def funds(state: State) -> int:
    """The cash of the operating company and its president together."""
    return state.cash[state.operating] + state.cash[state.presidents[state.operating]]


def shortfall(state: State) -> int:
    return depot.cheapest_price(state) - funds(state) if must_buy(state) else 0


def top_up(state: State, price: int) -> None:
    """The president pays what the operating company lacks of a price."""
    company = state.operating
    lacking = price - state.cash[company]
    if lacking <= 0:
        return
    if not must_buy(state) or price > funds(state):
        raise IllegalAction("10.9", "{:company} cannot pay {}", company, price)
    state.pay(state.presidents[company], company, lacking, "contribution", company)


def blocks_for_sale(state: State) -> dict[str, int]:
    seat = state.presidents[state.operating]
    return {name: shares.largest_block(state, seat, name) for name in state.by_price()}


def _proceeds(state: State, blocks: dict[str, int]) -> int:
    return sum(number * state.price(name) for name, number in blocks.items())


def hopeless(state: State) -> bool:
    return _proceeds(state, blocks_for_sale(state)) < shortfall(state)


def _too_small(state: State, sale: Sell) -> bool:
    """Whether a block would put a price out of reach that larger ones can raise."""
    blocks = blocks_for_sale(state) | {sale.corporation: sale.shares}
    return _proceeds(state, blocks) < shortfall(state) and not hopeless(state)


def _check_block(state: State, sale: Sell) -> None:
    """Each corporation is sold in one block, so a small one could end in bankruptcy (10.10)."""
    largest = blocks_for_sale(state).get(sale.corporation, 0)
    if 0 < sale.shares < largest and _too_small(state, sale):
        name, who = sale.corporation, state.label(state.presidents[state.operating])
        least = next(n for n in count(sale.shares) if not _too_small(state, Sell(name, n)))
        cause = Message("{} is lacking, and {:short} is sold in one block", shortfall(state), name)
        raise IllegalAction("10.10", "{}: {} must sell {} of it", cause, who, share_count(least))


def choices(state: State) -> Iterator[Action]:
    short = shortfall(state)
    if short <= 0:
        return
    for name, block in blocks_for_sale(state).items():
        for number in range(1, block + 1):
            sale = Sell(name, number)
            if (number - 1) * state.price(name) < short and not _too_small(state, sale):
                yield sale
    if hopeless(state):
        yield Bankrupt()


def sell(state: State, move: Move, sale: Sell) -> None:
    seat, short = state.presidents[state.operating], shortfall(state)
    if not must_buy(state):
        raise IllegalAction("10.10", "shares are sold here only to pay for a forced purchase")
    if short <= 0:
        move.breach("10.10", "there is already enough cash for the bank's cheapest train")
    shares.check_sale(state, move, seat, sale)
    if move.site is None and state.rules.whole_blocks:
        _check_block(state, sale)
    state.last_sale = state.price(sale.corporation)
    if (sale.shares - 1) * state.last_sale >= short > 0:
        move.breach("10.10", "a smaller block would cover the shortfall of {}", short)
    shares.sell(state, move, seat, sale)
    turns.sort_waiting(state)
