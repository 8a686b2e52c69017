"""`new`, `act`, `undo` and `status`."""

import json
import os
from xml.etree import ElementTree

import pytest

from revenue import Game
from revenue.commands import game as commands
from revenue.commands.terminal.status import status_text
from revenue.formats.games import read_game
from tests.commands import games
from tests.commands.games import opening, write
from tests.game.tables import A, B, Table
from tests.support import GAMES, needs_games, run_program


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def cash(view):
    return view["players"][0]["cash"], {c["name"]: c["cash"] for c in view["companies"]}.get("2")


def test_the_first_turns_of_a_game(cli, path):
    def act(*moves):
        return [cli("act", path, *move.split(), "--json").json for move in moves][-1]

    def idle():
        game = games.idle_until(Game.load(path), "2")
        game.save(path)

    view = cli("new", path, "--players", "P1, P2,P3,P4", "--json").json
    assert (view["bank"], view["round"], view["finished"]) == (10600, "auction", False)
    assert [player["name"] for player in view["players"]] == list(games.PLAYERS)
    assert cash(act("bid 2 100", "pass", "PASS", "pass")) == (250, 0)
    idle()
    assert cash(act("lay C8 201/2", "lay Antwerp 4/0", "run 2: Brussels, Antwerp")) == (270, 20)
    idle()
    assert cash(act("lay C4 3/5", "run best")) == (295, 45)
    assert "Took back: run" in cli("undo", path).out
    view = cli("status", path, "--json").json
    assert cash(view) == (270, 20) and "run best" in view["legal_actions"]
    assert cash(cli("status", path, "--at", 4, "--json").json) == (350, None)


def test_new_takes_rules_and_options_and_never_overwrites(cli, path):
    options = "--option", "extra-three-train", "--option", "no_hints"
    assert cli("new", path, "--players", "A,B", "--rules", "18xx.games", *options).code == 0
    again = cli("new", path, "--players", "C,D")
    assert again.code == 2 and "already exists" in again.err
    game = Game.load(path)
    assert (game.players, game.rules) == (("A", "B"), "18xx.games")
    assert game.options == ("extra_three_train", "no_hints")


@pytest.mark.parametrize("setup", ["A", "A,A", "A,,B", "A,B --option extra_tree_train"])
def test_a_bad_setup_makes_no_file(cli, path, setup):
    assert cli("new", path, "--players", *setup.split()).code == 2
    assert not path.exists()


@pytest.mark.parametrize(
    ("move", "code", "cause"),
    [
        ("lay J7 201/0", 1, "rule 7.3"),
        ("par BNR 90", 1, "out of place"),
        ("lya C8 201/2", 2, "lay"),
        ("lay Z9 201/2", 2, "unknown hex"),
    ],
)
def test_a_refused_move_changes_nothing(cli, path, move, code, cause):
    before = games.write(path, games.opening()).read_bytes()
    outcome = cli("act", path, move)
    assert (outcome.code, outcome.out) == (code, "") and cause in outcome.err
    assert path.read_bytes() == before


def test_nothing_to_undo(cli, path):
    outcome = cli("undo", games.write(path, Game.new("A,B")))
    assert outcome.code == 2 and "no action to undo" in outcome.err


@pytest.mark.parametrize("command", [["act", "pass"], ["undo"], ["status"], ["play"], ["audit"]])
def test_a_damaged_save_is_named_and_left(cli, path, command):
    text = games.opening().to_json().replace("bid 2 100", "bid 2 9000")
    path.write_text(text)
    outcome = cli(command[0], path, *command[1:])
    assert outcome.code == 2 and "action 1 " in outcome.err
    assert path.read_text() == text


def test_the_slower_of_two_writers_is_refused(cli, path, monkeypatch):
    def overtaken(*arguments, force):
        opened, other = game_to_play(*arguments), Game.load(path)
        other.apply("bid 7 100")
        other.save(path)
        return opened

    game_to_play = commands.game_to_play
    monkeypatch.setattr(commands, "game_to_play", overtaken)
    outcome = cli("act", games.write(path, Game.new("A,B")), "bid 2 100")
    assert outcome.code == 2 and "changed by someone else" in outcome.err
    assert list(map(str, Game.load(path).actions)) == ["bid 7 100"]


def test_a_game_can_flow_through_pipes(cli):
    text = cli("new", "-", "--players", "A,B").out
    text = cli("act", "-", "bid 2 100", stdin=text).out
    assert cli("status", "-", "--json", stdin=text).json["auction"]["high_bid"] == 100
    assert Game.from_json(cli("undo", "-", stdin=text).out) == Game.new("A,B")


