"""A forced purchase that a corporation cannot pay for, and bankruptcy (10.8 to 10.10, 11)."""

from collections.abc import Iterator
from itertools import count

from revenue.board.rules import MINORS
from revenue.errors import IllegalAction
from revenue.game import depot, shares
from revenue.game.actions import BANK, POOL, Action, Bankrupt, Sell
from revenue.game.move import Move
from revenue.game.state import PRESIDENT, State
from revenue.game.steps import discard, merging, running, turns
from revenue.game.steps.step import NEXT_TURN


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
        raise IllegalAction("10.9", f"{state.label(company)} cannot pay {price}")
    state.say(state.presidents[company], f"contributes {lacking}")
    state.pay(state.presidents[company], company, lacking)


def _blocks(state: State) -> dict[str, int]:
    seat = state.presidents[state.operating]
    return {name: shares.largest_block(state, seat, name) for name in state.by_price()}


def hopeless(state: State) -> bool:
    return sum(n * state.price(name) for name, n in _blocks(state).items()) < shortfall(state)


def _too_small(state: State, sale: Sell) -> bool:
    """Whether a block would put a price out of reach that larger ones can raise."""
    blocks = _blocks(state) | {sale.corporation: sale.shares}
    raised = sum(number * state.price(name) for name, number in blocks.items())
    return raised < shortfall(state) and not hopeless(state)


def _check_block(state: State, sale: Sell) -> None:
    """Each corporation is sold in one block, so a small one could end in bankruptcy (10.10)."""
    if 0 < sale.shares < _blocks(state).get(sale.corporation, 0) and _too_small(state, sale):
        name, who = sale.corporation, state.label(state.presidents[state.operating])
        least = next(n for n in count(sale.shares) if not _too_small(state, Sell(name, n)))
        cause = f"{shortfall(state)} is lacking, and {name} is sold in one block"
        raise IllegalAction("10.10", f"{cause}: {who} must sell {shares.count(least)} of it")


def choices(state: State) -> Iterator[Action]:
    short = shortfall(state)
    for name, block in _blocks(state).items():
        for number in range(1, block + 1):
            if (number - 1) * state.price(name) < short and not _too_small(
                state, Sell(name, number)
            ):
                yield Sell(name, number)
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
        move.breach("10.10", f"a smaller block would cover the shortfall of {short}")
    shares.sell(state, move, seat, sale)
    turns.sort_waiting(state)


def go_bankrupt(state: State, move: Move) -> None:
    company = state.operating
    seat = state.presidents[company]
    if not must_buy(state):
        raise IllegalAction("11.1", f"{state.label(company)} is not forced to buy a train")
    if not hopeless(state):
        move.breach("11.1", f"{state.label(seat)} can raise the price of the cheapest train")
    state.say(seat, "goes bankrupt")
    for name, block in _blocks(state).items():
        if block:
            shares.sell(state, Move(action=Sell(name, block)), seat, Sell(name, block))
    state.bankrupt |= {seat}
    forfeit = _forfeit_singly if state.rules.forfeit_singly else _forfeit
    for name in state.by_price():
        forfeit(state, seat, name)
    leaderless = [name for name in state.by_price() if PRESIDENT in state.certificates(POOL, name)]
    state.pay(seat, BANK if company in leaderless else company, state.cash[seat])
    for name in leaderless:
        state.say(name, "has no president and closes; it may be founded again")
        state.close_company(name)
    for minor in state.minors(seat):
        merging.close(state, minor)
    turns.sort_waiting(state)
    state.sold_in_turn, state.last_sale = frozenset(), 0
    if len(state.bankrupt) == len(state.names) - 1:
        state.ending = "bankruptcy"
    elif company in leaderless:
        discard.then(state, NEXT_TURN)


def _forfeit(state: State, seat: int, name: str) -> None:
    held = state.certificates(seat, name)
    shares.transfer(state, name, held, seat, POOL)
    if PRESIDENT in held and (heir := shares.successor(state, name, 0)) is not None:
        shares.swap(state, name, heir, POOL, POOL)


def _forfeit_singly(state: State, seat: int, name: str) -> None:
    """The site's 11.3: each listed certificate goes to the pool from wherever it is by then."""
    for number in state.certificates(seat, name):
        holders = state.corporations[name].certificates
        holder = next(holder for holder, held in holders.items() if number in held)
        shares.transfer(state, name, (number,), holder, POOL)
        president = state.presidents[name]
        kept = state.shares(president, name)
        heir = shares.successor(state, name, kept)
        if heir is None:
            continue
        if number == PRESIDENT:
            shares.swap(state, name, heir, POOL, president if kept >= 2 else POOL)
        elif PRESIDENT in state.certificates(president, name):
            shares.swap(state, name, heir, president, president)
        else:
            shares.appoint(state, name, heir)  # in name only: the certificate stays in the pool
