import pytest

from benchmarks.random_games import play, survives_export


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4])
def test_every_invariant_holds_through_a_whole_game(seed):
    """The seeds cover two to six players and every preset."""
    game = play(seed)
    assert game.finished
    assert survives_export(game) or not game.state.rules.replays_site
