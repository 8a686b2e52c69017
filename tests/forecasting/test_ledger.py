"""The ledger is a fast copy of the game's money, so the engine is its judge."""

import os
import subprocess
import sys

import pytest

from benchmarks.games import played
from benchmarks.ledger_script import give_script, notes_of
from revenue.board.rules import PRESETS
from revenue.forecasting import interface
from revenue.forecasting.comparing import Trial
from revenue.forecasting.playouts import Playouts
from revenue.game.actions import Lay
from tests.support import ROOT

TABLES = [
    ("rulebook", "sensible sensible random sensible"),
    ("18xx.games", "sensible random sensible"),
    ("standard", "random random sensible random random"),
]


@pytest.fixture(scope="module")
def games():
    return [played(kinds.split(), rules, seed) for seed, (rules, kinds) in enumerate(TABLES)]


def ledger_at(moment):
    """Without the map, which no move of a script looks at."""
    return Playouts(moment, (), moment.phase, 0, 0)


def figures(books):
    table = books.table
    firms = [
        (f.owner, f.cash, f.fleet, f.pullman, f.price, f.treasury, f.pool, f.floated, list(f.held))
        for f in books.firms
    ]
    players = [(p.cash, p.room) if not p.bankrupt else None for p in books.players]
    bank = table.bank, table.broken, table.phase, table.next_train, table.depot
    return firms, players, bank, table.pool, table.pullmans


def test_each_move_changes_the_ledger_as_it_changes_the_game(games):
    assert {game.rules for game in games} == set(PRESETS)
    kinds = set()
    for game in games:
        for move in game.history():
            notes = notes_of(move)
            if not notes or isinstance(move.action, Lay) or move.round.kind == "auction":
                continue
            ours = ledger_at(move.before)
            give_script(ours, notes)
            ours.run(0, 0)
            assert figures(ours.ledger.now) == figures(ledger_at(move.after).ledger.start), move
            kinds |= {note.kind for note in notes}
    assert kinds == set(range(interface.PAY, interface.END_STOCK_ROUND + 1))


def test_a_stock_round_ends_with_the_engines_priority(games):
    ends = [
        (move, notes_of(move))
        for game in games
        for move in game.history()
        if [note.kind for note in notes_of(move)] == [interface.END_STOCK_ROUND]
    ]
    for move, notes in ends:
        ours, theirs = ledger_at(move.before), ledger_at(move.after).ledger.start.table
        give_script(ours, notes)
        ours.run(0, 0)
        assert ours.ledger.now.table.priority == theirs.priority, move
    assert len(ends) > 8


def test_playouts_from_any_moment_lose_no_money_share_or_pullman(games):
    for game in games:
        for move in game.history()[::7]:
            playouts = Trial(move.before, move.id).standing
            ledger = playouts.ledger
            for number in range(3):
                playouts.run(number, 1)
                now = ledger.now
                cash = [each.cash for each in (*now.players, *now.firms)]
                assert min(cash) >= 0 and sum(cash) + now.table.bank == 12_000, move
                for firm in now.firms[interface.MINORS :]:
                    shares = sum(firm.held) + firm.treasury + firm.pool
                    assert shares == (0 if firm.owner == interface.NOBODY else 10), move
                    assert firm.owner < 0 or firm.held[firm.owner] == max(firm.held), move
                assert sum(firm.pullman for firm in now.firms) + now.table.pullmans == 5, move


@pytest.mark.skipif("NUMBA_BOUNDSCHECK" in os.environ, reason="this is the run with the checks")
def test_the_ledger_stays_within_its_arrays():
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__]
    checked = {**os.environ, "NUMBA_BOUNDSCHECK": "1"}
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, env=checked)
    assert done.returncode == 0, done.stdout
