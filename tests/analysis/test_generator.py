import hashlib

import networkx as nx
import pytest

from revenue import Position
from revenue.analysis.bench.generator import generate, hard_board
from revenue.board.hexes import HEXES
from revenue.board.lays import city_moves
from revenue.board.rules import PHASES, PRESETS
from tests.support import suite


def loops(position):
    """Independent cycles of track, which is what makes routes multiply."""
    return len(nx.cycle_basis(position.graph()))


@pytest.mark.parametrize("phase", PHASES)
def test_boards_are_legal(phase):
    for seed in range(12):
        position = generate(
            seed,
            1 + seed * 10,
            phase=phase,
            rivals=seed * 3,
            upgraded=seed % 3 / 2,
            rules=PRESETS[seed % 2],
        )
        assert position.warnings() == []
        assert Position.from_json(position.to_json()) == position
        assert position.companies["BNR"].trains
        for hex_id, laid in position.tiles.items():
            assert HEXES[hex_id].colour == "white" or city_moves(hex_id, None, laid)
        for company in position.companies.values():
            assert len({token.hex for token in company.tokens}) == len(company.tokens)


def test_options_are_followed():
    position = generate(1, 40, trains=["8", "P"], tokens=2, rivals=6, around="C8")
    own = position.companies["BNR"]
    assert (len(position.tiles), own.trains, len(own.tokens)) == (40, ("8", "P"), 2)
    assert sum(len(company.tokens) for company in position.companies.values()) == 8
    assert "C8" in position.tiles


def test_full_boards_are_as_tight_as_the_densest_of_the_suite():
    densest = max(loops(Position.from_dict(case["position"])) for case in suite("dense"))
    for seed in range(3):
        board = hard_board(seed)
        assert len(board.tiles) >= 100
        assert loops(board) >= densest - 2


def test_a_seed_gives_the_same_board_for_ever():
    text = "".join(generate(seed, 20 * seed, rivals=5).to_json() for seed in range(1, 7))
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "5b3e7e545257"
