"""Giving up the trains that are over the limit (10.5)."""

from collections.abc import Iterator

from revenue.board.rules import PULLMAN
from revenue.errors import IllegalAction
from revenue.game import depot
from revenue.game.actions import Action, Discard
from revenue.game.move import Move
from revenue.game.state import State
from revenue.game.steps.step import Step


def then(state: State, step: str) -> None:
    """Go on to a step, once every company is within its train limit."""
    state.step, state.after_discards = "discard", step


def _pullman_is_due(state: State, company: str) -> bool:
    owned = state.board.companies[company].trains
    return state.rules.pullman_discarded_first and PULLMAN in owned


def _choices(state: State) -> Iterator[Action]:
    company = str(state.actor)
    if _pullman_is_due(state, company):
        yield Discard(PULLMAN, company)
        return
    for train in dict.fromkeys(state.board.companies[company].trains):
        if train != PULLMAN or state.rules.pullman_in_limit:
            yield Discard(train, company)


def give_up(state: State, move: Move, company: str, train: str) -> None:
    depot.discard(state, company, depot.pick(state, move, train, company, "10.5"), "discard")
    move.action = Discard(train, company)
    if not state.rules.pullman_goes_first:
        depot.return_pullmans(state, [company])


def _play(state: State, move: Move) -> None:
    assert isinstance(move.action, Discard)
    crowded = state.crowded()
    company = move.action.company or crowded[0]
    # The site asks in order, but takes the answers in any.
    if company not in (crowded if state.rules.late_discards else crowded[:1]):
        raise IllegalAction("10.5", "it is {:company} that must discard", crowded[0])
    if move.action.train == PULLMAN and not state.rules.pullman_in_limit:
        raise IllegalAction("10.7", "a Pullman is outside the limit and cannot be discarded")
    if move.action.train != PULLMAN and _pullman_is_due(state, company):
        raise IllegalAction("10.5", "{:company} must give up its Pullman first", company)
    give_up(state, move, company, move.action.train)


def _resume(state: State) -> None:
    state.step, state.after_discards = state.after_discards, ""


STEP = Step(
    "10.5",
    "discard a train",
    (Discard,),
    lambda state: bool(state.crowded()),
    _choices,
    _play,
    _resume,
)
