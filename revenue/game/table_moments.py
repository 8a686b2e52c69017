"""The moments at which a game can be written down as a table: the starts of rounds and turns."""

from contextlib import suppress
from copy import copy
from itertools import takewhile

from msgspec import to_builtins

from revenue.errors import InputError
from revenue.game import flow
from revenue.game.history import Moment, under
from revenue.game.state import Holder, State
from revenue.game.table_format import WrittenTable
from revenue.game.table_opening import read_table
from revenue.game.tabletop.writing import round_text, written_down


def table_at(now: Moment) -> WrittenTable:
    """The table from which the game comes to this very moment."""
    state = now.state
    if state.ending or state.round == "auction":
        raise InputError("a table is written between the auction and the end of the game")
    if start := _start_of_turn(now):
        return written_down(start, round_text(state), turn=True)
    if _may_be_at_start(state) and _leads_to(
        table := written_down(state, round_text(state), turn=True), state
    ):
        return table
    if now.previous is None or now.previous.state.round_name != state.round_name:
        with suppress(InputError):  # such as a stock round with a bank that a correction broke
            if _leads_to(table := written_down(state, round_text(state), turn=False), state):
                return table  # the round opens with discards, before anybody's turn
    name, who = _turn(state)
    so_far = takewhile(lambda p: _turn(p.before.state) == (name, who), reversed([*now.played()]))
    began = "".join(f"; it began with action {first.id}" for first in [*so_far][-1:])
    raise InputError(f"the turn of {state.label(who)} in {name} is under way{began}")


def _turn(state: State) -> tuple[str, Holder]:
    return state.round_name, state.operating or state.turn


def _leads_to(table: WrittenTable, state: State) -> bool:
    return read_table(to_builtins(table)).state.standing() == state.standing()


def _may_be_at_start(state: State) -> bool:
    if state.operating:
        return state.step in ("track", "token", "run") and not state.lays
    return state.step in ("shares", "exchange") and not state.sold_in_turn


def _start_of_turn(now: Moment) -> State | None:
    """If the latest move began a company's turn. One with nothing to decide has withheld since."""
    begun: list[State] = []
    if now.previous is not None and now.move is not None and now.state.step != "discard":
        flow.after(under(now.revision, now.previous.state), copy(now.move), begun)
    return begun[-1] if begun and _turn(begun[-1]) == _turn(now.state) else None
