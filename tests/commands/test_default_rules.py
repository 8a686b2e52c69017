"""The printed rules apply wherever no preset is named."""

import pytest

from revenue import Game, IllegalAction, Position, check, simulate
from revenue.board.data import examples
from tests.game.tables import play
from tests.routes.track_builder import build

AT_THE_LIMIT = """
round: OR 4.1
phase: 5
priority: Ann
pool trains: 3 3 3 4 4 4 4
player Ann: cash 95, BNR 60%*
player Bo: cash 85, BNR 40%, DR 60%*
BNR: price 135 row 2, cash 736, trains 3 3, tokens C8
DR: price 100 row 3, cash 400, treasury 40%, trains 5, tokens D3
tiles: C8 201/2, C6 4/0
"""


def test_whatever_names_no_preset_gets_the_printed_rules(tmp_path):
    assert Game.new("A,B").rules == Position.from_dict({"phase": 2}).rules == "rulebook"
    assert Game.from_table(AT_THE_LIMIT).rules == "rulebook"
    (record,) = simulate(1, ["sensible", "random"], out=tmp_path)
    assert record.error is None and Game.load(tmp_path / "0.json").rules == "rulebook"


def test_new_says_which_rules_it_chose(cli, tmp_path):
    assert "the printed rules (rulebook)" in cli("new", tmp_path / "a", "--players", "A,B").out
    assert "(standard)" in cli("new", tmp_path / "b", "--players", "A,B", "--rules", "standard").out


@pytest.mark.parametrize("name", examples())
def test_the_examples_keep_to_the_printed_rules(name):
    position = Position.example(name)
    assert (position.rules, position.warnings()) == ("rulebook", [])


def test_a_company_at_its_limit_cannot_buy_a_pullman():
    game = play(Game.from_table(AT_THE_LIMIT), "pass", "run best", "payout")
    with pytest.raises(IllegalAction):
        game.apply("buy Pullman")
    lenient = Game.from_table(f"rules: standard{AT_THE_LIMIT}")
    assert "P" in play(lenient, "pass", "run best", "payout", "buy Pullman").company("BNR").trains


def test_the_bonus_has_its_ceiling_and_a_lesser_run_is_legal():
    route = "A6 B7 C8 D7 D5 E4 F3 G2"
    board = build(route, trains="4", tokens="C8,D7", phase="4")
    assert check(board, f"4: {route}").run.routes[0].bonus == 10
    lesser = check(board, "4: C8 D7")
    assert lesser.legal and lesser.gap > 0
