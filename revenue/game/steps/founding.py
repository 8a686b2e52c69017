"""Founding a corporation, and the step in which it gets its home token (5.10 to 5.12)."""

from collections.abc import Iterator

from revenue.board import reach
from revenue.board.hexes import Token
from revenue.board.rules import CORPORATIONS
from revenue.errors import IllegalAction
from revenue.game import events, shares
from revenue.game.actions import BANK, TREASURY, Action, Exchange, Par, PlaceToken
from revenue.game.market import PAR_CELLS
from revenue.game.move import Move
from revenue.game.presets import TOKEN_FEE
from revenue.game.state import PRESIDENT, Corporation, Holder, Merger, State
from revenue.game.steps import discard, merging, token
from revenue.game.steps.step import NEXT_TURN, Step, go_to
from revenue.storage.reading import either
from revenue.text import Message, Words


def _founder_fault(state: State, slot_needed: bool) -> tuple[str, Words] | None:
    seat, late = state.turn, state.phase.late
    if not late and not state.minors(seat):
        return "5.11", Message(
            "before phase 5 founding takes a minor, and {} has none", state.label(seat)
        )
    if shares.certificate_room(state, seat) < 1:
        return "5.7", Message("{} has no room under the certificate limit", state.label(seat))
    if late and slot_needed and not reach.free_cities(state.board):
        return "5.12", "no city has a free slot for a home token"
    return None


def _leads_nowhere(state: State) -> bool:
    """Whether the president's certificate would leave no room for the minor's share (5.7)."""
    if state.phase.late or state.rules.minors_are_certificates:
        return False
    return shares.certificate_room(state, state.turn) == 1 and not _free_homes(state)


def _may_grow(state: State) -> bool:
    """Whether the founder can still take the share that a minor brings (5.7)."""
    return state.rules.minors_are_certificates or shares.certificate_room(state, state.turn) > 0


def pars(state: State, slot_needed: bool = True) -> Iterator[Par]:
    prices = [price for price in PAR_CELLS if 2 * price <= state.cash[state.turn]]
    names = [name for name in CORPORATIONS if name not in state.corporations]
    if prices and names and not _founder_fault(state, slot_needed) and not _leads_nowhere(state):
        yield from (Par(name, price) for name in names for price in prices)


def found(state: State, move: Move, par: Par) -> None:
    name, seat = par.corporation, state.turn
    if name in state.corporations:
        raise IllegalAction("5.10", "{:short} is already founded", name)
    if par.price not in PAR_CELLS:
        raise IllegalAction("5.10", f"the starting price is {either(map(str, PAR_CELLS))}")
    if state.cash[seat] < 2 * par.price:
        cost = f"the president's certificate costs {2 * par.price}"
        raise IllegalAction("5.10", "{}, and {} has {}", cost, state.label(seat), state.cash[seat])
    if fault := _founder_fault(state, slot_needed=True):
        raise IllegalAction(*fault)
    if _leads_nowhere(state):
        move.breach("5.7", "{} has no room for the share that the minor brings", state.label(seat))
    state.arrivals += 1
    held: dict[Holder, tuple[int, ...]] = {seat: (PRESIDENT,), TREASURY: tuple(range(1, 9))}
    founded = Corporation(PAR_CELLS[par.price], state.arrivals, held)
    state.corporations = {**state.corporations, name: founded}
    state.open_company(name, seat)
    state.record(events.SharesMoved(name, 2, TREASURY, seat, "founding", 2 * par.price))
    state.pay(seat, name, 2 * par.price, "founding", name)
    if state.rules.fee_before_home:
        _pay_fee(state, name)
    state.merger, state.step = Merger(name), "home"


def _pay_fee(state: State, corporation: str) -> None:
    state.pay(corporation, BANK, TOKEN_FEE, "token fee", corporation)


def _minor_cities(state: State) -> dict[Token, str]:
    minors = [] if state.phase.late else state.minors(state.turn)
    return {state.tokens(minor)[0]: minor for minor in minors}


def _free_homes(state: State) -> list[Token]:
    if state.phase.late:
        return reach.free_cities(state.board)
    if not state.rules.home_beside_minor:
        return []
    own = _minor_cities(state)
    hexes = dict.fromkeys(city.hex for city in own)
    return [city for city in reach.free_cities(state.board, hexes) if city not in own]


def _choices(state: State) -> Iterator[Action]:
    # A record may stop at a founding that the site cannot finish. Here it can be.
    if _may_grow(state) or not _free_homes(state):
        yield from (Exchange(minor, str(state.actor)) for minor in _minor_cities(state).values())
    yield from (token.action_for(state, city) for city in _free_homes(state))


def _play(state: State, move: Move) -> None:
    name, action, own = str(state.actor), move.action, _minor_cities(state)
    if isinstance(action, PlaceToken):
        city = token.city_of(state, action)
    else:
        assert isinstance(action, Exchange)
        if action.corporation != name or action.minor not in own.values():
            raise _no_home(state)
        city = state.tokens(action.minor)[0]
    if city in own:
        if not _may_grow(state) and _free_homes(state):
            move.breach("5.7", "{} has no room for the minor's share", state.label(state.turn))
        move.action = Exchange(own[city], name)
        merging.absorb(state, own[city], name)
    elif city in _free_homes(state):
        move.action = token.action_for(state, city)
    else:
        raise _no_home(state)
    token.place(state, name, city)
    if not state.rules.fee_before_home:
        _pay_fee(state, name)
    if state.rules.discards_end_stock_round:
        state.step = NEXT_TURN
    else:
        discard.then(state, NEXT_TURN)


def _no_home(state: State) -> IllegalAction:
    if state.phase.late:
        return IllegalAction(
            "5.12", "the home of {:short} must be a city with a free slot", state.actor
        )
    minors = either(state.minors(state.turn))
    return IllegalAction(
        "5.11", "{:short} must grow from its founder's minor {}", state.actor, minors
    )


STEP = Step(
    "5.10",
    "choose its home",
    (Exchange, PlaceToken),
    lambda state: True,
    _choices,
    _play,
    go_to(NEXT_TURN),
)
