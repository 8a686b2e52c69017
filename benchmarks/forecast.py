"""How near the forecast comes, on games that it was not fitted to, and how fast it is.

`python -m benchmarks.forecast FOLDER GAMES` keeps the games there, so it can be stopped and started
again. It also prints the predicted and the observed chances.
"""

import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

from benchmarks.figures import GAMES, Figure
from benchmarks.games import (
    RELEASE,
    kept_games,
    mixed_table,
    played,
    release,
    round_starts,
)
from revenue import Game, PlayerForecast, finish, forecast
from revenue.forecasting.comparing import Trial

_GAMES = 36  # four of each size of table under each preset
_FIRST_SEED = 2_000  # the calibration's games have seeds from 0
_REAL = (GAMES / "74045.json", GAMES / "saved" / "rails-A.json")  # the two that were played out
_BANDS = (0, 0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1.01)
_TIMED = 2_000  # playouts


class Case(NamedTuple):
    """The start of an operating round."""

    phase: str
    players: tuple[PlayerForecast, ...]
    finished: list[int]  # the worths by `finish`, from phase 5 on
    worths: list[int]  # at the end
    seconds: float

    @property
    def won(self) -> list[float]:
        best = max(self.worths)
        return [(worth == best) / self.worths.count(best) for worth in self.worths]


def _starts(game: Game) -> list[int]:
    history = game.history()
    moves = (history[place] for place in round_starts(history))
    return [move.id for move in moves if move.round.kind == "operating"]


def cases_of(games: Iterable[Game]) -> Iterator[Case]:
    for game in games:
        for moment in map(game.at, _starts(game)):
            start = process_time()
            players = forecast(moment).players
            seconds = process_time() - start
            finished = list(finish(moment).worth.values()) if moment.phase >= "5" else []
            yield Case(moment.phase, players, finished, list(game.result().values()), seconds)


def _error(cases: Sequence[Case], guesses: Iterable[Sequence[int]]) -> float:
    """In percent of the table's mean final worth, since a bankrupt player's own is 0."""
    return 100 * fmean(
        abs(guess - worth) / fmean(case.worths)
        for case, guessed in zip(cases, guesses, strict=True)
        for guess, worth in zip(guessed, case.worths, strict=True)
    )


def _accuracy(title: str, cases: Sequence[Case], *, targets: bool = False) -> Iterator[Figure]:
    if not cases:
        return
    error = _error(cases, ([player.worth for player in case.players] for case in cases))
    brier = fmean(
        sum((p.wins - won) ** 2 for p, won in zip(c.players, c.won, strict=True)) for c in cases
    )
    held = 100 * fmean(
        p.low <= worth <= p.high
        for c in cases
        for p, worth in zip(c.players, c.worths, strict=True)
    )
    yield Figure(f"{title}: moments", len(cases))
    yield Figure(f"{title}: error of a final worth", error, "%")
    if cases[0].finished:
        theirs = _error(cases, (case.finished for case in cases))
        yield Figure(f"{title}: that of `finish`", theirs, "%")
        yield Figure(f"{title}: against it", error / theirs, "x", 0.6 if targets else None)
    yield Figure(f"{title}: Brier score", brier, at_most=0.28 if targets else None)
    yield Figure(f"{title}: with equal chances", fmean(1 - 1 / len(c.worths) for c in cases))
    yield Figure(f"{title}: ranges that hold", held, "%", *((88, 72) if targets else ()))


def _by_phase(title: str, cases: Sequence[Case], *, targets: bool) -> Iterator[Figure]:
    late = [case for case in cases if case.phase >= "5"]
    yield from _accuracy(f"{title} from phase 5 on", late, targets=targets)
    yield from _accuracy(f"{title} in phases 3 and 4", [c for c in cases if c.phase in "34"])
    yield from _accuracy(f"{title} in phase 2", [case for case in cases if case.phase == "2"])


def _speed(games: Sequence[Game]) -> Iterator[Figure]:
    """From the start of each operating round, once the solver's answers are known."""
    ours, theirs = [], []
    with release() as ask:
        for game in games:
            trials = [Trial(game.at(moment)).standing for moment in _starts(game)]
            start = process_time()
            for playouts in trials:
                playouts.play(_TIMED)
            ours.append((process_time() - start) / (_TIMED * len(trials)))
            if ask:
                moves = [str(action) for action in game.actions]
                ask("begin", ["sensible"] * len(game.players), game.rules, 0)
                theirs.append(ask("time_playouts", moves, _starts(game)))
    yield Figure("Playouts a second", 1 / fmean(ours))
    if theirs:
        yield Figure(f"Those of the ledger of {RELEASE}", 1 / fmean(theirs))
        yield Figure("Against it", fmean(theirs) / fmean(ours), "x")


def _measured(folder: Path, count: int) -> tuple[list[Figure], list[Case], list[Case]]:
    def play(seed: int) -> str:
        return played(*mixed_table(seed), seed).to_json()

    games = list(kept_games(folder, range(_FIRST_SEED, _FIRST_SEED + count), play))
    forecast(games[0].at(1))  # loads the cores
    bots = list(cases_of(games))
    real = list(cases_of(Game.load(path) for path in _REAL if path.exists()))
    figures = [Figure("Games of three to five bots", count)]
    figures += _by_phase("Bots", bots, targets=count > 1)
    figures += _by_phase("Real games", real, targets=False)
    figures.append(Figure("Slowest forecast", max(case.seconds for case in bots), "s", at_most=1))
    return [*figures, *_speed(games[:3])], bots, real


def measure(quick: bool) -> list[Figure]:
    with TemporaryDirectory() as folder:
        return _measured(Path(folder), 1 if quick else _GAMES)[0]


def _bands(cases: Sequence[Case]) -> Iterator[str]:
    pairs = [(p.wins, won) for c in cases for p, won in zip(c.players, c.won, strict=True)]
    for low, high in pairwise(_BANDS):
        if within := [pair for pair in pairs if low <= pair[0] < high]:
            predicted, observed = map(fmean, zip(*within, strict=True))
            yield f"| From {low:.0%} | {len(within)} | {predicted:.0%} | {observed:.0%} |"


if __name__ == "__main__":
    from benchmarks.__main__ import markdown

    found, *groups = _measured(Path(sys.argv[1]), int(sys.argv[2]))
    print(markdown(found))
    for group in groups:
        print("\n| Chance | Forecasts | Predicted | Observed |", *_bands(group), sep="\n")
