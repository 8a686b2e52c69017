"""Which of the tiles that tracing had to guess decide what a company earns."""

from collections.abc import Callable, Mapping, Sequence
from time import perf_counter
from typing import Annotated, NamedTuple

from revenue.analysis.subject import Subject
from revenue.board.names import read_hex, read_laid
from revenue.board.position import Position
from revenue.board.tiles import Laid
from revenue.board.validation import refuse_misfit
from revenue.draw.picture import tile_svg
from revenue.routes.result import Result
from revenue.routes.solve import best_run
from revenue.web.api.requests import MAX_SECONDS, Board, Json, Seconds


class GuessedHex(NamedTuple):
    hex: Annotated[str, read_hex]
    tiles: Sequence[str | None]  # None is the hex as it is printed


class Upgrade(NamedTuple):
    """The latest tile that may lie on a hex, if some of its loose ends were not drawn."""

    hex: Annotated[str, read_hex]
    tile: str


def guesses(
    position: Board,
    tiles: Sequence[GuessedHex],
    upgrades: Sequence[Upgrade] = (),
    time_limit: Seconds = MAX_SECONDS,
) -> Json:
    """The hexes whose `tiles` give different best runs, with what each gives. Once there are none,
    the hexes that are still `unsure`: the total is proved as soon as their tiles are confirmed."""
    deadline = perf_counter() + time_limit
    position = Subject(position).with_likely_train().position()

    def solved(board: Position) -> Result:
        return best_run(board, time_limit=max(deadline - perf_counter(), 0))

    found, unsure = [], set()
    for hex_id, texts in tiles:
        lays = [_read_lay(hex_id, text) if text else None for text in texts]
        boards = [position.relaid(hex_id, laid)[0] for laid in lays]
        results = list(map(solved, boards))
        if any(a.revenue > b.upper_bound for a in results for b in results):
            choices = [
                {"tile": laid and str(laid), "svg": tile_svg(board, hex_id), "revenue": run.revenue}
                for laid, board, run in zip(lays, boards, results, strict=True)
            ]
            found.append({"hex": hex_id, "choices": choices})
        elif not all(result.optimal for result in results):
            unsure.add(hex_id)
    if found:
        return {"guesses": found, "unsure": []}
    later = {hex_id: _read_lay(hex_id, text) for hex_id, text in upgrades}
    unsure |= _paying_upgrades(position, later, solved)
    pictures = [{"hex": hex_id, "svg": tile_svg(position, hex_id)} for hex_id in sorted(unsure)]
    return {"guesses": [], "unsure": pictures}


def _read_lay(hex_id: str, text: str) -> Laid:
    laid = read_laid(text, "tiles")
    refuse_misfit(hex_id, laid, "tiles")
    return laid


def _paying_upgrades(
    position: Position, upgrades: Mapping[str, Laid], solved: Callable[[Position], Result]
) -> set[str]:
    """Hexes such that no choice of the other upgrades raises the best run.

    An upgrade never lowers it, so one search with all of them answers for every choice.
    """
    others = {
        hex_id
        for hex_id, laid in upgrades.items()
        if _worth(position.relaid(hex_id, laid)[0], hex_id) != _worth(position, hex_id)
    }
    if not others:
        return set()
    revenue, paying = solved(position).revenue, set[str]()
    while others:
        board = position
        for hex_id in sorted(others):
            board = board.relaid(hex_id, upgrades[hex_id])[0]
        best = solved(board)
        if best.upper_bound <= revenue:
            break
        used = others & {hex_id for route in best.run.routes for hex_id in route.hexes}
        # A search that was cut short clears none of them.
        paying |= used if used and best.optimal else others
        others -= paying
    return paying


def _worth(position: Position, hex_id: str) -> set[tuple[tuple[int, int], int]]:
    """What a stop's tile gives a run, apart from its track."""
    return {(centre.values, centre.slots) for centre in position.centres(hex_id)}
