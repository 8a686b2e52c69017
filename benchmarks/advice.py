"""How long `advise` takes to try every option, with the rivals of those that it shows."""

import statistics

from benchmarks.figures import Figure, suite
from revenue.analysis.advise.advising import advise
from revenue.board.position import Position
from revenue.board.rules import PHASES
from revenue.routes.solve import warm_up


def measure(quick: bool) -> list[Figure]:
    warm_up()
    real = [Position.from_dict(case["position"]) for case in suite("real")]
    late = [position for position in real if PHASES[position.phase].late][:: 20 if quick else 1]
    answers = [advise(position) for position in late]
    times = [advice.seconds for advice in answers]
    return [
        Figure("Real positions from phase 5 on", len(late)),
        Figure("Median time", statistics.median(times), "s", at_most=0.3),
        Figure("Worst time", max(times), "s"),
        Figure("Median number of options", statistics.median(a.tried for a in answers)),
        Figure("Options left unproved", sum(advice.unproved for advice in answers), at_most=0),
    ]
