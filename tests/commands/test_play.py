import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from revenue import Game
from revenue.bots import RandomBot, play_out
from revenue.commands.gamefile import GameFile
from revenue.commands.terminal.completion import CompletingKeyboard
from revenue.commands.terminal.dialogue import Dialogue
from revenue.commands.terminal.help import COMMANDS
from revenue.commands.terminal.keyboard import PipedKeyboard
from revenue.game.notation import verbs
from tests.commands import games


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@pytest.fixture
def play(cli, path):
    """Play from `game` with these lines; gives the output and the moves that were saved."""

    def run(game, *lines, bots=()):
        games.write(path, game)
        seats = (f"--bot={bot}" for bot in bots)
        outcome = cli("play", path, *seats, stdin="\r\n".join(lines))
        assert (outcome.code, outcome.err) == (0, "")
        return outcome.out, list(map(str, Game.load(path).actions[len(game.actions) :]))

    return run


def test_moves_are_saved_and_slips_are_only_told(play):
    lines = "", "# opening", "bid 2 101", "statsu", "BID 2 100", "pass", "quit", "pass"
    out, moves = play(Game.new("A,B"), *lines)
    assert moves == ["bid 2 100", "pass"]
    assert "rule 3.2" in out and "did you mean status?" in out
    assert "bid 2 105 (up to 750)" in out and "Go on with: 18eu play" in out


def test_the_best_run_is_offered(play):
    out, moves = play(games.opening(*games.FIRST_TURN[:2]), "run best")
    assert "Best run for minor 2: 40" in out and moves[0].startswith("run 2 via")


def test_without_hints_the_player_is_asked_for_routes_and_told_nothing(play):
    game = games.opening(*games.FIRST_TURN[:2], rules="standard", options=["no_hints"])
    out, moves = play(game, "hint", "run best", "moves")
    assert moves == [] and out.count("hints are off") == 2 and "earns" not in out


def test_hint_moves_log_help_and_map(play, path):
    lines = "hint", "moves 4", "log 1", "help", "help lay", "status", "map", f"map {path}"
    out, moves = play(games.opening("lay C8 201/2"), *lines)
    assert moves == [] and "+40" in out and "yellow, to S Brussels, N Rotterdam" in out
    assert path.with_suffix(".svg").read_text("utf-8").startswith("<svg")
    assert "holds a saved game" in out and all(verb in out for verb in verbs())


@pytest.mark.parametrize(("answers", "bought"), [(["yes"], 1), (["hm", "No"], 0), ([], 0)])
def test_the_other_seat_is_asked_whatever_the_buyer_claims(play, answers, bought):
    game = games.opening(*games.FIRST_TURN)
    out, moves = play(game, "buy 2 from 1 for 900", "buy 2 from 1 for 20 agreed", *answers)
    assert out.count("P1 wants minor 2 to buy") == 1 and "P2, do you agree?" in out
    assert moves == ["buy 2-train from minor 1 for 20 agreed"] * bought


def test_a_reserved_hex_needs_its_owners_word(play):
    game = games.opening()
    game.undo()
    out, moves = play(game, "lay B9 9/1", "lay C8 201/0", "n", "lay C8 201/1", "y")
    assert "P1 refuses" in out and moves == ["lay B9 9/1", "lay C8 201/1 agreed"]


def test_a_bot_refuses_a_bad_trade_itself(play):
    out, moves = play(games.opening(*games.FIRST_TURN), "buy 2 from 1 for 1", bots=["p2"])
    assert moves == [] and "P2 refuses" in out and "do you agree" not in out


def test_ending_needs_everyone(play):
    out, moves = play(Game.new("A,B,C"), "end", "y", "n", "end", "y", "y")
    assert moves == ["end agreed"] and "A and B and C share the win." in out


