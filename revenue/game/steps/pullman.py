"""Giving up a Pullman by choice, just before buying trains (2.3, 10.7)."""

from revenue.board.rules import PULLMAN
from revenue.errors import IllegalAction
from revenue.game import events
from revenue.game.actions import BuyTrain, Discard, Pass
from revenue.game.move import Move
from revenue.game.state import State
from revenue.game.steps import buying, discard
from revenue.game.steps.step import Step, go_to


def replacements(state: State) -> list[BuyTrain]:
    """The trains that the operating company could buy in the place of its Pullman."""
    trial, company = state.copy(), state.operating
    trial.set_trains(company, tuple(t for t in state.trains[company] if t.name != PULLMAN))
    trial.owes_train = True
    return list(buying.purchases(trial))


def _waits(state: State) -> bool:
    company, rules = state.operating, state.rules
    if not rules.pullman_in_limit or PULLMAN not in state.board.companies[company].trains:
        return False
    if rules.pullman_makes_room:
        return state.train_room(company) <= 0 and bool(replacements(state))
    return True


def _play(state: State, move: Move) -> None:
    company = state.operating
    if not isinstance(move.action, Discard):
        state.record(events.Passed(company, "pullman"))
    elif move.action in (Discard(PULLMAN), Discard(PULLMAN, company)):
        discard.give_up(state, move, company, PULLMAN)
        state.owes_train = state.rules.pullman_makes_room
        if state.rules.each_pullman_asked:
            return
    else:
        raise IllegalAction("10.1", "only the company's own Pullman may be discarded by choice")
    state.step = "train"


STEP = Step(
    "6.2",
    "discard its Pullman or pass",
    (Discard, Pass),
    _waits,
    lambda state: (Pass(), Discard(PULLMAN, state.operating)),
    _play,
    go_to("train"),
)
