"""Corrects the tiles, the tokens and the trains, with the phase that follows from them."""

from collections import Counter
from dataclasses import replace

from revenue.board import names
from revenue.board.phases import rusted_by
from revenue.board.pieces import Company, read_tiles
from revenue.board.rules import PHASES, PULLMAN, TRAINS
from revenue.board.validation import refuse_crowding, tile_doubts
from revenue.errors import InputError
from revenue.game import depot, events
from revenue.game.actions import BANK, POOL
from revenue.game.state import Holder, State
from revenue.game.table_format import WrittenCompany
from revenue.game.tabletop import fleet, seating
from revenue.game.tabletop.stakes import movements
from revenue.game.tabletop.statements import Stated

Fleets = dict[str, tuple[str, ...]]  # by company, and of the POOL


def set_map(state: State, stated: Stated) -> None:
    tokens = {
        name: parts["tokens"] for name, parts in stated.companies.items() if "tokens" in parts
    }
    before = state.board
    for name in tokens:  # first, so that they are in no tile's way
        state.board = state.board.with_company(name, Company(before.companies[name].trains))
    for hex_id, text in stated.facts["tiles"].items():
        laid = text and read_tiles({hex_id: text}, "tiles")[hex_id]
        if laid != before.tiles.get(hex_id):
            state.board = state.board.with_tile(hex_id, laid)
            state.copies = {other: copy for other, copy in state.copies.items() if other != hex_id}
            state.record(events.TileSet(hex_id, laid))
    seating.number_tiles(state)
    for name, cities in tokens.items():
        seating.place_tokens(state, WrittenCompany(name, tokens=tuple(cities)))
        old, new = before.companies[name].tokens, state.tokens(name)
        state.events += [events.TokenMoved(name, c, "removed") for c in old if c not in new]
        state.events += [events.TokenMoved(name, c, "placed") for c in new if c not in old]
    refuse_crowding(state.board)
    if state.board != before:
        state.token_tests, state.with_route = {}, frozenset()


def set_trains(state: State, stated: Stated) -> None:
    """This also holds the tiles to the phase, so it comes after `set_map`."""
    given: Fleets = {
        n: parts["trains"] for n, parts in stated.companies.items() if "trains" in parts
    }
    if "pool_trains" in stated.facts:
        given[POOL] = tuple(stated.facts["pool_trains"])
    named = stated.facts.get("phase") and names.read_phase(stated.facts["phase"], "phase")
    if given:
        _hand_out(state, given, named)
    elif named or stated.facts["tiles"]:
        fleet.phase_of(named, [state.board.phase], state.board.tiles)
    doubts = (d for d in tile_doubts(state.board) if stated.facts["tiles"].keys() & d.hexes)
    state.events += [events.Remark(str(doubt)) for doubt in doubts]


def _fleets(state: State) -> Fleets:
    holders = (*state.trains.items(), (POOL, state.pool_trains))
    return {name: tuple(train.name for train in trains) for name, trains in holders}


def _hand_out(state: State, given: Fleets, named_phase: str | None) -> None:
    earlier = state.board.phase
    pool = given.get(POOL, _pool_after(state, given))
    in_play = (train for own in (_fleets(state) | given | {POOL: pool}).values() for train in own)
    phase = fleet.phase_of(named_phase, in_play, state.board.tiles)
    if phase < earlier:
        state.board = replace(state.board, phase=phase)
        state.first_five = state.first_five if state.phase.late else None
        state.record(events.PhaseBegan(phase, again=True))
    for name in PHASES:
        if earlier < name <= phase:
            buyers = (state.presidents[c] for c in given if c != POOL and name in given[c])
            depot.start_phase(state, name, next(buyers, state.priority))
            depot.return_pullmans(state, [c for c in state.roster() if c not in given])
    before = _fleets(state)
    after = before | {POOL: _pool_after(state, given)} | given
    if POOL not in given:  # trains that have not rusted after all wait there for their owners
        for train in sorted(rusted_by(earlier) - rusted_by(phase)):
            owned = sum(own.count(train) for own in after.values())
            after[POOL] += (train,) * ((state.rules.supply(train) or 0) - owned)
    gaps: list[str] = []
    fleet.hand_out(state, {n: own for n, own in after.items() if n != POOL}, after[POOL], gaps)
    if gaps:
        raise InputError(". ".join(gaps))
    fleet.refuse_excess(state, given)
    _record(state, before, after)


def _pool_after(state: State, given: Fleets) -> tuple[str, ...]:
    """The bank takes up a difference in the trains that it still sells, and the pool in others."""
    before = _fleets(state)
    pool, more = Counter(before[POOL]), Counter[str]()
    for name in given.keys() - {POOL}:
        more.update(given[name])
        more.subtract(before[name])
    for train, count in more.items():
        sold_out = train != PULLMAN and (train < state.board.phase or train == "2")
        left = depot.left_new(state, train)
        if count > 0 and left is not None:
            pool[train] -= max(count - left, 0)
        elif sold_out:
            pool[train] -= count
    return tuple(pool.elements())


def _record(state: State, before: Fleets, after: Fleets) -> None:
    for train in TRAINS:
        old: dict[Holder, int] = {name: own.count(train) for name, own in before.items()}
        new: dict[Holder, int] = {name: own.count(train) for name, own in after.items()}
        old[BANK], new[BANK] = sum(new.values()), sum(old.values())
        for giver, taker, count in movements(old, new):
            state.events += [events.TrainMoved(train, str(giver), str(taker), "correction")] * count
