"""What a search carries from move to move is what the engine finds afresh."""

import random

import pytest

from revenue import Game, make_bot
from revenue.analysis.bench.generator import generate
from revenue.board.hexes import HEXES
from revenue.board.reach import after_lay, legal_lays, reach
from revenue.board.rules import PRESETS
from revenue.building.builds import Builder
from revenue.building.problem import Problem
from revenue.game.actions import Lay
from revenue.game.charges import Charges
from revenue.game.turn import Turn


@pytest.mark.parametrize("rules", ["rulebook", "standard"])
@pytest.mark.parametrize("around", ["A10", "J5", "K14"])
def test_reach_grows_as_a_new_search_finds_it(rules, around):
    dice, narrowed = random.Random(around), set()
    for seed in range(12):
        start = generate(seed, 5, phase="3", tokens=1, rivals=2, around=around, rules=rules)
        builder = Builder(Problem.of(Turn.of(start), 1))
        build = builder.blank
        for _ in range(8):
            tokens = [builder.place(build, city) for city in builder.cities(build)]
            children = builder.lays(build) + tokens
            for child in children:
                assert builder.reach(child) == reach(builder.position(child), start.company)
                narrowed.add(builder.reach(child).narrowed)
            build = dice.choice(children or [build])
    assert narrowed == {False, rules == "rulebook"}


@pytest.mark.parametrize("seed", range(6))
def test_the_engine_s_lay_leaves_the_board_and_the_reach_of_a_new_search(seed):
    start = generate(seed, 25, phase="5", tokens=2, rivals=8, rules=PRESETS[seed % 3])
    lays = list(legal_lays(start, start.company))
    assert lays
    for hex_id, laid, *_ in lays:
        after, afresh = after_lay(start, start.company, hex_id, laid), start.with_tile(hex_id, laid)
        assert (after, reach(after, start.company)) == (afresh, reach(afresh, start.company))


@pytest.mark.parametrize("seed", range(2))
def test_charges_on_copies_of_tiles_are_the_engines(seed):
    dice, game, charged = random.Random(seed), Game.new(["A", "B", "C"], rules="18xx.games"), 0
    bot = make_bot("sensible", seed)
    while not game.finished:
        actions = game.legal_actions()
        lays = [action for action in actions if isinstance(action, Lay)]
        if not lays:
            game.apply(bot.choose(game, actions))
            continue
        builder = Builder(Problem.of(Turn.of(game), 1))
        lay = max(lays, key=lambda lay: HEXES[lay.hex].terrain + dice.random())
        build, cash = builder.take(builder.blank, (lay.hex, lay.laid)), game.turn.company.cash
        game.apply(lay)
        assert build.charges == Charges.of(game.state)
        assert cash + build.total == game.company(builder.company).cash
        charged += build.charges != builder.blank.charges
    assert charged > 5
