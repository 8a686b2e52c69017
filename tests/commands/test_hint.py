from revenue import Game
from tests.commands import games
from tests.game.written import LATE


def test_the_hint_can_be_played_and_the_file_is_left_alone(cli, tmp_path):
    path = tmp_path / "game.json"
    games.opening("lay C8 201/2").save(path)
    saved, found = path.read_text(), cli("hint", path, "--json").json
    assert found["reason"] in cli("hint", path).out and path.read_text() == saved
    assert "Minor 14" in cli("hint", path, "--at", 1).out
    assert cli("act", path, found["action"]).code == 0


def test_a_game_that_opens_with_a_warning_does_so_for_a_hint_too(cli):
    outcome = cli("hint", "-", "--json", stdin=LATE.replace("2788", "2780"))
    [warning] = outcome.json["warnings"]
    assert "the bank has 2780" in warning and warning in outcome.err


def test_a_position_or_a_game_without_hints_is_refused(cli, tmp_path):
    Game.new("A,B", options=["no_hints"]).save(tmp_path / "game.json")
    assert "hints are off" in cli("hint", tmp_path / "game.json").err
    assert cli("hint", "example:late").code == 2


def test_hint_answers_in_the_auction_and_an_expert_takes_a_seat(cli, tmp_path):
    path = tmp_path / "game.json"
    Game.new("Ann,Ben").save(path)
    out = cli("play", path, "--bot", "Ben:expert", stdin="hint\nbid 14 100\n").out
    assert "The expert's move: " in out and Game.load(path).history()[1].seat == 1
