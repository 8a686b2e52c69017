"""Certificates changing hands: sales, the presidency and floating (5.3 to 5.9, 5.15, 5.16)."""

from revenue.errors import IllegalAction
from revenue.game import events, market
from revenue.game.actions import BANK, POOL, TREASURY, Sell, share_count
from revenue.game.move import Move
from revenue.game.presets import CERTIFICATE_LIMIT, POOL_LIMIT, UNSOLD_AT_FLOAT
from revenue.game.state import PRESIDENT, Holder, State


def require_founded(state: State, corporation: str, rule: str) -> None:
    if corporation not in state.corporations:
        raise IllegalAction(rule, "{:short} has not been founded", corporation)


def transfer(
    state: State, corporation: str, moved: tuple[int, ...], giver: Holder, taker: Holder
) -> None:
    held = dict(state.corporations[corporation].certificates)
    held[giver] = tuple([number for number in held.get(giver, ()) if number not in moved])
    held[taker] = held.get(taker, ()) + moved
    state.update(corporation, certificates=held)


def hand_over(
    state: State,
    corporation: str,
    moved: tuple[int, ...],
    giver: Holder,
    taker: Holder,
    cause: events.Cause,
    amount: int = 0,
) -> None:
    """Transfer certificates, and record it. `amount` is what they are paid with."""
    transfer(state, corporation, moved, giver, taker)
    shares = len(moved) + (PRESIDENT in moved)
    state.record(events.SharesMoved(corporation, shares, giver, taker, cause, amount))


def pick(state: State, move: Move, corporation: str, holder: Holder, shares: int) -> None:
    """Settle which certificates a move takes: those that it names, or else the holder's first."""
    held = state.certificates(holder, corporation)
    if not move.certificates:
        singles = tuple([number for number in held if number != PRESIDENT])
        move.certificates = singles[:shares] if shares <= len(singles) else (*singles, PRESIDENT)
    named = move.certificates
    # Half of the president's certificate can be sold, by taking one share back.
    sizes = (len(named), len(named) + (PRESIDENT in named))
    if len(set(named)) < len(named) or not set(named) <= set(held) or shares not in sizes:
        listed = ", ".join(f"{corporation}_{number}" for number in named[:9])
        raise IllegalAction(
            "1.3", "{} are not {} of {}", listed, share_count(shares), state.named(holder)
        )


def source_of(state: State, corporation: str, named: str | None) -> str:
    return named or (TREASURY if state.shares(TREASURY, corporation) else POOL)


def receive(
    state: State, seat: int, corporation: str, source: str, moved: tuple[int, ...], price: int = 0
) -> None:
    """Give a player a share, with all that follows from it. Without a price, it is for a minor."""
    state.pay(seat, corporation if source == TREASURY else BANK, price, "purchase", corporation)
    hand_over(state, corporation, moved, source, seat, "purchase" if price else "exchange", price)
    settle_presidency(state, corporation)
    unsold = state.certificates(TREASURY, corporation)
    if state.corporations[corporation].floated or len(unsold) > UNSOLD_AT_FLOAT:
        return
    state.update(corporation, floated=True)
    state.record(events.Floated(corporation))
    if state.phase.late:
        proceeds = len(unsold) * state.price(corporation)
        hand_over(state, corporation, unsold, TREASURY, POOL, "flotation", proceeds)
        state.pay(BANK, corporation, proceeds, "flotation", corporation)


def successor(state: State, corporation: str, kept: int) -> int | None:
    """Who takes over from a president who holds `kept` shares, if anyone does (5.9)."""
    president = state.presidents[corporation]
    most = max(1, kept - state.corporations[corporation].unregistered.count(president))
    largest = None
    for seat in state.solvent_from(president):
        if seat != president and (held := state.registered(seat, corporation)) > most:
            largest, most = seat, held
    return largest


def appoint(state: State, corporation: str, seat: int) -> None:
    state.presidents = {**state.presidents, corporation: seat}
    state.record(events.PresidentChanged(corporation, seat))


