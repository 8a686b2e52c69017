"""The tiles and tokens on the map, as a job's changes leave them."""

from typing import Annotated

from revenue.compiled.jit import kernel
from revenue.compiled.structs import Array, CoreRecord, Int32
from revenue.routes.solver.search.interface import LAY, MOST_CENTRES, TOKEN, Change, HexTrack, Job


class Cell(CoreRecord):
    track: HexTrack
    holders: Annotated[Array[Int32], MOST_CENTRES]  # the set of companies with a token in each


@kernel
def set_up(job: Job, cells: Array[Cell], shared: Array[Cell]) -> None:
    """Put the board that all questions start from into both arrays."""
    for here in range(len(job.map)):
        cells[here].track = job.map[here].track
        for centre in range(MOST_CENTRES):
            cells[here].holders[centre] = 0
    for index in range(job.shared):
        apply(job.changes[index], cells)
    for here in range(len(job.map)):
        shared[here] = cells[here]


@kernel
def apply(change: Change, cells: Array[Cell]) -> None:
    cell = cells[change.hex]
    if change.action == LAY:
        if cell.holders[0] | cell.holders[1] | cell.holders[2]:
            _move_tokens(cell, change.track)
        cell.track = change.track
    elif change.action == TOKEN:
        cell.holders[change.where] |= 1 << change.company
    else:
        for centre in range(MOST_CENTRES):
            cell.track.centres[centre] &= ~(1 << change.where)


@kernel
def _move_tokens(cell: Cell, new: HexTrack) -> None:
    """Tokens follow their track, or all go to a tile's only city."""
    first = second = third = 0
    for centre in range(MOST_CENTRES):
        sides, holders = cell.track.centres[centre], cell.holders[centre]
        if new.centres[2] & sides:
            third |= holders
        elif new.centres[1] & sides:
            second |= holders
        else:
            first |= holders
    cell.holders[0], cell.holders[1], cell.holders[2] = first, second, third
