"""A game's past as a chain that copies of the game share, so copying and undoing cost nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from revenue.board.position import Position
from revenue.game.actions import Action
from revenue.game.move import Move
from revenue.game.state import State
from revenue.routes.run import Run

if TYPE_CHECKING:
    from revenue.routes.result import Result


class Moment(Struct, eq=False):
    """A state, and how it came about."""

    state: State
    previous: "Moment | None" = None
    move: Move | None = None
    given: Action | None = None  # as it was applied, such as `run best`
    length: int = 0
    best: "Result | None" = None  # kept once the solver has been asked

    def chain(self) -> list["Moment"]:
        """Every moment from the opening to this one."""
        moments = [self]
        while (previous := moments[-1].previous) is not None:
            moments.append(previous)
        return moments[::-1]

    def played(self) -> Iterator["Played"]:
        for moment in self.chain():
            if moment.previous is not None and moment.move is not None:
                yield Played(moment.previous.state, moment.move, moment.state)


class Played(NamedTuple):
    before: State
    move: Move
    after: State


@dataclass(frozen=True, slots=True)
class RunRecord:
    """One run of a game."""

    action: int  # its id
    round: str
    company: str
    player: str  # the president
    position: Position  # just before it
    run: Run  # with every hex, and the checker's prices
    paid: int
    earns: int | None  # by the checker; None where a recorded run is illegal
    best: int | None  # None where the run has not been solved
    proved: bool  # whether `best` is
    remarks: tuple[str, ...]  # why `paid` and `earns` differ
