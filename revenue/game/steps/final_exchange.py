"""The round in which the last minors go (section 12)."""

from collections.abc import Iterator

from revenue.errors import IllegalAction
from revenue.game.actions import POOL, TREASURY, Action, Close, Exchange, Pass
from revenue.game.move import Move
from revenue.game.state import State
from revenue.game.steps import merging
from revenue.game.steps.step import NEXT_ROUND, NEXT_TURN, Step
from revenue.text import one_of


def starter(state: State, buyer: int) -> int:
    """Who begins, given the seat whose company bought the first 5-train (12.2)."""
    if not state.rules.starter_by_position:
        return state.solvent_from(buyer)[0]
    solvent = state.solvent_from(state.priority)
    distance = (buyer - state.priority) % len(state.names)
    if state.rules.starter_overshoots and distance >= len(solvent):
        distance += 1
    return solvent[distance % len(solvent)]


def _must_exchange(state: State, minor: str) -> list[str]:
    """The corporations to choose among if the minor may not simply close."""
    names = merging.partners(state, minor)
    sold_out = (not state.shares(TREASURY, n) and not state.shares(POOL, n) for n in names)
    return [] if state.rules.close_by_pass and any(sold_out) else names


def _task(state: State) -> str:
    kinds = {type(action) for action in _choices(state)}
    if Pass in kinds:
        passing = "pass, which closes all their minors"
        return f"exchange a minor or {passing}" if Exchange in kinds else passing
    verbs = [verb for kind, verb in ((Exchange, "exchange"), (Close, "close")) if kind in kinds]
    return f"{' or '.join(verbs)} a minor"


def _choices(state: State) -> Iterator[Action]:
    yield from merging.exchanges(state, state.turn)
    minors = state.minors(state.turn)
    free = [minor for minor in minors if not _must_exchange(state, minor)]
    if not state.rules.close_by_pass:
        yield from map(Close, free)
    elif free == minors:
        yield Pass()


def _play(state: State, move: Move) -> None:
    action = move.action
    if isinstance(action, Exchange):
        merging.exchange(state, move, action)
        return
    if isinstance(action, Close):
        if state.rules.close_by_pass:
            raise IllegalAction("12.3", "under these rules 'pass' closes all a player's minors")
        merging.require_owned(state, action.minor, "12.3")
    elif not state.rules.close_by_pass:
        raise IllegalAction("12.2", "{} must exchange or close a minor", state.label(state.turn))
    for minor in [action.minor] if isinstance(action, Close) else state.minors(state.turn):
        if names := _must_exchange(state, minor):
            move.breach("12.3", "minor {} must be exchanged with {}", minor, one_of(names, "short"))
        merging.close(state, minor)
    state.step = NEXT_TURN


def _skip(state: State) -> None:
    state.step = NEXT_TURN if state.minors() else NEXT_ROUND


STEP = Step(
    "12.2",
    _task,
    (Exchange, Close, Pass),
    lambda state: bool(state.minors(state.turn)),
    _choices,
    _play,
    _skip,
)
