"""A president who cannot raise a train's price (section 11)."""

from revenue.errors import IllegalAction
from revenue.game import events, shares
from revenue.game.actions import BANK, POOL, Sell
from revenue.game.move import Move
from revenue.game.state import PRESIDENT, State
from revenue.game.steps import discard, emergency, merging, turns
from revenue.game.steps.step import NEXT_TURN


def declare(state: State, move: Move) -> None:
    company, rules = state.operating, state.rules
    seat = state.presidents[company]
    if not emergency.must_buy(state):
        raise IllegalAction("11.1", "{:company} is not forced to buy a train", company)
    if not emergency.hopeless(state):
        move.breach("11.1", "{} can raise the price of the cheapest train", state.label(seat))
    state.record(events.WentBankrupt(seat))
    sold = state.sold_in_turn
    for name, block in emergency.blocks_for_sale(state).items():
        if block:
            shares.sell(state, Move(action=Sell(name, block)), seat, Sell(name, block))
    state.bankrupt |= {seat}
    for name in state.by_price():
        (_forfeit_singly if rules.forfeit_singly else _forfeit)(state, seat, name)
    leaderless = [
        name
        for name in state.roster()
        if name in state.corporations and PRESIDENT in state.certificates(POOL, name)
    ]
    state.pay(
        seat, BANK if company in leaderless else company, state.cash[seat], "bankruptcy", company
    )
    for name in leaderless:
        state.record(events.Closed(name))
        state.close_company(name)
        state.wiped_out = (*(other for other in state.wiped_out if other != name), name)
    for minor in state.minors(seat):
        merging.close(state, minor)
    _reorder(state, keep_next=rules.next_before_sorting and company in leaderless)
    if rules.heir_inherits_sales:
        state.sold_in_turn = sold
    else:
        state.sold_in_turn, state.last_sale = frozenset(), 0
    if len(state.bankrupt) == len(state.names) - 1:
        state.ending = "bankruptcy"
    elif company in leaderless:
        discard.then(state, NEXT_TURN)


def _reorder(state: State, keep_next: bool) -> None:
    following = [name for name in state.waiting if name in state.presidents][:1]
    turns.sort_waiting(state)
    if keep_next:
        state.waiting = tuple(dict.fromkeys((*following, *state.waiting)))


def _forfeit(state: State, seat: int, name: str) -> None:
    held = state.certificates(seat, name)
    if held:
        shares.hand_over(state, name, held, seat, POOL, "bankruptcy")
    if PRESIDENT in held and (heir := shares.successor(state, name, 0)) is not None:
        shares.swap(state, name, heir, POOL, POOL)


def _forfeit_singly(state: State, seat: int, name: str) -> None:
    """The site's 11.3: each listed certificate goes to the pool from wherever it is by then."""
    for number in state.certificates(seat, name):
        holders = state.corporations[name].certificates
        holder = next(holder for holder, held in holders.items() if number in held)
        shares.hand_over(state, name, (number,), holder, POOL, "bankruptcy")
        president = state.presidents[name]
        kept = state.shares(president, name)
        heir = _next_president(state, name, seat)
        if heir is None:
            continue
        if number == PRESIDENT and kept < 2:
            shares.swap(state, name, heir, POOL, POOL)
        elif number == PRESIDENT:
            shares.swap(state, name, heir, POOL, president)
            if state.rules.register_lags:
                missed = state.corporations[name].unregistered
                state.update(name, unregistered=(*missed, president, president))
        elif PRESIDENT in state.certificates(president, name):
            shares.swap(state, name, heir, president, president)
        else:
            shares.appoint(state, name, heir)  # in name only: the certificate stays in the pool


def _next_president(state: State, name: str, leaving: int) -> int | None:
    """By the site's register, on which the bankrupt player still stands, and can win it back."""
    president = state.presidents[name]
    if not state.rules.register_lags:
        return shares.successor(state, name, state.shares(president, name))
    around = ((president + step) % len(state.names) for step in range(len(state.names)))
    seats = [seat for seat in around if seat in (president, leaving) or seat not in state.bankrupt]
    largest = max(seats, key=lambda seat: state.registered(seat, name))
    return largest if largest != president and state.shares(largest, name) >= 2 else None
