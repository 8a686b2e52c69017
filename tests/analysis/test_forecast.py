import json
import subprocess
import sys

import pytest

from benchmarks.games import played
from revenue import Game, IllegalAction, InputError, Position, Subject, forecast
from revenue.forecasting.candidates import candidates
from revenue.forecasting.comparing import after
from revenue.game.actions import DIVIDENDS
from revenue.web.bundle.runtime import run_in_pyodide
from tests.game.written import EARLY, LATE
from tests.support import GAMES, ROOT, needs_games


@pytest.fixture(scope="module")
def game():
    return played(["sensible"] * 4, "rulebook", 0)


def last(game, step):
    return game.at([move for move in game.history() if move.before.step == step][-1].id)


def test_every_moment_has_chances_that_add_up_and_ranges_around_the_worths(game):
    history = game.history()
    one_of_each_step = {move.before.step: move for move in history}.values()
    for move in [*history[::60], *one_of_each_step]:
        found = forecast(game.at(move.id), playouts=50)
        assert [player.name for player in found.players] == list(game.players)
        assert sum(player.wins for player in found.players) == pytest.approx(1, abs=0.001)
        assert sum(found.last_rounds.values()) == pytest.approx(1)
        assert all(0 <= player.low <= player.worth <= player.high for player in found.players)


@pytest.mark.parametrize("players", ["AB", "ABCD", "ABCDEF"])
def test_a_new_game_is_anybodys(players):
    for player in forecast(Game.new(list(players))).players:
        assert player.wins == pytest.approx(1 / len(players), abs=0.06)
        assert player.high - player.low > player.worth / 3


def test_a_finished_game_has_its_result(game):
    found, best = forecast(game), max(game.result().values())
    assert [(p.low, p.worth, p.high, p.wins) for p in found.players] == [
        (worth, worth, worth, worth == best) for worth in game.result().values()
    ]
    assert str(found).startswith("The game is over.")


def test_the_last_dividend_is_forecast_exactly(game):
    found = forecast(last(game, "dividend"), playouts=20)
    assert [(p.low, p.high) for p in found.players] == [(w, w) for w in game.result().values()]


def test_the_seed_alone_decides_the_luck():
    table = Game.from_table(EARLY)
    one, same, other = (forecast(table, seed=seed, playouts=100) for seed in (1, 1, 2))
    assert one == same != other


def test_the_usual_move_gains_nothing_and_a_needless_withhold_is_clearly_worse(game):
    payout, _, withhold = DIVIDENDS
    moves = [m for m in game.history() if m.action == payout and m.round.number == 1]
    moment = game.at(moves[-1].id)
    same = forecast(moment, after=payout).after[0].gain  # from the usual play, which pays out
    worse = forecast(moment, after=[payout, withhold]).after[1].gain
    assert abs(same.lead) < 5 and not same.is_clear
    assert worse.worth < 0 and worse.lead < 0 and worse.is_clear


def test_moves_are_compared_unless_one_goes_on_from_the_one_before(game):
    found = forecast(last(game, "run"), after=["run best", "withhold"], playouts=20)
    assert [move.text for move in found.after] == ["run best, then withhold"]
    found = forecast(last(game, "dividend"), after=["half", "payout"], playouts=20)
    half, payout = found.after
    assert found.players == half.players != payout.players == found.before
    assert half.gain.worth == 0 < payout.gain.worth
    with pytest.raises(IllegalAction, match="out of place"):
        forecast(last(game, "dividend"), after=["half", "bid 3 100"])


def test_every_candidate_is_legal_without_consent(game):
    lines = [(m.before, line) for m in game.history()[::3] for line in candidates(m.before)]
    for moment, line in lines:
        assert not moment.consenters(line[0]) and after(moment, line) != moment
    assert len(lines) > 300


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: forecast(Game.new("A,B", options=["no_hints"])), "hints are off"),
        (lambda: forecast(Subject(Position.example("late"))), "needs a game or a table"),
        (lambda: forecast(Game.new("A,B"), playouts=0), "expected 2 to"),
        (lambda: forecast(Game.new("A,B"), after=["choose 1"] * 21), "at most 20"),
    ],
)
def test_what_cannot_be_forecast_is_refused(ask, message):
    with pytest.raises(InputError, match=message):
        ask()


def test_the_command_takes_a_table_and_what_ifs(cli):
    plain = cli("forecast", "-", "--json", stdin=EARLY).json
    assert list(plain["players"][0]) == ["name", "worth", "low", "high", "wins"]
    stronger = cli("forecast", "-", "--token", "BNR:J5-2", "--json", stdin=EARLY)
    assert stronger.json["players"][0]["worth"] > plain["players"][0]["worth"]
    ahead = cli("forecast", "-", "--company", "BNR", "--trains", "8", stdin=EARLY)
    assert "the 8-train is ahead of phase" in ahead.err
    assert "four times in five" in cli("forecast", "-", stdin=LATE).out
    assert cli("forecast", "-", "--after", "fly", stdin=LATE).code == 2
    assert cli("forecast", "-", "--after", "bid 1 100", stdin=LATE).code == 1


@needs_games
def test_the_winner_of_a_real_game_is_seen_where_finish_has_the_bank_last_a_set_too_long():
    found = forecast(Game.load(GAMES / "74045.json").at(677))
    winner = max(found.players, key=lambda player: player.wins)
    assert winner.name == "Player D" and winner.low <= 7127 <= winner.high
    assert found.last_rounds["OR 6.2"] > 0.8


def test_a_solve_does_not_wait_for_the_ledger():
    program = (
        "import revenue; from revenue.compiled import entry_point;"
        "revenue.solve(revenue.Position.example('late')); print(entry_point.cache_info().currsize)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, cwd=ROOT)
    assert done.stdout.split() == [b"1"]


def test_webassembly_gives_the_same_forecasts(game):
    program = f"""
import json
from revenue import Game, forecast
game = Game.from_json({game.to_json()!r})
moments = [game.at(move.id) for move in game.history()[::70]]
answers = json.dumps([forecast(moment, seed=7, playouts=200).to_dict() for moment in moments])
"""
    exec(program, here := {})
    assert json.loads(run_in_pyodide(f"{program}print(answers)")) == json.loads(here["answers"])
