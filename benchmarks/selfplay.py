"""How fast and how well the bots play four-player games."""

import statistics
from time import perf_counter

from benchmarks.figures import Figure
from revenue.routes.solve import warm_up
from revenue.simulation.games import simulate
from revenue.simulation.record import GameRecord


def _among_sensible(games: int) -> tuple[list[GameRecord], list[float]]:
    records, times, start = [], [], perf_counter()
    for record in simulate(games, 4, jobs=1):
        records.append(record)
        times.append(perf_counter() - start)
        start += times[-1]
    return records, times


def _wins_against_random(games: int) -> float:
    """In percent, with the sensible bot in each seat equally often. A shared win is none."""
    wins, each = 0, games // 4
    for seat in range(4):
        players = ["sensible" if other == seat else "random" for other in range(4)]
        records = simulate(each, players, seed=seat * each)
        wins += sum(record.finished and record.winners == [seat] for record in records)
    return 100 * wins / (4 * each)


def measure(quick: bool) -> list[Figure]:
    games = 4 if quick else 100
    warm_up()
    records, times = _among_sensible(games)
    start = perf_counter()
    twins = list(simulate(games, 4, jobs=2))
    parallel = perf_counter() - start
    finished = sum(record.finished for record in records)
    typical = sum(record.phase == "8" and record.end == "bank" for record in records)
    differing = sum(one != other for one, other in zip(records, twins, strict=True))
    worths = [worth for record in records for worth in record.result.values()]
    return [
        Figure("Games of each kind", games),
        Figure("Median game of sensible bots, one core", statistics.median(times), "s", at_most=4),
        Figure("Slowest such game", max(times), "s", at_most=4),
        Figure("Throughput of two processes against one", sum(times) / parallel, "x", at_least=1.6),
        Figure("Games that differ with two processes", differing, at_most=0),
        Figure("Finished", 100 * finished / games, "%", at_least=100),
        Figure("Reached phase 8 and broke the bank", 100 * typical / games, "%", at_least=51),
        Figure("Mean length", statistics.fmean(record.actions for record in records), "actions"),
        Figure("Mean final worth", statistics.fmean(worths)),
        Figure("Wins against three random bots", _wins_against_random(games), "%", at_least=90),
    ]
