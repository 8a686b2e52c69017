"""A game is taken wherever a position is, and opens in one way whatever its file."""

import pytest

from revenue import Game, InputError, check, load_game, position_svg, solve
from tests.commands import games

GAME = games.with_missed_run()
AT_RUN = GAME.at(GAME.runs()[0].action)


def test_a_game_stands_for_its_position():
    best = solve(AT_RUN)
    assert best.revenue > 0 and best.run == solve(AT_RUN.position()).run
    assert check(AT_RUN, best.run).gap == 0
    assert position_svg(AT_RUN, best.run) == position_svg(AT_RUN.position(), best.run)


def test_game_load_opens_a_table_and_never_saves_over_it(tmp_path):
    path = tmp_path / "table.txt"
    path.write_text(GAME.at(next(p.id for p in GAME.history() if p.round.number)).to_table())
    game = Game.load(path)
    assert game == load_game(path) and game.table is not None
    with pytest.raises(InputError):
        game.save(path)
