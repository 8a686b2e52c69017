"""`import` and `export`, and the other commands on games of either kind."""

import json

import pytest

from revenue import Game
from revenue.bots import RandomBot, play_out
from tests.commands import games
from tests.support import GAMES, needs_games


@pytest.fixture
def export(tmp_path):
    return games.write(tmp_path / "export.json", games.exported())


@pytest.fixture(params=["saved", "export"])
def game(request, tmp_path):
    """A file, and the id of its missed run."""
    played = games.with_missed_run(rules="18xx.games")
    content = played if request.param == "saved" else games.exported()
    return games.write(tmp_path / "game.json", content), played.runs()[1].action


def test_import_and_export_give_the_same_moves(cli, export, tmp_path):
    saved, back = tmp_path / "saved.json", tmp_path / "back.json"
    assert cli("import", export, saved, "--json").json["round"] == "OR 1.2"
    assert [run.best for run in Game.load(saved).runs()] == [40, 50]
    assert cli("export", saved, back).code == cli("export", saved, back).code == 0
    assert json.loads(back.read_bytes()) == json.loads(export.read_bytes())
    piped = cli("import", "-", "-", stdin=export.read_bytes()).out
    assert cli("export", "-", "-", stdin=piped).out == back.read_text()


def test_no_game_is_written_over(cli, export, tmp_path):
    saved = games.write(tmp_path / "saved.json", games.opening())
    before = saved.read_bytes(), export.read_bytes()
    for command in ("import", "export"):
        for files in ((export, saved), (export, export), (saved, saved)):
            assert cli(command, *files).code == 2
    assert (saved.read_bytes(), export.read_bytes()) == before


def test_a_saved_game_is_not_imported(cli, tmp_path):
    outcome = cli("import", "-", tmp_path / "new.json", stdin=games.opening().to_json())
    assert outcome.code == 2 and "saved game already" in outcome.err


def test_a_standard_game_is_exported_with_the_sites_passes(cli):
    text = cli("export", "-", "-", stdin=games.with_missed_run().to_json()).out
    assert cli("audit", "-", "--json", stdin=text).json["lost"] == 10


def test_a_standard_game_that_the_site_would_play_differently_is_refused(cli):
    game = Game.new("A,B")
    play_out(game, [RandomBot()] * 2)
    outcome = cli("export", "-", "-", stdin=game.to_json())
    assert outcome.code == 1 and "action" in outcome.err and "rule" in outcome.err


@pytest.mark.parametrize(
    "command",
    ["solve", "bench", "status", "audit", "undo", "play", "act pass", "import -", "export -"],
)
def test_another_title_is_named(cli, export, command):
    games.write(export, games.exported() | {"title": "1846"})
    name, *rest = command.split()
    outcome = cli(name, export, *rest)
    assert outcome.code == 2 and "1846" in outcome.err


def test_a_record_that_cannot_be_replayed_makes_no_file(cli, export, tmp_path):
    record = games.exported()
    lay = next(action for action in record["actions"] if action["type"] == "lay_tile")
    lay["hex"] = "J7"
    outcome = cli("import", games.write(export, record), tmp_path / "saved.json")
    assert outcome.code == 2 and f"action {lay['id']}" in outcome.err
    assert not (tmp_path / "saved.json").exists()


def test_solve_at_a_moment_for_a_company_and_with_a_tile(cli, game):
    path, run = game

    def revenue(*arguments):
        answer = cli("solve", path, "--json", *arguments).json
        return answer["company"], answer["revenue"]

    assert revenue("--at", run) == ("2", 50)
    assert revenue("--at", run - 1) == ("2", 40)
    assert revenue("--at", run - 1, "--lay", "B7:3/5") == ("2", 50)
    assert revenue("--at", run, "--company", "7") == ("7", 0)


def test_check_and_bench_at_a_moment(cli, game):
    path, run = game
    report = cli("check", path, "--at", run, "--route", "2: Brussels, Antwerp", "--json").json
    assert (report["revenue"], report["gap"]) == (40, 10)
    assert cli("check", path, "--at", run - 1, "--route", "2: C8 C6 C4").code == 1
    survey = cli("bench", path, "--at", run, "--company", "2", "--csv")
    assert survey.code == 0 and ",50," in survey.out


@pytest.mark.parametrize("command", ["solve", "bench", "status", "audit"])
@pytest.mark.parametrize("number", [0, -1, 9999])
def test_an_unknown_id(cli, game, command, number):
    outcome = cli(command, game[0], "--at", number)
    assert outcome.code == 2 and f"id {number}" in outcome.err


def test_an_id_that_was_undone_last_leads_to_the_end(cli):
    record = games.exported()
    last = record["actions"][-1]
    record["actions"].append({"type": "undo", "id": last["id"] + 1, "entity": 1})
    outcome = cli("solve", "-", "--at", last["id"], stdin=json.dumps(record))
    assert outcome.code == 0 and "undone" in outcome.err and "after its last action" in outcome.err


@needs_games
def test_a_real_game_ends_with_its_score(cli):
    saved = cli("import", GAMES / "74045.json", "-").out
    view = cli("status", "-", "--json", stdin=saved).json
    assert view["finished"] and not view["legal_actions"]
    assert [player["worth"] for player in view["players"]] == [6481, 6626, 6524, 7127]
    assert cli("audit", "-", "--json", stdin=saved).json["lost"] == 360


def test_a_download_is_not_exported_over(cli, export, tmp_path):
    download = games.write(tmp_path / "download.json", {**games.exported(), "user": {"id": 1}})
    before = download.read_bytes()
    outcome = cli("export", export, download)
    assert outcome.code == 2 and "a game from 18xx.games" in outcome.err
    assert download.read_bytes() == before


@pytest.mark.parametrize("damage", [{"revenue": 10}, {"train": []}])
def test_edited_site_fields_are_not_exported(cli, export, damage):
    saved = cli("import", export, "-").json
    run = next(entry for entry in saved["actions"] if entry["site"].get("routes"))
    run["site"]["routes"][0] |= damage
    outcome = cli("export", "-", "-", stdin=json.dumps(saved))
    assert outcome.code == 2 and f"action {run['id']}: site" in outcome.err
