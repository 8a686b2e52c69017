"""The bank's trains, and what follows when trains change hands (2.2, 10.2, 10.4, 10.7)."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from revenue.board.rules import PHASES, PULLMAN, PULLMAN_PRICE
from revenue.errors import IllegalAction
from revenue.game import events
from revenue.game.actions import BANK, POOL, a_train, train_label
from revenue.game.move import Move
from revenue.game.state import State, Train

_SOLD_NEW = tuple(PHASES)[1:]  # the 2-trains all start with the minors


def list_price(train: str) -> int:
    return PULLMAN_PRICE if train == PULLMAN else PHASES[train].price


def left_new(state: State, train: str) -> int | None:
    """How many of a type the bank has not sold yet; None is unlimited."""
    supply = state.rules.supply(train)
    return None if supply is None else supply - state.trains_sold.get(train, 0)


def next_new(state: State) -> str:
    phase = state.board.phase
    for train in _SOLD_NEW:
        if train >= phase and left_new(state, train) != 0:
            break
    return train  # the last is unlimited


def _new_on_sale(state: State) -> tuple[str, ...]:
    pullman = state.board.phase != "2" and left_new(state, PULLMAN) != 0
    return (next_new(state), PULLMAN) if pullman else (next_new(state),)


def stock(state: State, source: str) -> tuple[Train, ...]:
    """What the bank, the pool or a company could sell now."""
    if source == POOL:
        return state.pool_trains
    if source != BANK:
        return state.trains.get(source, ())
    return tuple([Train(name, state.trains_sold.get(name, 0)) for name in _new_on_sale(state)])


def on_sale(state: State) -> list[tuple[str, str]]:
    """Each type that the bank or the pool offers, with its source. One Pullman is like another."""
    new = _new_on_sale(state)
    offers = [(name, BANK) for name in new]
    for name, _ in state.pool_trains:
        if (name, POOL) not in offers and not (name == PULLMAN and PULLMAN in new):
            offers.append((name, POOL))
    return offers


def cheapest_price(state: State) -> int:
    """Of the bank's cheapest train, new or in the pool. A Pullman is no train."""
    used = [list_price(name) for name, _ in state.pool_trains if name != PULLMAN]
    return min([list_price(next_new(state)), *used])


def pick(state: State, move: Move, name: str, source: str, rule: str) -> Train:
    """Settle which train a move takes: the copy that it names, or else the first."""
    for train in stock(state, source):
        if train.name == name and move.copy in (None, train.copy):
            move.copy = train.copy
            return train
    owner = f"the {source}" if source in (BANK, POOL) else state.named(source)
    wanted = train_label(name) if move.copy is None else f"train {name}-{move.copy}"
    if source == BANK:
        wanted += f" on sale; its next train is {a_train(next_new(state))}"
    raise IllegalAction(rule, "{} has no {}", owner, wanted)


def take(state: State, source: str, train: Train) -> None:
    if source == BANK:
        state.trains_sold = {**state.trains_sold, train.name: train.copy + 1}
    elif source == POOL:
        state.pool_trains = tuple(other for other in state.pool_trains if other != train)
    else:
        state.set_trains(source, tuple(other for other in state.trains[source] if other != train))


def discard(state: State, company: str, train: Train, cause: Literal["discard", "return"]) -> None:
    state.record(events.TrainMoved(train.name, company, POOL, cause))
    take(state, company, train)
    state.pool_trains += (train,)


def start_phase(state: State, name: str, buyer: int) -> None:
    state.board = replace(state.board, phase=name)
    rusts = state.phase.rusts
    state.record(events.PhaseBegan(name))
    for holder, trains in (*state.trains.items(), (POOL, state.pool_trains)):
        rusted = (train.name for train in trains if train.name == rusts)
        state.events += [events.TrainMoved(train, holder, BANK, "rust") for train in rusted]
    state.pool_trains = tuple(train for train in state.pool_trains if train.name != rusts)
    for company, trains in state.trains.items():
        if any(train.name == rusts for train in trains):
            state.set_trains(company, tuple(train for train in trains if train.name != rusts))
    if name == "5":
        state.first_five = buyer


def return_pullmans(state: State, companies: Iterable[str]) -> None:
    """Take a Pullman from each company that cannot keep it (10.7)."""
    for company in companies:
        if PULLMAN not in state.board.companies[company].trains:
            continue
        trains = state.trains[company]
        pullmans = [train for train in trains if train.name == PULLMAN]
        if state.rules.pullman_goes_first:
            lost = len(trains) == 1 or state.train_room(company) < 0
        else:
            lost = len(pullmans) > 1 or len(trains) == 1
        if lost:
            discard(state, company, pullmans[0], "return")
