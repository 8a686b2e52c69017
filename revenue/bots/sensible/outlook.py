"""The estimates that all of the sensible bot's decisions share."""

from functools import lru_cache
from typing import NamedTuple

from revenue.board.position import Position
from revenue.board.rules import PHASES, PULLMAN
from revenue.bots.chance import draw
from revenue.game import depot
from revenue.game.actions import BANK
from revenue.game.state import State
from revenue.routes.solve import best_run

PERMANENT = frozenset(PHASES) - {"2", "3", "4"}
_DRAIN = 300  # about what a corporation takes from the bank in a late operating round


class Seat(NamedTuple):
    state: State
    number: int
    seed: int

    @property
    def cash(self) -> int:
        return self.state.cash[self.number]

    def runs(self, company: str | None) -> bool:
        return self.state.presidents.get(company or BANK) == self.number

    def corporations(self) -> list[str]:
        return [name for name in self.state.corporations if self.runs(name)]

    def whim(self, below: int, *about: int | str) -> int:
        return draw(below, self.seed, self.number, *about)


@lru_cache(maxsize=256)
def earns(position: Position, company: str) -> int:
    # No time limit: the clock must have no say in a seeded game.
    return best_run(position, company, time_limit=None).revenue


def engines(state: State, company: str) -> tuple[str, ...]:
    """A company's trains without its Pullman, longest first."""
    return tuple(train for train in state.board.companies[company].trains if train != PULLMAN)


def is_safe(state: State, company: str) -> bool:
    return not PERMANENT.isdisjoint(engines(state, company))


def next_price(state: State) -> int:
    return depot.list_price(depot.next_new(state))


def equipped(state: State, company: str) -> Position:
    """The board, with the next train added for a company that must or can buy it."""
    trains = state.board.companies[company].trains
    buys = state.train_room(company) > 0 and state.cash[company] >= next_price(state)
    if trains and not buys:
        return state.board
    return state.board.with_trains(company, (depot.next_new(state), *trains))


def rounds_left(state: State) -> int:
    """A guess at the operating rounds still to come after this one."""
    in_set = 2 - state.operating_number
    if state.bank_broken:
        return in_set
    per_round = _DRAIN * max(len(state.corporations), 6)
    beyond = max(0, state.cash[BANK] // per_round - in_set)
    return in_set + beyond + beyond % 2  # a set is always played to its end
