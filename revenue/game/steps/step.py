"""The shape of a step. A step moves the game on by setting `state.step`."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from revenue.game.actions import Action
from revenue.game.move import Move
from revenue.game.state import State

# Places in the order of play at which nobody is asked anything.
NEXT_TURN = "next turn"
NEXT_ROUND = "next round"


class Step(NamedTuple):
    rule: str  # cited when an action does not belong here
    task: str | Callable[[State], str]  # completes "X must ..."
    accepts: tuple[type, ...]
    waits: Callable[[State], bool]
    choices: Callable[[State], Iterable[Action]]
    play: Callable[[State, Move], None]
    skip: Callable[[State], None]  # what happens instead if the step does not wait


def go_to(step: str) -> Callable[[State], None]:
    def go(state: State) -> None:
        state.step = step

    return go


def any_of(actions: Iterable[object]) -> bool:
    for _ in actions:
        return True
    return False
