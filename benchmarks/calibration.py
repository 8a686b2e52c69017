"""Fits the forecast's model to games of bots, and writes revenue/forecasting/model.json.

`python -m benchmarks.calibration FOLDER` plays the games that the folder lacks, and keeps them
there, so it can be stopped and started again. They are played by the bots of an earlier release,
which do not depend on what is fitted. The fit starts from `GUESS`, and is drawn back toward it.
"""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks.games import kept_games, mixed_table, release, round_starts
from benchmarks.ledger_script import give_script, notes_of
from revenue import Game
from revenue.board.rules import PHASES
from revenue.forecasting import interface
from revenue.forecasting.comparing import Trial
from revenue.forecasting.playouts import Playouts
from revenue.forecasting.tables import MODEL_FILE, model_table
from revenue.game import events
from revenue.game.queries import GameView

GAMES = 51

Figures = dict[str, Any]  # as in model.json; `interface.Model` says what each means
Vector = Any

GUESS: Figures = {
    "weights": [20, 30, 39, 48, 57, 70],
    "further": [72, 50, 30],
    "pullman": [40, 50, 55, 75, 80, 90],
    "minor_top": [380, 430, 470, 560, 600, 650],
    "top": [420, 480, 540, 720, 780, 860],
    "promises": [115, 100, 100, 92, 95, 85, 102, 85, 92, 92, 80, 112, 102, 125, 108],
    "minor_pull": 30,
    "pull": 20,
    "opening": 290,
    "token_gain": 15,
    "merger_gain": 20,
    "late_gain": 10,
    "newcomer": 65,
    "city_part": 80,
    "city_to_come": 4,
    "lasting": 85,
    "linking": 110,
    "wobble": 15,
    "board_luck": 15,
    "skill": 15,
    "drain": 2000,
    "buying": [90, 90, 90, 95, 95, 95],
    "pooling": 65,
    "saving": 55,
    "founding": [30, 85, 55, 25, 85, 70, 40],
    "merging": 60,
    "dumping": 20,
    "taste": 15,
    "swapping": 35,
    "bias": [100] * 6,
    "trust": [100] * 6,
    "shared_doubt": [0] * 6,
    "own_doubt": [0] * 6,
}
_EARNING = list(GUESS)[: list(GUESS).index("linking")]
_CHANCES = ["buying", "pooling", "saving", "founding", "merging"]
# Ranges are to hold 80% of the time. The release's bots ruin themselves more often than today's do,
# or people, so in their games a little less is asked for.
_COVERAGE = 0.75
_MOST_DOUBT = 31


class Moment(NamedTuple):
    """The start of a round, and what came of it."""

    playouts: Playouts
    notes: list[Any]  # of all later moves
    run_phases: list[str]  # for each note
    after_set: GameView
    end: GameView
    gains: dict[str, int]  # of a share of each corporation, up to the end

    @property
    def phase(self) -> int:
        return list(PHASES).index(self.playouts.moment.phase)


def moments_of(game: Game) -> Iterator[Moment]:
    history = game.history()
    notes = [[(note, move.phase) for note in notes_of(move)] for move in history]
    for start in round_starts(history):
        moment, later = history[start].before, history[start:]
        script = [each for some in notes[start:] for each in some][: interface.SCRIPT]
        number = moment.round.set_number
        after_set = next((m.before for m in later if m.round.set_number > number), game)
        gains = {
            name: game.corporation(name).price - corporation.price
            for name, corporation in moment.corporations.items()
            if name in game.corporations
        }
        for event in (event for move in later for event in move.after.latest_events):
            if isinstance(event, events.RevenueShared) and event.company in gains:
                gains[event.company] += event.paid // 10
        phases = [phase for _, phase in script]
        yield Moment(Trial(moment).standing, [n for n, _ in script], phases, after_set, game, gains)


def _use(moments: Sequence[Moment], figures: Figures) -> None:
    model = model_table(figures)
    for moment in moments:
        moment.playouts.ledger.model = model
        moment.playouts.forget()


def _fit(
    figures: Figures, names: list[str], errors: Callable[[Figures], Vector], steps: int, pull: float
) -> Figures:
    """Gauss-Newton in whole numbers. `pull` is how hard a figure is drawn back to its guess."""

    def flat(source: Figures) -> Vector:
        return np.hstack([source[name] for name in names]).astype(float)

    def filled(values: Vector) -> Figures:
        result, rest = deepcopy(figures), [round(value) for value in values]
        for name in names:
            size = np.size(figures[name])
            result[name] = rest[:size] if isinstance(figures[name], list) else rest[0]
            rest = rest[size:]
        return result

    guess, values = flat(GUESS), flat(figures)
    scale = np.maximum(guess, 30)
    most = np.hstack([np.full(np.size(GUESS[n]), 100 if n in _CHANCES else 5_000) for n in names])
    nudges = np.where(most == 100, -20, np.round(scale / 15))
    for _ in range(steps):
        now = errors(filled(values))
        print(f"{names[0]} and others: mean square error {np.mean(now**2):.4f}")
        slopes = [(errors(filled(values + row)) - now) / row.sum() for row in np.diag(nudges)]
        size = np.sqrt(np.mean(now**2))
        matrix = np.vstack([np.transpose(slopes) / size, np.diag(pull / scale)])
        wanted = np.hstack([-now / size, (guess - values) * pull / scale])
        values = np.clip(np.round(values + np.linalg.lstsq(matrix, wanted)[0]), 0, most)
    return filled(values)


