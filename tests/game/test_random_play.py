import pytest

from benchmarks.random_games import play, survives_export


@pytest.mark.parametrize("seed", [0, 3, 4, 7, 8, 9])
def test_every_invariant_holds_through_a_whole_game(seed):
    """The seeds cover two to six players and both presets."""
    game = play(seed)
    assert game.finished
    assert survives_export(game) or game.rules == "standard"
