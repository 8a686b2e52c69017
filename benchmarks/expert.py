"""How well and how fast the expert plays, against the experts of an earlier release.

The whole benchmark takes about twenty minutes on one core. It can be played in pieces:
`python -m benchmarks.expert FILE SECONDS` adds games to FILE for so long, and reports on those that
are there.
"""

import json
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter, process_time
from typing import NamedTuple

from benchmarks.figures import Figure
from benchmarks.games import FIRST_SEED, RELEASE, Ask, played, release
from revenue import Game, Position, RevenueError, make_bot, solve
from revenue.bots import next_action
from revenue.bots.bot import MAX_ACTIONS
from revenue.simulation.estimates import share

_EXPERTS = ["expert"] * 4
_GAMES, _TIMED_EVERY = 200, 25


class Tally(NamedTuple):
    """One game against three of the release's experts."""

    seed: int
    finished: bool
    lead: int  # over the best rival
    edge: int  # over the rivals' mean
    slowest: float  # decision, in CPU time
    cost: tuple[float, float] | None  # the CPU time of a game of four experts, now and then


def _rules(seed: int) -> str:
    return ("rulebook", "standard")[seed // 4 % 2]


def match(ask: Ask, seed: int) -> tuple[Game, float]:
    """The expert sits at `seed % 4`. Both engines make every move."""
    seat, game = seed % 4, Game.new("A,B,C,D", rules=_rules(seed))
    bots, news, slowest = {seat: make_bot("expert", 10 * seed + seat)}, list[str](), 0.0
    ask("begin", _EXPERTS, game.rules, seed)
    while not game.finished and game.last_id < MAX_ACTIONS:
        if game.acting == seat:
            start = process_time()
            move = str(next_action(game, bots))
            slowest = max(slowest, process_time() - start)
        else:
            move, news = ask("answer", news), []
        try:
            game.apply(move)
        except RevenueError:
            break
        news.append(str(game.last_move and game.last_move.action))
    return game, slowest


def _cost(ask: Ask, seed: int) -> tuple[float, float]:
    start = process_time()
    played(_EXPERTS, _rules(seed), seed)
    now = process_time() - start
    ask("begin", _EXPERTS, _rules(seed), seed)
    return now, ask("finish")[1]


def _tallies(seeds: range) -> Iterator[Tally]:
    solve(Position.example("early"))
    with release() as ask:
        for seed in seeds if ask else ():
            assert ask is not None
            game, slowest = match(ask, seed)
            worths = list(game.result().values())
            own = worths.pop(seed % 4)
            cost = None if seed % _TIMED_EVERY else _cost(ask, seed)
            yield Tally(
                seed, game.finished, own - max(worths), own - sum(worths) // 3, slowest, cost
            )


def _figures(tallies: list[Tally]) -> list[Figure]:
    wins = share(sum(t.finished and t.lead > 0 for t in tallies), len(tallies))
    assert wins.low is not None and wins.high is not None
    now, then = map(statistics.fmean, zip(*(t.cost for t in tallies if t.cost), strict=True))
    return [
        Figure(f"Games of one expert against three of {RELEASE}", len(tallies)),
        Figure("Won by the expert, seats rotated", 100 * wins.value, "%", at_least=40),
        Figure("The low end of its 95% interval", 100 * wins.low, "%"),
        Figure("The high end", 100 * wins.high, "%"),
        Figure("Its mean lead over the best rival", statistics.fmean(t.lead for t in tallies)),
        Figure("And over the rivals' mean", statistics.fmean(t.edge for t in tallies)),
        Figure("Mean game of four experts", now, "s"),
        Figure(f"Against one of {RELEASE}", now / then, "x", at_most=2),
        Figure("Slowest decision", max(t.slowest for t in tallies), "s", at_most=5),
        Figure(
            "Games with an illegal move or no end", sum(not t.finished for t in tallies), at_most=0
        ),
    ]


def measure(quick: bool) -> list[Figure]:
    tallies = list(_tallies(range(FIRST_SEED, FIRST_SEED + (1 if quick else _GAMES))))
    figures = _figures(tallies) if tallies else []
    # One game shows that all runs, and says nothing of strength.
    return [Figure(f.name, f.value, f.unit) if quick and f.at_least else f for f in figures]


def _in_pieces(path: Path, seconds: float) -> None:
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    tallies, end = [Tally(*json.loads(line)) for line in lines], perf_counter() + seconds
    for tally in _tallies(range(FIRST_SEED + len(tallies), FIRST_SEED + _GAMES)):
        tallies.append(tally)
        with path.open("a", encoding="utf-8") as file:
            print(json.dumps(tally), file=file)
        if perf_counter() > end:
            break
    for figure in _figures(tallies):
        print(f"{figure.name}: {figure.show(figure.value)}")


if __name__ == "__main__":
    _in_pieces(Path(sys.argv[1]), float(sys.argv[2]))
