"""The best revenue of every company on one board."""

from time import monotonic
from typing import Any

from revenue.board.validation import doubts
from revenue.progress import report
from revenue.routes.solve import best_run
from revenue.storage.reading import read_fields
from revenue.web.dispatch import MAX_POSITION_BYTES
from revenue.web.fields import read_position, read_seconds

MAX_BYTES = MAX_POSITION_BYTES


def answer(data: object) -> dict[str, Any]:
    fields = read_fields(data, "", ("position", "time_limit"), ["position"])
    position, deadline = read_position(fields), monotonic() + read_seconds(fields)
    warnings, count, found = doubts(position), len(position.companies), {}
    for done, name in enumerate(position.companies):
        report("Finding each company's best run", done, count)
        share = max(deadline - monotonic(), 0) / (count - done)
        result = best_run(position, name, time_limit=share)
        doubtful = any(name in warning.companies for warning in warnings)
        found[name] = {"revenue": result.revenue, "optimal": result.optimal, "doubtful": doubtful}
    return {"companies": found}