def fit_earning(moments: Sequence[Moment], figures: Figures) -> Figures:
    """The ledger follows the moves that were made, and each later run is to be as it expects."""
    places, earned, kinds, turns = [], [], [], []
    for moment in moments:
        give_script(moment.playouts, moment.notes)
        runs = [(i, n) for i, n in enumerate(moment.notes) if n.kind == interface.PAY and n.item]
        places.append([place for place, _ in runs])
        earned += [note.item for _, note in runs]
        kinds += [f"{moment.run_phases[i]} {note.firm < interface.MINORS}" for i, note in runs]
        turns += [sum(n.firm == note.firm for _, n in runs[:k]) for k, (_, note) in enumerate(runs)]
    actual, kind = np.array(earned), np.unique(kinds, return_inverse=True)[1]
    usual = (np.bincount(kind, actual) / np.bincount(kind))[kind]
    weights = 1 / (usual * np.sqrt(1 + np.array(turns)))  # the next runs count most

    def errors(figures: Figures) -> Vector:
        _use(moments, figures)
        expected = []
        for moment, some in zip(moments, places, strict=True):
            moment.playouts.run(0, 0)
            expected.append(np.frombuffer(moment.playouts.ledger.expected, np.int32)[some])
        return (np.concatenate(expected) - actual) * weights

    fitted = _fit(figures, _EARNING, errors, steps=3, pull=25)
    for moment in moments:
        give_script(moment.playouts, [])
    return fitted


def fit_play(moments: Sequence[Moment], figures: Figures) -> Figures:
    """The usual play is to found corporations and buy trains at the pace of the games."""
    count, early = 16, [moment for moment in moments if moment.playouts.moment.phase < "8"][::2]

    def errors(figures: Figures) -> Vector:
        _use(early, figures)
        found = []
        for moment in early:
            ledger, later = moment.playouts.ledger, moment.after_set
            gains = moment.playouts.share_gains(count)
            unsold = sum(later.bank.new_trains[train] or 0 for train in PHASES)
            found += [ledger.founded / count - len(later.corporations)]
            found += [(ledger.unsold_trains / count - unsold) / 2]
            found += [(gains[name].final - gain) / 250 for name, gain in moment.gains.items()]
        return np.array(found)

    return _fit(figures, _CHANCES, errors, steps=2, pull=10)


def _ends(moments: Sequence[Moment], figures: Figures, count: int) -> list[Vector]:
    """For each moment, each player's gain in each playout."""
    _use(moments, figures)
    for moment in moments:
        moment.playouts.play(count)
    return [np.transpose(m.playouts.worths) - _worths(m.playouts.moment) for m in moments]


def _worths(game: GameView) -> Vector:
    return np.array(list(game.result().values()))


def fit_doubts(moments: Sequence[Moment], figures: Figures) -> Figures:
    """Phase by phase: what the playouts get wrong, and then ranges that hold four times in five."""
    figures = deepcopy(figures)
    actual = [_worths(moment.end) - _worths(moment.playouts.moment) for moment in moments]
    means = [ends.mean(axis=0) for ends in _ends(moments, figures, 64)]
    for phase in range(len(PHASES)):
        pairs = [(e, a) for m, e, a in zip(moments, means, actual, strict=True) if m.phase == phase]
        ours, theirs = (np.hstack([pair[i] - pair[i].mean() for pair in pairs]) for i in (0, 1))
        figures["trust"][phase] = round(100 * ours @ theirs / (ours @ ours))
        figures["bias"][phase] = round(100 * np.median([a.mean() / e.mean() for e, a in pairs]))
    # A player's own doubt is found from their gain beside the table's, and then the shared one.
    for name, centring in (("own_doubt", 1), ("shared_doubt", 0)):
        low, high = np.zeros(len(PHASES), int), np.full(len(PHASES), _MOST_DOUBT)
        while (low < high).any():
            figures[name] = middle = ((low + high) // 2).tolist()
            held: list[list[bool]] = [[] for _ in PHASES]
            for moment, ends, gains in zip(
                moments, _ends(moments, figures, 64), actual, strict=True
            ):
                misses = ends - gains
                misses = misses - centring * misses.mean(axis=1, keepdims=True)
                least, most = np.quantile(misses, [0.1, 0.9], axis=0, method="weibull")
                held[moment.phase] += list((least <= 0) & (most >= 0))
            enough = np.array([np.mean(some) >= _COVERAGE for some in held])
            low, high = np.where(enough, low, np.add(middle, 1)), np.where(enough, middle, high)
        figures[name] = high.tolist()
    return figures


def main(folder: Path) -> None:
    with release() as ask:
        if ask is None:
            sys.exit("The release whose bots play the games is not in this checkout's history.")

        def play(seed: int) -> str:
            ask("begin", *mixed_table(seed), seed)
            return str(ask("finish")[0])

        games = list(kept_games(folder, range(GAMES), play))
    moments = [moment for game in games for moment in moments_of(game)]
    figures = fit_doubts(moments, fit_play(moments, fit_earning(moments, GUESS)))
    lines = (f"  {json.dumps(name)}: {json.dumps(value)}" for name, value in figures.items())
    MODEL_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
