"""What-ifs about everybody, on the command line."""

import json

from revenue import Game, Position
from tests.commands.games import opening, write
from tests.support import GAMES, needs_games

REAL = GAMES / "74045.json"


def lines(result):
    return [json.loads(line) for line in result.out.splitlines()]


def test_each_company_is_told_before_and_after_a_rivals_token(cli):
    plain = lines(cli("solve", "example:middle", "--company", "all", "--json"))
    assert [row["company"] for row in plain] == list(Position.example("middle").companies)
    assert not any("before" in row for row in plain)
    flags = "--company", "all", "--token", "FS:Marseille"
    tried = {row["company"]: row for row in lines(cli("solve", "example:middle", *flags, "--json"))}
    assert all(tried[row["company"]]["before"] == row["revenue"] for row in plain)
    assert tried["BNR"]["revenue"] < tried["BNR"]["before"] == 210
    assert "Before  After  Change" in cli("solve", "example:middle", *flags).out


def test_edit_merges_and_says_where_track_leads(cli, tmp_path):
    path = tmp_path / "board.json"
    Position("2").what_if(company="1", tokens="A10-0", trains="2").save(path)
    told = cli("edit", path, "--merge", "1:BNR", "--lay", "Lille:58/NW,S").out
    assert "tile 58/0, with track to S (B9) and NW (London)" in told
    companies = Position.load(path).to_dict()["companies"]
    assert companies == {"BNR": {"trains": ["2"], "tokens": ["A10-0"]}}
    refused = cli("edit", path, "--lay", "Antwerp:58")
    assert refused.code == 2
    assert "needs a rotation; choose 58/" in refused.err


def test_a_company_without_a_train_gets_one_figure_everywhere(cli):
    asked = "example:middle", "--company", "3", "--json"
    answer = cli("solve", *asked).json
    assert (answer["revenue"], answer["with_train"]["trains"]) == (0, ["5"])
    assert answer["with_train"]["revenue"] == cli("plan", *asked, "--turns", "1").json["base"] > 0


def test_solve_in_the_auction_tells_the_turn_and_succeeds(cli, tmp_path):
    Game.new(["Ann", "Bo"]).save(tmp_path / "game.json")
    result = cli("solve", tmp_path / "game.json")
    assert (result.code, result.err) == (0, "")
    assert "Ann's turn" in result.out
    refused = cli("solve", tmp_path / "game.json", "--company", "BNR")
    assert (refused.code, refused.out) == (2, "")


def test_the_log_shows_the_ids_that_at_takes(cli, tmp_path):
    write(tmp_path / "game.json", opening())
    log = cli("status", tmp_path / "game.json", "--log", "999").out
    for played in opening().history():
        assert f" {played.id}  {played.log[0]}\n" in log


def test_show_lists_the_tiles_left(cli):
    stock = {
        row["tile"]: row for row in cli("show", "example:late", "--tiles", "--json").json["tiles"]
    }
    laid = [laid.tile for laid in Position.example("late").tiles.values()]
    assert all(row["left"] == row["total"] - laid.count(tile) for tile, row in stock.items())


@needs_games
def test_a_tile_tried_in_a_game_has_its_clicks_and_its_dividends(cli):
    asked = "solve", REAL, "--at", "759", "--lay", "Frankfurt:15/2", "--json"
    answer = cli(*asked).json
    assert (answer["revenue"], answer["what_ifs"][0]["moves"]) == (520, ["lay F9 15/2"])
    assert "F9" in [stop["hex"] for stop in answer["clicks"][0]["stops"]]
    bnr = lines(cli(*asked, "--company", "all"))[0]
    assert (bnr["before"], bnr["dividends"]["Player D"]) == (330, 114)


@needs_games
def test_a_download_and_its_saved_game_agree_on_rounds_and_undone_ids(cli, tmp_path):
    Game.load(REAL).save(tmp_path / "saved.json")
    undo = next(a["id"] for a in json.loads(REAL.read_text())["actions"] if a["type"] == "undo")
    for at in ("OR 4.1", "SR 3", str(undo - 1)):
        told = [
            cli("status", file, "--at", at, "--json").json
            for file in (REAL, tmp_path / "saved.json")
        ]
        assert told[0]["actions"] == told[1]["actions"]
        assert at.isdigit() or told[0]["round"] == at
