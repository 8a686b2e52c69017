"""Where a table stands in the order of play: its round, and whose turn it is in that."""

import re
from collections.abc import Sequence

from msgspec import structs

from revenue.board import names
from revenue.board.rules import company_label
from revenue.errors import InputError, quote
from revenue.game import market
from revenue.game.actions import POOL
from revenue.game.state import Round, State
from revenue.game.steps import turns
from revenue.game.steps.step import NEXT_ROUND
from revenue.game.tabletop.remedies import remedy
from revenue.storage.reading import either, suggestion
from revenue.text import short_name

_OPERATING = re.compile(r"(?:or|operating(?: round)?) ?(?:([1-9][0-9]{0,3}) ?[.,/-] ?)?([12])")
_STOCK = re.compile(r"(sr|stock|final exchange)(?: round)? ?([1-9][0-9]{0,3})?")


def seat_of(state: State, name: str, place: str) -> int:
    """A name may be in another letter case, if that leaves no doubt."""
    alike = [seat for seat, other in enumerate(state.names) if other.casefold() == name.casefold()]
    if not alike and (bare := name.rstrip(".,;!")) != name:
        return seat_of(state, bare, place)
    seats = [state.names.index(name)] if name in state.names else alike
    if len(seats) != 1:
        raise InputError(f"no player is named {quote(name)}{suggestion(name, state.names)}", place)
    return seats[0]


def exchange_is_due(state: State) -> bool:
    return state.phase.late and bool(state.minors())


def set_round(state: State, given: str, *, under_way: bool) -> None:
    """A round that is `under_way` is entered, and needs a turn.

    Otherwise stand at the end of the one before, so that the engine opens it as it always does.
    """
    text = " ".join(given.lower().split())
    kind: Round
    if found := _OPERATING.fullmatch(text):
        kind, number, within_set = "operating", int(found[1] or 2), int(found[2])
    elif found := _STOCK.fullmatch(text):
        kind = "final exchange" if found[1] == "final exchange" else "stock"
        first = state.rules.first_stock_round
        number, within_set = max(2, int(found[2] or first) + 2 - first), 0
        _check_stock_round(state, kind, under_way)
    else:
        forms = remedy(
            "write 'OR 5.1', 'OR 5.2', 'SR 5' or 'final exchange'", "give a whole number"
        )
        raise InputError(f"cannot read {quote(given)}; {forms}", "round")
    if not under_way:
        kind = "stock" if within_set == 1 else "operating"
        number, within_set = (number, within_set - 1) if within_set else (number - 1, 2)
    state.round, state.set_number, state.operating_number = kind, number, within_set
    state.step, state.operating, state.waiting, state.unsure = NEXT_ROUND, "", (), ()
    state.sold_in_turn, state.sold_in_round = frozenset(), frozenset()


def coming(before: State) -> State:
    """Enough of the state in the round that is under way, or about to open, to tell its name."""
    if before.step != NEXT_ROUND:
        return before
    if before.operating_number < 2:
        return structs.replace(
            before, round="operating", operating_number=before.operating_number + 1
        )
    kind = "final exchange" if exchange_is_due(before) else "stock"
    return structs.replace(before, round=kind, set_number=before.set_number + 1)


def _check_stock_round(state: State, kind: Round, under_way: bool) -> None:
    final, due = kind == "final exchange", exchange_is_due(state)
    if state.bank_broken and not under_way:
        cause = "a broken bank ends the game with its set of operating rounds"
        raise InputError(f"{cause}, so no other kind of round follows", "round")
    if due and not final:
        cause = "from phase 5 no minor is left in a stock round"
        way = remedy("write 'final exchange'", "choose the final exchange")
        raise InputError(f"{cause}; {way} if that is still to come", "round")
    if final and not due:
        raise InputError("the final exchange needs phase 5 or later, and a minor", "round")


def give_turn(state: State, who: str) -> None:
    """Start a company's or a player's turn. Those before it in the order have had theirs."""
    if state.round == "operating":
        company = _operator(state, who, "turn")
        to_come = [name for name in (state.operating, *state.waiting) if name]
        order = [*(name for name in state.operating_order() if name not in to_come), *to_come]
        state.waiting = tuple(order[order.index(company) :])
        state.owes_train = False
        turns.next_turn(state)
        return
    state.turn, state.sold_in_turn = seat_of(state, who, "turn"), frozenset()
    if state.turn in state.bankrupt:
        raise InputError(f"{state.label(state.turn)} is bankrupt", "turn")
    state.step = "shares" if state.round == "stock" else "exchange"
    if state.round == "stock":
        set_passes(state, 0)


def set_waiting(state: State, listed: Sequence[str]) -> None:
    if not state.operating:
        raise InputError("only a company's turn has others waiting for theirs", "waiting")
    waiting = tuple(_operator(state, name, "waiting") for name in listed)
    for name in waiting:
        if name == state.operating or waiting.count(name) > 1:
            raise InputError(f"{company_label(name)} would operate twice", "waiting")
    state.waiting, state.unsure = waiting, ()


def set_passes(state: State, passes: int) -> None:
    """The player before those who have passed was the last to act, which decides the priority."""
    if state.round != "stock" or state.step == NEXT_ROUND:
        raise InputError("they count only at a player's turn in a stock round", "passes")
    around = state.solvent_from(state.turn)
    if passes >= len(around):
        raise InputError(f"{len(around)} in a row would have ended the round", "passes")
    state.passes, state.last_to_act = passes, around[-1 - passes]


def set_sold(state: State, seat: int, corporations: Sequence[str]) -> None:
    who = state.label(seat)
    if corporations and (state.round != "stock" or state.step == NEXT_ROUND):
        raise InputError("'sold' counts only at a player's turn in a stock round", who)
    sold = {(seat, names.read_corporation(name, who)) for name in corporations}
    state.sold_in_round = frozenset({one for one in state.sold_in_round if one[0] != seat} | sold)


def in_order(state: State) -> tuple[str, ...]:
    """The companies that follow the operating one, by the prices as they stand."""
    order = state.operating_order()
    return order[order.index(state.operating) + 1 :]


def may_have_operated(state: State) -> tuple[str, ...]:
    """The followers that could stand where they do after going before, and then falling."""
    if state.operating not in state.corporations:
        return ()

    def rank(cell: market.Cell) -> tuple[int, int]:
        return market.price_at(state.rules, cell), cell[1]

    def highest_before(name: str) -> market.Cell:
        """Withholding takes a marker left, and each share that goes to the pool takes it down."""
        row, column = state.corporations[name].cell
        return market.right((max(row - state.shares(POOL, name), 0), column))

    own = rank(state.corporations[state.operating].cell)
    return tuple(
        name
        for name in in_order(state)
        if state.corporations[name].operated and rank(highest_before(name)) >= own
    )


def who_has_operated(state: State) -> str:
    """The question that a typed table has left open."""
    unsure = either(map(short_name, state.still_unsure()))
    line = f"waiting: {' '.join(map(short_name, state.waiting))}"
    return (
        f"{unsure} may have had a turn in this round, and then fallen on the chart; "
        f"say who is still to operate, with '{line}' if all are (in a game, after 'set')"
    )


def _operator(state: State, given: str, place: str) -> str:
    if given in state.names and given not in state.presidents:
        raise InputError(f"in {state.round_name} name a company, not a player", place)
    name = names.read_company(given, place)
    if name not in state.operating_order():
        cause = "has not floated" if name in state.presidents else "is not in play"
        raise InputError(f"{company_label(name)} {cause}", place)
    return name