def test_a_lone_move_is_made_unasked_and_undo_goes_back_past_it(play):
    game = games.opening(rules="18xx.games")  # where a company that can lay no tile must pass
    assert play(game, "lay C8 201/5")[1] == ["lay C8 201/5", "pass"]
    assert play(game, "lay C8 201/5", "undo")[1] == []


def test_undo_goes_back_past_the_bots(play):
    bots = ["B", "3:random"]
    assert len(play(Game.new("A,B,C"), "bid 2 100", bots=bots)[1]) > 2
    out, moves = play(Game.new("A,B,C"), "bid 2 100", "undo", "undo", bots=bots)
    assert moves == [] and "Took back: bid 2 100" in out and "no decision to take back" in out


def test_bots_alone_finish_a_game(play):
    game = Game.new("A,B,C,D")
    play_out(game, [RandomBot()] * 4)
    last = [game.undo() for _ in range(20)]
    out, moves = play(game, bots=["all:random"])
    assert len(moves) == len(last) and "Result" in out and ">" not in out


@pytest.mark.parametrize(("bot", "cause"), [("Anne", "Ann"), ("Ann:clever", "sensible")])
def test_an_unknown_seat_or_bot(cli, path, bot, cause):
    outcome = cli("play", games.write(path, Game.new("Ann,Ben")), "--bot", bot)
    assert outcome.code == 2 and cause in outcome.err


def test_a_missing_game_points_to_new(cli, path):
    outcome = cli("play", path)
    assert outcome.code == 2 and "18eu new" in outcome.err


def test_ctrl_c_keeps_what_was_played(cli, path, monkeypatch):
    def lines(_):
        yield "bid 2 100"
        raise KeyboardInterrupt

    monkeypatch.setattr("revenue.commands.terminal.keyboard.lines_of", lines)
    outcome = cli("play", games.write(path, Game.new("A,B")))
    assert outcome.code == 130 and "The game is saved" in outcome.out
    assert len(Game.load(path).actions) == 1


def test_play_stops_when_another_writer_has_moved(cli, path, monkeypatch):
    def lines(_):
        games.write(path, games.opening())
        yield "bid 2 100"

    monkeypatch.setattr("revenue.commands.terminal.keyboard.lines_of", lines)
    outcome = cli("play", games.write(path, Game.new("A,B")))
    assert outcome.code == 2 and "changed by someone else" in outcome.err
    assert Game.load(path) == games.opening()


@pytest.mark.parametrize(
    ("keys", "line"),
    [("p\t\r", "pass"), ("L\tc\t\r", "lay C8 201/2"), ("\rbid\x03pass\r", "pass")],
)
def test_completion_and_dropping_a_line(keys, line):
    answers = dict.fromkeys(["pass", "lay C8 201/2", "lay B7 3/5"], "")
    with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
        pipe.send_text(keys)
        assert CompletingKeyboard().ask("> ", answers) == line


WORDS = [*verbs(), *COMMANDS, "2", "C8", "4/0", "C6", "best", "yes", "-1", "BNR"]
LINES = st.lists(st.sampled_from(sorted(WORDS)) | st.text(max_size=3), max_size=3).map(" ".join)
START = games.opening("lay C8 201/2")


@settings(max_examples=settings.default.max_examples // 2)
@given(st.lists(LINES.filter(lambda line: "map" not in line.lower())))  # it would write files
def test_any_lines_leave_a_sound_game(tmp_path_factory, lines):
    file = GameFile(START.copy(), str(tmp_path_factory.mktemp("play") / "game.json"))
    file.save()
    try:
        Dialogue(file, {}, PipedKeyboard(iter(lines))).play()
    except EOFError:
        assert not file.game.finished
    assert Game.load(file.path) == file.game


def test_a_bot_of_ones_own_takes_a_seat(play, cli, path):
    _, moves = play(Game.new("A,B"), "bid 2 100", bots=["b:revenue.bots:RandomBot"])
    assert len(moves) > 1
    assert "not a subclass of Bot" in cli("play", path, "--bot", "B:json:JSONDecoder").err
