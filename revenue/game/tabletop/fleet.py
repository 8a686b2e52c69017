"""Works out from a table's trains and tiles the phase, and what the bank and the pool have."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from itertools import count

from revenue.board.phases import rusted_by
from revenue.board.rules import PHASES, PULLMAN, TRAINS, company_label
from revenue.board.tiles import TILES, Laid
from revenue.errors import InputError
from revenue.game import presets
from revenue.game.actions import a_train, train_label
from revenue.game.state import State, Train
from revenue.game.tabletop.remedies import remedy
from revenue.text import coordinate

Fleets = Mapping[str, tuple[str, ...]]  # by company


def phase_of(given: str | None, trains: Iterable[str], tiles: Mapping[str, Laid]) -> str:
    """A phase begins with a train that cannot leave the game before the next phase does."""
    phase = max((train for train in trains if train != PULLMAN), default="2")
    if given is not None and given < phase:
        raise InputError(f"{a_train(phase)} is in play, so the phase is not {given}", "phase")
    if given is not None and given > phase:
        missing = f"no company has {a_train(given)}, and none is in the pool"
        raise InputError(
            f"phase {given} begins with the first {given}-train, but {missing}", "phase"
        )
    colours = [p.colour for p in PHASES.values() if p.name <= phase]
    for hex_id, laid in tiles.items():
        if (colour := TILES[laid.tile].colour) not in colours:
            early = f"tile {laid.tile} on {coordinate(hex_id)} is {colour}"
            early += f", and the trains make it phase {phase}"
            raise InputError(f"{early}; is a train missing?", "tiles")
    return phase


def options_for(options: Iterable[str], trains: Iterable[str]) -> list[str]:
    """The optional rules, with the extra trains that the table shows to be in the game."""
    chosen, counted = list(options), Counter(trains)
    for option, train in presets.EXTRA_TRAINS.items():
        extra = sum(presets.EXTRA_TRAINS.get(other) == train for other in chosen)
        if option not in chosen and counted[train] > (PHASES[train].supply or 0) + extra:
            chosen.append(option)
    return chosen


def hand_out(state: State, fleets: Fleets, pooled: tuple[str, ...] | None, gaps: list[str]) -> None:
    """Give the companies and the pool their trains, and take them from the bank."""
    phase = state.board.phase
    rusted = rusted_by(phase)
    copies = {train: count() for train in TRAINS}
    listed = (*fleets.items(), ("pool", pooled or ()))
    for name, trains in listed:
        for train in trains:
            if train in rusted:
                raise InputError(f"the {train}-trains have rusted by phase {phase}", _owner(name))
            if train == PULLMAN and phase == "2":
                raise InputError("there are no Pullmans before phase 3", _owner(name))
        numbered = tuple(Train(train, next(copies[train])) for train in trains)
        if name == "pool":
            state.pool_trains = numbered
        elif set(trains) == {PULLMAN} and not state.rules.pullman_goes_first:
            raise InputError("a Pullman cannot be kept without a train", _owner(name))
        elif trains.count(PULLMAN) > 1 and not state.rules.second_pullman:
            raise InputError("a company has at most one Pullman", _owner(name))
        else:
            state.set_trains(name, numbered)
    for train in TRAINS:
        seen, supply = next(copies[train]), state.rules.supply(train)
        if supply is not None and seen > supply:
            have = f"{seen} {train_label(train)}s are in play, and the game has {supply}"
            owners = (_owner(name) for name, own in listed for other in own if other == train)
            raise InputError(f"{have}: {', '.join(owners)}", "trains")
        # The bank sells in order, so an older type is sold out.
        sold_out = train != PULLMAN and (train < phase or train == "2")
        sold = supply if sold_out and supply is not None else seen
        state.trains_sold = {**state.trains_sold, train: sold}
        if sold > seen and train not in rusted:
            lost = a_train(train) if sold - seen == 1 else f"{sold - seen} {train}-trains"
            line = " ".join([*(pooled or ()), *[train] * (sold - seen)])
            way = remedy(f"write 'pool trains: {line}'", f"give {line} as the trains in the pool")
            gaps.append(
                f"trains: nobody has {lost} that the bank must have sold; "
                f"add to a company's trains, or {way}"
            )


def refuse_excess(state: State, companies: Container[str]) -> None:
    if over := [name for name in state.crowded() if name in companies]:
        limit = f"phase {state.board.phase} allows it {state.phase.train_limit(over[0])}"
        if state.rules.pullman_in_limit:
            limit += ", a Pullman included"
        raise InputError(f"it has too many trains; {limit}", company_label(over[0]))


def _owner(name: str) -> str:
    return name if name == "pool" else company_label(name)
