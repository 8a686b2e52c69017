"""A player's turn in a stock round (section 5)."""

from collections.abc import Iterator

from revenue.errors import IllegalAction
from revenue.game import events, shares
from revenue.game.actions import POOL, TREASURY, Action, BuyShare, Exchange, Par, Pass, Sell
from revenue.game.move import Move
from revenue.game.presets import HOLDING_LIMIT
from revenue.game.state import State
from revenue.game.steps import duty, founding, merging
from revenue.game.steps.step import NEXT_TURN, Step, any_of
from revenue.text import Message, Words


def _sales(state: State) -> Iterator[Sell]:
    for name in state.corporations:
        for number in range(1, shares.largest_block(state, state.turn, name) + 1):
            if not duty.dodges(state, Sell(name, number)):
                yield Sell(name, number)


def _purchase_fault(state: State, name: str, source: str) -> tuple[str, Words] | None:
    seat = state.turn
    if not state.shares(source, name):
        return "5.6", Message("no share of {:short} is in the {}", name, source)
    if (seat, name) in state.sold_in_round:
        return "5.6", Message("{} has sold {:short} in this round", state.label(seat), name)
    if state.shares(seat, name) >= HOLDING_LIMIT:
        return "5.7", Message(
            "no purchase may take {} above 60% of {:short}", state.label(seat), name
        )
    if state.cash[seat] < state.price(name):
        return "5.6", Message(
            "{:short} costs {}; {} has less", name, state.price(name), state.label(seat)
        )
    if shares.certificate_room(state, seat) < 1:
        return "5.7", Message("{} is at the certificate limit", state.label(seat))
    return None


def _purchases(state: State) -> Iterator[BuyShare]:
    seat = state.turn
    for name in state.corporations:
        if (seat, name) in state.sold_in_round or state.cash[seat] < state.price(name):
            continue
        for source in (TREASURY, POOL):
            if state.certificates(source, name) and not _purchase_fault(state, name, source):
                yield BuyShare(name, source)


def _waits(state: State) -> bool:
    if any_of(_purchases(state)) or any_of(_sales(state)):
        return True
    if state.rules.idle_waits:
        return bool(state.minors(state.turn)) or any_of(founding.pars(state, slot_needed=False))
    return any_of(founding.pars(state)) or any_of(merging.exchanges(state, state.turn))


def _choices(state: State) -> Iterator[Action]:
    if not duty.outstanding(state):
        yield from _purchases(state)
        yield from founding.pars(state)
        yield from merging.exchanges(state, state.turn)
    yield from _sales(state)
    if duty.may_pass(state):
        yield Pass()


def _play(state: State, move: Move) -> None:
    action = move.action
    if isinstance(action, Sell):
        _sell(state, move, action)
        return
    owed = duty.outstanding(state)
    if owed and not (isinstance(action, Pass) and duty.may_pass(state)):
        move.breach("5.8", owed)
    if isinstance(action, Pass):
        state.record(events.Passed(state.turn, "shares", bool(state.sold_in_turn)))
        _end_turn(state)
        return
    state.passes, state.last_to_act = 0, state.turn
    if isinstance(action, BuyShare):
        _buy(state, move, action)
    elif isinstance(action, Par):
        founding.found(state, move, action)
    elif isinstance(action, Exchange):
        merging.exchange(state, move, action)


def _sell(state: State, move: Move, sale: Sell) -> None:
    shares.check_sale(state, move, state.turn, sale)
    if duty.dodges(state, sale):
        raise IllegalAction("5.8", "the block of {:short} must cover the excess", sale.corporation)
    shares.sell(state, move, state.turn, sale)
    state.sold_in_round |= {(state.turn, sale.corporation)}
    state.passes, state.last_to_act = 0, state.turn


def _buy(state: State, move: Move, purchase: BuyShare) -> None:
    name, seat = purchase.corporation, state.turn
    shares.require_founded(state, name, "5.6")
    source = shares.source_of(state, name, purchase.source)
    if fault := _purchase_fault(state, name, source):
        raise IllegalAction(*fault)
    move.action = BuyShare(name, source)
    shares.pick(state, move, name, source, 1)
    shares.receive(state, seat, name, source, move.certificates, state.price(name))
    state.step = NEXT_TURN


def _end_turn(state: State) -> None:
    state.passes += not state.sold_in_turn
    state.step = NEXT_TURN


STEP = Step(
    "5.1",
    "take a stock turn",
    (Sell, BuyShare, Par, Exchange, Pass),
    _waits,
    _choices,
    _play,
    _end_turn,
)
