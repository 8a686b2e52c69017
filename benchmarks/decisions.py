"""Whether `audit --decisions` finds a bad move that is planted in a game of bots.

An expert plays with two to four sensible bots, and makes one bad move from phase 5 on. It withholds
a run of 300 or more that the corporation has no use for. In every other game, if it can before
that, it buys a second share of a corporation that lacks a lasting train and the cash for one, and
the president leaves it to the expert. Only the expert's decisions are judged.

`python -m benchmarks.decisions FILE SECONDS` adds games to FILE for so long, and reports.
"""

import json
import sys
from pathlib import Path
from random import Random
from time import perf_counter, process_time
from typing import NamedTuple

from benchmarks.figures import GAMES, Figure
from revenue import Game, audit, load_game, make_bot
from revenue.analysis.audit.decisions import costly_decisions
from revenue.batch import run_batch
from revenue.board.phases import PERMANENT_TRAINS
from revenue.board.rules import PHASES, PULLMAN
from revenue.bots import next_action
from revenue.game.actions import BuyShare, Dividend, Sell
from revenue.game.depot import list_price
from revenue.game.trials import heir

FIRST_SEED, PLANTED = 3_000_200, 50
_LEAST_RUN, _LEAST_LACKING = 300, 400


class Tally(NamedTuple):
    seed: int
    kind: str  # empty if the game gave no chance to plant a move
    place: int  # among the player's costliest, from 1; 0 if it is not flagged
    flagged: int


# What counts as bad is read off the table: the forecast has no say in it.


def _is_needless_to_withhold(game: Game) -> bool:
    assert game.turn is not None
    company, held = game.company(game.operating), game.turn.player.shares[game.operating]
    if game.turn.revenue < _LEAST_RUN or held < 4 or PERMANENT_TRAINS.isdisjoint(company.trains):
        return False
    full = company.train_room <= 0 and {*company.trains} <= {*PERMANENT_TRAINS, PULLMAN}
    return full or company.cash >= list_price("8") or game.bank.broken


def _trap(game: Game, me: int) -> BuyShare | None:
    for move in (move for move in game.legal_actions() if isinstance(move, BuyShare)):
        corporation = game.corporation(move.corporation)
        lacking = list_price("8") - corporation.cash
        doomed = PERMANENT_TRAINS.isdisjoint(corporation.trains) and lacking >= _LEAST_LACKING
        if doomed and corporation.holdings[me] == 1 and heir(game, corporation.name, me) == me:
            return move
    return None


def _game(seed: int) -> tuple[Game, int, int]:
    """With the expert's seat, and the id of its bad move or 0."""
    random, seats = Random(seed), 3 + seed % 3
    me, skipped, planted, trap = random.randrange(seats), random.randrange(2), 0, None
    bots = {s: make_bot("expert" if s == me else "sensible", 10 * seed + s) for s in range(seats)}
    game = Game.new(list("ABCDE"[:seats]))
    while not game.finished:
        action = next_action(game, bots)
        if trap and game.step == "shares" and game.acting == game.seat_of(trap.corporation):
            sales = (move for move in game.legal_actions() if isinstance(move, Sell))
            dumps = [sale for sale in sales if sale.corporation == trap.corporation]
            action, trap = dumps[-1] if dumps else action, None
        elif planted or game.acting != me or not PHASES[game.phase].late:
            pass
        elif seed % 2 and game.step == "shares" and (trap := _trap(game, me)):
            action, planted = trap, game.next_id
        elif action == Dividend("payout") and _is_needless_to_withhold(game):
            skipped -= 1
            if skipped < 0:
                action, planted = Dividend("withhold"), game.next_id
        game.apply(action)
    return game, me, planted


def _play(seed: int) -> Tally:
    game, me, planted = _game(seed)
    if not planted:
        return Tally(seed, "", 0, 0)
    kind = "share" if game.at(planted).step == "shares" else "withhold"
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
        Figure("Planted shares; the rest are withholds", sum(t.kind == "share" for t in planted)),
        Figure("Shares among the three costliest", sum(t.kind == "share" for t in found)),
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
