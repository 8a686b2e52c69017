"""Giving up trains: those over the limit (10.5), or a Pullman by choice (2.3, 10.7)."""

from collections.abc import Iterator

from revenue.board.rules import PULLMAN
from revenue.errors import IllegalAction
from revenue.game import depot
from revenue.game.actions import Action, Discard, Pass, train_label
from revenue.game.move import Move
from revenue.game.state import State
from revenue.game.steps.step import Step, go_to


def then(state: State, step: str) -> None:
    """Go on to a step, once every company is within its train limit."""
    state.step, state.after_discards = "discard", step


def _choices(state: State) -> Iterator[Action]:
    company = str(state.actor)
    for train in dict.fromkeys(state.board.companies[company].trains):
        if train != PULLMAN or state.rules.pullman_in_limit:
            yield Discard(train, company)


def _give_up(state: State, move: Move, company: str, train: str) -> None:
    depot.discard(state, company, depot.pick(state, move, train, company, "10.5"))
    move.action = Discard(train, company)
    state.say(company, f"discards a {train_label(train)}")
    if not state.rules.pullman_goes_first:
        depot.return_pullmans(state, [company])


def _play(state: State, move: Move) -> None:
    assert isinstance(move.action, Discard)
    crowded = state.crowded()
    company = move.action.company or crowded[0]
    # The site asks in order, but takes the answers in any.
    if company not in (crowded if state.rules.late_discards else crowded[:1]):
        raise IllegalAction("10.5", f"it is {state.label(crowded[0])} that must discard")
    if move.action.train == PULLMAN and not state.rules.pullman_in_limit:
        raise IllegalAction("10.7", "a Pullman is outside the limit and cannot be discarded")
    _give_up(state, move, company, move.action.train)


def _resume(state: State) -> None:
    state.step, state.after_discards = state.after_discards, ""


def _pullman_waits(state: State) -> bool:
    return state.rules.pullman_in_limit and PULLMAN in state.board.companies[state.operating].trains


def _play_pullman(state: State, move: Move) -> None:
    company = state.operating
    if not isinstance(move.action, Discard):
        state.say(company, "keeps its Pullman")
    elif move.action in (Discard(PULLMAN), Discard(PULLMAN, company)):
        _give_up(state, move, company, PULLMAN)
    else:
        raise IllegalAction("10.1", "only the company's own Pullman may be discarded by choice")
    state.step = "train"


STEP = Step(
    "10.5",
    "discard a train",
    (Discard,),
    lambda state: bool(state.crowded()),
    _choices,
    _play,
    _resume,
)
PULLMAN_STEP = Step(
    "6.2",
    "discard its Pullman or pass",
    (Discard, Pass),
    _pullman_waits,
    lambda state: (Pass(), Discard(PULLMAN, state.operating)),
    _play_pullman,
    go_to("train"),
)
