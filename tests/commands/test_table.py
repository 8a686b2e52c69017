"""Tables on the command line."""

import pytest

from revenue import Game, Position
from tests.game.written import LATE


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "table.txt"
    path.write_text(LATE, "utf-16")
    return path


def test_a_new_game_from_a_table_is_played_on_but_not_exported(cli, table, tmp_path):
    game = tmp_path / "game.json"
    assert "SR 6: Ann must" in cli("new", game, "--table", table).out
    assert cli("act", game, "sell FS 1").code == 0
    refused = cli("export", game, tmp_path / "site.json")
    assert refused.code == 2 and "began from a table" in refused.err
    assert cli("new", tmp_path / "b.json", "--table", table, "--players", "A,B").code == 2
    assert "a table is needed" in cli("new", tmp_path / "b.json", "--table", game).err


def test_no_command_changes_a_table(cli, table):
    before = table.read_bytes()
    assert "table.saved.json" in cli("act", table, "pass").err
    assert len(Game.load(table.with_suffix(".saved.json")).actions) == 1
    assert "holds a table" in cli("show", table, "--svg", table).err
    assert cli("solve", table, "--company", "RPR", "--json").json["revenue"] == 630
    assert table.read_bytes() == before


def test_the_form_for_a_position_has_its_board_and_asks_for_the_rest(cli):
    form = cli("table", "example:early").out
    assert "question mark" in cli("status", "-", stdin=form).err
    position = Position.example("early")
    filled = form.replace("round: ?", "round: OR 2").replace("priority: ?", "priority: Bo")
    filled = filled.replace("Ann: cash ?", f"Ann: cash 0, minors {' '.join(position.companies)}")
    board = Game.from_table(filled.replace("?", "0")).position()
    assert (board.tiles, board.companies) == (position.tiles, position.companies)


def test_a_table_in_the_labels_of_the_box_says_so_and_means_the_same(cli, table):
    text = cli("table", table, "--labels", "box").out
    assert text.startswith("labels: box") and "\nDR: price 135 row 3, cash 199" in text
    assert Game.from_table(text) == Game.from_table(LATE)
    for labels in ("box", "18xx.games"):
        refused = cli("finish", "-", "--labels", labels, stdin=text.replace("DR 20%", "DR 30%"))
        assert "DR: its shares add up to 110%" in refused.err


def test_a_table_without_that_line_is_in_our_labels_whatever_the_command_s_are(cli, table):
    assert (
        cli("finish", table, "--json", "--labels", "box").out == cli("finish", table, "--json").out
    )
