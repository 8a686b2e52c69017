"""Which of the tiles that tracing had to guess decide what a company earns."""

from collections.abc import Sequence
from time import perf_counter
from typing import Annotated, NamedTuple

from revenue.analysis.subject import Subject
from revenue.board.names import read_hex, read_laid
from revenue.board.validation import refuse_misfit
from revenue.draw.picture import tile_svg
from revenue.routes.solve import best_run
from revenue.web.api.requests import MAX_SECONDS, Board, Json, Seconds


class GuessedHex(NamedTuple):
    hex: Annotated[str, read_hex]
    tiles: Sequence[str | None]  # None is the hex as it is printed


def guesses(
    position: Board, tiles: Sequence[GuessedHex], time_limit: Seconds = MAX_SECONDS
) -> Json:
    """The hexes whose tiles do not all give the same best run, with what each gives."""
    deadline, found = perf_counter() + time_limit, []
    position = Subject(position).with_likely_train().position()
    for hex_id, texts in tiles:
        lays = [read_laid(text, "tiles") if text else None for text in texts]
        for laid in filter(None, lays):
            refuse_misfit(hex_id, laid, "tiles")
        boards = [position.relaid(hex_id, laid)[0] for laid in lays]
        results = [best_run(b, time_limit=max(deadline - perf_counter(), 0)) for b in boards]
        # A search that was cut short cannot show that two tiles differ.
        if any(a.revenue > b.upper_bound for a in results for b in results):
            choices = [
                {"tile": laid and str(laid), "svg": tile_svg(board, hex_id), "revenue": run.revenue}
                for laid, board, run in zip(lays, boards, results, strict=True)
            ]
            found.append({"hex": hex_id, "choices": choices})
    return {"guesses": found}
