"""The minor auction (section 3)."""

from collections.abc import Iterator

from msgspec.structs import replace

from revenue.board.hexes import MINOR_HOMES
from revenue.board.rules import MINORS
from revenue.errors import IllegalAction
from revenue.game import events
from revenue.game.actions import BANK, Action, Bid, Choose, Pass
from revenue.game.move import Move
from revenue.game.presets import OPENING_BID, RAISE
from revenue.game.state import Auction, State, Train
from revenue.game.steps.step import NEXT_ROUND, Step

_FALL = 10


def _lot(state: State) -> Auction:
    assert state.auction is not None
    return state.auction


def _waits(state: State) -> bool:
    lot = _lot(state)
    return lot.minor is None or state.cash[state.turn] >= lot.price


def _choices(state: State) -> Iterator[Action]:
    lot, cash = _lot(state), state.cash[state.turn]
    top = cash - cash % RAISE
    up_to = top if OPENING_BID <= lot.price < top else None
    if lot.minor is not None:
        yield from (Bid(lot.minor, lot.price, up_to), Pass())
        return
    for minor in MINORS:
        if minor not in state.presidents:
            if cash >= lot.price:
                yield Bid(minor, lot.price, up_to)
            yield Choose(minor)


def _play(state: State, move: Move) -> None:
    match move.action:
        case Choose(minor):
            _put_up(state, minor)
            state.record(events.MinorChosen(state.turn, minor, None))
            _decline(state)
        case Bid(named, price):
            lot = _lot(state)
            bid_on = named or lot.minor
            if bid_on is None:
                raise IllegalAction("3.1", f"no minor is up yet; name one, as in 'bid 7 {price}'")
            if bid_on != lot.minor:
                _put_up(state, bid_on)
            move.action = Bid(bid_on, price)
            _bid(state, price)
        case _:
            if _lot(state).minor is None:
                raise IllegalAction("3.1", "{} must choose a minor", state.label(state.turn))
            state.record(events.Passed(state.turn, "auction"))
            _decline(state)


def _put_up(state: State, minor: str) -> None:
    lot = _lot(state)
    if lot.minor is not None:
        raise IllegalAction("3.1", f"minor {lot.minor} is up for auction")
    if minor in state.presidents:
        raise IllegalAction("3.1", f"minor {minor} is already sold")
    state.auction = replace(lot, minor=minor)


def _bid(state: State, price: int) -> None:
    lot, seat = _lot(state), state.turn
    if lot.price < OPENING_BID:
        if price != lot.price:
            raise IllegalAction("3.4", f"minor {lot.minor} is offered at exactly {lot.price}")
        _award(state, seat, price)
        return
    if price < lot.price or price % RAISE:
        raise IllegalAction("3.2", f"a bid must be a multiple of {RAISE}, and {lot.price} or more")
    if price > state.cash[seat]:
        raise IllegalAction("3.2", "{} has only {}", state.label(seat), state.cash[seat])
    state.record(events.MinorChosen(seat, str(lot.minor), price))
    state.auction = replace(lot, price=price + RAISE, leader=seat)
    _next_bidder(state, seat)


def _decline(state: State) -> None:
    lot = _lot(state)
    if lot.leader is not None:
        state.auction = replace(lot, out=lot.out | {state.turn})
        _next_bidder(state, lot.leader)
        return
    state.turn = (state.turn + 1) % len(state.names)
    if state.turn == lot.chooser:
        state.auction = replace(lot, price=lot.price - _FALL)
        if lot.price == _FALL:
            _award(state, lot.chooser, 0)
        else:
            state.record(events.MinorOffered(str(lot.minor), lot.price - _FALL))


def _next_bidder(state: State, leader: int) -> None:
    lot = _lot(state)
    rivals = [seat for seat in state.solvent_from(leader)[1:] if seat not in lot.out]
    if rivals:
        state.turn = rivals[0]
    else:
        _award(state, leader, lot.price - RAISE)


def _award(state: State, seat: int, price: int) -> None:
    lot = _lot(state)
    assert lot.minor is not None
    state.pay(seat, BANK, price, "auction", lot.minor)
    state.record(events.MinorSold(seat, lot.minor, price))
    hand_over(state, lot.minor, seat)
    next_lot(state)


def hand_over(state: State, minor: str, seat: int) -> None:
    state.open_company(minor, seat)
    state.add_token(minor, MINOR_HOMES[minor])
    state.set_trains(minor, (Train("2", int(minor) - 1),))
    state.record(events.TokenMoved(minor, MINOR_HOMES[minor], "auction"))
    state.record(events.TrainMoved("2", BANK, minor, "auction"))


def next_lot(state: State) -> None:
    state.turn = (_lot(state).chooser + 1) % len(state.names)
    if len(state.presidents) < len(MINORS):
        state.auction = Auction(state.turn)
        return
    if state.rules.priority_follows_auction:
        state.priority = state.turn
    state.auction, state.step = None, NEXT_ROUND


STEP = Step("3.1", "act in the auction", (Choose, Bid, Pass), _waits, _choices, _play, _decline)
