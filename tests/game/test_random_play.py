import pytest

from benchmarks.random_games import play, play_through, survives_export


@pytest.mark.parametrize("seed", [0, 10, 14, 21, 22, 23])
def test_every_invariant_holds_through_a_whole_game(seed):
    """The seeds cover two to six players and every preset."""
    game = play(seed)
    assert game.finished
    assert survives_export(game) or not game.state.rules.replays_site


@pytest.mark.parametrize("seed", range(100, 105))
def test_a_game_under_the_rulebook_ends_with_everything_accounted_for(seed):
    game = play_through(seed, "rulebook")
    assert all(run.paid == run.best for run in game.runs()) and game.runs()