def swap(state: State, corporation: str, seat: int, giver: Holder, taker: Holder) -> None:
    """`seat` takes the president's certificate from `giver`, and gives two singles to `taker`."""
    transfer(state, corporation, state.certificates(seat, corporation)[:2], seat, taker)
    transfer(state, corporation, (PRESIDENT,), giver, seat)
    if giver != taker:
        state.record(events.SharesMoved(corporation, 2, giver, taker, "bankruptcy"))
    appoint(state, corporation, seat)


def settle_presidency(state: State, corporation: str) -> None:
    president = state.presidents[corporation]
    seat = successor(state, corporation, state.shares(president, corporation))
    if seat is not None:
        swap(state, corporation, seat, president, president)


def certificate_count(state: State, seat: int) -> int:
    held = len(state.minors(seat)) if state.rules.minors_are_certificates else 0
    for corporation in state.corporations.values():
        held += len(corporation.certificates.get(seat, ()))
    return held


def certificate_room(state: State, seat: int) -> int:
    return CERTIFICATE_LIMIT[len(state.names)] - certificate_count(state, seat)


def _must_keep(state: State, seat: int, corporation: str) -> int:
    if state.presidents[corporation] != seat:
        return 0
    others = (other for other in state.solvent_from(0) if other != seat)
    largest = max((state.registered(other, corporation) for other in others), default=0)
    if corporation == state.operating:
        return max(largest, 2)
    return 0 if largest >= 2 else 2


def largest_block(state: State, seat: int, corporation: str) -> int:
    """The most shares that a player can sell now, by 5.3 to 5.5 and the presidency of 10.10."""
    held = state.shares(seat, corporation)
    operated = state.corporations[corporation].operated
    if not held or not operated or corporation in state.sold_in_turn:
        return 0
    room = POOL_LIMIT - state.shares(POOL, corporation)
    return max(0, min(room, held - _must_keep(state, seat, corporation)))


def check_sale(state: State, move: Move, seat: int, sale: Sell) -> None:
    name, who = sale.corporation, state.label(seat)
    require_founded(state, name, "5.3")
    held = state.shares(seat, name)
    if not 1 <= sale.shares <= held:
        raise IllegalAction(
            "5.3", "{} holds {} of {:short}, not {}", who, share_count(held), name, sale.shares
        )
    if not state.corporations[name].operated:
        raise IllegalAction("5.3", "{:short} cannot be sold before it has operated", name)
    if name in state.sold_in_turn:
        move.breach("5.3", "{} has already sold a block of {:short} in this turn", who, name)
    if state.shares(POOL, name) + sale.shares > POOL_LIMIT:
        raise IllegalAction(
            "5.4", "the sale would leave more than 50% of {:short} in the pool", name
        )
    if held - sale.shares < _must_keep(state, seat, name):
        if name == state.operating:
            raise IllegalAction("10.10", "{} must stay president of {:short}", who, name)
        raise IllegalAction("5.5", "no other player holds 20% of {:short} to take it over", name)


def sell(state: State, move: Move, seat: int, sale: Sell) -> None:
    name, kept = sale.corporation, state.shares(seat, sale.corporation) - sale.shares
    pick(state, move, name, seat, sale.shares)
    proceeds = sale.shares * state.price(name)
    state.record(events.SharesMoved(name, sale.shares, seat, POOL, "sale", proceeds))
    transfer(state, name, move.certificates, seat, POOL)
    if PRESIDENT in move.certificates:
        heir = successor(state, name, kept)
        if heir is None:
            raise IllegalAction("5.5", "the president's certificate is never sold into the pool")
        swap(state, name, heir, POOL, POOL)
        if state.shares(seat, name) < kept:
            transfer(state, name, state.certificates(POOL, name)[:1], POOL, seat)
    settle_presidency(state, name)
    state.pay(BANK, seat, proceeds, "sale", name)
    state.move_marker(name, market.down(state.corporations[name].cell, sale.shares))
    state.sold_in_turn |= {name}
