"""What each train on sale would add."""

from collections.abc import Iterator
from dataclasses import replace

from revenue.analysis.advise.advice import TrainOffer
from revenue.analysis.advise.appraisal import Appraiser
from revenue.analysis.advise.plans import Turn
from revenue.board.position import Position
from revenue.board.rules import PHASES, PULLMAN, longest_first
from revenue.game import depot, presets
from revenue.game.steps import buying


def offers(turn: Turn, appraiser: Appraiser) -> Iterator[TrainOffer]:
    owned = turn.position.companies[turn.company].trains
    base = appraiser.earning(appraiser.start, turn.company).revenue
    for train in _on_sale(turn):
        if train == PULLMAN and PULLMAN in owned:
            continue
        after = after_buying(turn, train)
        earning = appraiser.solve(after, turn.company)
        yield TrainOffer(
            train=train,
            revenue=earning.revenue,
            gain=earning.revenue - base,
            cost=depot.list_price(train),
            optimal=earning.optimal,
            trains=after.companies[turn.company].trains,
            phase=after.phase,
            obstacle=_obstacle(turn, train),
        )


def after_buying(turn: Turn, train: str) -> Position:
    """With the phase that the train starts, and without the trains that this costs the buyer."""
    position = turn.position
    trains = list(longest_first((*position.companies[turn.company].trains, train)))
    if train != PULLMAN and train > position.phase:
        position, phase = replace(position, phase=train), PHASES[train]
        trains = [kept for kept in trains if kept != phase.rusts]
        if _has_room(turn):
            free = [] if _rules(turn).pullman_in_limit else [t for t in trains if t == PULLMAN]
            trains = trains[: min(len(trains) - len(free), phase.train_limit(turn.company))] + free
    return position.with_trains(turn.company, tuple(trains))


def _rules(turn: Turn) -> presets.Ruleset:
    return turn.state.rules if turn.state else presets.ruleset(turn.position.rules, ())


def _on_sale(turn: Turn) -> list[str]:
    if turn.state is not None:
        listed = [] if turn.state.ending else depot.on_sale(turn.state)
        return sorted({train for train, _ in listed})
    # A bare position has no bank: what its companies do not hold is taken to be for sale.
    held = [train for company in turn.position.companies.values() for train in company.trains]

    def left(train: str) -> bool:
        supply = _rules(turn).supply(train)
        return supply is None or held.count(train) < supply

    phase = turn.position.phase
    new = next(train for train in PHASES if train >= max(phase, "3") and left(train))
    return [new, PULLMAN] if phase != "2" and left(PULLMAN) else [new]


def _has_room(turn: Turn) -> bool:
    return _rules(turn).train_room(turn.position, turn.company) > 0


def _obstacle(turn: Turn, train: str) -> str | None:
    if not turn.buys:
        return f"{turn.label} is past its train step"
    if train == PULLMAN and not turn.position.companies[turn.company].trains:
        return f"{turn.label} has no train"
    if not _has_room(turn) and (train != PULLMAN or _rules(turn).pullman_in_limit):
        return f"{turn.label} is at its train limit"
    if turn.state is not None and buying.bank_fault(turn.state, depot.list_price(train)):
        return f"{turn.label} has only {turn.cash}"
    return None
