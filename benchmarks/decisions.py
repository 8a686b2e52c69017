"""Whether `audit --decisions` finds a bad move that is planted in a game of bots.

A bot plays with two to four sensible bots, and makes one bad move from phase 5 on. It withholds a
run of 300 or more that the corporation has no use for. If it can before that, it buys a second
share of a corporation that lacks a lasting train and the cash for one, and the president leaves the
corporation to it. Only its decisions are judged.

The bot is an expert in one series and sensible in another. A sensible bot makes costly mistakes of
its own, so its games are also replayed from the better moves, to see what those really gain.

`python -m benchmarks.decisions FOLDER GAMES` keeps the results there, so it can be stopped and
started again.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean, pstdev
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

from benchmarks.figures import GAMES, Figure
from revenue import Bot, Game, audit, load_game, make_bot, play_out
from revenue.analysis.audit.decisions import Decision, costly_decisions
from revenue.board.phases import PERMANENT_TRAINS
from revenue.board.rules import PHASES, PULLMAN
from revenue.bots import next_action
from revenue.game.actions import BuyShare, Dividend, Sell
from revenue.game.depot import list_price
from revenue.game.trials import heir

FIRST_SEED, PLANTED = 3_001_000, 50
_LEAST_RUN, _LEAST_LACKING = 300, 400


class Tally(NamedTuple):
    seed: int
    move: str  # empty if the game gave no chance to plant a move
    place: int  # among the player's costliest, from 1; 0 if it is not flagged
    flagged: int
    replays: list[tuple[int, int]]  # the cost of a move of the bot's own, and the gain in a replay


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


def _bots(seed: int, kind: str) -> tuple[dict[int, Bot], int]:
    """With the seat of the player who blunders, who is of that kind."""
    seats = 3 + seed % 3
    me = Random(seed).randrange(seats)
    return {s: make_bot(kind if s == me else "sensible", 10 * seed + s) for s in range(seats)}, me


def _game(bots: dict[int, Bot], me: int, skipped: int) -> tuple[Game, int]:
    """With the id of the bad move, or 0. So many chances to withhold are let go first."""
    game, planted, trap = Game.new(list("ABCDE"[: len(bots)])), 0, None
    while not game.finished:
        action = next_action(game, bots)
        if trap and game.step == "shares" and game.acting == game.seat_of(trap.corporation):
            if heir(game, trap.corporation) == me:
                sales = (move for move in game.legal_actions() if isinstance(move, Sell))
                action = [sale for sale in sales if sale.corporation == trap.corporation][-1]
            else:
                planted = 0  # another player's purchase has spoilt the dump
            trap = None
        elif planted or game.acting != me or not PHASES[game.phase].late:
            pass
        elif game.step == "shares" and (trap := _trap(game, me)):
            action, planted = trap, game.next_id
        elif action == Dividend("payout") and _is_needless_to_withhold(game):
            skipped -= 1
            if skipped < 0:
                action, planted = Dividend("withhold"), game.next_id
        game.apply(action)
    return game, planted


def _lead(game: Game, seat: int) -> int:
    worths = list(game.result().values())
    return worths.pop(seat) - max(worths)


def _replayed(game: Game, decision: Decision, bots: dict[int, Bot], me: int) -> int:
    """What the better move adds to the player's lead, when the same bots play on from it."""
    other = game.at(decision.action)
    for move in decision.better:
        other.apply(move)
    play_out(other, list(bots.values()))
    return _lead(other, me) - _lead(game, me)


def _play(seed: int, kind: str) -> Tally:
    bots, me = _bots(seed, kind)
    game, planted = _game(bots, me, seed % 2)
    if not planted:
        return Tally(seed, "", 0, 0, [])
    found = costly_decisions(game, (), [me])
    place = next((n for n, decision in enumerate(found, 1) if decision.action == planted), 0)
    own = [decision for decision in found if decision.action != planted and kind == "sensible"]
    replays = [(decision.cost, _replayed(game, decision, bots, me)) for decision in own[:3]]
    move = "share" if game.at(planted).step == "shares" else "withhold"
    return Tally(seed, move, place, len(found), replays)


def _tallies(path: Path, kind: str, count: int) -> list[Tally]:
    """Of so many games with a planted move. Those in the file are not played again."""
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    tallies = [Tally(*json.loads(line)) for line in lines]
    while sum(bool(tally.move) for tally in tallies) < count:
        tallies.append(_play(FIRST_SEED + len(tallies), kind))
        with path.open("a", encoding="utf-8") as file:
            print(json.dumps(tallies[-1]), file=file)
    return [tally for tally in tallies if tally.move][:count]


def _figures(folder: Path, count: int) -> Iterator[Figure]:
    for kind in ("expert", "sensible"):
        tallies = _tallies(folder / f"{kind}.jsonl", kind, count)
        found = [tally for tally in tallies if 1 <= tally.place <= 3]
        target = 40 if count == PLANTED and kind == "expert" else None
        yield Figure(f"{kind}: games with a planted move", count)
        yield Figure(f"{kind}: among the player's three costliest", len(found), at_least=target)
        yield Figure(f"{kind}: the costliest of all", sum(t.place == 1 for t in tallies))
        yield Figure(f"{kind}: not flagged at all", sum(t.place == 0 for t in tallies))
        yield Figure(f"{kind}: planted shares", sum(t.move == "share" for t in tallies))
        yield Figure(f"{kind}: shares among the three", sum(t.move == "share" for t in found))
        yield Figure(f"{kind}: flagged moves in a game", fmean(t.flagged for t in tallies))
        if replays := [replay for tally in tallies for replay in tally.replays]:
            costs, gains = zip(*replays, strict=True)
            yield Figure(f"{kind}: mean cost of its own three costliest", fmean(costs))
            yield Figure(f"{kind}: mean gain of the better move, replayed", fmean(gains))
            yield Figure(f"{kind}: its standard error", pstdev(gains) / len(gains) ** 0.5)


def measure(quick: bool) -> list[Figure]:
    with TemporaryDirectory() as folder:
        figures = list(_figures(Path(folder), 1 if quick else PLANTED))
    if not quick and (GAMES / "74045.json").is_file():
        game, start = load_game(GAMES / "74045.json"), process_time()
        audit(game, chances=True, decisions=True)
        figures.append(Figure("All decisions of a real game", process_time() - start, "s", 60))
    return figures


if __name__ == "__main__":
    from benchmarks.__main__ import markdown

    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    print(markdown(list(_figures(Path(sys.argv[1]), int(sys.argv[2])))))
