"""How well and how fast the expert plays four-player games.

The whole benchmark takes about six minutes on one core. It can be played in pieces:
`python -m benchmarks.expert FILE SECONDS` adds games to FILE for so long, and reports once all are
there. No seed from `FIRST_SEED` on was used in making the expert.
"""

import json
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter, process_time
from typing import NamedTuple

from benchmarks.figures import Figure
from revenue import Game, RevenueError, make_bot
from revenue.batch import run_batch
from revenue.bots import next_action
from revenue.bots.bot import MAX_ACTIONS
from revenue.routes.solve import warm_up
from revenue.simulation.estimates import share

FIRST_SEED = 1_000_000
TABLES = {
    "match": ("expert", "sensible", "sensible", "sensible"),
    "experts": ("expert",) * 4,
    "sensible": ("sensible",) * 4,
}


class Tally(NamedTuple):
    table: str
    seed: int
    finished: bool
    illegal: bool
    lead: int  # of the table's first bot over its best rival
    early: int  # what all companies ran for in the first six operating rounds
    seconds: float  # of the processor
    slowest: float  # decision


def _schedule(quick: bool) -> Iterator[tuple[str, int]]:
    """The two kinds of table whose times are compared play in turns."""
    for seed in range(FIRST_SEED, FIRST_SEED + (1 if quick else 40)):
        yield from (("experts", seed), ("sensible", seed))
    yield from (("match", FIRST_SEED + game) for game in range(4 if quick else 200))


def _play(entry: tuple[str, int]) -> Tally:
    """As `simulate --rotate` seats and seeds the bots."""
    table, seed = entry
    first, game = seed % 4, Game.new("A,B,C,D")
    bots = {seat: make_bot(TABLES[table][seat - first], 10 * seed + seat) for seat in range(4)}
    warm_up()
    start, slowest, illegal = process_time(), 0.0, False
    try:
        while not game.finished and game.last_id < MAX_ACTIONS:
            before = perf_counter()
            action = next_action(game, bots)
            slowest = max(slowest, perf_counter() - before)
            game.apply(action)
    except RevenueError:
        illegal = True
    seconds, worths = process_time() - start, list(game.result().values())
    lead = worths.pop(first) - max(worths)
    early = sum(run.paid for run in game.runs() if run.round[:5] in ("OR 1.", "OR 2.", "OR 3."))
    return Tally(table, seed, game.finished, illegal, lead, early, seconds, slowest)


def _figures(tallies: list[Tally]) -> list[Figure]:
    match, experts, sensible = ([t for t in tallies if t.table == table] for table in TABLES)
    wins = share(sum(t.finished and t.lead > 0 for t in match), len(match))
    assert wins.low is not None
    seconds = [statistics.fmean(t.seconds for t in table) for table in (experts, sensible)]
    early = [statistics.median(t.early for t in table) for table in (experts, sensible)]
    return [
        Figure("Games of one expert against three sensible bots", len(match)),
        Figure("Won by the expert, seats rotated", 100 * wins.value, "%", at_least=60),
        Figure("The low end of its 95% interval", 100 * wins.low, "%"),
        Figure("Its mean lead over the best rival", statistics.fmean(t.lead for t in match)),
        Figure("Games of four experts, and of four sensible bots", len(experts)),
        Figure("Median earnings of experts in six rounds", early[0], at_least=6760),
        Figure("The same of sensible bots", early[1]),
        Figure("Mean game of experts", seconds[0], "s"),
        Figure("Against a game of sensible bots", seconds[0] / seconds[1], "x", at_most=10),
        Figure("Slowest decision", max(t.slowest for t in tallies), "s", at_most=5),
        Figure("Illegal moves", sum(t.illegal for t in tallies), at_most=0),
        Figure("Unfinished games", sum(not t.finished for t in tallies), at_most=0),
    ]


def measure(quick: bool) -> list[Figure]:
    tallies = [
        outcome.result()
        for outcome in run_batch(_play, _schedule(quick), jobs=1 if quick else None)
    ]
    figures = _figures(tallies)
    # A handful of games shows that all runs, and says nothing of strength.
    return [Figure(f.name, f.value, f.unit) if quick and f.at_least else f for f in figures]


def _in_pieces(path: Path, seconds: float) -> None:
    lines = path.read_text().splitlines() if path.exists() else []
    tallies, end = [Tally(*json.loads(line)) for line in lines], perf_counter() + seconds
    for entry in list(_schedule(quick=False))[len(tallies) :]:
        if perf_counter() > end:
            print(f"{len(tallies)} games so far")
            return
        tallies.append(_play(entry))
        with path.open("a") as file:
            print(json.dumps(tallies[-1]), file=file)
    for figure in _figures(tallies):
        print(f"{figure.name}: {figure.show(figure.value)}")


if __name__ == "__main__":
    _in_pieces(Path(sys.argv[1]), float(sys.argv[2]))
