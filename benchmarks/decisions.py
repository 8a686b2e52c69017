"""Whether `audit --decisions` finds a bad move that is planted in a game of bots.

An expert plays with two to four other bots, and makes one bad move from phase 5 on: it withholds
a run that it would have paid out, or sells shares that it would have kept. Only its decisions are
judged. `python -m benchmarks.decisions FILE SECONDS` adds games to FILE for so long, and reports.
"""

import json
import sys
from pathlib import Path
from random import Random
from time import perf_counter, process_time
from typing import NamedTuple

from benchmarks.figures import GAMES, Figure
from benchmarks.games import mixed_table
from revenue import Game, audit, load_game, make_bot
from revenue.analysis.audit.decisions import costly_decisions
from revenue.batch import run_batch
from revenue.board.phases import PERMANENT_TRAINS
from revenue.board.rules import PHASES
from revenue.bots import next_action
from revenue.game.actions import Action, Dividend, Pass, Sell

FIRST_SEED, PLANTED = 3_000_000, 50
_LEAST_RUN, _LEAST_SHARES = 300, 3


class Tally(NamedTuple):
    seed: int
    kind: str  # empty if the game gave no chance to plant a move
    place: int  # among the player's costliest, from 1; 0 if it is not flagged
    flagged: int


def _bad_move(game: Game, intended: Action, kind: str) -> Action | None:
    """By the table alone: the forecast has no say in what counts as bad."""
    if game.turn is None or not PHASES[game.phase].late:
        return None
    player = game.turn.player

    def is_set_up(name: str) -> bool:
        return not PERMANENT_TRAINS.isdisjoint(game.corporation(name).trains)

    if kind == "withhold" and intended == Dividend("payout"):
        large = game.turn.revenue >= _LEAST_RUN and player.shares[game.operating] >= 4
        return Dividend("withhold") if large and is_set_up(game.operating) else None
    if kind == "sale" and intended == Pass() and game.step == "shares":
        sales = [
            m for m in game.legal_actions() if isinstance(m, Sell) and is_set_up(m.corporation)
        ]
        return next((sale for sale in sales if sale.shares == _LEAST_SHARES), None)
    return None


def _play(seed: int) -> Tally:
    (kinds, rules), random = mixed_table(seed), Random(-seed)
    seats, kind = len(kinds), ("withhold", "sale")[seed % 2]
    me, planted, skipped = random.randrange(seats), 0, random.randrange(2 if kind == "sale" else 3)
    kinds[me] = "expert"
    bots = {seat: make_bot(name, 10 * seed + seat) for seat, name in enumerate(kinds)}
    game = Game.new(list("ABCDE"[:seats]), rules=rules)
    while not game.finished:
        action = next_action(game, bots)
        if not planted and game.acting == me and (bad := _bad_move(game, action, kind)):
            skipped -= 1
            if skipped < 0:
                action, planted = bad, game.next_id
        game.apply(action)
    if not planted:
        return Tally(seed, "", 0, 0)
    found = [decision.action for decision in costly_decisions(game, (), [me])]
    return Tally(seed, kind, found.index(planted) + 1 if planted in found else 0, len(found))


def _figures(tallies: list[Tally]) -> list[Figure]:
    planted = [tally for tally in tallies if tally.kind][:PLANTED]
    found = [tally for tally in planted if 1 <= tally.place <= 3]
    target = 40 if len(planted) == PLANTED else None
    return [
        Figure("Games with a planted move", len(planted)),
        Figure("Among the player's three costliest", len(found), at_least=target),
        Figure("The costliest of all", sum(tally.place == 1 for tally in planted)),
        Figure("Not flagged at all", sum(tally.place == 0 for tally in planted)),
        Figure("Planted sales; the rest are withheld runs", sum(t.kind == "sale" for t in planted)),
        Figure("Sales among the three costliest", sum(t.kind == "sale" for t in found)),
        Figure("Flagged moves of those players", sum(tally.flagged for tally in planted)),
    ]


def measure(quick: bool) -> list[Figure]:
    seeds = range(FIRST_SEED, FIRST_SEED + (1 if quick else PLANTED * 3 // 2))
    figures = _figures([each.result() for each in run_batch(_play, seeds)])
    if not quick and (GAMES / "74045.json").is_file():
        game, start = load_game(GAMES / "74045.json"), process_time()
        audit(game, chances=True, decisions=True)
        figures.append(Figure("All decisions of a real game", process_time() - start, "s", 60))
    return figures


def _in_pieces(path: Path, seconds: float) -> None:
    lines = path.read_text().splitlines() if path.exists() else []
    tallies, end = [Tally(*json.loads(line)) for line in lines], perf_counter() + seconds
    while sum(bool(tally.kind) for tally in tallies) < PLANTED and perf_counter() < end:
        tallies.append(_play(FIRST_SEED + len(tallies)))
        with path.open("a") as file:
            print(json.dumps(tallies[-1]), file=file)
    for figure in _figures(tallies):
        print(f"{figure.name}: {figure.show(figure.value)}")


if __name__ == "__main__":
    _in_pieces(Path(sys.argv[1]), float(sys.argv[2]))
