"""The batch entry gives what `solve` gives on each varied position."""

import random

import pytest

from revenue import Position, solve
from revenue.board.hexes import HEXES, Token
from revenue.board.lays import fitting_lays
from revenue.board.rules import PHASES, PRESETS
from revenue.routes import variations
from revenue.routes.solver import backends
from revenue.routes.solver.search import workspace
from revenue.routes.solver.search.interface import RESERVED
from revenue.routes.variations import Price, Pricer, Variation
from tests.support import suite


def random_variation(dice, position, company):
    """Builds near the track that is there, and often under tokens."""
    tiles, tokens = [], []
    homes = [token.hex for other in position.companies.values() for token in other.tokens]
    for _ in range(dice.randrange(6)):
        near = dice.choice([*position.tiles, *homes])
        hex_id = dice.choice([near, near, dice.choice(HEXES[near].neighbours) or near])
        if lays := fitting_lays(hex_id, position.tiles.get(hex_id)):
            tiles.append((hex_id, dice.choice(lays)))
            position = position.with_tile(*tiles[-1])
    holders = position.holders()
    free = [
        city
        for hex_id in position.tiles
        for index, centre in enumerate(position.centres(hex_id))
        if len(held := holders.get(city := Token(hex_id, index), ())) < centre.slots
        and company not in held
    ]
    tokens = dice.sample(free, min(len(free), dice.randrange(3)))
    return Variation(
        tuple(tiles),
        tuple(tokens),
        dice.choice([None, tuple(dice.choices("234568P", k=dice.randrange(4)))]),
        dice.choice([None, None, dice.choice(list(position.companies))]),
        dice.choice([None, dice.choice(list(PHASES))]),
        dice.choice([0, 0, dice.randrange(400)]),
    )


def test_prices_equal_the_best_runs_of_the_varied_positions(monkeypatch):
    monkeypatch.setattr(variations, "_BATCH", 7)
    dice, changed = random.Random(1), 0
    for case in [*suite("real")[::5], *suite("dense")[::5]]:
        position = Position.from_dict(case["position"]).what_if(rules=dice.choice(PRESETS))
        pricer = Pricer(position, position.company)
        asked = [random_variation(dice, position, position.company) for _ in range(16)]
        asked += [Variation(), *asked[:2]]
        best = [solve(pricer.position(each), each.runner).revenue for each in asked]
        wanted = [Price(max(n, each.floor), True) for n, each in zip(best, asked, strict=True)]
        assert pricer.prices(asked) == wanted, case["id"]
        assert pricer.result(asked[0]).revenue == best[0]
        changed += sum(revenue != case["best"] for revenue in best)
    assert changed > 1000


def test_a_batch_holds_no_more_memory_than_its_hardest_question(monkeypatch):
    position, held, add = Position.example("dense"), [], workspace.Workspace._add_block

    def noting(self):
        add(self)
        held.append(len(self._further))

    monkeypatch.setattr(workspace.Workspace, "_add_block", noting)
    monkeypatch.setattr(workspace, "BLOCK", 64)
    monkeypatch.setattr(workspace, "FIRST_BLOCK", RESERVED + 12_000)
    monkeypatch.setattr(workspace, "_idle", [])
    best = solve(position).revenue
    alone = max(held)
    assert Pricer(position, position.company).prices([Variation()] * 9) == [(best, True)] * 9
    assert max(held) <= alone + 1 < len(held) / 3


def test_no_variations():
    assert Pricer(Position.example("late"), "DR").prices([]) == []


def test_after_the_deadline_prices_are_unproved_floors():
    position = Position.example("dense")
    [price] = Pricer(position, position.company, deadline=0).prices([Variation()])
    assert not price.optimal
    assert 0 < price.revenue <= solve(position).revenue


def test_work_is_counted_and_a_floor_saves_some():
    position = Position.example("dense")
    result, pricer = solve(position), Pricer(position, position.company)
    pricer.prices([Variation()])
    assert pricer.nodes == result.nodes
    pricer.prices([Variation(floor=result.revenue + 100)])
    assert result.nodes < pricer.nodes < 2 * result.nodes


@pytest.mark.parametrize("has_cpsat", [True, False])
def test_the_core_hands_over_at_its_limits(monkeypatch, has_cpsat):
    case = suite("dense")[4]
    monkeypatch.setattr(backends, "WORK_BUDGET", 0)
    monkeypatch.setattr(backends, "HAS_CPSAT", has_cpsat)
    [price] = Pricer(Position.from_dict(case["position"]), "BNR").prices([Variation()])
    assert price == (case["best"], True) if has_cpsat else not price.optimal