@pytest.mark.parametrize("command", [["act", "pass"], ["undo"], ["play"]])
def test_an_export_goes_on_in_a_file_of_its_own(cli, path, command):
    before = games.write(path, games.exported()).read_bytes()
    first, second = (cli(command[0], path, *command[1:], stdin="pass") for _ in range(2))
    assert first.code == 0 and "goes on in" in first.err
    assert second.code == 2 and "game.saved.json" in second.err
    assert Game.load(path.with_name("game.saved.json")).runs()[0].best == 40
    assert path.read_bytes() == before


def test_out_branches_a_game(cli, path, tmp_path):
    games.write(path, Game.new("A,B"))
    codes = [cli("act", path, "choose 3", "--out", tmp_path / "b.json").code for _ in range(2)]
    assert codes == [0, 2]
    assert [len(Game.load(file).actions) for file in (path, tmp_path / "b.json")] == [0, 1]


def test_status_groups_lays_and_shows_reserved_hexes(cli, path):
    out = cli("status", games.write(path, games.opening())).out
    assert "C8 Brussels  201/0,1,2,3,4,5  202/0,1,2,3,4,5" in out
    assert "B11 for minor 3" in out and "3-train 200 (5 new)" in out


@pytest.mark.parametrize("hints", [True, False])
def test_status_offers_last_turns_run_and_the_best_unless_hints_are_off(hints):
    options = [] if hints else ["no_hints"]
    game = games.opening(*games.FIRST_TURN[:2], "run 2: C8 C6", rules="standard", options=options)
    games.idle_until(game, "2").apply("lay C4 3/5")
    text = status_text(game, 0)
    assert "last turn's run: 40" in text
    assert ("Rotterdam" in text) == ("earns 50" in text) == hints


def test_status_shows_shares_the_market_and_exchanges():
    table = Table("standard", players=["\x1b[1mA", "B"], cash=(300, 300)).minor("1", B)
    game = table.corporation("BNR", {A: 3, B: 1}, "A10-1", operated=False).stock_round()
    text = status_text(game)
    assert "*30%" in text and "BNR (unfloated)" in text and "\x1b" not in text
    assert "minor 1 (B) for BNR" in text and "costs 100" in text
    prices, markers = text.split("Market\n")[1].splitlines()[2:4]
    assert prices[markers.index("BNR") :].startswith("100")


@pytest.mark.parametrize(
    ("rules", "holdings", "ending"),
    [
        ("standard", {B: 5}, "cash 50; trains 3"),
        ("standard", {B: 6, "pool": 4}, "trains 3; BNR gets nothing"),
        ("standard", {B: 6, A: 4}, "BNR gets nothing, and there is no share"),
        ("18xx.games", {B: 6, A: 4}, "pass  closes minor 9"),
    ],
)
def test_the_final_exchange_tells_what_a_move_gives_up(rules, holdings, ending):
    table = Table(rules, "5").minor("9", A, 50, "3").corporation("BNR", holdings, "J5-1")
    assert status_text(table.final_exchange()).endswith(ending)


@needs_games
def test_every_kind_of_moment_in_a_real_game_can_be_shown():
    game, steps = read_game(json.loads((GAMES / "74045.json").read_bytes())), set()
    assert status_text(game).endswith("Player D wins.")
    for _ in game.actions:
        game.undo()
        if (moment := (game.state.step, game.state.board.phase)) not in steps:
            steps.add(moment)
            assert f"{game.status(solve=False)['prompt']}." in status_text(game)
    assert len({step for step, _ in steps}) >= 12


def test_a_read_only_game_is_not_replaced(cli, tmp_path):
    path = write(tmp_path / "game.json", opening())
    before = path.read_bytes()
    path.chmod(0o444)
    outcome = cli("undo", path)
    assert outcome.code == 2 and "read-only" in outcome.err
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_the_status_shows_names_as_they_were_typed(cli, tmp_path):
    names = ["A\xa0B", "李\u3000明", "👩\u200d👩\u200d👧", "x\x1b[2J"]
    told = cli("status", write(tmp_path / "game.json", opening(players=names))).out
    assert all(name in told for name in names[:3]) and "x\\x1b[2J" in told


def test_a_map_on_standard_output_is_utf_8_whatever_the_terminal_s_encoding(tmp_path):
    path = write(tmp_path / "game.json", Game.new(["Zoë", "李"]))
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    drawn = run_program("show", path, "--svg", "-", env=environment, encoding=None).stdout
    assert "Zoë, 李" in "".join(ElementTree.fromstring(drawn).itertext())
