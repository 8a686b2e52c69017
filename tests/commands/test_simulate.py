import csv
import sys

import pytest

from revenue import Game
from revenue.simulation import games as simulation

QUITTER = """
from revenue.bots import RandomBot

class Quitter(RandomBot):
    def choose(self, game, actions):
        return "bankrupt" if self.seed < 10 else super().choose(game, actions)
"""


def test_each_game_gets_a_line_and_a_file(cli, tmp_path):
    command = ["simulate", "--games", 2, "--players", 2, "--seed", 5, "-j", 1, "--out", tmp_path]
    outcome = cli(*command, "--rules", "18xx.games", "--json")
    assert outcome.code == 0 and "Finished games: 2" in outcome.err
    for seed, line in enumerate(outcome.lines, 5):
        game = Game.load(tmp_path / f"{seed}.json")
        assert (line["seed"], line["finished"], line["end"]) == (seed, True, "bank")
        assert (line["actions"], line["result"]) == (len(game.actions), game.result())
        assert game.rules == "18xx.games"
    assert (tmp_path / "summary.svg").exists()
    again = cli(*command, "--rules", "18xx.games").out
    assert again.startswith("Seed 5: the bank broke (phase 8, ")
    assert again.endswith((tmp_path / "summary.txt").read_text())
    assert cli(*command).code == 2


def test_a_users_bot_takes_a_seat_and_its_failure_names_the_seed(cli, tmp_path, monkeypatch):
    (tmp_path / "my_quitter.py").write_text(QUITTER)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    players = "my_quitter:Quitter, Sensible"
    outcome = cli("simulate", "--games", 2, "--players", players, "-j", 1, "--json")
    failed, finished = outcome.lines
    assert outcome.code == 1 and "seed 0: the game failed: at action 1" in outcome.err
    assert (failed["finished"], "bankrupt" in failed["error"]) == (False, True)
    assert list(finished["result"]) == ["Quitter 1", "sensible 2"]


def test_ctrl_c_sums_up_what_is_done(cli, tmp_path, monkeypatch):
    play_out = simulation.play_out

    def once(game, bots):
        if bots[0].seed:
            raise KeyboardInterrupt
        play_out(game, bots)

    monkeypatch.setattr(simulation, "play_out", once)
    outcome = cli("simulate", "-j", 1, "--out", tmp_path)
    assert outcome.code == 130 and "Finished games: 1" in outcome.out
    assert "stopped after 1 of 10 games" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", "7"], "2 to 6 players"),
        (["--players", "random"], "2 to 6 players"),
        (["--players", "randon,random"], "did you mean random"),
        (["--players", "no_such_module:Bot,random"], "cannot be imported"),
        (["--games", "0"], "games: must be from 1"),
        (["--seed", "-1"], "seed: must be from 0"),
        (["--option", "extra"], "unknown option"),
        (["--plot", "plot.doc"], ".png, .svg or .pdf"),
        (["--plot", "missing/plot.png"], "does not exist"),
        (["--out", __file__], "cannot be used as a folder"),
        (["--scheduler", " "], "scheduler: "),
    ],
)
def test_bad_input_is_refused_before_any_game(cli, arguments, message):
    outcome = cli("simulate", *arguments)
    assert (outcome.code, outcome.out) == (2, "") and message in outcome.err


def test_rotated_seats_give_wins_by_player_seat_and_kind(cli):
    out = cli(
        "simulate", "--games", 3, "--players", "sensible,random,random", "--rotate", "-j", 1
    ).out
    rows = {" ".join(line.split()) for line in out.splitlines()}
    for start in ("sensible 1 100% (44 to 100)", "2 33% (6 to 79)", "random 0% (0 to 56)"):
        assert any(row.startswith(start) for row in rows), out


@pytest.mark.parametrize("name", ["wins.svg", "summary.txt"])
def test_a_file_of_another_kind_is_not_replaced_without_force(cli, tmp_path, name):
    (tmp_path / name).write_text("my notes")
    command = ["simulate", "--games", 1, "--players", "random,random", "-j", 1]
    command += ["--out", tmp_path, "--plot", tmp_path / "wins.svg"]
    assert cli(*command).code == 2 and [path.name for path in tmp_path.iterdir()] == [name]
    assert (tmp_path / name).read_text() == "my notes"
    assert cli(*command, "--force").code == 0 and cli(*command).code == 0


def test_csv_has_a_row_for_each_game_and_nothing_else(cli):
    asked = ("simulate", "--games", 2, "--players", "random,random", "--rotate", "-j1")
    rows = list(csv.DictReader(cli(*asked, "--csv").out.splitlines()))
    for row, game in zip(rows, cli(*asked, "--json").lines, strict=True):
        assert {row[f"player_{n}"]: int(row[f"worth_{n}"]) for n in (1, 2)} == game["result"]
    assert len(rows) == 2 and cli(*asked, "--csv", "--json").code == 2
